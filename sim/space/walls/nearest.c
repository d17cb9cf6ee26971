/* The nearest free place. It lies on the rim of some edge, which is the curve at the circle's radius from it, or on the
 * side of the bounds. Each rim nearby is walked from its nearest point outward, both ways. Where the walk is blocked,
 * it skips to where that blocker ends, which bisection finds. The best of the free points that the walks reach wins.
 *
 * The rims are taken from a square that doubles until it holds the winner. */
#include "sim/space/walls/edge.h"

enum {
    MOST_RIMS = 16384, /* in the square, so that a circle that fits nowhere costs a bounded time */
    MOST_SKIPS = 256,  /* in one walk */
    /* In millionths: more than rounding can bring a later point of a walk nearer than an earlier one. */
    ROUNDING = 8
};

typedef struct free_search {
    const walls *all;
    wall_filter counted;
    vec2 wanted;
    iron_fix radius;
    aabb room;
    iron_fix reach; /* nothing further from `wanted` is of interest */
    bool found;
    vec2 best;
} free_search;

/* A segment, or with a radius the arc that is seen through that segment from `centre`. It leads away from `wanted`. */
typedef struct walk {
    vec2 from, to, centre;
    iron_fix radius;
} walk;

static vec2 walk_point(const walk *along, int64_t fraction)
{
    vec2 at = point_between(along->from, along->to, fraction);
    if (along->radius == 0) {
        return at;
    }
    vec2 out = bearing_times(bearing_of(at), along->radius);
    if (exact_shorter(out, along->radius)) {
        out = (vec2){out.x + (at.x > 0) - (at.x < 0), out.y + (at.y > 0) - (at.y < 0)};
    }
    return vec2_plus(along->centre, out);
}

/* ---- Skipping what blocks a walk */

typedef struct skip {
    const free_search *search;
    const walk *along;
    int64_t start, end; /* fractions of the walk: where it is blocked, and the furthest end of a blocker yet found */
    vec2 at;            /* the point at `start` */
    bool blocked;
} skip;

typedef bool blocks_point(const skip *over, const void *blocker, vec2 at);

/* Moves `end` to the first point that the blocker leaves free, or past the walk's end. Each blocker is bisected from
 * the same interval, so their order does not matter. */
static void skip_blocker(skip *over, blocks_point *blocks, const void *blocker)
{
    int64_t low = over->start;
    int64_t high = WHOLE_WAY;
    vec2 blocked_at = over->at;
    vec2 free_at = walk_point(over->along, high);
    over->blocked = true;
    if (blocks(over, blocker, free_at)) {
        over->end = WHOLE_WAY + 1;
        return;
    }
    while (high - low > 1 && high > over->end &&
           fix_abs(free_at.x - blocked_at.x) + fix_abs(free_at.y - blocked_at.y) > 1) {
        int64_t middle = low + (high - low) / 2;
        vec2 at = walk_point(over->along, middle);
        if (blocks(over, blocker, at)) {
            low = middle;
            blocked_at = at;
        } else {
            high = middle;
            free_at = at;
        }
    }
    over->end = fix_max(over->end, high);
}

static bool edge_blocks(const skip *over, const void *blocker, vec2 at)
{
    return edge_overlaps(blocker, at, over->search->radius);
}

static bool skip_edge(void *context, const edge *side)
{
    skip *over = context;
    if (edge_blocks(over, side, over->at)) {
        skip_blocker(over, edge_blocks, side);
    }
    return over->end > WHOLE_WAY;
}

static bool meets_chord(void *context, const edge *side)
{
    const edge *chord = context;
    return segments_are_near(side->a, side->b, chord->a, chord->b, 1);
}

/* The inside of a polygon blocks as far as its next edge. */
static bool inside_blocks(const skip *over, const void *blocker, vec2 at)
{
    edge chord = {over->at, at, 0, 0};
    probe along = probe_along(over->at, at, 1);
    return !wall_search_edges(blocker, &along, meets_chord, &chord);
}

static bool skip_wall(void *context, const wall *found)
{
    skip *over = context;
    probe around = probe_in(aabb_around(over->at, over->search->radius - 1));
    wall_search_edges(found, &around, skip_edge, over);
    if (over->end <= WHOLE_WAY && found->count > 1 && wall_holds(found, over->at)) {
        skip_blocker(over, inside_blocks, found);
    }
    return over->end > WHOLE_WAY;
}

/* Beyond a side of the bounds that the skip's start is beyond. */
static bool bounds_block(const skip *over, const void *blocker, vec2 at)
{
    const aabb *room = blocker;
    return fix_max(at.x, over->at.x) < room->low.x || fix_min(at.x, over->at.x) > room->high.x ||
           fix_max(at.y, over->at.y) < room->low.y || fix_min(at.y, over->at.y) > room->high.y;
}

/* ---- Walking the rims */

static void keep_if_best(free_search *search, vec2 at)
{
    vec2 offset = vec2_minus(at, search->wanted);
    vec2 best_offset = vec2_minus(search->best, search->wanted);
    wide distance = exact_dot(offset, offset);
    wide best_distance = exact_dot(best_offset, best_offset);
    bool first_of_equals = at.y != search->best.y ? at.y < search->best.y : at.x < search->best.x;
    if (!search->found || wide_less(distance, best_distance) ||
        (!wide_less(best_distance, distance) && first_of_equals)) {
        search->found = true;
        search->best = at;
        search->reach = fix_min(search->reach, fix_hypot(offset.x, offset.y));
    }
}

static bool is_in_reach(const free_search *search, vec2 at, iron_fix margin)
{
    return exact_shorter(vec2_minus(at, search->wanted), search->reach + margin);
}

/* A quicker way on from deep among walls: a point that overlaps one by some depth has no free point within that. */
static bool skip_by_depth(skip *over)
{
    const free_search *search = over->search;
    const walk *along = over->along;
    for (iron_fix depth = search->radius / 2; depth > search->radius / 16 && depth > ROUNDING; depth /= 2) {
        if (!walls_free(search->all, over->at, search->radius - depth, search->counted)) {
            /* No part of the walk moves faster than this. */
            iron_fix length = along->radius
                                  ? 2 * along->radius
                                  : fix_abs(along->to.x - along->from.x) + fix_abs(along->to.y - along->from.y);
            over->end += depth - ROUNDING > length ? WHOLE_WAY + 1 : fix_muldiv(depth - ROUNDING, WHOLE_WAY, length);
            over->blocked = true;
            return true;
        }
    }
    return false;
}

static void take_walk(free_search *search, walk along)
{
    int64_t fraction = 0;
    for (int skips = 0; skips < MOST_SKIPS && fraction <= WHOLE_WAY; skips++) {
        skip over = {search, &along, fraction, fraction, walk_point(&along, fraction), false};
        if (!is_in_reach(search, over.at, ROUNDING)) {
            return;
        }
        if (!aabb_holds(&search->room, over.at)) {
            skip_blocker(&over, bounds_block, &search->room);
        } else if (!skip_by_depth(&over)) {
            probe around = probe_in(aabb_around(over.at, search->radius - 1));
            walls_search(search->all, &around, search->counted, WALLS_EVERY, skip_wall, &over);
        }
        if (!over.blocked) {
            if (is_in_reach(search, over.at, 2)) {
                keep_if_best(search, over.at);
            }
            return;
        }
        fraction = fix_max(over.end, fraction + 1);
    }
}

static void walk_segment(free_search *search, vec2 a, vec2 b)
{
    vec2 foot = segment_nearest(a, b, search->wanted);
    take_walk(search, (walk){foot, a, {0, 0}, 0});
    take_walk(search, (walk){foot, b, {0, 0}, 0});
}

/* In quarters, since one edge can block a longer arc at both ends and not between. */
static void walk_circle(free_search *search, vec2 centre, iron_fix radius)
{
    vec2 near = bearing_times(bearing_of(vec2_minus(search->wanted, centre)), MAX_COORDINATE * 4);
    vec2 left = vec2_left(near);
    vec2 far = vec2_left(left);
    vec2 right = vec2_left(far);
    take_walk(search, (walk){near, left, centre, radius});
    take_walk(search, (walk){near, right, centre, radius});
    take_walk(search, (walk){left, far, centre, radius});
    take_walk(search, (walk){right, far, centre, radius});
}

/* An edge's rim is its outer side, and the circle round its first corner. */
static void walk_rim(free_search *search, const edge *side, bool with_corner)
{
    if (!segment_is_near(side->a, side->b, search->wanted,
                         search->reach + search->radius + side->thickness + ROUNDING)) {
        return;
    }
    if (!vec2_equal(side->a, side->b)) {
        bool slants = side->a.x != side->b.x && side->a.y != side->b.y;
        bearing outward = bearing_of(vec2_left(vec2_minus(side->a, side->b)));
        vec2 offset = bearing_times(outward, search->radius + (slants ? 3 : 0)); /* clear of three roundings */
        walk_segment(search, vec2_plus(side->a, offset), vec2_plus(side->b, offset));
    }
    if (with_corner) {
        walk_circle(search, side->a, search->radius + side->thickness);
    }
}

/* ---- Finding the rims */

typedef struct rim_search {
    free_search *search;
    probe square;
    bool only_counts;
    uint32_t count;
} rim_search;

/* True once there are too many. */
static bool meet_rim(rim_search *rims, const edge *side, bool with_corner)
{
    if (rims->only_counts) {
        return ++rims->count > MOST_RIMS;
    }
    walk_rim(rims->search, side, with_corner);
    return false;
}

static bool meet_edge(void *context, const edge *side)
{
    return meet_rim(context, side, true);
}

static bool meet_wall(void *context, const wall *found)
{
    rim_search *rims = context;
    return wall_search_edges(found, &rims->square, meet_edge, rims);
}

/* Only the sides and corners of a tile that its neighbours leave bare. */
static bool meet_tile(void *context, const wall *square)
{
    static const int beyond[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    rim_search *rims = context;
    const tile_map *tiles = &rims->search->all->map->tiles;
    int64_t x = square->box.low.x / tiles->size;
    int64_t y = square->box.low.y / tiles->size;
    bool bare[4];
    for (uint32_t i = 0; i < 4; i++) {
        bare[i] = !(tile_blocks(tiles, x + beyond[i][0], y + beyond[i][1]) & rims->search->counted.blocks);
    }
    for (uint32_t i = 0; i < 4; i++) {
        edge side = wall_edge(square, i);
        if (bare[i] && meet_rim(rims, &side, bare[(i + 3) % 4])) {
            return true;
        }
    }
    return false;
}

static bool meet_rims(rim_search *rims)
{
    const free_search *search = rims->search;
    return walls_search(search->all, &rims->square, search->counted, WALLS_BARE_TILES, meet_tile, rims) ||
           walls_search(search->all, &rims->square, search->counted, WALLS_PERMANENT | WALLS_PLACED, meet_wall, rims);
}

/* False if there are too many rims within that reach. */
static bool search_within(free_search *search, iron_fix reach)
{
    rim_search rims = {search, probe_in(aabb_around(search->wanted, reach + search->radius + ROUNDING)), true, 0};
    if (meet_rims(&rims)) {
        return false;
    }
    search->reach = reach;
    vec2 corners[4];
    aabb_corners(&search->room, corners);
    for (int i = 0; i < 4; i++) {
        walk_segment(search, corners[i], corners[(i + 1) % 4]);
    }
    rims.only_counts = false;
    meet_rims(&rims);
    return true;
}

bool walls_nearest_free(const walls *all, vec2 *at, iron_fix radius, wall_filter counted)
{
    free_search search = {.all = all, .counted = counted, .radius = skin_or(radius)};
    search.room = wall_map_room(all->map, radius);
    *at = aabb_clamp(&search.room, *at);
    if (walls_free(all, *at, radius, counted)) {
        return true;
    }
    vec2 size = vec2_minus(all->map->bounds.high, all->map->bounds.low);
    if (all->map->bounded && 2 * radius > fix_min(size.x, size.y)) {
        return false;
    }
    search.wanted = *at;
    iron_fix furthest = fix_hypot(search.room.high.x - search.room.low.x, search.room.high.y - search.room.low.y);
    iron_fix reach = fix_max(radius / 2, FIX_ONE / 64);
    while (search_within(&search, reach) && !search.found && reach <= furthest) {
        reach *= 2;
    }
    *at = search.found ? search.best : *at;
    return search.found;
}
