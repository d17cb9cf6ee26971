#include "cli/loading/load.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/program/shared_library.h"
#include "cli/files/input.h"
#include "cli/loading/migration.h"
#include "cli/text/console.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_EXTENSIONS = 256, MOST_SNAPSHOT_MIB = 512 };

/* Written before a subcommand starts, and only read after. */
static const iron_extension *extensions[MOST_EXTENSIONS];
static uint32_t extension_count;

static uint64_t errors_reported;

#ifdef IRON_NO_PLUGINS

int plugin_load(const char *path)
{
    return fail(STATUS_UNSUPPORTED, "cannot load the plugin %s: this build has no plugins", path);
}

#else

static int add_extension(const char *path, const iron_extension *extension)
{
    for (uint32_t i = 0; i < extension_count; i++) {
        if (extensions[i] == extension) {
            return STATUS_OK;
        }
        if (extensions[i]->name && extension->name && strcmp(extensions[i]->name, extension->name) == 0) {
            return fail(STATUS_USAGE, "%s: an earlier plugin already gives the extension '%s'", path, extension->name);
        }
    }
    if (extension_count == MOST_EXTENSIONS) {
        return fail(STATUS_USAGE, "%s: the plugins give more than %d extensions", path, MOST_EXTENSIONS);
    }
    extensions[extension_count++] = extension;
    return STATUS_OK;
}

int plugin_load(const char *path)
{
    if (os_path_kind(path) == OS_MISSING) {
        return fail(STATUS_UNSUPPORTED, "cannot load the plugin %s: %s", path, os_reason(errno));
    }
    iron_error error;
    iron_plugin_function *plugin = (iron_plugin_function *)os_library_function(path, IRON_PLUGIN_SYMBOL, &error);
    int status = plugin ? STATUS_OK : fail(STATUS_UNSUPPORTED, "cannot load the plugin %s: %s", path, error.message);
    for (uint32_t i = 0; plugin && status == STATUS_OK && i <= MOST_EXTENSIONS && plugin(i); i++) {
        status = add_extension(path, plugin(i));
    }
    return status;
}

#endif

const iron_extension *const *plugin_extensions(uint32_t *count)
{
    *count = extension_count;
    return extensions;
}

void diagnostic_print(void *unused, const iron_diagnostic *diagnostic)
{
    (void)unused;
    const char *severity = diagnostic->is_error ? "" : "warning: ";
    errors_reported += diagnostic->is_error;
    if (diagnostic->line == 0) {
        message("%s: %s%s", diagnostic->file, severity, diagnostic->message);
    } else {
        message("%s:%u:%u: %s%s", diagnostic->file, (unsigned)diagnostic->line, (unsigned)diagnostic->column, severity,
                diagnostic->message);
    }
}

void rules_options_prepare(iron_rules_options *options)
{
    iron_rules_options_init(options, sizeof *options);
    options->extensions = plugin_extensions(&options->extension_count);
    options->report = diagnostic_print;
    options->read = input_rules_read;
}

char *rules_name_of(const char *path)
{
    char *name = string_copy(path);
    os_path_use_slashes(name);
    return name;
}

iron_result rules_read(const char *path, const iron_rules_options *options, iron_rules **rules, iron_error *error)
{
    char *name = rules_name_of(path);
    iron_result result = iron_rules_load(name, options, rules, error);
    free(name);
    return result;
}

const char *plugin_advice(const iron_error *error)
{
    bool lacks_one = error->result == IRON_ERROR_UNSUPPORTED && strstr(error->message, " the extension ");
    return lacks_one && extension_count == 0 ? "name the library that has it with --plugin" : NULL;
}

int rules_failure(const iron_error *error)
{
    if (errors_reported == 0) {
        (void)fail_with(error);
    }
    if (plugin_advice(error)) {
        message("ironstep: note: %s", plugin_advice(error));
    }
    errors_reported = 0;
    return error->result == IRON_ERROR_LIMIT ? STATUS_USAGE : status_of(error->result);
}

int load_rules_with(const char *path, const iron_rules_options *options, iron_rules **rules)
{
    *rules = NULL;
    if (string_ends_with(path, ".replay")) {
        return fail(STATUS_USAGE, "%s is a replay, not rules; 'ironstep rules' extracts them", path);
    }
    iron_error error;
    return rules_read(path, options, rules, &error) == IRON_OK ? STATUS_OK : rules_failure(&error);
}

int load_rules(const char *path, iron_rules **rules)
{
    iron_rules_options options;
    rules_options_prepare(&options);
    return load_rules_with(path, &options, rules);
}

int load_other_rules(const cli_arguments *arguments, iron_rules **rules)
{
    *rules = NULL;
    return argument_given(arguments, "rules") ? load_rules(argument_text(arguments, "rules", ""), rules) : STATUS_OK;
}

int with_rules(const cli_arguments *arguments, int (*use)(const cli_arguments *arguments, const iron_rules *rules))
{
    iron_rules *rules = NULL;
    int status = load_rules(argument_operand(arguments, 0), &rules);
    if (status == STATUS_OK) {
        status = use(arguments, rules);
    }
    iron_rules_destroy(rules);
    return status;
}

int load_snapshot(const char *path, bool migrates, iron_world *world)
{
    text_buffer bytes = {0};
    iron_error error;
    int status = STATUS_OK;
    if (file_read(path, (size_t)MOST_SNAPSHOT_MIB << 20, &bytes, &error) != IRON_OK) {
        status = fail_with(&error);
    } else if (migrates) {
        status = snapshot_migrate(path, &bytes, world);
    } else if (iron_world_load(world, text_string(&bytes), bytes.size, &error) != IRON_OK) {
        status = fail(status_of(error.result), "%s: %s%s", path, error.message,
                      error.result == IRON_ERROR_RULES ? "; record --resume takes it up with --migrate" : "");
    }
    text_release(&bytes);
    return status;
}
