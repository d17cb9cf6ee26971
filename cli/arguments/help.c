#include "cli/arguments/help.h"

#include "cli/text/console.h"

#include <string.h>

enum { PAGE_WIDTH = 100, OPTION_WIDTH = 27 };

const char *const status_meanings[] = {
    "all is well",
    "a divergence or a failed expectation",
    "wrong usage, rules or input",
    "a damaged or incomplete replay",
    "this build cannot judge it: a newer format, a missing plugin, or past a ceiling",
    "an I/O or network failure",
    NULL,
};

void help_add_usage(text_buffer *text, const cli_command *command)
{
    text_format(text, "ironstep %s", command->name);
    if (command->operands && command->operands[0]) {
        text_format(text, " %s", command->operands);
    }
    for (const cli_option *option = command->options; option && option->name; option++) {
        if (option->required && option->letter) {
            text_format(text, " -%c %s", option->letter, option->value);
        } else if (option->required) {
            text_format(text, " --%s %s", option->name, option->value);
        }
    }
    text_add(text, " [options]");
}

void help_add_option(text_buffer *text, const cli_option *option)
{
    if (option->letter) {
        text_format(text, "-%c, ", option->letter);
    }
    text_format(text, "--%s", option->name);
    if (option->type != OPTION_FLAG) {
        text_format(text, " %s", option->value);
    }
}

/* Goes on from a line that has reached column `indent`. */
static void add_wrapped(text_buffer *text, const char *words, size_t indent)
{
    size_t column = indent;
    while (*words) {
        size_t length = strcspn(words, " \n");
        if (column > indent && column + 1 + length > PAGE_WIDTH) {
            text_format(text, "\n%*s", (int)indent, "");
            column = indent;
        }
        text_format(text, "%s%.*s", column > indent ? " " : "", (int)length, words);
        column += length + (column > indent);
        words += length;
        if (*words == '\n') {
            text_add(text, "\n\n");
            column = indent;
        }
        words += *words != '\0';
    }
    text_add(text, "\n");
}

static void add_options(text_buffer *text, const cli_command *command)
{
    for (size_t i = 0; command_option(command, i); i++) {
        const cli_option *option = command_option(command, i);
        size_t start = text->size;
        text_add(text, option->letter ? "  " : "      ");
        help_add_option(text, option);
        size_t width = text->size - start;
        if (width + 2 > OPTION_WIDTH + 2) {
            text_add(text, "\n");
            width = 0;
        }
        text_format(text, "%*s", (int)(OPTION_WIDTH + 2 - width), "");
        add_wrapped(text, option->help, OPTION_WIDTH + 2);
    }
}

void help_print_command(const cli_command *command)
{
    text_buffer text = {0};
    text_add(&text, "Usage: ");
    help_add_usage(&text, command);
    text_format(&text, "\n\n%s.\n\n", command->summary);
    if (command->details) {
        add_wrapped(&text, command->details, 0);
        text_add(&text, "\n");
    }
    text_add(&text, "Options:\n");
    add_options(&text, command);
    text_format(&text, "\nExample%s:\n", strchr(command->example, '\n') ? "s" : "");
    for (const char *line = command->example; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        text_format(&text, "  %.*s\n", (int)length, line);
        line += length;
    }
    print_text(&text);
    text_release(&text);
}

void help_print_overview(bool on_stderr)
{
    void (*line)(const char *format, ...) = on_stderr ? message : print_line;
    line("Usage: ironstep COMMAND [arguments] [options]");
    line("%s", "");
    line("Runs a game's rules deterministically, records matches, and verifies them tick by tick.");
    line("%s", "");
    line("Commands:");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        line("  %-10s%s", (*command)->name, (*command)->summary);
    }
    line("%s", "");
    line("Every command takes --help, --json and --plugin LIB. --version prints the version.");
    line("%s", "");
    line("Exit status:");
    for (int status = 0; status_meanings[status]; status++) {
        line("  %d  %s", status, status_meanings[status]);
    }
    line("%s", "");
    line("Example:");
    line("  ironstep init duel");
    line("  ironstep record duel/game.yaml -o match.replay");
    line("  ironstep verify match.replay");
}
