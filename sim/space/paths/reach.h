/* The cells that can be reached from one cell. Once they are known, a goal outside them needs no search to fail. */
#ifndef SIM_SPACE_PATHS_REACH_H
#define SIM_SPACE_PATHS_REACH_H

#include "sim/space/paths/grid.h"

/* A set bit is a cell that can be reached. The bits are laid out as the `rows` of a grid with this frame. */
typedef struct reach {
    grid_frame frame;
    uint64_t *rows;
} reach;

/* Scratch, with an entry for each word of the largest grid. */
typedef struct flood_queue {
    uint32_t *words;
    bool *is_waiting;
} flood_queue;

/* `from` is open. */
void reach_flood(reach *found, const grid *cells, cell from, const flood_queue *queue);

static inline const uint64_t *reach_row(const reach *cells, int32_t y)
{
    return cells->rows + (size_t)y * (size_t)words_for(cells->frame.width);
}

static inline bool reach_holds(const reach *cells, cell at)
{
    return bit_at(reach_row(cells, at.y), at.x);
}

/* The least box that holds them. */
cell_box reach_box(const reach *cells);

/* Replaces `found` with the cell nearest to `goal` that is at least `least` cells from it; of two, with the nearer to
 * the cell that `found` was. False if there is none. */
bool reach_nearest(const reach *cells, cell goal, int32_t least, cell *found);

#endif
