/* Crowds, with no world: seekers walk straight at their goals, 20 ticks a second at 3.5 diameters a second. */
#include "sim/core/random.h"
#include "sim/space/crowd/scratch.h"
#include "tests/support/rounds.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define HALF (FIX_ONE / 2)
#define STRIDE (FIX_ONE * 35 / 200)

enum { MOST = 400, SECOND = 20, MOST_WALLS = 8 };

typedef struct rig {
    pool memory;
    wall_map map;
    walls obstacles;
    crowd all;
    vec2 steered[MOST]; /* the step of one that is no seeker */
    vec2 last_step[MOST];
    uint32_t arrived, steps, reversals;
    uint64_t random;
    int seed;
} rig;

static rig *rig_with_room(uint32_t capacity)
{
    rig *r = calloc(1, sizeof *r);
    bump_allocator parts = {NULL, 0};
    for (int pass = 0; pass < 2; pass++) {
        parts = (bump_allocator){pass ? pool_take(&r->memory, parts.size, 1) : NULL, 0};
        walls_lay_out(&r->obstacles, &r->map, &parts, MOST_WALLS, 4);
        crowd_lay_out(&r->all, &parts, capacity);
    }
    walls_remove_all(&r->obstacles);
    return r;
}

static void rig_free(rig *r)
{
    pool_release(&r->memory);
    free(r);
}

static int start(void **state)
{
    *state = rig_with_room(MOST);
    return 0;
}

static int finish(void **state)
{
    rig_free(*state);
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

static vec2 point(double x, double y)
{
    return (vec2){llround(x * FIX_ONE), llround(y * FIX_ONE)};
}

static double apart(vec2 a, vec2 b)
{
    return hypot((double)(a.x - b.x), (double)(a.y - b.y));
}

static body *add(rig *r, vec2 at, iron_fix radius, iron_fix mass)
{
    uint32_t i = r->all.count++;
    r->steered[i] = r->last_step[i] = (vec2){0, 0};
    r->all.bodies[i] =
        (body){.at = at, .radius = radius, .mass = mass, .bottom = FIX_MIN, .top = FIX_MAX, .id = 100 + (int32_t)i};
    return &r->all.bodies[i];
}

static body *add_seeker(rig *r, vec2 at, vec2 goal)
{
    body *b = add(r, at, HALF, FIX_ONE);
    b->seeks = (seeker){.goal = goal, .stride = STRIDE};
    return b;
}

static void add_wall(rig *r, vec2 at, iron_fix length, iron_fix width, iron_fix facing)
{
    outline box = {IRON_SHAPE_BOX, length, width, NULL, 0, BLOCKS_ALL};
    walls_place(&r->obstacles, r->obstacles.placed.count, 1 + (int32_t)r->obstacles.placed.count, &box, at, facing);
}

static vec2 step_wanted(const rig *r, const body *b)
{
    if (b->seeks.stride == 0) {
        vec2 to = walls_slide(&r->obstacles, b->at, r->steered[b - r->all.bodies], b->radius, stops_walker(b->id));
        return vec2_minus(to, b->at);
    }
    vec2 way = vec2_minus(b->seeks.goal, b->at);
    iron_fix length = fix_hypot(way.x, way.y);
    iron_fix stride = fix_min(length, b->seeks.stride);
    return (vec2){fix_muldiv(way.x, stride, length), fix_muldiv(way.y, stride, length)};
}

/* Whether anything moved, or still seeks. Each body is left with the step that it made. */
static bool tick(rig *r)
{
    bool is_astir = false;
    for (uint32_t i = 0; i < r->all.count; i++) {
        r->all.bodies[i].step = step_wanted(r, &r->all.bodies[i]);
    }
    crowd_resolve(&r->all, &r->obstacles);
    for (uint32_t i = 0; i < r->all.count; i++) {
        body *b = &r->all.bodies[i];
        b->at = vec2_plus(b->at, b->step);
        is_astir |= !is_zero(b->step) || b->seeks.stride > 0;
        if (b->seeks.stride > 0 && !vec2_in_circle(b->step, STRIDE / 10)) {
            r->steps++;
            r->reversals += exact_sign(exact_dot(b->step, r->last_step[i])) < 0;
            r->last_step[i] = b->step;
        }
        bool is_there = b->seeks.stride > 0 && vec2_equal(b->at, b->seeks.goal);
        r->arrived += is_there;
        b->seeks.stride = is_there || b->seeks.memory.tactic == TACTIC_WAIT ? 0 : b->seeks.stride;
    }
    return is_astir;
}

static void assert_rests_within(rig *r, int seconds)
{
    for (int i = 0; tick(r); i++) {
        if (i > seconds * SECOND) {
            fail_msg("still astir after %d s, with seed %d", seconds, r->seed);
        }
    }
    assert_false(tick(r));
}

/* As a share of the smaller diameter. */
static double worst_overlap(const rig *r)
{
    double worst = 0;
    for (const body *a = r->all.bodies; a < r->all.bodies + r->all.count; a++) {
        for (const body *b = r->all.bodies; b < a; b++) {
            double depth = (double)(a->radius + b->radius) - apart(a->at, b->at);
            worst = fmax(worst, depth / 2 / (double)fix_min(a->radius, b->radius));
        }
    }
    return worst;
}

static double furthest_from(const rig *r, vec2 at)
{
    double furthest = 0;
    for (uint32_t i = 0; i < r->all.count; i++) {
        furthest = fmax(furthest, apart(r->all.bodies[i].at, at) / FIX_ONE);
    }
    return furthest;
}

/* ---- Arithmetic */

static void the_quick_length_and_direction_are_those_of_the_vector(void **state)
{
    rig *r = *state;
    for (int i = 0; i < 20000; i++) {
        vec2 v = draw_point(r, INT64_C(2) << i % 42);
        unit_vector way;
        double length = apart(v, (vec2){0, 0});
        if (!is_zero(v)) {
            assert_true(fabs((double)measure(v, &way) - length) <= 0.51 + length * 2e-7);
            assert_true(fabs(way.x - (double)v.x / length * WHOLE) < 0.6);
            assert_true(fabs(way.y - (double)v.y / length * WHOLE) < 0.6);
        }
    }
}

/* ---- Random crowds */

/* Seekers, standers, towers and the steered, a few of them very fast or very large, at a scale of `size`. */
static void add_medley(rig *r, int seed, iron_fix size)
{
    r->seed = seed;
    r->random = pcg32_seed((uint64_t)seed, 0);
    r->all.count = 0;
    for (int i = 0; i < 80; i++) {
        iron_fix radius = i == 0 ? 4 * size : draw(r, size / 4, size);
        vec2 at = draw_point(r, 10 * size);
        if (!walls_free(&r->obstacles, at, radius, stops_walker(0))) {
            continue;
        }
        body *b = add(r, at, radius, i % 9 == 4 ? MASS_INFINITE : draw(r, HALF, 5 * FIX_ONE));
        if (i % 4 < 2) {
            b->seeks.goal = draw_point(r, 10 * size);
            b->seeks.stride = draw(r, size / 20, size / 2);
        } else if (i % 4 == 2) {
            r->steered[r->all.count - 1] = draw_point(r, i % 16 == 2 ? 6 * size : size / 4);
        }
    }
}

static iron_fix scale_of(int seed)
{
    static const iron_fix scales[] = {FIX_ONE, FIX_ONE / 100, 64 * FIX_ONE, 4000 * FIX_ONE};
    return scales[seed % 4];
}

static vec2 mirrored(vec2 v, int mirror)
{
    return mirror == 0 ? v : mirror == 1 ? (vec2){-v.x, v.y} : mirror == 2 ? (vec2){v.y, v.x} : (vec2){-v.x, -v.y};
}

static void a_mirrored_crowd_in_another_order_and_with_other_ids_makes_mirrored_steps(void **state)
{
    rig *r = *state;
    rig *image = rig_with_room(MOST);
    for (int seed = 0; seed < rounds(12); seed++) {
        int mirror = (seed + seed / 4) % 4;
        add_medley(r, seed, scale_of(seed));
        uint32_t last = r->all.count - 1;
        image->all.count = 0;
        for (uint32_t i = 0; i <= last; i++) {
            const body *b = &r->all.bodies[last - i];
            add(image, mirrored(b->at, mirror), b->radius, b->mass)->seeks =
                (seeker){.goal = mirrored(b->seeks.goal, mirror), .stride = b->seeks.stride};
            image->steered[i] = mirrored(r->steered[last - i], mirror);
        }
        for (int t = 0; t < 5 * SECOND; t++) {
            tick(r);
            tick(image);
            for (uint32_t i = 0; i <= last; i++) {
                if (!vec2_equal(image->all.bodies[last - i].at, mirrored(r->all.bodies[i].at, mirror))) {
                    fail_msg("body %u differs at tick %d, with seed %d", (unsigned)i, t, seed);
                }
            }
        }
    }
    rig_free(image);
}

/* How near two came during the tick, as both went evenly along their steps. */
static double nearest_on_the_way(const body *a, const body *b)
{
    vec2 end = vec2_minus(b->at, a->at);
    vec2 step = vec2_minus(b->step, a->step);
    double square = (double)step.x * (double)step.x + (double)step.y * (double)step.y;
    double back = square > 0 ? ((double)end.x * (double)step.x + (double)end.y * (double)step.y) / square : 0;
    back = fmax(0, fmin(1, back));
    return hypot((double)end.x - back * (double)step.x, (double)end.y - back * (double)step.y);
}

static void assert_none_went_too_deep(const rig *r)
{
    for (const body *a = r->all.bodies; a < r->all.bodies + r->all.count; a++) {
        for (const body *b = r->all.bodies; b < a; b++) {
            double before = apart(vec2_minus(a->at, a->step), vec2_minus(b->at, b->step));
            double touching = (double)(a->radius + b->radius);
            double allowed = fmin(before, touching - 0.4 * (double)fix_min(a->radius, b->radius));
            if (nearest_on_the_way(a, b) < allowed - touching / 1000) {
                fail_msg("%d went into %d, with seed %d", (int)a->id, (int)b->id, r->seed);
            }
        }
    }
}

static void at_any_speed_and_scale_none_goes_deep_into_another_or_into_a_wall_and_towers_stay(void **state)
{
    rig *r = *state;
    for (int seed = 0; seed < rounds(12); seed++) {
        iron_fix size = scale_of(seed);
        walls_remove_all(&r->obstacles);
        for (int side = 0; side < 4; side++) { /* a pen with walls of no width */
            add_wall(r, vec2_scaled(heading(side * IRON_FIX(90)), 12 * size), 0, 25 * size, side * IRON_FIX(90));
        }
        add_wall(r, (vec2){size, size}, size, 6 * size, seed * IRON_FIX(17));
        add_medley(r, seed, size);
        for (int t = 0; t < 4 * SECOND; t++) {
            tick(r);
            assert_none_went_too_deep(r);
            for (uint32_t i = 0; i < r->all.count; i++) {
                const body *b = &r->all.bodies[i];
                bool is_tower = b->mass == MASS_INFINITE && is_zero(b->seeks.goal) && is_zero(r->steered[i]);
                if (!walls_free(&r->obstacles, b->at, b->radius, stops_walker(0)) ||
                    !vec2_in_square(b->at, 12 * size) || (is_tower && !is_zero(b->step))) {
                    fail_msg("body %u is out of place at tick %d, with seed %d", (unsigned)i, t, seed);
                }
            }
        }
    }
}

static void every_medley_comes_to_rest_once_nobody_is_steered(void **state)
{
    rig *r = *state;
    for (int seed = 0; seed < rounds(12); seed++) {
        add_medley(r, seed, scale_of(seed));
        memset(r->steered, 0, sizeof r->steered);
        for (uint32_t i = 0; i < r->all.count; i++) {
            seeker *seeks = &r->all.bodies[i].seeks;
            seeks->stride = seeks->stride ? r->all.bodies[i].radius / 3 : 0;
        }
        assert_rests_within(r, 240);
    }
}

/* ---- Standing */

static void those_on_one_point_part_and_rest_whatever_the_room_for_pairs(void **state)
{
    enum { COUNT = 120 }; /* which make 7,140 pairs */
    rig *both[] = {rig_with_room(COUNT), rig_with_room(20 * COUNT)};
    (void)state;
    for (int k = 0; k < 2; k++) {
        for (int i = 0; i < COUNT; i++) {
            add(both[k], point(3, -7), HALF, FIX_ONE);
        }
        assert_rests_within(both[k], 10);
    }
    for (int i = 0; i < COUNT; i++) {
        assert_true(vec2_equal(both[0]->all.bodies[i].at, both[1]->all.bodies[i].at));
    }
    assert_true(worst_overlap(both[0]) < 0.005 && furthest_from(both[0], point(3, -7)) < 10);
    rig_free(both[0]);
    rig_free(both[1]);
}

static void too_many_for_a_room_still_come_to_rest(void **state)
{
    rig *r = *state;
    r->map = (wall_map){.bounded = true, .bounds = aabb_around((vec2){0, 0}, 2 * FIX_ONE)};
    for (r->seed = 0; r->seed < rounds(12); r->seed++) {
        r->all.count = 0;
        for (int i = 0; i < 18 + r->seed % 12 * 4; i++) {
            vec2 at = draw_point(r, 3 * HALF);
            add(r, at, HALF, r->seed % 2 ? FIX_ONE : draw(r, HALF, 4 * FIX_ONE));
        }
        assert_rests_within(r, 60);
    }
}

static void bodies_meet_only_where_their_heights_overlap(void **state)
{
    rig *r = *state;
    for (int i = 0; i < 4; i++) {
        body *b = add(r, point((i < 2 ? 0 : 10) + i % 2 * 0.5, 0), HALF, FIX_ONE);
        b->bottom = i == 1 ? 2 * FIX_ONE : i == 3 ? FIX_ONE : 0;
        b->top = b->bottom + 2 * FIX_ONE;
    }
    tick(r);
    assert_true(is_zero(r->all.bodies[0].step) && is_zero(r->all.bodies[1].step));
    assert_true(r->all.bodies[2].step.x == -HALF / 2 && r->all.bodies[3].step.x == HALF / 2);
}

static void a_giant_wades_through_many_small_ones_and_is_never_turned(void **state)
{
    rig *r = *state;
    const body *giant = add(r, point(-25, 0.1), 8 * FIX_ONE, MASS_INFINITE);
    r->steered[0] = (vec2){STRIDE, 0};
    for (int i = 0; i < 300; i++) {
        add(r, point(i % 15 * 1.5 - 10, floor(i / 15.0) * 1.5 - 15), FIX_ONE / 4, FIX_ONE);
    }
    for (int t = 0; t < 15 * SECOND; t++) {
        tick(r);
        assert_true(giant->step.x >= 0 && giant->step.y == 0);
    }
    assert_true(giant->at.x + 25 * FIX_ONE > 15 * SECOND * STRIDE * 99 / 100);
    assert_true(worst_overlap(r) < 0.21);
}

/* ---- Seeking */

static void a_seeker_finds_its_way_out_of_a_pocket_of_towers(void **state)
{
    rig *r = *state;
    add_seeker(r, point(-10, 0), point(4, 0));
    for (int i = -5; i <= 5; i++) {
        add(r, point(2, i), HALF, MASS_INFINITE);
    }
    for (int i = 1; i <= 5; i++) {
        add(r, point(2 - i, 5), HALF, MASS_INFINITE);
        add(r, point(2 - i, -5), HALF, MASS_INFINITE);
    }
    assert_rests_within(r, 12);
    assert_int_equal(r->arrived, 1);
}

static void a_seeker_goes_round_a_line_of_men_and_moves_none_of_them(void **state)
{
    rig *r = *state;
    add_seeker(r, point(-5, 0.3), point(2, 0));
    for (int i = -8; i <= 8; i++) {
        add(r, point(0, i), HALF, FIX_ONE);
    }
    assert_rests_within(r, 8);
    assert_int_equal(r->arrived, 1);
    for (int i = -8; i <= 8; i++) {
        assert_true(vec2_equal(r->all.bodies[i + 9].at, point(0, i)));
    }
}

static void a_seeker_turns_back_where_a_line_of_towers_meets_a_wall(void **state)
{
    rig *r = *state;
    add_wall(r, point(0, 3), IRON_FIX(40), FIX_ONE, 0);
    add_seeker(r, point(-5, 0.3), point(4, 0.3));
    for (int i = -8; i <= 2; i++) {
        add(r, point(0, i), HALF, MASS_INFINITE);
    }
    assert_rests_within(r, 10);
    assert_int_equal(r->arrived, 1);
}

static void add_corridor(rig *r, double width)
{
    r->map = (wall_map){.bounded = true, .bounds = {point(-500, -width / 2), point(500, width / 2)}};
}

static void in_a_corridor_a_seeker_shoves_a_man_and_gives_up_at_a_tower(void **state)
{
    rig *r = *state;
    add_corridor(r, 1.2);
    const body *before_man = add_seeker(r, point(0, 0), point(8, 0));
    const body *before_tower = add_seeker(r, point(100, 0), point(108, 0));
    add(r, point(4, 0), HALF, FIX_ONE);
    add(r, point(104, 0), HALF, MASS_INFINITE);
    assert_rests_within(r, 40);
    assert_true(apart(before_man->at, point(8, 0)) < 1.1 * FIX_ONE);
    assert_true(apart(before_tower->at, point(103, 0)) < HALF);
}

static void two_who_cannot_pass_come_to_rest(void **state)
{
    rig *r = *state;
    add_corridor(r, 1.2);
    add_seeker(r, point(-5, 0), point(5, 0));
    add_seeker(r, point(5, 0), point(-5, 0));
    assert_rests_within(r, 40);
    assert_true(r->arrived == 0 && worst_overlap(r) < 0.005);
}

static void a_ring_of_seekers_changes_sides(void **state)
{
    rig *r = *state;
    static const int counts[] = {2, 3, 4, 5, 8, 12, 24, 40};
    for (size_t k = 0; k < COUNT_OF(counts); k++) {
        r->all.count = r->arrived = 0;
        for (int i = 0; i < counts[k]; i++) {
            vec2 at = vec2_scaled(heading(IRON_FIX(360) * i / counts[k]), 12 * FIX_ONE);
            add_seeker(r, at, (vec2){-at.x, -at.y});
        }
        assert_rests_within(r, 30);
        assert_int_equal(r->arrived, counts[k]);
    }
}

static void a_group_sent_to_one_point_rests_round_it(void **state)
{
    rig *r = *state;
    for (int files = 1; files <= 13; files += 3) {
        r->all.count = 0;
        for (int i = 0; i < files * files + 1; i++) {
            add_seeker(r, point(-10 - floor((double)i / files) * 1.5, (i % files - files / 2.0) * 1.5), point(0, 0));
        }
        assert_rests_within(r, 8 + 2 * files);
        /* Packed tight they would fill a circle of radius 0.53 * files. */
        assert_true(furthest_from(r, point(0, 0)) < 1.5 + 0.8 * files && worst_overlap(r) < 0.005);
    }
}

static void two_columns_pass_in_a_street_without_shivering(void **state)
{
    rig *r = *state;
    add_corridor(r, 15);
    for (int i = 0; i < 300; i++) {
        double side = i % 2 ? 1 : -1;
        vec2 at = point(side * (3 + floor(i / 20.0) * 1.5), (i / 2 % 10 - 4.5) * 1.5);
        add_seeker(r, at, (vec2){at.x - llround(side * 300 * FIX_ONE), at.y});
    }
    for (int t = 0; t < 30 * SECOND; t++) {
        tick(r);
    }
    for (uint32_t i = 0; i < r->all.count; i++) {
        assert_true((r->all.bodies[i].at.x > 0) == (r->all.bodies[i].seeks.goal.x > 0));
    }
    assert_true(r->reversals * 100 < r->steps);
}

/* The front ranks have the least far to go, so all the others must get through them once they stand. */
static void two_blocks_sent_to_their_mirror_images_get_through_those_that_arrive_first(void **state)
{
    rig *r = *state;
    for (int i = 0; i < MOST; i++) {
        vec2 at = point((i % 2 ? 1 : -1) * (10 + floor(i / 20.0) * 1.5), (i / 2 % 10 - 4.5) * 1.5);
        add_seeker(r, at, (vec2){-at.x, at.y});
    }
    for (int t = 0; tick(r); t++) {
        assert_true(t < 90 * SECOND);
        for (body *b = r->all.bodies; b < r->all.bodies + MOST; b++) {
            if (b->seeks.memory.tactic == TACTIC_WAIT) {
                /* At worst, one only just covers its goal and another stands between. */
                assert_true(apart(b->at, b->seeks.goal) < 3 * FIX_ONE);
                b->seeks.memory.tactic = TACTIC_GO_ROUND;
            }
        }
    }
    assert_true(r->arrived > MOST * 3 / 4 && worst_overlap(r) < 0.005);
    assert_true(r->reversals * 50 < r->steps);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_quick_length_and_direction_are_those_of_the_vector),
        TEST(a_mirrored_crowd_in_another_order_and_with_other_ids_makes_mirrored_steps),
        TEST(at_any_speed_and_scale_none_goes_deep_into_another_or_into_a_wall_and_towers_stay),
        TEST(every_medley_comes_to_rest_once_nobody_is_steered),
        TEST(those_on_one_point_part_and_rest_whatever_the_room_for_pairs),
        TEST(too_many_for_a_room_still_come_to_rest),
        TEST(bodies_meet_only_where_their_heights_overlap),
        TEST(a_giant_wades_through_many_small_ones_and_is_never_turned),
        TEST(a_seeker_finds_its_way_out_of_a_pocket_of_towers),
        TEST(a_seeker_goes_round_a_line_of_men_and_moves_none_of_them),
        TEST(a_seeker_turns_back_where_a_line_of_towers_meets_a_wall),
        TEST(in_a_corridor_a_seeker_shoves_a_man_and_gives_up_at_a_tower),
        TEST(two_who_cannot_pass_come_to_rest),
        TEST(a_ring_of_seekers_changes_sides),
        TEST(a_group_sent_to_one_point_rests_round_it),
        TEST(two_columns_pass_in_a_street_without_shivering),
        TEST(two_blocks_sent_to_their_mirror_images_get_through_those_that_arrive_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
