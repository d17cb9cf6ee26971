/* IronstepRules: loading through Godot's file system, and what rules tell a renderer. */
#include "classes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The loader tidies paths, and would take the "//" out of "res://". So it gets names without the scheme. */
typedef struct loading {
    instance *self;
    const char *path;
    int scheme_length;
    variant bytes; /* of the file that was read last */
    bool quiet;
} loading;

enum { PATH_SIZE = 4096 };

static const char *full_path(const loading *load, const char *name, char path[PATH_SIZE])
{
    snprintf(path, PATH_SIZE, "%.*s%s", load->scheme_length, load->path, name);
    return path;
}

static iron_result read_source(void *user, const char *name, const char **text, size_t *size, iron_error *error)
{
    loading *load = user;
    char path[PATH_SIZE];
    drop(load->bytes);
    iron_result result = read_file(full_path(load, name, path), &load->bytes, error);
    if (result == IRON_OK) {
        *text = (const char *)bytes_of(&load->bytes, size);
        append(&load->self->files, of_text(path));
    }
    return result;
}

static void report(void *user, const iron_diagnostic *diagnostic)
{
    loading *load = user;
    char path[PATH_SIZE], place[32] = "", line[PATH_SIZE + 1100];
    if (diagnostic->line) {
        snprintf(place, sizeof place, ":%u:%u", diagnostic->line, diagnostic->column);
    }
    snprintf(line, sizeof line, "%s%s: %s", full_path(load, diagnostic->file, path), place, diagnostic->message);
    if (!load->quiet) {
        (diagnostic->is_error ? godot.print_error : godot.print_warning)(line, "rules", path, (int32_t)diagnostic->line,
                                                                         false);
    }
    if (diagnostic->is_error && load->self->error.result == IRON_OK) {
        drop(refuse(load->self, "%s", line));
    }
    variant entry = empty(TYPE(DICTIONARY));
    put(&entry, "is_error", of_bool(diagnostic->is_error));
    put(&entry, "file", of_text(path));
    put(&entry, "line", of_int(diagnostic->line));
    put(&entry, "column", of_int(diagnostic->column));
    put(&entry, "message", of_text(diagnostic->message));
    append(&load->self->diagnostics, entry);
}

static variant load_rules(instance *self, const char *path, bool quiet)
{
    if (self->rules) {
        return refuse(self, "these rules are loaded already, and a match may be using them: make a new IronstepRules");
    }
    reset(self);
    self->error = (iron_error){0};
    self->diagnostics = empty(TYPE(ARRAY));
    self->files = empty(TYPE(PACKED_STRING_ARRAY));

    const char *scheme_end = strstr(path, "://");
    loading load = {self, path, scheme_end ? (int)(scheme_end - path) + 3 : 0, NOTHING, quiet};
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.read = read_source;
    options.report = report;
    options.user = &load;
    iron_error error;
    iron_result result = iron_rules_load(path + load.scheme_length, &options, &self->loaded_rules, &error);
    drop(load.bytes);
    if (result != IRON_OK && self->error.result == IRON_OK) {
        self->error = error;
    }
    self->rules = self->loaded_rules;
    return outcome(result);
}

static variant load_file(instance *self, const argument *arguments)
{
    return load_rules(self, arguments[0].text, false);
}

static variant load_quietly(instance *self, const argument *arguments)
{
    return load_rules(self, arguments[0].text, true);
}

static variant diagnostics(instance *self, const argument *arguments)
{
    (void)arguments;
    return copy_of(&self->diagnostics);
}

static variant files(instance *self, const argument *arguments)
{
    (void)arguments;
    return copy_of(&self->files);
}

static variant tick_rate(instance *self, const argument *arguments)
{
    (void)arguments;
    return of_int(iron_rules_describe(self->rules)->tick_rate);
}

static variant text(instance *self, const argument *arguments)
{
    return of_name(self->rules, (iron_name)arguments[0].integer);
}

/* False for a word that is no kind, which is the script's mistake and so goes to the log. */
static bool kind_named(const char *word, iron_kind *kind)
{
    static const char *const words[] = {"tag",        "button",  "axis",   "curve",     "attribute", "effect",
                                        "ability",    "item",    "slot",   "unit",      "command",   "component",
                                        "init_state", "feature", "volume", "animation", "variable",  "procedure"};
    for (size_t i = 0; i < COUNT(words); i++) {
        if (strcmp(words[i], word) == 0) {
            *kind = (iron_kind)i;
            return true;
        }
    }
    char message[200];
    snprintf(message, sizeof message, "'%.64s' is no kind of definition, as unit, ability and item are", word);
    godot.print_error(message, "IronstepRules", "", 0, false);
    return false;
}

static variant definitions(instance *self, const argument *arguments)
{
    variant names = empty(TYPE(PACKED_STRING_ARRAY));
    iron_kind kind;
    iron_name name;
    bool known = kind_named(arguments[0].text, &kind);
    for (uint32_t i = 0; known && (name = iron_rules_definition(self->rules, kind, i)) != 0; i++) {
        append(&names, of_name(self->rules, name));
    }
    return names;
}

static variant display(instance *self, const argument *arguments)
{
    iron_kind kind;
    if (!kind_named(arguments[0].text, &kind)) {
        return NOTHING;
    }
    return of_text(iron_rules_display(self->rules, kind, iron_name_of(arguments[1].text), arguments[2].text));
}

static variant constants(instance *self, const argument *arguments)
{
    (void)arguments;
    variant all = empty(TYPE(DICTIONARY));
    const iron_param *constant;
    for (uint32_t i = 0; (constant = iron_rules_constant(self->rules, i)) != NULL; i++) {
        const char *name = constant->value ? iron_rules_text(self->rules, (iron_name)constant->value) : NULL;
        put(&all, iron_rules_text(self->rules, constant->name), name ? of_text(name) : of_fix(constant->value));
    }
    return all;
}

static variant of_rectangle(iron_fix x, iron_fix y, iron_fix length, iron_fix width)
{
    const float one = IRON_FIX_ONE;
    return of_typed(TYPE(RECT2), (float[]){(float)x / one, (float)y / one, (float)length / one, (float)width / one});
}

static variant bounds(instance *self, const argument *arguments)
{
    (void)arguments;
    const iron_shape *box = iron_rules_bounds(self->rules);
    if (!box) {
        return NOTHING;
    }
    return of_rectangle(box->position.x - box->length / 2, box->position.y - box->width / 2, box->length, box->width);
}

static void add_obstacle(void *list, const iron_obstacle_info *info)
{
    variant entry = empty(TYPE(DICTIONARY)), corners = empty(TYPE(PACKED_VECTOR2_ARRAY));
    for (uint32_t i = 0; i < info->corner_count; i++) {
        append(&corners, of_point(info->corners[i].x, info->corners[i].y));
    }
    put(&entry, "unit", of_int(info->unit.id));
    put(&entry, "blocks", of_int(info->blocks));
    put(&entry, "corners", corners);
    put(&entry, "radius", of_fix(info->radius));
    append(list, entry);
}

variant list_obstacles(const iron_rules *rules, const iron_world *world)
{
    variant list = empty(TYPE(ARRAY));
    if (world) {
        iron_world_obstacles(world, add_obstacle, &list);
    } else {
        iron_rules_obstacles(rules, add_obstacle, &list);
    }
    return list;
}

static variant obstacles(instance *self, const argument *arguments)
{
    (void)arguments;
    return list_obstacles(self->rules, NULL);
}

static variant tiles(instance *self, const argument *arguments)
{
    (void)arguments;
    const iron_tiles_info *info = iron_rules_tiles(self->rules);
    if (!info) {
        return NOTHING;
    }
    uint8_t *cells;
    variant grid = empty(TYPE(DICTIONARY)), blocks = new_bytes((size_t)info->columns * info->rows, &cells);
    for (uint32_t i = 0; cells && i < info->columns * info->rows; i++) {
        cells[i] = (uint8_t)iron_rules_tile(self->rules, i % info->columns, i / info->columns);
    }
    put(&grid, "size", of_fix(info->size));
    put(&grid, "columns", of_int(info->columns));
    put(&grid, "rows", of_int(info->rows));
    put(&grid, "blocks", blocks);
    return grid;
}

static variant fog_grid(instance *self, const argument *arguments)
{
    (void)arguments;
    const iron_fog_info *info = iron_rules_fog(self->rules);
    if (!info) {
        return NOTHING;
    }
    variant grid = empty(TYPE(DICTIONARY));
    put(&grid, "area", of_rectangle(info->x, info->y, info->cell_size * info->columns, info->cell_size * info->rows));
    put(&grid, "columns", of_int(info->columns));
    put(&grid, "rows", of_int(info->rows));
    return grid;
}

static const method METHODS[] = {
    {"load_file(path: String) -> bool", load_file, NEEDS_NOTHING},
    {"load_quietly(path: String) -> bool", load_quietly, NEEDS_NOTHING},
    {"error() -> String", last_error, NEEDS_NOTHING},
    {"diagnostics() -> Array", diagnostics, NEEDS_NOTHING},
    {"files() -> PackedStringArray", files, NEEDS_NOTHING},
    {"tick_rate() -> int", tick_rate, NEEDS_RULES},
    {"text(name_hash: int) -> String", text, NEEDS_RULES},
    {"definitions(kind: String) -> PackedStringArray", definitions, NEEDS_RULES},
    {"display(kind: String, name: String, key: String) -> String", display, NEEDS_RULES},
    {"constants() -> Dictionary", constants, NEEDS_RULES},
    {"bounds() -> Rect2", bounds, NEEDS_RULES},
    {"obstacles() -> Array", obstacles, NEEDS_RULES},
    {"tiles() -> Dictionary", tiles, NEEDS_RULES},
    {"fog_grid() -> Dictionary", fog_grid, NEEDS_RULES},
};

const native_class RULES_CLASS = {"IronstepRules", "RefCounted", false, METHODS, COUNT(METHODS)};
