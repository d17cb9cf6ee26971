/* The rules' `script`: actions at given ticks, and those that repeat. */
#ifndef SIM_WORLD_SCRIPT_SCRIPT_H
#define SIM_WORLD_SCRIPT_SCRIPT_H

#include "sim/world/kernel/world.h"

/* Does the entries of this tick, in the order that they were written. */
void script_run(iron_world *w);

#endif
