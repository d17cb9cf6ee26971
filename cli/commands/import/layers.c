#include "cli/commands/import/layers.h"

#include "cli/commands/import/blocks.h"
#include "cli/commands/import/cells.h"

#include <ironstep/fix.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_A_SIDE = 2048, MOST_CELLS = 16 * MOST_A_SIDE * MOST_A_SIDE, MOST_PIXELS = 65536, FARTHEST_CELL = 1000000 };

/* A layer of tiles or of objects, with what it inherits from its groups. */
typedef struct map_layer {
    const json_value *source;
    map_vector offset;
    int blocks;
    bool has_tiles;
} map_layer;

/* A rectangle of cells, by Tiled's numbers. */
typedef struct cell_range {
    int64_t column, row, columns, rows;
} cell_range;

typedef struct map_survey {
    map_reader *reader;
    map_assets assets;
    floor_plan plan;
    const char *const *walls;
    ARRAY(map_layer) layers;
    ARRAY(const char *) layer_names; /* of groups too */
    cell_range extent;
    int64_t cell_count;
    bool is_infinite;
} map_survey;

/* ---- Listing the layers */

/* Whether a word of it is one that people give to a layer of walls, as in "Outer walls 2". */
static bool is_named_for_walls(const char *name)
{
    static const char *const WORDS[] = {"wall",      "walls",    "collision", "collisions", "collider",
                                        "colliders", "obstacle", "obstacles", "solid",      "blocked"};
    static const char SEPARATORS[] = " _-.0123456789";
    char word[16];
    for (const char *at = name; *at; at += strspn(at, SEPARATORS)) {
        size_t length = strcspn(at, SEPARATORS);
        memset(word, 0, sizeof word);
        memcpy(word, at, length < sizeof word ? length : 0);
        for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
            if (string_matches(word, WORDS[i])) {
                return true;
            }
        }
        at += length;
    }
    return false;
}

static int blocks_of_layer(map_survey *survey, const json_value *source, const char *name, int inherited)
{
    int blocks = blocks_read(survey->reader, source, inherited);
    for (const char *const *wall = survey->walls; *wall; wall++) {
        if (strcmp(*wall, name) == 0) {
            return blocks > STOPS_NOTHING ? blocks : STOPS_ALL;
        }
    }
    return blocks_or(blocks, !survey->walls[0] && is_named_for_walls(name) ? STOPS_ALL : STOPS_UNSAID);
}

static void list_layers(map_survey *survey, const map_layer *group)
{
    map_reader *reader = survey->reader;
    for (const json_value *source = member_objects(reader, group->source, "layers"); source; source = source->next) {
        const char *type = member_text(reader, source, "type", "");
        const char *name = member_text(reader, source, "name", "");
        map_vector offset = member_vector(reader, source, "offsetx", "offsety", (map_vector){0, 0});
        map_layer layer = {source,
                           {group->offset.x + offset.x, group->offset.y + offset.y},
                           blocks_of_layer(survey, source, name, group->blocks),
                           strcmp(type, "tilelayer") == 0};
        bool has_content = layer.has_tiles || strcmp(type, "objectgroup") == 0;
        if (!APPEND(&reader->memory, survey->layer_names, &name) ||
            (has_content && !APPEND(&reader->memory, survey->layers, &layer))) {
            out_of_memory();
        }
        if (strcmp(type, "group") == 0) {
            list_layers(survey, &layer);
        } else if (!has_content && strcmp(type, "imagelayer") != 0) {
            reader_fail(reader, source, "a layer's 'type' is tilelayer, objectgroup, imagelayer or group");
        }
    }
}

static void check_wall_names(map_survey *survey, const json_value *map)
{
    for (const char *const *wall = survey->walls; *wall; wall++) {
        suggestion nearest = {.word = *wall};
        bool found = false;
        for (uint32_t i = 0; i < survey->layer_names.count; i++) {
            found = found || strcmp(*wall, survey->layer_names.at[i]) == 0;
            suggestion_offer(&nearest, survey->layer_names.at[i]);
        }
        if (!found) {
            reader_fail(survey->reader, member(map, "layers"), "no layer is called '%s'%s%s%s", *wall,
                        nearest.best ? "; did you mean '" : "", nearest.best ? nearest.best : "",
                        nearest.best ? "'?" : "");
        }
    }
}

/* ---- Measuring. It comes before any decoding, so that too large a map is refused at once. */

/* A tile layer's cells are in its chunks, or else in the layer itself. */
static const json_value *first_chunk(map_survey *survey, const map_layer *layer)
{
    return member(layer->source, "chunks") ? member_objects(survey->reader, layer->source, "chunks") : layer->source;
}

static const json_value *next_chunk(map_survey *survey, const map_layer *layer, const json_value *chunk)
{
    return chunk != layer->source && reader_ok(survey->reader) ? chunk->next : NULL;
}

static cell_range range_of(map_reader *reader, const json_value *chunk)
{
    cell_range range;
    range.column = member_whole(reader, chunk, "x", -FARTHEST_CELL, FARTHEST_CELL);
    range.row = member_whole(reader, chunk, "y", -FARTHEST_CELL, FARTHEST_CELL);
    range.columns = member_whole(reader, chunk, "width", 0, MOST_A_SIDE);
    range.rows = member_whole(reader, chunk, "height", 0, MOST_A_SIDE);
    return range;
}

static void widen(int64_t *start, int64_t *length, int64_t other_start, int64_t other_length)
{
    int64_t end = other_start + other_length;
    if (*length > 0) {
        end = end > *start + *length ? end : *start + *length;
        other_start = other_start < *start ? other_start : *start;
    }
    *start = other_start;
    *length = end - other_start;
}

/* An infinite map grows to hold what lies at `range`, moved by `offset` pixels. */
static void cover(map_survey *survey, const json_value *source, cell_range range, map_vector offset)
{
    cell_range *extent = &survey->extent;
    map_vector cell = survey->plan.cell;
    if (!survey->is_infinite || range.columns * range.rows == 0) {
        return;
    }
    widen(&extent->column, &extent->columns, range.column + offset.x / cell.x - (offset.x % cell.x < 0), range.columns);
    widen(&extent->row, &extent->rows, range.row + offset.y / cell.y - (offset.y % cell.y < 0), range.rows);
    if (extent->columns > MOST_A_SIDE || extent->rows > MOST_A_SIDE) {
        reader_fail(survey->reader, source, "with this the map spans %lld by %lld cells, and the most is %d a side",
                    (long long)extent->columns, (long long)extent->rows, MOST_A_SIDE);
    }
}

static void measure_layer(map_survey *survey, const map_layer *layer)
{
    map_reader *reader = survey->reader;
    for (const json_value *object = member_objects(reader, layer->source, "objects"); object; object = object->next) {
        map_vector at = member_vector(reader, object, "x", "y", (map_vector){0, 0});
        cover(survey, object, (cell_range){0, 0, 1, 1}, (map_vector){layer->offset.x + at.x, layer->offset.y + at.y});
    }
    for (const json_value *chunk = layer->has_tiles ? first_chunk(survey, layer) : NULL; chunk;
         chunk = next_chunk(survey, layer, chunk)) {
        cell_range range = range_of(reader, chunk);
        cover(survey, chunk, range, layer->offset);
        survey->cell_count += range.columns * range.rows;
        if (survey->cell_count > MOST_CELLS) {
            reader_fail(reader, chunk, "all layers together may have at most %d cells", MOST_CELLS);
        }
    }
}

/* The rules' tiles start at 0, so Tiled's numbers are kept if the map fits from there. */
static int64_t first_cell(int64_t start, int64_t length)
{
    return start >= 0 && start + length <= MOST_A_SIDE ? 0 : start;
}

static void measure(map_survey *survey, const json_value *map)
{
    floor_plan *plan = &survey->plan;
    cell_range *extent = &survey->extent;
    for (uint32_t i = 0; i < survey->layers.count && reader_ok(survey->reader); i++) {
        measure_layer(survey, &survey->layers.at[i]);
    }
    if (extent->columns == 0) {
        extent->columns = member_whole(survey->reader, map, "width", 1, MOST_A_SIDE);
        extent->rows = member_whole(survey->reader, map, "height", 1, MOST_A_SIDE);
    }
    if (reader_ok(survey->reader)) {
        plan->first_column = first_cell(extent->column, extent->columns);
        plan->first_row = first_cell(extent->row, extent->rows);
        plan->columns = (uint32_t)(extent->column + extent->columns - plan->first_column);
        plan->rows = (uint32_t)(extent->row + extent->rows - plan->first_row);
        plan->cells = reader_take(survey->reader, (size_t)plan->columns * plan->rows, 1);
    }
}

/* ---- Tiles */

/* Adds a tile's collision shapes or, if it has none, all of it. `blocks` is what the tile and its layer say. */
static void add_tile(map_survey *survey, const placement *where, const tiled_object *user, const tiled_tile *tile,
                     int blocks)
{
    for (uint32_t i = 0; i < tile->shapes.count && reader_ok(survey->reader); i++) {
        tiled_object shape = tile->shapes.at[i];
        shape.name = user->name;
        plan_add_shape(&survey->plan, where, &shape,
                       blocks_or(user->blocks, blocks_or(shape.blocks, blocks_or(blocks, STOPS_ALL))));
    }
    if (tile->shapes.count == 0) {
        const tiled_object whole = {user->source, OBJECT_RECTANGLE, user->name, .size = tile->size};
        plan_add_shape(&survey->plan, where, &whole, blocks_or(user->blocks, blocks_or(blocks, STOPS_NOTHING)));
    }
}

static bool is_same_vector(map_vector a, map_vector b)
{
    return a.x == b.x && a.y == b.y;
}

/* What a tile blocks in the whole of its cell, or STOPS_UNSAID if its collision shapes are something else. */
static int blocks_of_cell(const used_tile *used, map_vector cell, int blocks)
{
    const tiled_tile *tile = used->tile;
    const tiled_object *shape = tile->shapes.at;
    const map_vector zero = {0, 0};
    if (tile->shapes.count == 0) {
        return blocks_or(blocks, STOPS_NOTHING);
    }
    bool fills = tile->shapes.count == 1 && shape->kind == OBJECT_RECTANGLE && shape->rotation == 0 &&
                 is_same_vector(shape->at, zero) && is_same_vector(shape->size, tile->size) &&
                 is_same_vector(used->set->offset, zero) && (used->set->fits_grid || is_same_vector(tile->size, cell));
    return fills ? blocks_or(shape->blocks, blocks_or(blocks, STOPS_ALL)) : STOPS_UNSAID;
}

/* A cell of the rules is a square on the grid. Any other becomes a box. */
static void add_whole_cell(map_survey *survey, const json_value *chunk, map_vector corner, int blocks)
{
    floor_plan *plan = &survey->plan;
    int64_t column = corner.x / plan->cell.x;
    int64_t row = corner.y / plan->cell.y;
    if (plan->cell.x != plan->cell.y || column * plan->cell.x != corner.x || row * plan->cell.y != corner.y) {
        const placement where = placement_at(corner);
        plan_add_shape(plan, &where, &(tiled_object){chunk, OBJECT_RECTANGLE, "", .size = plan->cell}, blocks);
    } else if (column >= 0 && column < plan->columns && row >= 0 && row < plan->rows) {
        plan_block_cell(plan, (size_t)column, (size_t)row, blocks);
    }
}

/* A tile's picture stands on the bottom left corner of its cell. */
static void add_cell(map_survey *survey, const map_layer *layer, const json_value *chunk, const used_tile *used,
                     map_vector corner)
{
    map_vector cell = survey->plan.cell;
    int blocks = blocks_or(used->tile->blocks, layer->blocks);
    int whole = blocks_of_cell(used, cell, blocks);
    if (whole > STOPS_NOTHING) {
        add_whole_cell(survey, chunk, corner, whole);
    } else if (whole == STOPS_UNSAID) {
        map_vector size = used->set->fits_grid ? cell : used->tile->size;
        size = used->cell & CELL_FLIPPED_DIAGONALLY ? (map_vector){size.y, size.x} : size;
        const placement outer = placement_at(corner);
        const placement where = placement_of_tile(
            &outer, used, (map_vector){used->set->offset.x, used->set->offset.y + cell.y - size.y}, size);
        add_tile(survey, &where, &(tiled_object){chunk, .name = "", .blocks = STOPS_UNSAID}, used->tile, blocks);
    }
}

/* Returns how many of its cells have a tile. */
static size_t add_chunk(map_survey *survey, const map_layer *layer, const json_value *chunk)
{
    const floor_plan *plan = &survey->plan;
    cell_range range = range_of(survey->reader, chunk);
    size_t count = (size_t)(range.columns * range.rows);
    size_t filled = 0;
    uint32_t *cells = cells_read(survey->reader, layer->source, chunk, count);
    used_tile used = {0};
    for (size_t i = 0; i < count && cells && reader_ok(survey->reader); i++) {
        if ((cells[i] & CELL_TILE) == 0) {
            continue;
        }
        filled++;
        used = used.cell == cells[i] ? used : assets_tile(&survey->assets, cells[i], chunk);
        int64_t column = range.column + (int64_t)i % range.columns - plan->first_column;
        int64_t row = range.row + (int64_t)i / range.columns - plan->first_row;
        map_vector corner = {layer->offset.x + column * plan->cell.x, layer->offset.y + row * plan->cell.y};
        if (used.tile) {
            add_cell(survey, layer, chunk, &used, corner);
        }
    }
    free(cells);
    return filled;
}

static size_t add_tile_layer(map_survey *survey, const map_layer *layer)
{
    size_t filled = 0;
    for (const json_value *chunk = first_chunk(survey, layer); chunk; chunk = next_chunk(survey, layer, chunk)) {
        filled += add_chunk(survey, layer, chunk);
    }
    return filled;
}

/* ---- Objects */

/* Adds what of it blocks, and returns its middle. */
static map_vector add_tile_object(map_survey *survey, const placement *own, const tiled_object *object,
                                  const used_tile *used, int layer_blocks)
{
    const tiled_tile *tile = used->tile;
    map_vector size = object->size.x != 0 && object->size.y != 0 ? object->size : tile->size;
    map_vector corner = {iron_fix_div(iron_fix_mul(used->set->offset.x, size.x), tile->size.x),
                         iron_fix_div(iron_fix_mul(used->set->offset.y, size.y), tile->size.y)};
    corner.x = iron_fix_sub(corner.x, iron_fix_mul(used->set->anchor.x, size.x));
    corner.y = iron_fix_sub(corner.y, iron_fix_mul(used->set->anchor.y, size.y));
    const placement where = placement_of_tile(own, used, corner, size);
    if (layer_blocks != STOPS_NOTHING || object->blocks != STOPS_UNSAID) {
        add_tile(survey, &where, object, tile, blocks_or(tile->blocks, layer_blocks));
    }
    return placement_apply(&where, (map_vector){tile->size.x / 2, tile->size.y / 2});
}

static void add_object(map_survey *survey, const map_layer *layer, const placement *outer, const json_value *source)
{
    floor_plan *plan = &survey->plan;
    used_tile used;
    tiled_object object = assets_object(&survey->assets, source, &used);
    const placement own = placement_of_object(outer, &object);
    map_vector middle = placement_apply(&own, (map_vector){object.size.x / 2, object.size.y / 2});
    uint32_t obstacles_before = plan->obstacles.count;
    if (object.kind == OBJECT_TILE && used.tile) {
        middle = add_tile_object(survey, &own, &object, &used, layer->blocks);
    } else if (object.kind <= OBJECT_POLYLINE) {
        plan_add_shape(plan, outer, &object, blocks_or(object.blocks, blocks_or(layer->blocks, STOPS_ALL)));
    }
    if (*object.name && object.kind != OBJECT_TEXT && plan->obstacles.count == obstacles_before) {
        plan_add_point(plan, &object, middle);
    }
}

static void add_object_layer(map_survey *survey, const map_layer *layer)
{
    const floor_plan *plan = &survey->plan;
    const placement outer = placement_at((map_vector){layer->offset.x - plan->first_column * plan->cell.x,
                                                      layer->offset.y - plan->first_row * plan->cell.y});
    for (const json_value *source = member_objects(survey->reader, layer->source, "objects");
         source && reader_ok(survey->reader); source = source->next) {
        add_object(survey, layer, &outer, source);
    }
}

/* ---- The map */

/* Whether the map has one layer of tiles, and neither that nor any tile says a word about blocking. */
static bool has_one_unmarked_layer(const map_survey *survey)
{
    uint32_t tile_layers = 0;
    bool is_marked = survey->walls[0] != NULL;
    for (uint32_t i = 0; i < survey->layers.count; i++) {
        tile_layers += survey->layers.at[i].has_tiles;
        is_marked = is_marked || survey->layers.at[i].blocks > STOPS_NOTHING;
    }
    for (uint32_t i = 0; i < survey->assets.tilesets.count; i++) {
        const tileset *set = survey->assets.tilesets.at[i];
        is_marked = is_marked || set->plain.blocks != STOPS_UNSAID;
        for (uint32_t t = 0; t < set->tiles.count; t++) {
            is_marked = is_marked || set->tiles.at[t].blocks != STOPS_UNSAID || set->tiles.at[t].shapes.count > 0;
        }
    }
    return tile_layers == 1 && !is_marked;
}

static void add_layers(map_survey *survey)
{
    bool is_unmarked = has_one_unmarked_layer(survey);
    for (uint32_t i = 0; i < survey->layers.count && reader_ok(survey->reader); i++) {
        map_layer *layer = &survey->layers.at[i];
        if (!layer->has_tiles) {
            add_object_layer(survey, layer);
            continue;
        }
        size_t filled = layer->blocks == STOPS_NOTHING ? 0 : add_tile_layer(survey, layer);
        /* Such a layer is taken for walls, unless it is full and so a floor. */
        if (is_unmarked && filled > 0 && (int64_t)filled < survey->cell_count) {
            layer->blocks = STOPS_ALL;
            survey->plan.guessed_walls = member_text(survey->reader, layer->source, "name", "");
            add_tile_layer(survey, layer);
        }
    }
}

floor_plan layers_read(map_reader *reader, const json_value *map, const char *const *walls)
{
    map_survey survey = {
        reader, {.reader = reader}, {.reader = reader}, walls, .is_infinite = member_is_true(map, "infinite")};
    const char *orientation = member_text(reader, map, "orientation", "orthogonal");
    if (!member(map, "layers")) {
        reader_fail(reader, map, "this is not a map from Tiled, since it has no 'layers'");
    } else if (strcmp(orientation, "orthogonal") != 0) {
        reader_fail(reader, member(map, "orientation"), "the map is %.40s, and only an orthogonal one can be imported",
                    orientation);
    }
    survey.plan.cell.x = IRON_FIX(member_whole(reader, map, "tilewidth", 1, MOST_PIXELS));
    survey.plan.cell.y = IRON_FIX(member_whole(reader, map, "tileheight", 1, MOST_PIXELS));
    list_layers(&survey, &(map_layer){map, .blocks = STOPS_UNSAID});
    check_wall_names(&survey, map);
    measure(&survey, map);
    assets_read(&survey.assets, map);
    add_layers(&survey);
    return survey.plan;
}
