/* Sessions of a game whose state an extension owns. */
#include "tests/sim/game/support.h"
#include "tests/support/party.h"

/* Whether it is heard depends on the input of every tick before, so a wrong guess is often retracted. */
static void bang_at_random(toy *game, iron_call *call)
{
    if (game->small > 64) {
        iron_call_emit(call, iron_name_of("bang"), (iron_unit){0}, 0, NULL, 0);
    }
}

static star *toy_match(toy_rig *rig, toy_tier tier, uint32_t players)
{
    toy_rig_open(rig, tier);
    rig->also = bang_at_random;
    star *match = hosted(5, players, 1, 200, star_conditions(100, 2));
    match->rules = rig->rules;
    match->commanding = 0;
    match->records = false;
    match->nodes[0].options.seats = players + 1;
    set_windows(match, tier == TOY_DESCRIBED ? 0 : 8, tier == TOY_DESCRIBED ? 4 : 0);
    return match;
}

static void close_match(toy_rig *rig, star *match)
{
    star_destroy(match);
    iron_rules_destroy(rig->rules);
    assert_int_equal(rig->instances, 0);
}

TEST(a_game_that_can_be_restored_rolls_back_retracts_events_and_takes_a_late_joiner)
{
    for (int tier = TOY_SAVED; tier <= TOY_FLAT; tier++) {
        toy_rig rig;
        star *match = toy_match(&rig, (toy_tier)tier, 2);
        star_start_players(match);
        star_run_to(match, 0, 60);
        star_start(match, 2);
        star_finish(match);
        const star_node *player = &match->nodes[1];
        star_check(match, player->info->rollbacks > 0 && match->nodes[2].info->loads == 1);
        star_check(match, player->seen[IRON_CONFIRMED] > 0 && player->seen[IRON_RETRACTED] > 0);
        for (uint32_t node = 0; node < 3; node++) {
            const iron_session_info *info = match->nodes[node].info;
            star_check(match, info->end_reason == IRON_END_FINISHED && info->desyncs == 0);
            star_check(match, info->confirmed_hash == player->info->confirmed_hash);
        }
        close_match(&rig, match);
    }
}

static void bang_about_anything(toy *game, iron_call *call)
{
    iron_call_emit(call, iron_name_of("bang"), (iron_unit){1000 + game->medium}, 0, NULL, 0);
}

/* Every tick has one event, so only its id can tell a wrong guess. */
TEST(events_are_told_apart_by_an_id_of_the_games_own)
{
    for (int stable_keys = 0; stable_keys < 2; stable_keys++) {
        toy_rig rig;
        star *match = toy_match(&rig, TOY_FLAT, 2);
        rig.also = bang_about_anything;
        match->nodes[1].options.stable_keys = stable_keys;
        star_start_players(match);
        star_run_to(match, 1, 100);
        star_check(match, match->nodes[1].seen[IRON_RETRACTED] > 0);
        close_match(&rig, match);
    }
}

TEST(a_load_that_refuses_a_rollback_ends_that_peer_with_the_reason)
{
    toy_rig rig;
    star *match = toy_match(&rig, TOY_SAVED, 2);
    star_start_players(match);
    star_run_to(match, 0, 60);
    rig.refuses_loads = true;
    star_finish(match);
    const iron_session_info *info = match->nodes[1].info;
    star_check(match, info->end_reason == IRON_END_FAILED && info->desyncs == 0);
    assert_has(info->end_message, "the `load` of 'toy' refuses");
    close_match(&rig, match);
}

TEST(a_drift_of_one_last_place_is_reported_live)
{
    for (int tier = 0; tier < TOY_TIERS; tier++) {
        toy_rig rig;
        char text[2048];
        star *match = toy_match(&rig, (toy_tier)tier, 3);
        match->nodes[2].options.corrupt_tick = 47;
        star_start_players(match);
        star_finish(match);
        iron_session_desync_text(match->nodes[1].session, text, sizeof text);
        assert_has(text, "desync at tick 47: player 2 at fault");
        assert_has(text, "speed: first 12, second 12.000001 (1 ulp apart)\n");
        assert_has(text, tier == TOY_DESCRIBED ? "no re-run" : "a re-run gave another state");
        close_match(&rig, match);
    }
}

TEST(a_game_without_a_save_plays_in_lockstep_and_refuses_the_rest_with_the_reason)
{
    toy_rig rig;
    iron_error error;
    iron_session *refused = NULL;
    star *match = toy_match(&rig, TOY_DESCRIBED, 2);
    iron_session_options options;
    iron_session_options_init(&options, sizeof options);
    options.nonce = 1;
    assert_int_equal(iron_session_create(rig.rules, &options, &refused, &error), IRON_ERROR_UNSUPPORTED);
    assert_has(error.message, "rollback needs to restore the state of 'toy', which has no `save` and `load`");
    options.window = 0;
    options.remedy = IRON_REMEDY_RESYNC;
    assert_int_equal(iron_session_create(rig.rules, &options, &refused, &error), IRON_ERROR_UNSUPPORTED);
    assert_has(error.message, "a resync needs");

    star_start_players(match);
    star_run_to(match, 0, 60);
    star_start(match, 2);
    star_finish(match);
    star_check(match, match->nodes[2].info->end_reason == IRON_END_REFUSED);
    assert_has(match->nodes[2].info->end_message, "which has no `save` and `load`");
    star_check(match, match->nodes[1].info->end_reason == IRON_END_FINISHED && match->nodes[1].info->desyncs == 0);
    close_match(&rig, match);
}

TEST(a_match_resumes_from_a_world_unless_the_game_has_no_save)
{
    for (int tier = 0; tier < TOY_TIERS; tier++) {
        toy_rig rig;
        star *match = toy_match(&rig, (toy_tier)tier, 2);
        iron_world *world = toy_world(rig.rules, 5);
        toy_run(world, 50);
        match->nodes[0].options.resume = world;
        if (tier == TOY_DESCRIBED) {
            iron_error error;
            iron_session *refused = NULL;
            assert_int_equal(iron_session_create(rig.rules, &match->nodes[0].options, &refused, &error),
                             IRON_ERROR_UNSUPPORTED);
            assert_has(error.message, "resuming a match needs to restore the state of 'toy'");
        } else {
            star_start_players(match);
            star_finish(match);
            const iron_session_info *info = match->nodes[1].info;
            star_check(match, info->end_reason == IRON_END_FINISHED && info->loads == 1 && info->desyncs == 0);
            star_check(match, info->confirmed_hash == match->nodes[0].info->confirmed_hash);
        }
        iron_world_destroy(world);
        close_match(&rig, match);
    }
}

TEST(a_match_outlives_its_host_in_every_tier)
{
    const char *rules = "{ironstep: 2, tick_rate: 10, extensions: [toy], commands: {cheer: {do: {event: bang}}}}";
    for (int tier = 0; tier < TOY_TIERS; tier++) {
        toy_rig rig;
        toy_rig_prepare(&rig, (toy_tier)tier);
        assert_int_equal(load_with(&rig, rules, NULL), IRON_OK);
        party *match = party_create(9, IRON_ROLE_HOST, 4, 80);
        match->rules = rig.rules;
        for (uint32_t node = 0; node < 4; node++) {
            match->nodes[node].options.window = tier == TOY_DESCRIBED ? 0 : 4;
        }
        party_set_links(match, 100, 5);
        party_start_players(match);
        party_run_to(match, 1, 30);
        party_kill(match, 0);
        for (uint32_t node = 1; node < 4; node++) {
            party_run_until(match, node, IRON_SESSION_ENDED);
            const iron_session_info *info = match->nodes[node].info;
            party_check(match, info->end_reason == IRON_END_FINISHED && info->desyncs == 0);
            party_check(match,
                        info->confirmed_tick == 79 && info->confirmed_hash == match->nodes[1].info->confirmed_hash);
        }
        party_destroy(match);
        iron_rules_destroy(rig.rules);
        assert_int_equal(rig.instances, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_that_can_be_restored_rolls_back_retracts_events_and_takes_a_late_joiner),
        cmocka_unit_test(events_are_told_apart_by_an_id_of_the_games_own),
        cmocka_unit_test(a_load_that_refuses_a_rollback_ends_that_peer_with_the_reason),
        cmocka_unit_test(a_drift_of_one_last_place_is_reported_live),
        cmocka_unit_test(a_game_without_a_save_plays_in_lockstep_and_refuses_the_rest_with_the_reason),
        cmocka_unit_test(a_match_resumes_from_a_world_unless_the_game_has_no_save),
        cmocka_unit_test(a_match_outlives_its_host_in_every_tier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
