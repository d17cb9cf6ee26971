/* Between brackets YAML ends a value at any comma, even one inside a call or a number: `{add: min(a, b)}`, `{add:
 * 1,5}`. What is left can be valid, so the pieces are looked for as each list or map closes. */
#ifndef SIM_RULES_LOAD_YAML_COMMAS_H
#define SIM_RULES_LOAD_YAML_COMMAS_H

#include "sim/rules/load/loader.h"

/* Reports each comma that was meant as part of a value, and drops what it cut off. */
void commas_check(loader *l, node *bracketed);

#endif
