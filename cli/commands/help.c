#include "cli/arguments/help.h"
#include "cli/text/console.h"
#include "cli/text/json.h"

static void json_path_options(json_writer *json, const char *key, const cli_command *command, bool writes)
{
    json_array(json, key);
    for (size_t i = 0; command_option(command, i); i++) {
        const cli_option *option = command_option(command, i);
        if ((option->type == OPTION_FILE || option->type == OPTION_FOLDER) && option->writes == writes) {
            json_string(json, NULL, option->name);
        }
    }
    json_array_end(json);
}

static void print_as_json(const cli_command *command)
{
    json_writer line = json_line();
    json_string(&line, "command", command->name);
    json_string(&line, "operands", command->operands ? command->operands : "");
    json_string(&line, "summary", command->summary);
    json_array(&line, "options");
    for (size_t i = 0; command_option(command, i); i++) {
        json_string(&line, NULL, command_option(command, i)->name);
    }
    json_array_end(&line);
    json_path_options(&line, "reads", command, false);
    json_path_options(&line, "writes", command, true);
    json_print(&line);
}

static int run(const cli_arguments *arguments)
{
    const char *name = argument_operand(arguments, 0);
    const cli_command *wanted = name ? command_find(name) : NULL;
    if (name && !wanted) {
        return STATUS_USAGE;
    }
    if (argument_given(arguments, "man")) {
        help_print_man_page();
    } else if (argument_given(arguments, "bash")) {
        help_print_completion();
    } else if (argument_given(arguments, "json")) {
        for (const cli_command *const *command = cli_commands; *command; command++) {
            if (!wanted || *command == wanted) {
                print_as_json(*command);
            }
        }
    } else if (wanted) {
        help_print_command(wanted);
    } else {
        help_print_overview(false);
    }
    return STATUS_OK;
}

static const cli_option options[] = {
    {.name = "man", .type = OPTION_FLAG, .help = "write the man page"},
    {.name = "bash", .type = OPTION_FLAG, .help = "write the completion script for bash"},
    {0},
};

const cli_command help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .summary = "Explain a command, or list them all",
    .example = "ironstep help verify\nsource <(ironstep help --bash)",
    .options = options,
    .run = run,
};
