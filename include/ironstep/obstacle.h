/* Every obstacle, for a renderer: those of the map, its tiles, and the units that are obstacles. */
#ifndef IRONSTEP_OBSTACLE_H
#define IRONSTEP_OBSTACLE_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Bits of what an obstacle or a tile stops. */
enum { IRON_BLOCKS_WALK = 1, IRON_BLOCKS_SHOTS = 2, IRON_BLOCKS_SIGHT = 4 };

/* A place on the ground. Fixed. */
typedef struct iron_point {
    iron_fix x, y;
} iron_point;

/* A polygon or a circle, where it stands. A box comes as a polygon. */
typedef struct iron_obstacle_info {
    iron_unit unit;            /* the unit that is this obstacle; nobody if it belongs to the map */
    uint32_t blocks;           /* IRON_BLOCKS_ bits */
    const iron_point *corners; /* anticlockwise, and perhaps concave. A circle has one, its centre */
    uint32_t corner_count;
    iron_fix radius; /* of a circle; 0 for a polygon */
} iron_obstacle_info;

typedef void iron_obstacle_visitor(void *user, const iron_obstacle_info *info);

/* Visits the `obstacles` of the map, in the order of the rules. */
IRON_API void iron_rules_obstacles(const iron_rules *rules, iron_obstacle_visitor *visit, void *user);

/* Visits the units that are obstacles, oldest first. */
IRON_API void iron_world_obstacles(const iron_world *world, iron_obstacle_visitor *visit, void *user);

/* The tile of column c and row r is the square from x = c * size, y = r * size. */
typedef struct iron_tiles_info {
    iron_fix size; /* the side of one tile */
    uint32_t columns, rows;
} iron_tiles_info;

/* NULL unless the rules have `space.tiles`. Valid as long as they are. */
IRON_API const iron_tiles_info *iron_rules_tiles(const iron_rules *rules);

/* The IRON_BLOCKS_ bits of a tile: 0 for an open one, and outside the tiles. */
IRON_API uint32_t iron_rules_tile(const iron_rules *rules, uint32_t column, uint32_t row);

#ifdef __cplusplus
}
#endif

#endif
