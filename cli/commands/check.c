#include "cli/loading/load.h"
#include "cli/text/console.h"
#include "cli/text/json.h"

/* Notes have a list of their own, so that a program which counts diagnostics does not count them. */
typedef struct check_lists {
    json_writer line, notes;
} check_lists;

static void add_diagnostic(void *user, const iron_diagnostic *diagnostic)
{
    check_lists *lists = user;
    json_writer *json = diagnostic->is_note ? &lists->notes : &lists->line;
    json_object(json, NULL);
    if (!diagnostic->is_note) {
        diagnostic_print(NULL, diagnostic);
        json_string(json, "severity", diagnostic->is_error ? "error" : "warning");
    }
    json_string(json, "file", diagnostic->file);
    json_integer(json, "line", diagnostic->line);
    json_integer(json, "column", diagnostic->column);
    json_string(json, "message", diagnostic->message);
    json_object_end(json);
}

static int check_as_json(const char *path)
{
    check_lists lists = {.line = json_line()};
    json_writer *line = &lists.line;
    iron_rules_options options;
    rules_options_prepare(&options);
    options.report = add_diagnostic;
    options.user = &lists;
    options.notes = true;
    json_string(line, "file", path);
    json_array(line, "diagnostics");
    json_array(&lists.notes, NULL);
    iron_rules *rules = NULL;
    iron_error error;
    int status = rules_read(path, &options, &rules, &error) == IRON_OK ? STATUS_OK : rules_failure(&error);
    json_array_end(line);
    json_array_end(&lists.notes);
    json_raw(line, "notes", text_string(&lists.notes.text));
    text_release(&lists.notes.text);
    json_bool(line, "ok", status == STATUS_OK);
    if (status == STATUS_OK) {
        json_string(line, "name", iron_rules_describe(rules)->name);
        json_hash(line, "identity", iron_rules_describe(rules)->identity);
    } else {
        json_string(line, "message", error.message);
    }
    json_print(line);
    iron_rules_destroy(rules);
    return status;
}

static void add_count(text_buffer *text, const iron_rules *rules, iron_kind kind, const char *one, const char *many)
{
    uint32_t count = 0;
    while (iron_rules_definition(rules, kind, count)) {
        count++;
    }
    text_format(text, ", %u %s", (unsigned)count, count == 1 ? one : many);
}

/* A note is no complaint, so it goes to stdout, and sound rules leave stderr empty. */
static void print_diagnostic_or_note(void *user, const iron_diagnostic *diagnostic)
{
    if (diagnostic->is_note) {
        print_line("%s:%u:%u: note: %s", diagnostic->file, (unsigned)diagnostic->line, (unsigned)diagnostic->column,
                   diagnostic->message);
    } else {
        diagnostic_print(user, diagnostic);
    }
}

static int check_as_text(const char *path)
{
    iron_rules *rules = NULL;
    iron_rules_options options;
    rules_options_prepare(&options);
    options.report = print_diagnostic_or_note;
    options.notes = true;
    int status = load_rules_with(path, &options, &rules);
    if (status == STATUS_OK) {
        text_buffer counts = {0};
        add_count(&counts, rules, IRON_KIND_ATTRIBUTE, "attribute", "attributes");
        add_count(&counts, rules, IRON_KIND_EFFECT, "effect", "effects");
        add_count(&counts, rules, IRON_KIND_ABILITY, "ability", "abilities");
        add_count(&counts, rules, IRON_KIND_UNIT, "unit type", "unit types");
        print_line("%s: ok%s", path, text_string(&counts));
        text_release(&counts);
    }
    iron_rules_destroy(rules);
    return status;
}

static int run(const cli_arguments *arguments)
{
    int status = STATUS_OK;
    for (size_t i = 0; argument_operand(arguments, i); i++) {
        const char *path = argument_operand(arguments, i);
        status = status_worse(status, argument_given(arguments, "json") ? check_as_json(path) : check_as_text(path));
    }
    return status;
}

const cli_command check_command = {
    .name = "check",
    .operands = "RULES...",
    .summary = "Load rules, and list their errors",
    .details =
        "Every error is written as file:line:column: message, which editors can jump to. For rules of revision 1, "
        "notes say which corrections of revision 2 could affect them.",
    .example = "ironstep check game.yaml",
    .run = run,
};
