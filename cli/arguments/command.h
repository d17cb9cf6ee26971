/* Subcommands as tables. Parsing, --help, suggestions, the man page and completion are all made from them. */
#ifndef CLI_ARGUMENTS_COMMAND_H
#define CLI_ARGUMENTS_COMMAND_H

#include "cli/text/text.h"

typedef enum option_type {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_FILE,
    OPTION_FOLDER,
    OPTION_CHOICE,  /* one of the words of `value`, as in "compact|full" */
    OPTION_INTEGER, /* from `min` to `max` */
    OPTION_NUMBER,  /* a decimal, from the whole number `min` to `max` */
    OPTION_SEED     /* any 64 bits, in decimal or as 0x... */
} option_type;

typedef struct cli_option {
    const char *name; /* without its dashes; NULL ends a table */
    option_type type;
    const char *value; /* what help calls the value, such as "N" */
    const char *help;  /* one short phrase, with the default */
    int64_t min, max;
    char letter; /* the short form, or 0 */
    bool required, repeats;
    bool writes; /* a file or folder that the command writes. Any other file is one that no output may replace */
} cli_option;

#define REQUIRED_OUTPUT_OPTION(kind, what, text)                                                                       \
    {                                                                                                                  \
        .name = "output", .letter = 'o', .type = (kind), .value = (what), .help = (text), .required = true,            \
        .writes = true                                                                                                 \
    }

typedef struct cli_arguments cli_arguments;

typedef struct cli_command {
    const char *name;
    const char *operands;      /* such as "REPLAY [OTHER]" or "PATH...", from which their number is checked */
    const char *summary;       /* one line, with no full stop */
    const char *details;       /* may be NULL; help wraps it, and "\n" starts a paragraph */
    const char *example;       /* whole command lines, separated by "\n" */
    const cli_option *options; /* may be NULL; --json, --plugin and --help are added to every command */
    int (*run)(const cli_arguments *arguments); /* returns the exit status */
} cli_command;

/* Every subcommand, in the order of the help, then NULL. Each is defined as NAME_command in cli/commands/. */
extern const cli_command *const cli_commands[];

/* NULL, after a message with a suggestion, if there is none of that name. */
const cli_command *command_find(const char *name);

/* A command's own options, then those that every command takes, then NULL. */
const cli_option *command_option(const cli_command *command, size_t index);

/* Says what is wrong with a command line and where its help is. Returns STATUS_USAGE. */
int usage_error(const cli_arguments *arguments, const char *format, ...) PRINTF_LIKE(2, 3);

/* An operand, or NULL past the last. */
const char *argument_operand(const cli_arguments *arguments, size_t index);

/* Values have been checked against the table before `run` is called, so these cannot fail. */
bool argument_given(const cli_arguments *arguments, const char *name);
const char *argument_text(const cli_arguments *arguments, const char *name, const char *fallback);
int64_t argument_integer(const cli_arguments *arguments, const char *name, int64_t fallback);
iron_fix argument_number(const cli_arguments *arguments, const char *name, iron_fix fallback);
uint64_t argument_seed(const cli_arguments *arguments, const char *name, uint64_t fallback);

/* One value of an option that repeats, or NULL past the last. */
const char *argument_repeated(const cli_arguments *arguments, const char *name, size_t index);

/* Reads a value of the form "3/8" or "1@600". False unless both sides are whole numbers, 0 or more. */
bool parse_pair(const char *value, char separator, int64_t *first, int64_t *second);

/* Whether it has an invite in it, with or without its ironstep://. */
bool word_holds_invite(const char *word);

/* Parses a whole command line, which ends with NULL, loads its plugins and runs the subcommand. Returns the exit
 * status. */
int command_main(char **words);

#endif
