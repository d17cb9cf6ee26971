/* The events that rules send to a unit. They reach its runs, sweeps, effects and type, and then its triggers. */
#ifndef SIM_WORLD_ABILITIES_SIGNALS_H
#define SIM_WORLD_ABILITIES_SIGNALS_H

#include "sim/world/kernel/context.h"

/* Sends the event of an `event` action or an animation. `target` may be nobody. */
void signal_send(iron_world *w, const context *c, unit *u, const tag_def *tag, iron_fix value, int32_t target);

#endif
