/* What has been folded in this load, so that aliases, which can repeat a text thousands of times, do not repeat the
 * work. Two things are remembered: long formulas that came to a constant, by their text, and long powers, by their
 * operands. `pow` is the one operator that can be slow, since it may multiply 10,000 times. */
#ifndef SIM_RULES_LOAD_FORMULAS_FOLDED_H
#define SIM_RULES_LOAD_FORMULAS_FOLDED_H

#include "sim/rules/load/loader.h"

/* As fix_pow. */
bool folded_power(loader *l, iron_fix base, iron_fix exponent, iron_fix *result);

/* The constant that this text was compiled to before, or NULL. */
const formula *folded_text_find(loader *l, const node *text);

/* The text must mean the same in every scope. */
void folded_text_remember(loader *l, const node *text, const formula *constant);

#endif
