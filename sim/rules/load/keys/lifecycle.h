/* The keys of components and features. */
#ifndef SIM_RULES_LOAD_KEYS_LIFECYCLE_H
#define SIM_RULES_LOAD_KEYS_LIFECYCLE_H

#include "sim/rules/load/forms.h"

extern const form FORM_COMPONENT, FORM_FEATURE;

#endif
