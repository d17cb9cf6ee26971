/* Evaluating formulas without leaving a trace, for a host's queries and for bots. Between these two calls no event
 * is emitted, no work is charged, and random numbers come from a copy of their generator. */
#ifndef SIM_WORLD_KERNEL_READ_ONLY_H
#define SIM_WORLD_KERNEL_READ_ONLY_H

#include "sim/world/kernel/world.h"

/* Queries borrow a world's scratch memory, and leave its state alone. Pass `before` to read_only_end. */
iron_world *read_only_begin(const iron_world *world, read_only_mode *before);
void read_only_end(iron_world *w, const read_only_mode *before);

#endif
