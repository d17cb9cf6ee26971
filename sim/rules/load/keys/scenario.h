/* The keys of a scenario's `inputs` and `expect`. */
#ifndef SIM_RULES_LOAD_KEYS_SCENARIO_H
#define SIM_RULES_LOAD_KEYS_SCENARIO_H

#include "sim/rules/load/forms.h"

extern const form FORM_INPUT_ROW, FORM_EXPECTATION;

#endif
