#include "sim/space/paths/atlas.h"

#include "sim/space/paths/draw.h"
#include "sim/space/paths/frames.h"

enum { MOST_GRID_WORDS = 1 << 21, MOST_GRIDS = 32 };

const grid *atlas_grid(const path_atlas *atlas, iron_fix radius)
{
    for (uint32_t i = 0; i < atlas->grids.count; i++) {
        if (atlas->grids.at[i].radius == radius) {
            return &atlas->grids.at[i];
        }
    }
    return NULL;
}

void atlas_draw(grid *cells, const scene *around, unsigned sorts)
{
    grid_clear(cells);
    draw_walls(cells, around, sorts, frame_inside(&cells->frame));
    grid_finish(cells, (cell_box){{0, 0}, {cells->frame.width - 1, cells->frame.height - 1}});
}

static void measure_walls(path_atlas *atlas)
{
    const wall_map *map = atlas->map;
    const tile_map *tiles = &map->tiles;
    atlas->extent =
        tiles->rows ? (aabb){{0, 0}, {tiles->columns * tiles->size, tiles->rows * tiles->size}} : aabb_empty();
    for (uint32_t i = 0; i < map->walls.count; i++) {
        const wall *shape = &map->walls.at[i];
        if (shape->blocks & BLOCKS_WALK) {
            atlas->extent = aabb_union(atlas->extent, shape->box);
            atlas->corners += shape->radius ? CIRCLE_CORNERS / 4 : shape->count;
        }
    }
}

static bool make_landmarks(path_atlas *atlas, pool *memory, const scene *around)
{
    grid tiles = {0};
    if (atlas->tile_corners.count == 0 || !frame_of_tiles(atlas->map, &tiles.frame)) {
        return true;
    }
    tiles.rows = pool_take(memory, frame_words(&tiles.frame), sizeof *tiles.rows);
    if (!tiles.rows) {
        return false;
    }
    grid_clear(&tiles);
    draw_walls(&tiles, around, WALLS_TILES, frame_inside(&tiles.frame));
    return landmarks_make(&atlas->landmarks, memory, &tiles);
}

/* True also if the map needs windows at that radius, or the budget of `words` is spent. */
static bool add_grid(path_atlas *atlas, pool *memory, const scene *around, iron_fix radius, size_t *words)
{
    grid made = {.radius = radius};
    if (!frame_of_map(atlas->map, radius, &made.frame) || *words < 2 * frame_words(&made.frame)) {
        return true;
    }
    *words -= 2 * frame_words(&made.frame);
    made.rows = pool_take(memory, frame_words(&made.frame), sizeof *made.rows);
    made.columns = pool_take(memory, frame_words(&made.frame), sizeof *made.columns);
    if (!made.rows || !made.columns) {
        return false;
    }
    atlas_draw(&made, around, WALLS_TILES | WALLS_PERMANENT);
    return APPEND(memory, atlas->grids, &made) != NULL;
}

static bool is_repeated(const iron_fix *radii, uint32_t index)
{
    uint32_t first = 0;
    while (radii[first] != radii[index]) {
        first++;
    }
    return first < index;
}

const path_atlas *path_atlas_make(pool *memory, const wall_map *map, const iron_fix *radii, uint32_t count,
                                  bool (*may_go_on)(void *user), void *user)
{
    path_atlas *atlas = pool_take(memory, 1, sizeof *atlas);
    if (!atlas) {
        return NULL;
    }
    const walls permanent = {.map = map};
    const scene around = {&permanent, &atlas->tile_corners, stops_walker(0)};
    size_t words = MOST_GRID_WORDS;
    atlas->map = map;
    measure_walls(atlas);
    bool is_made =
        tile_corners_make(&atlas->tile_corners, memory, &map->tiles) && make_landmarks(atlas, memory, &around);
    for (uint32_t i = 0; is_made && i < count && atlas->radii < MOST_GRIDS; i++) {
        if (!is_repeated(radii, i)) {
            atlas->radii++;
            is_made = (!may_go_on || may_go_on(user)) && add_grid(atlas, memory, &around, radii[i], &words);
        }
    }
    return is_made ? atlas : NULL;
}
