/* A change is noted, made, and then settled.
 *
 * A note remembers what something was before it changed. Settling first brings inhibition and the values of
 * attributes up to date, with no hooks, and then runs the consequences in the fixed order of docs/reference/rules.md.
 * So a hook never sees a change that is half made, and none may run between a note and its settling. Settling drives
 * several features, so it is defined above them, in sim/world/settle.c. */
#ifndef SIM_WORLD_KERNEL_SETTLE_H
#define SIM_WORLD_KERNEL_SETTLE_H

#include "sim/world/kernel/context.h"

/* Whether a change to it may concern a live formula or a regeneration. */
static inline bool unit_is_watched(const iron_world *w, const unit *u)
{
    return u->reacting || u->watchers.first || w->index->watch_anyone.first;
}

/* Something of the unit that a formula can read has changed. This one may come after the change. */
static inline void note_unit(iron_world *w, unit *u)
{
    if (unit_is_watched(w, u) && !u->touched) {
        u->touched = 1;
        w->pending.touched[w->pending.touched_count++] = row_link_of(&w->s, u);
        w->pending.open = true;
    }
}

/* As note_unit, for a step or a turn, which happen in most ticks and concern no formula in most games. */
static inline void note_place(iron_world *w, unit *u)
{
    if (w->watch_counts[WATCH_PLACES]) {
        note_unit(w, u);
    }
}

/* Likewise for something that is no unit's. */
static inline void note_world(iron_world *w)
{
    w->pending.open = w->pending.world_touched = true;
}

void settle_now(iron_world *w, const context *c);

/* Settles what has been noted, and runs the consequences with the source and cause of `c`. */
static inline void settle(iron_world *w, const context *c)
{
    if (w->pending.open) {
        settle_now(w, c);
    }
}

static inline void unit_changed(iron_world *w, const context *c, unit *u)
{
    note_unit(w, u);
    settle(w, c);
}

/* The start of a tick is a change to every formula that reads the time. */
void settle_time(iron_world *w);

#endif
