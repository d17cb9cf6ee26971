/* Heights: which a unit's body takes up, and which a shape covers. Searches work in the plane, and ask this afterwards.
 */
#ifndef SIM_WORLD_MOTION_HEIGHTS_H
#define SIM_WORLD_MOTION_HEIGHTS_H

#include "sim/world/kernel/context.h"

/* From one z to another, both included. */
typedef struct heights {
    iron_fix bottom, top;
} heights;

#define EVERY_HEIGHT ((heights){FIX_MIN, FIX_MAX})

/* For a unit whose type has a `height`. */
iron_fix unit_height(iron_world *w, const unit *u);

/* Of a shape that lies at `z`. */
heights shape_heights(iron_world *w, const context *c, const shape_def *described, iron_fix z);

bool unit_touches_heights(iron_world *w, const unit *u, heights covered);

#endif
