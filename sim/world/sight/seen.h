/* Who sees whom, as the state keeps it from one survey to the next, and the events that tell a host of each change.
 *
 * Each unit has a field with the other teams that see it. Units without a team share their sight with those of the same
 * top owner, who keeps what they see in its table `(seen)`. */
#ifndef SIM_WORLD_SIGHT_SEEN_H
#define SIM_WORLD_SIGHT_SEEN_H

#include "sim/world/kernel/record_kind.h"
#include "sim/world/kernel/span.h"
#include "sim/world/sight/section.h"

static inline uint64_t team_bit(int64_t team)
{
    return team >= 0 ? UINT64_C(1) << team : 0;
}

static inline uint64_t other_teams_seeing(const unit *u)
{
    return (uint64_t)sight_on(u)->seen_by;
}

/* The unit that keeps what a unit without a team sees: its top owner, or itself once that is gone. NULL if both are. */
const unit *sight_keeper(const iron_world *w, int32_t id, int32_t top_owner);

/* These two note the change, and the caller settles. `owners` has the ids of keepers as its keys, rising. */
void seen_set_teams(iron_world *w, unit *u, uint64_t teams);
void seen_set_teamless(iron_world *w, unit *u, span owners);

/* The unit has left the team `earlier`, which goes on seeing it until the next survey. */
void seen_change_team(iron_world *w, const context *c, unit *u, int64_t earlier);

/* Tells the teams that saw a unit that it has been destroyed. */
void seen_end(iron_world *w, const context *c, unit *u);

/* False if the rules could not have made the unit's field. */
bool seen_restore(iron_world *w, const unit *u);

reading_function reading_sees;

/* `sees` when its first operand is no unit that exists. It may still be a team, which has a unit only if the rules give
 * teams attributes. */
iron_fix reading_team_sees(iron_world *w, const context *c, const formula *f);

#endif
