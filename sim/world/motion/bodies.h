/* Solid units: hands them to the crowd with the steps that they want, and moves them by the steps that come back.
 *
 * The result is always that of resolving every solid unit at once. But a group that was at rest in the last tick, and
 * near which nothing has happened since, would come out unchanged, so it is left out. The places where something has
 * happened are `stirred`. They are no part of the state: after a rewind every place is. */
#ifndef SIM_WORLD_MOTION_BODIES_H
#define SIM_WORLD_MOTION_BODIES_H

#include "sim/rules/model/motion.h"
#include "sim/space/crowd/crowd.h"
#include "sim/world/kernel/unit.h"

/* Leaves w->bodies NULL if no type is solid. */
void bodies_lay_out(iron_world *w, bump_allocator *from);

void body_stir_now(iron_world *w, const unit *u);

/* A unit has appeared where it is, or is about to go from there, other than by a step. */
static inline void body_stir(iron_world *w, const unit *u)
{
    if (w->bodies && unit_type(w, u)->solid) {
        body_stir_now(w, u);
    }
}

/* ---- The movement phase calls these in this order, unless w->bodies is NULL. No hook may run meanwhile. */

void bodies_begin(iron_world *w);

bool unit_is_solid(const iron_world *w, const unit *u);

/* For a solid unit that wants to move. The caller fills in the rest, and finds the outcome in the same place. */
body *body_add(iron_world *w, const unit *u, vec2 step);

/* For a unit of a solid type that moves, but collides with no other in this tick. Stir it once it has moved. */
void body_leave_out(iron_world *w, const unit *u);

/* Moves the solid units that wanted no step. Moving the others is the caller's. */
void bodies_resolve(iron_world *w);

#endif
