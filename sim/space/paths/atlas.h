/* What is worked out once for a map, and shared by every world that plays on it. */
#ifndef SIM_SPACE_PATHS_ATLAS_H
#define SIM_SPACE_PATHS_ATLAS_H

#include "sim/space/paths/corners.h"
#include "sim/space/paths/landmarks.h"
#include "sim/space/paths/paths.h"

struct path_atlas {
    const wall_map *map;
    tile_corners tile_corners;
    landmarks landmarks; /* with a `count` of 0 for none */
    ARRAY(grid) grids;   /* of the whole map's permanent walls, for as many radii as a budget allows */
    uint32_t radii;      /* how many different ones are expected */
    uint32_t corners;    /* of the permanent walls that are not tiles */
    aabb extent;         /* of all the permanent walls */
};

/* NULL if it has none for that radius. */
const grid *atlas_grid(const path_atlas *atlas, iron_fix radius);

/* Draws the walls of those `sorts` on a grid, in place of all that it had. */
void atlas_draw(grid *cells, const scene *around, unsigned sorts);

#endif
