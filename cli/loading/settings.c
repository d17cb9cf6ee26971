#include "cli/loading/settings.h"

#include "cli/loading/load.h"
#include "cli/text/console.h"
#include "cli/text/json.h"

#include <stdlib.h>
#include <string.h>

/* The file has three lines, and then one for each setting. */
enum { FIRST_SETTING_LINE = 4 };

typedef struct settings_file {
    const char **settings;
    size_t count, capacity;
    const char *swept;
    char *name;
    text_buffer text;
    bool reported;
} settings_file;

static void add_quoted(text_buffer *text, const char *string)
{
    json_writer json = {0};
    json_string(&json, NULL, string);
    text_add(text, text_string(&json.text));
    text_release(&json.text);
}

/* Without the spaces around it, and in quotes unless it is a point or YAML could make nothing else of it. */
static void add_yaml(text_buffer *text, const char *start, size_t length)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
    for (; length > 0 && *start == ' '; length--) {
        start++;
    }
    while (length > 0 && start[length - 1] == ' ') {
        length--;
    }
    char *word = string_format("%.*s", (int)length, start);
    if (word[0] == '[' || (strspn(word, plain) == length && length > (word[0] == '-'))) {
        text_add_printable(text, word);
    } else {
        add_quoted(text, word);
    }
    free(word);
}

static int add_setting(const cli_arguments *arguments, settings_file *file, const char *setting)
{
    size_t length = strcspn(setting, "=");
    if (length == 0 || !setting[length] || !setting[length + 1]) {
        return usage_error(arguments, "--set must be NAME=VALUE, not '%s'", setting);
    }
    for (size_t i = 0; i < file->count; i++) {
        if (strncmp(file->settings[i], setting, length + 1) == 0) {
            return usage_error(arguments, "'%.*s' is %s", (int)length, setting,
                               setting == file->swept ? "both set and swept" : "set twice");
        }
    }
    file->settings = grow((void *)file->settings, &file->capacity, file->count, sizeof(const char *));
    file->settings[file->count++] = setting;
    text_add(&file->text, "  ");
    add_yaml(&file->text, setting, length);
    text_add(&file->text, ": ");
    add_yaml(&file->text, setting + length + 1, strlen(setting + length + 1));
    text_add(&file->text, "\n");
    return STATUS_OK;
}

static int write_file(const cli_arguments *arguments, const iron_rules *base, settings_file *file)
{
    const char *old_main = iron_rules_source(base, 0)->name;
    const char *slash = strrchr(old_main, '/');
    text_add(&file->text, "ironstep: 2\ninclude: ");
    add_quoted(&file->text, slash ? slash + 1 : old_main);
    text_add(&file->text, "\nset_constants:\n");
    int status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && argument_repeated(arguments, "set", i); i++) {
        status = add_setting(arguments, file, argument_repeated(arguments, "set", i));
    }
    return status == STATUS_OK && file->swept ? add_setting(arguments, file, file->swept) : status;
}

/* Beside game.yaml it is game.set.yaml, with as many more ".set" as make it new. */
static char *unused_name(const iron_rules *base)
{
    const char *old_main = iron_rules_source(base, 0)->name;
    size_t stem = strlen(old_main) - (string_ends_with(old_main, ".yaml") ? strlen(".yaml") : 0);
    char *name = string_format("%.*s.set.yaml", (int)stem, old_main);
    for (uint32_t i = 1; iron_rules_source(base, i); i++) {
        if (string_matches(iron_rules_source(base, i)->name, name)) {
            char *longer = string_format("%.*sset.yaml", (int)(strlen(name) - strlen("yaml")), name);
            free(name);
            name = longer;
            i = 0;
        }
    }
    return name;
}

/* The warnings were given when the rules first loaded. An error is put down to the option that caused it. */
static void print_error(void *user, const iron_diagnostic *diagnostic)
{
    settings_file *file = user;
    if (!diagnostic->is_error) {
        return;
    }
    file->reported = true;
    size_t index = (size_t)diagnostic->line - FIRST_SETTING_LINE;
    if (strcmp(diagnostic->file, file->name) == 0 && index < file->count) {
        const char *setting = file->settings[index];
        message("ironstep: --%s %s: %s", setting == file->swept ? "sweep" : "set", setting, diagnostic->message);
    } else {
        message("%s:%u:%u: %s (with %s%s)", diagnostic->file, (unsigned)diagnostic->line, (unsigned)diagnostic->column,
                diagnostic->message, file->settings[file->count - 1], file->count > 1 ? " and the rest" : "");
    }
}

static int load_file(const iron_rules *base, settings_file *file, iron_rules **rules)
{
    if (iron_rules_describe(base)->revision < 2) {
        return fail(STATUS_USAGE, "cannot set %s: rules have constants only from `ironstep: 2`", file->settings[0]);
    }
    uint32_t count = 0;
    while (iron_rules_source(base, count)) {
        count++;
    }
    iron_source *sources = allocate((size_t)count + 1, sizeof *sources);
    file->name = unused_name(base);
    sources[0] = (iron_source){file->name, text_string(&file->text), file->text.size};
    for (uint32_t i = 0; i < count; i++) {
        sources[i + 1] = *iron_rules_source(base, i);
    }
    iron_rules_options options;
    rules_options_prepare(&options);
    options.report = print_error;
    options.user = file;
    iron_error error;
    iron_result result = iron_rules_load_sources(sources, count + 1, &options, rules, &error);
    free(sources);
    if (result == IRON_OK) {
        return STATUS_OK;
    }
    return file->reported && result != IRON_ERROR_MEMORY ? STATUS_USAGE : fail_with(&error);
}

int load_set_rules(const cli_arguments *arguments, const iron_rules *base, const char *swept, iron_rules **rules)
{
    settings_file file = {.swept = swept};
    *rules = NULL;
    int status = write_file(arguments, base, &file);
    if (status == STATUS_OK && file.count > 0) {
        status = load_file(base, &file, rules);
    }
    free((void *)file.settings);
    free(file.name);
    text_release(&file.text);
    return status;
}

int with_set_rules(const cli_arguments *arguments, int (*use)(const cli_arguments *arguments, const iron_rules *rules))
{
    iron_rules *base = NULL;
    iron_rules *set = NULL;
    int status = load_rules(argument_operand(arguments, 0), &base);
    status = status == STATUS_OK ? load_set_rules(arguments, base, NULL, &set) : status;
    status = status == STATUS_OK ? use(arguments, set ? set : base) : status;
    iron_rules_destroy(set);
    iron_rules_destroy(base);
    return status;
}
