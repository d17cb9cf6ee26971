/* Noting the effects that a change may affect. An effect with live formulas is among the watchers of what they read:
 * its own unit, its source, the time, or anyone.
 *
 * Any change concerns all who watch anyone, and an army with `add: self.team.upgrade` would make each spawn cost as
 * much as the army. So while all of those are such upgrades, and no team, player or world has changed, they are passed
 * over. They still count as work. */
#ifndef SIM_WORLD_EFFECTS_REVIEWS_H
#define SIM_WORLD_EFFECTS_REVIEWS_H

#include "sim/world/effects/effects.h"

/* The effect's conditions, grants and live modifiers must be looked at. */
void note_effect(iron_world *w, effect *e);

/* Notes all that the changes so far could affect. */
void notes_expand(iron_world *w);

/* Notes the upgrades that were passed over, before anything else is noted: events come in the order of the notes. */
void notes_catch_up(iron_world *w);

/* Notes the unit whose formulas can read a record's tables and variables. */
void note_owner(iron_world *w, record *owner);

#endif
