/* Applying an effect: its checks; then stacking, creating or executing it; then its `removes` and `on_apply`. */
#ifndef SIM_WORLD_EFFECTS_APPLY_H
#define SIM_WORLD_EFFECTS_APPLY_H

#include "sim/world/effects/effects.h"

typedef struct effect_request {
    const effect_def *applied;
    iron_fix level;
    int64_t stacks;
    param_list params;
    record *tied_to;
    bool is_aura;  /* under `level: highest` it claims its stacks whatever its level, to serve when higher ones go */
    bool is_retry; /* it is tried in every tick, so a refusal is neither told nor an overflow */
} effect_request;

/* The two ways of effect_apply. plain.h explains the second. */
bool effect_apply_generally(iron_world *w, const context *c, unit *u, const effect_request *request);
bool effect_apply_plainly(iron_world *w, const context *c, unit *u, const effect_request *request);

/* The source and the cause are those of `c`. False if it was refused. */
static inline bool effect_apply(iron_world *w, const context *c, unit *u, const effect_request *request)
{
    bool is_plain = request->applied->is_plain && !request->applied->duration;
    return is_plain ? effect_apply_plainly(w, c, u, request) : effect_apply_generally(w, c, u, request);
}

/* Applies each once, at the level of `c`. It stops if `tied_to` is not NULL and has ended. */
void effects_give(iron_world *w, const context *c, unit *u, const effect_list *given, record *tied_to);

/* Gives an instance the source, level and snapshots that applying it from `c` would, and nothing else. */
void effect_take_over(iron_world *w, const context *c, effect *e, iron_fix level);

#endif
