/* Who gets in, and how. */
#include "tests/net/support.h"

#include "net/session.h"

static void check_turned_away(star *match, uint32_t node, iron_end_reason reason, const char *words)
{
    star_start(match, node);
    run_until_state(match, node, IRON_SESSION_ENDED);
    assert_int_equal(match->nodes[node].info->end_reason, reason);
    assert_null(match->nodes[node].info->world);
    if (!strstr(match->nodes[node].info->end_message, words) || !strstr(match->nodes[0].last_notice, words)) {
        fail_msg("\"%s\" lacks \"%s\"", match->nodes[node].info->end_message, words);
    }
}

TEST(a_seat_belongs_to_its_token)
{
    star *match = hosted(5, 2, 1, 600, star_conditions(40, 0));
    iron_session_options *stranger = &match->nodes[2].options;
    match->nodes[0].options.spectators = 0;
    star_start_players(match);
    star_run_to(match, 0, 20);
    check_turned_away(match, 2, IRON_END_REFUSED, "every seat is taken");
    for (stranger->seat = 0; stranger->seat < 2; stranger->seat++) {
        check_turned_away(match, 2, IRON_END_REFUSED, "belongs to another token");
    }
    check_turned_away(match, 2, IRON_END_REFUSED, "no such seat");
    stranger->seat = 0;
    memcpy(stranger->token, match->nodes[1].options.token, IRON_TOKEN_SIZE);
    check_turned_away(match, 2, IRON_END_REFUSED, "belongs to another seat");
    stranger->role = IRON_ROLE_SPECTATOR;
    check_turned_away(match, 2, IRON_END_REFUSED, "no room to watch");
    star_conclude(match, 0, 3);
}

TEST(showing_a_token_again_closes_the_old_link)
{
    star *match = hosted(6, 2, 1, 300, star_conditions(40, 0));
    memcpy(match->nodes[2].options.token, match->nodes[1].options.token, IRON_TOKEN_SIZE);
    star_start_players(match);
    star_run_to(match, 0, 20);
    star_start(match, 2);
    star_run_to(match, 2, 100);
    assert_int_equal(match->nodes[1].info->end_reason, IRON_END_REPLACED);
    assert_int_equal(iron_session_link(match->nodes[0].session, 0)->state, IRON_LINK_FREE);
    assert_int_equal(iron_session_link(match->nodes[0].session, 1)->seat, 1);
    assert_null(iron_session_link(match->nodes[0].session, match->nodes[0].info->link_count));
    star_conclude(match, 0, 1);
}

TEST(a_kicked_player_stays_out_and_the_seat_goes_to_another)
{
    star *match = hosted(7, 2, 1, 400, star_conditions(40, 0));
    star_start_players(match);
    iron_session *host = match->nodes[0].session;
    star_run_to(match, 0, 20);
    assert_int_equal(iron_session_kick(match->nodes[1].session, 0, NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_session_kick(host, 0, NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_session_kick(host, 2, NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_session_kick(host, 1, NULL), IRON_OK);
    run_until_state(match, 1, IRON_SESSION_ENDED);
    assert_int_equal(match->nodes[1].info->end_reason, IRON_END_KICKED);
    assert_string_equal(match->nodes[1].info->end_message, "player 1 was kicked");
    check_turned_away(match, 1, IRON_END_KICKED, "was kicked");
    star_start(match, 2);
    star_finish(match);
    assert_int_equal(match->nodes[2].info->seat, 1);
    assert_int_equal(count_moves(match, 0, 1, true, NULL), 1);
    star_conclude(match, 0, 1);
}

TEST(a_seat_that_is_left_before_the_start_is_filled_again)
{
    star *match = hosted(8, 3, 1, 60, star_conditions(40, 0));
    star_start(match, 0);
    star_start(match, 1);
    star_run(match, STAR_SECOND);
    assert_int_equal(match->nodes[1].info->state, IRON_SESSION_WAITING);
    assert_int_equal(match->nodes[1].info->present, 3);
    star_kill(match, 1);
    iron_session_disconnect(match->nodes[0].session, 0);
    star_start(match, 2);
    star_run(match, STAR_SECOND);
    assert_int_equal(match->nodes[2].info->present, 5);
    star_start(match, 3);
    star_finish(match);
    assert_int_equal(match->nodes[3].info->seat, 1);
    star_conclude(match, 0, 5);
}

static void declare_nothing(iron_extension_builder *builder)
{
    (void)builder;
}

static iron_rules *rules_with_extension(const iron_extension *extension, const iron_param *limit)
{
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.extensions = &extension;
    options.extension_count = 1;
    options.limits = limit;
    options.limit_count = limit != NULL;
    return star_rules_with("extensions: [wind]\n", &options);
}

static iron_rules *rules_of_revision_2(void)
{
    iron_rules *rules = NULL;
    assert_int_equal(iron_rules_load_sources(&(iron_source){"other.yaml", "ironstep: 2", 11}, 1, NULL, &rules, NULL),
                     IRON_OK);
    return rules;
}

TEST(the_handshake_names_what_differs)
{
    static const iron_extension winds[] = {{sizeof *winds, "wind", 1, 7, NULL, declare_nothing},
                                           {sizeof *winds, "wind", 2, 7, NULL, declare_nothing},
                                           {sizeof *winds, "wind", 1, 8, NULL, declare_nothing}};
    const iron_param limit = {iron_name_of("work_per_tick"), IRON_FIX(4321)};
    const struct {
        iron_rules *rules;
        const char *words;
    } cases[] = {{rules_with_extension(&winds[0], NULL), NULL},
                 {rules_with_extension(&winds[1], NULL), "extension 'wind' is version 1 on the host and 2 on the peer"},
                 {rules_with_extension(&winds[2], NULL), "extension 'wind' reads other data"},
                 {rules_with_extension(&winds[0], &limit), " on the host and 4321 on the peer"},
                 {rules_of_revision_2(), "they are of revision 1 on the host and 2 on the peer"},
                 {star_rules_with("", NULL), "only the host has extension 'wind'"},
                 {star_rules_with("tick_rate: 30\n", NULL), "the rules differ: the host has 'duel'"},
                 {star_rules_with("tick_rate: 30\n", NULL), "the text of duel.yaml differs"}};
    star *match = hosted(9, 2, 0, 60, star_conditions(40, 0));
    match->rules = cases[0].rules;
    star_start(match, 0);
    for (size_t i = 1; i < COUNT_OF(cases); i++) {
        match->rules = cases[i].rules;
        check_turned_away(match, 1, IRON_END_INCOMPATIBLE, cases[i].words);
    }
    match->rules = cases[0].rules;
    star_start(match, 1);
    match->nodes[1].session->core.hello.protocol = 99;
    run_until_state(match, 1, IRON_SESSION_ENDED);
    assert_string_equal(match->nodes[1].info->end_message,
                        "the protocol differs: the host speaks version 2 and the peer 99");
    star_destroy(match);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        iron_rules_destroy(cases[i].rules);
    }
}

TEST(comments_do_not_keep_a_peer_out)
{
    iron_rules *commented = star_rules_with("# A comment.\n", NULL);
    star *match = hosted(10, 2, 0, 60, star_conditions(40, 0));
    star_start(match, 0);
    match->rules = commented;
    star_start(match, 1);
    star_conclude(match, 0, 3);
    iron_rules_destroy(commented);
}

TEST(a_snapshot_past_the_limit_fails_the_joiner_alone)
{
    for (uint32_t node = 0; node < 3; node++) {
        star *match = star_create(18, IRON_ROLE_RELAY, 1, 1);
        match->nodes[node].options.snapshot_bytes = 100;
        match->nodes[2].options.role = IRON_ROLE_SPECTATOR;
        star_start_players(match);
        star_run_to(match, 0, 50);
        star_start(match, 2);
        run_until_state(match, 2, IRON_SESSION_ENDED);
        assert_int_equal(match->nodes[2].info->end_reason, IRON_END_FAILED);
        assert_non_null(strstr(match->nodes[2].info->end_message, "snapshot_bytes"));
        star_kill(match, 2);
        star_conclude(match, 1, 1);
    }
}

TEST(a_joiner_whose_snapshots_giver_dies_gets_it_from_another)
{
    star *match = star_create(19, IRON_ROLE_RELAY, 2, 1);
    match->nodes[0].options.ticks = 1500;
    match->nodes[0].options.deadline_ms = 100;
    match->nodes[3].options.role = IRON_ROLE_SPECTATOR;
    star_set_links(match, star_conditions(60, 0));
    star_start_players(match);
    star_run_to(match, 0, 50);
    star_kill(match, 1);
    star_start(match, 3);
    star_run_to(match, 3, 400);
    assert_int_equal(match->nodes[3].info->loads, 1);
    star_conclude(match, 2, 2);
}

TEST(a_spectator_that_falls_out_of_the_stream_starts_afresh)
{
    star *match = hosted(20, 2, 1, 600, star_conditions(20, 0));
    const iron_command command = {iron_name_of("smite"), IRON_HOST, 0, {INT64_MAX, INT64_MAX, INT64_MAX, INT64_MAX}};
    match->nodes[2].options.role = IRON_ROLE_SPECTATOR;
    star_start_players(match);
    star_start(match, 2);
    star_run_to(match, 2, 20);
    match->nodes[2].suspended = true;
    while (match->nodes[0].session->sequencer->stream.end < SEQUENCER_STREAM_SIZE + 10000) {
        while (iron_session_command(match->nodes[0].session, &command, NULL) == IRON_OK) {
        }
        star_run(match, 1);
    }
    match->nodes[2].suspended = false;
    star_finish(match);
    assert_int_equal(match->nodes[2].info->loads, 1);
    assert_int_equal(match->nodes[2].info->confirmed_tick, 599);
    star_conclude(match, 0, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seat_belongs_to_its_token),
        cmocka_unit_test(showing_a_token_again_closes_the_old_link),
        cmocka_unit_test(a_kicked_player_stays_out_and_the_seat_goes_to_another),
        cmocka_unit_test(a_seat_that_is_left_before_the_start_is_filled_again),
        cmocka_unit_test(the_handshake_names_what_differs),
        cmocka_unit_test(comments_do_not_keep_a_peer_out),
        cmocka_unit_test(a_snapshot_past_the_limit_fails_the_joiner_alone),
        cmocka_unit_test(a_joiner_whose_snapshots_giver_dies_gets_it_from_another),
        cmocka_unit_test(a_spectator_that_falls_out_of_the_stream_starts_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
