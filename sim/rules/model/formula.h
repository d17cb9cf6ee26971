/* A compiled formula: a tree whose every value is an iron_fix. A unit is its id as a whole number. The name of a
 * definition is its iron_name, bit for bit, so its value depends on no other definition. */
#ifndef SIM_RULES_MODEL_FORMULA_H
#define SIM_RULES_MODEL_FORMULA_H

#include "sim/core/fix.h"

#include <ironstep/event.h>

enum { MAX_OPERANDS = 8 };

typedef enum opcode {
    OP_CONSTANT,

    /* These decide which operands are evaluated. */
    OP_AND,
    OP_OR,
    OP_IF,

    /* Functions of their operands alone: see operator_apply. */
    OP_NEGATE,
    OP_NOT,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_MIN,
    OP_MAX,
    OP_CLAMP,
    OP_ABS,
    OP_FLOOR,
    OP_CEIL,
    OP_ROUND,
    OP_SQRT,
    OP_POW,
    OP_SIN,
    OP_COS,
    OP_ATAN2,
    OP_TURN,
    OP_CURVE,
    OP_SHEET, /* the cell in column `value` of the row whose keys are its operands */
    OP_SAME,
    OP_TEAM_UNIT,
    OP_PLAYER_UNIT,
    OP_LAST_PURE = OP_PLAYER_UNIT,

    /* Reads of the context. */
    OP_SELF,
    OP_SOURCE,
    OP_TARGET,
    OP_NAMED,
    OP_LEVEL,
    OP_STACKS,
    OP_VALUE,
    OP_TICK,
    OP_PLAYER,
    OP_LOCAL,
    OP_INSTANCE_VALUE,
    OP_MISSING_PARAM,
    OP_ELAPSED,
    OP_HELD,
    OP_TIMED_OUT,
    OP_STAGE,
    OP_HERE,
    OP_AIM, /* a unit_member of the point */
    OP_INSTIGATOR,
    OP_CAUSE_ID,
    OP_CAUSE_ABILITY,
    OP_CAUSE_PARAM,
    OP_CAUSED_BY,
    OP_ITEM_PARAM,
    OP_ENABLED,
    OP_FREE,
    OP_POINTS_VISIBLE,
    OP_RANDOM,
    OP_EXTENSION,
    OP_TABLE, /* or a list: only ever an operand */
    OP_ENTRY,
    OP_SIZE,
    OP_ELEMENT,
    OP_INDEX_OF,
    OP_PARAM_OF,
    OP_WITH_NAME, /* its first operand, with the definition that its second names as `def` */

    /* Reads of the unit that is the first operand, which give 0 if it is gone. */
    OP_ATTRIBUTE,
    OP_FIRST_OF_UNIT = OP_ATTRIBUTE,
    OP_BASE,
    OP_UNIT_FIX,
    OP_UNIT_WHOLE,
    OP_HAS,
    OP_COUNT,
    OP_STACKS_OF,
    OP_INSTANCES,
    OP_REMAINING,
    OP_GRANTED,
    OP_ACTIVE,
    OP_COOLDOWN,
    OP_CHARGES,
    OP_NEXT_STAGE,
    OP_EXISTS,
    OP_IS,
    OP_TYPE_OF,
    OP_READY,
    OP_FROZEN,
    OP_REACHED,
    OP_AXIS,
    OP_PRESSED,
    OP_CARRIES,
    OP_EQUIPPED,
    OP_ENEMIES,
    OP_DISTANCE,
    OP_ANGLE_TO,
    OP_VELOCITY, /* along MEMBER_X, MEMBER_Y or MEMBER_Z */
    OP_VISIBLE,
    OP_PATH_LENGTH,
    OP_SEES,
    OP_TOTAL
} opcode;

/* What OP_UNIT_FIX and OP_UNIT_WHOLE read, unless it is a variable. A unit's row has them in this order. */
typedef enum unit_member {
    MEMBER_LEVEL,
    MEMBER_TEAM,
    MEMBER_PLAYER,
    MEMBER_OWNER,
    MEMBER_PLACED,
    MEMBER_X,
    MEMBER_Y,
    MEMBER_Z,
    MEMBER_FACING,
    MEMBER_TRAVELLED /* only of a volume, for OP_HERE */
} unit_member;

/* Types catch mistakes at load. TYPE_ANY is a variable or a param, which may hold a number or a unit. An argument or a
 * param may hold a name too. */
typedef enum value_type {
    TYPE_NUMBER,
    TYPE_UNIT,
    TYPE_ANY,
    TYPE_TEAM,
    TYPE_PLAYER,
    TYPE_TABLE,
    TYPE_NAME,
    TYPE_LIST
} value_type;

/* What a formula reads, which says when a live one must be evaluated again. */
enum {
    READS_CONTEXT = 1, /* only what is fixed for its effect, such as level and params */
    READS_SELF = 2,
    READS_SOURCE = 4,
    READS_ANYONE = 8,
    READS_TIME = 16,
    READS_LIVE = READS_SELF | READS_SOURCE | READS_ANYONE | READS_TIME,
    READS_RANDOM = 32,
    READS_LOCAL = 64,
    HAS_TIME_LITERAL = 128
};

/* What evaluating a formula may do besides giving its value. One that does neither may be skipped, or taken in any
 * order. */
enum {
    MAY_DRAW = 1, /* from a generator of random numbers */
    MAY_TELL = 2  /* raise a fault, or count as work: nothing that lasts in read-only mode */
};

/* How a step evaluates a node. The common kinds have a short function each, so that none pays for the others. */
typedef enum method {
    METHOD_CONSTANT,
    METHOD_NOT,
    METHOD_AND,
    METHOD_OR,
    METHOD_IF,
    METHOD_SIMPLE, /* see operator_apply_simple */
    METHOD_COMPARE_CONSTANT,
    METHOD_OPERANDS,
    METHOD_CONTEXT,
    METHOD_UNIT,
    METHOD_OWN_TAG, /* of self or target */
    METHOD_OWN_ATTRIBUTE,
    METHOD_OWN_EXISTS,
    METHOD_OWN_DISTANCE, /* from self to target */
    METHOD_TOTAL
} method;

typedef struct formula {
    opcode op;
    uint8_t type, reads, depth, count;
    iron_fix value; /* of a constant; else a column, an index or the like */
    const struct formula **operands;
    const void *def, *second_def;
    const char *text; /* as written, not terminated */
    uint32_t length;
    method method;
    uint32_t kinds;       /* a kind_set: what a name may be the name of, or the elements of a list of names */
    uint8_t side_effects; /* MAY_ bits, with those of its operands */
} formula;

typedef struct curve_point {
    iron_fix x, y;
} curve_point;

/* From its operator and its operands. */
method formula_method(const formula *made);

static inline bool operator_is_simple(opcode op)
{
    return op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY || (op >= OP_EQUAL && op <= OP_GREATER_EQUAL);
}

/* One that has two operands and cannot fail. */
static inline iron_fix operator_apply_simple(opcode op, iron_fix a, iron_fix b)
{
    switch (op) {
    case OP_ADD:
        return fix_add(a, b);
    case OP_SUBTRACT:
        return fix_sub(a, b);
    case OP_MULTIPLY:
        return fix_mul(a, b);
    case OP_EQUAL:
        return fix_truth(a == b);
    case OP_NOT_EQUAL:
        return fix_truth(a != b);
    case OP_LESS:
        return fix_truth(a < b);
    case OP_LESS_EQUAL:
        return fix_truth(a <= b);
    case OP_GREATER:
        return fix_truth(a > b);
    default:
        return fix_truth(a >= b);
    }
}

/* Applies an operator from OP_NEGATE to OP_LAST_PURE. On a fault it writes `fault` and gives 0. */
iron_fix operator_apply(const formula *node, const iron_fix *operands, iron_fault *fault);

#define MAX_DURATION (INT64_C(1) << 40)

/* A time as whole ticks: the nearest, and at least 1 if it is positive. */
static inline iron_tick time_to_ticks(iron_fix time)
{
    return time > 0 ? fix_max(1, fix_min(fix_to_int(time), MAX_DURATION)) : 0;
}

#endif
