/* The verbs for effects, attributes, tags, cues and events. */
#include "sim/world/effects/effects.h"

void verb_apply(iron_world *w, const context *c, const action *a, unit *u)
{
    iron_param params[MAX_PARAMS];
    effect_request request = {.applied = reference_def(w, c, a->object.named, IRON_KIND_EFFECT),
                              .tied_to = a->tied ? c->instance : NULL};
    request.level = evaluate_or(w, c, a->level, c->level);
    request.stacks = evaluate_count(w, c, a->stacks, 1);
    if (a->params.count) {
        request.params = evaluate_params(w, c, &a->params, params);
    }
    if (request.stacks == 0) {
        return;
    }
    if (!a->source) {
        effect_apply(w, c, u, &request);
        return;
    }
    context from = *c;
    from.source = evaluate_unit(w, c, a->source);
    from.instigator = unit_root(w, from.source);
    effect_apply(w, &from, u, &request);
}

void verb_remove(iron_world *w, const context *c, const action *a, unit *u)
{
    int64_t left = evaluate_count(w, c, a->stacks, INT64_MAX);
    int64_t newest = last_id(w, TABLE_EFFECT);
    EACH(&w->s, effect, e, u->effects, of_unit) {
        if (left > 0 && e->head.id <= newest && effect_selected(w, c, &a->object, effect_def_of(w, e))) {
            int64_t taken = fix_min(left, e->stacks);
            left -= taken;
            effect_take_stacks(w, e, taken);
        }
    }
}

void verb_change(iron_world *w, const context *c, const action *a, unit *u)
{
    attribute_hit(w, c, u, a->object.named.def, a->change.op, evaluate(w, c, a->change.amount));
}

void verb_change_duration(iron_world *w, const context *c, const action *a, unit *u)
{
    iron_fix amount = evaluate(w, c, a->change.amount);
    int64_t newest = last_id(w, TABLE_EFFECT);
    EACH(&w->s, effect, e, u->effects, of_unit) {
        if (e->head.id <= newest && effect_selected(w, c, &a->object, effect_def_of(w, e))) {
            effect_set_time_left(w, e, edit_ticks(a->change.op, effect_time_left(w, e), amount));
        }
    }
}

void verb_add_tag(iron_world *w, const context *c, const action *a, unit *u)
{
    tag_add(w, u, reference_def(w, c, a->object.named, IRON_KIND_TAG), 1);
    settle(w, c);
}

void verb_remove_tag(iron_world *w, const context *c, const action *a, unit *u)
{
    tag_add(w, u, reference_def(w, c, a->object.named, IRON_KIND_TAG), -1);
    settle(w, c);
}

void verb_cue(iron_world *w, const context *c, const action *a, unit *u)
{
    iron_param params[MAX_PARAMS];
    (void)u;
    cue_request request = {.tag = reference_def(w, c, a->object.named, IRON_KIND_TAG)};
    request.looping = a->loop || a->time || (a->tied && !a->delay);
    request.params = evaluate_params(w, c, &a->params, params);
    request.time = a->time ? fix_max(1, evaluate_ticks(w, c, a->time)) : evaluate_ticks(w, c, a->delay);
    cue *started = cue_start(w, c, action_subject(c, a), &request);
    if (started && a->tied && c->instance && !tie_add(w, c, c->instance, &started->head, 0, 0)) {
        cue_stop(w, started);
    }
}

void verb_stop_cue(iron_world *w, const context *c, const action *a, unit *u)
{
    const tag_def *tag = reference_def(w, c, a->object.named, IRON_KIND_TAG);
    EACH(&w->s, cue, row, u->cues, of_unit) {
        if (tag_matches(def_of(w, IRON_KIND_TAG, row), tag)) {
            cue_stop(w, row);
        }
    }
}

void verb_event(iron_world *w, const context *c, const action *a, unit *u)
{
    iron_fix value = evaluate_or(w, c, a->value, 0);
    int32_t target = a->target ? evaluate_unit(w, c, a->target) : 0;
    signal_send(w, c, u, reference_def(w, c, a->object.named, IRON_KIND_TAG), value, target);
}
