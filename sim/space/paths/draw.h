/* Drawing walls on a grid, and closing the gaps between them that are too narrow for its radius.
 *
 * Two walls are nearest each other at a corner of one of them, so it is enough to look for gaps from corners. A line
 * across such a gap lies wholly within the radius of its two ends, where the walker cannot be. So drawing more of them
 * than are needed does no harm. Drawing only ever blocks cells, so its order does not matter either. */
#ifndef SIM_SPACE_PATHS_DRAW_H
#define SIM_SPACE_PATHS_DRAW_H

#include "sim/space/paths/corners.h"
#include "sim/space/paths/grid.h"

/* Draws the walls of those `sorts` on the cells of `box`, and closes the gaps between them and any other wall. It
 * writes only the grid's `rows`. */
void draw_walls(grid *cells, const scene *around, unsigned sorts, cell_box box);

#endif
