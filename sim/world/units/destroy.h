/* Destroying a unit. After its `on_destroy`, its own records go without hooks, each as its kind says. What was tied
 * to them then ends as usual. */
#ifndef SIM_WORLD_UNITS_DESTROY_H
#define SIM_WORLD_UNITS_DESTROY_H

#include "sim/world/kernel/context.h"

void unit_destroy(iron_world *w, const context *c, unit *u);

#endif
