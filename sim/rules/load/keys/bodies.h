/* The keys that say what a unit collides with. */
#ifndef SIM_RULES_LOAD_KEYS_BODIES_H
#define SIM_RULES_LOAD_KEYS_BODIES_H

#include "sim/rules/load/forms.h"

extern const form FORM_SOLID, FORM_THROUGH;

#endif
