/* What a formula can read of a unit. Each feature has a function for each of its operators, and this finds it. */
#ifndef SIM_WORLD_SCRIPT_READINGS_H
#define SIM_WORLD_SCRIPT_READINGS_H

#include "sim/world/kernel/context.h"

/* `f` is an operator from OP_FIRST_OF_UNIT on. `u` is NULL if the unit is gone. */
iron_fix unit_reading(iron_world *w, const context *c, const formula *f, unit *u);

#endif
