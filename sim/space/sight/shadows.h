/* Takes from a block of fog the cells that walls hide from an eye, with just the result of asking walls_visible() about
 * each.
 *
 * The shadow of an edge that faces the eye lies within three lines: the edge, and the rays past its ends. So in each
 * row it is one run of cells, which is found with rounded numbers. Cells that are well inside a shadow are hidden, and
 * those well outside all of them are seen. Only the few that are too near a line to tell get the exact test. */
#ifndef SIM_SPACE_SIGHT_SHADOWS_H
#define SIM_SPACE_SIGHT_SHADOWS_H

#include "sim/space/sight/fog.h"

/* The lowest `count` bits of a word: none if it is negative, and all if it is over 64. */
static inline uint64_t bits_below(int64_t count)
{
    return count <= 0 ? 0 : count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* `gain` has at least one cell, and all are in range. `first` is the centre of the block's first cell, from the eye. */
void shadows_remove(const walls *obstacles, const eye *looking, vec2 first, iron_fix cell_size, fog_gain *gain);

#endif
