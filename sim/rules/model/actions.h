/* Actions: the one vocabulary of timelines, hooks, commands and the script. An action is a verb with its keys, and a
 * hook is a list of actions that runs when something happens. */
#ifndef SIM_RULES_MODEL_ACTIONS_H
#define SIM_RULES_MODEL_ACTIONS_H

#include "sim/rules/model/formula.h"
#include "sim/rules/model/tags.h"

enum { MAX_LOCALS = 32 };

typedef enum verb {
    VERB_APPLY,
    VERB_REMOVE,
    VERB_CHANGE,
    VERB_CHANGE_DURATION,
    VERB_ADD_TAG,
    VERB_REMOVE_TAG,
    VERB_CUE,
    VERB_STOP_CUE,
    VERB_EVENT,
    VERB_GRANT,
    VERB_REVOKE,
    VERB_ACTIVATE,
    VERB_CANCEL,
    VERB_CHANGE_COOLDOWN,
    VERB_COMMIT,
    VERB_END,
    VERB_WAIT,
    VERB_HOLD,
    VERB_PHASE_OF_RUN,
    VERB_SET_GROUP,
    VERB_PLAY,
    VERB_EQUIP,
    VERB_UNEQUIP,
    VERB_GIVE,
    VERB_TAKE,
    VERB_LOAD_INVENTORY,
    VERB_SPAWN,
    VERB_DESTROY,
    VERB_FREEZE,
    VERB_SET_LEVEL,
    VERB_SET_TEAM,
    VERB_SET_PLAYER,
    VERB_SET_RELATIONSHIPS,
    VERB_ENABLE,
    VERB_DISABLE,
    VERB_END_MATCH,
    VERB_TELEPORT,
    VERB_FACE,
    VERB_DASH,
    VERB_PUSH,
    VERB_IMPULSE,
    VERB_SEEK,
    VERB_HALT,
    VERB_LAUNCH,
    VERB_SWEEP,
    VERB_AREA,
    VERB_LET,
    VERB_SET,
    VERB_CLEAR,
    VERB_APPEND_TO_LIST,
    VERB_POP,
    VERB_FOR,
    VERB_EACH_UNIT,
    VERB_FIND,
    VERB_COUNT_UNITS,
    VERB_REPEAT,
    VERB_CALL,
    VERB_REFUSE,
    VERB_DO,
    VERB_TOTAL
} verb;

/* Numbered as iron_term_kind. */
typedef enum operation {
    OPERATION_ADD,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,
    OPERATION_COMPOUND,
    OPERATION_ADD_FINAL,
    OPERATION_OVERRIDE,
    OPERATION_TOTAL
} operation;

/* One operation and its amount. */
typedef struct edit {
    const formula *given[OPERATION_TOTAL];
    const formula *amount;
    operation op;
} edit;

/* A definition that a verb takes. One that a formula names is NULL here: the verb is handed a copy of its action in
 * which that has been filled in. */
typedef struct reference {
    const void *def;
    bool is_computed;
} reference;

typedef struct computed_name {
    const formula *value;
    int kind;
    size_t offset; /* of its reference, in the verb's struct */
} computed_name;

/* The most that the struct of a verb takes. */
enum { MAX_ACTION_SIZE = 256 };

/* One definition, or all with a tag, or what a slot grants. */
typedef struct selector {
    reference named;
    const struct tag_def *tag;
    const struct def *slot;
    const struct cooldown_def *group;
} selector;

typedef struct named_formula {
    symbol name;
    uint32_t index; /* of the attribute, local or carried value that it sets */
    const formula *value;
    const void *def;
} named_formula;

typedef ARRAY(named_formula) named_formulas;
typedef ARRAY(const formula *) formula_list;

/* A cause is these cells, then one for each carried tag or param. In a row, the instance values follow it. */
enum { CAUSE_INSTIGATOR, CAUSE_ABILITY, CAUSE_ITEM, CAUSE_CAST, CAUSE_SHOT, CAUSE_RECORD, CAUSE_CARRIED };
enum { MAX_CAUSE_WIDTH = CAUSE_CARRIED + MAX_CARRIED };

/* What an action adds to the cause of all that it sets off. */
typedef struct cause_edit {
    tag_list tags;
    named_formulas params;
    const formula *record;
} cause_edit;

typedef ARRAY(const struct action *) action_list;

/* A list of actions with locals of its own. */
typedef struct hook {
    action_list actions;
    uint32_t local_count;
} hook;

/* Where an `as` puts a unit or a count. */
typedef struct binding {
    opcode place; /* OP_LOCAL, OP_INSTANCE_VALUE or OP_NAMED; OP_CONSTANT for none */
    uint32_t index;
} binding;

/* What every action has. The struct of each verb begins with it, and is in the header of that verb's feature. */
typedef struct action {
    verb what;
    bool on_self; /* without `unit`, it is done to `self` even where there is a target */
    bool tied;    /* what it makes ends with the run, effect or volume that does it */
    const formula *condition, *unit;
    const cause_edit *cause;
    action_list body, otherwise; /* `do` and `else` */
    ARRAY(computed_name) computed;
    uint32_t size; /* of the whole of its verb's struct */
} action;

/* For a verb that takes nothing but `true`. */
typedef struct bare_action {
    action base;
    bool written;
} bare_action;

/* For a verb that takes one name, or one choice of definitions. */
typedef struct object_action {
    action base;
    selector object;
} object_action;

/* For a verb that takes one formula. */
typedef struct formula_action {
    action base;
    const formula *value;
} formula_action;

/* For a verb that changes a number of what it names. */
typedef struct edit_action {
    action base;
    selector object;
    edit change;
} edit_action;

typedef struct timed_action {
    const formula *at;
    hook run;
    iron_tick tick, every, until; /* those that are constant */
    /* In a run, which instance value keeps a time that is not constant, from 1. In the script, its place as written. */
    uint32_t number;
} timed_action;

typedef ARRAY(timed_action) timeline;

typedef struct event_handler {
    const tag_def *tag;
    hook run;
} event_handler;

typedef ARRAY(event_handler) event_handlers;

#endif
