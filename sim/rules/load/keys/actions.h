/* Actions, and the lists that hold them: hooks, timelines and the script. An action is a map with one verb, that verb's
 * keys, and the keys that any action may have. */
#ifndef SIM_RULES_LOAD_KEYS_ACTIONS_H
#define SIM_RULES_LOAD_KEYS_ACTIONS_H

#include "sim/rules/load/forms.h"

extern const form FORM_HOOK, FORM_ACTIONS, FORM_ACTION, FORM_TIMED_ACTION, FORM_TIMELINE, FORM_HANDLERS;

/* The keys of any action; and those that an entry of a timeline or the script adds. */
extern const key ACTION_KEYS[], TIMED_KEYS[];

/* Reads a hook whose first locals are those that the scope has now. */
void read_hook(loader *l, const form *as, node *value, void *out);

/* Declares what each `spawn ... as` under `tree` binds: script names, or else variables of the scope. */
void declare_spawn_names(loader *l, const node *tree);

/* Sorts by `tick`, keeping the written order within one. */
void timeline_sort(loader *l, timeline *entries);

#endif
