#include "sim/world/effects/verbs.h"

#include "sim/world/effects/apply.h"
#include "sim/world/effects/cues.h"
#include "sim/world/effects/effects.h"
#include "sim/world/effects/section.h"
#include "sim/world/kernel/ties.h"

void verb_apply(iron_world *w, const context *c, const action *done, unit *u)
{
    const apply_action *a = (const apply_action *)done;
    iron_param params[MAX_PARAMS];
    effect_request request = {.applied = a->applied.def, .tied_to = a->base.tied ? c->instance : NULL};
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

void verb_remove(iron_world *w, const context *c, const action *done, unit *u)
{
    const remove_action *a = (const remove_action *)done;
    int64_t left = evaluate_count(w, c, a->stacks, INT64_MAX);
    int64_t newest = last_id(w, TABLE_EFFECT);
    EACH(&w->s, effect, e, effects_on(u)->effects, of_unit) {
        if (left > 0 && e->head.id <= newest && effect_selected(&a->removed, effect_def_of(w, e))) {
            int64_t taken = fix_min(left, e->stacks);
            left -= taken;
            effect_take_stacks(w, e, taken);
        }
    }
}

void verb_change_duration(iron_world *w, const context *c, const action *done, unit *u)
{
    const edit_action *a = (const edit_action *)done;
    iron_fix amount = evaluate(w, c, a->change.amount);
    int64_t newest = last_id(w, TABLE_EFFECT);
    EACH(&w->s, effect, e, effects_on(u)->effects, of_unit) {
        if (e->head.id <= newest && effect_selected(&a->object, effect_def_of(w, e))) {
            effect_set_time_left(w, e, edit_ticks(a->change.op, effect_time_left(w, e), amount));
        }
    }
}

void verb_cue(iron_world *w, const context *c, const action *done, unit *u)
{
    const cue_action *a = (const cue_action *)done;
    iron_param params[MAX_PARAMS];
    (void)u;
    cue_request request = {.tag = a->tag.def};
    request.looping = a->loop || a->duration || (a->base.tied && !a->delay);
    request.params = evaluate_params(w, c, &a->params, params);
    request.time = a->duration ? fix_max(1, evaluate_ticks(w, c, a->duration)) : evaluate_ticks(w, c, a->delay);
    cue *started = cue_start(w, c, action_subject(c, done), &request);
    if (started && a->base.tied && c->instance && !tie_add(w, c, c->instance, &started->head, 0, 0)) {
        cue_stop(w, started);
    }
}

void verb_stop_cue(iron_world *w, const context *c, const action *done, unit *u)
{
    const object_action *a = (const object_action *)done;
    const tag_def *tag = a->object.named.def;
    (void)c;
    EACH(&w->s, cue, row, effects_on(u)->cues, of_unit) {
        if (tag_matches(def_of(w, IRON_KIND_TAG, row), tag)) {
            cue_stop(w, row);
        }
    }
}
