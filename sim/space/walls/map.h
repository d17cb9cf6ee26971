/* The permanent part of a revision 2 map: its bounds, its tiles and its walls. It is built once, with the rules. */
#ifndef SIM_SPACE_WALLS_MAP_H
#define SIM_SPACE_WALLS_MAP_H

#include "sim/space/walls/wall.h"

enum { MAX_TILES_A_SIDE = 2048 };

/* The tile of column c and row r is the square from (c * size, r * size). Outside the tiles, nothing blocks. */
typedef struct tile_map {
    iron_fix size;
    uint64_t per_size;      /* 2^64 / size, to divide by multiplying */
    uint32_t columns, rows; /* 0 without tiles */
    uint32_t words;         /* in a row of `bits` */
    /* A plane for each of walk, shots and sight. Column c is bit c % 64 of word r * words + c / 64. */
    uint64_t *bits[BLOCKS_KINDS];
} tile_map;

typedef struct wall_map {
    aabb bounds; /* meaningless unless `bounded` */
    bool bounded;
    tile_map tiles;
    iron_tiles_info tiles_info; /* their size, for the host */
    ARRAY(wall) walls;          /* in the order in which they were added */
    box_index index;
} wall_map;

/* A map starts zeroed. Set its bounds, add tiles and walls, and then index it. Each returns false without memory. */
bool wall_map_make_tiles(wall_map *map, pool *memory, iron_fix size, uint32_t columns, uint32_t rows);
void wall_map_set_tile(wall_map *map, uint32_t x, uint32_t y, unsigned blocks);
bool wall_map_add(wall_map *map, pool *memory, const outline *shape, vec2 at, iron_fix facing);
bool wall_map_index(wall_map *map, pool *memory);

/* What the tile of column x and row y stops. Any may be asked for. */
static inline unsigned tile_blocks(const tile_map *tiles, int64_t x, int64_t y)
{
    unsigned blocks = 0;
    if ((uint64_t)x < tiles->columns && (uint64_t)y < tiles->rows) {
        size_t word = (size_t)y * tiles->words + (size_t)x / 64;
        for (unsigned kind = 0; kind < BLOCKS_KINDS; kind++) {
            blocks |= (unsigned)(tiles->bits[kind][word] >> (x % 64) & 1) << kind;
        }
    }
    return blocks;
}

/* Where the centre of a circle can be inside the bounds. If the circle is too wide for them, that is their middle. */
static inline aabb wall_map_room(const wall_map *map, iron_fix radius)
{
    if (!map->bounded) {
        return aabb_around((vec2){0, 0}, MAX_COORDINATE);
    }
    const aabb *bounds = &map->bounds;
    iron_fix x = fix_min(radius, (bounds->high.x - bounds->low.x) / 2);
    iron_fix y = fix_min(radius, (bounds->high.y - bounds->low.y) / 2);
    return (aabb){{coordinate_clamp(bounds->low.x + x), coordinate_clamp(bounds->low.y + y)},
                  {coordinate_clamp(bounds->high.x - x), coordinate_clamp(bounds->high.y - y)}};
}

#endif
