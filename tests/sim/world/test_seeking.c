/* Seeks through the public API, on random maps where obstacles come and go. SEEK_MAPS sets how many. */
#include "base/compiler.h"
#include "sim/core/random.h"
#include "sim/history.h"
#include "tests/sim/world/small_game.h"
#include "tests/support/rig_text.h"

#include <stdlib.h>

enum { SIDE = 40, MEN = 24, LAST_ORDER = 120, CALM = 130, SNAPSHOT_BYTES = 1 << 17 };

static void add_map(rig_text *text, unsigned seed)
{
    uint64_t random = pcg32_seed(seed, 0);
    rig_add(text, "space:\n");
    if (seed % 3 == 0) {
        rig_add(text, "  tiles:\n    size: 2\n    rows:\n");
        for (unsigned i = 0; i < SIDE * SIDE / 4; i++) {
            bool is_wall = pcg32_next(&random, 0) % 100 < 22;
            rig_add(text, "%s%c%s", i % (SIDE / 2) ? "" : "      - '", is_wall ? '#' : '.',
                    (i + 1) % (SIDE / 2) ? "" : "'\n");
        }
    } else if (seed % 3 == 1) {
        rig_add(text, "  bounds: {length: %d, width: %d, at: [%d, %d]}\n", SIDE, SIDE, SIDE / 2, SIDE / 2);
    }
    rig_add(text, "  obstacles:\n");
    for (unsigned i = 0; i < (seed % 3 ? 24U : 2U); i++) {
        unsigned drawn = pcg32_next(&random, 0);
        unsigned size = drawn / SIDE / SIDE % 12 + 1;
        rig_add(text, i % 3 ? "    - {box: {length: %u, width: 0.7}, angle: %u," : "    - {circle: 0.3 * %u + 0 * %u,",
                size, drawn % 179);
        rig_add(text, " at: [%u, %u]}\n", drawn % SIDE, drawn / SIDE % SIDE);
    }
}

/* Men of three sizes are given orders and pushed about, while walls are raised and fall. Some of those stay. */
static small_game busy_game(unsigned seed, const char *unused_types)
{
    rig_text text = {0};
    rig_add(&text, "ironstep: 2\ntick_rate: 20\nlimits: {units: 128}\nvars: {goal_x: 0, goal_y: 0, arrived: 0}\n");
    add_map(&text, seed);
    rig_add(&text,
            "units:\n%s"
            "  man: &man {radius: 0.5, move: {speed: 8}, on_arrive: {set: self.arrived, to: 1 + value}}\n"
            "  dot: {<<: *man, radius: 0, move: {speed: 30}}\n"
            "  ox: {<<: *man, radius: 1.1}\n"
            "  ice: {obstacle: {box: {length: 0.5, width: 7}}}\n"
            "  rock: {obstacle: {circle: 1.5}}\n"
            "script:\n"
            "  - {at: 0, repeat: %d, do: [{spawn: man, position: &anywhere ['random(0, %d)', 'random(0, %d)']},\n"
            "                            {spawn: dot, position: *anywhere}, {spawn: ox, position: *anywhere}]}\n"
            "  - {at: 3t, every: 6t, until: 100t, spawn: ice, position: *anywhere, angle: 'random(0, 360)',\n"
            "     lifetime: 'random(1t, 18t)'}\n"
            "  - {at: 5t, every: 20t, until: 110t, spawn: rock, position: *anywhere}\n"
            "  - {at: 1t, every: 30t, until: 122t, each: {where: 'not is(target, ice) and not is(target, rock)'},\n"
            "     do: {unit: target, push: 'random(0, 4)', angle: 'random(0, 360)', duration: 2t}}\n"
            "  - at: 0\n"
            "    every: 60t\n"
            "    until: %dt\n"
            "    each: {}\n"
            "    do:\n"
            "      - {set: target.goal_x, to: 'random(0, %d)'}\n"
            "      - {set: target.goal_y, to: 'random(0, %d)'}\n"
            "      - {set: target.arrived, to: 0}\n"
            "      - {unit: target, seek: [target.goal_x, target.goal_y]}\n",
            unused_types, MEN / 3, SIDE, SIDE, LAST_ORDER + 1, SIDE, SIDE);
    small_game game = small_game_at(text.at, NULL, -1);
    rig_clear(&text);
    return game;
}

static unsigned map_count(unsigned by_default)
{
    const char *asked = getenv("SEEK_MAPS");
    return asked ? (unsigned)strtoul(asked, NULL, 10) : by_default;
}

static void assert_of_all_men(const small_game *game, unsigned seed, const char *text)
{
    iron_formula *compiled = NULL;
    assert_int_equal(iron_formula_compile(game->rules, text, &compiled, NULL), IRON_OK);
    for (int32_t id = 1; id <= MEN; id++) {
        if (!iron_formula_value(compiled, game->world, UNIT(id), UNIT(id))) {
            fail_msg("seed %u, tick %d, unit %d: not %s", seed, (int)iron_world_describe(game->world)->tick, (int)id,
                     text);
        }
    }
    iron_formula_destroy(compiled);
}

static void count_change(void *user, uint32_t number, const iron_field *changed, int64_t before)
{
    (void)number;
    (void)changed;
    (void)before;
    ++*(int *)user;
}

static void nobody_is_ever_in_a_wall_and_each_goal_that_can_be_reached_is(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < map_count(9); seed++) {
        small_game game = busy_game(seed, "");
        for (iron_tick tick = 0; tick < 600; tick++) {
            step_to(&game, tick);
            assert_of_all_men(
                &game, seed,
                "free(self.position.x, self.position.y, if(is(self, ox), 1.1, if(is(self, man), 0.5, 0)))");
        }
        assert_of_all_men(&game, seed, "self.arrived > 0");
        assert_of_all_men(&game, seed,
                          "(self.arrived == 2) == (path_length(self, self.goal_x, self.goal_y) != infinite)");
        assert_of_all_men(&game, seed,
                          "(self.arrived == 2) == (self.position.x == self.goal_x and self.position.y == self.goal_y)");
        int changes = 0;
        history_changes(game.world, count_change, &changes);
        assert_int_equal(changes, 1); /* the tick */
        small_game_end(&game);
    }
}

static void a_rewind_a_snapshot_and_unused_types_leave_the_future_as_it_was(void **state)
{
    (void)state;
    static uint64_t hashes[CALM];
    static uint8_t snapshot[SNAPSHOT_BYTES];
    for (unsigned seed = 0; seed < map_count(3); seed++) {
        small_game first = busy_game(seed, "");
        small_game other =
            busy_game(seed, "  giant: {radius: 9, move: {speed: 1}}\n  elf: {radius: 0.2, move: {speed: 1}}\n");
        small_game joiner = busy_game(seed, "");
        size_t size = 0;
        for (iron_tick tick = 0; tick < CALM; tick++) {
            step_to(&first, tick);
            hashes[tick] = iron_world_describe(first.world)->hash;
            if (tick == 64) {
                assert_int_equal(iron_world_save(first.world, snapshot, sizeof snapshot, &size, NULL), IRON_OK);
            }
        }
        for (iron_tick tick = 20; tick < CALM; tick += 7) {
            step_to(&other, tick);
            assert_int_equal(iron_world_describe(other.world)->hash, hashes[tick]);
            iron_unit_path(other.world, UNIT(3), &(iron_vec){IRON_FIX(tick % SIDE), 0, 0}, NULL, 0);
            assert_int_equal(iron_world_rewind(other.world, tick - tick % 17, NULL), IRON_OK);
        }
        assert_int_equal(iron_world_load(joiner.world, snapshot, size, NULL), IRON_OK);
        step_to(&joiner, CALM - 1);
        assert_int_equal(iron_world_describe(joiner.world)->hash, hashes[CALM - 1]);
        assert_int_equal(history_audit(joiner.world, NULL), IRON_OK);
        small_game_end(&first);
        small_game_end(&other);
        small_game_end(&joiner);
    }
}

static void an_obstacle_type_that_is_never_spawned_changes_no_hash(void **state)
{
    (void)state;
#define LONE_SEEKER                                                                                                    \
    "ironstep: 2\nscript: [{at: 0, spawn: man, as: a, position: [0, 0]}, {at: 0, unit: a, seek: [30, 7]}]\n"           \
    "units:\n  man: {move: {speed: 5}}\n"
    small_game without = small_game_at(LONE_SEEKER, NULL, 30);
    small_game with = small_game_at(LONE_SEEKER "  rock: {obstacle: {circle: 1}}\n", NULL, 30);
    assert_int_equal(iron_world_describe(with.world)->hash, iron_world_describe(without.world)->hash);
    small_game_end(&without);
    small_game_end(&with);
}

static void an_army_sets_off_the_right_way_within_a_quarter_of_a_second(void **state)
{
    (void)state;
    /* The way to the goal starts directly away from it, out of a bay. */
    small_game game = small_game_at(
        "ironstep: 2\ntick_rate: 20\nlimits: {units: 1000}\n"
        "space: {obstacles: {polygon: [[-40, -30], [21, -30], [21, 30], [-40, 30], [-40, 29], [20, 29], [20, -29], "
        "[-40, -29]]}}\n"
        "units: {man: {radius: 0.4, move: {speed: 4}}}\n"
        "script:\n"
        "  - {at: 0, repeat: 1000, as: n, do: {spawn: man, position: ['n % 32 - 16', 'floor(n / 32) - 16']}}\n"
        "  - {at: 1t, each: {}, do: {unit: target, seek: [200, 0]}}\n",
        NULL, 5);
    static iron_vec before[1000];
    static iron_vec after[1000];
    iron_world_positions(game.world, NULL, before, NULL, NULL, 1000);
    step_to(&game, 6);
    assert_int_equal(iron_world_positions(game.world, NULL, after, NULL, NULL, 1000), 1000);
    for (size_t i = 0; i < COUNT_OF(after); i++) {
        assert_true(after[i].x < before[i].x);
    }
    small_game_end(&game);
}

static void a_host_can_draw_a_path(void **state)
{
    (void)state;
    small_game game = small_game_at("ironstep: 2\nspace: {obstacles: {box: {length: 2, width: 8}, at: [5, 1]}}\n"
                                    "units: {dot: {move: {speed: 1}}, man: {radius: 0.5, move: {speed: 1}}}\n"
                                    "script:\n"
                                    "  - {at: 0, spawn: dot, position: [0, 0]}\n"
                                    "  - {at: 0, spawn: man, as: b, position: [0, 0]}\n"
                                    "  - {at: 0, unit: b, seek: [10, 0]}\n",
                                    NULL, 10);
    iron_vec goal = {IRON_FIX(10), 0, 0};
    iron_vec points[16] = {{0}};
    assert_int_equal(iron_unit_path(game.world, UNIT(1), NULL, points, 16), 0);
    assert_int_equal(iron_unit_path(game.world, UNIT(9), &goal, points, 16), 0);
    assert_int_equal(iron_unit_path(game.world, UNIT(1), &goal, points, 3), 4);
    assert_true(points[1].x == IRON_FIX(4) && points[2].x == IRON_FIX(6) && points[2].y == IRON_FIX(-3) &&
                points[3].x == 0);

    uint32_t count = iron_unit_path(game.world, UNIT(2), NULL, points, 16);
    assert_in_range(count, 6, 16);
    assert_true(points[0].x == value_of(&game, "self.position.x", UNIT(2), UNIT(2)) && points[count - 1].x == goal.x);
    for (uint32_t i = 1; i + 1 < count; i++) {
        iron_fix x = points[i].x - IRON_FIX(points[i].x < IRON_FIX(5) ? 4 : 6);
        iron_fix y = points[i].y - IRON_FIX(-3);
        assert_in_range(iron_fix_sqrt(iron_fix_mul(x, x) + iron_fix_mul(y, y)), 499990, 505000);
    }
    small_game_end(&game);
}

static void a_way_of_more_bends_than_one_search_holds_is_measured_drawn_and_walked(void **state)
{
    (void)state;
    rig_text text = {0};
    rig_add(&text, "ironstep: 2\nunits: {dot: {move: {speed: 120}}}\n"
                   "script: [{at: 0, spawn: dot, as: a, position: [2.5, 0.5]}, {at: 1t, unit: a, seek: [0.5, 800.5]}]\n"
                   "space: {tiles: {size: 1, rows: ['...'");
    for (int i = 0; i < 200; i++) {
        rig_add(&text, ", '##.', '...', '.##', '...'");
    }
    rig_add(&text, "]}}\n");
    small_game game = small_game_at(text.at, NULL, 0);
    /* Along the ends of the 398 inner walls, and diagonally between all. Where two parts meet it is not tight. */
    assert_formula(&game, "abs(path_length(self, 0.5, 800.5) - (398 + 399 * sqrt(2) + sqrt(10) + 1)) <= 1");
    assert_in_range(iron_unit_path(game.world, UNIT(1), &(iron_vec){500000, 800500000, 0}, NULL, 0), 800, 810);
    step_to(&game, 600);
    assert_formula(&game, "self.position.x == 0.5 and self.position.y == 800.5");
    small_game_end(&game);
    rig_clear(&text);
}

static void a_bot_finds_its_way_out_of_a_maze(void **state)
{
    (void)state;
    small_game game =
        small_game_at("ironstep: 2\ninput: {axes: [move_x, move_y]}\n"
                      "space: {tiles: {size: 1.5, rows: ['..#....', '..#.##.', '..#..#.', '..##.#.', '.....#.']}}\n"
                      "units:\n"
                      "  hero: {radius: 0.5, move: {speed: 6}, bot: {target: {teams: enemies}, range: 1}}\n"
                      "  dummy: {radius: 0.5}\n"
                      "script:\n"
                      "  - {at: 0, spawn: hero, player: 0, team: 0, position: [2, 1]}\n"
                      "  - {at: 0, spawn: dummy, team: 1, position: [9.75, 6.5]}\n",
                      NULL, 0);
    iron_frame frame = {0};
    for (int tick = 0; tick < 360; tick++) {
        iron_world_bot(game.world, 0, 1, &frame);
        iron_world_step(game.world, &frame);
    }
    assert_formula(&game, "distance(self, target) <= 1");
    small_game_end(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_is_ever_in_a_wall_and_each_goal_that_can_be_reached_is),
        cmocka_unit_test(a_rewind_a_snapshot_and_unused_types_leave_the_future_as_it_was),
        cmocka_unit_test(an_obstacle_type_that_is_never_spawned_changes_no_hash),
        cmocka_unit_test(an_army_sets_off_the_right_way_within_a_quarter_of_a_second),
        cmocka_unit_test(a_host_can_draw_a_path),
        cmocka_unit_test(a_way_of_more_bends_than_one_search_holds_is_measured_drawn_and_walked),
        cmocka_unit_test(a_bot_finds_its_way_out_of_a_maze),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
