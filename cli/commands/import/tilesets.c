#include "cli/commands/import/tilesets.h"

#include "cli/commands/import/blocks.h"
#include "cli/commands/import/cells.h"

#include <ironstep/fix.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_TILESETS = 1024 };

typedef struct object_template {
    const json_value *file;
    tiled_object object;
    used_tile tile;
} object_template;

static const tiled_object BLANK_OBJECT = {.name = "", .blocks = STOPS_UNSAID};

map_vector member_vector(map_reader *reader, const json_value *object, const char *x, const char *y,
                         map_vector fallback)
{
    fallback.x = member_number(reader, object, x, fallback.x);
    fallback.y = member_number(reader, object, y, fallback.y);
    return fallback;
}

/* `object` has the values of what `source` leaves out. */
static tiled_object read_object(map_reader *reader, const json_value *source, tiled_object object)
{
    object.source = source;
    object.name = member_text(reader, source, "name", object.name);
    object.at = member_vector(reader, source, "x", "y", object.at);
    object.size = member_vector(reader, source, "width", "height", object.size);
    object.rotation = member_number(reader, source, "rotation", object.rotation);
    object.blocks = blocks_read(reader, source, object.blocks);
    if (member(source, "gid")) {
        object.kind = OBJECT_TILE;
    } else if (member(source, "polygon") || member(source, "polyline")) {
        object.kind = member(source, "polygon") ? OBJECT_POLYGON : OBJECT_POLYLINE;
        object.points = member_objects(reader, source, object.kind == OBJECT_POLYGON ? "polygon" : "polyline");
    } else if (member(source, "text")) {
        object.kind = OBJECT_TEXT;
    } else if (member_is_true(source, "ellipse") || member_is_true(source, "point")) {
        object.kind = member_is_true(source, "ellipse") ? OBJECT_ELLIPSE : OBJECT_POINT;
    }
    return object;
}

/* ---- Tilesets */

static tiled_tile read_tile(map_reader *reader, const json_value *source, const tiled_tile *plain)
{
    const json_value *group = member(source, "objectgroup");
    tiled_tile tile = {.id = (uint32_t)member_whole(reader, source, "id", 0, CELL_TILE)};
    tile.blocks = blocks_read(reader, source, plain->blocks);
    tile.size = member_vector(reader, source, "imagewidth", "imageheight", plain->size);
    tile.size = member_vector(reader, source, "width", "height", tile.size);
    for (const json_value *drawn = member_objects(reader, group, "objects"); drawn; drawn = drawn->next) {
        tiled_object shape = read_object(reader, drawn, BLANK_OBJECT);
        if (shape.kind <= OBJECT_POLYLINE && !APPEND(&reader->memory, tile.shapes, &shape)) {
            out_of_memory();
        }
    }
    return tile;
}

static int compare_tiles(const void *first, const void *second)
{
    uint32_t a = ((const tiled_tile *)first)->id;
    uint32_t b = ((const tiled_tile *)second)->id;
    return (a > b) - (a < b);
}

static void read_tiles(map_reader *reader, tileset *set)
{
    for (const json_value *listed = member_objects(reader, set->source, "tiles"); listed; listed = listed->next) {
        tiled_tile tile = read_tile(reader, listed, &set->plain);
        if (!APPEND(&reader->memory, set->tiles, &tile)) {
            out_of_memory();
        }
    }
    if (set->tiles.count > 0) {
        qsort(set->tiles.at, set->tiles.count, sizeof *set->tiles.at, compare_tiles);
    }
    for (uint32_t i = 1; i < set->tiles.count; i++) {
        if (set->tiles.at[i].id == set->tiles.at[i - 1].id) {
            reader_fail(reader, set->source, "this tileset lists tile %u twice", (unsigned)set->tiles.at[i].id);
        }
    }
}

/* From a word such as "topleft" or "center". */
static map_vector anchor_of(const char *alignment)
{
    if (strcmp(alignment, "unspecified") == 0) {
        return (map_vector){0, IRON_FIX_ONE};
    }
    iron_fix x = strstr(alignment, "right") ? IRON_FIX_ONE : IRON_FIX_ONE / 2;
    iron_fix y = strstr(alignment, "bottom") ? IRON_FIX_ONE : IRON_FIX_ONE / 2;
    return (map_vector){strstr(alignment, "left") ? 0 : x, strstr(alignment, "top") ? 0 : y};
}

static const tileset *read_tileset(map_assets *assets, const json_value *source)
{
    map_reader *reader = assets->reader;
    for (uint32_t i = 0; i < assets->tilesets.count; i++) {
        if (assets->tilesets.at[i]->source == source) {
            return assets->tilesets.at[i];
        }
    }
    tileset *set = reader_take(reader, 1, sizeof *set);
    set->source = source;
    set->offset = member_vector(reader, member(source, "tileoffset"), "x", "y", set->offset);
    set->anchor = anchor_of(member_text(reader, source, "objectalignment", "unspecified"));
    set->fits_grid = strcmp(member_text(reader, source, "tilerendersize", ""), "grid") == 0;
    set->plain.blocks = blocks_read(reader, source, STOPS_UNSAID);
    set->plain.size = member_vector(reader, source, "tilewidth", "tileheight", set->plain.size);
    read_tiles(reader, set);
    if (!APPEND(&reader->memory, assets->tilesets, &set)) {
        out_of_memory();
    }
    return set;
}

static void add_tileset(map_assets *assets, tileset_list *list, const json_value *listed)
{
    map_reader *reader = assets->reader;
    const json_value *link = member(listed, "source");
    tileset_entry entry = {(uint32_t)member_whole(reader, listed, "firstgid", 1, CELL_TILE), NULL};
    if (list->count == MOST_TILESETS) {
        reader_fail(reader, listed, "a map may have at most %d tilesets", MOST_TILESETS);
    } else if (list->count > 0 && entry.first_tile < list->at[list->count - 1].first_tile) {
        reader_fail(reader, listed, "tilesets must be in the order of their 'firstgid'");
    }
    const json_value *source = link ? reader_follow(reader, link) : listed;
    if (link && !member(source, "tilewidth")) {
        reader_fail(reader, link, "%s is not a tileset", link->text);
    }
    entry.set = reader_ok(reader) ? read_tileset(assets, source) : NULL;
    if (entry.set && !APPEND(&reader->memory, *list, &entry)) {
        out_of_memory();
    }
}

void assets_read(map_assets *assets, const json_value *map)
{
    for (const json_value *listed = member_objects(assets->reader, map, "tilesets"); listed; listed = listed->next) {
        add_tileset(assets, &assets->of_map, listed);
    }
}

static used_tile find_tile(map_reader *reader, const tileset_list *list, uint32_t cell, const json_value *place)
{
    uint32_t number = cell & CELL_TILE;
    uint32_t before = 0; /* ends as how many tilesets start at or before it */
    for (uint32_t after = list->count; before < after;) {
        uint32_t middle = (before + after) / 2;
        if (list->at[middle].first_tile <= number) {
            before = middle + 1;
        } else {
            after = middle;
        }
    }
    if (before == 0) {
        reader_fail(reader, place, "tile %u is in none of the tilesets", (unsigned)number);
        return (used_tile){0};
    }
    const tileset *set = list->at[before - 1].set;
    const tiled_tile wanted = {.id = number - list->at[before - 1].first_tile};
    const tiled_tile *tile =
        set->tiles.count ? bsearch(&wanted, set->tiles.at, set->tiles.count, sizeof wanted, compare_tiles) : NULL;
    return (used_tile){cell, set, tile ? tile : &set->plain};
}

used_tile assets_tile(map_assets *assets, uint32_t cell, const json_value *place)
{
    return find_tile(assets->reader, &assets->of_map, cell, place);
}

/* ---- The objects of layers */

static void read_objects_tile(map_reader *reader, const tileset_list *list, const json_value *source, used_tile *tile)
{
    if (member(source, "gid")) {
        *tile = find_tile(reader, list, (uint32_t)member_whole(reader, source, "gid", 1, UINT32_MAX), source);
    }
}

static const object_template *read_template(map_assets *assets, const json_value *link)
{
    map_reader *reader = assets->reader;
    const json_value *file = reader_follow(reader, link);
    for (uint32_t i = 0; i < assets->templates.count; i++) {
        if (assets->templates.at[i]->file == file) {
            return assets->templates.at[i];
        }
    }
    const json_value *source = member(file, "object");
    if (!source) {
        reader_fail(reader, link, "%s is not a template", link->text);
        return NULL;
    }
    tileset_list own = {0};
    if (member(file, "tileset")) {
        add_tileset(assets, &own, member(file, "tileset"));
    }
    object_template *read = reader_take(reader, 1, sizeof *read);
    read->file = file;
    read->object = read_object(reader, source, BLANK_OBJECT);
    read_objects_tile(reader, &own, source, &read->tile);
    if (!APPEND(&reader->memory, assets->templates, &read)) {
        out_of_memory();
    }
    return read;
}

tiled_object assets_object(map_assets *assets, const json_value *source, used_tile *tile)
{
    const json_value *link = member(source, "template");
    const object_template *base = link ? read_template(assets, link) : NULL;
    *tile = base ? base->tile : (used_tile){0};
    read_objects_tile(assets->reader, &assets->of_map, source, tile);
    return read_object(assets->reader, source, base ? base->object : BLANK_OBJECT);
}
