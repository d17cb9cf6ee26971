/* Aims and ranges of abilities, and walking into range. An approach is a seek that remembers the grant which it is
 * for, so whatever replaces or ends a seek gives it up. The calls that abilities make are in
 * sim/world/kernel/upcalls.h. */
#ifndef SIM_WORLD_MOTION_APPROACH_H
#define SIM_WORLD_MOTION_APPROACH_H

#include "sim/world/motion/motions.h"

/* Reads the ability's range anew, since it may have changed on the way. */
void approach_update(iron_world *w, const unit *u, motion *row);

/* Ends a seek that has come into range, or as near as it can, and tries its ability. */
void approach_finish(iron_world *w, unit *u, motion *row);

#endif
