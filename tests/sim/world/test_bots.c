/* Bots in exact mirrors: no seat wins more than its share. IRONSTEP_BOT_SEEDS plays more matches of each. */
#include "tests/support/rules_rig.h"

#include <stdlib.h>

enum { MOST_SEATS = 4, LONGEST_MATCH = 4000 };

typedef struct mirror {
    const char *name;
    uint32_t seats;
    const char *damage, *think, *position, *space;
    bool by_command;
} mirror;

#define FACE_TO_FACE "[16 * player - 8, 0]"
#define IN_A_RING(seats) "{x: 0, ahead: 4, angle: 360 / " seats " * player}"
#define SOMETIMES_MORE "20 * random(0.7, 1.3)"

/* The match goes to the first seat that fells another. */
static iron_rules *rules_of(const mirror *game)
{
    rig_text text = {NULL, 0, 0};
    rig_add(&text,
            "ironstep: 1\n"
            "tick_rate: 30\n"
            "limits: {units: 8, effects: 8, grants: 8, runs: 8, volumes: 8, cues: 8, entries: 8, ties: 8, parts: 8}\n"
            "input: {buttons: [attack], axes: [move_x, move_y]}\n"
            "space: {%s}\n"
            "attributes: {health: {default: 60, min: 0, on_min: {end_match: ko, winner: source.player}}}\n"
            "commands: {strike: {do: {activate: hit}}}\n"
            "abilities:\n"
            "  hit: {button: attack, cooldown: 0.5s, timeline: {at: 0.2s, each: {circle: 1.5, teams: enemies},\n"
            "    do: {change: health, add: \"-%s\"}}}\n"
            "players: {on_join: {spawn: knight, player: player, position: %s}}\n"
            "units:\n"
            "  knight: {attributes: {health: default}, abilities: hit, move: {speed: 8}, bot: {think: %s, range: 1.3,\n"
            "    target: {teams: enemies, lowest: 'random(0, 1)'}, %s \"distance(self, target) < 1.5\"}}}\n",
            game->space, game->damage, game->position, game->think,
            game->by_command ? "commands: {command: strike, if:" : "buttons: {attack:");
    iron_rules *rules = rig_rules(text.at);
    rig_clear(&text);
    return rules;
}

static iron_world *world_of(const iron_rules *rules, uint32_t seats, uint64_t seed)
{
    iron_world *world = NULL;
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.players = seats;
    options.seed = seed;
    options.rewind_ticks = 0;
    options.max_events = 64;
    assert_int_equal(iron_world_create(rules, &options, &world, NULL), IRON_OK);
    return world;
}

static uint32_t winner_of(const iron_rules *rules, uint32_t seats, uint64_t seed)
{
    static iron_frame frame;
    iron_world *world = world_of(rules, seats, seed);
    const iron_world_info *info = iron_world_describe(world);
    while (!info->ended && info->tick < LONGEST_MATCH) {
        frame.joins = info->tick < 0 ? (UINT64_C(1) << seats) - 1 : 0;
        frame.command_count = 0;
        for (uint32_t seat = 0; seat < seats; seat++) {
            iron_world_bot(world, seat, seed, &frame);
        }
        iron_world_step(world, &frame);
    }
    if (!info->ended) {
        fail_msg("the match of seed %u never ends", (unsigned)seed);
    }
    uint32_t winner = (uint32_t)(info->winner / IRON_FIX_ONE);
    iron_world_destroy(world);
    return winner;
}

static void each_seat_of_a_mirror_wins_its_share_to_within_five_points(void **state)
{
    static const mirror games[] = {
        {"a duel", 2, SOMETIMES_MORE, "0.25s", FACE_TO_FACE, "", false},
        {"no luck", 2, "20", "0.25s", FACE_TO_FACE, "", false},
        {"one blow", 2, "60", "0.25s", FACE_TO_FACE, "", false},
        {"quick thinking", 2, "20", "2t", FACE_TO_FACE, "", false},
        {"slow thinking", 2, SOMETIMES_MORE, "1s", FACE_TO_FACE, "", false},
        {"commands", 2, "60", "3t", FACE_TO_FACE, "", true},
        {"a rock between", 2, "20", "5t", FACE_TO_FACE, "obstacles: {circle: 1, at: [0, 0]}", false},
        {"three seats", 3, SOMETIMES_MORE, "0.25s", IN_A_RING("3"), "", false},
        {"four seats", 4, SOMETIMES_MORE, "0.25s", IN_A_RING("4"), "", false},
    };
    const char *asked = getenv("IRONSTEP_BOT_SEEDS");
    uint32_t seeds = asked ? (uint32_t)strtoul(asked, NULL, 10) : 1000;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        iron_rules *rules = rules_of(&games[i]);
        uint32_t wins[MOST_SEATS] = {0};
        for (uint32_t seed = 1; seed <= seeds; seed++) {
            wins[winner_of(rules, games[i].seats, seed)]++;
        }
        print_message("%s: %u, %u, %u and %u wins\n", games[i].name, wins[0], wins[1], wins[2], wins[3]);
        for (uint32_t seat = 0; seat < games[i].seats; seat++) {
            assert_in_range(wins[seat], seeds / games[i].seats - seeds / 20, seeds / games[i].seats + seeds / 20);
        }
        iron_rules_destroy(rules);
    }
}

/* Over 100 seeds, before tick 0. */
static bool seat_with_no_unit_gives_input(const char *text)
{
    static iron_frame frame;
    iron_rules *rules = rig_rules(text);
    iron_world *world = world_of(rules, 1, 1);
    bool any = false;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        iron_world_bot(world, 0, seed, &frame);
        any = any || frame.inputs[0].buttons || frame.inputs[0].axes[0];
    }
    iron_world_destroy(world);
    iron_rules_destroy(rules);
    return any;
}

static void a_seat_with_no_unit_does_nothing_where_units_have_bots(void **state)
{
    (void)state;
    assert_false(seat_with_no_unit_gives_input("{ironstep: 2, input: {buttons: a, axes: x}, units: {u: {bot: {}}}}"));
    assert_true(seat_with_no_unit_gives_input("{ironstep: 2, input: {buttons: a, axes: x}, units: {u: {}}}"));
}

static void axes_follow_their_formulas_and_the_others_still_walk(void **state)
{
    static iron_frame frame;
    (void)state;
    iron_rules *rules = rig_rules("ironstep: 2\n"
                                  "input: {axes: [move_x, move_y, lean]}\n"
                                  "units: {u: {move: {speed: 1, axes: move_x},\n"
                                  "  bot: {home: [-9, 0], axes: {move_y: self.level * -40, lean: 99999}}}}\n"
                                  "script: {at: 0, spawn: u, player: 0, level: 2, position: [0, 0]}\n");
    iron_world *world = world_of(rules, 1, 0);
    iron_world_step(world, &frame);
    iron_world_bot(world, 0, 0, &frame);
    assert_int_equal(frame.inputs[0].axes[0], -127);
    assert_int_equal(frame.inputs[0].axes[1], -80);
    assert_int_equal(frame.inputs[0].axes[2], INT16_MAX);
    iron_world_destroy(world);
    iron_rules_destroy(rules);
}

static void a_bot_looks_once_in_three_ticks_and_misses_no_formula_for_ever(void **state)
{
    static iron_frame frame;
    (void)state;
    iron_rules *rules = rig_rules("ironstep: 2\n"
                                  "input: {buttons: tap, axes: [move_x, move_y]}\n"
                                  "units: {u: {move: {speed: 1},\n"
                                  "  bot: {think: 3t, home: [-99, 0], buttons: {tap: tick % 6t == 0}}}}\n"
                                  "script: {at: 0, spawn: u, player: 0, position: [0, 0]}\n");
    for (uint64_t seed = 1; seed <= 8; seed++) {
        iron_world *world = world_of(rules, 1, seed);
        uint32_t presses = 0;
        frame.inputs[0] = (iron_input){0};
        for (int tick = 0; tick < 900; tick++) {
            uint32_t before = frame.inputs[0].buttons;
            iron_world_step(world, &frame);
            iron_world_bot(world, 0, seed, &frame);
            assert_int_equal(frame.inputs[0].axes[0], -127);
            presses += frame.inputs[0].buttons & ~before;
        }
        assert_in_range(presses, 30, 70); /* of 150 chances */
        iron_world_destroy(world);
    }
    iron_rules_destroy(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_seat_of_a_mirror_wins_its_share_to_within_five_points),
        cmocka_unit_test(a_seat_with_no_unit_does_nothing_where_units_have_bots),
        cmocka_unit_test(axes_follow_their_formulas_and_the_others_still_walk),
        cmocka_unit_test(a_bot_looks_once_in_three_ticks_and_misses_no_formula_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
