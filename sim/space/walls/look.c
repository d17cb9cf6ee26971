/* Questions about places and lines of sight. */
#include "sim/space/walls/edge.h"

typedef struct circle_test {
    vec2 centre;
    iron_fix radius;
} circle_test;

static bool overlaps_circle(void *context, const wall *found)
{
    const circle_test *tested = context;
    return wall_overlaps(found, tested->centre, tested->radius);
}

bool walls_free(const walls *all, vec2 at, iron_fix radius, wall_filter counted)
{
    aabb inner = aabb_grown(all->map->bounds, -radius);
    if (all->map->bounded && !aabb_holds(&inner, at)) {
        return false;
    }
    circle_test tested = {at, radius};
    probe around = probe_in(aabb_around(at, skin_or(radius) - 1));
    return !walls_search(all, &around, counted, WALLS_EVERY, overlaps_circle, &tested);
}

static bool holds_point(void *context, const wall *found)
{
    return wall_holds(found, *(const vec2 *)context);
}

static bool is_inside_wall(const walls *all, vec2 at, wall_filter counted)
{
    probe here = probe_in(aabb_around(at, 0));
    return walls_search(all, &here, counted, WALLS_EVERY, holds_point, &at);
}

static bool shrink_to_fit(void *context, const edge *side)
{
    circle_test *fitted = context;
    if (edge_overlaps(side, fitted->centre, fitted->radius)) {
        /* The rounded distance is within 2 of the true one. */
        vec2 offset = vec2_minus(segment_nearest(side->a, side->b, fitted->centre), fitted->centre);
        fitted->radius = fix_max(0, fix_hypot(offset.x, offset.y) - side->thickness + 2);
        while (fitted->radius > 0 && edge_overlaps(side, fitted->centre, fitted->radius)) {
            fitted->radius--;
        }
    }
    return fitted->radius == 0;
}

iron_fix walls_clearance(const walls *all, vec2 at, iron_fix most, wall_filter counted)
{
    if (is_inside_wall(all, at, counted)) {
        return 0;
    }
    circle_test fitted = {at, most};
    probe around = probe_in(aabb_around(at, most));
    walls_search_edges(all, &around, counted, shrink_to_fit, &fitted);
    return fitted.radius;
}

typedef struct sight_line {
    vec2 from, to, middle;
    probe along;
    edge *hider;
} sight_line;

/* Every gap between two walls is narrowest at a corner or a round wall, so only those need a skin. That leaves a point
 * on a wall's face visible. An edge's other corner is the next one's first. */
static bool edge_hides(void *context, const edge *side)
{
    const sight_line *line = context;
    bool hides = segments_cross(line->from, line->to, side->a, side->b) ||
                 segment_is_near(line->from, line->to, side->a, side->thickness + WALL_SKIN);
    if (hides) {
        *line->hider = *side;
    }
    return hides;
}

/* A line that meets no edge of a wall is wholly inside it, or wholly outside. */
static bool wall_hides(void *context, const wall *found)
{
    sight_line *line = context;
    return wall_search_edges(found, &line->along, edge_hides, line) || wall_holds(found, line->middle);
}

bool walls_hide(const walls *all, vec2 from, vec2 to, wall_filter counted, edge *hider)
{
    sight_line line = {from, to, {(from.x + to.x) / 2, (from.y + to.y) / 2}, probe_along(from, to, WALL_SKIN), hider};
    return walls_search(all, &line.along, counted, WALLS_EVERY, wall_hides, &line);
}

bool walls_visible(const walls *all, vec2 from, vec2 to, wall_filter counted)
{
    edge unused;
    return !walls_hide(all, from, to, counted, &unused);
}

/* Points round a wall: the two sides of a circle, or the corners and the middles of the edges of a polygon. */
static vec2 point_round(const wall *shown, vec2 from, uint32_t index)
{
    if (shown->count == 1) {
        vec2 aside = vec2_left(vec2_minus(from, shown->corners[0]));
        return vec2_plus(shown->corners[0], bearing_times(bearing_of(aside), index ? shown->radius : -shown->radius));
    }
    edge side = wall_edge(shown, index / 2);
    return index % 2 ? side.a : point_between(side.a, side.b, WHOLE_WAY / 2);
}

bool walls_show(const walls *all, vec2 from, const wall *shown, wall_filter counted)
{
    bool seen = walls_visible(all, from, wall_nearest(shown, from), counted);
    for (uint32_t i = 0; !seen && i < 2 * shown->count; i++) {
        seen = walls_visible(all, from, point_round(shown, from, i), counted);
    }
    return seen;
}
