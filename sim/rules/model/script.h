/* What starts actions and steers them: commands, procedures, bots, the callbacks of extensions, and the verbs of
 * flow. */
#ifndef SIM_RULES_MODEL_SCRIPT_H
#define SIM_RULES_MODEL_SCRIPT_H

#include "sim/rules/model/actions.h"
#include "sim/rules/model/targeting.h"

#include <ironstep/extension.h>

/* Commands and procedures: their arguments are their first locals. */
typedef struct command_def {
    def id;
    iron_command_info info;
    int name_kinds[4];
    uint32_t argument_count;
    const formula *condition;
    hook run;
} command_def;

typedef struct bot_command {
    const struct command_def *command;
    const formula *condition;
    formula_list arguments;
} bot_command;

typedef struct bot_def {
    const query *target;
    const formula *range, *retreat, *think;
    const point *home;
    named_formulas buttons, axes, sequences;
    ARRAY(bot_command) commands;
} bot_def;

typedef struct callback_def {
    def id;
    const iron_extension *extension;
    iron_callback *callback; /* NULL in the system that steps the extension's own state */
    uint32_t argument_count;
    iron_phase before;
} callback_def;

typedef struct record_def {
    def id;
    ARRAY(const char *) fields;
    uint32_t capacity, table;
} record_def;

typedef struct let_action {
    action base;
    named_formulas locals;
} let_action;

typedef struct set_action {
    action base;
    const formula *place;
    edit change;
} set_action;

/* `each`, `find` and `count`. */
typedef struct query_action {
    action base;
    const query *search;
    binding as;
} query_action;

typedef struct repeat_action {
    action base;
    const formula *rounds;
    binding as;
} repeat_action;

typedef struct call_action {
    action base;
    const def *called; /* a procedure, or an extension's action */
    formula_list arguments;
} call_action;

typedef struct append_action {
    action base;
    const formula *list, *index;
    formula_list added;
} append_action;

/* `pop` and `for`. */
typedef struct take_action {
    action base;
    const formula *list, *index;
    ARRAY(binding) as;
} take_action;

#endif
