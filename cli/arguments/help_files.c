/* The man page and the bash completion script. */
#include "cli/arguments/help.h"

#include "cli/text/console.h"

#include <string.h>

/* Adds running text as roff, with `line_break` between its lines. */
static void add_roff(text_buffer *page, const char *words, const char *line_break)
{
    text_add(page, "\\&");
    for (; *words; words++) {
        if (*words == '\n') {
            text_format(page, "\n%s\\&", line_break);
        } else if (*words == '\\') {
            text_add(page, "\\e");
        } else if (*words == '-') {
            text_add(page, "\\-");
        } else if (*words == '\'') {
            text_add(page, "\\(aq");
        } else {
            text_add_bytes(page, words, 1);
        }
    }
    text_add(page, "\n");
}

static void add_man_option(text_buffer *page, const cli_option *option)
{
    text_buffer spelling = {0};
    help_add_option(&spelling, option);
    text_add(page, ".TP\n.B ");
    add_roff(page, text_string(&spelling), "");
    add_roff(page, option->help, "");
    text_release(&spelling);
}

static void add_man_command(text_buffer *page, const cli_command *command)
{
    text_buffer line = {0};
    help_add_usage(&line, command);
    text_add(page, ".SS ");
    add_roff(page, text_string(&line), "");
    text_clear(&line);
    text_format(&line, "%s. %s", command->summary, command->details ? command->details : "");
    add_roff(page, text_string(&line), ".PP\n");
    for (const cli_option *option = command->options; option && option->name; option++) {
        add_man_option(page, option);
    }
    text_add(page, ".PP\n.RS\n.nf\n");
    add_roff(page, command->example, "");
    text_add(page, ".fi\n.RE\n");
    text_release(&line);
}

void help_print_man_page(void)
{
    static const cli_command any_command = {0};
    text_buffer page = {0};
    text_format(&page, ".TH IRONSTEP 1 \"\" \"Ironstep %s\" \"User Commands\"\n", iron_version());
    text_add(&page, ".SH NAME\nironstep \\- record and verify deterministic matches\n"
                    ".SH SYNOPSIS\n.B ironstep\n.I COMMAND\n[arguments] [options]\n"
                    ".SH DESCRIPTION\nRuns a game's rules deterministically, records matches, and verifies them tick "
                    "by tick.\nResults go to stdout, and messages and progress bars to stderr.\n"
                    ".SH OPTIONS\nEvery command takes these.\n");
    for (size_t i = 0; command_option(&any_command, i); i++) {
        add_man_option(&page, command_option(&any_command, i));
    }
    text_add(&page, ".SH COMMANDS\n");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        add_man_command(&page, *command);
    }
    text_add(&page, ".SH EXIT STATUS\n");
    for (int status = 0; status_meanings[status]; status++) {
        text_format(&page, ".TP\n.B %d\n%s\n", status, status_meanings[status]);
    }
    print_text(&page);
    text_release(&page);
}

/* Adds the case that completes the value of an option. Files are left to the shell. */
static void add_value_case(text_buffer *script, const cli_command *command, const cli_option *option)
{
    text_format(script, "    %s:--%s", command->name, option->name);
    if (option->letter) {
        text_format(script, " | %s:-%c", command->name, option->letter);
    }
    text_add(script, ") words='");
    for (const char *at = option->value; option->type == OPTION_CHOICE && *at; at++) {
        text_add_bytes(script, *at == '|' ? " " : at, 1);
    }
    text_add(script, "' ;;\n");
}

static void add_command_cases(text_buffer *script, const cli_command *command)
{
    for (const cli_option *option = command->options; option && option->name; option++) {
        if (option->type != OPTION_FLAG && option->type != OPTION_FILE && option->type != OPTION_FOLDER) {
            add_value_case(script, command, option);
        }
    }
    text_format(script, "    %s:*) [[ $word == -* ]] || return 0\n        words='", command->name);
    for (size_t i = 0; command_option(command, i); i++) {
        text_format(script, "%s--%s", i ? " " : "", command_option(command, i)->name);
    }
    text_add(script, "' ;;\n");
}

void help_print_completion(void)
{
    text_buffer script = {0};
    text_add(&script, "# shellcheck shell=bash\n# Completion for ironstep, written by 'ironstep help --bash'.\n"
                      "_ironstep() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=''\n    COMPREPLY=()\n"
                      "    local place=${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]}\n"
                      "    if ((COMP_CWORD == 1)) || [[ $place == help:help && $word != -* ]]; then place=first; fi\n"
                      "    case $place in\n    first) words='--help --version");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        text_format(&script, " %s", (*command)->name);
    }
    text_add(&script, "' ;;\n");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        add_command_cases(&script, *command);
    }
    text_add(&script, "    esac\n    compopt +o default 2>/dev/null\n"
                      "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\n"
                      "complete -o default -F _ironstep ironstep\n");
    print_text(&script);
    text_release(&script);
}
