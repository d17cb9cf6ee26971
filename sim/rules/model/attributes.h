/* Attributes and their sets, and the other values that rules declare for units: variables and curves. */
#ifndef SIM_RULES_MODEL_ATTRIBUTES_H
#define SIM_RULES_MODEL_ATTRIBUTES_H

#include "sim/rules/model/actions.h"

typedef struct curve_def {
    def id;
    ARRAY(curve_point) points;
} curve_def;

typedef struct variable_def {
    def id;
    value_type type;
    kind_set kinds; /* of a name, or of a list of names */
    bool has_first_value;
    iron_fix initial;
} variable_def;

typedef enum meta_kind { META_NONE, META_IMMEDIATE, META_END_OF_TICK } meta_kind;
typedef enum max_change { MAX_CLAMP, MAX_KEEP_RATIO, MAX_KEEP_MISSING } max_change;

typedef struct bound {
    bool given;
    iron_fix number; /* the furthest that there is, unless a number is given */
    const struct attribute_def *attribute;
} bound;

/* What the live formulas of a definition must be told of, beside what always is: attributes by their index plus
 * WATCH_FIRST_ATTRIBUTE, and these. */
enum { WATCH_PLACES, WATCH_EVERY_ATTRIBUTE, WATCH_FIRST_ATTRIBUTE };
typedef ARRAY(uint32_t) watch_set;

typedef struct regen_def {
    const formula *add, *every, *delay;
    watch_set watches;
} regen_def;

typedef struct attribute_def {
    def id;
    const formula *initial;
    bound min, max;
    int on_max_change, meta;
    hook on_change, on_min, on_max, on_resolve;
    const regen_def *regen;

    ARRAY(const struct attribute_def *) bounded; /* those whose min or max it is */
    ARRAY(int32_t) channels;                     /* rising */
    ARRAY(int64_t) groups;                       /* name, channel and operation together */
    bool watched;                                /* a live formula of some definition reads it */
    bool follows_others;                         /* a held modifier on it reads a current value */
    bool intercepted_in, intercepted_out;
    bool follows_bounds;  /* its min or its max is an attribute */
    bool sees_arrivals;   /* it has `on_min` or `on_max` */
    bool is_plain;        /* a write that stays inside its bounds sets off nothing */
    bool is_plain_to_hit; /* and nothing intercepts it */
    uint64_t base_seed;   /* of its base's column */
} attribute_def;

typedef struct attribute_set_def {
    def id;
    named_formulas values;
} attribute_set_def;

#endif
