/* Lines of sight to one target, with just the result of walls_visible() and mostly without its search.
 *
 * A unit that is behind a wall stays behind it for many ticks, and from many eyes. So each target has a hint: the edge
 * that last hid it, which is tried first. A hint is part of the permanent map, so it is true whenever and for whomever
 * it was found, and nothing needs to forget it after a rewind. */
#ifndef SIM_SPACE_SIGHT_LINES_H
#define SIM_SPACE_SIGHT_LINES_H

#include "sim/space/walls/edge.h"

/* An edge or a round wall that blocks sight. All zero is no hint. */
typedef struct line_hint {
    vec2 a, b;
    iron_fix thickness;
} line_hint;

bool line_is_clear(const walls *all, vec2 from, vec2 to, wall_filter counted, line_hint *hint);

#endif
