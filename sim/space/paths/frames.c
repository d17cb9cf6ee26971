#include "sim/space/paths/frames.h"

#include "sim/space/paths/bend.h"

enum {
    MOST_SPLIT = 4,
    LEAST_WINDOW = 256, /* cells to a side */
    FINE_LEVELS = 3,
    MOST_CELLS = LEAST_WINDOW << (FINE_LEVELS - 1), /* to a side, but where tiles need more */
    MOST_TILES = MAX_TILES_A_SIDE + 64,             /* that the bounds of one grid may span */
};

/* A cell is this length times a power of 2, so that its borders fall on those of tiles, or else on round numbers. */
static iron_fix base_length(const wall_map *map)
{
    return map->tiles.rows > 0 ? map->tiles.size : FIX_ONE / 64;
}

/* The power of 2 that gives the largest cell of at most 0.6 of the radius. */
static int fine_power(const wall_map *map, iron_fix radius)
{
    int power = -MOST_SPLIT;
    while (5 * (base_length(map) << (power + 1 + MOST_SPLIT)) <= 3 * (radius << MOST_SPLIT)) {
        power++;
    }
    return power;
}

static int64_t floor_quotient(int64_t a, int64_t b)
{
    return (a - fix_mod(a, b)) / b;
}

/* The frame that covers an area, or false if that takes more than `most` cells to a side. */
static bool frame_over(const wall_map *map, aabb area, int power, int64_t most, grid_frame *frame)
{
    unsigned split = power < 0 ? (unsigned)-power : 0;
    iron_fix span = base_length(map) * (INT64_C(1) << (power < 0 ? 0 : power));
    vec2 origin = {floor_quotient(area.low.x, span) * span, floor_quotient(area.low.y, span) * span};
    int64_t across = fix_max(1, (((area.high.x - origin.x) << split) + span - 1) / span);
    int64_t up = fix_max(1, (((area.high.y - origin.y) << split) + span - 1) / span);
    if (across > most || up > most) {
        return false;
    }
    *frame = (grid_frame){origin, span, split, (int32_t)across + 2, (int32_t)up + 2};
    return true;
}

bool frame_of_tiles(const wall_map *map, grid_frame *frame)
{
    return map->bounded && map->tiles.rows > 0 && frame_over(map, map->bounds, 0, MOST_TILES, frame);
}

/* How many times the tiles of a map with that many to a side are halved. */
static int tile_split(const wall_map *map, int32_t side, iron_fix radius)
{
    bool is_point = radius <= BEND_LEAST_RADIUS;
    int32_t most = is_point ? MOST_CELLS / 2 : MOST_CELLS;
    /* A walker that is wider than a tile needs half tiles to find each gap that it fits, until it is far wider. */
    int split = 2 * radius > map->tiles.size || (!is_point && side <= MOST_CELLS) ? 1 : 0;
    while (split < MOST_SPLIT && side << (split + 1) <= most) {
        split++;
    }
    return (int)fix_max(0, fix_min(split, -fine_power(map, radius)));
}

/* One grid is so much quicker than windows that it is worth cells as large as the radius. */
static bool stretch_over_map(const wall_map *map, iron_fix radius, grid_frame *frame)
{
    vec2 size = {map->bounds.high.x - map->bounds.low.x, map->bounds.high.y - map->bounds.low.y};
    iron_fix span = fix_max(size.x, size.y) / MOST_CELLS + 1;
    *frame = (grid_frame){map->bounds.low, span, 0, (int32_t)(size.x / span) + 3, (int32_t)(size.y / span) + 3};
    return map->tiles.rows == 0 && span <= (radius > BEND_LEAST_RADIUS ? radius : FIX_ONE / 4 + 1);
}

bool frame_of_map(const wall_map *map, iron_fix radius, grid_frame *frame)
{
    if (frame_of_tiles(map, frame)) {
        int split = tile_split(map, (int32_t)fix_max(frame->width, frame->height) - 2, radius);
        return frame_over(map, map->bounds, -split, 2 * MOST_TILES, frame);
    }
    return map->bounded && (frame_over(map, map->bounds, fine_power(map, radius), MOST_CELLS, frame) ||
                            stretch_over_map(map, radius, frame));
}

size_t frames_most_words(const wall_map *map)
{
    grid_frame largest = {.width = MOST_CELLS + 2, .height = MOST_CELLS + 2};
    grid_frame tiles;
    if (frame_of_tiles(map, &tiles)) {
        int split =
            (int)fix_max(1, tile_split(map, (int32_t)fix_max(tiles.width, tiles.height) - 2, BEND_LEAST_RADIUS + 1));
        split = (int)fix_max(split, tile_split(map, (int32_t)fix_max(tiles.width, tiles.height) - 2, 0));
        largest.width = ((tiles.width - 2) << split) + 2;
        largest.height = ((tiles.height - 2) << split) + 2;
    }
    return frame_words(&largest);
}

bool window_is_coarse(unsigned level)
{
    return level >= FINE_LEVELS;
}

static int window_power(const wall_map *map, iron_fix radius, unsigned level)
{
    return fine_power(map, radius) + (window_is_coarse(level) ? (int)(level + 1 - FINE_LEVELS) : 0);
}

static iron_fix window_width(const wall_map *map, iron_fix radius, unsigned level)
{
    return base_length(map) * (LEAST_WINDOW >> MOST_SPLIT) << (fine_power(map, radius) + MOST_SPLIT + (int)level);
}

unsigned window_level(const wall_map *map, iron_fix radius, aabb ends)
{
    unsigned level = 0;
    while (window_width(map, radius, level) < 2 * fix_max(ends.high.x - ends.low.x, ends.high.y - ends.low.y)) {
        level++;
    }
    return level;
}

grid_frame window_frame(const wall_map *map, iron_fix radius, aabb ends, unsigned level)
{
    /* Windows lie at steps of a quarter of their width, so that searches near each other share one. */
    iron_fix width = window_width(map, radius, level);
    vec2 low = {floor_quotient((ends.low.x + ends.high.x) / 2, width / 4) * (width / 4) - width / 8 * 3,
                floor_quotient((ends.low.y + ends.high.y) / 2, width / 4) * (width / 4) - width / 8 * 3};
    aabb area = {low, {low.x + width, low.y + width}};
    int power = window_power(map, radius, level);
    grid_frame frame = {0};
    int64_t cells = level < FINE_LEVELS ? LEAST_WINDOW << level : MOST_CELLS;
    if (map->bounded && frame_over(map, map->bounds, power, cells, &frame)) {
        return frame;
    }
    if (map->bounded) {
        area = (aabb){aabb_clamp(&map->bounds, area.low), aabb_clamp(&map->bounds, area.high)};
    }
    frame_over(map, area, power, MOST_CELLS, &frame);
    return frame;
}
