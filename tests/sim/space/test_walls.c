/* How circles slide among revision 2's walls. exact_walls.py judges single casts and lines of sight. */
#include "sim/core/random.h"
#include "sim/space/walls/edge.h"
#include "tests/support/rounds.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define HALF (FIX_ONE / 2)

enum { CAPACITY = 200 };

static const wall_filter EVERY = {BLOCKS_ALL, {0, 0}};

typedef struct rig {
    pool memory;
    wall_map map;
    walls all, other;
    uint64_t random;
} rig;

static void lay_out(rig *r, walls *all)
{
    bump_allocator parts = {NULL, 0};
    walls_lay_out(all, &r->map, &parts, CAPACITY, 8);
    parts = (bump_allocator){pool_take(&r->memory, parts.size, 1), 0};
    walls_lay_out(all, &r->map, &parts, CAPACITY, 8);
    walls_remove_all(all);
}

static int start(void **state)
{
    rig *r = *state = calloc(1, sizeof(rig));
    lay_out(r, &r->all);
    lay_out(r, &r->other);
    return 0;
}

static int finish(void **state)
{
    pool_release(&((rig *)*state)->memory);
    free(*state);
    return 0;
}

static iron_fix draw(rig *r, iron_fix low, iron_fix high)
{
    return random_fix(&r->random, 0, low, high);
}

static vec2 draw_point(rig *r, iron_fix reach)
{
    iron_fix x = draw(r, -reach, reach);
    return (vec2){x, draw(r, -reach, reach)};
}

static void place_box(walls *all, uint32_t number, iron_fix length, iron_fix width, vec2 at, iron_fix facing)
{
    outline box = {IRON_SHAPE_BOX, length, width, NULL, 0, BLOCKS_ALL};
    walls_place(all, number, (int32_t)number + 1, &box, at, facing);
}

/* As a designer would type it: rounded to six places, or worked out from a rounded sine. */
static vec2 polar(iron_fix length, iron_fix degrees, bool from_sine)
{
    double radians = (double)degrees / FIX_ONE * acos(-1) / 180;
    return from_sine ? vec2_scaled(heading(degrees), length)
                     : (vec2){llround((double)length * cos(radians)), llround((double)length * sin(radians))};
}

static void nothing_catches_on_a_joint_or_passes_through_it(void **state)
{
    rig *r = *state;
    static const iron_fix radii[] = {0, FIX_ONE / 1000, HALF, 3 * FIX_ONE};
    for (int trial = 0; trial < 360 * 8 * rounds(2); trial++) {
        iron_fix angle = trial / 8 * FIX_ONE / rounds(2);
        iron_fix radius = radii[trial % 4];
        bool from_sine = trial / 4 % 2;
        iron_fix length = (trial % 3 ? 4 : 100) * FIX_ONE;
        iron_fix width = trial % 5 ? FIX_ONE : 0;
        vec2 joint = polar(length / 2, angle, false);
        place_box(&r->all, 0, length, width, (vec2){0, 0}, angle);
        place_box(&r->all, 1, length, width, polar(length, angle, from_sine), angle);
        vec2 out = polar(width / 2 + radius + FIX_ONE / 100, angle + 90 * FIX_ONE, false);
        assert_false(walls_visible(&r->all, vec2_plus(joint, out), vec2_minus(joint, out), EVERY));
        assert_false(walls_passable(&r->all, vec2_plus(joint, out), vec2_minus(joint, out), 0, EVERY));

        iron_fix into_wall = draw(r, 5 * FIX_ONE, 87 * FIX_ONE);
        vec2 step = polar(FIX_ONE / 10, angle - into_wall, false);
        vec2 first = vec2_minus(vec2_plus(joint, out), polar(FIX_ONE / 10, angle, false));
        vec2 at = first;
        int steps = (int)(4 * FIX_ONE / fix_cos(into_wall));
        for (int i = 0; i < steps; i++) {
            at = walls_slide(&r->all, at, step, radius, EVERY);
        }
        iron_fix gone = vec2_along(vec2_minus(at, first), heading(angle)).x;
        /* Stepping over a ledge may cost it a little more than one step. */
        if (gone < fix_cos(into_wall) * (2 * steps - 3) / 20 || !walls_free(&r->all, at, radius, EVERY)) {
            fail_msg("trial %d went only %lld millionths", trial, (long long)gone);
        }
    }
}

static void a_circle_pressed_into_any_corner_stays_out_and_comes_to_rest(void **state)
{
    rig *r = *state;
    for (int trial = 0; trial < 1000 * rounds(2); trial++) {
        iron_fix axis = draw(r, 0, 360 * FIX_ONE);
        iron_fix half = draw(r, FIX_ONE, 85 * FIX_ONE);
        iron_fix radius = trial % 2 * HALF;
        place_box(&r->all, 0, 200 * FIX_ONE, 0, polar(100 * FIX_ONE, axis + half, false), axis + half);
        place_box(&r->all, 1, 200 * FIX_ONE, 0, polar(100 * FIX_ONE, axis - half, false), axis - half);
        iron_fix deepest = fix_div(fix_max(radius, WALL_SKIN) + 100, fix_sin(half)); /* the boxes are 200 wide */
        vec2 at = polar(deepest + 2 * FIX_ONE, axis, false);
        iron_fix aside = (90 * FIX_ONE - half) / 2;
        iron_fix speed = trial % 3 ? HALF : 50 * FIX_ONE;
        vec2 step = polar(-speed, axis + draw(r, -aside, aside), false);
        int moves = 0;
        for (vec2 before = {0, 0}; moves < 200 && !vec2_equal(before, at); moves++) {
            before = at;
            at = walls_slide(&r->all, at, step, radius, EVERY);
            assert_true(walls_free(&r->all, at, radius, EVERY));
        }
        vec2 rest = vec2_along(at, heading(axis));
        if (moves == 200 || rest.x < deepest - 1000 || rest.x > deepest + 1000) {
            fail_msg("trial %d is %lld from the corner after %d moves", trial, (long long)(rest.x - deepest), moves);
        }
    }
}

static void no_speed_leaves_a_ring_of_walls_of_no_width(void **state)
{
    rig *r = *state;
    for (uint32_t trial = 0; trial < 60; trial++) {
        uint32_t sides = 3 + trial % 9;
        iron_fix size = (trial % 2 ? 5 : 50000) * FIX_ONE;
        iron_fix radius = trial % 3 * HALF;
        walls_remove_all(&r->all);
        for (uint32_t i = 0; i < sides; i++) {
            vec2 ends[] = {polar(size, (trial + 360 * i / sides) * FIX_ONE, false),
                           polar(size, (trial + 360 * (i + 1) / sides) * FIX_ONE, false)};
            outline line = {IRON_SHAPE_NONE, 0, 0, ends, 2, BLOCKS_ALL};
            walls_place(&r->all, i, 1, &line, (vec2){0, 0}, 0);
        }
        vec2 at = {0, 0};
        for (int i = 0; i < 200; i++) {
            at = walls_slide(&r->all, at, draw_point(r, MAX_COORDINATE >> i % 24), radius, EVERY);
            if (!walls_passable(&r->all, (vec2){0, 0}, at, 0, EVERY) || !walls_free(&r->all, at, radius, EVERY)) {
                fail_msg("trial %u got out in move %d", trial, i);
            }
        }
    }
}

static void a_circle_stops_exactly_against_a_square_wall_and_keeps_its_speed_along_it(void **state)
{
    rig *r = *state;
    assert_true(wall_map_make_tiles(&r->map, &r->memory, FIX_ONE, 2048, 3));
    for (uint32_t column = 0; column < 2048; column++) {
        wall_map_set_tile(&r->map, column, 0, BLOCKS_WALK);
    }
    vec2 at = {HALF, 2 * FIX_ONE};
    for (int i = 0; i < 2000; i++) {
        at = walls_slide(&r->all, at, (vec2){FIX_ONE, -700001}, HALF, EVERY);
    }
    assert_int_equal(at.y, FIX_ONE + HALF);
    assert_int_equal(at.x, 2000 * FIX_ONE + HALF);
}

static void a_circle_fits_a_corridor_of_its_own_width_and_no_narrower(void **state)
{
    rig *r = *state;
    place_box(&r->all, 0, 4 * FIX_ONE, FIX_ONE, (vec2){0, FIX_ONE}, 0);
    place_box(&r->all, 1, 4 * FIX_ONE, FIX_ONE, (vec2){0, -FIX_ONE}, 0);
    vec2 from = {-5 * FIX_ONE, 0};
    assert_int_equal(walls_slide(&r->all, from, (vec2){10 * FIX_ONE, 0}, HALF, EVERY).x, 5 * FIX_ONE);
    assert_true(walls_slide(&r->all, from, (vec2){10 * FIX_ONE, 0}, HALF + 1, EVERY).x < -2 * FIX_ONE);
}

static void tiles_that_share_a_corner_let_nothing_between(void **state)
{
    rig *r = *state;
    assert_true(wall_map_make_tiles(&r->map, &r->memory, FIX_ONE, 2, 2));
    wall_map_set_tile(&r->map, 0, 1, BLOCKS_ALL);
    wall_map_set_tile(&r->map, 1, 0, BLOCKS_ALL);
    assert_false(walls_visible(&r->all, (vec2){HALF, HALF}, (vec2){3 * HALF, 3 * HALF}, EVERY));
    assert_true(walls_slide(&r->all, (vec2){HALF, HALF}, (vec2){FIX_ONE, FIX_ONE}, 0, EVERY).x < FIX_ONE);
    assert_true(walls_visible(&r->all, (vec2){0, HALF}, (vec2){FIX_ONE, HALF}, EVERY));
}

static void the_only_free_tile_is_found_from_deep_in_the_rock(void **state)
{
    rig *r = *state;
    assert_true(wall_map_make_tiles(&r->map, &r->memory, FIX_ONE, 300, 300));
    r->map.bounds = (aabb){{0, 0}, {300 * FIX_ONE, 300 * FIX_ONE}};
    r->map.bounded = true;
    for (uint32_t i = 0; i < 300 * 300; i++) {
        wall_map_set_tile(&r->map, i % 300, i / 300, i == 250 * 300 + 270 ? 0 : BLOCKS_ALL);
    }
    vec2 at = {20 * FIX_ONE, 30 * FIX_ONE};
    assert_false(walls_nearest_free(&r->all, &at, HALF + 1, EVERY));
    assert_int_equal(at.x, 20 * FIX_ONE);
    assert_true(walls_nearest_free(&r->all, &at, HALF, EVERY));
    assert_int_equal(at.x, 270 * FIX_ONE + HALF);
    assert_int_equal(at.y, 250 * FIX_ONE + HALF);
}

static void place_numbered(walls *all, uint32_t number, uint32_t version)
{
    uint64_t random = pcg32_seed(number, version);
    vec2 at = {pcg32_next(&random, 0) % 30 * FIX_ONE, 0};
    at.y = pcg32_next(&random, 0) % 30 * FIX_ONE;
    place_box(all, number, 2 * FIX_ONE, FIX_ONE, at, pcg32_next(&random, 0) % 8 * 45 * FIX_ONE);
}

static void answers_do_not_depend_on_how_the_walls_came_to_be_there(void **state)
{
    rig *r = *state;
    uint32_t versions[CAPACITY] = {0};
    for (uint32_t change = 1; change <= 3000; change++) {
        uint32_t number = (uint32_t)draw(r, 0, CAPACITY);
        versions[number] = change % 3 ? change : 0;
        if (versions[number]) {
            place_numbered(&r->all, number, change);
        } else {
            walls_remove(&r->all, number);
        }
    }
    for (uint32_t number = CAPACITY; number-- > 0;) {
        if (versions[number]) {
            place_numbered(&r->other, number, versions[number]);
        }
    }
    walls_tidy(&r->other);
    assert_int_equal(r->all.placed.digest, r->other.placed.digest);
    for (int i = 0; i < 1000; i++) {
        vec2 at = {draw(r, 0, 60) * HALF, 0};
        at.y = draw(r, 0, 60) * HALF;
        vec2 twin = at;
        assert_true(walls_nearest_free(&r->all, &at, HALF, EVERY) && walls_nearest_free(&r->other, &twin, HALF, EVERY));
        assert_true(vec2_equal(at, twin));
        vec2 step = polar(3 * FIX_ONE, i * 15 * FIX_ONE, true);
        assert_true(
            vec2_equal(walls_slide(&r->all, at, step, HALF, EVERY), walls_slide(&r->other, at, step, HALF, EVERY)));
        assert_int_equal(walls_cast(&r->all, at, vec2_plus(at, step), 0, EVERY).unit,
                         walls_cast(&r->other, at, vec2_plus(at, step), 0, EVERY).unit);
    }
    place_box(&r->other, 0, FIX_ONE, FIX_ONE, (vec2){1, 0}, 0);
    assert_int_not_equal(r->all.placed.digest, r->other.placed.digest);
}

static bool touches(const wall *shape, iron_shape_kind kind, iron_fix facing, iron_fix length, iron_fix width)
{
    region tested = region_of((iron_shape){kind, {0, 0, 0}, facing * FIX_ONE, length, width});
    return wall_in_region(shape, &tested);
}

static void a_wall_is_touched_and_measured_by_its_shape(void **state)
{
    rig *r = *state;
    place_box(&r->all, 0, 2 * FIX_ONE, 20 * FIX_ONE, (vec2){5 * FIX_ONE, 3 * FIX_ONE}, 0);
    const wall *shape = walls_placed(&r->all, 0);
    assert_int_equal(wall_distance(shape, (vec2){0, 0}), 4 * FIX_ONE);
    assert_int_equal(wall_distance(shape, (vec2){9 * FIX_ONE, 17 * FIX_ONE}), 5 * FIX_ONE);
    assert_int_equal(wall_distance(shape, (vec2){5 * FIX_ONE, 0}), 0);
    assert_true(touches(shape, IRON_SHAPE_CIRCLE, 0, 4 * FIX_ONE, 0));
    assert_false(touches(shape, IRON_SHAPE_CIRCLE, 0, 4 * FIX_ONE - 1, 0));
    assert_true(touches(shape, IRON_SHAPE_CONE, 0, 4 * FIX_ONE + 1, 90 * FIX_ONE));
    assert_true(touches(shape, IRON_SHAPE_CONE, 70, 8 * FIX_ONE + 100, 20 * FIX_ONE));
    assert_false(touches(shape, IRON_SHAPE_CONE, 70, 8 * FIX_ONE - 100, 20 * FIX_ONE));
    assert_true(touches(shape, IRON_SHAPE_LINE, 45, 20 * FIX_ONE, 0));
    assert_false(touches(shape, IRON_SHAPE_LINE, 180, 20 * FIX_ONE, FIX_ONE));
    assert_true(touches(shape, IRON_SHAPE_BOX, 180, 20 * FIX_ONE, FIX_ONE));
    assert_true(touches(shape, IRON_SHAPE_BOX, 0, 99 * FIX_ONE, 99 * FIX_ONE));
    ray path = {{0, 0}, {FIX_ONE, 0}, 10 * FIX_ONE, HALF};
    assert_int_equal(wall_on_ray(shape, &path), 7 * HALF);
    path.length = 3 * FIX_ONE;
    assert_int_equal(wall_on_ray(shape, &path), -1);
}

static void a_polygon_may_be_concave_or_flat_but_may_not_cross_itself(void **state)
{
    (void)state;
    static const struct {
        bool crosses;
        uint32_t count;
        vec2 corners[6];
    } cases[] = {{false, 4, {{0, 0}, {4, 0}, {1, 1}, {0, 4}}},
                 {false, 3, {{0, 0}, {2, 2}, {5, 5}}},
                 {false, 4, {{0, 0}, {2, 0}, {4, 0}, {0, 4}}},
                 {true, 4, {{0, 0}, {4, 4}, {4, 0}, {0, 4}}},
                 {true, 6, {{0, 0}, {1, 1}, {2, 2}, {2, 0}, {1, 1}, {0, 2}}},
                 {true, 4, {{0, 0}, {4, 0}, {2, 0}, {0, 4}}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outline shape = {IRON_SHAPE_NONE, 0, 0, cases[i].corners, cases[i].count, BLOCKS_ALL};
        uint32_t edges[2];
        assert_int_equal(outline_crosses_itself(&shape, &edges[0], &edges[1]), cases[i].crosses);
    }
}

/* Some steps leave the patch, some patches overflow, and the circle ignores one of the walls. */
static void a_slide_is_the_same_with_a_patch_as_without(void **state)
{
    rig *r = *state;
    int turned = 0;
    for (uint32_t i = 0; i < 40; i++) {
        outline round = {IRON_SHAPE_CIRCLE, HALF, 0, NULL, 0, i % 8 ? BLOCKS_ALL : BLOCKS_SIGHT};
        vec2 at = draw_point(r, 8 * FIX_ONE);
        if (i % 4) {
            place_box(&r->all, i, 2 * FIX_ONE, FIX_ONE, at, draw(r, 0, 360 * FIX_ONE));
        } else {
            walls_place(&r->all, i, (int32_t)i + 1, &round, at, 0);
        }
    }
    for (int trial = 0; trial < 2000; trial++) {
        vec2 from = draw_point(r, 8 * FIX_ONE);
        vec2 step = draw_point(r, FIX_ONE);
        wall_filter counted = stops_walker(trial % 40 + 1);
        wall_patch patch = {.box = aabb_around(from, draw(r, HALF, 2 * FIX_ONE))};
        if (wall_patch_fill(&patch, &r->all)) {
            vec2 to = walls_slide(&r->all, from, step, HALF, counted);
            assert_true(vec2_equal(wall_patch_slide(&patch, &r->all, from, step, HALF, counted), to));
            turned += !vec2_equal(to, vec2_plus(from, step));
        }
    }
    assert_true(turned > 200);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(nothing_catches_on_a_joint_or_passes_through_it),
        TEST(a_circle_pressed_into_any_corner_stays_out_and_comes_to_rest),
        TEST(no_speed_leaves_a_ring_of_walls_of_no_width),
        TEST(a_circle_stops_exactly_against_a_square_wall_and_keeps_its_speed_along_it),
        TEST(a_circle_fits_a_corridor_of_its_own_width_and_no_narrower),
        TEST(tiles_that_share_a_corner_let_nothing_between),
        TEST(the_only_free_tile_is_found_from_deep_in_the_rock),
        TEST(answers_do_not_depend_on_how_the_walls_came_to_be_there),
        TEST(a_slide_is_the_same_with_a_patch_as_without),
        TEST(a_wall_is_touched_and_measured_by_its_shape),
        TEST(a_polygon_may_be_concave_or_flat_but_may_not_cross_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
