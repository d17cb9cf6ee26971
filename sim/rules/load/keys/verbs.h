/* The verbs, and the keys that each takes. A verb is a form whose first key is its name. */
#ifndef SIM_RULES_LOAD_KEYS_VERBS_H
#define SIM_RULES_LOAD_KEYS_VERBS_H

#include "sim/rules/load/forms.h"

/* Ended by NULL. */
extern const form *const VERB_FORMS[];

extern const form FORM_EFFECT_SELECTOR, FORM_GROUP, FORM_EDIT;

/* Checks that exactly one operation was given, and makes it the edit's. */
void edit_settle(loader *l, node *map, edit *change);

#endif
