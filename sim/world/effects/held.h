/* The current value of an attribute, from the modifiers that lasting effects hold. Each channel's modifiers are
 * combined, and the channels apply in rising order. A live modifier may read other current values, which are
 * refreshed on demand. */
#ifndef SIM_WORLD_EFFECTS_HELD_H
#define SIM_WORLD_EFFECTS_HELD_H

#include "sim/world/kernel/context.h"

#include <ironstep/query.h>

iron_fix modifier_scaled(const effect_def *d, const modifier *m, iron_fix amount, int64_t stacks);

/* A held modifier's read of a current value. */
iron_fix held_read(iron_world *w, const context *c, unit *u, const attribute_def *attribute);

void held_terms(iron_world *w, unit *u, const attribute_def *attribute,
                void (*visit)(void *user, const iron_term *term), void *user);

#endif
