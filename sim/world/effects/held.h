/* The current value of an attribute, from the modifiers that lasting effects hold. Each channel's modifiers are
 * combined, and the channels apply in rising order. A live modifier may read other current values, which are
 * refreshed on demand. */
#ifndef SIM_WORLD_EFFECTS_HELD_H
#define SIM_WORLD_EFFECTS_HELD_H

#include "sim/world/kernel/context.h"

#include <ironstep/query.h>

iron_fix modifier_scaled(const effect_def *d, const modifier *m, iron_fix amount, int64_t stacks);

/* A held modifier's read of a current value. */
iron_fix held_read(iron_world *w, const context *c, unit *u, const attribute_def *attribute);

/* Keeps the world's held_sums right when an effect comes or goes, and when its level, stacks or values change. */
void held_sums_follow(iron_world *w, struct effect *e, bool has_come);
void held_sums_forget(iron_world *w, const struct effect *e);

/* True at the start of a step, and false at its end. */
static inline void held_sums_keep(iron_world *w, bool are_kept)
{
    if (w->sums.are_used) {
        memset(&w->sums, 0, sizeof w->sums);
    }
    w->sums.are_kept = are_kept;
}

void held_terms(iron_world *w, unit *u, const attribute_def *attribute,
                void (*visit)(void *user, const iron_term *term), void *user);

#endif
