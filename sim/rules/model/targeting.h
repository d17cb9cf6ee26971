/* Points, directions, shapes and queries, as rules write them. Their formulas are evaluated where they are used. */
#ifndef SIM_RULES_MODEL_TARGETING_H
#define SIM_RULES_MODEL_TARGETING_H

#include "sim/rules/model/formula.h"

/* The position of `of`, or the origin, or the context's; plus x, y and z; then `ahead` along `angle`. */
typedef struct point {
    const formula *of, *x, *y, *z, *ahead, *angle;
    bool absolute;
} point;

typedef struct direction {
    const formula *angle;
    const point *toward, *away_from;
} direction;

typedef struct shape_def {
    iron_shape_kind kind;
    const formula *length, *width;
    const formula *offset[2]; /* ahead and left, or NULL */
    const formula *z[2];      /* low and high, or NULL */
} shape_def;

typedef enum relation { RELATION_OTHERS, RELATION_ENEMIES, RELATION_ALLIES, RELATION_ALL } relation;

typedef struct filter {
    int relation;
    bool seen;
    const formula *require, *where; /* with the candidate as `target` */
} filter;

typedef struct query {
    shape_def shape;
    const formula *in; /* a table, instead of a shape */
    const point *from;
    direction facing;
    filter accepts;
    bool nearest;
    const formula *highest, *lowest, *limit;
} query;

#endif
