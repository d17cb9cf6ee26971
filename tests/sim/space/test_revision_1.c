/* Revision 1 gives the same answers, to the last bit, with its index of obstacles as by going through their list. */
#include "sim/core/random.h"
#include "sim/space/revision_1.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Often a multiple of `grain`, so that there are ties, and otherwise anything. */
static iron_fix draw(uint64_t *random, iron_fix grain, iron_fix low, iron_fix high)
{
    return pcg32_next(random, 0) % 3 ? random_fix(random, 0, low, high) * grain
                                     : random_fix(random, 0, low * grain, high * grain);
}

static vec2 draw_point(uint64_t *random, iron_fix grain, iron_fix reach)
{
    iron_fix x = draw(random, grain, -reach, reach);
    return (vec2){x, draw(random, grain, -reach, reach)};
}

static void compare_on_map(uint64_t seed)
{
    static const iron_fix grains[] = {1, 300, FIX_ONE / 10, FIX_ONE, MAX_COORDINATE / 40};
    iron_fix grain = grains[seed % COUNT_OF(grains)];
    uint64_t random = pcg32_seed(seed, 0);
    pool memory = {0};
    obstacle_map listed = {0};
    for (int i = 0; i < 60; i++) {
        vec2 at = draw_point(&random, grain, 20);
        iron_shape shape = {i % 3 ? IRON_SHAPE_BOX : IRON_SHAPE_CIRCLE, {at.x, at.y, 0}, 0, 0, 0};
        shape.facing = draw(&random, 90 * FIX_ONE, -1, 2);
        shape.length = draw(&random, grain, 0, 4);
        shape.width = draw(&random, grain, 0, 4);
        obstacle added = obstacle_of(shape);
        assert_non_null(APPEND(&memory, listed.obstacles, &added));
    }
    obstacle_map indexed = listed;
    assert_true(obstacles_index(&indexed, &memory) && indexed.index.tree.leaves > 0);
    for (int i = 0; i < 1000; i++) {
        vec2 from = draw_point(&random, grain, 20);
        vec2 step = draw_point(&random, i % 4 ? grain : 1, i % 2 ? 20 : 2);
        iron_fix radius = draw(&random, grain, 0, 3);
        ray path = ray_between(from, (vec2){from.x + step.x, from.y + step.y}, radius);
        contact met[] = {obstacles_cast(&listed, &path, NULL), obstacles_cast(&indexed, &path, NULL)};
        vec2 slid[] = {obstacles_slide(&listed, from, step, radius), obstacles_slide(&indexed, from, step, radius)};
        if (met[0].with != met[1].with || met[0].distance != met[1].distance || slid[0].x != slid[1].x ||
            slid[0].y != slid[1].y) {
            fail_msg("seed %llu, path %d", (unsigned long long)seed, i);
        }
    }
    pool_release(&memory);
}

static void the_index_changes_no_cast_and_no_slide(void **state)
{
    (void)state;
    const char *maps = getenv("MAPS");
    for (uint64_t seed = 0; seed < (maps ? strtoull(maps, NULL, 10) : 20); seed++) {
        compare_on_map(seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_index_changes_no_cast_and_no_slide)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
