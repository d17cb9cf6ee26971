/* The survey: working out who sees whom, once a tick, after the mailboxes.
 *
 * It first evaluates every formula that it needs, oldest unit first, and only then writes what it has found. So each
 * formula reads the last survey's result, and none can see this one half made. No result depends on an earlier
 * survey, but through what seen.h and explored.h put in the state. */
#ifndef SIM_WORLD_SIGHT_SURVEY_H
#define SIM_WORLD_SIGHT_SURVEY_H

#include "sim/world/kernel/world.h"

/* Takes no memory unless some type of unit has `sight`. */
void survey_lay_out(iron_world *w, bump_allocator *from);

void survey_run_now(iron_world *w);

static inline void survey_run(iron_world *w)
{
    if (w->survey || w->index->needs_survey) {
        survey_run_now(w);
    }
}

#endif
