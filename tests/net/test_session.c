/* The session's promises, one at a time. */
#define _POSIX_C_SOURCE 200809L

#include "tests/net/support.h"

#include "net/session.h"

#include <unistd.h>

static uint64_t bytes_on_the_wire(const iron_session_info *info)
{
    return info->sent_bytes + IRON_DATAGRAM_OVERHEAD * info->sent_datagrams;
}

/* All four axes and the buttons change each time, and the handshake and the end are counted. */
TEST(a_client_sends_at_most_90_bytes_a_tick_and_a_host_of_four_330)
{
    for (uint32_t variant = 0; variant < 4; variant++) {
        star *match = hosted(variant, 4, 0, 1800, star_conditions(100, 5));
        set_windows(match, variant & 1 ? 8 : 0, IRON_AUTOMATIC_DELAY);
        star_start_players(match);
        while (match->nodes[0].info->state != IRON_SESSION_ENDED) {
            star_turn(match, variant & 2 ? 1000 : STAR_TURN_US);
        }
        for (uint32_t node = 0; node < 4; node++) {
            assert_in_range(bytes_on_the_wire(match->nodes[node].info), 1, (node == 0 ? 330 : 90) * 1800);
        }
        star_conclude(match, 0, 15);
    }
}

TEST(nothing_is_allocated_once_the_match_runs)
{
    uint64_t allocations[3];
    star *match = hosted(1, 3, 1, 4000, star_conditions(100, 10));
    match->nodes[0].options.seats = 4;
    star_start_players(match);
    star_run_to(match, 0, 0);
    for (uint32_t node = 0; node < 3; node++) {
        allocations[node] = match->nodes[node].allocations;
        assert_true(allocations[node] > 0);
    }
    star_run(match, 100);
    star_start(match, 3);
    star_run_to(match, 3, 400);
    iron_session_leave(match->nodes[2].session);
    star_finish(match);
    for (uint32_t node = 0; node < 3; node++) {
        assert_int_equal(match->nodes[node].allocations, allocations[node]);
    }
    star_conclude(match, 0, 3);
}

TEST(lockstep_predicts_nothing_and_an_automatic_delay_covers_the_round_trip)
{
    star *match = hosted(2, 2, 0, 900, star_conditions(200, 0));
    const star_node *client = &match->nodes[1];
    set_windows(match, 0, IRON_AUTOMATIC_DELAY);
    star_start_players(match);
    star_run_to(match, 1, 200);
    assert_in_range(client->info->input_delay, 12, 16);
    assert_in_range(iron_session_link(match->nodes[0].session, 0)->rtt_us, 195000, 235000);
    assert_int_equal(client->info->stalls, 0);
    star_set_link(match, 1, star_conditions(30, 0));
    star_run_to(match, 1, 850);
    assert_in_range(client->info->input_delay, 2, 6);
    assert_int_equal(client->info->rollbacks + client->seen[IRON_PREDICTED] + client->seen[IRON_RETRACTED], 0);
    star_conclude(match, 0, 3);
}

TEST(the_picture_moves_smoothly_at_any_frame_rate)
{
    iron_netsim_conditions conditions = star_conditions(90, 3);
    conditions.jitter_us = 10000;
    star *match = hosted(3, 2, 0, 900, conditions);
    const star_node *client = &match->nodes[1];
    star_start_players(match);
    star_run_to(match, 1, 120);
    for (uint32_t frame = 0; frame < 1500; frame++) {
        iron_fix before = IRON_FIX(client->info->tick) + client->info->fraction;
        star_turn(match, 1000000 / 144);
        /* 60 / 144 of a tick, give or take a tenth. */
        assert_in_range(IRON_FIX(client->info->tick) + client->info->fraction - before, 374000, 459000);
        assert_in_range(client->info->fraction, 0, IRON_FIX_ONE);
    }
    star_conclude(match, 0, 3);
}

TEST(a_pause_stops_everyone_and_loses_no_input)
{
    star *match = hosted(4, 3, 1, 400, star_conditions(100, 10));
    match->nodes[3].options.role = IRON_ROLE_SPECTATOR;
    star_start_players(match);
    star_run_to(match, 0, 100);
    assert_int_equal(iron_session_pause(match->nodes[1].session, true, NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_session_pause(match->nodes[0].session, true, NULL), IRON_OK);
    star_start(match, 3);
    star_run(match, STAR_SECOND);
    assert_int_equal(ticks_in(match, 1, 20 * STAR_SECOND), 0);
    for (uint32_t node = 0; node < 4; node++) {
        assert_int_equal(match->nodes[node].info->state, IRON_SESSION_PAUSED);
        assert_int_equal(match->nodes[node].info->confirmed_tick, match->nodes[0].info->confirmed_tick);
    }
    assert_int_equal(iron_session_pause(match->nodes[0].session, false, NULL), IRON_OK);
    star_conclude(match, 0, 7);
}

static uint32_t count_commands(const star *match, const char *name, uint32_t player, int64_t argument)
{
    iron_replay *replay = star_replay(match, 0, 0);
    const iron_frame *frame = NULL;
    uint32_t count = 0;
    for (iron_tick tick = 0; iron_replay_frame(replay, tick, &frame, NULL) == IRON_OK; tick++) {
        for (const iron_command *command = frame->commands; command < frame->commands + frame->command_count;
             command++) {
            count +=
                command->name == iron_name_of(name) && command->player == player && command->arguments[0] == argument;
        }
    }
    iron_replay_destroy(replay);
    return count;
}

TEST(only_the_host_sends_the_hosts_commands)
{
    star *match = hosted(11, 2, 0, 200, star_conditions(40, 0));
    star_start_players(match);
    star_run_to(match, 1, 20);
    iron_session *host = match->nodes[0].session;
    iron_session *client = match->nodes[1].session;
    const iron_command smite = {iron_name_of("smite"), IRON_HOST, 0, {-1}};
    const iron_command as_seat = {iron_name_of("smite"), 0, 0, {-1}};
    const iron_command cheer = {iron_name_of("cheer"), 0, 0, {-1}};
    const iron_command as_host = {iron_name_of("cheer"), IRON_HOST, 0, {-1}};
    assert_int_equal(iron_session_command(host, &smite, NULL), IRON_OK);
    assert_int_equal(iron_session_command(host, &as_seat, NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_session_command(client, &smite, NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_session_command(client, &as_seat, NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_session_command(client, &as_host, NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_session_command(client, &(iron_command){.name = 5}, NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_session_command(client, &cheer, NULL), IRON_OK);
    star_run(match, 10);

    /* A client that skips its own checks. */
    uint8_t bytes[STREAM_TURN_SIZE];
    writer body = {bytes, sizeof bytes, 0};
    seat_turn turn = {client->peer->locals->input_sent, 4, {smite, as_seat, cheer, as_host}};
    stream_write_turn(&body, 0, &turn.input, &turn);
    outbox_add_record(&client->peer->out, false, &body);
    client->peer->locals->turns[++client->peer->input_tick % PEER_TURNS] = turn;
    star_finish(match);
    assert_int_equal(count_commands(match, "smite", IRON_HOST, -1), 1);
    assert_int_equal(count_commands(match, "smite", 0, -1) + count_commands(match, "smite", 1, -1), 0);
    assert_int_equal(count_commands(match, "cheer", IRON_HOST, -1) + count_commands(match, "cheer", 0, -1), 0);
    assert_int_equal(count_commands(match, "cheer", 1, -1), 3);
    star_conclude(match, 0, 1);
}

TEST(more_commands_than_a_frame_holds_all_arrive)
{
    star *match = hosted(12, 40, 0, 60, star_conditions(40, 0));
    const iron_command cheer = {iron_name_of("cheer"), 0, 0, {-1}};
    for (uint32_t node = 0; node < 40; node++) {
        match->nodes[node].silent = true;
        match->nodes[node].options.max_events = 4096;
        star_start(match, node);
        for (int i = 0; i <= 64; i++) {
            assert_int_equal(iron_session_command(match->nodes[node].session, &cheer, NULL),
                             i < 64 ? IRON_OK : IRON_ERROR_LIMIT);
        }
    }
    star_finish(match);
    for (uint32_t seat = 0; seat < 40; seat++) {
        assert_int_equal(count_commands(match, "cheer", seat, -1), 64);
    }
    star_conclude(match, 0, 0);
}

TEST(a_tap_between_two_ticks_lasts_one_and_wide_axes_survive)
{
    star *match = hosted(13, 2, 0, 100, star_conditions(40, 0));
    const iron_input held = {0x80000000U, {INT16_MIN, INT16_MAX, -129, 128, -128, 127, -1, 1}};
    iron_input tapped = held;
    tapped.buttons |= 1;
    match->nodes[1].silent = true;
    star_start_players(match);
    star_run_to(match, 1, 20);
    iron_session_set_input(match->nodes[1].session, &tapped);
    iron_session_set_input(match->nodes[1].session, &held);
    star_finish(match);
    iron_replay *replay = star_replay(match, 0, 0);
    const iron_frame *frame = NULL;
    uint32_t ticks_down = 0;
    for (iron_tick tick = 0; tick < 100; tick++) {
        assert_int_equal(iron_replay_frame(replay, tick, &frame, NULL), IRON_OK);
        ticks_down += frame->inputs[1].buttons & 1;
    }
    assert_int_equal(ticks_down, 1);
    assert_memory_equal(&frame->inputs[1], &held, sizeof held);
    iron_replay_destroy(replay);
    star_conclude(match, 0, 1);
}

TEST(events_too_many_to_predict_are_still_confirmed)
{
    star *match = hosted(14, 2, 0, 400, star_conditions(400, 5));
    match->nodes[1].options.max_events = 32; /* enough for any one tick, and not for a window of them */
    match->hold_ticks = 2;
    set_windows(match, 60, 0);
    star_start_players(match);
    bool overflowed = false;
    while (match->nodes[1].info->state != IRON_SESSION_ENDED) {
        star_run(match, 1);
        overflowed = overflowed || !reporter_has_room(&match->nodes[1].session->peer->predictor.events);
    }
    assert_true(overflowed);
    assert_int_equal(match->nodes[1].info->events_dropped, 0);
    star_conclude(match, 0, 3);
}

TEST(the_match_ends_when_the_rules_end_it)
{
    star *match = star_create(15, IRON_ROLE_RELAY, 2, 0);
    match->nodes[0].options.ticks = 0;
    star_set_links(match, star_conditions(100, 10));
    star_start_players(match);
    star_run_to(match, 0, 100);
    assert_int_equal(
        iron_session_command(match->nodes[0].session, &(iron_command){iron_name_of("finish"), IRON_HOST, 0, {0}}, NULL),
        IRON_OK);
    star_finish(match);
    assert_true(iron_world_describe(match->nodes[2].info->world)->ended);
    assert_in_range(match->nodes[0].info->confirmed_tick, 101, 140);
    match->nodes[0].options.ticks = match->nodes[0].info->confirmed_tick + 1;
    star_conclude(match, 1, 3);
}

TEST(the_match_ends_with_the_sequencer_and_every_replay_is_whole)
{
    for (uint32_t variant = 0; variant < 3; variant++) {
        star *match = hosted(16, 3, 0, 0, star_conditions(100, 10));
        star_start_players(match);
        star_run_to(match, 0, 100);
        uint64_t turns = match->turns;
        if (variant == 1) {
            star_kill(match, 2);
        }
        if (variant == 2) {
            star_kill(match, 0);
            iron_session_disconnect(match->nodes[2].session, 0);
            run_until_state(match, 2, IRON_SESSION_ENDED);
        } else {
            iron_session_leave(match->nodes[0].session);
            run_until_state(match, 0, IRON_SESSION_ENDED);
            assert_int_equal(match->nodes[0].info->end_reason, IRON_END_LEFT);
        }
        assert_in_range(match->turns - turns, 1, 5 * STAR_SECOND);
        star_finish(match);
        assert_int_equal(match->nodes[1].info->end_reason, variant == 2 ? IRON_END_LOST : IRON_END_HOST_LEFT);
        star_check_offline(match, 0, 0);
        star_destroy(match);
    }
}

TEST(a_relay_ends_when_its_last_player_goes)
{
    star *match = star_create(17, IRON_ROLE_RELAY, 2, 0);
    match->nodes[0].options.ticks = 0;
    star_start_players(match);
    star_run_to(match, 0, 50);
    iron_session_leave(match->nodes[1].session);
    star_run_to(match, 0, 100);
    star_kill(match, 2);
    star_finish(match);
    assert_int_equal(match->nodes[0].info->end_reason, IRON_END_LOST);
    star_destroy(match);
}

TEST(a_resync_records_to_a_second_file_and_a_failed_recording_stops_nothing)
{
    char folder[] = "/tmp/ironstep-XXXXXX";
    char paths[3][64];
    assert_non_null(mkdtemp(folder));
    (void)snprintf(paths[0], sizeof paths[0], "%s/absent/a.replay", folder);
    (void)snprintf(paths[1], sizeof paths[1], "%s/a.replay", folder);
    (void)snprintf(paths[2], sizeof paths[2], "%s/a-2.replay", folder);
    star *match = hosted(21, 2, 0, 300, star_conditions(40, 0));
    match->nodes[0].options.remedy = IRON_REMEDY_RESYNC;
    match->nodes[0].options.record_path = paths[0];
    match->nodes[1].options.record_path = paths[1];
    match->nodes[1].options.corrupt_tick = 50;
    star_start_players(match);
    star_finish(match);
    assert_int_equal(match->nodes[0].info->recording.result, IRON_ERROR_IO);
    assert_int_equal(match->nodes[0].info->end_reason, IRON_END_FINISHED);
    for (size_t i = 1; i < 3; i++) {
        iron_replay *replay = NULL;
        assert_int_equal(iron_replay_open_file(paths[i], NULL, &replay, NULL), IRON_OK);
        assert_int_equal(iron_replay_verify(replay, NULL, NULL, NULL), i == 1 ? IRON_ERROR_DIVERGED : IRON_OK);
        assert_int_equal(iron_replay_describe(replay)->final_hash == match->nodes[0].info->confirmed_hash, i == 2);
        iron_replay_destroy(replay);
        assert_int_equal(remove(paths[i]), 0);
    }
    assert_int_equal(rmdir(folder), 0);
    star_destroy(match);
}

static void check_option_refused(iron_session_options options, const char *words)
{
    iron_session *session = NULL;
    iron_error error;
    assert_int_equal(iron_session_create(star_rules(), &options, &session, &error), IRON_ERROR_ARGUMENT);
    assert_null(session);
    assert_non_null(strstr(error.message, words));
}

TEST(a_wrong_option_is_named)
{
    iron_session_options good;
    iron_session_options_init(&good, sizeof good);
    check_option_refused(good, "nonce");
    good.nonce = 1;
    iron_session_options bad[] = {good, good, good, good, good};
    bad[0].role = IRON_ROLE_PLAYER;
    check_option_refused(bad[0], "token");
    bad[1].players = 65;
    check_option_refused(bad[1], "players is 65, and must be from 1 to 64");
    bad[2].seats = 1;
    check_option_refused(bad[2], "seats is 1, and must be from 2 to 64");
    bad[3].window = 121;
    check_option_refused(bad[3], "window");
    bad[4].role = IRON_ROLE_RELAY;
    bad[4].record_path = "unused.replay";
    check_option_refused(bad[4], "cannot record");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_sends_at_most_90_bytes_a_tick_and_a_host_of_four_330),
        cmocka_unit_test(nothing_is_allocated_once_the_match_runs),
        cmocka_unit_test(lockstep_predicts_nothing_and_an_automatic_delay_covers_the_round_trip),
        cmocka_unit_test(the_picture_moves_smoothly_at_any_frame_rate),
        cmocka_unit_test(a_pause_stops_everyone_and_loses_no_input),
        cmocka_unit_test(only_the_host_sends_the_hosts_commands),
        cmocka_unit_test(more_commands_than_a_frame_holds_all_arrive),
        cmocka_unit_test(a_tap_between_two_ticks_lasts_one_and_wide_axes_survive),
        cmocka_unit_test(events_too_many_to_predict_are_still_confirmed),
        cmocka_unit_test(the_match_ends_when_the_rules_end_it),
        cmocka_unit_test(the_match_ends_with_the_sequencer_and_every_replay_is_whole),
        cmocka_unit_test(a_relay_ends_when_its_last_player_goes),
        cmocka_unit_test(a_resync_records_to_a_second_file_and_a_failed_recording_stops_nothing),
        cmocka_unit_test(a_wrong_option_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
