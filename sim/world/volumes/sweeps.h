/* One tick of a melee sweep. A blade that turns is traced in steps, so a fast swing skips nobody. */
#ifndef SIM_WORLD_VOLUMES_SWEEPS_H
#define SIM_WORLD_VOLUMES_SWEEPS_H

#include "sim/world/volumes/volumes.h"

void sweep_trace(iron_world *w, volume *v, const unit *anchor);

#endif
