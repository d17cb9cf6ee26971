/* The forms of single values, which the other tables of keys are made of: flags, numbers, times, units, conditions,
 * variables, display data, and the names of definitions. */
#ifndef SIM_RULES_LOAD_KEYS_VALUES_H
#define SIM_RULES_LOAD_KEYS_VALUES_H

#include "sim/rules/load/forms.h"

/* Each compiles a formula, and gives NULL after an error. A time must have a unit. */
const formula *read_number(loader *l, node *value);
const formula *read_time(loader *l, node *value);

/* False after an error. */
bool constant_of(loader *l, const node *at, const formula *value, iron_fix *out);

/* A constant whole number, as an int32_t. */
#define WHOLE(from, to) .read = read_whole, .json = JSON_FORMULA, .low = (from), .high = (to)
form_reader read_whole;

extern const form FORM_BOOL, FORM_TRUE, FORM_NAME, FORM_FORMULA, FORM_TIME, FORM_UNIT, FORM_CONSTANT, FORM_TICKS;
extern const form FORM_CONDITION, FORM_TARGET_CONDITION, FORM_FORMULAS, FORM_PARAMS, FORM_VARS, FORM_DISPLAY;
extern const form FORM_TAG, FORM_TAGS, FORM_ABILITY, FORM_ABILITIES, FORM_EFFECT, FORM_EFFECTS, FORM_ATTRIBUTE;
extern const form FORM_BUTTON, FORM_INTEGER;

/* A number, a unit or a name. NULL after an error. */
const formula *read_value(loader *l, node *value);
extern const form FORM_VALUE;

#endif
