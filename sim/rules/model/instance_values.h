/* The values that each effect, run or volume keeps for itself: its params, its snapshots, its variables, and those
 * times of its timeline that are not constant. They lie at the end of its row, in the order of its definition's
 * list. */
#ifndef SIM_RULES_MODEL_INSTANCE_VALUES_H
#define SIM_RULES_MODEL_INSTANCE_VALUES_H

#include "sim/rules/model/attributes.h"

typedef enum instance_value_kind {
    INSTANCE_PARAM,
    INSTANCE_SNAPSHOT,
    INSTANCE_VARIABLE,
    INSTANCE_TIME
} instance_value_kind;

/* A value that each effect, run or volume of one definition keeps. */
typedef struct instance_value {
    instance_value_kind kind;
    symbol name;
    value_type type;
    const formula *value;           /* a variable's first, or what a snapshot reads */
    const attribute_def *of_source; /* for a snapshot of the source's attribute */
    kind_set kinds;                 /* of a name, or of a list of names */
} instance_value;

typedef ARRAY(instance_value) instance_values;

#endif
