/* One tick of a melee sweep. A blade that turns is traced in steps, so a fast swing skips nobody.
 *
 * Every sweep chooses its targets before any volume runs a hook, and then strikes them in its turn, whatever has
 * become of its attacker meanwhile. So two blows of one tick trade. In revision 1 a sweep chooses and strikes in its
 * turn, so the older one wins. */
#ifndef SIM_WORLD_VOLUMES_SWEEPS_H
#define SIM_WORLD_VOLUMES_SWEEPS_H

#include "sim/world/volumes/volumes.h"

/* Moves the sweeps among `volumes`, and gives their blows in that order. */
span sweeps_choose_targets(iron_world *w, const sortable *volumes, uint32_t count);

/* Strikes the first of `blows`, for as long as they are this volume's, and gives the rest. */
span sweep_strike(iron_world *w, volume *v, span blows);

void sweep_trace_in_revision_1(iron_world *w, volume *v, const unit *anchor);

#endif
