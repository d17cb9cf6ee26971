/* Regeneration, and the unit's timer that drives it. An attribute at the bound that it moves toward has no due tick,
 * so a unit at rest costs nothing. */
#ifndef SIM_WORLD_ATTRIBUTES_REGEN_H
#define SIM_WORLD_ATTRIBUTES_REGEN_H

#include "sim/world/kernel/unit.h"

/* Starts each regeneration that has something to do. */
void regen_review(iron_world *w, unit *u);
void regen_count_watches(iron_world *w, const unit *u, uint32_t step);
void regen_delay(iron_world *w, unit *u, const attribute_def *attribute, iron_fix moved);
void regen_step_due(iron_world *w, unit *u);

/* A unit has one timer, for its regeneration and for the end of its lifetime. */
iron_tick unit_due(const iron_world *w, const unit *u);
void unit_schedule(iron_world *w, unit *u);

#endif
