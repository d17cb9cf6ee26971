#include "cli/commands/import/rules_text.h"

#include "base/os/path.h"
#include "cli/commands/import/blocks.h"

#include <ironstep/fix.h>
#include <ironstep/rules.h>

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 80 }; /* in bytes, leaving room in a name of the rules for a prefix and a number */

/* A character for each set of STOPS_ bits. */
static const char CELL_CHARACTERS[] = ".ws+vxy#";

typedef struct plan_writer {
    const floor_plan *plan;
    const json_value *map;
    plan_scale scale;
    text_buffer *yaml;
    uint32_t first_obstacle_line;
} plan_writer;

/* ---- Names */

static void add_quoted(text_buffer *yaml, const char *text)
{
    text_add(yaml, "\"");
    for (const char *at = text; *at && at - text < LONGEST_NAME;) {
        uint32_t code = 0;
        size_t length = utf8_read(at, &code);
        bool is_plain = (code >= ' ' && code < 0x7f && code != '"' && code != '\\') || (code > 0xad && code < 0x2000) ||
                        (code > 0x3000 && code < 0xd800);
        if (length > 0 && is_plain) {
            text_add_bytes(yaml, at, length);
        } else {
            text_format(yaml, code > 0xffff ? "\\U%08X" : "\\u%04X", length > 0 ? (unsigned)code : 0xfffdU);
        }
        at += length > 0 ? length : 1;
    }
    text_add(yaml, "\"");
}

/* The letters of most scripts. Signs, spaces and full-width forms lie outside these ranges. */
static bool is_name_character(uint32_t code)
{
    static const uint32_t RANGES[][2] = {{'0', '9'},       {'A', 'Z'},       {'a', 'z'},       {0xc0, 0xd6},
                                         {0xd8, 0xf6},     {0xf8, 0x2af},    {0x300, 0x36f},   {0x388, 0x5ea},
                                         {0x620, 0x65f},   {0x66e, 0x115e},  {0x1e00, 0x1fbc}, {0x3041, 0x30fa},
                                         {0x30fc, 0x30ff}, {0x3400, 0x9fff}, {0xac00, 0xd7a3}, {0x20000, 0x323af}};
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        if (code >= RANGES[i][0] && code <= RANGES[i][1]) {
            return true;
        }
    }
    return false;
}

/* A constant of such a name would hide the word from every formula of the game, or could not be read. */
static bool is_word_of_formulas(const char *name)
{
    static const char WORDS[] = " self source target level stacks value tick player true false infinite nobody world "
                                "elapsed held timed_out stage param cause item here none null and or not ";
    char *spaced = string_format(" %s ", name);
    bool found = strstr(WORDS, spaced) != NULL;
    free(spaced);
    return found;
}

/* "Red base" becomes Red_base, "2nd" point_2nd, and "player" point_player. The caller frees it. */
static char *identifier_of(const char *text)
{
    text_buffer name = {0};
    bool after_gap = false;
    for (const char *at = text; *at && name.size < LONGEST_NAME && at - text < 4 * LONGEST_NAME;) {
        uint32_t code = 0;
        size_t length = utf8_read(at, &code);
        bool is_kept = length > 0 && (is_name_character(code) || code == '_');
        if (is_kept) {
            text_add(&name, name.size == 0 && code <= '9' ? "point_" : after_gap && name.size > 0 ? "_" : "");
            text_add_bytes(&name, at, length);
        }
        after_gap = !is_kept;
        at += length > 0 ? length : 1;
    }
    text_add(&name, name.size == 0 ? "point" : "");
    char *identifier = string_format("%s%s", is_word_of_formulas(name.bytes) ? "point_" : "", name.bytes);
    text_release(&name);
    return identifier;
}

typedef struct point_name {
    char *text;
    uint32_t point;
} point_name;

static int compare_names(const void *first, const void *second)
{
    return strcmp(((const point_name *)first)->text, ((const point_name *)second)->text);
}

static int compare_names_then_points(const void *first, const void *second)
{
    int order = compare_names(first, second);
    return order != 0 ? order : ((const point_name *)first)->point < ((const point_name *)second)->point ? -1 : 1;
}

/* The name with the next number after `number` that makes it no other point's. */
static char *numbered_name(const point_name *sorted, uint32_t count, const char *name, uint32_t *number)
{
    point_name tried = {NULL, 0};
    do {
        free(tried.text);
        tried.text = string_format("%s_%u", name, (unsigned)++*number);
    } while (bsearch(&tried, sorted, count, sizeof tried, compare_names));
    return tried.text;
}

/* ---- Measures */

static iron_fix scaled(const plan_writer *out, iron_fix pixels)
{
    return iron_fix_div(iron_fix_mul(pixels, out->scale.tile_size), out->plan->cell.x);
}

static map_vector in_world(const plan_writer *out, map_vector pixels)
{
    iron_fix y = out->scale.flip_y ? iron_fix_sub(out->plan->cell.y * out->plan->rows, pixels.y) : pixels.y;
    return (map_vector){scaled(out, pixels.x), scaled(out, y)};
}

static void add_number(const plan_writer *out, const char *before, iron_fix number)
{
    char digits[IRON_FIX_TEXT_SIZE];
    text_format(out->yaml, "%s%s", before, iron_fix_format(number, digits));
}

static void add_position(const plan_writer *out, const char *before, map_vector pixels)
{
    map_vector at = in_world(out, pixels);
    text_add(out->yaml, before);
    add_number(out, "[", at.x);
    add_number(out, ", ", at.y);
    text_add(out->yaml, "]");
}

static void add_middle(const plan_writer *out, map_vector low, map_vector high)
{
    add_position(out, ", at: ", (map_vector){iron_fix_add(low.x, high.x) / 2, iron_fix_add(low.y, high.y) / 2});
}

static void add_sides(const plan_writer *out, map_vector low, map_vector high)
{
    add_number(out, "length: ", scaled(out, iron_fix_sub(high.x, low.x)));
    add_number(out, ", width: ", scaled(out, iron_fix_sub(high.y, low.y)));
}

/* ---- Sections */

static void add_point(const plan_writer *out, const char *name, const plan_point *point)
{
    text_format(out->yaml, "  %s", name);
    add_position(out, ": ", point->at);
    if (strcmp(name, point->name) != 0) {
        text_add(out->yaml, "  # ");
        add_quoted(out->yaml, point->name);
    }
    text_add(out->yaml, "\n");
}

/* Points that share a name are numbered, in the map's order. */
static void add_points(const plan_writer *out)
{
    uint32_t count = out->plan->points.count;
    point_name *names = allocate((size_t)count + 1, sizeof *names);
    for (uint32_t i = 0; i < count; i++) {
        names[i] = (point_name){identifier_of(out->plan->points.at[i].name), i};
    }
    qsort(names, count, sizeof *names, compare_names_then_points);
    text_add(out->yaml, count > 0 ? "constants:\n" : "");
    for (uint32_t i = 0, number = 0; i < count; i++) {
        number = i > 0 && compare_names(&names[i - 1], &names[i]) == 0 ? number : 0;
        bool is_shared = number > 0 || (i + 1 < count && compare_names(&names[i], &names[i + 1]) == 0);
        char *numbered = is_shared ? numbered_name(names, count, names[i].text, &number) : NULL;
        add_point(out, numbered ? numbered : names[i].text, &out->plan->points.at[names[i].point]);
        free(numbered);
    }
    for (uint32_t i = 0; i < count; i++) {
        free(names[i].text);
    }
    free(names);
}

static void add_legend(const plan_writer *out)
{
    const floor_plan *plan = out->plan;
    const char *heading = "    legend:\n";
    for (int blocks = STOPS_WALK; blocks < STOPS_ALL; blocks++) {
        if (memchr(plan->cells, blocks, (size_t)plan->columns * plan->rows)) {
            text_format(out->yaml, "%s      \"%c\": ", heading, CELL_CHARACTERS[blocks]);
            blocks_write(out->yaml, blocks);
            text_add(out->yaml, "\n");
            heading = "";
        }
    }
}

static void add_tiles(const plan_writer *out)
{
    const floor_plan *plan = out->plan;
    char *line = allocate((size_t)plan->columns + 1, 1);
    add_number(out, "  tiles:\n    size: ", out->scale.tile_size);
    text_add(out->yaml, "\n");
    add_legend(out);
    text_add(out->yaml, "    rows:\n");
    for (size_t row = 0; row < plan->rows; row++) {
        const uint8_t *cells = &plan->cells[(out->scale.flip_y ? plan->rows - 1 - row : row) * plan->columns];
        for (size_t column = 0; column < plan->columns; column++) {
            line[column] = CELL_CHARACTERS[cells[column]];
        }
        text_format(out->yaml, "      - \"%s\"\n", line);
    }
    free(line);
}

static void add_bounds(const plan_writer *out)
{
    const map_vector low = {0, 0};
    const map_vector high = {out->plan->cell.x * out->plan->columns, out->plan->cell.y * out->plan->rows};
    text_add(out->yaml, "  bounds: {");
    add_sides(out, low, high);
    add_middle(out, low, high);
    text_add(out->yaml, "}\n");
}

static void add_obstacle(const plan_writer *out, const plan_obstacle *obstacle)
{
    if (obstacle->kind == OBSTACLE_POLYGON) {
        for (uint32_t i = 0; i < obstacle->corners.count; i++) {
            add_position(out, i == 0 ? "    - {polygon: [" : ", ", obstacle->corners.at[i]);
        }
        text_add(out->yaml, "]");
    } else if (obstacle->kind == OBSTACLE_CIRCLE) {
        add_number(out, "    - {circle: ", scaled(out, iron_fix_sub(obstacle->high.x, obstacle->low.x) / 2));
        add_middle(out, obstacle->low, obstacle->high);
    } else {
        text_add(out->yaml, "    - {box: {");
        add_sides(out, obstacle->low, obstacle->high);
        text_add(out->yaml, "}");
        add_middle(out, obstacle->low, obstacle->high);
    }
    if (obstacle->blocks != STOPS_ALL) {
        text_add(out->yaml, ", blocks: ");
        blocks_write(out->yaml, obstacle->blocks);
    }
    if (*obstacle->name) {
        text_add(out->yaml, ", display: {name: ");
        add_quoted(out->yaml, obstacle->name);
        text_add(out->yaml, "}");
    }
    text_add(out->yaml, "}\n");
}

/* Each takes one line, so that a mistake can be traced back. */
static void add_obstacles(plan_writer *out)
{
    text_add(out->yaml, out->plan->obstacles.count > 0 ? "  obstacles:\n" : "");
    out->first_obstacle_line = 1;
    for (size_t i = 0; i < out->yaml->size; i++) {
        out->first_obstacle_line += out->yaml->bytes[i] == '\n';
    }
    for (uint32_t i = 0; i < out->plan->obstacles.count; i++) {
        add_obstacle(out, &out->plan->obstacles.at[i]);
    }
}

/* ---- Checking */

static void blame(void *user, const iron_diagnostic *diagnostic)
{
    const plan_writer *out = user;
    uint32_t index = diagnostic->line - out->first_obstacle_line;
    if (diagnostic->is_error && index < out->plan->obstacles.count) {
        const plan_obstacle *obstacle = &out->plan->obstacles.at[index];
        const json_value *id = member(obstacle->source, "id");
        reader_fail(out->plan->reader, obstacle->source, "object %.20s%s%.80s%s: %s", id ? id->text : "here",
                    *obstacle->name ? " '" : "", obstacle->name, *obstacle->name ? "'" : "", diagnostic->message);
    } else if (diagnostic->is_error) {
        reader_fail(out->plan->reader, out->map, "rules cannot hold this map: %s", diagnostic->message);
    }
}

static void check(plan_writer *out)
{
    const iron_source source = {"map.yaml", out->yaml->bytes, out->yaml->size};
    iron_rules_options options;
    iron_rules *rules = NULL;
    iron_error error;
    iron_rules_options_init(&options, sizeof options);
    options.report = blame;
    options.user = out;
    iron_result result = iron_rules_load_sources(&source, 1, &options, &rules, &error);
    if (result == IRON_ERROR_MEMORY) {
        out_of_memory();
    } else if (result != IRON_OK) {
        reader_fail(out->plan->reader, out->map, "rules cannot hold this map: %s", error.message);
    }
    iron_rules_destroy(rules);
}

void rules_text_write(const floor_plan *plan, const json_value *map, plan_scale scale, text_buffer *yaml)
{
    plan_writer out = {plan, map, scale, yaml, 0};
    text_add(yaml, "# Written by 'ironstep import' from ");
    add_quoted(yaml, map->file + os_path_name_start(map->file));
    text_add(yaml, ". Change that, and import it again.\nironstep: 2\n");
    add_points(&out);
    text_add(yaml, "space:\n");
    (plan->blocked_cells > 0 ? add_tiles : add_bounds)(&out);
    add_obstacles(&out);
    check(&out);
}
