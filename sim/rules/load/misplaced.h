/* Names that exist, used where they cannot be. Calling such a name unknown would send its author looking for a slip of
 * spelling, so each reader of names asks here before it does. */
#ifndef SIM_RULES_LOAD_MISPLACED_H
#define SIM_RULES_LOAD_MISPLACED_H

#include "sim/rules/load/loader.h"

enum { MISPLACED_TEXT_SIZE = 480 };

/* If the name means something in the rules, writes what, as in "an item", and returns `out`. Else NULL. With
 * `as_value`, it goes on to say how a formula can get at it. */
const char *misplaced_name(const loader *l, const char *text, size_t length, bool as_value,
                           char out[MISPLACED_TEXT_SIZE]);

#endif
