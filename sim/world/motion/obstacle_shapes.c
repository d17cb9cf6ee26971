/* A unit that is an obstacle is found, measured and seen by its shape, and not by its circle. */
#include "sim/world/motion/obstacles.h"

static vec2 centre_of(const unit *u)
{
    return (vec2){u->x, u->y};
}

vec2 unit_nearest_point(const iron_world *w, const unit *u, vec2 from)
{
    const wall *shape = unit_wall(w, u);
    return shape ? wall_nearest(shape, from) : centre_of(u);
}

iron_fix unit_distance_from(const iron_world *w, const unit *u, vec2 from)
{
    const wall *shape = unit_wall(w, u);
    return shape ? wall_distance(shape, from) : fix_hypot(u->x - from.x, u->y - from.y);
}

iron_fix units_distance(const iron_world *w, const unit *a, const unit *b)
{
    const wall *first = unit_wall(w, a);
    const wall *second = unit_wall(w, b);
    if (first && second) {
        return wall_gap(first, second);
    }
    return first ? unit_distance_from(w, a, centre_of(b)) : unit_distance_from(w, b, centre_of(a));
}

bool units_in_view(const iron_world *w, const unit *a, const unit *b)
{
    const wall *first = unit_wall(w, a);
    const wall *second = unit_wall(w, b);
    wall_filter others = {BLOCKS_SIGHT, {unit_id(a), unit_id(b)}};
    if (!first && !second) {
        return walls_visible(&w->walls, centre_of(a), centre_of(b), others);
    }
    return (second && walls_show(&w->walls, centre_of(a), second, others)) ||
           (first && walls_show(&w->walls, centre_of(b), first, others));
}

bool unit_in_region(const iron_world *w, const unit *u, const region *tested)
{
    const wall *shape = unit_wall(w, u);
    return shape ? wall_in_region(shape, tested) : region_overlaps(tested, centre_of(u), unit_type(w, u)->radius);
}

/* A path that the wall itself has cut short ends a rounding away from it, and must still touch it. */
static iron_fix distance_to_touch(const wall *shape, const ray *path)
{
    iron_fix distance = wall_on_ray(shape, path);
    if (distance < 0 && wall_overlaps(shape, ray_point(path, path->length), path->radius + 4 * WALL_SKIN)) {
        return path->length;
    }
    return distance;
}

typedef struct shape_search {
    iron_world *w;
    const context *c;
    const region *area;
    const ray *path;
    span *found;
} shape_search;

static bool add_if_touched(void *state_of_search, const wall *shape)
{
    const shape_search *search = state_of_search;
    iron_world *w = search->w;
    iron_fix distance = search->path ? distance_to_touch(shape, search->path) : wall_in_region(shape, search->area) - 1;
    if (distance >= 0) {
        row_link row = row_link_of(&w->s, unit_find(w, shape->unit));
        span_push(w, search->c, search->found, (sortable){shape->unit, distance, row, 0});
    }
    return false;
}

void obstacles_amend_search(iron_world *w, const context *c, const region *area, const ray *path, span *found)
{
    if (w->stack_used == w->stack_room) {
        return; /* the search has overflowed, and must stay so */
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        found->at[kept] = found->at[i];
        kept += !unit_type(w, row_at(&w->s, found->at[i].at))->obstacle;
    }
    w->stack_used -= found->count - kept;
    found->count = kept;
    obstacles_add_to_search(w, c, area, path, found);
}

void obstacles_add_to_search(iron_world *w, const context *c, const region *area, const ray *path, span *found)
{
    probe searched = path ? probe_along(path->from, ray_point(path, path->length), path->radius + 5 * WALL_SKIN)
                          : probe_in(aabb_around((vec2){area->shape.position.x, area->shape.position.y}, area->reach));
    walls_search_placed(&w->walls, &searched, add_if_touched, &(shape_search){w, c, area, path, found});
}
