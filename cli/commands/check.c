#include "cli/loading/load.h"
#include "cli/text/console.h"
#include "cli/text/json.h"

static void add_diagnostic(void *json, const iron_diagnostic *diagnostic)
{
    diagnostic_print(NULL, diagnostic);
    json_object(json, NULL);
    json_string(json, "severity", diagnostic->is_error ? "error" : "warning");
    json_string(json, "file", diagnostic->file);
    json_integer(json, "line", diagnostic->line);
    json_integer(json, "column", diagnostic->column);
    json_string(json, "message", diagnostic->message);
    json_object_end(json);
}

static int check_as_json(const char *path)
{
    json_writer line = json_line();
    iron_rules_options options;
    rules_options_prepare(&options);
    options.report = add_diagnostic;
    options.user = &line;
    json_string(&line, "file", path);
    json_array(&line, "diagnostics");
    iron_rules *rules = NULL;
    iron_error error;
    int status = rules_read(path, &options, &rules, &error) == IRON_OK ? STATUS_OK : rules_failure(&error);
    json_array_end(&line);
    json_bool(&line, "ok", status == STATUS_OK);
    if (status == STATUS_OK) {
        json_string(&line, "name", iron_rules_describe(rules)->name);
        json_hash(&line, "identity", iron_rules_describe(rules)->identity);
    } else {
        json_string(&line, "message", error.message);
    }
    json_print(&line);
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

static int check_as_text(const char *path)
{
    iron_rules *rules = NULL;
    int status = load_rules(path, &rules);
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
    .details = "Every error is written as file:line:column: message, which editors can jump to.",
    .example = "ironstep check game.yaml",
    .run = run,
};
