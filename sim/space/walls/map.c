#include "sim/space/walls/edge.h"

#include "base/invariant.h"

/* With more corners than this, a polygon gets an index of its own. */
enum { FEW_CORNERS = 12 };

bool wall_map_make_tiles(wall_map *map, pool *memory, iron_fix size, uint32_t columns, uint32_t rows)
{
    INVARIANT(size > 0 && columns <= MAX_TILES_A_SIDE && rows <= MAX_TILES_A_SIDE);
    tile_map made = {size, UINT64_MAX / (uint64_t)size, columns, rows, (columns + 63) / 64, {NULL}};
    for (unsigned kind = 0; kind < BLOCKS_KINDS; kind++) {
        made.bits[kind] = pool_take(memory, (size_t)made.words * rows, sizeof(uint64_t));
        if (!made.bits[kind]) {
            return false;
        }
    }
    map->tiles = made;
    map->tiles_info = (iron_tiles_info){size, columns, rows};
    return true;
}

void wall_map_set_tile(wall_map *map, uint32_t x, uint32_t y, unsigned blocks)
{
    INVARIANT(x < map->tiles.columns && y < map->tiles.rows);
    uint64_t bit = UINT64_C(1) << x % 64;
    for (unsigned kind = 0; kind < BLOCKS_KINDS; kind++) {
        uint64_t *word = &map->tiles.bits[kind][y * map->tiles.words + x / 64];
        *word = blocks >> kind & 1 ? *word | bit : *word & ~bit;
    }
}

/* Edges that follow each other are near each other, so they need no sorting. */
static const box_tree *index_edges(const wall *shape, pool *memory)
{
    box_tree *tree = pool_take(memory, 1, sizeof *tree);
    aabb *nodes = pool_take(memory, box_tree_size(shape->count), sizeof *nodes);
    if (!tree || !nodes) {
        return NULL;
    }
    for (uint32_t i = 0; i < shape->count; i++) {
        edge side = wall_edge(shape, i);
        nodes[i] = aabb_between(side.a, side.b);
    }
    tree->nodes = nodes;
    box_tree_build(tree, shape->count);
    return tree;
}

bool wall_map_add(wall_map *map, pool *memory, const outline *shape, vec2 at, iron_fix facing)
{
    vec2 *corners = pool_take(memory, outline_corners(shape), sizeof *corners);
    if (!corners) {
        return false;
    }
    wall added = wall_of(shape, at, facing, corners);
    added.edges = added.count > FEW_CORNERS ? index_edges(&added, memory) : NULL;
    return APPEND(memory, map->walls, &added) != NULL;
}

static aabb box_of_wall(const void *list, uint32_t number)
{
    return ((const wall *)list)[number].box;
}

bool wall_map_index(wall_map *map, pool *memory)
{
    return box_index_make(&map->index, memory, map->walls.at, map->walls.count, box_of_wall);
}
