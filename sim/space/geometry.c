#include "sim/space/geometry.h"

vec2 heading(iron_fix degrees)
{
    return (vec2){fix_cos(degrees), fix_sin(degrees)};
}

iron_fix spot_angle(spot from, spot to, iron_fix if_same)
{
    return from.x == to.x && from.y == to.y ? if_same : angle_wrap(fix_atan2(to.y - from.y, to.x - from.x));
}

iron_fix spot_distance(spot from, spot to)
{
    return fix_hypot(to.x - from.x, to.y - from.y);
}

region region_of(iron_shape shape)
{
    region made = {shape, {0, 0}, {0, 0}, shape.length};
    if (shape.kind != IRON_SHAPE_CIRCLE) {
        made.ahead = heading(shape.facing);
    }
    if (shape.kind == IRON_SHAPE_CONE) {
        made.edge = heading(fix_min(shape.width / 2, 180 * FIX_ONE));
    } else if (shape.kind != IRON_SHAPE_CIRCLE) {
        made.reach = (shape.kind == IRON_SHAPE_BOX ? shape.length / 2 : shape.length) + shape.width / 2 + 2;
    }
    return made;
}

static bool cone_overlaps(const region *cone, vec2 at, iron_fix radius)
{
    /* A heading is right to a millionth, so a point exactly on an edge may seem this far off it. */
    iron_fix slack = 2 + (fix_abs(at.x) + fix_abs(at.y)) / FIX_ONE * 2;
    vec2 from_edge = vec2_along((vec2){at.x, fix_abs(at.y)}, cone->edge);
    if (from_edge.y <= 0 && (cone->edge.y != 0 || cone->edge.x < 0 || at.x >= 0)) {
        return true;
    }
    iron_fix nearest = fix_max(0, fix_min(from_edge.x, cone->shape.length));
    return vec2_in_circle((vec2){from_edge.x - nearest, from_edge.y}, radius + slack);
}

bool region_overlaps_near(const region *tested, vec2 at, iron_fix radius)
{
    const iron_shape *shape = &tested->shape;
    at = vec2_along(at, tested->ahead);
    if (shape->kind == IRON_SHAPE_CONE) {
        return cone_overlaps(tested, at, radius);
    }
    iron_fix start = shape->kind == IRON_SHAPE_BOX ? -shape->length / 2 : 0;
    iron_fix past_ends = fix_max(0, fix_max(start - at.x, at.x - start - shape->length));
    return vec2_in_circle((vec2){past_ends, fix_max(0, fix_abs(at.y) - shape->width / 2)}, radius);
}

ray ray_between(vec2 from, vec2 to, iron_fix radius)
{
    iron_fix length = fix_hypot(to.x - from.x, to.y - from.y);
    return (ray){from, {fix_div(to.x - from.x, length), fix_div(to.y - from.y, length)}, length, radius};
}

vec2 ray_point(const ray *path, iron_fix distance)
{
    vec2 moved = vec2_scaled(path->way, distance);
    return (vec2){coordinate_clamp(path->from.x + moved.x), coordinate_clamp(path->from.y + moved.y)};
}

iron_fix ray_meets_circle(const ray *path, vec2 centre, iron_fix radius)
{
    iron_fix reach = radius + path->radius;
    vec2 at = {centre.x - path->from.x, centre.y - path->from.y};
    if (vec2_in_circle(at, reach)) {
        return 0;
    }
    at = vec2_along(at, path->way);
    /* Without the slack, a point aimed at another point would miss it by the rounding of its heading. */
    if (at.x <= 0 || fix_abs(at.y) > reach + 2 + at.x / FIX_ONE * 2) {
        return -1;
    }
    iron_fix across = fix_min(fix_abs(at.y), reach);
    iron_fix distance = fix_max(0, at.x - fix_sqrt(fix_mul(reach - across, reach + across)));
    return distance <= path->length ? distance : -1;
}
