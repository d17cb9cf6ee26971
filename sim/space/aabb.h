/* Boxes whose sides are parallel to the axes. Their edges belong to them. */
#ifndef SIM_SPACE_AABB_H
#define SIM_SPACE_AABB_H

#include "sim/space/geometry.h"

typedef struct aabb {
    vec2 low, high;
} aabb;

/* Holds everything that a map can hold. */
static inline aabb aabb_everywhere(void)
{
    return (aabb){{-4 * MAX_COORDINATE, -4 * MAX_COORDINATE}, {4 * MAX_COORDINATE, 4 * MAX_COORDINATE}};
}

/* Overlaps nothing, and adds nothing to a union. */
static inline aabb aabb_empty(void)
{
    return (aabb){{64 * MAX_COORDINATE, 64 * MAX_COORDINATE}, {-64 * MAX_COORDINATE, -64 * MAX_COORDINATE}};
}

static inline aabb aabb_around(vec2 centre, iron_fix reach)
{
    return (aabb){{centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach}};
}

static inline aabb aabb_between(vec2 a, vec2 b)
{
    return (aabb){{fix_min(a.x, b.x), fix_min(a.y, b.y)}, {fix_max(a.x, b.x), fix_max(a.y, b.y)}};
}

static inline aabb aabb_grown(aabb box, iron_fix by)
{
    return (aabb){{box.low.x - by, box.low.y - by}, {box.high.x + by, box.high.y + by}};
}

static inline aabb aabb_union(aabb a, aabb b)
{
    return (aabb){{fix_min(a.low.x, b.low.x), fix_min(a.low.y, b.low.y)},
                  {fix_max(a.high.x, b.high.x), fix_max(a.high.y, b.high.y)}};
}

static inline bool aabb_overlaps(const aabb *a, const aabb *b)
{
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y && b->low.y <= a->high.y;
}

static inline bool aabb_holds(const aabb *box, vec2 at)
{
    return box->low.x <= at.x && at.x <= box->high.x && box->low.y <= at.y && at.y <= box->high.y;
}

/* Anticlockwise from the lowest. */
static inline void aabb_corners(const aabb *box, vec2 corners[4])
{
    corners[0] = box->low;
    corners[1] = (vec2){box->high.x, box->low.y};
    corners[2] = box->high;
    corners[3] = (vec2){box->low.x, box->high.y};
}

/* The point of the box that is nearest to `at`. */
static inline vec2 aabb_clamp(const aabb *box, vec2 at)
{
    return (vec2){fix_max(box->low.x, fix_min(at.x, box->high.x)), fix_max(box->low.y, fix_min(at.y, box->high.y))};
}

#endif
