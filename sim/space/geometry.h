/* Points, shapes and straight paths in the plane, in fixed point. Shapes are planar: z is only carried along.
 *
 * Every coordinate and length is clamped to MAX_COORDINATE on its way in, so plain sums of a few cannot overflow. */
#ifndef SIM_SPACE_GEOMETRY_H
#define SIM_SPACE_GEOMETRY_H

#include "sim/core/fix.h"

#include <ironstep/obstacle.h>
#include <ironstep/rules.h>

#define MAX_COORDINATE INT64_C(1000000000000)

typedef iron_point vec2;

/* Where something is and how it faces. The rest means nothing unless it is `placed`. */
typedef struct spot {
    iron_fix x, y, z, facing;
    bool placed;
} spot;

static inline iron_fix coordinate_clamp(iron_fix value)
{
    return fix_max(-MAX_COORDINATE, fix_min(value, MAX_COORDINATE));
}

static inline iron_fix length_clamp(iron_fix value)
{
    return fix_max(0, fix_min(value, MAX_COORDINATE));
}

/* The same direction, above -180 and up to 180. */
static inline iron_fix angle_wrap(iron_fix degrees)
{
    if (degrees > -180 * FIX_ONE && degrees <= 180 * FIX_ONE) {
        return degrees;
    }
    iron_fix wrapped = fix_mod(degrees, 360 * FIX_ONE);
    return wrapped > 180 * FIX_ONE ? wrapped - 360 * FIX_ONE : wrapped;
}

/* The vector of length 1 that points that way. */
vec2 heading(iron_fix degrees);

/* Whether neither of its parts is further than `reach`, which is not negative, from 0. */
static inline bool vec2_in_square(vec2 v, iron_fix reach)
{
    return (uint64_t)(v.x + reach) <= (uint64_t)(2 * reach) && (uint64_t)(v.y + reach) <= (uint64_t)(2 * reach);
}

/* On the raw integers, so that a point on the edge is inside and one a millionth past it is not. */
static inline bool vec2_in_circle(vec2 v, iron_fix radius)
{
    return vec2_in_square(v, radius) &&
           (radius <= INT32_MAX ? v.x * v.x + v.y * v.y <= radius * radius : fix_hypot(v.x, v.y) <= radius);
}

static inline vec2 vec2_scaled(vec2 way, iron_fix by)
{
    return (vec2){fix_mul(way.x, by), fix_mul(way.y, by)};
}

/* A vector as its parts along `way`, which has length 1, and to the left of it. */
static inline vec2 vec2_along(vec2 v, vec2 way)
{
    return (vec2){fix_mul(v.x, way.x) + fix_mul(v.y, way.y), fix_mul(v.y, way.x) - fix_mul(v.x, way.y)};
}

/* The angle from one spot to another, or `if_same`. */
iron_fix spot_angle(spot from, spot to, iron_fix if_same);
iron_fix spot_distance(spot from, spot to);

/* A shape, ready for testing many circles against. */
typedef struct region {
    iron_shape shape;
    vec2 ahead, edge;
    iron_fix reach; /* of its furthest point from its position */
} region;

region region_of(iron_shape shape);

/* For a shape that is no circle, and a circle within its reach. `at` is from the shape's position. */
bool region_overlaps_near(const region *tested, vec2 at, iron_fix radius);

static inline bool region_overlaps(const region *tested, vec2 centre, iron_fix radius)
{
    vec2 at = {centre.x - tested->shape.position.x, centre.y - tested->shape.position.y};
    return vec2_in_circle(at, tested->reach + radius) &&
           (tested->shape.kind == IRON_SHAPE_CIRCLE || region_overlaps_near(tested, at, radius));
}

/* The path of a circle. `way` has length 1. */
typedef struct ray {
    vec2 from, way;
    iron_fix length, radius;
} ray;

ray ray_between(vec2 from, vec2 to, iron_fix radius);
vec2 ray_point(const ray *path, iron_fix distance);

/* How far along it first touches a circle: 0 if it starts inside, and -1 if it never does. */
iron_fix ray_meets_circle(const ray *path, vec2 centre, iron_fix radius);

#endif
