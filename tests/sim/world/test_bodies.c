/* Solid units in a world: on random maps, through history, and beside armies at rest. */
#include "sim/core/random.h"
#include "sim/history.h"
#include "tests/sim/world/small_game.h"
#include "tests/support/rounds.h"
#include "tests/support/rules_rig.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_UNITS = 512, TEXT_SIZE = 4096, SNAPSHOT_BYTES = 1 << 19, SECOND = 20 };

static small_game game_with_seed(const char *text, int seed)
{
    small_game game = {rig_rules(text), NULL};
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.seed = (uint64_t)seed;
    assert_int_equal(iron_world_create(game.rules, &options, &game.world, NULL), IRON_OK);
    return game;
}

static uint64_t hash_of(const small_game *game)
{
    return iron_world_describe(game->world)->hash;
}

static void copy_by_snapshot(const small_game *from, const small_game *to)
{
    static uint8_t snapshot[SNAPSHOT_BYTES];
    size_t size = 0;
    assert_int_equal(iron_world_save(from->world, snapshot, sizeof snapshot, &size, NULL), IRON_OK);
    assert_int_equal(iron_world_load(to->world, snapshot, size, NULL), IRON_OK);
}

typedef struct places {
    uint32_t count;
    iron_unit units[MOST_UNITS];
    iron_vec at[MOST_UNITS];
} places;

static void places_read(const small_game *game, places *out)
{
    out->count = iron_world_positions(game->world, out->units, out->at, NULL, NULL, MOST_UNITS);
}

/* ---- Random maps */

enum { MEN = 60, BUSY_TICKS = 15 * SECOND, ICE_EVERY = 13 };

/* The men are the first units. Until BUSY_TICKS they are sent about and thrown, while walls of ice come and go. */
static const char ON_THE_MAP[] =
    "limits: {units: 128}\n"
    "units:\n"
    "  man: {radius: 0.4, solid: true, move: {speed: 4}}\n"
    "  ogre: {radius: 0.9, solid: {mass: 6}, move: {speed: 3}}\n"
    "  ice: {obstacle: {box: {length: 0.1, width: 5}}}\n"
    "vars: {girth: 0.4}\n"
    "script:\n"
    "  - {at: 0, repeat: 54, do: {spawn: man, position: ['random(0, 32)', 'random(0, 32)']}}\n"
    "  - {at: 0, repeat: 6, do: [{spawn: ogre, as: big, position: ['random(0, 32)', 'random(0, 32)']},\n"
    "     {set: big.girth, to: 0.9}]}\n"
    "  - {at: 13t, every: 13t, until: 14s, spawn: ice, position: ['random(0, 32)', 'random(0, 32)'],\n"
    "     angle: 'random(0, 360)', lifetime: 'random(1s, 6s)'}\n"
    "  - {at: 1t, every: 3s, until: 14s, do: [{let: {x: 'random(0, 32)', y: 'random(0, 32)'}},\n"
    "     {each: {where: 'random(0, 1) < 0.6'}, do: {unit: target, seek: [x, y]}}]}\n"
    "  - {at: 2t, every: 7t, until: 14s, each: {where: 'not is(target, ice) and random(0, 1) < 0.04'},\n"
    "     do: {unit: target, dash: 'random(0, 12)', angle: 'random(0, 360)', duration: 'random(1t, 6t)'}}\n";

static const char FENCE[] = "{box: {length: 0, width: 32}, at: [25, 16]}";

static small_game random_map(int seed)
{
    char text[TEXT_SIZE] = "ironstep: 2\ntick_rate: 20\nspace: {tiles: {size: 2, rows: [";
    uint64_t random = pcg32_seed((uint64_t)seed, 0);
    size_t used = strlen(text);
    for (int row = 0; row < 16; row++) {
        text[used++] = '\'';
        for (int column = 0; column < 16; column++) {
            text[used++] = pcg32_next(&random, 0) % 100 < 10U + (unsigned)seed % 3 * 8 ? '#' : '.';
        }
        used += (size_t)snprintf(text + used, sizeof text - used, "',");
    }
    snprintf(text + used, sizeof text - used, "]}, obstacles: %s}\n%s", FENCE, ON_THE_MAP);
    return game_with_seed(text, seed);
}

static bool has_crossed_the_fence(iron_vec from, iron_vec to)
{
    return (from.x < IRON_FIX(25)) != (to.x < IRON_FIX(25));
}

/* Ice that comes down on a unit may put it on the other side of anything. */
static void step_and_check_walls(const small_game *game, const iron_formula *is_free, int seed)
{
    static places before;
    static places after;
    places_read(game, &before);
    iron_world_step(game->world, NULL);
    places_read(game, &after);
    int tick = (int)iron_world_describe(game->world)->tick;
    for (int i = 0; i < MEN; i++) {
        if (!iron_formula_value(is_free, game->world, after.units[i], UNIT(0)) ||
            (tick % ICE_EVERY != 0 && has_crossed_the_fence(before.at[i], after.at[i]))) {
            fail_msg("unit %d is in or through a wall at tick %d, with seed %d", i + 1, tick, seed);
        }
    }
}

static void count_change(void *user, uint32_t number, const iron_field *field, int64_t before)
{
    (void)number;
    (void)field;
    (void)before;
    ++*(int *)user;
}

static bool wrote_only_the_tick(const small_game *game)
{
    int changes = 0;
    history_changes(game->world, count_change, &changes);
    return changes == 1;
}

static void on_random_maps_nobody_enters_a_wall_and_in_the_end_nothing_is_written(void **state)
{
    (void)state;
    for (int seed = 0; seed < rounds(3); seed++) {
        small_game game = random_map(seed);
        iron_formula *is_free = NULL;
        iron_formula_compile(game.rules, "free(self.position.x, self.position.y, self.girth)", &is_free, NULL);
        for (int tick = 0, quiet = 0; tick < BUSY_TICKS + 6 * SECOND || quiet < SECOND; tick++) {
            step_and_check_walls(&game, is_free, seed);
            quiet = wrote_only_the_tick(&game) ? quiet + 1 : 0;
            if (tick > 240 * SECOND) {
                fail_msg("still astir, with seed %d", seed);
            }
        }
        iron_formula_destroy(is_free);
        small_game_end(&game);
    }
}

static void a_rewind_or_a_snapshot_in_mid_crush_gives_the_same_future(void **state)
{
    (void)state;
    for (int seed = 0; seed < rounds(3); seed++) {
        small_game straight = random_map(seed);
        small_game other = random_map(seed);
        for (iron_tick tick = 30; tick < BUSY_TICKS; tick += 30) {
            step_to(&straight, tick);
            step_to(&other, tick + 4);
            assert_int_equal(iron_world_rewind(other.world, tick - 11, NULL), IRON_OK);
            step_to(&other, tick);
            if (hash_of(&other) != hash_of(&straight) || history_audit(other.world, NULL) != IRON_OK) {
                fail_msg("they differ at tick %d, with seed %d", (int)tick, seed);
            }
            copy_by_snapshot(&straight, &other);
        }
        small_game_end(&straight);
        small_game_end(&other);
    }
}

/* ---- Those at rest */

static void assert_followers_gather(int count)
{
    char text[TEXT_SIZE];
    snprintf(text, sizeof text,
             "ironstep: 2\n"
             "tick_rate: 20\n"
             "units: {man: {radius: 0.5, solid: true, move: {speed: 4}}}\n"
             "script:\n"
             "  - {at: 0, spawn: man, as: hero, position: [0, 0]}\n"
             "  - {at: 0, repeat: %d, as: n, do: [{spawn: man, as: made, position: [8 + n %% 5 * 1.5, floor(n / 5) * "
             "1.5]},\n"
             "     {unit: made, seek: hero, range: 1.2}]}\n"
             "  - {at: 60s, unit: hero, teleport: [0, 25]}\n",
             count);
    small_game game = small_game_at(text, NULL, 0);
    for (int stop = 1; stop <= 2; stop++) {
        step_to(&game, stop * 60 * SECOND - 1);
        assert_true(wrote_only_the_tick(&game));
        assert_formula(&game, "abs(self.position.x) < 1"); /* jostled, being no heavier, but not carried off */
        places all;
        places_read(&game, &all);
        int in_range = 0;
        for (uint32_t i = 1; i < all.count; i++) {
            in_range += value_of(&game, "distance(self, target) <= 1.2", all.units[i], UNIT(1)) != 0;
            assert_true(value_of(&game, "distance(self, target) < 7", all.units[i], UNIT(1)));
        }
        assert_in_range(in_range, 5, 7); /* at most 7 fit */
    }
    small_game_end(&game);
}

static void followers_surround_their_goal_and_rest_until_it_moves(void **state)
{
    (void)state;
    static const int counts[] = {5, 6, 12, 30};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        assert_followers_gather(counts[i]);
    }
}

/* Little happens at a time, in a camp of huddles where most are at rest. Some are wedged between towers. */
static const char CAMP[] =
    "ironstep: 2\n"
    "tick_rate: 20\n"
    "limits: {units: 512}\n"
    "vars: {faded: 0}\n"
    "units:\n"
    "  man: {radius: 0.5, solid: {if: not self.faded}, move: {speed: 4}}\n"
    "  imp: {radius: 0.2, solid: {mass: 0.2}, move: {speed: 7, through: units}}\n"
    "  tower: {radius: 1.2, solid: {mass: infinite}}\n"
    "  ice: {obstacle: {circle: 1}}\n"
    "script:\n"
    "  - {at: 0, repeat: 64, as: n, do: [{let: {x: n % 8 * 9, y: floor(n / 8) * 9}},\n"
    "     {spawn: tower, position: [x - 1.5, y]}, {spawn: tower, position: [x + 1.5, y]}, {spawn: man, position: [x, "
    "y]},\n"
    "     {spawn: man, position: ['x + random(-1, 1)', y + 1]}, {spawn: imp, position: [x, 'y - random(0, 2)']}]}\n"
    "  - {at: 20t, every: 5t, each: {lowest: 'random(0, 1)', limit: 1}, do: [{let: {x: target.position.x,\n"
    "     y: target.position.y, die: 'floor(random(0, 9))'}},\n"
    "     {if: die < 2, unit: target, seek: ['x + random(-5, 5)', 'y + random(-5, 5)']},\n"
    "     {if: die == 2, unit: target, dash: 'random(0, 6)', angle: 'random(0, 360)', duration: 'random(1t, 20t)'},\n"
    "     {if: die == 3, unit: target, dash: 2, angle: 'random(0, 360)', duration: 3t, through: units},\n"
    "     {if: die == 4, unit: target, teleport: [x + 9, y]},\n"
    "     {if: die == 5, set: target.faded, to: 1 - target.faded},\n"
    "     {if: die == 6, spawn: tower, position: [x + 0.3, y], lifetime: 'random(1t, 30t)'},\n"
    "     {if: die == 7, spawn: ice, position: [x, y + 1], lifetime: 'random(1t, 30t)'},\n"
    "     {if: die == 8, destroy: target}]}\n";

/* A world that has just been loaded knows of nobody that is at rest. */
static void leaving_out_those_at_rest_changes_nothing(void **state)
{
    (void)state;
    for (int seed = 0; seed < (rounds(3) + 2) / 3; seed++) {
        small_game running = game_with_seed(CAMP, seed);
        small_game loaded = game_with_seed(CAMP, seed);
        for (iron_tick tick = 0; tick < 20 * SECOND; tick++) {
            step_to(&running, tick);
            step_to(&loaded, tick);
            if (hash_of(&running) != hash_of(&loaded)) {
                fail_msg("they differ at tick %d, with seed %d", (int)tick, seed);
            }
            copy_by_snapshot(&running, &loaded);
        }
        small_game_end(&running);
        small_game_end(&loaded);
    }
}

/* ---- Fairness */

static void play_skirmish(const char *more_types, int first_side, places *out)
{
    char text[TEXT_SIZE];
    snprintf(text, sizeof text,
             "ironstep: 2\n"
             "units: {man: {radius: 0.5, solid: true, move: {speed: 4}}%s}\n"
             "script:\n"
             "  - {at: 0, repeat: 40, as: n, do: [{let: {side: '%d * (1 - floor(n / 20) * 2)', k: n %% 20}},\n"
             "     {spawn: man, as: made, position: [side * (4 + floor(k / 5) * 1.2), side * (k %% 5 - 2) * 1.2]},\n"
             "     {unit: made, seek: [-side * 9, 0]}]}\n",
             more_types, first_side);
    small_game game = small_game_at(text, NULL, 400);
    places_read(&game, out);
    small_game_end(&game);
}

static void neither_side_gains_by_its_ids_and_an_unused_giant_changes_nothing(void **state)
{
    static places first;
    static places second;
    (void)state;
    play_skirmish("", 1, &first);
    play_skirmish(", giant: {radius: 300, solid: {mass: 9, if: tick > 3}}", -1, &second);
    assert_true(first.count == 40 && first.at[0].x < 0);
    for (int i = 0; i < 40; i++) {
        iron_vec opposite = first.at[(i + 20) % 40];
        assert_true(first.at[i].x == -opposite.x && first.at[i].y == -opposite.y);
        assert_true(second.at[i].x == opposite.x && second.at[i].y == opposite.y);
    }
}

static void mistakes_in_the_keys_are_named(void **state)
{
    (void)state;
    rig_assert_refused("ironstep: 2\nunits: {a: {solid: {mass: 0}}}", "a mass is above 0");
    rig_assert_refused("ironstep: 2\nunits: {a: {solid: {mass: self.level}}}", "only a constant");
    rig_assert_refused("ironstep: 2\nunits: {a: {solid: {if: 'random(0, 1)'}}}", "random");
    rig_assert_refused("ironstep: 2\nunits: {a: {solid: 3}}", "true or false");
    rig_assert_refused("ironstep: 2\nunits: {a: {move: {speed: 1, through: unit}}}", "units");
    rig_assert_refused("ironstep: 1\nunits: {a: {solid: true}}", "ironstep: 2");
    rig_assert_refused("ironstep: 1\nunits: {a: {on_spawn: {dash: 1, through: units}}}", "ironstep: 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_random_maps_nobody_enters_a_wall_and_in_the_end_nothing_is_written),
        cmocka_unit_test(a_rewind_or_a_snapshot_in_mid_crush_gives_the_same_future),
        cmocka_unit_test(followers_surround_their_goal_and_rest_until_it_moves),
        cmocka_unit_test(leaving_out_those_at_rest_changes_nothing),
        cmocka_unit_test(neither_side_gains_by_its_ids_and_an_unused_giant_changes_nothing),
        cmocka_unit_test(mistakes_in_the_keys_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
