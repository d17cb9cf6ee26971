/* The help, the man page and bash completion, from the table of commands. */
#ifndef CLI_ARGUMENTS_HELP_H
#define CLI_ARGUMENTS_HELP_H

#include "cli/arguments/command.h"

/* Adds "ironstep record RULES -o OUT [options]". */
void help_add_usage(text_buffer *text, const cli_command *command);

/* Adds "-o, --output OUT". */
void help_add_option(text_buffer *text, const cli_option *option);

void help_print_overview(bool on_stderr);
void help_print_command(const cli_command *command);
void help_print_man_page(void);
void help_print_completion(void);

/* What each exit status means, then NULL. */
extern const char *const status_meanings[];

#endif
