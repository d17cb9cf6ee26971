#include "sim/space/paths/route.h"

#include "sim/space/walls/exact.h"

enum {
    /* A search that gets this large may be for a goal that cannot be reached, which a flood finds out sooner. */
    NODES_BEFORE_FLOOD = 1500,
    MOST_PLACES_TRIED = 24
};

static foothold foothold_of(const trip *t, const grid *cells, vec2 at)
{
    static const cell ways[] = {{2, 0}, {0, 2}, {-2, 0}, {0, -2}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    static const int64_t cells_slid[] = {1, 1, 1, 1, 2, 4, 8};
    const grid_frame *frame = &cells->frame;
    foothold found = {frame_cell_at(frame, at), {at}, 1};
    if (!grid_blocked(cells, found.open)) {
        return found;
    }
    aabb area = frame_area(frame, frame_inside(frame));
    vec2 moved[COUNT_OF(ways)];
    for (unsigned round = 0; round < COUNT_OF(cells_slid); round++) {
        iron_fix half = fix_min(cells_slid[round] * frame_cell_size(frame), MAX_COORDINATE) / 2;
        for (unsigned i = 0; i < COUNT_OF(ways); i++) {
            vec2 step = {ways[i].x * half, ways[i].y * half};
            moved[i] = walls_slide(t->around.all, round ? moved[i] : at, step, t->radius, t->around.counted);
            cell there = frame_cell_at(frame, moved[i]);
            if (aabb_holds(&area, moved[i]) && !grid_blocked(cells, there) &&
                walls_passable(t->around.all, at, moved[i], 0, t->around.counted)) {
                return (foothold){there, {moved[i], at}, 2};
            }
        }
    }
    return (foothold){.count = 0};
}

static search_outcome search_between(const trip *t, const grid *cells, cell start, cell goal)
{
    pathfinder *finder = t->finder;
    const landmarks *bounds = &finder->cache.atlas->landmarks;
    const reach *known = cache_reach(&finder->cache, cells, start, false);
    if (known && !reach_holds(known, goal)) {
        return SEARCH_NO_WAY;
    }
    search_begin(&finder->search, cells, bounds->count > 0 ? bounds : NULL, start, goal);
    search_outcome outcome = search_run(&finder->search, NODES_BEFORE_FLOOD);
    if (outcome != SEARCH_FOUND && !reach_holds(cache_reach(&finder->cache, cells, start, true), goal)) {
        return SEARCH_NO_WAY;
    }
    return search_run(&finder->search, UINT32_MAX);
}

route route_find(const trip *t, const grid_frame *frame)
{
    const grid *cells = cache_grid(&t->finder->cache, &t->around, frame, t->radius);
    route found = {cells, foothold_of(t, cells, t->start), foothold_of(t, cells, t->goal), SEARCH_NO_WAY};
    if (found.start.count > 0 && found.goal.count > 0) {
        found.outcome = search_between(t, cells, found.start.open, found.goal.open);
    }
    return found;
}

static iron_fix length_of_cost(const route *found, uint32_t cost)
{
    return fix_muldiv(cost, frame_cell_size(&found->cells->frame), COST_STRAIGHT << SEARCH_COST_BITS);
}

iron_fix route_length(const trip *t, const route *found)
{
    const search *s = &t->finder->search;
    return length_of_cost(found, s->nodes[s->last].cost + s->nodes[s->last].estimate);
}

vec2 trip_approach(const trip *t, vec2 from)
{
    vec2 step = vec2_minus(t->wanted, from);
    vec2 slid = walls_slide(t->around.all, from, step, t->radius, t->around.counted);
    vec2 left = vec2_minus(t->wanted, slid);
    bool is_better = wide_less(exact_dot(left, left), exact_dot(step, step)) &&
                     walls_passable(t->around.all, from, slid, t->radius, t->around.counted);
    return is_better ? slid : from;
}

/* The cell nearest to the goal is usually against a wall, and may be deep in a crevice. Further ones are tried until
 * the free place nearest to one can be reached too. */
static foothold nearest_foothold(const trip *t, const route *failed)
{
    const grid_frame *frame = &failed->cells->frame;
    const reach *reached = cache_reach(&t->finder->cache, failed->cells, failed->start.open, true);
    cell wanted = frame_cell_at(frame, t->wanted);
    int32_t least = 0;
    for (int32_t tries = 0; tries < MOST_PLACES_TRIED; tries++) {
        cell nearest = failed->start.open;
        if (!reach_nearest(reached, wanted, least, &nearest)) {
            break;
        }
        vec2 place = frame_centre_of(frame, nearest);
        place = (vec2){coordinate_clamp(place.x), coordinate_clamp(place.y)};
        if (walls_nearest_free(t->around.all, &place, t->radius, t->around.counted)) {
            foothold found = foothold_of(t, failed->cells, place);
            if (found.count > 0 && reach_holds(reached, found.open)) {
                return found;
            }
        }
        least = (int32_t)fix_hypot(nearest.x - wanted.x, nearest.y - wanted.y) + 2 + tries * tries / 4;
    }
    return (foothold){.count = 0};
}

bool route_fall_short(const trip *t, route *failed)
{
    foothold nearest = failed->start.count > 0 ? nearest_foothold(t, failed) : failed->start;
    if (nearest.count == 0) {
        return false;
    }
    vec2 end = trip_approach(t, nearest.points[nearest.count - 1]);
    aabb area = frame_area(&failed->cells->frame, frame_inside(&failed->cells->frame));
    if (aabb_holds(&area, end)) {
        nearest.points[nearest.count++] = end;
    }
    /* A walker that is as near already does not shuffle. */
    vec2 now = vec2_minus(t->wanted, t->start);
    vec2 then = vec2_minus(t->wanted, nearest.points[nearest.count - 1]);
    if (!wide_less(exact_dot(then, then), exact_dot(now, now))) {
        return false;
    }
    failed->goal = nearest;
    failed->outcome = search_between(t, failed->cells, failed->start.open, nearest.open);
    return true;
}

/* The last node that the band has room for, with the corners that it may catch on. */
static uint32_t last_node_that_fits(const search *s, const band *b)
{
    uint32_t count = 0;
    for (uint32_t node = s->last; node != 0; node = s->nodes[node].parent) {
        count++;
    }
    uint32_t last = s->last;
    for (; count > b->room / 8; count--) {
        last = s->nodes[last].parent;
    }
    return last;
}

/* Many ways are equally short in eight directions, and the search's own may pass the wrong side of a small wall. So the
 * band goes straight wherever it can. */
static void prepend_cells(band *b, const search *s, uint32_t last)
{
    const grid_frame *frame = &s->cells->frame;
    cell laid = search_cell_of(&s->nodes[last]);
    band_prepend(b, frame_centre_of(frame, laid));
    for (const search_node *node = &s->nodes[last]; node != s->nodes; node = &s->nodes[node->parent]) {
        cell here = search_cell_of(node);
        cell before = search_cell_of(&s->nodes[node->parent]);
        if (grid_is_clear(s->cells, laid, before)) {
            continue;
        }
        if (laid.x != here.x || laid.y != here.y) {
            band_prepend(b, frame_centre_of(frame, laid = here));
            if (grid_is_clear(s->cells, laid, before)) {
                continue;
            }
        }
        band_prepend(b, frame_centre_of(frame, laid = search_elbow(s, node)));
    }
    band_prepend(b, frame_centre_of(frame, search_cell_of(s->nodes)));
}

found_path route_path(const trip *t, const route *found)
{
    const search *s = &t->finder->search;
    const grid_frame *frame = &found->cells->frame;
    band *b = &t->finder->band;
    uint32_t last = last_node_that_fits(s, b);
    bool is_whole = found->outcome == SEARCH_FOUND && last == s->last;
    vec2 end = found->goal.points[found->goal.count - 1];
    found_path made = {.bends = b->bends, .arrives = vec2_equal(end, t->wanted)};

    band_begin(b, &t->around, frame_area(frame, frame_inside(frame)));
    for (uint32_t i = found->goal.count; is_whole && i-- > 0;) {
        band_prepend(b, found->goal.points[i]);
    }
    prepend_cells(b, s, last);
    for (uint32_t i = 0; i < found->start.count; i++) {
        band_prepend(b, found->start.points[i]);
    }
    band_tighten(b);
    band_widen(b, t->radius);
    made.count = b->bend_count;
    if (!is_whole) {
        made.rest = fix_max(1, route_length(t, found) - length_of_cost(found, s->nodes[last].cost));
    }
    return made;
}
