/* Giving a new effect, run or volume its params, snapshots and variables. */
#ifndef SIM_WORLD_KERNEL_INSTANCE_VALUES_H
#define SIM_WORLD_KERNEL_INSTANCE_VALUES_H

#include "sim/world/kernel/events.h"

/* Fills c->values, which is not in the state: params, then snapshots, then variables. A volume that is `carrier` gives
 * the snapshots that it took of its source. */
void instance_values_fill(iron_world *w, const context *c, const instance_values *described, param_list given,
                          const record *carrier);

/* The same for a new record, whose own context is `c`: its values are filled, and then stored. */
void instance_values_store(iron_world *w, context c, const instance_values *described, param_list given,
                           const record *carrier);

#endif
