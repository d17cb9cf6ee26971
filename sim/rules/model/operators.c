/* The operators that depend on nothing but their operands, so that loading can fold what a step would compute. */
#include "sim/rules/model/attributes.h"
#include "sim/rules/model/sheets.h"
#include "sim/space/geometry.h"

static iron_fix curve_value(const curve_def *curve, iron_fix x)
{
    const curve_point *points = curve->points.at;
    uint32_t after = 0;
    for (uint32_t high = curve->points.count; after < high;) {
        uint32_t middle = after + (high - after) / 2;
        if (points[middle].x <= x) {
            after = middle + 1;
        } else {
            high = middle;
        }
    }
    if (after == 0 || after == curve->points.count) {
        return points[after ? after - 1 : 0].y;
    }
    const curve_point *left = &points[after - 1];
    const curve_point *right = &points[after];
    return fix_add(left->y, fix_muldiv(fix_sub(right->y, left->y), fix_sub(x, left->x), fix_sub(right->x, left->x)));
}

static iron_fix extreme(const formula *node, const iron_fix *operands)
{
    iron_fix best = operands[0];
    for (uint32_t i = 1; i < node->count; i++) {
        best = node->op == OP_MIN ? fix_min(best, operands[i]) : fix_max(best, operands[i]);
    }
    return best;
}

static iron_fix failing(iron_fault *fault, iron_fault which)
{
    *fault = which;
    return 0;
}

static iron_fix holder(iron_fix number, int64_t count, int64_t first_id)
{
    int64_t whole = fix_to_int(number);
    return whole >= 0 && whole < count ? (first_id - whole) * FIX_ONE : 0;
}

static iron_fix sheet_value(const formula *node, const iron_fix *keys, iron_fault *fault)
{
    const sheet_cell *row = sheet_row(node->def, keys);
    return row ? row[node->value].value : failing(fault, IRON_FAULT_DOMAIN);
}

iron_fix operator_apply(const formula *node, const iron_fix *operands, iron_fault *fault)
{
    iron_fix a = operands[0];
    iron_fix b = node->count > 1 ? operands[1] : 0;
    iron_fix result = 0;
    switch (node->op) {
    case OP_NEGATE:
        return fix_sub(0, a);
    case OP_NOT:
        return fix_truth(a == 0);
    case OP_DIVIDE:
        return b ? fix_div(a, b) : failing(fault, IRON_FAULT_DIVIDE_BY_ZERO);
    case OP_MODULO:
        return b ? fix_mod(a, b) : failing(fault, IRON_FAULT_DIVIDE_BY_ZERO);
    case OP_MIN:
    case OP_MAX:
        return extreme(node, operands);
    case OP_CLAMP:
        return fix_max(b, fix_min(a, operands[2]));
    case OP_ABS:
        return fix_abs(a);
    case OP_FLOOR:
        return fix_floor(a);
    case OP_CEIL:
        return fix_ceil(a);
    case OP_ROUND:
        return fix_round(a);
    case OP_SQRT:
        return a >= 0 ? fix_sqrt(a) : failing(fault, IRON_FAULT_DOMAIN);
    case OP_POW:
        return fix_pow(a, b, &result) ? result : failing(fault, IRON_FAULT_DOMAIN);
    case OP_SIN:
        return fix_sin(a);
    case OP_COS:
        return fix_cos(a);
    case OP_ATAN2:
        return fix_atan2(a, b);
    case OP_TURN:
        return angle_wrap(fix_sub(b, a));
    case OP_CURVE:
        return curve_value(node->def, a);
    case OP_SHEET:
        return sheet_value(node, operands, fault);
    case OP_TEAM_UNIT:
        return holder(a, MAX_TEAMS, IRON_TEAM_UNIT_ID(0));
    case OP_PLAYER_UNIT:
        return holder(a, IRON_MAX_PLAYERS, IRON_PLAYER_UNIT_ID(0));
    default:
        return operator_is_simple(node->op) ? operator_apply_simple(node->op, a, b) : a;
    }
}
