/* What the verbs for lists take. */
#ifndef SIM_RULES_LOAD_KEYS_LISTS_H
#define SIM_RULES_LOAD_KEYS_LISTS_H

#include "sim/rules/load/forms.h"

/* FORM_TAKEN reads the `as` of a whole take_action, whose list has been read. */
extern const form FORM_LIST, FORM_TAKEN;

void check_append(loader *l, node *map, void *out);

#endif
