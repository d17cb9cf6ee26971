#include "base/os/file.h"
#include "cli/describe/report.h"
#include "cli/files/input.h"
#include "cli/files/output.h"
#include "cli/loading/load.h"
#include "cli/loading/replays.h"
#include "cli/text/console.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct field_printer {
    const iron_rules *rules;
    bool json;
} field_printer;

static bool print_field(void *user, const iron_field *field)
{
    const field_printer *printer = user;
    char path[IRON_FIELD_TEXT_SIZE];
    char value[IRON_FIELD_TEXT_SIZE];
    (void)iron_field_path(field, path);
    (void)iron_field_value(field, printer->rules, value);
    if (printer->json) {
        json_writer line = json_line();
        json_string(&line, "path", path);
        json_field_value(&line, "value", field->type, field->value, value);
        json_print(&line);
    } else {
        print_line("%s = %s", path, value);
    }
    return !print_failed();
}

static int save(const char *path, const iron_world *world, bool json)
{
    size_t size = 0;
    (void)iron_world_save(world, NULL, 0, &size, NULL);
    void *bytes = allocate(size, 1);
    iron_error error;
    bool saved = iron_world_save(world, bytes, size, &size, &error) == IRON_OK &&
                 file_write(path, OUTPUT_PLAIN, bytes, size, &error) == IRON_OK;
    free(bytes);
    if (!saved) {
        return fail_with(&error);
    }
    const iron_world_info *info = iron_world_describe(world);
    if (json) {
        json_writer line = json_line();
        json_string(&line, "file", path);
        json_integer(&line, "tick", info->tick);
        json_hash(&line, "hash", info->hash);
        json_print(&line);
    } else {
        print_line("%s: tick %lld, hash %016llx", path, (long long)info->tick, (unsigned long long)info->hash);
    }
    return STATUS_OK;
}

static int show(const cli_arguments *arguments, const iron_world *world)
{
    field_printer printer = {iron_world_describe(world)->rules, argument_given(arguments, "json")};
    if (argument_given(arguments, "save")) {
        return save(argument_text(arguments, "save", ""), world, printer.json);
    }
    iron_world_fields(world, print_field, &printer);
    return STATUS_OK;
}

static int show_snapshot(const cli_arguments *arguments)
{
    if (argument_given(arguments, "tick")) {
        return usage_error(arguments, "a snapshot holds one tick, so --tick does not go with it");
    }
    if (!argument_given(arguments, "rules")) {
        return usage_error(arguments, "a snapshot holds no rules, so it needs --rules");
    }
    iron_rules *rules = NULL;
    iron_world *world = NULL;
    iron_error error;
    int status = load_other_rules(arguments, &rules);
    if (status == STATUS_OK && iron_world_create(rules, NULL, &world, &error) != IRON_OK) {
        status = fail_with(&error);
    }
    status = status == STATUS_OK ? load_snapshot(argument_operand(arguments, 0), false, world) : status;
    status = status == STATUS_OK ? show(arguments, world) : status;
    iron_world_destroy(world);
    iron_rules_destroy(rules);
    return status;
}

/* Only a plain file is looked at, since a pipe can be read only once. */
static int find_kind(const char *path, bool *is_snapshot)
{
    char magic[4] = {0};
    if (os_path_kind(path) != OS_FILE) {
        return STATUS_OK;
    }
    FILE *file = input_file_open(path);
    bool read = file && (fread(magic, 1, sizeof magic, file) == sizeof magic || !ferror(file));
    int status = read ? STATUS_OK : fail(STATUS_IO, "cannot read %s: %s", path, os_reason(errno));
    if (file) {
        (void)fclose(file);
    }
    *is_snapshot = memcmp(magic, "IRSN", sizeof magic) == 0;
    return status;
}

static int run(const cli_arguments *arguments)
{
    iron_error error;
    if (argument_given(arguments, "save") && output_probe(argument_text(arguments, "save", ""), &error) != IRON_OK) {
        return fail_with(&error);
    }
    bool is_snapshot = false;
    int status = find_kind(argument_operand(arguments, 0), &is_snapshot);
    if (status != STATUS_OK || is_snapshot) {
        return status == STATUS_OK ? show_snapshot(arguments) : status;
    }
    iron_tick tick = argument_integer(arguments, "tick", PLAYBACK_END);
    return playback_run(arguments, (playback){.first = tick, .last = tick, .seek = true, .show = show});
}

static const cli_option options[] = {
    TICK_OPTION("tick", "the tick after which to look (default: the last)"),
    OTHER_RULES_OPTION,
    {.name = "save",
     .type = OPTION_FILE,
     .value = "SNAPSHOT",
     .help = "write the state to a file instead of listing it",
     .writes = true},
    CEILING_OPTIONS,
    {0},
};

const cli_command dump_command = {
    .name = "dump",
    .operands = "REPLAY",
    .summary = "List the state at a tick, one 'path = value' a line",
    .details = "Fields that are 0 are left out. REPLAY may also be a snapshot that --save wrote, on any platform; "
               "--rules then names the rules that it was taken under.",
    .example = "ironstep dump match.replay --tick 812\n"
               "ironstep dump match.replay --tick 812 --save 812.snapshot\n"
               "ironstep dump 812.snapshot --rules game.yaml",
    .options = options,
    .run = run,
};
