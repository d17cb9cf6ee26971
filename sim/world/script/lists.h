/* The verbs for lists, and what formulas read of them. An index outside a list is a `domain` fault, and reads 0. */
#ifndef SIM_WORLD_SCRIPT_LISTS_H
#define SIM_WORLD_SCRIPT_LISTS_H

#include "sim/world/kernel/hooks.h"

verb_function verb_append, verb_pop, verb_for;

/* OP_SIZE, OP_ELEMENT or OP_INDEX_OF. */
iron_fix list_reading(iron_world *w, const context *c, const formula *f);

/* For `set`, whose place is an OP_ELEMENT. The caller settles. */
void list_edit(iron_world *w, const context *c, const formula *place, operation op, iron_fix amount);

#endif
