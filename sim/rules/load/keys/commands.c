#include "sim/rules/load/keys/commands.h"

#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/formulas/name_values.h"
#include "sim/rules/load/keys/actions.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/model/script.h"

static const char *const ARGUMENT_TYPES[] = {"number",  "unit",   "item", "slot",      "feature",
                                             "ability", "effect", "tag",  "unit_type", NULL};
static const int ARGUMENT_KINDS[] = {KIND_ANY,         KIND_ANY,          IRON_KIND_ITEM,
                                     IRON_KIND_SLOT,   IRON_KIND_FEATURE, IRON_KIND_ABILITY,
                                     IRON_KIND_EFFECT, IRON_KIND_TAG,     IRON_KIND_UNIT};
static const form ARGUMENT_TYPE = {WORDS(ARGUMENT_TYPES)};

void declare_arguments(loader *l, def *command)
{
    command_def *declared = (command_def *)command;
    node *arguments = node_get(command->body, "args");
    if (command->kind == IRON_KIND_PROCEDURE) {
        declared->argument_count = node_elements(arguments);
        return;
    }
    if (!arguments || !need_map(l, arguments)) {
        return;
    }
    if (node_pairs(arguments) > IRON_MAX_ARGUMENTS) {
        report_error(l, arguments, "a command has at most %d arguments", IRON_MAX_ARGUMENTS);
        return;
    }
    arguments->ordered = true;
    declared->argument_count = declared->info.argument_count = node_pairs(arguments);
    for (uint32_t i = 0; i < declared->argument_count; i++) {
        int type = 0;
        read_word(l, &ARGUMENT_TYPE, node_value(arguments, i), &type);
        declared->name_kinds[i] = ARGUMENT_KINDS[type];
        declared->info.argument_types[i] = type < IRON_ARGUMENT_NAME ? (iron_argument_type)type : IRON_ARGUMENT_NAME;
        declared->info.argument_names[i] =
            pool_text(l->memory, node_key(arguments, i)->text, node_key(arguments, i)->length);
    }
}

static void read_command_arguments(loader *l, const form *as, node *value, void *out)
{
    static const value_type types[] = {TYPE_NUMBER, TYPE_UNIT, TYPE_NAME};
    const command_def *command = out;
    (void)as;
    for (uint32_t i = 0; i < command->argument_count; i++) {
        const node *name = node_key(value, i);
        scope_add_local(l, name,
                        (local){read_name(l, name, false), types[command->info.argument_types[i]],
                                command->name_kinds[i] == KIND_ANY ? 0 : KIND_BIT(command->name_kinds[i])});
    }
}

static void read_procedure_arguments(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    (void)out;
    for (uint32_t i = 0; i < node_elements(value); i++) {
        const node *name = node_element(value, i);
        if (scope_add_local(l, name, (local){read_name(l, name, false), TYPE_ANY, 0}) != i || i >= MAX_OPERANDS) {
            report_error(l, name, "a procedure has at most %d arguments, each with its own name", MAX_OPERANDS);
        }
    }
}

static const form COMMAND_ARGUMENTS = {.read = read_command_arguments, .element = &ARGUMENT_TYPE, .is_map = true};
static const key COMMAND_KEYS[] = {
    KEY(command_def, "display", FORM_DISPLAY, id, "For the host"),
    KEY(command_def, "host_only", FORM_BOOL, info.host_only, "Only the host may send it"),
    KEY(command_def, "args", COMMAND_ARGUMENTS, id, "Up to 4 arguments, by name, with their types"),
    KEY(command_def, "if", FORM_VALUE, condition, "It is ignored unless this holds"),
    FLAGGED(KEY_REQUIRED, command_def, "do", FORM_HOOK, run, "Actions, with the sender's unit as self"),
    END_OF_KEYS,
};
const form FORM_COMMAND = {IN_PLACE(command_def, COMMAND_KEYS)};

static const form PROCEDURE_ARGUMENTS = {.read = read_procedure_arguments, .element = &FORM_NAME};
static const key PROCEDURE_KEYS[] = {
    KEY(command_def, "display", FORM_DISPLAY, id, "For the host"),
    KEY(command_def, "args", PROCEDURE_ARGUMENTS, id, "The names of its arguments"),
    FLAGGED(KEY_REQUIRED, command_def, "do", FORM_HOOK, run, "Actions, which see what the caller sees"),
    END_OF_KEYS,
};
const form FORM_PROCEDURE = {IN_PLACE(command_def, PROCEDURE_KEYS)};

/* A name is sent as its hash, which the constant holds bit for bit. */
static const formula *read_sent_argument(loader *l, const command_def *command, uint32_t index, node *value)
{
    int kind = command->name_kinds[index];
    if (command->info.argument_types[index] == IRON_ARGUMENT_NAME && computes_name(l, kind, token_at(value->text))) {
        const formula *computed = read_value(l, value);
        return check_storable(l, value, computed, KIND_BIT(kind)) ? computed : NULL;
    }
    if (command->info.argument_types[index] == IRON_ARGUMENT_NAME) {
        const def *named = need_def(l, kind, value, value->text, value->length);
        return named ? formula_constant(l, (iron_fix)named->hash) : NULL;
    }
    const formula *read = read_number(l, value);
    return command->info.argument_types[index] == IRON_ARGUMENT_UNIT ? formula_as_unit(l, value, read) : read;
}

static void check_sent(loader *l, node *map, void *out)
{
    bot_command *sent = out;
    node *arguments = node_get(map, "with");
    if (arguments && arguments->kind == NODE_MAP) {
        report_error(l, arguments, "`with` is a list of the arguments in their order, without their names");
        return;
    }
    if (sent->command && node_elements(arguments) != sent->command->argument_count) {
        report_error(l, map, "'%s' takes %u arguments under `with`, not %u", sent->command->id.text,
                     sent->command->argument_count, node_elements(arguments));
        return;
    }
    for (uint32_t i = 0; sent->command && i < sent->command->argument_count; i++) {
        const formula *argument = read_sent_argument(l, sent->command, i, node_element(arguments, i));
        APPEND(l->memory, sent->arguments, (const void *)&argument);
    }
}

static const form COMMAND = {NAMES(IRON_KIND_COMMAND)};
static const form SENT_ARGUMENTS = {.read = read_nothing, .element = &FORM_FORMULA};
static const key SENT_KEYS[] = {
    FLAGGED(KEY_REQUIRED, bot_command, "command", COMMAND, command, "Which"),
    KEY(bot_command, "with", SENT_ARGUMENTS, arguments, "Its arguments"),
    KEY(bot_command, "if", FORM_VALUE, condition, "It is sent only if this holds"),
    END_OF_KEYS,
};
static const form SENT = {IN_PLACE(bot_command, SENT_KEYS), .check = check_sent};
const form FORM_SENT_COMMANDS = {LIST_OF(SENT)};
