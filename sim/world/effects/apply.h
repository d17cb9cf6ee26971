/* Applying an effect: its checks; then stacking, creating or executing it; then its `removes` and `on_apply`. */
#ifndef SIM_WORLD_EFFECTS_APPLY_H
#define SIM_WORLD_EFFECTS_APPLY_H

#include "sim/world/kernel/events.h"

typedef struct effect_request {
    const effect_def *applied;
    iron_fix level;
    int64_t stacks;
    param_list params;
    record *tied_to;
} effect_request;

/* The source and the cause are those of `c`. False if it was refused. */
bool effect_apply(iron_world *w, const context *c, unit *u, const effect_request *request);

/* Applies each once, at the level of `c`. It stops if `tied_to` is not NULL and has ended. */
void effects_give(iron_world *w, const context *c, unit *u, const effect_list *given, record *tied_to);

#endif
