/* Rules and scenarios from the file system, which sim/ does not touch. */
#include <ironstep/scenario.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/options.h"
#include "base/os/file.h"
#include "replay/budget.h"

#include <errno.h>
#include <string.h>

enum { LARGEST_TEXT_MIB = 16, LARGEST_TEXT = LARGEST_TEXT_MIB << 20 };

typedef struct file_loader {
    iron_rules_options callers, ours;
    byte_buffer text;
    char path[OS_PATH_SIZE];
} file_loader;

static iron_result read_file(void *user, const char *name, const char **text, size_t *size, iron_error *error)
{
    file_loader *loader = user;
    loader->text.size = 0;
    int file = os_open(name, OS_OPEN_READ);
    bool whole = file != OS_NO_FILE && os_read_all(file, LARGEST_TEXT, &loader->text, &loader->callers.allocator);
    int cause = errno;
    (void)os_close(file);
    *text = loader->text.data;
    *size = loader->text.size;
    if (whole) {
        return IRON_OK;
    }
    if (cause == EFBIG) {
        return error_set(error, IRON_ERROR_LIMIT, "it is larger than %d MiB, the most that a rules file may be",
                         LARGEST_TEXT_MIB);
    }
    return cause == ENOMEM ? replay_out_of_memory(error) : error_set(error, IRON_ERROR_IO, "%s", os_reason(cause));
}

static void forward_report(void *user, const iron_diagnostic *diagnostic)
{
    const file_loader *loader = user;
    loader->callers.report(loader->callers.user, diagnostic);
}

static iron_result forward_check(void *user, iron_error *error)
{
    const file_loader *loader = user;
    return loader->callers.check_ceiling(loader->callers.user, error);
}

static iron_result loader_init(file_loader *loader, const char *path, const iron_rules_options *options,
                               iron_error *error)
{
    loader->text = (byte_buffer){0};
    iron_rules_options_init(&loader->callers, sizeof loader->callers);
    if (!path || strlen(path) >= sizeof loader->path) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the path is %s", path ? "too long" : "NULL");
    }
    memcpy(loader->path, path, strlen(path) + 1);
    os_path_use_slashes(loader->path); /* includes are resolved against forward slashes */
    iron_result result = options_take(&loader->callers, sizeof loader->callers, options, error);
    loader->ours = loader->callers;
    loader->ours.read = read_file;
    loader->ours.report = loader->callers.report ? forward_report : NULL;
    loader->ours.check_ceiling = loader->callers.check_ceiling ? forward_check : NULL;
    loader->ours.user = loader;
    return result;
}

iron_result iron_rules_load_file(const char *path, const iron_rules_options *options, iron_rules **rules,
                                 iron_error *error)
{
    file_loader loader;
    if (rules) {
        *rules = NULL;
    }
    iron_result result = loader_init(&loader, path, options, error);
    if (result == IRON_OK) {
        result = iron_rules_load(loader.path, &loader.ours, rules, error);
        buffer_release(&loader.text, &loader.callers.allocator);
    }
    return result;
}

iron_result iron_scenarios_run_file(const char *path, const iron_scenario_options *options, iron_error *error)
{
    file_loader loader;
    iron_scenario_options ours;
    iron_scenario_options_init(&ours, sizeof ours);
    iron_result result = options_take(&ours, sizeof ours, options, error);
    if (result == IRON_OK) {
        result = loader_init(&loader, path, ours.rules, error);
    }
    if (result == IRON_OK) {
        ours.rules = &loader.ours;
        result = iron_scenarios_run(loader.path, &ours, error);
        buffer_release(&loader.text, &loader.callers.allocator);
    }
    return result;
}
