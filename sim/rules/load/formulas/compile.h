/* Compiling a formula's text to a tree, by recursive descent. Names are resolved in the loader's scope, and operators
 * on constants are folded as the tree is built. */
#ifndef SIM_RULES_LOAD_FORMULAS_COMPILE_H
#define SIM_RULES_LOAD_FORMULAS_COMPILE_H

#include "sim/rules/load/loader.h"

/* NULL after an error. */
const formula *formula_compile(loader *l, node *text);

/* The same for text that another formula uses, at that depth of its parentheses. */
const formula *formula_compile_inside(loader *l, node *text, uint32_t depth);

/* Builds a node that no text spells out, and folds it if it can. NULL if an operand is. */
formula *formula_make(loader *l, opcode op, value_type type, const formula *const *operands, uint32_t count);
formula *formula_constant(loader *l, iron_fix value);

/* The unit that a value stands for. NULL, with an error, if it cannot be one. */
const formula *formula_as_unit(loader *l, const node *at, const formula *value);

/* Records in `read` that it depends on the units that are its operands, and returns it. */
formula *formula_reads_unit(formula *read);

#endif
