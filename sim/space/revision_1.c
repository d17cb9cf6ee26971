/* A moving circle meets a box as a point meets that box grown by its radius. */
#include "sim/space/revision_1.h"

enum { MAX_SLIDES = 3, FEW_OBSTACLES = 16 };

obstacle obstacle_of(iron_shape shape)
{
    iron_fix reach = shape.kind == IRON_SHAPE_BOX ? fix_hypot(shape.length, shape.width) / 2 + 1 : shape.length;
    return (obstacle){shape, fix_cos(shape.facing), fix_sin(shape.facing), reach};
}

/* Far more than the tests below can be wrong by, for things of this size. */
static iron_fix with_margin(iron_fix length)
{
    return length + length / 1024 + FIX_ONE / 256;
}

static aabb box_of_obstacle(const void *obstacles, uint32_t number)
{
    const obstacle *boxed = (const obstacle *)obstacles + number;
    return aabb_around((vec2){boxed->shape.position.x, boxed->shape.position.y}, with_margin(boxed->reach));
}

bool obstacles_index(obstacle_map *map, pool *memory)
{
    return map->obstacles.count <= FEW_OBSTACLES ||
           box_index_make(&map->index, memory, map->obstacles.at, map->obstacles.count, box_of_obstacle);
}

static NEVER_INLINE bool meets_circle(const obstacle *circle, const ray *path, contact *met)
{
    vec2 centre = {circle->shape.position.x, circle->shape.position.y};
    met->distance = ray_meets_circle(path, centre, circle->shape.length);
    if (met->distance < 0) {
        return false;
    }
    met->normal = ray_between(centre, ray_point(path, met->distance), 0).way;
    return vec2_along(path->way, met->normal).x < 0;
}

/* One pair of a box's sides, and a path across them. */
typedef struct slab {
    iron_fix at, way, half;
} slab;

static iron_fix slab_entry(slab across)
{
    if (across.way == 0) {
        return fix_abs(across.at) < across.half ? FIX_MIN : FIX_MAX;
    }
    return fix_div((across.way > 0 ? -across.half : across.half) - across.at, across.way);
}

static iron_fix slab_exit(slab across)
{
    return across.way ? fix_div((across.way > 0 ? across.half : -across.half) - across.at, across.way) : FIX_MAX;
}

/* Whether a path of this length stays outside the slab, whatever the rounding. It saves the divisions. */
static bool slab_is_missed(slab across, iron_fix length)
{
    iron_fix gap = fix_abs(across.at) - across.half;
    iron_fix toward = across.at > 0 ? -across.way : across.way;
    return gap > 0 && (toward <= 0 || gap > fix_mul(length, toward) + 3);
}

static NEVER_INLINE bool meets_box(const obstacle *box, const ray *path, contact *met)
{
    vec2 ahead = {box->cos, box->sin};
    vec2 at = vec2_along((vec2){path->from.x - box->shape.position.x, path->from.y - box->shape.position.y}, ahead);
    vec2 way = vec2_along(path->way, ahead);
    slab x = {at.x, way.x, box->shape.length / 2 + path->radius};
    slab y = {at.y, way.y, box->shape.width / 2 + path->radius};
    if (slab_is_missed(x, path->length) || slab_is_missed(y, path->length)) {
        return false;
    }
    bool inside = fix_abs(at.x) < x.half && fix_abs(at.y) < y.half;
    bool by_x = inside ? x.half - fix_abs(at.x) < y.half - fix_abs(at.y) : slab_entry(x) > slab_entry(y);
    slab crossed = by_x ? x : y;
    iron_fix sign = crossed.at < 0 ? -FIX_ONE : FIX_ONE;
    met->distance = inside ? 0 : slab_entry(crossed);
    met->normal = vec2_scaled(by_x ? ahead : (vec2){-ahead.y, ahead.x}, sign);
    if (met->distance < 0 || met->distance > path->length ||
        (!inside && met->distance >= fix_min(slab_exit(x), slab_exit(y)))) {
        return false;
    }
    return crossed.way != 0 && (crossed.way < 0) == (sign > 0);
}

static inline bool is_within(const obstacle *near, vec2 from, iron_fix distance)
{
    return vec2_in_square((vec2){near->shape.position.x - from.x, near->shape.position.y - from.y},
                          near->reach + distance);
}

typedef struct cast {
    const obstacle_map *map;
    const ray *path;
    const obstacle *ignored;
    iron_fix distance; /* along either axis, beyond which no obstacle is tried */
    contact first;
} cast;

/* A tie goes to the one that is earlier in the list. */
static ALWAYS_INLINE void cast_at(cast *so_far, const obstacle *near)
{
    const ray *path = so_far->path;
    if (!is_within(near, path->from, so_far->distance) || near == so_far->ignored) {
        return;
    }
    contact met = {near, 0, {0, 0}};
    bool meets = near->shape.kind == IRON_SHAPE_CIRCLE ? meets_circle(near, path, &met) : meets_box(near, path, &met);
    const contact *first = &so_far->first;
    if (meets &&
        (!first->with || met.distance < first->distance || (met.distance == first->distance && near < first->with))) {
        so_far->first = met;
    }
}

static bool cast_at_leaf(void *context, uint32_t leaf)
{
    cast *so_far = context;
    cast_at(so_far, &so_far->map->obstacles.at[so_far->map->index.number_at_leaf[leaf]]);
    return false;
}

/* The `way` of a very short path may be far from length 1, so only a long path is narrowed to its band. */
static NEVER_INLINE contact cast_by_index(const obstacle_map *map, const ray *path, const obstacle *ignored)
{
    cast so_far = {map, path, ignored, path->length + 2 * path->radius, {NULL, path->length, {0, 0}}};
    probe searched = probe_in(aabb_around(path->from, so_far.distance));
    if (path->length > FIX_ONE) {
        vec2 step = vec2_scaled(path->way, path->length);
        searched = probe_along(path->from, (vec2){path->from.x + step.x, path->from.y + step.y},
                               with_margin(so_far.distance) - path->length);
    }
    box_tree_search(&map->index.tree, &searched, cast_at_leaf, &so_far);
    return so_far.first;
}

contact obstacles_cast(const obstacle_map *map, const ray *path, const obstacle *ignored)
{
    if (map->index.tree.leaves > 0) {
        return cast_by_index(map, path, ignored);
    }
    cast so_far = {map, path, ignored, path->length + 2 * path->radius, {NULL, path->length, {0, 0}}};
    for (uint32_t i = 0; i < map->obstacles.count; i++) {
        cast_at(&so_far, &map->obstacles.at[i]);
    }
    return so_far.first;
}

iron_fix bounds_cast(const obstacle_map *map, const ray *path)
{
    const iron_shape *bounds = map->bounds;
    if (!bounds) {
        return path->length;
    }
    iron_fix by_x = slab_exit((slab){path->from.x - bounds->position.x, path->way.x, bounds->length / 2});
    iron_fix by_y = slab_exit((slab){path->from.y - bounds->position.y, path->way.y, bounds->width / 2});
    return fix_max(0, fix_min(path->length, fix_min(by_x, by_y)));
}

static iron_fix clamp_around(iron_fix value, iron_fix centre, iron_fix half)
{
    half = fix_max(0, half);
    return coordinate_clamp(fix_max(centre - half, fix_min(value, centre + half)));
}

static ALWAYS_INLINE vec2 clamp_to_bounds(const obstacle_map *map, vec2 at, iron_fix radius)
{
    const iron_shape *bounds = map->bounds;
    if (!bounds) {
        return (vec2){coordinate_clamp(at.x), coordinate_clamp(at.y)};
    }
    return (vec2){clamp_around(at.x, bounds->position.x, bounds->length / 2 - radius),
                  clamp_around(at.y, bounds->position.y, bounds->width / 2 - radius)};
}

vec2 bounds_clamp(const obstacle_map *map, vec2 at, iron_fix radius)
{
    return clamp_to_bounds(map, at, radius);
}

static bool any_leaf(void *context, uint32_t leaf)
{
    (void)context;
    (void)leaf;
    return true;
}

static NEVER_INLINE bool is_near_indexed(const obstacle_map *map, vec2 from, iron_fix distance)
{
    probe around = probe_in(aabb_around(from, distance));
    return box_tree_search(&map->index.tree, &around, any_leaf, NULL);
}

/* Only a shortcut: it may be true when the cast then finds nothing. */
static ALWAYS_INLINE bool is_near_obstacle(const obstacle_map *map, vec2 from, vec2 to, iron_fix radius)
{
    if (map->obstacles.count == 0) {
        return false;
    }
    iron_fix distance = fix_abs(to.x - from.x) + fix_abs(to.y - from.y) + 2 * radius;
    if (map->index.tree.leaves > 0) {
        aabb around = aabb_around(from, distance);
        return box_index_may_meet(&map->index, &around) && is_near_indexed(map, from, distance);
    }
    for (uint32_t i = 0; i < map->obstacles.count; i++) {
        if (is_within(&map->obstacles.at[i], from, distance)) {
            return true;
        }
    }
    return false;
}

/* `to` is where the bounds let the step end. */
static NEVER_INLINE vec2 slide_near(const obstacle_map *map, vec2 from, vec2 step, vec2 to, iron_fix radius)
{
    const obstacle *sliding_on = NULL;
    for (int slides = 1;; slides++) {
        ray path = ray_between(from, to, radius);
        /* The bounds may have bent the slide back into the obstacle. */
        bool bent = to.x != from.x + step.x || to.y != from.y + step.y;
        contact met = obstacles_cast(map, &path, bent ? NULL : sliding_on);
        if (!met.with) {
            return to;
        }
        from = ray_point(&path, met.distance);
        if (slides == MAX_SLIDES) {
            return from;
        }
        iron_fix sideways = vec2_along((vec2){to.x - from.x, to.y - from.y}, met.normal).y;
        step = vec2_scaled((vec2){-met.normal.y, met.normal.x}, sideways);
        sliding_on = met.with;
        to = bounds_clamp(map, (vec2){from.x + step.x, from.y + step.y}, radius);
        if (!is_near_obstacle(map, from, to, radius)) {
            return to;
        }
    }
}

vec2 obstacles_slide(const obstacle_map *map, vec2 from, vec2 step, iron_fix radius)
{
    vec2 to = clamp_to_bounds(map, (vec2){from.x + step.x, from.y + step.y}, radius);
    return is_near_obstacle(map, from, to, radius) ? slide_near(map, from, step, to, radius) : to;
}
