#include "cli/arguments/command.h"
#include "cli/commands/import/layers.h"
#include "cli/commands/import/rules_text.h"
#include "cli/files/output.h"
#include "cli/text/console.h"
#include "cli/text/json.h"

#include <ironstep/fix.h>

static void warn(const floor_plan *plan, const char *path)
{
    if (plan->guessed_walls) {
        message("%s: warning: nothing says which tiles block, so all of the layer '%s' do. Name the layer with "
                "--walls, or give it the property 'blocks'",
                path, plan->guessed_walls);
    } else if (plan->blocked_cells == 0 && plan->obstacles.count == 0) {
        message("%s: warning: nothing in the map blocks. Name a layer with --walls, or give a layer or a tile the "
                "property 'blocks'",
                path);
    }
    if (plan->first_column != 0 || plan->first_row != 0) {
        message("%s: warning: the rules' tiles start at 0, 0, so everything is moved to put Tiled's cell %lld, %lld "
                "there",
                path, (long long)plan->first_column, (long long)plan->first_row);
    }
}

static void summarise(const floor_plan *plan, const char *path, bool json)
{
    if (!json) {
        print_line("%s: %u by %u cells, %llu blocked; %u obstacle%s; %u point%s", path, (unsigned)plan->columns,
                   (unsigned)plan->rows, (unsigned long long)plan->blocked_cells, (unsigned)plan->obstacles.count,
                   plural(plan->obstacles.count), (unsigned)plan->points.count, plural(plan->points.count));
        return;
    }
    json_writer line = json_line();
    json_string(&line, "file", path);
    json_integer(&line, "columns", plan->columns);
    json_integer(&line, "rows", plan->rows);
    json_unsigned(&line, "blocked", plan->blocked_cells);
    json_integer(&line, "obstacles", plan->obstacles.count);
    json_integer(&line, "points", plan->points.count);
    json_print(&line);
}

static int convert(const cli_arguments *arguments, map_reader *reader, const char *const *walls, plan_scale scale)
{
    const char *path = argument_operand(arguments, 0);
    const char *output = argument_text(arguments, "output", NULL);
    const json_value *map = reader_open(reader, path);
    if (!map) {
        return fail_with(&reader->error);
    }
    text_buffer yaml = {0};
    floor_plan plan = layers_read(reader, map, walls);
    if (reader_ok(reader)) {
        rules_text_write(&plan, map, scale, &yaml);
    }
    if (!reader_ok(reader)) {
        text_release(&yaml);
        return fail_with(&reader->error);
    }
    warn(&plan, path);
    int status = text_deliver(&yaml, output);
    if (status == STATUS_OK) {
        summarise(&plan, output, argument_given(arguments, "json"));
    }
    return status;
}

static int run(const cli_arguments *arguments)
{
    const plan_scale scale = {argument_number(arguments, "tile-size", IRON_FIX_ONE),
                              argument_given(arguments, "flip-y")};
    if (scale.tile_size < IRON_FIX_ONE / 1000) {
        return usage_error(arguments, "--tile-size must be at least 0.001");
    }
    size_t count = 0;
    while (argument_repeated(arguments, "walls", count)) {
        count++;
    }
    map_reader reader = {0};
    const char **walls = reader_take(&reader, count + 1, sizeof *walls);
    for (size_t i = 0; i < count; i++) {
        walls[i] = argument_repeated(arguments, "walls", i);
    }
    int status = convert(arguments, &reader, walls, scale);
    reader_release(&reader);
    return status;
}

static const cli_option options[] = {
    REQUIRED_OUTPUT_OPTION(OPTION_FILE, "FILE", "the rules to write, for a game to include"),
    {.name = "walls",
     .type = OPTION_TEXT,
     .value = "LAYER",
     .help = "a layer in which every tile blocks (default: those named like walls or collision)",
     .repeats = true},
    {.name = "tile-size",
     .type = OPTION_NUMBER,
     .value = "N",
     .help = "a cell's width in the world (default: 1)",
     .max = 100000},
    {.name = "flip-y", .type = OPTION_FLAG, .help = "measure y up from the map's bottom edge, not down from its top"},
    {0},
};

const cli_command import_command = {
    .name = "import",
    .operands = "MAP",
    .summary = "Turn a map drawn in Tiled into rules",
    .details = "The map is saved as JSON. Its walls become tiles, its shapes obstacles, and its named points "
               "constants.\nA custom property 'blocks' on a layer, a tile or an object says which "
               "of walk, shots and sight it stops.",
    .example = "ironstep import map.tmj -o map.yaml",
    .options = options,
    .run = run,
};
