/* Jumps, knock-backs and heights: at any tick rate, and through rewinds and snapshots in the middle of them. */
#include "sim/core/random.h"
#include "sim/history.h"
#include "tests/sim/world/small_game.h"
#include "tests/support/rounds.h"
#include "tests/support/rules_rig.h"

#include <stdio.h>
#include <stdlib.h>

enum { TEXT_SIZE = 4096, SNAPSHOT_BYTES = 1 << 18 };

static small_game game_of(const char *body, int rate, int seed)
{
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "ironstep: 2\ntick_rate: %d\nlimits: {units: 64}\n%s", rate, body);
    small_game game = {rig_rules(text), NULL};
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.seed = (uint64_t)seed;
    options.players = 2;
    assert_int_equal(iron_world_create(game.rules, &options, &game.world, NULL), IRON_OK);
    return game;
}

static uint64_t hash_of(const small_game *game)
{
    return iron_world_describe(game->world)->hash;
}

static iron_vec place_of(const small_game *game, uint32_t index)
{
    iron_unit units[2];
    iron_vec at[2];
    assert_true(iron_world_positions(game->world, units, at, NULL, NULL, 2) > index);
    return at[index];
}

/* ---- One jump */

/* The second frog is frozen for 5 ticks on its way up. */
static void check_jump(int rate, int speed, int gravity)
{
    char body[TEXT_SIZE / 2];
    snprintf(body, sizeof body,
             "vars: {landed: 0}\n"
             "units: {frog: {move: {speed: 0, gravity: %d}, on_land: {set: self.landed, to: tick}}}\n"
             "script:\n"
             "  - {at: 0, repeat: 2, do: {spawn: frog, as: last, position: [0, 0]}}\n"
             "  - {at: 1t, each: {}, do: {impulse: [7, 0, %d]}}\n"
             "  - {at: 2t, unit: last, freeze: 5t}\n",
             gravity, speed);
    small_game game = game_of(body, rate, 0);
    int64_t flight = (2 * speed * rate + gravity - 1) / gravity;
    for (int64_t tick = 1; tick < flight; tick++) {
        step_to(&game, tick);
        int64_t height = IRON_FIX(tick * (2 * speed * rate - gravity * tick)) / (2 * rate * rate);
        iron_vec at = place_of(&game, 0);
        if (llabs(at.z - height) > 1 || at.x != IRON_FIX(7 * tick) / rate) {
            fail_msg("a jump at %d under %d is off its parabola in tick %d of %d", speed, gravity, (int)tick, rate);
        }
    }
    step_to(&game, flight + 5);
    assert_int_equal(value_of(&game, "self.landed", UNIT(1), UNIT(0)), IRON_FIX(flight));
    assert_int_equal(value_of(&game, "self.landed", UNIT(2), UNIT(0)), IRON_FIX(flight + 5));
    assert_formula(&game, "self.position.x == target.position.x and self.position.z == 0");
    small_game_end(&game);
}

static void a_jump_lies_on_its_parabola_at_any_tick_rate_and_a_freeze_only_delays_it(void **state)
{
    static const int rates[] = {3, 7, 20, 30, 60, 144, 1000, 10000};
    uint64_t random = pcg32_seed(1, 0);
    (void)state;
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        int speed = 10 + (int)(pcg32_next(&random, 0) % 10);
        check_jump(rates[i], speed, 11 + (int)(pcg32_next(&random, 0) % 30));
    }
}

/* ---- A brawl */

enum { BRAWLERS = 24, BUSY_TICKS = 150 };

/* Little happens to each at a time, so most are at rest. The brawlers are the first units, and only crates are
 * destroyed.
 */
static const char BRAWL[] =
    "space:\n"
    "  bounds: {length: 30, width: 30}\n"
    "  obstacles: [{circle: 2, at: [4, 4]}, {box: {length: 14, width: 0}, at: [-4, -3], angle: 25},\n"
    "              {polygon: [[5, -9], [11, -9], [8, -7], [11, -4]]}]\n"
    "vars: {tall: 1.8, weight: 40, casts: 0, landings: 0}\n"
    "sweeps:\n"
    "  uppercut: {circle: 1, offset: [1, 0], z: [0.5, 2], duration: 3t, turn: elapsed * 20,\n"
    "             on_hit: [{freeze: 4t}, {freeze: 4t, unit: self}, {impulse: [4 * cos(value), 4 * sin(value), 9]}]}\n"
    "projectiles: {dart: {speed: 15, range: 9, radius: 0.3, offset: [0.5, sin(elapsed * 30)], z: [1, 1.2],\n"
    "                     on_hit: {impulse: [0, 0, 5]}}}\n"
    "abilities: {strike: {range: 1.5, approach: true, duration: 5t,\n"
    "                     on_start: [{set: self.casts, add: 1}, {sweep: uppercut}, {launch: dart}]}}\n"
    "units:\n"
    "  man: {radius: 0.5, height: self.tall, solid: true, move: {speed: 9, gravity: self.weight}, abilities: strike,\n"
    "        on_land: {set: self.landings, add: 1}}\n"
    "  puck: {extends: man, height: 0.6, move: {friction: 30}}\n"
    "  crate: {radius: 0.6, height: 1, solid: {mass: 3}, move: {speed: 0, gravity: 20}}\n"
    "script:\n"
    "  - {at: 0, repeat: 12, do: [{let: {x: 'random(-14, 14)', y: 'random(-14, 14)'}}, {spawn: man, position: [x, "
    "y]},\n"
    "     {spawn: puck, position: [x + 0.3, y, 'random(0, 3)']}]}\n"
    "  - {at: 1t, every: 2t, until: 150t, each: {where: 'not is(target, crate)', lowest: 'random(0, 1)', limit: 1},\n"
    "     do: [{let: {x: target.position.x, y: target.position.y, die: 'floor(random(0, 10))'}},\n"
    "     {if: die < 2, impulse: ['random(-25, 25)', 'random(-25, 25)', 'random(-5, 15)']},\n"
    "     {if: die == 2 or die == 3, activate: strike, target: nobody, aim: ['x + random(-5, 5)', 'y + random(-5, "
    "5)']},\n"
    "     {if: die == 4, freeze: 'random(1t, 12t)'},\n"
    "     {if: die == 5, unit: target, teleport: [x, y, 'random(0, 4)']},\n"
    "     {if: die == 6, set: target.tall, to: 'random(0, 4)'},\n"
    "     {if: die == 7, set: target.weight, to: 'random(20, 60)'},\n"
    "     {if: die == 8, spawn: crate, position: [x, y, 'random(0, 4)'], lifetime: 'random(1t, 40t)'},\n"
    "     {if: die == 9, push: 'random(0, 4)', angle: 'random(0, 360)', duration: 5t}]}\n";

static const int BRAWL_RATES[] = {20, 60, 144};

static void copy_by_snapshot(const small_game *from, const small_game *to)
{
    static uint8_t snapshot[SNAPSHOT_BYTES];
    size_t size = 0;
    assert_int_equal(iron_world_save(from->world, snapshot, sizeof snapshot, &size, NULL), IRON_OK);
    assert_int_equal(iron_world_load(to->world, snapshot, size, NULL), IRON_OK);
}

static void assert_same(const small_game *game, const small_game *other, const char *after, int seed)
{
    iron_error error = {0};
    int tick = (int)iron_world_describe(game->world)->tick;
    if (hash_of(game) != hash_of(other) || (tick % 16 == 0 && history_audit(other->world, &error) != IRON_OK)) {
        fail_msg("%s makes a difference at tick %d, with seed %d. %s", after, tick, seed, error.message);
    }
}

static int count_brawlers(const small_game *game, const char *text)
{
    iron_formula *compiled = NULL;
    int count = 0;
    assert_int_equal(iron_formula_compile(game->rules, text, &compiled, NULL), IRON_OK);
    for (int32_t id = 1; id <= BRAWLERS; id++) {
        count += iron_formula_value(compiled, game->world, UNIT(id), UNIT(0)) != 0;
    }
    iron_formula_destroy(compiled);
    return count;
}

static bool count_approach(void *user, const iron_field *field)
{
    *(int *)user += strcmp(field->name, "motion.approach") == 0;
    return true;
}

static void a_rewind_or_a_snapshot_in_mid_air_mid_freeze_or_mid_approach_gives_the_same_future(void **state)
{
    int aloft = 0;
    int frozen_aloft = 0;
    int approaching = 0;
    (void)state;
    for (int seed = 0; seed < rounds(3); seed++) {
        small_game straight = game_of(BRAWL, BRAWL_RATES[seed % 3], seed);
        small_game rewound = game_of(BRAWL, BRAWL_RATES[seed % 3], seed);
        small_game loaded = game_of(BRAWL, BRAWL_RATES[seed % 3], seed);
        for (iron_tick tick = 0; tick < BUSY_TICKS + 30; tick++) {
            step_to(&straight, tick);
            step_to(&loaded, tick);
            step_to(&rewound, tick + 1 + tick % 3);
            assert_int_equal(iron_world_rewind(rewound.world, tick, NULL), IRON_OK);
            assert_same(&straight, &rewound, "a rewind", seed);
            assert_same(&straight, &loaded, "a snapshot", seed);
            copy_by_snapshot(&straight, &loaded);
            aloft += count_brawlers(&straight, "self.position.z > 0");
            frozen_aloft += count_brawlers(&straight, "self.position.z > 0 and frozen(self)");
            iron_world_fields(straight.world, count_approach, &approaching);
        }
        small_game_end(&straight);
        small_game_end(&rewound);
        small_game_end(&loaded);
    }
    assert_true(aloft > 100 && frozen_aloft > 10 && approaching > 100);
}

static void count_change(void *user, uint32_t number, const iron_field *field, int64_t before)
{
    (void)number;
    (void)field;
    (void)before;
    ++*(int *)user;
}

static void nobody_is_thrown_into_a_wall_or_the_ground_and_in_the_end_nothing_is_written(void **state)
{
    (void)state;
    for (int seed = 0; seed < rounds(3); seed++) {
        int rate = BRAWL_RATES[seed % 3];
        small_game game = game_of(BRAWL, rate, seed);
        for (int tick = 0, quiet = 0; tick < BUSY_TICKS || quiet < 40; tick++) {
            int changes = 0;
            step_to(&game, tick);
            history_changes(game.world, count_change, &changes);
            quiet = changes == 1 ? quiet + 1 : 0;
            if (count_brawlers(&game, "self.position.z < 0 or not free(self.position.x, self.position.y, 0.5)") > 0 ||
                tick > BUSY_TICKS + 60 * rate) {
                fail_msg("in a wall, under the ground or still astir at tick %d, with seed %d", tick, seed);
            }
        }
        assert_int_equal(count_brawlers(&game, "self.position.z or self.velocity.x or self.velocity.y"), 0);
        assert_true(count_brawlers(&game, "self.landings") >= BRAWLERS / 2);
        small_game_end(&game);
    }
}

/* ---- From the side */

/* A narrow stage, so that they are often in a corner. They face anywhere along x, and roll through each other. */
static const char SIDE_ON[] =
    "input: {axes: [move_x, move_y]}\n"
    "space: {bounds: {length: 4, width: 10}}\n"
    "units:\n"
    "  fighter: {radius: 0.4, height: 'if(axis(self, move_y) < 0, 1, 1.8)', solid: true,\n"
    "            move: {speed: 3, axes: move_x, gravity: 40, friction: 20}}\n"
    "script:\n"
    "  - {at: 0, repeat: 2, as: n, do: {spawn: fighter, player: player(n), position: [0, 0]}}\n"
    "  - {at: 1t, every: 9t, each: {where: target.position.z == 0}, do: [{let: {die: 'floor(random(0, 6))'}},\n"
    "     {if: die == 0, impulse: ['axis(target, move_x) / 20', 0, 16]},\n"
    "     {if: die == 1, unit: target, dash: 4, duration: 4t, through: units}]}\n";

static void fighters_seen_from_the_side_never_leave_their_line(void **state)
{
    (void)state;
    for (int seed = 0; seed < rounds(3); seed++) {
        small_game game = game_of(SIDE_ON, 60, seed);
        uint64_t random = pcg32_seed((uint64_t)seed, 0);
        static iron_frame frame;
        int on_one_point = 0;
        for (int tick = 0; tick < 3000; tick++) {
            for (int i = 0; i < 4 && tick % 20 == 0; i++) {
                frame.inputs[i / 2].axes[i % 2] = (int16_t)(((int)(pcg32_next(&random, 0) % 3) - 1) * 127);
            }
            iron_world_step(game.world, &frame);
            if (place_of(&game, 0).y != 0 || place_of(&game, 1).y != 0) {
                fail_msg("off the line at tick %d, with seed %d", tick, seed);
            }
            on_one_point += place_of(&game, 0).x == place_of(&game, 1).x;
        }
        assert_true(on_one_point > 0);
        small_game_end(&game);
    }
}

/* ---- The rest */

static void keep_volume(void *user, const iron_volume_info *info)
{
    ((iron_volume_info *)user)[info->handle - 1] = *info;
}

static void a_host_is_given_a_shape_where_it_lies(void **state)
{
    iron_volume_info found[2] = {0};
    (void)state;
    small_game game = small_game_at("ironstep: 2\n"
                                    "areas: {cloud: {circle: 1, offset: [2, 1], z: [1, 3]}}\n"
                                    "projectiles: {dart: {speed: 1, range: 5, offset: [0, -4]}}\n"
                                    "units: {man: {on_spawn: [{area: cloud}, {launch: dart}]}}\n"
                                    "script: {at: 0, spawn: man, position: [10, 20, 30], angle: 90}\n",
                                    NULL, 0);
    iron_world_volumes(game.world, keep_volume, found);
    assert_true(found[0].shape.position.x == IRON_FIX(9) && found[0].shape.position.y == IRON_FIX(22));
    assert_true(found[0].bottom == IRON_FIX(31) && found[0].top == IRON_FIX(33));
    assert_true(found[1].shape.position.x == IRON_FIX(14) && found[1].shape.position.y == IRON_FIX(20));
    assert_true(found[1].bottom == IRON_FIX_MIN && found[1].top == IRON_FIX_MAX);
    small_game_end(&game);
}

static void keep_height(void *user, const iron_unit_info *info)
{
    ((iron_fix *)user)[info->unit.id - 1] = info->height;
}

static void a_host_is_given_a_units_height(void **state)
{
    iron_fix found[2] = {0};
    (void)state;
    small_game game = small_game_at("ironstep: 2\n"
                                    "units: {man: {height: self.level * 2}, ghost: {}}\n"
                                    "script: [{at: 0, spawn: man, level: 3}, {at: 0, spawn: ghost}]\n",
                                    NULL, 0);
    iron_world_units(game.world, keep_height, found);
    assert_true(found[0] == IRON_FIX(6) && found[1] == IRON_FIX_MAX);
    small_game_end(&game);
}

static void infinite_numbers_leave_a_state_that_can_be_saved(void **state)
{
    static const char huge[] =
        "space: {obstacles: {box: {length: 900000, width: 1}, at: [5000, 0], angle: 30}}\n"
        "projectiles: {dart: {speed: 1, range: 5, offset: [infinite, -infinite], z: [-infinite, infinite]}}\n"
        "units:\n"
        "  rock: {radius: 1, height: infinite, solid: true}\n"
        "  lead: {extends: rock, move: {speed: infinite, gravity: infinite, friction: infinite}}\n"
        "script:\n"
        "  - {at: 0, do: [{spawn: rock, position: [0, 0]}, {spawn: lead, position: [0, 0, infinite], angle: 45}]}\n"
        "  - {at: 1t, every: 2t, each: {}, do: [{impulse: [infinite, '-infinite * random(-1, 1)', infinite]},\n"
        "     {unit: target, launch: dart}, {unit: target, dash: infinite, angle: 'random(0, 360)'}]}\n";
    (void)state;
    for (int rate = 1; rate <= 10000; rate *= 100) {
        small_game game = game_of(huge, rate, 0);
        for (iron_tick tick = 0; tick < 12; tick++) {
            step_to(&game, tick);
            assert_int_equal(history_audit(game.world, NULL), IRON_OK);
        }
        small_game_end(&game);
    }
}

static void mistakes_in_the_keys_are_named(void **state)
{
    (void)state;
    rig_assert_refused("ironstep: 2\nunits: {a: {on_spawn: {impulse: [1, 2]}}}", "[x, y, z] is expected");
    rig_assert_refused("ironstep: 2\nsweeps: {a: {circle: 1, offset: 1}}", "[ahead, left] is expected");
    rig_assert_refused("ironstep: 2\nsweeps: {a: {circle: 1, z: [2, 1]}}", "the higher first");
    rig_assert_refused("ironstep: 2\nunits: {a: {on_spawn: {count: {z: [0, 1]}, as: n}}}", "needs a shape");
    rig_assert_refused("ironstep: 2\nunits: {a: {height: 'random(0, 1)'}}", "random");
    rig_assert_refused("ironstep: 2\nunits: {a: {height: self.velocity.w}}", "'w' cannot be read");
    rig_assert_refused("ironstep: 1\nunits: {a: {height: 1}}", "ironstep: 2");
    rig_assert_refused("ironstep: 1\nunits: {a: {move: {speed: 1, gravity: 1}}}", "ironstep: 2");
    rig_assert_refused("ironstep: 1\nunits: {a: {on_spawn: {impulse: [0, 0, 1]}}}", "ironstep: 2");
    rig_assert_refused("ironstep: 1\nprojectiles: {a: {speed: 1, range: 1, z: [0, 1]}}", "ironstep: 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_lies_on_its_parabola_at_any_tick_rate_and_a_freeze_only_delays_it),
        cmocka_unit_test(a_rewind_or_a_snapshot_in_mid_air_mid_freeze_or_mid_approach_gives_the_same_future),
        cmocka_unit_test(nobody_is_thrown_into_a_wall_or_the_ground_and_in_the_end_nothing_is_written),
        cmocka_unit_test(fighters_seen_from_the_side_never_leave_their_line),
        cmocka_unit_test(a_host_is_given_a_shape_where_it_lies),
        cmocka_unit_test(a_host_is_given_a_units_height),
        cmocka_unit_test(infinite_numbers_leave_a_state_that_can_be_saved),
        cmocka_unit_test(mistakes_in_the_keys_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
