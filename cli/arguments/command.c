#include "cli/arguments/command.h"

#include "base/integers.h"
#include "base/os/path.h"
#include "base/os/program/wildcards.h"
#include "cli/arguments/help.h"
#include "cli/files/input.h"
#include "cli/files/output.h"
#include "cli/loading/load.h"
#include "cli/text/console.h"

#include <ironstep/fix.h>

#include <stdlib.h>
#include <string.h>

typedef struct argument {
    const cli_option *option;
    const char *value;
} argument;

struct cli_arguments {
    const cli_command *command;
    argument *given;
    size_t count, capacity;
    char **operands;
    size_t operand_count, operand_capacity;
};

static const cli_option common_options[] = {
    {.name = "json", .type = OPTION_FLAG, .help = "write results as one JSON object a line"},
    {.name = "plugin",
     .type = OPTION_FILE,
     .value = "LIB",
     .help = "load the extensions of a shared library",
     .repeats = true},
    {.name = "help", .letter = 'h', .type = OPTION_FLAG, .help = "show the help, with an example"},
    {0},
};

const cli_option *command_option(const cli_command *command, size_t index)
{
    for (const cli_option *option = command->options; option && option->name; option++) {
        if (index-- == 0) {
            return option;
        }
    }
    return index < COUNT_OF(common_options) - 1 ? &common_options[index] : NULL;
}

int usage_error(const cli_arguments *arguments, const char *format, ...)
{
    text_buffer text = {0};
    va_list values;
    va_start(values, format);
    text_format_list(&text, format, values);
    va_end(values);
    message("ironstep %s: %s", arguments->command->name, text_string(&text));
    text_clear(&text);
    help_add_usage(&text, arguments->command);
    message("Usage: %s", text_string(&text));
    message("See 'ironstep %s --help'.", arguments->command->name);
    text_release(&text);
    return STATUS_USAGE;
}

const char *argument_operand(const cli_arguments *arguments, size_t index)
{
    return index < arguments->operand_count ? arguments->operands[index] : NULL;
}

const char *argument_repeated(const cli_arguments *arguments, const char *name, size_t index)
{
    for (size_t i = 0; i < arguments->count; i++) {
        if (strcmp(arguments->given[i].option->name, name) == 0 && index-- == 0) {
            return arguments->given[i].value;
        }
    }
    return NULL;
}

bool argument_given(const cli_arguments *arguments, const char *name)
{
    return argument_repeated(arguments, name, 0) != NULL;
}

const char *argument_text(const cli_arguments *arguments, const char *name, const char *fallback)
{
    const char *value = argument_repeated(arguments, name, 0);
    return value ? value : fallback;
}

int64_t argument_integer(const cli_arguments *arguments, const char *name, int64_t fallback)
{
    int64_t value = 0;
    return parse_integer(argument_text(arguments, name, ""), &value) ? value : fallback;
}

iron_fix argument_number(const cli_arguments *arguments, const char *name, iron_fix fallback)
{
    iron_fix value = 0;
    return iron_fix_parse(argument_text(arguments, name, ""), &value) ? value : fallback;
}

uint64_t argument_seed(const cli_arguments *arguments, const char *name, uint64_t fallback)
{
    uint64_t value = 0;
    return parse_unsigned(argument_text(arguments, name, ""), &value) ? value : fallback;
}

bool parse_pair(const char *value, char separator, int64_t *first, int64_t *second)
{
    char *copy = string_copy(value);
    char *middle = strchr(copy, separator);
    if (middle) {
        *middle = '\0';
    }
    bool parsed = middle && parse_integer(copy, first) && parse_integer(middle + 1, second);
    free(copy);
    return parsed && *first >= 0 && *second >= 0;
}

static bool starts_with_folder(const char *word, const char *slash)
{
    char *folder = string_format("%.*s", (int)(slash - word), word);
    bool found = os_path_kind(folder) == OS_FOLDER;
    free(folder);
    return found;
}

/* Without its scheme, an invite looks much like "runs/12:30/HASH.replay" or "http://builds:8080/COMMIT". */
bool word_holds_invite(const char *word)
{
    enum { HALF_A_KEY = 16, COMMIT_DIGITS = 40 };
    for (const char *colon = strchr(word, ':'); colon; colon = strchr(colon + 1, ':')) {
        const char *slash = colon + 1 + strspn(colon + 1, "0123456789");
        size_t digits = *slash == '/' && slash > colon + 1 ? strspn(slash + 1, "0123456789abcdefABCDEF") : 0;
        if (digits >= HALF_A_KEY && digits < COMMIT_DIGITS && !starts_with_folder(word, slash)) {
            return true;
        }
    }
    return strstr(word, "ironstep://") != NULL;
}

/* Anywhere but as INVITE, a message, a report or a replay could come to repeat it. */
static const char misplaced_invite[] = "an invite is a secret, and belongs only in 'ironstep join RULES INVITE'";

static bool is_choice(const char *choices, const char *word)
{
    for (const char *at = choices; *at; at += *at == '|') {
        size_t length = strcspn(at, "|");
        if (length == strlen(word) && strncmp(at, word, length) == 0) {
            return true;
        }
        at += length;
    }
    return false;
}

static bool value_is_valid(const cli_option *option, const char *value)
{
    int64_t number = 0;
    uint64_t bits = 0;
    switch (option->type) {
    case OPTION_FLAG:
    case OPTION_TEXT:
        return true;
    case OPTION_CHOICE:
        return is_choice(option->value, value);
    case OPTION_INTEGER:
        return parse_integer(value, &number) && number >= option->min && number <= option->max;
    case OPTION_NUMBER:
        return iron_fix_parse(value, &number) && number >= IRON_FIX(option->min) && number <= IRON_FIX(option->max);
    case OPTION_SEED:
        return parse_unsigned(value, &bits);
    default:
        return value[0] != '\0';
    }
}

static int refuse_value(const cli_arguments *arguments, const cli_option *option, const char *value)
{
    switch (option->type) {
    case OPTION_CHOICE:
        return usage_error(arguments, "--%s must be one of %s, not '%s'", option->name, option->value, value);
    case OPTION_INTEGER:
    case OPTION_NUMBER:
        return usage_error(arguments, "--%s must be a %snumber from %lld to %lld, not '%s'", option->name,
                           option->type == OPTION_INTEGER ? "whole " : "", (long long)option->min,
                           (long long)option->max, value);
    case OPTION_SEED:
        return usage_error(arguments, "--%s must be a whole number from 0 to %llu, not '%s'", option->name,
                           (unsigned long long)UINT64_MAX, value);
    default:
        return usage_error(arguments, "--%s needs a path, and is empty", option->name);
    }
}

/* "-json" is a slip for --json, not -j with the value "son". */
static bool is_long_name(const cli_command *command, const char *word)
{
    for (size_t i = 0; command_option(command, i); i++) {
        if (strcmp(command_option(command, i)->name, word) == 0) {
            return true;
        }
    }
    return false;
}

/* Finds the option of "--name", "--name=value", "-n" or "-nvalue", and the value if it is attached. */
static const cli_option *find_option(const cli_command *command, const char *word, const char **value)
{
    size_t length = strcspn(word + 2, "=");
    for (size_t i = 0; command_option(command, i); i++) {
        const cli_option *option = command_option(command, i);
        if (word[1] == '-' && length == strlen(option->name) && strncmp(word + 2, option->name, length) == 0) {
            *value = word[2 + length] ? word + 3 + length : NULL;
            return option;
        }
        if (word[1] == option->letter && !is_long_name(command, word + 1)) {
            *value = word[2] ? word + 2 : NULL;
            return option;
        }
    }
    return NULL;
}

static int refuse_option(const cli_arguments *arguments, const char *word)
{
    char *name = string_copy(word + strspn(word, "-"));
    name[strcspn(name, "=")] = '\0';
    suggestion search = {.word = name};
    for (size_t i = 0; command_option(arguments->command, i); i++) {
        suggestion_offer(&search, command_option(arguments->command, i)->name);
    }
    free(name);
    int length = (int)strcspn(word, "=");
    return search.best ? usage_error(arguments, "unknown option '%.*s'; did you mean --%s?", length, word, search.best)
                       : usage_error(arguments, "unknown option '%.*s'", length, word);
}

/* Takes the option at words[*at], and its value. */
static int take_option(cli_arguments *arguments, char **words, size_t *at)
{
    const char *value = NULL;
    const cli_option *option = find_option(arguments->command, words[*at], &value);
    bool takes_next = option && option->type != OPTION_FLAG && !value && words[*at + 1];
    if (word_holds_invite(value ? value : words[*at]) || (takes_next && word_holds_invite(words[*at + 1]))) {
        return usage_error(arguments, "%s", misplaced_invite);
    }
    if (!option) {
        return refuse_option(arguments, words[*at]);
    }
    if (option->type == OPTION_FLAG && value) {
        return usage_error(arguments, "--%s takes no value", option->name);
    }
    if (option->type == OPTION_FLAG) {
        value = "";
    } else if (!value) {
        value = words[++*at];
        if (!value || strncmp(value, "--", 2) == 0) {
            return usage_error(arguments, "%s needs a value: %s", words[*at - 1], option->value);
        }
    }
    if (!value_is_valid(option, value)) {
        return refuse_value(arguments, option, value);
    }
    if (!option->repeats && option->type != OPTION_FLAG && argument_given(arguments, option->name)) {
        return usage_error(arguments, "--%s is given twice", option->name);
    }
    if (option->type == OPTION_FILE || option->type == OPTION_FOLDER) {
        os_path_use_slashes(words[*at]); /* the word that has the value */
    }
    arguments->given = grow(arguments->given, &arguments->capacity, arguments->count, sizeof(argument));
    arguments->given[arguments->count++] = (argument){option, value};
    return STATUS_OK;
}

static void add_operand(void *user, const char *word)
{
    cli_arguments *arguments = user;
    arguments->operands =
        grow((void *)arguments->operands, &arguments->operand_capacity, arguments->operand_count, sizeof(char *));
    arguments->operands[arguments->operand_count++] = string_copy(word);
}

static int compare_operands(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

/* On Windows, does what a shell does elsewhere: a pattern stands for its matches in order, or else for itself. */
static void take_operand(cli_arguments *arguments, char *word)
{
    size_t start = arguments->operand_count;
    os_path_use_slashes(word);
    if (OS_IS_WINDOWS && strpbrk(word, "*?")) {
        os_wildcards_expand(word, add_operand, arguments);
    }
    if (arguments->operand_count == start) {
        add_operand(arguments, word);
    }
    qsort((void *)(arguments->operands + start), arguments->operand_count - start, sizeof(char *), compare_operands);
}

static int take_words(cli_arguments *arguments, char **words)
{
    bool only_operands = false;
    int status = STATUS_OK;
    for (size_t at = 0; status == STATUS_OK && words[at]; at++) {
        if (only_operands || words[at][0] != '-' || words[at][1] == '\0') {
            take_operand(arguments, words[at]);
        } else if (strcmp(words[at], "--") == 0) {
            only_operands = true;
        } else {
            status = take_option(arguments, words, &at);
        }
    }
    return status;
}

static int check_operands(const cli_arguments *arguments)
{
    const char *pattern = arguments->command->operands ? arguments->command->operands : "";
    size_t invites = 0;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        bool is_invite = word_holds_invite(arguments->operands[i]);
        invites += is_invite;
        if (is_invite && (invites > 1 || i > 1 || !strstr(pattern, "INVITE"))) {
            return usage_error(arguments, "%s", misplaced_invite);
        }
    }
    size_t index = 0;
    for (const char *word = pattern; *word; word += *word == ' ', index++) {
        if (*word != '[' && index >= arguments->operand_count) {
            return usage_error(arguments, "%.*s is missing", (int)strcspn(word, " ."), word);
        }
        word += strcspn(word, " ");
    }
    if (index < arguments->operand_count && !strstr(pattern, "...")) {
        return usage_error(arguments, "'%s' is one argument too many", arguments->operands[index]);
    }
    for (const cli_option *option = arguments->command->options; option && option->name; option++) {
        if (option->required && !argument_given(arguments, option->name)) {
            return option->letter ? usage_error(arguments, "-%c %s is missing", option->letter, option->value)
                                  : usage_error(arguments, "--%s %s is missing", option->name, option->value);
        }
    }
    return STATUS_OK;
}

static bool names_output(const argument *given)
{
    return given->option->type == OPTION_FILE && given->option->writes;
}

/* Notes the files that the command line gives to be read, and refuses two outputs that are one file. */
static int check_files(const cli_arguments *arguments)
{
    for (size_t i = 0; i < arguments->operand_count; i++) {
        input_file_note(arguments->operands[i]);
    }
    for (const argument *given = arguments->given; given && given < arguments->given + arguments->count; given++) {
        if (given->option->type == OPTION_FILE && !given->option->writes) {
            input_file_note(given->value);
        }
        for (const argument *earlier = arguments->given; names_output(given) && earlier < given; earlier++) {
            if (names_output(earlier) && os_path_same_file(earlier->value, given->value)) {
                return usage_error(arguments, "--%s would replace %s, which is the file of --%s", given->option->name,
                                   earlier->value, earlier->option->name);
            }
        }
    }
    return STATUS_OK;
}

static int run_command(cli_arguments *arguments, char **words)
{
    int status = take_words(arguments, words);
    if (status == STATUS_OK && argument_given(arguments, "help")) {
        help_print_command(arguments->command);
        return STATUS_OK;
    }
    if (status == STATUS_OK) {
        status = check_operands(arguments);
    }
    status = status == STATUS_OK ? check_files(arguments) : status;
    for (size_t i = 0; status == STATUS_OK && argument_repeated(arguments, "plugin", i); i++) {
        status = plugin_load(argument_repeated(arguments, "plugin", i));
    }
    return status == STATUS_OK ? arguments->command->run(arguments) : status;
}

const cli_command *command_find(const char *name)
{
    suggestion search = {.word = name};
    for (const cli_command *const *command = cli_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return *command;
        }
        suggestion_offer(&search, (*command)->name);
    }
    if (word_holds_invite(name)) {
        message("ironstep: %s", misplaced_invite);
    } else if (search.best) {
        message("ironstep: unknown command '%s'; did you mean '%s'?", name, search.best);
    } else if (name[0] == '-') {
        message("ironstep: a command must come before '%s'", name);
    } else {
        message("ironstep: unknown command '%s'", name);
    }
    message("See 'ironstep --help' for the list of commands.");
    return NULL;
}

static int dispatch(char **words)
{
    if (!words[0]) {
        help_print_overview(true);
        return STATUS_USAGE;
    }
    if (is_choice("--version|-V|version", words[0])) {
        print_line("ironstep %s", iron_version());
        return STATUS_OK;
    }
    cli_arguments arguments = {.command = command_find(is_choice("--help|-h", words[0]) ? "help" : words[0])};
    int status = arguments.command ? run_command(&arguments, words + 1) : STATUS_USAGE;
    free(arguments.given);
    for (size_t i = 0; i < arguments.operand_count; i++) {
        free(arguments.operands[i]);
    }
    free((void *)arguments.operands);
    return status;
}

int command_main(char **words)
{
    console_open();
    outputs_watch_for_interrupt();
    return console_close(dispatch(words[0] ? words + 1 : words));
}
