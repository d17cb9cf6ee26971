/* What a scenario adds to its rules. It lives in their pool. */
#ifndef SIM_RULES_MODEL_SCENARIO_H
#define SIM_RULES_MODEL_SCENARIO_H

#include "base/sort.h"
#include "sim/rules/model/script.h"

typedef struct input_row {
    iron_tick at;
    int32_t player; /* or IRON_HOST */
    bool sets_input, join, leave;
    def_list buttons;
    iron_input input;
    ARRAY(bot_command) commands;
} input_row;

typedef struct text_place {
    const char *file;
    uint32_t line, column;
    const char *text;
} text_place;

typedef struct claim {
    text_place where;
    const formula *holds;
} claim;

/* Members that are 0 or NULL match anything. */
typedef struct event_claim {
    text_place where;
    int kind;
    iron_name name, ability, item;
    const formula *unit, *source, *instigator, *value, *count;
    symbol flag;
    named_formulas params;
} event_claim;

typedef struct expectation {
    iron_tick at;
    ARRAY(claim) claims;
    ARRAY(event_claim) events;
} expectation;

typedef struct scenario {
    ARRAY(input_row) inputs;
    ARRAY(expectation) expectations;

    /* Indexes of the two lists, in which `at` is the place in the list. Equal keys are in the order written. */
    const sortable *inputs_by_tick, *expectations_by_tick;
    const sortable *inputs_by_seat; /* the rows that set a seat's input, by scenario_seat_key */
    uint32_t inputs_by_seat_count;
} scenario;

static inline int64_t scenario_seat_key(uint32_t seat, iron_tick tick)
{
    return (int64_t)seat << 32 | (tick < UINT32_MAX ? tick : UINT32_MAX);
}

/* Makes the indexes. If memory runs out, the pool says so. */
void scenario_index(scenario *self, pool *memory);

#endif
