/* Lower bounds on the distance between two tiles, which keep a search out of dead ends.
 *
 * A few tiles far from each other are landmarks, and every tile knows its walking distance from each. Two tiles are at
 * least as far apart as their distances from a landmark differ. Other walls and a walker's radius only make ways
 * longer, so one table, made from the tiles alone, serves every radius and is never changed. */
#ifndef SIM_SPACE_PATHS_LANDMARKS_H
#define SIM_SPACE_PATHS_LANDMARKS_H

#include "sim/space/paths/grid.h"

/* What a move to the next cell costs. */
enum { COST_STRAIGHT = 5, COST_DIAGONAL = 7 };
enum { MOST_LANDMARKS = 8 };

typedef struct landmarks {
    uint32_t count; /* fewer on the largest maps, to bound the table's size */
    int32_t width;
    uint16_t *costs; /* `count` for each cell, row by row */
} landmarks;

/* `tiles` has a cell for each tile. False without memory. */
bool landmarks_make(landmarks *made, pool *memory, const grid *tiles);

/* The costs of the tile that holds a cell, in a grid that has 2^split cells to the side of a tile. */
static inline const uint16_t *landmarks_at(const landmarks *table, cell at, unsigned split)
{
    size_t x = (size_t)((at.x - 1) >> split) + 1;
    size_t y = (size_t)((at.y - 1) >> split) + 1;
    return table->costs + (y * (size_t)table->width + x) * table->count;
}

#endif
