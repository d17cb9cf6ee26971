/* Noting the effects that a change may affect. An effect with live formulas is among the watchers of what they read:
 * its own unit, its source, the time, or anyone. */
#ifndef SIM_WORLD_EFFECTS_REVIEWS_H
#define SIM_WORLD_EFFECTS_REVIEWS_H

#include "sim/world/effects/effects.h"

/* The effect's conditions, grants and live modifiers must be looked at. */
void note_effect(iron_world *w, effect *e);

/* Notes all that the changes so far could affect. */
void notes_expand(iron_world *w);

/* Notes the unit whose formulas can read a record's tables and variables. */
void note_owner(iron_world *w, record *owner);

#endif
