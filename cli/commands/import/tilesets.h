/* Tiled's objects and tilesets. They belong together since a tile's collision shapes are objects, and an object may be
 * a tile. Lengths are in pixels, with y downward. */
#ifndef CLI_COMMANDS_IMPORT_TILESETS_H
#define CLI_COMMANDS_IMPORT_TILESETS_H

#include "cli/files/document.h"

typedef struct map_vector {
    iron_fix x, y;
} map_vector;

typedef enum object_kind {
    OBJECT_RECTANGLE,
    OBJECT_ELLIPSE,
    OBJECT_POLYGON,
    OBJECT_POLYLINE,
    OBJECT_POINT,
    OBJECT_TEXT,
    OBJECT_TILE
} object_kind;

typedef struct tiled_object {
    const json_value *source;
    object_kind kind;
    const char *name;
    map_vector at, size;
    iron_fix rotation;        /* in degrees about `at`, from +x toward +y */
    const json_value *points; /* the first of a polygon or a polyline */
    int blocks;               /* as its properties say */
} tiled_object;

typedef struct tiled_tile {
    uint32_t id;
    int blocks;
    map_vector size;
    ARRAY(tiled_object) shapes; /* from its top left corner */
} tiled_tile;

typedef struct tileset {
    const json_value *source;
    map_vector offset;
    map_vector anchor; /* where a tile object's position lies in it, as shares of its size */
    bool fits_grid;    /* its tiles are drawn at the size of the map's cells */
    tiled_tile plain;  /* stands for each tile that is not listed */
    ARRAY(tiled_tile) tiles;
} tileset;

/* The tilesets of a map or of a template, by the number of their first tile. */
typedef struct tileset_entry {
    uint32_t first_tile;
    const tileset *set;
} tileset_entry;

typedef ARRAY(tileset_entry) tileset_list;

/* A tile as a cell or an object holds it. */
typedef struct used_tile {
    uint32_t cell;
    const tileset *set;
    const tiled_tile *tile; /* NULL if there is none */
} used_tile;

/* All that a map's layers refer to. Starts as {reader}. */
typedef struct map_assets {
    map_reader *reader;
    tileset_list of_map;
    ARRAY(tileset *) tilesets;                 /* each that has been read */
    ARRAY(struct object_template *) templates; /* likewise */
} map_assets;

void assets_read(map_assets *assets, const json_value *map);

/* Fails, at `place`, if no tileset has the cell's tile. */
used_tile assets_tile(map_assets *assets, uint32_t cell, const json_value *place);

/* An object of a layer, with whatever it takes from its template. `tile` is set if it is one. */
tiled_object assets_object(map_assets *assets, const json_value *source, used_tile *tile);

/* Reads two members as a vector. */
map_vector member_vector(map_reader *reader, const json_value *object, const char *x, const char *y,
                         map_vector fallback);

#endif
