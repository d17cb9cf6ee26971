/* A unit as the eye that sim/space/sight looks through. */
#ifndef SIM_WORLD_SIGHT_UNIT_EYE_H
#define SIM_WORLD_SIGHT_UNIT_EYE_H

#include "sim/space/sight/eyes.h"
#include "sim/world/kernel/evaluate.h"

_Static_assert((int)NO_TEAM == (int)MAX_TEAMS, "a mask has a bit for each team");

/* For a cache by the low bits of a unit's id, in which few of the living share a place. */
static inline uint32_t unit_id_mask(const iron_rules *rules)
{
    return UINT32_MAX >> (leading_zeros((rules->shape.tables.at[TABLE_UNIT].capacity - 1) | 1) - 32);
}

/* One of the three formulas of a unit's type, or 0 if it is absent. */
static inline iron_fix sight_value(iron_world *w, const unit *u, const formula *f)
{
    if (!f || f->method == METHOD_CONSTANT) {
        return f ? f->value : 0;
    }
    context c = unit_own_context(w, u, (symbol)u->head.def);
    return evaluate(w, &c, f);
}

/* False if the unit sees nothing. */
static inline bool unit_eye(iron_world *w, const unit *u, eye *made)
{
    const unit_def *type = unit_type(w, u);
    iron_fix reach = u->placed ? length_clamp(sight_value(w, u, type->sight)) : 0;
    if (reach > 0) {
        iron_fix detects = fix_max(0, fix_min(sight_value(w, u, type->detects), reach));
        *made = (eye){{u->x, u->y}, reach, detects, unit_id(u), u->team >= 0 ? (uint32_t)u->team : NO_TEAM};
    }
    return reach > 0;
}

#endif
