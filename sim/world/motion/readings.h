/* What a formula can read of two units, such as where one is from the other; and of the map. */
#ifndef SIM_WORLD_MOTION_READINGS_H
#define SIM_WORLD_MOTION_READINGS_H

#include "sim/world/kernel/evaluate.h"

reading_function reading_enemies, reading_distance, reading_angle_to, reading_visible;

/* free(x, y, radius), and visible(x1, y1, x2, y2). */
iron_fix place_is_free(iron_world *w, const context *c, const formula *f);
iron_fix points_are_visible(iron_world *w, const context *c, const formula *f);

/* What `distance` gives. `other` is NULL if it is gone. */
iron_fix distance_as_read(iron_world *w, const unit *u, const unit *other);

#endif
