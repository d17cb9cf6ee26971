/* The keys of sight: how far a type of unit sees and what hides it, and the fog of `space`. */
#ifndef SIM_RULES_LOAD_KEYS_SIGHT_H
#define SIM_RULES_LOAD_KEYS_SIGHT_H

#include "sim/rules/load/forms.h"

/* The first is brought into a unit_def's keys. The second is read into the rules. */
extern const form FORM_UNIT_SIGHT, FORM_FOG;

/* Once the map has been linked: makes the fog's grid, and notes whether any definition needs a survey. */
void sight_link(loader *l);

#endif
