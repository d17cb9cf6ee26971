/* Cooldowns, charges and the windows between stages. A group keeps one due tick: that at which all its charges are
 * back. While a window is open, that tick already counts from the window's end, so a lapse needs no timer. */
#ifndef SIM_WORLD_ABILITIES_COOLDOWNS_H
#define SIM_WORLD_ABILITIES_COOLDOWNS_H

#include "sim/world/abilities/runs.h"

/* Until it can start. `g` may be NULL. */
iron_tick cooldown_left(const iron_world *w, const unit *u, const grant *g, const ability_def *ability);
int64_t charges_left(const iron_world *w, const unit *u, const ability_def *ability);

/* Begins the cooldowns of a run, and opens the window of its next stage. */
void cooldowns_begin(iron_world *w, const context *c, run *r);
void cooldown_change(iron_world *w, unit *u, const cooldown_def *group, operation op, iron_fix amount);

#endif
