/* Drawing under rollback: keys, the order of retractions, and the tracker on a session's world. */
#include "tests/net/support.h"

enum { MOST_IDS = 512 };

/* Each press leaves a pet beside the player's hero, and the heroes stand 40 apart. */
static const char PETS[] = "{ironstep: 1, input: {buttons: [summon], axes: [move_x, move_y]}, limits: {units: 200},"
                           " abilities: {summon: {button: summon, on_start: {spawn: pet, lifetime: 30t}}},"
                           " units: {pet: {}, hero: {abilities: summon}},"
                           " players: {on_join: {spawn: hero, player: player, position: [40 * player, 0]}}}";

/* A tenth of a unit in a tick. */
static const char RUNNERS[] = "{ironstep: 1, input: {axes: [move_x, move_y]}, units: {runner: {move: {speed: 6}}},"
                              " players: {on_join: {spawn: runner, player: player, position: [0, 2 * player]}}}";

static iron_rules *rules_of(const char *text)
{
    iron_rules *rules = NULL;
    iron_error error;
    if (iron_rules_load_sources(&(iron_source){"rules.yaml", text, strlen(text)}, 1, NULL, &rules, &error)) {
        fail_msg("%s", error.message);
    }
    return rules;
}

static star *start_match(const iron_rules *rules, bool stable_keys, iron_netsim_conditions links)
{
    star *match = hosted(7, 3, 0, 400, links);
    match->rules = rules;
    match->hold_ticks = 3;
    set_windows(match, 16, 0);
    for (uint32_t node = 0; node < 3; node++) {
        match->nodes[node].options.stable_keys = stable_keys;
    }
    star_start_players(match);
    return match;
}

/* What a game that makes a sprite for each unit would have met. */
typedef struct tally {
    uint32_t late_retractions; /* that came after another kind of report in their update */
    uint32_t own_retractions;  /* of the spawns of the player's own pets, which do all happen */
    uint32_t moved;            /* times that a track moved without a jump, though nothing here ever moves */
    uint32_t renumbered;       /* times that a track's id changed */
} tally;

static void tally_events(tally *self, const star_node *node, bool stable_keys)
{
    const iron_session_event_info *report = NULL;
    bool others = false;
    iron_unit own = iron_world_player_unit(node->info->world, (uint32_t)node->info->seat);
    for (uint32_t i = 0; (report = iron_session_event(node->session, i)); i++) {
        bool retracted = report->certainty == IRON_RETRACTED;
        self->late_retractions += retracted && others;
        others = others || !retracted;
        if (report->event->kind == IRON_EVENT_SPAWNED) {
            self->own_retractions += retracted && report->event->source.id == own.id;
            uint64_t key = iron_unit_key(node->info->world, report->event->unit);
            assert_true(retracted || key == report->unit_key);
            assert_true(!retracted || !stable_keys || key != report->unit_key);
        }
    }
}

static void tally_tracks(tally *self, const iron_tracker *tracker, uint64_t key_of_id[MOST_IDS])
{
    const iron_track *track = NULL;
    for (uint32_t i = 0; (track = iron_tracker_track(tracker, i)); i++) {
        assert_in_range(track->unit.id, 1, MOST_IDS - 1);
        if (track->state == IRON_TRACK_KEPT) {
            self->moved += track->correction.x != 0 || track->drawn.x != track->position.x;
            self->renumbered += key_of_id[track->unit.id] != track->key;
        }
        key_of_id[track->unit.id] = track->key;
    }
}

static tally summon_pets(bool stable_keys)
{
    uint64_t key_of_id[MOST_IDS] = {0};
    tally found = {0, 0, 0, 0};
    iron_rules *rules = rules_of(PETS);
    star *match = start_match(rules, stable_keys, star_conditions(150, 5));
    const star_node *node = &match->nodes[2];
    iron_tracker *tracker = NULL;
    assert_int_equal(iron_tracker_create(NULL, &tracker, NULL), IRON_OK);
    while (node->info->tick < 380) {
        star_run(match, 1);
        assert_int_equal(iron_tracker_update(tracker, node->info->world, node->info->fraction, STAR_TURN_US, NULL),
                         IRON_OK);
        if (node->info->world) {
            tally_events(&found, node, stable_keys);
            tally_tracks(&found, tracker, key_of_id);
        }
    }
    iron_tracker_destroy(tracker);
    star_conclude(match, 0, first_seats(3));
    iron_rules_destroy(rules);
    return found;
}

TEST(without_stable_keys_ids_change_their_meaning_as_in_the_first_release)
{
    tally found = summon_pets(false);
    assert_true(found.late_retractions > 0 && found.own_retractions > 0 && found.moved > 0);
}

TEST(with_stable_keys_a_unit_stays_itself_and_retractions_come_first)
{
    tally found = summon_pets(true);
    assert_true(found.renumbered > 0);
    assert_int_equal(found.late_retractions, 0);
    assert_int_equal(found.own_retractions, 0);
    assert_int_equal(found.moved, 0);
}

/* Everyone runs to and fro, so that each turn is a misprediction. */
static void turn_about(void *user, iron_session *session, iron_tick tick)
{
    (void)user;
    iron_session_set_input(session, &(iron_input){.axes = {tick / 40 % 2 ? -127 : 127}});
}

/* The furthest that a remote runner is drawn to move in one frame of 120 a second, in its usual steps. */
static iron_fix longest_step(uint32_t smoothing_ms)
{
    const iron_fix usual = IRON_FIX(6) / 120;
    iron_rules *rules = rules_of(RUNNERS);
    star *match = hosted(3, 2, 0, 400, star_conditions(92, 0));
    const iron_session_info *const *info = &match->nodes[1].info;
    iron_tracker_options options;
    iron_tracker *tracker = NULL;
    iron_fix last = 0;
    iron_fix longest = 0;
    match->rules = rules;
    match->turn_us = 8333;
    match->nodes[0].options.sample = match->nodes[1].options.sample = turn_about;
    set_windows(match, 8, 0);
    star_start_players(match);
    iron_tracker_options_init(&options, sizeof options);
    options.smoothing_ms = smoothing_ms;
    assert_int_equal(iron_tracker_create(&options, &tracker, NULL), IRON_OK);
    while ((*info)->tick < 380) {
        star_run(match, 1);
        assert_int_equal(iron_tracker_update(tracker, (*info)->world, (*info)->fraction, 8333, NULL), IRON_OK);
        const iron_track *remote = iron_tracker_track(tracker, 0);
        iron_fix step = remote ? llabs(remote->drawn.x - last) : 0;
        longest = (*info)->tick > 60 && step > longest ? step : longest;
        last = remote ? remote->drawn.x : 0;
    }
    iron_tracker_destroy(tracker);
    star_conclude(match, 0, 0);
    iron_rules_destroy(rules);
    return longest * IRON_FIX_ONE / usual;
}

/* A thirteenth of a correction is drawn in its first frame: 8.3 ms of 108.3. */
TEST(a_remote_unit_that_turns_about_is_not_drawn_to_jump)
{
    assert_in_range(longest_step(0), IRON_FIX(24), IRON_FIX(34));
    assert_in_range(longest_step(100), IRON_FIX(1), IRON_FIX(1) + IRON_FIX(34) / 13);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_stable_keys_ids_change_their_meaning_as_in_the_first_release),
        cmocka_unit_test(with_stable_keys_a_unit_stays_itself_and_retractions_come_first),
        cmocka_unit_test(a_remote_unit_that_turns_about_is_not_drawn_to_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
