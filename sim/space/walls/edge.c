#include "sim/space/walls/edge.h"

#include "base/compiler.h"
#include "sim/core/fix_fine.h"

/* Whether the parts of two vectors are so small that a sum of a few of their products fits in 64 bits. */
static inline bool are_short(vec2 one, vec2 other)
{
    const int64_t most = INT64_C(1) << 29;
    return (uint64_t)((one.x + most) | (one.y + most) | (other.x + most) | (other.y + most)) < 2 * (uint64_t)most;
}

static inline bool short_segment_is_near(vec2 along, vec2 offset, iron_fix distance)
{
    int64_t ahead = along.x * offset.x + along.y * offset.y;
    int64_t length_squared = along.x * along.x + along.y * along.y;
    if (ahead <= 0 || ahead >= length_squared) {
        vec2 from_end = ahead <= 0 ? offset : vec2_minus(offset, along);
        return from_end.x * from_end.x + from_end.y * from_end.y < distance * distance;
    }
    uint64_t across = fix_magnitude(along.x * offset.y - along.y * offset.x);
    return wide_less(wide_product(across, across),
                     wide_product((uint64_t)(distance * distance), (uint64_t)length_squared));
}

bool segment_is_near(vec2 a, vec2 b, vec2 at, iron_fix distance)
{
    vec2 along = vec2_minus(b, a);
    vec2 offset = vec2_minus(at, a);
    if (USUALLY(are_short(along, offset) && (uint64_t)distance <= INT32_MAX)) {
        return short_segment_is_near(along, offset, distance);
    }
    wide ahead = exact_dot(along, offset);
    if (exact_sign(ahead) <= 0) {
        return exact_shorter(offset, distance);
    }
    wide length_squared = exact_dot(along, along);
    if (!wide_less(ahead, length_squared)) {
        return exact_shorter(vec2_minus(at, b), distance);
    }
    /* The cross product is the distance from the line, times the length. */
    wide across = exact_abs(exact_cross(along, offset));
    return exact_products_less(across, across, exact_product(distance, distance), length_squared);
}

bool segments_cross(vec2 a, vec2 b, vec2 c, vec2 d)
{
    return exact_side(a, b, c) * exact_side(a, b, d) < 0 && exact_side(c, d, a) * exact_side(c, d, b) < 0;
}

/* The same, when `c` is known not to be near the first. */
static bool comes_near(vec2 a, vec2 b, vec2 c, vec2 d, iron_fix distance)
{
    return segment_is_near(a, b, d, distance) || segments_cross(a, b, c, d) || segment_is_near(c, d, a, distance) ||
           segment_is_near(c, d, b, distance);
}

bool segments_are_near(vec2 a, vec2 b, vec2 c, vec2 d, iron_fix distance)
{
    return segment_is_near(a, b, c, distance) || comes_near(a, b, c, d, distance);
}

/* The end of an edge that is its nearest point to `at`, or NULL if that lies between its ends. */
static const vec2 *nearest_corner(const edge *side, vec2 at)
{
    vec2 along = vec2_minus(side->b, side->a);
    if (exact_sign(exact_dot(along, vec2_minus(at, side->a))) < 0 || vec2_equal(side->a, side->b)) {
        return &side->a;
    }
    return exact_sign(exact_dot(along, vec2_minus(at, side->b))) > 0 ? &side->b : NULL;
}

/* At right angles to the edge, on the side where `at` is; or out of its wall, if `at` is on it. */
static vec2 face_normal(const edge *side, vec2 at)
{
    bool inner = exact_side(side->a, side->b, at) > 0;
    return vec2_left(inner ? vec2_minus(side->b, side->a) : vec2_minus(side->a, side->b));
}

bool edge_stops(const edge *side, vec2 from, vec2 to, iron_fix radius)
{
    if (!edge_overlaps(side, from, radius)) {
        return comes_near(side->a, side->b, from, to, radius + side->thickness);
    }
    /* An edge is convex, so a straight path that does not come nearer at once never does. */
    const vec2 *corner = nearest_corner(side, from);
    vec2 away = corner ? vec2_minus(from, *corner) : face_normal(side, from);
    return exact_sign(exact_dot(away, vec2_minus(to, from))) < 0;
}

vec2 segment_nearest(vec2 a, vec2 b, vec2 at)
{
    vec2 along = vec2_minus(b, a);
    return point_between(a, b, exact_fraction(exact_dot(along, vec2_minus(at, a)), exact_dot(along, along)));
}

/* When a point on the path comes within `reach` of the edge's whole line. 0 if it is that near from the start. */
static int64_t fraction_to_line(const edge *side, vec2 from, vec2 to, iron_fix reach)
{
    bearing normal = bearing_of(face_normal(side, from));
    wide gap = wide_add(exact_dot(normal.way, vec2_minus(from, side->a)), exact_product(-reach, normal.length));
    wide closing = exact_dot(normal.way, vec2_minus(from, to));
    return exact_sign(closing) > 0 ? exact_fraction(gap, closing) : 0;
}

static int64_t fraction_to_corner(vec2 corner, vec2 from, vec2 to, iron_fix reach)
{
    bearing way = bearing_of(vec2_minus(to, from));
    vec2 offset = vec2_minus(corner, from);
    iron_fix aside = fix_min(reach, fix_abs(bearing_part(bearing_left(way), offset)));
    iron_fix distance = bearing_part(way, offset) - fix_leg(reach, aside);
    return exact_fraction(exact_product(distance, way.length), exact_dot(way.way, vec2_minus(to, from)));
}

impact edge_impact(const edge *side, vec2 from, vec2 to, iron_fix radius)
{
    iron_fix reach = radius + side->thickness;
    impact met = {0, *side, false, {0, 0}};
    if (!vec2_equal(side->a, side->b)) {
        met.fraction = fraction_to_line(side, from, to, reach);
    }
    const vec2 *corner = nearest_corner(side, point_between(from, to, met.fraction));
    if (corner) {
        /* The line is never met later than the corner, whatever the rounding says. */
        met.fraction = fix_max(met.fraction, fraction_to_corner(*corner, from, to, reach));
        met.on_corner = true;
        met.corner = *corner;
    }
    return met;
}

vec2 impact_normal(const impact *met, vec2 at)
{
    return met->on_corner ? vec2_minus(at, met->corner) : face_normal(&met->with, at);
}
