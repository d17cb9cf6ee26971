/* Hooks of effects that alter or refuse a hit or an effect before it lands. */
#include "sim/world/effects/effects.h"
#include "sim/world/effects/section.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/upcalls.h"

static bool concerns(const intercept *candidate, const def *subject)
{
    if (subject->kind == IRON_KIND_ATTRIBUTE) {
        return (const def *)candidate->attribute == subject;
    }
    return !candidate->attribute && effect_selected(&candidate->effects, (const effect_def *)subject);
}

static void gather(iron_world *w, const context *c, span *found, const unit *u, bool outgoing, const def *subject)
{
    if (!u || !effects_on(u)->guarding) {
        return;
    }
    EACH(&w->s, effect, e, effects_on(u)->effects, of_unit) {
        const effect_def *d = effect_def_of(w, e);
        for (uint32_t i = 0; !e->inhibited && i < d->intercepts.count; i++) {
            const intercept *candidate = &d->intercepts.at[i];
            if (candidate->outgoing == outgoing && concerns(candidate, subject)) {
                span_push(w, c, found,
                          (sortable){.key = -(int64_t)candidate->priority, .at = row_link_of(&w->s, e), .extra = i});
            }
        }
    }
}

static void run_one(iron_world *w, const context *c, const unit *u, sortable found, hit *coming)
{
    effect *e = row_at(&w->s, found.at);
    if (!is_live(e) || e->inhibited) {
        return;
    }
    const intercept *chosen = &effect_def_of(w, e)->intercepts.at[found.extra];
    context own = effect_context(w, e);
    own.source = c->source;
    own.instigator = c->instigator;
    own.target = unit_id(u);
    own.effect = c->effect;
    own.cause = coming->cause;
    own.hit = coming;
    own.value_is_hit = true;
    if (holds(w, &own, chosen->condition)) {
        hook_run(w, &own, &chosen->run);
    }
}

bool intercepts_run(iron_world *w, const context *c, unit *u, const def *subject, const formula *time, hit *coming)
{
    span found = span_begin(w);
    gather(w, c, &found, unit_find(w, c->source), true, subject);
    gather(w, c, &found, u, false, subject);
    if (found.count == 0) {
        return false;
    }
    span_sort(w, found);
    coming->value = evaluate_or(w, c, time, coming->value);
    coming->refused = coming->altered = false;
    cause_copy(w, c->cause, coming->cause);
    for (uint32_t i = 0; i < found.count && !coming->refused && is_live(u); i++) {
        run_one(w, c, u, found.at[i], coming);
    }
    span_drop(w, found);
    return true;
}
