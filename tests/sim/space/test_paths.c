/* Paths on maps made by hand and at random, with no world. PATH_MAPS sets how many random maps each test draws. */
#include "tests/sim/space/path_rig.h"

enum { MOST_EDGES = 2000, MOST_LINKS = 100000 };

/* ---- Whether two places are joined, worked out in another way. Edges that are nearer each other than the walker is
 * wide form a barrier. It parts the two places if it has a loop that crosses the line between them an odd number of
 * times. */

typedef struct barrier {
    edge edges[MOST_EDGES];
    uint32_t edge_count, link_count;
    struct {
        uint32_t ends[2];
        vec2 touching[2];
    } links[MOST_LINKS];
} barrier;

static barrier known;

static bool note_edge(void *context, const edge *found)
{
    (void)context;
    assert_true(known.edge_count < MOST_EDGES);
    known.edges[known.edge_count++] = *found;
    return false;
}

static double distance(vec2 a, vec2 b)
{
    return hypot((double)(a.x - b.x), (double)(a.y - b.y));
}

static double leftness(vec2 a, vec2 b, vec2 point)
{
    return (double)(b.x - a.x) * (double)(point.y - a.y) - (double)(b.y - a.y) * (double)(point.x - a.x);
}

static void find_touching(const edge *one, const edge *other, vec2 touching[2])
{
    const vec2 pairs[4][2] = {{one->a, segment_nearest(other->a, other->b, one->a)},
                              {one->b, segment_nearest(other->a, other->b, one->b)},
                              {segment_nearest(one->a, one->b, other->a), other->a},
                              {segment_nearest(one->a, one->b, other->b), other->b}};
    unsigned best = 0;
    for (unsigned i = 1; i < 4; i++) {
        best = distance(pairs[i][0], pairs[i][1]) < distance(pairs[best][0], pairs[best][1]) ? i : best;
    }
    memcpy(touching, pairs[best], sizeof pairs[best]);
    if (segments_cross(one->a, one->b, other->a, other->b)) {
        double before = leftness(other->a, other->b, one->a);
        double part = before / (before - leftness(other->a, other->b, one->b));
        touching[0] = touching[1] = point_between(one->a, one->b, (int64_t)(part * (double)WHOLE_WAY));
    }
}

static void find_barrier(const rig *r, iron_fix width)
{
    const aabb *b = &r->map.bounds;
    const vec2 rim[] = {{b->low.x, b->low.y}, {b->high.x, b->low.y}, {b->high.x, b->high.y}, {b->low.x, b->high.y}};
    probe everywhere = probe_in(aabb_everywhere());
    known.edge_count = known.link_count = 0;
    walls_search_edges(&r->all, &everywhere, stops_walker(0), note_edge, NULL);
    for (unsigned i = 0; r->map.bounded && i < 4; i++) {
        note_edge(NULL, &(edge){rim[i], rim[(i + 1) % 4], 0, 0});
    }
    for (uint32_t i = 0; i < known.edge_count; i++) {
        const edge *one = &known.edges[i];
        aabb near = aabb_grown(aabb_between(one->a, one->b), one->thickness + width);
        for (uint32_t j = 0; j < i; j++) {
            const edge *other = &known.edges[j];
            aabb others = aabb_grown(aabb_between(other->a, other->b), other->thickness);
            if (aabb_overlaps(&near, &others) &&
                segments_are_near(one->a, one->b, other->a, other->b, width + one->thickness + other->thickness)) {
                assert_true(known.link_count < MOST_LINKS);
                known.links[known.link_count].ends[0] = i;
                known.links[known.link_count].ends[1] = j;
                find_touching(one, other, known.links[known.link_count++].touching);
            }
        }
    }
}

static bool crosses(vec2 a, vec2 b, vec2 from, vec2 to)
{
    return (exact_side(from, to, a) > 0) != (exact_side(from, to, b) > 0) &&
           (exact_side(a, b, from) > 0) != (exact_side(a, b, to) > 0);
}

static bool is_joined(vec2 from, vec2 to)
{
    static uint32_t parents[MOST_EDGES];
    static bool is_odd[MOST_EDGES];
    for (uint32_t i = 0; i < known.edge_count; i++) {
        parents[i] = i;
    }
    for (uint32_t i = 0; i < known.link_count; i++) {
        const vec2 *touching = known.links[i].touching;
        bool odd = crosses(touching[0], touching[1], from, to);
        uint32_t roots[2];
        for (unsigned end = 0; end < 2; end++) {
            roots[end] = known.links[i].ends[end];
            odd ^= crosses(known.edges[roots[end]].a, touching[end], from, to);
            for (; parents[roots[end]] != roots[end]; roots[end] = parents[roots[end]]) {
                odd ^= is_odd[roots[end]];
            }
        }
        if (roots[0] == roots[1] && odd) {
            return false;
        }
        parents[roots[0]] = roots[1];
        is_odd[roots[0]] = odd;
    }
    return true;
}

/* ---- What every path must be */

static void fail_trip(const rig *r, const path_request *trip, const char *what)
{
    fail_msg("seed %u, radius %f, from %f %f to %f %f: %s", r->seed, (double)trip->radius / 1e6,
             (double)trip->from.x / 1e6, (double)trip->from.y / 1e6, (double)trip->to.x / 1e6, (double)trip->to.y / 1e6,
             what);
}

static void assert_clear_of_walls(const rig *r, const path_request *trip, found_path found)
{
    iron_fix radius = fix_max(0, trip->radius - BEND_LEAST_RADIUS);
    for (uint32_t i = 0; i + 1 < found.count; i++) {
        const bend *from = &found.bends[i];
        vec2 direction = leg_between(from, from + 1).direction;
        vec2 start = bend_point(from, direction);
        if (trip->radius > 0 &&
            (!walls_free(&r->all, start, radius, stops_walker(0)) ||
             !walls_passable(&r->all, start, bend_point(from + 1, direction), radius, stops_walker(0)))) {
            fail_trip(r, trip, "a leg cuts a wall");
        }
    }
}

/* Walks it with no second search, and in hardly more strides than its length calls for. */
static void assert_walkable(const rig *r, const path_request *trip, found_path found, iron_fix stride)
{
    vec2 place = trip->from;
    uint32_t first = 1;
    int64_t strides = bends_length(found.bends, found.count) / stride * 11 / 10 + 8 * (int64_t)found.count;
    while (!vec2_in_square(vec2_minus(place, end_of(found)), BEND_LEAST_RADIUS)) {
        stretch next = bends_follow(place, found.bends + first, found.count - first, stride);
        vec2 step =
            next.most < stride ? vec2_minus(next.turn_at, place) : direction_scaled(next.ahead.direction, stride);
        first += next.passed;
        place = walls_slide(&r->all, place, step, trip->radius, stops_walker(0));
        if (strides-- < 0) {
            fail_trip(r, trip, "a walker does not get to the end");
        }
    }
}

static bool draw_free_place(rig *r, aabb within, iron_fix radius, vec2 *place)
{
    place->x = (iron_fix)between(r, (double)within.low.x, (double)within.high.x);
    place->y = (iron_fix)between(r, (double)within.low.y, (double)within.high.y);
    return walls_nearest_free(&r->all, place, radius, stops_walker(0));
}

/* Each goal is reached that a walker wider by `margin` could reach. */
static void try_trips(rig *r, aabb within, iron_fix radius, iron_fix margin)
{
    find_barrier(r, 2 * fix_max(radius, WALL_SKIN) + margin);
    for (unsigned i = 0; i < 12; i++) {
        path_request trip = {.radius = radius};
        iron_fix roomy = radius + (margin + 1) / 2;
        if (!draw_free_place(r, within, i % 3 ? roomy : radius, &trip.from) ||
            !draw_free_place(r, within, roomy, &trip.to)) {
            return;
        }
        found_path found = pathfinder_find(r->finder, &r->all, &trip);
        if (!found.arrives && walls_free(&r->all, trip.from, roomy, stops_walker(0)) && is_joined(trip.from, trip.to)) {
            fail_trip(r, &trip, "there is a way, and none was found");
        }
        if (found.rest == 0 && found.arrives != vec2_equal(end_of(found), trip.to)) {
            fail_trip(r, &trip, "it is wrong about whether it arrives");
        }
        assert_clear_of_walls(r, &trip, found);
        assert_walkable(r, &trip, found, (iron_fix)((double)(within.high.x - within.low.x) * between(r, 0.004, 0.03)));
    }
}

/* ---- Random maps */

static void draw_tiles(rig *r, double size, uint32_t side, double density)
{
    lay_tiles(r, size, side, side);
    for (uint32_t i = 0; i < side * side; i++) {
        wall_map_set_tile(&r->map, i % side, i / side, between(r, 0, 1) < density ? BLOCKS_ALL : 0);
    }
}

static outline draw_shape(rig *r, double scale)
{
    static vec2 corners[6];
    static const double bent[6][2] = {{0, 0}, {4, 0}, {4, 1}, {1, 1.3}, {1.2, 5}, {0, 4}};
    double kind = between(r, 0, 4);
    double length = scale * between(r, 0.3, 3);
    if (kind < 3) {
        return kind < 1 ? circle(length) : box(4 * length, kind < 1.3 ? 0 : scale * between(r, 0.1, 2));
    }
    for (unsigned i = 0; i < 6; i++) {
        corners[i] = at(bent[i][0] * length * 0.7, bent[i][1] * length * 0.7);
    }
    return (outline){.corners = corners, .count = 6, .blocks = BLOCKS_ALL};
}

static vec2 draw_place(rig *r, double side)
{
    double x = between(r, 0, side);
    return at(x, between(r, 0, side));
}

static void change_a_placed_wall(rig *r, double scale, double side)
{
    uint32_t number = (uint32_t)between(r, 0, PLACED);
    outline shape = draw_shape(r, scale);
    vec2 place = draw_place(r, side);
    if (walls_placed(&r->all, number) && between(r, 0, 1) < 0.6) {
        walls_remove(&r->all, number);
    } else {
        walls_place(&r->all, number, (int32_t)number + 1, &shape, place, fix(between(r, 0, 360)));
    }
}

static void on_tiles_a_walker_fits_every_corridor_that_is_wider_than_it(void **state)
{
    (void)state;
    /* Just under half of each gap that tiles can leave, and some that are just half. */
    static const double radii[] = {0,     0.25,  0.499, 0.5,   0.501, 0.707, 0.708, 0.999, 1,    1.118,
                                   1.119, 1.414, 1.499, 1.581, 1.802, 1.999, 2.061, 2.236, 2.49, 3.2};
    for (unsigned seed = 0; seed < map_count(60); seed++) {
        rig r;
        begin(&r, seed);
        double radius = radii[seed % COUNT_OF(radii)];
        double size = seed % 3 ? 1 : seed % 2 ? 32 : 0.3;
        draw_tiles(&r, size, radius > 1 ? 30 : 20,
                   between(&r, 0.6, 1.3) * (radius <= 0.5 ? 0.36 : 0.075 / radius / radius));
        /* On a large map the cells are as coarse as they get. */
        r.map.bounds.high.y *= seed / COUNT_OF(radii) % 3 == 1 ? 40 : 1;
        finish(&r, fix(radius * size));
        try_trips(&r, (aabb){{0, 0}, {r.map.bounds.high.x, r.map.bounds.high.x}}, fix(radius * size), 0);
        pool_release(&r.memory);
    }
}

static void among_shapes_that_come_and_go_each_goal_is_reached(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < map_count(40); seed++) {
        rig r;
        begin(&r, seed);
        double scale = seed % 7 == 0 ? 0.05 : seed % 7 == 1 ? 40 : 1;
        double side = 30 * scale;
        iron_fix radius = seed % 5 == 0 ? 0 : fix(between(&r, 0.2, 1.2) * scale);
        if (seed % 3 == 0) {
            draw_tiles(&r, scale, 30, 0.02);
        } else if (seed % 3 == 1) {
            bound(&r, at(0, 0), at(side, side));
        }
        for (unsigned i = 0; i < 14; i++) {
            outline shape = draw_shape(&r, scale);
            vec2 place = draw_place(&r, side);
            add(&r, shape, place, i % 4 ? between(&r, 0, 360) : 0);
        }
        finish(&r, radius);
        for (unsigned change = 0; change < 12; change++) {
            change_a_placed_wall(&r, scale, side);
            if (change % 4 == 3) {
                try_trips(&r, (aabb){{0, 0}, at(side, side)}, radius, radius ? 16 : fix(0.4 * scale));
            }
        }
        pool_release(&r.memory);
    }
}

static void a_path_does_not_depend_on_earlier_ones_or_on_the_radii_that_were_expected(void **state)
{
    (void)state;
    static const iron_fix radii[] = {500000, 0, 900000, 300000};
    for (unsigned seed = 0; seed < map_count(6); seed++) {
        rig r;
        begin(&r, seed);
        if (seed % 3 == 0) {
            draw_tiles(&r, 1, 50, 0.1);
        } else if (seed % 3 == 1) {
            bound(&r, at(0, 0), at(50, 50));
        }
        add(&r, circle(4), at(20, 20), 0);
        finish(&r, radii[0]);
        for (unsigned change = 0; change < 40; change++) {
            change_a_placed_wall(&r, 2, 50);
            path_request trip = {.from = draw_place(&r, 50), .radius = radii[change % 7 % COUNT_OF(radii)]};
            trip.to = draw_place(&r, 50);
            found_path used = pathfinder_find(r.finder, &r.all, &trip);
            if (change % 5 == 4) {
                found_path fresh = pathfinder_find(make_finder(&r, radii + 1, change % 2 * 3), &r.all, &trip);
                if (used.count != fresh.count || memcmp(used.bends, fresh.bends, used.count * sizeof(bend)) != 0) {
                    fail_trip(&r, &trip, "a new pathfinder finds another path");
                }
            }
        }
        pool_release(&r.memory);
    }
}

static double draw_any_size(rig *r)
{
    return between(r, 0, 1) < 0.2 ? 1e6 : pow(10, between(r, -6, 6));
}

static vec2 draw_any_place(rig *r)
{
    double x = draw_any_size(r);
    x *= between(r, 0, 1) < 0.5 ? -1 : 1;
    double y = draw_any_size(r);
    return at(x, between(r, 0, 1) < 0.5 ? -y : y);
}

static void at_sizes_from_the_least_to_the_greatest_a_path_ends_in_a_free_place(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < map_count(60); seed++) {
        rig r;
        begin(&r, seed);
        iron_fix radius = seed % 5 ? fix(draw_any_size(&r)) : 0;
        if (seed % 2) {
            draw_tiles(&r, fmin(draw_any_size(&r), 1e5), 8, 0.2);
        }
        if (seed % 3 == 0) {
            double half = draw_any_size(&r);
            bound(&r, at(-half, -half), at(half, half));
        }
        for (unsigned i = 0; i < 4; i++) {
            double size = draw_any_size(&r);
            outline shape = i % 2 ? circle(size) : box(size, draw_any_size(&r));
            add(&r, shape, draw_any_place(&r), 35 * i);
        }
        finish(&r, radius);
        for (unsigned i = 0; i < 4; i++) {
            path_request trip = {.from = draw_any_place(&r), .radius = radius};
            trip.to = draw_any_place(&r);
            found_path found = pathfinder_find(r.finder, &r.all, &trip);
            bool is_stuck = !walls_free(&r.all, found.bends[0].centre, radius, stops_walker(0));
            if (bends_length(found.bends, found.count) < 0 ||
                (!is_stuck && found.rest == 0 && !walls_free(&r.all, end_of(found), radius, stops_walker(0)))) {
                fail_trip(&r, &trip, "it ends in a wall");
            }
        }
        pool_release(&r.memory);
    }
}

/* ---- Maps made by hand */

/* From a point to a circle round a corner `across` and `up` from it, and round that until it heads along x. */
static double length_round_corner(double across, double up, double radius)
{
    double apart = hypot(across, up);
    return sqrt(apart * apart - radius * radius) + radius * (atan2(up, across) + asin(radius / apart));
}

static void a_path_clears_corners_by_its_radius_on_a_map_of_any_size(void **state)
{
    (void)state;
    static const double scales[] = {0.01, 1, 5000};
    for (unsigned i = 0; i < 3 * COUNT_OF(scales); i++) {
        rig r;
        double scale = scales[i / 3];
        begin(&r, i);
        add(&r, box(2 * scale, 20 * scale), at(5 * scale, 0), 0);
        add(&r, circle(1), at(-900000, 900000), 0);
        if (i % 3 > 0) {
            bound(&r, i % 3 == 1 ? at(-1e6, -1e6) : at(-20 * scale, -20 * scale),
                  i % 3 == 1 ? at(1e6, 1e6) : at(20 * scale, 20 * scale));
        }
        finish(&r, fix(0.5 * scale));
        assert_length(find(&r, at(0, 0), at(10 * scale, 0), fix(0.5 * scale)),
                      scale * (2 + 2 * length_round_corner(4, 10, 0.5)), scale * 1e-3);
        assert_length(find(&r, at(0, 0), at(10 * scale, 0), 0), scale * (2 + 2 * hypot(4, 10)), scale * 1e-3);
        pool_release(&r.memory);
    }
}

static void a_path_follows_a_circle_most_of_the_way_round(void **state)
{
    (void)state;
    rig r;
    begin(&r, 0);
    add(&r, circle(10), at(0, 0), 0);
    finish(&r, 0);
    assert_length(find(&r, at(-30, 0), at(30, 0), FIX_ONE), 2 * length_round_corner(30, 0, 11), 1e-3);
    outline fence = box(400, 0);
    walls_place(&r.all, 0, 1, &fence, at(200, 0), 0);
    double turn = 2 * (acos(-1) - atan2(2, 12) - acos(11 / hypot(12, 2)));
    assert_length(find(&r, at(12, 2), at(12, -2), FIX_ONE), 2 * sqrt(148 - 121) + 11 * turn, 1e-2);
    pool_release(&r.memory);
}

static void add_room(rig *r, double x, double door)
{
    add(r, box(10, 1), at(x, 5), 0);
    add(r, box(10, 1), at(x, -5), 0);
    add(r, box(1, 10), at(x - 5, 0), 0);
    add(r, box(1, 5), at(x + 5, 2.5 + door / 2), 0);
    add(r, box(1, 5), at(x + 5, -2.5 - door / 2), 0);
}

static void a_goal_that_cannot_be_reached_gives_the_nearest_place_that_can(void **state)
{
    (void)state;
    rig r;
    begin(&r, 0);
    add_room(&r, 0, 0.9);
    finish(&r, FIX_ONE / 2);
    found_path into_room = find(&r, at(20, 3), at(-3, 1), FIX_ONE / 2);
    assert_false(into_room.arrives);
    assert_true(distance(end_of(into_room), at(-6, 1)) < 100);
    found_path out_of_room = find(&r, at(0, 0), at(2, 30), FIX_ONE / 2);
    assert_false(out_of_room.arrives);
    assert_true(distance(end_of(out_of_room), at(2, 4)) < 100);
    found_path into_wall = find(&r, at(0, 20), at(0, 5), FIX_ONE / 2);
    assert_false(into_wall.arrives);
    assert_true(distance(end_of(into_wall), at(0, 6)) < 100);
    assert_true(find(&r, at(20, 3), at(-3, 1), fix(0.44)).arrives);
    pool_release(&r.memory);
}

static void a_small_door_is_found_at_either_end_of_a_vast_trip(void **state)
{
    (void)state;
    rig r;
    begin(&r, 0);
    add_room(&r, 0, 1.2);
    add_room(&r, 2000, 1.2);
    add_room(&r, -2000, 0);
    finish(&r, FIX_ONE / 2);
    vec2 place = at(0, 3);
    for (unsigned parts = 0; !vec2_equal(place, at(2000, 3)); parts++) {
        found_path found = find(&r, place, at(2000, 3), FIX_ONE / 2);
        assert_true(found.arrives && parts < 8);
        assert_walkable(&r, &(path_request){place, at(2000, 3), FIX_ONE / 2, NULL}, found, FIX_ONE);
        place = end_of(found);
    }
    assert_false(find(&r, at(-500, 3), at(-2000, 3), FIX_ONE / 2).arrives);
    assert_false(find(&r, at(-2000, 3), at(-500, 3), FIX_ONE / 2).arrives);
    pool_release(&r.memory);
}

static void a_walker_that_is_a_wall_is_not_in_its_own_way(void **state)
{
    (void)state;
    rig r;
    outline shape = box(3, 3);
    begin(&r, 0);
    add(&r, box(2, 20), at(5, 0), 0);
    finish(&r, 0);
    walls_place(&r.all, 3, 7, &shape, at(0, 0), 0);
    found_path found =
        pathfinder_find(r.finder, &r.all, &(path_request){at(0, 0), at(10, 0), 0, walls_placed(&r.all, 3)});
    assert_length(found, 2 + 2 * hypot(4, 10), 1e-3);
    assert_false(find(&r, at(10, 0), at(0, 0), 0).arrives);
    pool_release(&r.memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_clears_corners_by_its_radius_on_a_map_of_any_size),
        cmocka_unit_test(a_path_follows_a_circle_most_of_the_way_round),
        cmocka_unit_test(a_goal_that_cannot_be_reached_gives_the_nearest_place_that_can),
        cmocka_unit_test(a_small_door_is_found_at_either_end_of_a_vast_trip),
        cmocka_unit_test(a_walker_that_is_a_wall_is_not_in_its_own_way),
        cmocka_unit_test(on_tiles_a_walker_fits_every_corridor_that_is_wider_than_it),
        cmocka_unit_test(among_shapes_that_come_and_go_each_goal_is_reached),
        cmocka_unit_test(at_sizes_from_the_least_to_the_greatest_a_path_ends_in_a_free_place),
        cmocka_unit_test(a_path_does_not_depend_on_earlier_ones_or_on_the_radii_that_were_expected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
