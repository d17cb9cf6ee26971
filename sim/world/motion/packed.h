/* A copy of the grid with its units side by side, for a tick in which many units look round them.
 *
 * The grid's lists lead from row to row, which is slow to walk. So once searches have walked past every unit a few
 * times with nothing moving, the little that they need of each is copied, in order of bucket. The copy is outside the
 * journal, and no result depends on whether it is used. */
#ifndef SIM_WORLD_MOTION_PACKED_H
#define SIM_WORLD_MOTION_PACKED_H

#include "sim/world/kernel/span.h"

void packed_lay_out(iron_world *w, bump_allocator *from);

/* For whatever adds, removes or moves a unit, or changes its team. */
static inline void packed_forget(iron_world *w)
{
    w->packed.visits = 0;
    w->packed.is_current = false;
}

/* Whether packed_in_circle can take a circle of this radius. It makes the copy if that is now worth it. */
bool packed_serves(iron_world *w, iron_fix radius);

/* The units that a circle overlaps, in no order, with only their links set. Those that are obstacles are left out. So
 * are those of `spared_team`, unless that is -1, and `spared` counts them. The stack must have room for every unit. */
span packed_in_circle(iron_world *w, vec2 centre, iron_fix radius, int64_t spared_team, uint32_t *spared);

#endif
