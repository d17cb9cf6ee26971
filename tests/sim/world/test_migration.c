/* A snapshot survives a patch of its rules. GAMES in the environment asks for more random games. */
#include "base/bytes.h"
#include "base/hash.h"
#include "sim/history.h"
#include "tests/support/random_game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint8_t snapshot[1 << 20];
static size_t snapshot_size;

static void save(const iron_world *world)
{
    assert_int_equal(iron_world_save(world, snapshot, sizeof snapshot, &snapshot_size, NULL), IRON_OK);
}

/* ---- Patches written out */

static iron_rules *rules;
static iron_world *world;
static rig_text told; /* a line for each difference */

static int end_world(void **state)
{
    (void)state;
    iron_world_destroy(world);
    iron_rules_destroy(rules);
    rig_clear(&told);
    world = NULL;
    rules = NULL;
    return 0;
}

static void start(const char *text)
{
    end_world(NULL);
    rules = rig_rules(text);
    assert_int_equal(iron_world_create(rules, NULL, &world, NULL), IRON_OK);
}

static void step(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        iron_world_step(world, NULL);
    }
}

static bool tell(void *user, const iron_field *was, const iron_field *is)
{
    char text[3][IRON_FIELD_TEXT_SIZE];
    (void)user;
    rig_add(&told, "%s: %s to %s\n", iron_field_path(was, text[0]), iron_field_value(was, rules, text[1]),
            iron_field_value(is, rules, text[2]));
    return true;
}

static void patch(const char *before, const char *after)
{
    iron_error error;
    start(before);
    step(3);
    save(world);
    start(after);
    assert_int_equal(iron_world_load(world, snapshot, snapshot_size, NULL), IRON_ERROR_RULES);
    if (iron_world_migrate(world, snapshot, snapshot_size, tell, NULL, &error) != IRON_OK) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(iron_world_describe(world)->tick, 2);
}

static void assert_holds(const char *text)
{
    iron_formula *formula = NULL;
    iron_error error;
    if (iron_formula_compile(rules, text, &formula, &error) != IRON_OK) {
        fail_msg("%s", error.message);
    }
    if (!iron_formula_value(formula, world, (iron_unit){1}, (iron_unit){1})) {
        fail_msg("not so: %s\n%s", text, told.at ? told.at : "");
    }
    iron_formula_destroy(formula);
}

#define GAME(rest) "{ironstep: 2, script: {at: 0, spawn: hero, position: [0, 0]}, " rest "}"

static void a_new_attribute_starts_as_at_a_spawn_and_a_spent_one_stays_spent(void **state)
{
    (void)state;
    patch(GAME("attributes: {mana: {}, luck: {}}, vars: {charges: 3},"
               "units: {hero: {attributes: {mana: 50, luck: 7},"
               "               on_spawn: [{change: mana, add: -50}, {set: self.charges, to: 0}]}}"),
          GAME("attributes: {mana: {}, rage: {}, fury: {}}, vars: {charges: 3, lives: 9},"
               "units: {hero: {attributes: {mana: 50, fury: self.rage * 2, rage: 20}}}"));
    assert_holds("self.mana == 0 and self.charges == 0 and self.rage == 20 and self.fury == 40 and self.lives == 9");
    assert_string_equal(told.at, "unit[1].fury.base: 0 to 40\nunit[1].luck.base: 7 to 0\nunit[1].rage.base: 0 to 20\n"
                                 "unit[1].var.lives: 0 to 9\n");
}

static void held_values_follow_the_new_modifiers_and_bounds(void **state)
{
    (void)state;
    patch(GAME("attributes: {speed: {}, health: {max: 100}}, units: {hero: {attributes: {speed: 5, health: 90},"
               "effects: haste}}, effects: {haste: {duration: infinite, modifiers: [{attribute: speed, add: 1}]}}"),
          GAME("attributes: {speed: {}, health: {max: 60}}, units: {hero: {attributes: {speed: 8, health: 90},"
               "effects: haste}}, effects: {haste: {duration: infinite,"
               "modifiers: [{attribute: speed, add: snapshot(source.health) / 30}]}}"));
    assert_holds("self.speed == 5 + 3 and self.health == 60");
}

#define GIFTS                                                                                                          \
    "tags: [old, new], abilities: {jab: {}, kick: {}, spell: {}},"                                                     \
    "effects: {calm: {duration: infinite}, fury: {duration: infinite}},"

static void a_unit_gains_and_loses_what_its_type_does_and_keeps_its_own_losses(void **state)
{
    (void)state;
    patch(GAME(GIFTS "units: {hero: {tags: old, effects: calm, abilities: [jab, spell], on_spawn: {revoke: spell}}}"),
          GAME(GIFTS "units: {hero: {tags: new, effects: fury, abilities: [kick, spell]}}"));
    assert_holds("has(self, new) and not has(self, old) and stacks_of(self, fury) == 1 and stacks_of(self, calm) == 0");
    assert_int_equal(iron_unit_refusal(world, (iron_unit){1}, iron_name_of("kick"), (iron_unit){0}), 0);
    assert_int_equal(iron_unit_refusal(world, (iron_unit){1}, iron_name_of("jab"), (iron_unit){0}),
                     IRON_REFUSED_NOT_GRANTED);
    assert_int_equal(iron_unit_refusal(world, (iron_unit){1}, iron_name_of("spell"), (iron_unit){0}),
                     IRON_REFUSED_NOT_GRANTED);
}

static void what_hung_on_a_dropped_definition_goes_with_it(void **state)
{
    (void)state;
    patch(GAME("tags: [blessed], abilities: {smite: {}}, areas: {shrine: {circle: 3, duration: infinite, aura: grace, "
               "teams: all}},"
               "effects: {grace: {duration: infinite, grants: {tags: blessed}},"
               "          zeal: {duration: infinite, grants: {abilities: smite}}},"
               "units: {hero: {on_spawn: [{area: shrine}, {apply: zeal}]}}"),
          GAME("tags: [blessed], abilities: {smite: {}}, units: {hero: {}},"
               "effects: {grace: {duration: infinite, grants: {tags: blessed}}}"));
    assert_non_null(strstr(told.at, "effect: grace to"));
    assert_holds("not has(self, blessed)");
    assert_int_equal(iron_unit_refusal(world, (iron_unit){1}, iron_name_of("smite"), (iron_unit){0}),
                     IRON_REFUSED_NOT_GRANTED);
}

static void an_effect_that_gains_a_period_goes_on(void **state)
{
    (void)state;
    patch(GAME("attributes: {gold: {}}, units: {hero: {attributes: {gold: 1}, effects: income}},"
               "effects: {income: {duration: infinite}}"),
          GAME("attributes: {gold: {}}, units: {hero: {attributes: {gold: 1}, effects: income}},"
               "effects: {income: {duration: infinite, period: 5t, modifiers: [{attribute: gold, add: 10}]}}"));
    step(10);
    assert_holds("self.gold == 21");
}

static void an_effect_that_loses_its_condition_takes_hold(void **state)
{
    (void)state;
    patch(GAME("tags: [calm, armed], units: {hero: {effects: stance}},"
               "effects: {stance: {duration: infinite, ongoing: calm, grants: {tags: armed}}}"),
          GAME("tags: [calm, armed], units: {hero: {effects: stance}},"
               "effects: {stance: {duration: infinite, grants: {tags: armed}}}"));
    assert_holds("has(self, armed)");
}

static void a_unit_steps_out_of_a_new_wall(void **state)
{
    (void)state;
    patch(GAME("units: {hero: {radius: 0.5, move: {speed: 1}}}"),
          GAME("units: {hero: {radius: 0.5, move: {speed: 1}}}, space: {obstacles: [{box: {length: 10, width: 10}, at: "
               "[4, 0]}]}"));
    assert_holds("abs(self.position.x + 1.5) < 0.001 and self.position.y == 0");
}

static void a_migration_that_fails_changes_nothing_and_keeps_no_memory(void **state)
{
    static const char *const twins = "{ironstep: 2, units: {hero: {}}, script: {at: 0, repeat: 9, do: {spawn: hero}}}";
    iron_error error;
    (void)state;
    start(twins);
    step(1);
    save(world);
    start(GAME("units: {hero: {}}, limits: {units: 4}"));
    step(5);
    uint64_t hash = iron_world_describe(world)->hash;
    assert_int_equal(iron_world_migrate(world, snapshot, snapshot_size, tell, NULL, &error), IRON_ERROR_LIMIT);
    assert_non_null(strstr(error.message, "raise limits.units"));
    assert_int_equal(iron_world_migrate(world, snapshot, snapshot_size - 1, tell, NULL, NULL), IRON_ERROR_DAMAGED);
    assert_int_equal(iron_world_describe(world)->hash, hash);
    assert_int_equal(iron_world_rewind(world, 1, NULL), IRON_OK);
    assert_null(told.at);

    start(GAME("units: {hero: {}}"));
    iron_result result = IRON_ERROR_MEMORY;
    for (uint32_t refused = 2; result == IRON_ERROR_MEMORY; refused++) {
        rig_heap heap = {.refuse = refused};
        iron_world *short_of_memory = NULL;
        iron_world_options options;
        iron_world_options_init(&options, sizeof options);
        options.allocator = rig_allocator(&heap);
        assert_int_equal(iron_world_create(rules, &options, &short_of_memory, NULL), IRON_OK);
        result = iron_world_migrate(short_of_memory, snapshot, snapshot_size, NULL, NULL, NULL);
        assert_int_equal(iron_world_describe(short_of_memory)->tick, result == IRON_OK ? 0 : -1);
        assert_int_equal(heap.live, 1);
        iron_world_destroy(short_of_memory);
    }
    assert_int_equal(result, IRON_OK);
}

/* ---- Random games */

typedef struct game {
    iron_rules *rules; /* NULL if they did not load */
    iron_world *world;
} game;

static uint64_t game_count(void)
{
    const char *text = getenv("GAMES");
    return text ? strtoull(text, NULL, 10) : 40;
}

/* Odd seeds play revision 2, whose snapshots have a manifest. Each of `edits` changes one digit. */
static game game_start(uint64_t seed, bool is_tidied, uint32_t edits)
{
    rig_text text = random_game_text(seed, is_tidied);
    uint64_t chance = seed;
    while (edits > 0) {
        chance = chance * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        char *place = text.at + (chance >> 33) % text.size;
        if (*place >= '0' && *place <= '9') {
            *place = (char)('0' + (chance >> 20) % 4);
            edits--;
        }
    }
    strstr(text.at, "ironstep: ")[10] = seed % 2 ? '2' : '1';
    rig_load loaded = rig_load_text(text.at);
    game started = {loaded.rules, loaded.rules ? random_game_world(loaded.rules, seed, 16384) : NULL};
    rig_clear(&loaded.said);
    rig_clear(&text);
    return started;
}

static void game_end(game ended)
{
    iron_world_destroy(ended.world);
    iron_rules_destroy(ended.rules);
}

static uint64_t game_play(game played, uint64_t seed, uint64_t ticks)
{
    for (uint64_t i = 0; i < ticks; i++) {
        iron_frame frame;
        random_game_frame(played.rules, seed, iron_world_describe(played.world)->tick + 1, &frame);
        iron_world_step(played.world, &frame);
    }
    return iron_world_describe(played.world)->hash;
}

/* The tidied rules have higher limits, so the two rightly part there. */
static bool reached_a_limit(const iron_world *played)
{
    for (uint32_t i = 0; iron_world_event(played, i); i++) {
        const iron_event *event = iron_world_event(played, i);
        if (event->kind == IRON_EVENT_FAULT &&
            (event->flags == IRON_FAULT_FULL || event->flags == IRON_FAULT_OUT_OF_WORK)) {
            return true;
        }
    }
    return iron_world_describe(played)->events_dropped > 0;
}

static void unused_definitions_leave_the_future_as_it_was(void **state)
{
    enum { TICKS_AHEAD = 30 };
    uint64_t compared = 0;
    end_world(state);
    for (uint64_t seed = 1; seed <= game_count(); seed++) {
        game old = game_start(seed, false, 0);
        game tidied = game_start(seed, true, 0);
        if (old.rules && tidied.rules) {
            game_play(old, seed, 10 + seed % 80);
            save(old.world);
            assert_int_equal(iron_world_migrate(tidied.world, snapshot, snapshot_size, tell, NULL, NULL), IRON_OK);
            for (uint64_t tick = 0; tick < TICKS_AHEAD && !reached_a_limit(old.world); tick++, compared++) {
                if (game_play(old, seed, 1) != game_play(tidied, seed, 1) && !reached_a_limit(old.world)) {
                    fail_msg("seed %" PRIu64 ": the future differs\n%s", seed, told.at ? told.at : "");
                }
            }
        }
        game_end(old);
        game_end(tidied);
    }
    assert_true(compared >= game_count() * TICKS_AHEAD / 2);
}

/* The edits are a few digits, in numbers and in names; or else all of another seed's game, which has the same names. */
static void no_edit_gives_a_world_that_fails_the_audit(void **state)
{
    uint64_t tried = 0;
    uint64_t migrated = 0;
    (void)state;
    for (uint64_t seed = 1; seed <= game_count(); seed++) {
        game old = game_start(seed, false, 0);
        game edited = seed % 4 < 2 ? game_start(seed, false, 3) : game_start(seed + 1001 + seed % 3, true, 0);
        iron_error error = {0};
        if (old.rules && edited.rules) {
            game_play(old, seed, 10 + seed % 80);
            save(old.world);
            iron_result result = iron_world_migrate(edited.world, snapshot, snapshot_size, NULL, NULL, &error);
            for (int tick = 0; result == IRON_OK && tick < 10; tick++) {
                if (history_audit(edited.world, &error) != IRON_OK) {
                    fail_msg("seed %" PRIu64 ": %s", seed, error.message);
                }
                game_play(edited, seed, 1);
            }
            if (result != IRON_OK && result != IRON_ERROR_LIMIT) {
                fail_msg("seed %" PRIu64 ": %s", seed, error.message);
            }
            migrated += result == IRON_OK;
            tried++;
        }
        game_end(old);
        game_end(edited);
    }
    print_message("%" PRIu64 " of %" PRIu64 " migrated; the rest had no room\n", migrated, tried);
    assert_true(migrated >= game_count() / 2);
}

static void a_manifest_past_its_limit_is_refused_by_name(void **state)
{
    (void)state;
    start("ironstep: 2\n");
    step(1);
    save(world);
    start("ironstep: 2\nattributes: {mana: {}}\n");

    /* The manifest, which is empty here, runs up to the checksum. */
    size_t checked = snapshot_size - sizeof(uint64_t) + 16777217 * sizeof(uint64_t);
    uint8_t *padded = calloc(1, checked + sizeof(uint64_t));
    iron_error error;
    assert_non_null(padded);
    memcpy(padded, snapshot, snapshot_size - sizeof(uint64_t));
    le64_store(padded + checked, XXH3_64bits(padded, checked));
    assert_int_equal(iron_world_migrate(world, padded, checked + sizeof(uint64_t), NULL, NULL, &error),
                     IRON_ERROR_LIMIT);
    assert_string_equal(error.message, "the snapshot's manifest has 16777217 entries, and the limit is 16777216");
    free(padded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_attribute_starts_as_at_a_spawn_and_a_spent_one_stays_spent),
        cmocka_unit_test(held_values_follow_the_new_modifiers_and_bounds),
        cmocka_unit_test(a_unit_gains_and_loses_what_its_type_does_and_keeps_its_own_losses),
        cmocka_unit_test(what_hung_on_a_dropped_definition_goes_with_it),
        cmocka_unit_test(an_effect_that_gains_a_period_goes_on),
        cmocka_unit_test(an_effect_that_loses_its_condition_takes_hold),
        cmocka_unit_test(a_unit_steps_out_of_a_new_wall),
        cmocka_unit_test(a_migration_that_fails_changes_nothing_and_keeps_no_memory),
        cmocka_unit_test(a_manifest_past_its_limit_is_refused_by_name),
        cmocka_unit_test(unused_definitions_leave_the_future_as_it_was),
        cmocka_unit_test(no_edit_gives_a_world_that_fails_the_audit),
    };
    return cmocka_run_group_tests(tests, NULL, end_world);
}
