/* The state field by field: for dumps, and for rehearsing a desync. */
#ifndef SIM_WORLD_FIELDS_H
#define SIM_WORLD_FIELDS_H

#include "sim/world/kernel/world.h"

/* Alters the field that history_plant_fault named. */
void planted_fault_strike(iron_world *w);

#endif
