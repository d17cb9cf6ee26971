/* The keys of effects, with their modifiers, stacking and intercepts. */
#ifndef SIM_RULES_LOAD_KEYS_EFFECTS_H
#define SIM_RULES_LOAD_KEYS_EFFECTS_H

#include "sim/rules/load/forms.h"

extern const form FORM_EFFECT_DEF;

#endif
