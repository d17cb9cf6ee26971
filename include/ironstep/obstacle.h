/* Every obstacle, for a renderer: those of the map, its tiles, and the units that are obstacles. */
#ifndef IRONSTEP_OBSTACLE_H
#define IRONSTEP_OBSTACLE_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What an obstacle stops, as bits. */
typedef enum iron_blocks { IRON_BLOCKS_WALK = 1, IRON_BLOCKS_SHOTS = 2, IRON_BLOCKS_SIGHT = 4 } iron_blocks;

/* Fixed. */
typedef struct iron_point {
    iron_fix x, y;
} iron_point;

/* A polygon or a circle, where it stands. A box comes as a polygon. */
typedef struct iron_obstacle_info {
    iron_unit unit; /* nobody, for one of the map */
    uint32_t blocks;
    const iron_point *corners; /* anticlockwise, and perhaps concave. A circle has one, its centre */
    uint32_t corner_count;
    iron_fix radius; /* of a circle */
} iron_obstacle_info;

typedef void iron_obstacle_visitor(void *user, const iron_obstacle_info *info);

/* Visits the `obstacles` of the map, in the order of the rules. */
IRON_API void iron_rules_obstacles(const iron_rules *rules, iron_obstacle_visitor *visit, void *user);

/* Visits the units that are obstacles, oldest first. */
IRON_API void iron_world_obstacles(const iron_world *world, iron_obstacle_visitor *visit, void *user);

/* The tile of column c and row r is the square from x = c * size, y = r * size. */
typedef struct iron_tiles_info {
    iron_fix size;
    uint32_t columns, rows;
} iron_tiles_info;

/* NULL if the map has no tiles. */
IRON_API const iron_tiles_info *iron_rules_tiles(const iron_rules *rules);

/* What a tile blocks: 0 for an open one, and outside the tiles. */
IRON_API uint32_t iron_rules_tile(const iron_rules *rules, uint32_t column, uint32_t row);

#ifdef __cplusplus
}
#endif

#endif
