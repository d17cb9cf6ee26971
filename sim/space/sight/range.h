/* The one test of distance that eyes and fog share. */
#ifndef SIM_SPACE_SIGHT_RANGE_H
#define SIM_SPACE_SIGHT_RANGE_H

#include "sim/space/walls/exact.h"

/* Exact at any size: a point at just that distance is in range, and one a millionth further is not. */
static ALWAYS_INLINE bool is_in_range(vec2 offset, iron_fix range)
{
    if (!vec2_in_square(offset, range)) {
        return false;
    }
    return USUALLY(range <= INT32_MAX) ? offset.x * offset.x + offset.y * offset.y <= range * range
                                       : !wide_less(exact_product(range, range), exact_dot(offset, offset));
}

#endif
