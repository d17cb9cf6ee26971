/* The short way to write a base. An attribute is plain if no rule reacts to it while it stays inside its bounds, and
 * most hits are on such attributes. This is all inline, since a call would cost as much as the write does. */
#ifndef SIM_WORLD_ATTRIBUTES_PLAIN_WRITES_H
#define SIM_WORLD_ATTRIBUTES_PLAIN_WRITES_H

#include "sim/core/field_hash.h"
#include "sim/world/attributes/attributes.h"
#include "sim/world/kernel/events.h"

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

#endif
