/* Which grid a search uses. That depends on the map, the radius and the two ends, and on nothing else.
 *
 * Cells are at most 0.6 of the radius where that is affordable: then no gap that the walker fits is lost. A map that
 * has bounds, and is not too large for such cells, is one grid. Any other is searched through a window round the two
 * ends. Windows come in levels, each twice as wide as the last: first by having more cells, and then larger ones. */
#ifndef SIM_SPACE_PATHS_FRAMES_H
#define SIM_SPACE_PATHS_FRAMES_H

#include "sim/space/paths/grid.h"

/* False if the map needs windows at this radius. */
bool frame_of_map(const wall_map *map, iron_fix radius, grid_frame *frame);

/* A cell for each tile. False if the map has no tiles, or needs windows at every radius. */
bool frame_of_tiles(const wall_map *map, grid_frame *frame);

/* The lowest level whose window has room round `ends`. */
unsigned window_level(const wall_map *map, iron_fix radius, aabb ends);
grid_frame window_frame(const wall_map *map, iron_fix radius, aabb ends, unsigned level);

/* Whether a window of that level has larger cells than the radius calls for. */
bool window_is_coarse(unsigned level);

/* No frame of this map has more frame_words(). */
size_t frames_most_words(const wall_map *map);

#endif
