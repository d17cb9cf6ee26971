#include "sim/space/walls/edge.h"

#include "base/hash.h"
#include "sim/core/fix_fine.h"

/* ---- Making one */

static bool is_in_a_line(const outline *shape)
{
    for (uint32_t i = 2; i < shape->count; i++) {
        if (exact_side(shape->corners[0], shape->corners[1], shape->corners[i]) != 0) {
            return false;
        }
    }
    return true;
}

static bool is_on_segment(vec2 a, vec2 b, vec2 at)
{
    aabb box = aabb_between(a, b);
    return aabb_holds(&box, at) && exact_side(a, b, at) == 0;
}

bool outline_crosses_itself(const outline *shape, uint32_t *first, uint32_t *second)
{
    uint32_t count = is_in_a_line(shape) ? 0 : shape->count;
    for (*first = 0; *first < count; ++*first) {
        uint32_t next = (*first + 1) % count;
        vec2 a = shape->corners[*first];
        vec2 b = shape->corners[next];
        aabb box = aabb_between(a, b);
        for (*second = 0; *second < count; ++*second) {
            vec2 c = shape->corners[*second];
            vec2 d = shape->corners[*second + 1 < count ? *second + 1 : 0];
            aabb other = aabb_between(c, d);
            if (*second == *first || *second == next || !aabb_overlaps(&box, &other)) {
                continue;
            }
            /* A crossing with an earlier edge would have been found from that edge. */
            if (is_on_segment(a, b, c) || (*second > *first && segments_cross(a, b, c, d))) {
                return true;
            }
        }
    }
    return false;
}

static bool is_clockwise(const outline *shape)
{
    wide twice_area = {0, 0};
    for (uint32_t i = 0; i < shape->count; i++) {
        twice_area = wide_add(twice_area, exact_cross(shape->corners[i], shape->corners[(i + 1) % shape->count]));
    }
    return exact_sign(twice_area) < 0;
}

/* A turned box is made a millionth larger, and at least two millionths as wide as it is long. The places of its
 * neighbours may come from a sine that is only right to a millionth, and they should still touch. */
static vec2 half_sides(const outline *box, iron_fix facing)
{
    vec2 half = {(box->length + 1) / 2, (box->width + 1) / 2};
    if (facing % (90 * FIX_ONE) == 0) {
        return half;
    }
    vec2 extra = {half.x / FIX_ONE, half.y / FIX_ONE};
    return (vec2){fix_max(half.x + extra.x, extra.y), fix_max(half.y + extra.y, extra.x)};
}

static void copy_corners(const outline *shape, iron_fix facing, vec2 *corners)
{
    if (shape->kind == IRON_SHAPE_CIRCLE) {
        corners[0] = (vec2){0, 0};
    } else if (shape->kind == IRON_SHAPE_BOX) {
        vec2 half = half_sides(shape, facing);
        corners[0] = (vec2){-half.x, -half.y};
        corners[1] = (vec2){half.x, -half.y};
        corners[2] = half;
        corners[3] = (vec2){-half.x, half.y};
    } else {
        bool reversed = is_clockwise(shape);
        for (uint32_t i = 0; i < shape->count; i++) {
            corners[i] = shape->corners[reversed ? shape->count - 1 - i : i];
        }
    }
}

wall wall_of(const outline *shape, vec2 at, iron_fix facing, vec2 *corners)
{
    wall made = {.box = aabb_empty(), .corners = corners, .count = outline_corners(shape), .blocks = shape->blocks};
    made.radius = shape->kind == IRON_SHAPE_CIRCLE ? shape->length : 0;
    copy_corners(shape, facing, corners);
    vec2 back = {fix_fine_sin(angle_wrap(facing) + 90 * FIX_ONE), -fix_fine_sin(facing)};
    for (uint32_t i = 0; i < made.count; i++) {
        corners[i] = (vec2){at.x + exact_quotient(exact_dot(back, corners[i]), FIX_FINE_ONE),
                            at.y + exact_quotient(exact_cross(back, corners[i]), FIX_FINE_ONE)};
        made.box = aabb_union(made.box, aabb_around(corners[i], made.radius));
    }
    return made;
}

static uint64_t digest_with(uint64_t digest, int64_t first, int64_t second)
{
    uint8_t bytes[16];
    for (unsigned i = 0; i < 8; i++) {
        bytes[i] = (uint8_t)((uint64_t)first >> (8 * i));
        bytes[8 + i] = (uint8_t)((uint64_t)second >> (8 * i));
    }
    return XXH3_64bits_withSeed(bytes, sizeof bytes, digest);
}

uint64_t wall_digest(const wall *shape)
{
    uint64_t digest = digest_with(shape->blocks, shape->unit, shape->radius);
    for (uint32_t i = 0; i < shape->count; i++) {
        digest = digest_with(digest, shape->corners[i].x, shape->corners[i].y);
    }
    return digest;
}

/* ---- Its edges */

typedef struct edge_search {
    const wall *shape;
    edge_visitor *visit;
    void *context;
} edge_search;

static bool visit_edge(void *context, uint32_t leaf)
{
    const edge_search *search = context;
    edge found = wall_edge(search->shape, leaf);
    return search->visit(search->context, &found);
}

bool wall_search_edges(const wall *shape, const probe *searched, edge_visitor *visit, void *context)
{
    if (shape->edges) {
        edge_search search = {shape, visit, context};
        return box_tree_search(shape->edges, searched, visit_edge, &search);
    }
    for (uint32_t i = 0; i < shape->count; i++) {
        edge side = wall_edge(shape, i);
        aabb box = aabb_grown(aabb_between(side.a, side.b), side.thickness);
        if (probe_meets(searched, &box) && visit(context, &side)) {
            return true;
        }
    }
    return false;
}

/* ---- Points and circles */

typedef struct crossing_count {
    vec2 from;
    bool odd;
} crossing_count;

/* An edge has its lower end and not its upper one, so that a line through a corner crosses once. */
static bool count_crossing(void *context, const edge *side)
{
    crossing_count *count = context;
    bool rises = side->b.y > count->from.y;
    if (rises != (side->a.y > count->from.y) && exact_side(side->a, side->b, count->from) == (rises ? 1 : -1)) {
        count->odd = !count->odd;
    }
    return false;
}

bool wall_holds(const wall *shape, vec2 at)
{
    if (!aabb_holds(&shape->box, at)) {
        return false;
    }
    if (shape->count == 1) {
        return exact_shorter(vec2_minus(at, shape->corners[0]), shape->radius);
    }
    crossing_count count = {at, false};
    probe rightward = probe_in((aabb){at, {shape->box.high.x, at.y}});
    wall_search_edges(shape, &rightward, count_crossing, &count);
    return count.odd;
}

typedef struct disc {
    vec2 centre;
    iron_fix radius;
} disc;

static bool overlaps_disc(void *context, const edge *side)
{
    const disc *tested = context;
    return edge_overlaps(side, tested->centre, tested->radius);
}

bool wall_overlaps(const wall *shape, vec2 centre, iron_fix radius)
{
    disc tested = {centre, skin_or(radius)};
    probe around = probe_in(aabb_around(centre, tested.radius - 1));
    return aabb_overlaps(&shape->box, &around.box) &&
           (wall_search_edges(shape, &around, overlaps_disc, &tested) || wall_holds(shape, centre));
}

vec2 wall_nearest(const wall *shape, vec2 at)
{
    if (wall_holds(shape, at)) {
        return at;
    }
    vec2 best = shape->corners[0];
    if (shape->count == 1) {
        return vec2_plus(best, bearing_times(bearing_of(vec2_minus(at, best)), shape->radius));
    }
    for (uint32_t i = 0; i < shape->count; i++) {
        edge side = wall_edge(shape, i);
        vec2 found = segment_nearest(side.a, side.b, at);
        vec2 to_found = vec2_minus(found, at);
        vec2 to_best = vec2_minus(best, at);
        best = wide_less(exact_dot(to_found, to_found), exact_dot(to_best, to_best)) ? found : best;
    }
    return best;
}

iron_fix wall_distance(const wall *shape, vec2 at)
{
    vec2 nearest = shape->count == 1 ? shape->corners[0] : wall_nearest(shape, at);
    return fix_max(0, fix_hypot(nearest.x - at.x, nearest.y - at.y) - shape->radius);
}

static iron_fix nearest_corner_gap(const wall *from, const wall *to)
{
    iron_fix gap = FIX_MAX;
    for (uint32_t i = 0; i < from->count; i++) {
        gap = fix_min(gap, wall_distance(to, from->corners[i]) - from->radius);
    }
    return fix_max(gap, 0);
}

iron_fix wall_gap(const wall *first, const wall *second)
{
    for (uint32_t i = 0; aabb_overlaps(&first->box, &second->box) && i < first->count * second->count; i++) {
        edge one = wall_edge(first, i / second->count);
        edge other = wall_edge(second, i % second->count);
        if (segments_cross(one.a, one.b, other.a, other.b)) {
            return 0;
        }
    }
    return fix_min(nearest_corner_gap(first, second), nearest_corner_gap(second, first));
}

/* ---- The shapes of queries and volumes. For these, touching counts. */

enum { MOST_REGION_POINTS = 5 };

/* The straight part of a region's outline, as a line through so many points. */
static uint32_t region_outline(const region *tested, vec2 *points)
{
    const iron_shape *shape = &tested->shape;
    uint32_t count = 0;
    if (shape->kind == IRON_SHAPE_CONE) {
        vec2 tip = vec2_scaled(tested->edge, shape->length);
        points[count++] = tip;
        points[count++] = (vec2){0, 0};
        points[count++] = (vec2){tip.x, -tip.y};
    } else if (shape->kind != IRON_SHAPE_CIRCLE) {
        iron_fix start = shape->kind == IRON_SHAPE_BOX ? -shape->length / 2 : 0;
        for (; count < MOST_REGION_POINTS; count++) {
            points[count] = (vec2){count == 1 || count == 2 ? start + shape->length : start,
                                   count == 2 || count == 3 ? shape->width / 2 : -shape->width / 2};
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        vec2 turned = vec2_along(points[i], (vec2){tested->ahead.x, -tested->ahead.y});
        points[i] = (vec2){shape->position.x + turned.x, shape->position.y + turned.y};
    }
    return count;
}

bool wall_in_region(const wall *shape, const region *tested)
{
    vec2 origin = {tested->shape.position.x, tested->shape.position.y};
    aabb reached = aabb_around(origin, tested->reach);
    if (!aabb_overlaps(&shape->box, &reached)) {
        return false;
    }
    if (shape->count == 1) {
        return region_overlaps(tested, shape->corners[0], shape->radius);
    }
    vec2 points[MOST_REGION_POINTS];
    uint32_t count = region_outline(tested, points);
    for (uint32_t i = 0; i < shape->count; i++) {
        /* An edge that meets no straight side is wholly inside, or comes in through the arc, or misses. */
        edge side = wall_edge(shape, i);
        if (region_overlaps(tested, segment_nearest(side.a, side.b, origin), 0)) {
            return true;
        }
        for (uint32_t j = 1; j < count; j++) {
            if (segments_are_near(side.a, side.b, points[j - 1], points[j], 1)) {
                return true;
            }
        }
    }
    return wall_holds(shape, origin);
}

iron_fix wall_on_ray(const wall *shape, const ray *path)
{
    if (wall_overlaps(shape, path->from, path->radius)) {
        return 0;
    }
    vec2 to = vec2_plus(path->from, vec2_scaled(path->way, path->length));
    iron_fix radius = skin_or(path->radius);
    int64_t first = -1;
    for (uint32_t i = 0; i < shape->count; i++) {
        edge side = wall_edge(shape, i);
        if (edge_stops(&side, path->from, to, radius)) {
            int64_t fraction = edge_impact(&side, path->from, to, radius).fraction;
            first = first < 0 ? fraction : fix_min(first, fraction);
        }
    }
    return first < 0 ? -1 : fix_muldiv(path->length, first, WHOLE_WAY);
}
