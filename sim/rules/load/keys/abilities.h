/* The keys of abilities, animations and relationships. */
#ifndef SIM_RULES_LOAD_KEYS_ABILITIES_H
#define SIM_RULES_LOAD_KEYS_ABILITIES_H

#include "sim/rules/load/forms.h"

enum { MAX_PHASES = 64 };

extern const form FORM_ABILITY_DEF, FORM_ANIMATION, FORM_RELATIONSHIP;

/* Declares an ability's cooldown groups, which other definitions may name before it is read. */
void declare_ability_parts(loader *l, def *ability);

/* The name of a cooldown group in the state. It has a prefix, so that it differs from every ability's own. */
symbol cooldown_group_name(loader *l, const node *name);

#endif
