/* The way of a hit from an effect to a base. It is all inline: a call between its steps would cost as much as they do.
 */
#ifndef SIM_WORLD_EFFECTS_EXECUTE_H
#define SIM_WORLD_EFFECTS_EXECUTE_H

#include "sim/core/field_hash.h"
#include "sim/world/effects/effects.h"

/* Most writes to a plain attribute set off nothing and need no settling. False, with nothing done, for one that may.
 */
static ALWAYS_INLINE bool base_write_plain(iron_world *w, const context *c, const unit *u,
                                           const attribute_def *attribute, int64_t *cells, iron_fix base,
                                           iron_fix moved)
{
    range inside = attribute_range(w, u, attribute);
    if (!USUALLY(base > inside.low && base < inside.high && (!u->holding || !attribute->channels.count))) {
        return false;
    }
    event_emit_inline(w, c, IRON_EVENT_ATTRIBUTE_CHANGED, u->head.id, attribute->id.hash, moved)->total = base;
    state_change_number(&w->s, attribute->base_seed, u->head.id, &cells[ATTRIBUTE_BASE], base);
    return true;
}

/* Likewise for a hit, before its intercepts. */
static ALWAYS_INLINE bool hit_plain(iron_world *w, const context *c, const unit *u, const attribute_def *attribute,
                                    operation op, iron_fix amount)
{
    uint32_t place = unit_type(w, u)->columns[attribute->id.index];
    int64_t *cells = row_cell(u, place);
    iron_fix base = 0;
    return USUALLY(place && op == OPERATION_ADD && attribute->is_plain_to_hit && amount &&
                   fix_add_fits(cells[ATTRIBUTE_BASE], amount, &base)) &&
           USUALLY(base_write_plain(w, c, u, attribute, cells, base, amount));
}

/* `c` is the effect's own context. `lasting` is its record, or its unit's if it is instant. */
static ALWAYS_INLINE void effect_execute(iron_world *w, const context *c, const effect_def *d, unit *u,
                                         const record *lasting)
{
    if (!work_spend(w, c)) {
        return;
    }
    if (!USUALLY(u->record_count < RECORDS_PER_WORK) && (u->holding || u->guarding)) {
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
