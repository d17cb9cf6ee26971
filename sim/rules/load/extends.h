/* `extends`, by which a definition starts as a copy of another. It works on the documents, before anything reads them:
 * the child's map becomes what a designer would have written out in full, so no reader knows of it, and the rules'
 * identity is the same either way. A copied value keeps its place, so an error in it points at the parent's text.
 *
 * The form of each key decides what happens when both have it:
 *
 *   a group of settings (form_is_group)    merged key by key, by these same rules
 *   tags, abilities, effects and sets      joined
 *   anything else                          the child's value stands
 *
 * Keys that a form lists under `one_of` exclude each other, so the child's choice drops the parent's. */
#ifndef SIM_RULES_LOAD_EXTENDS_H
#define SIM_RULES_LOAD_EXTENDS_H

#include "sim/rules/load/forms.h"

/* `extends` and `without`, for suggestions and the JSON Schema. They are gone from a map by the time it is read. */
extern const key EXTENDS_KEYS[];

/* Whether a map of this form holds settings that each stand alone, and not the parts of one value. */
bool form_is_group(const form *as);

/* Whether a definition of this form is a map. */
bool form_can_extend(const form *as);

/* Writes out every definition of a top-level section, in all files. The constants must have been declared. */
void extends_write_out(loader *l, const key *section);

#endif
