#include "sim/world/kernel/evaluate.h"

record *evaluate_table(iron_world *w, const context *c, const formula *f)
{
    return f->count ? (record *)unit_find(w, evaluate_unit(w, c, f->operands[0])) : c->instance;
}

param_list evaluate_params(iron_world *w, const context *c, const named_formulas *given, iron_param out[MAX_PARAMS])
{
    for (uint32_t i = 0; i < given->count; i++) {
        out[i] = (iron_param){symbol_hash(w->rules, given->at[i].name), evaluate(w, c, given->at[i].value)};
    }
    return (param_list){out, given->count};
}

iron_fix edit_apply(operation op, iron_fix old, iron_fix amount)
{
    switch (op) {
    case OPERATION_MULTIPLY:
    case OPERATION_COMPOUND:
        return fix_mul(old, amount);
    case OPERATION_DIVIDE:
        return amount ? fix_div(old, amount) : old;
    case OPERATION_OVERRIDE:
        return amount;
    default:
        return fix_add(old, amount);
    }
}

iron_tick edit_ticks(operation op, iron_tick left, iron_fix amount)
{
    if (left >= MAX_DURATION && op != OPERATION_OVERRIDE) {
        return MAX_DURATION;
    }
    return time_to_ticks(edit_apply(op, fix_from_int(left), amount));
}
