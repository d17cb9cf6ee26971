/* Compiling a host's formula against finished rules. It adds nothing to them, since other threads may be reading. */
#ifndef SIM_RULES_LOAD_FORMULAS_ALONE_H
#define SIM_RULES_LOAD_FORMULAS_ALONE_H

#include "sim/rules/model/rules.h"

iron_result formula_compile_alone(const iron_rules *rules, const char *text, pool *memory, const formula **compiled,
                                  iron_error *error);

#endif
