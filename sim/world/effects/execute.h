/* The way of a hit from an effect to a base. It is all inline: a call between its steps would cost as much as they do.
 */
#ifndef SIM_WORLD_EFFECTS_EXECUTE_H
#define SIM_WORLD_EFFECTS_EXECUTE_H

#include "sim/world/attributes/plain_writes.h"
#include "sim/world/effects/held.h"
#include "sim/world/effects/section.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/work.h"

/* `c` is the effect's own context. `lasting` is its record, or its unit's if it is instant. */
static ALWAYS_INLINE void effect_execute(iron_world *w, const context *c, const effect_def *d, unit *u,
                                         const record *lasting)
{
    if (!work_spend(w, c)) {
        return;
    }
    if (!USUALLY(u->record_count < RECORDS_PER_WORK) && (u->holding || effects_on(u)->guarding)) {
        work_charge(w, u->record_count / RECORDS_PER_WORK);
    }
    const modifier *m = d->modifiers.at;
    for (uint32_t left = d->modifiers.count; left > 0 && lasting->status == ROW_LIVE; left--, m++) {
        iron_fix amount = m->change.amount->value;
        if (!USUALLY(m->is_fixed && c->stacks == 1)) {
            if (!holds(w, c, m->condition)) {
                continue;
            }
            amount = modifier_scaled(d, m, evaluate(w, c, m->change.amount), c->stacks);
        }
        if (!hit_plain(w, c, u, m->attribute, m->change.op, amount)) {
            attribute_hit(w, c, u, m->attribute, m->change.op, amount);
        }
    }
    if (d->on_execute.actions.count && lasting->status == ROW_LIVE) {
        hook_run_now(w, c, &d->on_execute);
    }
}

#endif
