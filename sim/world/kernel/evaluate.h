/* The value of a formula in a context. Any feature may ask for one. The evaluators read every feature, so they are
 * defined in the last, in sim/world/script/evaluate.c. */
#ifndef SIM_WORLD_KERNEL_EVALUATE_H
#define SIM_WORLD_KERNEL_EVALUATE_H

#include "sim/world/kernel/events.h"

typedef iron_fix evaluator(iron_world *w, const context *c, const formula *f);
extern evaluator *const EVALUATORS[METHOD_TOTAL];

static inline iron_fix evaluate(iron_world *w, const context *c, const formula *f)
{
    return f->method == METHOD_CONSTANT ? f->value : EVALUATORS[f->method](w, c, f);
}

static inline iron_fix evaluate_or(iron_world *w, const context *c, const formula *f, iron_fix absent)
{
    return f ? evaluate(w, c, f) : absent;
}

/* A condition that is absent holds. */
static inline bool holds(iron_world *w, const context *c, const formula *f)
{
    return !f || evaluate(w, c, f) != 0;
}

/* MAX_DURATION means infinite. */
static inline iron_tick evaluate_ticks(iron_world *w, const context *c, const formula *f)
{
    return f ? time_to_ticks(evaluate(w, c, f)) : 0;
}

/* A whole number from 0 to MAX_COUNT. */
static inline int64_t evaluate_count(iron_world *w, const context *c, const formula *f, int64_t absent)
{
    return f ? fix_max(0, fix_min(fix_to_int(evaluate(w, c, f)), MAX_COUNT)) : absent;
}

/* An id, of a unit that may be gone. */
int32_t evaluate_unit(iron_world *w, const context *c, const formula *f);

/* The record that keeps a table, or NULL. */
record *evaluate_table(iron_world *w, const context *c, const formula *f);

param_list evaluate_params(iron_world *w, const context *c, const named_formulas *given, iron_param out[MAX_PARAMS]);

/* Applies add, multiply, divide or override. */
iron_fix edit_apply(operation op, iron_fix old, iron_fix amount);

/* Ticks left, after an edit: from 0 to MAX_DURATION. */
iron_tick edit_ticks(operation op, iron_tick left, iron_fix amount);

/* What a formula reads of a unit that exists. sim/world/script/readings.c has one for each such operator. */
typedef iron_fix reading_function(iron_world *w, const context *c, const formula *f, unit *u);

#endif
