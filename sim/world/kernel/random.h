/* Random numbers. Each unit has a generator of its own, so that one unit's draws do not move another's. */
#ifndef SIM_WORLD_KERNEL_RANDOM_H
#define SIM_WORLD_KERNEL_RANDOM_H

#include "sim/world/kernel/context.h"

/* From the generator of a unit, or the world's if it is NULL. */
iron_fix random_draw(iron_world *w, unit *u, iron_fix low, iron_fix high);

/* From that of the context's source, or else of self. */
iron_fix random_in_context(iron_world *w, const context *c, iron_fix low, iron_fix high);

#endif
