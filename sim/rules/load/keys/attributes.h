/* The keys of attributes, their sets, curves, and the variables of units. */
#ifndef SIM_RULES_LOAD_KEYS_ATTRIBUTES_H
#define SIM_RULES_LOAD_KEYS_ATTRIBUTES_H

#include "sim/rules/load/forms.h"

extern const form FORM_ATTRIBUTE_DEF, FORM_ATTRIBUTE_SET, FORM_ATTRIBUTE_VALUES, FORM_CURVE, FORM_UNIT_VARIABLE;

/* Notes whether a variable is a table, which formulas must know before it is read. */
void declare_variable_type(loader *l, def *variable);

#endif
