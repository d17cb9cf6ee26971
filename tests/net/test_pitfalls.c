/* What has gone wrong for the users of other engines. Desyncs are in test_desyncs.c, and datagrams in test_wire.c. */
#include "tests/net/support.h"

#include "net/session.h"

TEST(three_to_eight_peers_at_a_quarter_loss_equal_an_offline_run)
{
    for (uint32_t players = 3; players <= 8; players++) {
        star *match = hosted(players, players, 0, 300, star_conditions(80, 25));
        star_start_players(match);
        star_conclude(match, 0, first_seats(players));
    }
}

/* Node 4 watches. Everyone who stays must have the leave in the same tick. */
static iron_tick leave_and_compare(star *match, uint64_t leavers)
{
    iron_tick ticks[2] = {-1, -1};
    star_finish(match);
    for (uint32_t seat = 1; seat < 4; seat++) {
        uint32_t leaves = leavers >> seat & 1;
        assert_int_equal(match->nodes[seat].info->end_reason, leaves ? IRON_END_LEFT : IRON_END_FINISHED);
        assert_int_equal(count_moves(match, 0, seat, false, &ticks[0]), leaves);
        for (uint32_t other = 1; other <= 4; other += 3) {
            assert_int_equal(count_moves(match, other, seat, false, &ticks[1]), leaves);
            assert_int_equal(ticks[0], ticks[1]);
        }
    }
    star_conclude(match, 0, first_seats(4) & ~leavers);
    return ticks[0];
}

static star *watched_four(uint64_t seed)
{
    star *match = hosted(seed, 4, 1, 90, star_conditions(100, 0));
    match->nodes[4].options.role = IRON_ROLE_SPECTATOR;
    set_windows(match, 8, 0);
    star_start_players(match);
    star_start(match, 4);
    return match;
}

TEST(everyone_agrees_on_a_leave_at_every_offset_of_the_window)
{
    for (iron_tick offset = 0; offset <= 9; offset++) {
        star *match = watched_four((uint64_t)offset);
        star_run_to(match, 0, 30);
        /* Holding back another player's input moves the leave through the ticks that are predicted. */
        match->nodes[1].suspended = true;
        star_run(match, (uint32_t)offset);
        iron_session_leave(match->nodes[2].session);
        star_run(match, 9 - (uint32_t)offset);
        match->nodes[1].suspended = false;
        assert_in_range(leave_and_compare(match, 4), 31, 50);
    }
}

TEST(everyone_agrees_on_a_leave_in_the_first_tick)
{
    star *match = watched_four(1);
    run_until_state(match, 0, IRON_SESSION_RUNNING);
    iron_session_leave(match->nodes[2].session);
    assert_int_equal(leave_and_compare(match, 4), 0);
}

TEST(everyone_agrees_on_two_leaves_at_once)
{
    star *match = watched_four(2);
    star_run_to(match, 0, 30);
    iron_session_leave(match->nodes[2].session);
    iron_session_leave(match->nodes[3].session);
    leave_and_compare(match, 12);
}

TEST(a_correction_that_arrives_at_the_prediction_limit_is_applied)
{
    star *match = hosted(3, 2, 0, 200, star_conditions(60, 0));
    const star_node *held = &match->nodes[1];
    match->hold_ticks = 1;
    set_windows(match, 6, 0);
    star_start_players(match);
    star_run_to(match, 1, 50);
    cut_link(match, 1);
    star_run(match, STAR_SECOND);
    assert_int_equal(held->info->tick, held->info->confirmed_tick + 6);
    assert_in_range(held->info->stalls, 45, 65);
    uint64_t rollbacks = held->info->rollbacks;
    star_set_link(match, 1, star_conditions(60, 0));
    star_run_to(match, 1, held->info->confirmed_tick + 1);
    assert_true(held->info->rollbacks > rollbacks);
    star_conclude(match, 0, 3);
}

TEST(constant_misprediction_raises_no_alarm)
{
    star *match = hosted(4, 3, 0, 400, star_conditions(120, 5));
    match->hold_ticks = 1;
    set_windows(match, 16, 0);
    star_start_players(match);
    star_finish(match);
    assert_in_range(match->nodes[1].info->rollbacks, 300, 400);
    assert_true(match->nodes[1].seen[IRON_RETRACTED] > 0);
    assert_int_equal(match->nodes[0].info->agreed_tick, 399);
    star_conclude(match, 0, 7);
}

TEST(a_silent_spectator_slows_nobody_and_takes_no_memory)
{
    static const uint32_t outages[] = {3 * STAR_SECOND, 30 * STAR_SECOND, UINT32_MAX};
    for (size_t i = 0; i < 3; i++) {
        uint32_t turns = outages[i] == UINT32_MAX ? 70 * STAR_SECOND : outages[i];
        star *match = hosted(i, 2, 1, turns + 600, star_conditions(60, 0));
        match->nodes[2].options.role = IRON_ROLE_SPECTATOR;
        match->nodes[0].options.timeout_ms = match->nodes[2].options.timeout_ms = 60000;
        star_start_players(match);
        star_start(match, 2);
        star_run_to(match, 2, 100);
        uint64_t allocations = match->nodes[0].allocations;
        uint64_t stalls = match->nodes[0].info->stalls + match->nodes[1].info->stalls;
        cut_link(match, 2);
        assert_in_range(ticks_in(match, 1, turns), turns - 1, turns + 1);
        assert_int_equal(match->nodes[0].info->stalls + match->nodes[1].info->stalls, stalls);
        assert_int_equal(match->nodes[0].allocations, allocations);
        star_set_link(match, 2, star_conditions(60, 0));
        star_finish(match);
        assert_int_equal(match->nodes[2].info->end_reason, i < 2 ? IRON_END_FINISHED : IRON_END_LOST);
        star_conclude(match, 0, 3);
    }
}

TEST(under_a_deadline_a_slow_player_slows_nobody)
{
    star *match = hosted(5, 3, 0, 1500, star_conditions(60, 0));
    match->nodes[0].options.deadline_ms = 50;
    star_start_players(match);
    star_run_to(match, 1, 60);
    iron_tick before = match->nodes[1].info->tick;
    for (uint32_t turn = 0; turn < 1200; turn++) {
        match->nodes[2].suspended = turn % 40 >= 10;
        star_run(match, 1);
    }
    match->nodes[2].suspended = false;
    assert_in_range(match->nodes[1].info->tick - before, 1196, 1202);
    assert_true(match->nodes[0].info->late_inputs > 600);
    star_conclude(match, 0, 3);
}

TEST(without_a_deadline_a_slow_player_is_waited_for_and_named)
{
    star *match = hosted(5, 3, 0, 300, star_conditions(60, 0));
    star_start_players(match);
    star_run_to(match, 1, 60);
    match->nodes[2].suspended = true;
    assert_in_range(ticks_in(match, 1, 120), 1, 20);
    assert_int_equal(match->nodes[0].info->awaited, 4);
    match->nodes[2].suspended = false;
    star_conclude(match, 0, 7);
}

TEST(under_a_deadline_a_peer_that_dies_freezes_nobody)
{
    star *match = hosted(6, 3, 0, 1300, star_conditions(100, 0));
    match->nodes[0].options.deadline_ms = 50;
    star_start_players(match);
    star_run_to(match, 1, 100);
    star_kill(match, 2);
    /* Through the end of the history that it never agrees to, and through its timeout. */
    for (uint32_t second = 0; second < 17; second++) {
        assert_in_range(ticks_in(match, 1, STAR_SECOND), 58, 62);
    }
    assert_int_equal(match->nodes[0].info->present, 3);
    assert_in_range(match->nodes[0].info->stalls + match->nodes[1].info->stalls, 0, 3);
    star_conclude(match, 0, 3);
}

TEST(a_peer_that_is_suspended_for_ten_seconds_plays_on)
{
    for (uint32_t variant = 0; variant < 4; variant++) {
        uint32_t sleeper = variant & 1;
        star *match = hosted(variant, 2, 0, 1200, star_conditions(80, 2));
        match->nodes[0].options.deadline_ms = variant & 2 ? 100 : 0;
        star_start_players(match);
        star_run_to(match, 1, 100);
        match->nodes[sleeper].suspended = true;
        star_run(match, 10 * STAR_SECOND);
        match->nodes[sleeper].suspended = false;
        star_run(match, 3 * STAR_SECOND);
        uint64_t late = match->nodes[0].info->late_inputs;
        assert_in_range(ticks_in(match, 1, 2 * STAR_SECOND), 116, 124);
        assert_int_equal(match->nodes[0].info->late_inputs, late);
        star_finish(match);
        assert_int_equal(count_moves(match, 0, 1, false, NULL), 0);
        star_conclude(match, 0, variant & 2 ? 0 : 3);
    }
}

TEST(changing_the_input_delay_at_random_under_loss_loses_no_input)
{
    for (uint32_t window = 0; window <= 8; window += 8) {
        star *match = hosted(7 + window, 3, 0, 1200, star_conditions(80, 15));
        uint32_t longest = 0;
        set_windows(match, window, 2);
        star_start_players(match);
        while (match->nodes[0].info->state != IRON_SESSION_ENDED) {
            iron_session *session = match->nodes[star_random(match, 0, 2)].session;
            assert_int_equal(iron_session_set_delay(session, (int32_t)star_random(match, -1, 30), NULL), IRON_OK);
            star_run(match, (uint32_t)star_random(match, 1, 40));
            longest = match->nodes[1].info->input_delay > longest ? match->nodes[1].info->input_delay : longest;
        }
        assert_in_range(longest, 12, 30);
        star_conclude(match, 0, 7);
    }
}

/* The link simulator, like a VPN, loses whatever is longer. */
TEST(a_snapshot_and_a_frame_larger_than_a_datagram_get_through)
{
    star *match = hosted(8, 8, 1, 400, star_conditions(100, 10));
    /* Random numbers, so that the snapshot is still large once it is compressed. */
    iron_rules *rules = star_rules_with("script: [{at: 0, repeat: 60, do: {spawn: fighter, attributes: "
                                        "{health: \"random(1, 9999)\", mana: \"random(1, 9999)\"}}}]\n",
                                        NULL);
    match->rules = rules;
    match->nodes[0].options.seats = 9;
    star_start_players(match);
    star_run_to(match, 0, 100);
    iron_command command = {iron_name_of("smite"), IRON_HOST, 0, {INT64_MAX, INT64_MIN, INT64_MAX, INT64_MIN}};
    uint64_t before = match->nodes[0].session->sequencer->stream.end;
    for (int i = 0; i < 64; i++) {
        assert_int_equal(iron_session_command(match->nodes[0].session, &command, NULL), IRON_OK);
    }
    star_start(match, 8);
    star_finish(match);
    assert_true(match->nodes[0].session->sequencer->stream.end - before > 3 * IRON_MAX_DATAGRAM);
    assert_true(match->nodes[8].session->peer->snapshot.packed.size > IRON_MAX_DATAGRAM);
    assert_int_equal(count_moves(match, 0, 8, true, NULL), 1);
    assert_int_equal(match->nodes[8].info->confirmed_tick, 399);
    star_conclude(match, 0, first_seats(8));
    iron_rules_destroy(rules);
}

TEST(a_client_that_restarts_gets_its_seat_back_over_either_link)
{
    for (uint32_t variant = 0; variant < 4; variant++) {
        bool timed_out = variant & 2;
        star *match = star_create(variant, IRON_ROLE_RELAY, 2, 1);
        uint32_t node = variant & 1 ? 3 : 2;
        match->nodes[0].options.ticks = 600;
        match->nodes[0].options.timeout_ms = 3000;
        memcpy(match->nodes[3].options.token, match->nodes[2].options.token, IRON_TOKEN_SIZE);
        star_set_links(match, star_conditions(100, 10));
        star_start_players(match);
        star_run_to(match, 2, 100);
        star_kill(match, 2);
        star_run(match, timed_out ? 4 * STAR_SECOND : 20);
        star_start(match, node);
        star_finish(match);
        assert_int_equal(match->nodes[node].info->seat, 1);
        assert_int_equal(match->nodes[node].info->loads, 1);
        assert_int_equal(match->nodes[node].info->confirmed_tick, 599);
        assert_int_equal(count_moves(match, 1, 1, false, NULL), timed_out);
        assert_int_equal(count_moves(match, 1, 1, true, NULL), timed_out);

        iron_replay *replay = star_replay(match, 1, 0);
        const iron_frame *frame = NULL;
        iron_input input = star_input(match, 1, 599);
        assert_int_equal(iron_replay_frame(replay, 599, &frame, NULL), IRON_OK);
        assert_memory_equal(&frame->inputs[1], &input, sizeof input);
        iron_replay_destroy(replay);
        star_conclude(match, 1, 1);
    }
}

/* Offsets wrap at 2^16 bytes, the stream's ring at 2^18, stamps at 2^32 microseconds, and ticks pass 2^16. */
TEST(every_counter_on_the_wire_wraps)
{
    iron_rules *rules = star_rules_with("tick_rate: 16\n", NULL);
    star *match = hosted(9, 2, 0, 70000, star_conditions(150, 5));
    match->rules = rules;
    match->hold_ticks = 3;
    star_start_players(match);
    while (match->nodes[0].info->state != IRON_SESSION_ENDED) {
        star_turn(match, 62500);
    }
    assert_true(match->nodes[0].session->core.now_us > UINT32_MAX);
    assert_true(match->nodes[0].session->sequencer->stream.end > SEQUENCER_STREAM_SIZE);
    assert_true(match->nodes[1].session->peer->out.end > 2 * 65536);
    assert_in_range(iron_session_link(match->nodes[1].session, 0)->rtt_us, 150000, 300000);
    assert_in_range(match->turns, 70000, 70100);
    star_conclude(match, 0, 3);
    iron_rules_destroy(rules);
}

TEST(with_clocks_two_percent_apart_the_lead_is_bounded_and_steady)
{
    for (int32_t skew = -20000; skew <= 20000; skew += 40000) {
        iron_netsim_conditions conditions = star_conditions(100, 0);
        conditions.skew_ppm = skew;
        star *match = hosted(10, 2, 0, 4000, conditions);
        const star_node *nodes = match->nodes;
        iron_fix least = IRON_FIX_MAX;
        iron_fix most = IRON_FIX_MIN;
        set_windows(match, 12, 2);
        star_start_players(match);
        /* The length of a turn is part of the round trip, so the clocks settle at the one that they are measured at. */
        while (nodes[1].info->confirmed_tick < 300) {
            star_turn(match, STAR_TURN_US / 4);
        }
        uint64_t stalls = nodes[0].info->stalls + nodes[1].info->stalls;
        for (uint32_t turn = 0; turn < 4 * 3600; turn++) {
            star_turn(match, STAR_TURN_US / 4);
            iron_fix lead =
                IRON_FIX(nodes[1].info->tick - nodes[0].info->tick) + nodes[1].info->fraction - nodes[0].info->fraction;
            least = lead < least ? lead : least;
            most = lead > most ? lead : most;
        }
        /* Left alone, the clocks would be 72 ticks apart. */
        assert_in_range(most, 0, IRON_FIX(5));
        assert_in_range(most - least, 0, IRON_FIX(1) / 2);
        assert_int_equal(nodes[0].info->stalls + nodes[1].info->stalls, stalls);
        star_conclude(match, 0, 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_to_eight_peers_at_a_quarter_loss_equal_an_offline_run),
        cmocka_unit_test(everyone_agrees_on_a_leave_at_every_offset_of_the_window),
        cmocka_unit_test(everyone_agrees_on_a_leave_in_the_first_tick),
        cmocka_unit_test(everyone_agrees_on_two_leaves_at_once),
        cmocka_unit_test(a_correction_that_arrives_at_the_prediction_limit_is_applied),
        cmocka_unit_test(constant_misprediction_raises_no_alarm),
        cmocka_unit_test(a_silent_spectator_slows_nobody_and_takes_no_memory),
        cmocka_unit_test(under_a_deadline_a_slow_player_slows_nobody),
        cmocka_unit_test(without_a_deadline_a_slow_player_is_waited_for_and_named),
        cmocka_unit_test(under_a_deadline_a_peer_that_dies_freezes_nobody),
        cmocka_unit_test(a_peer_that_is_suspended_for_ten_seconds_plays_on),
        cmocka_unit_test(changing_the_input_delay_at_random_under_loss_loses_no_input),
        cmocka_unit_test(a_snapshot_and_a_frame_larger_than_a_datagram_get_through),
        cmocka_unit_test(a_client_that_restarts_gets_its_seat_back_over_either_link),
        cmocka_unit_test(every_counter_on_the_wire_wraps),
        cmocka_unit_test(with_clocks_two_percent_apart_the_lead_is_bounded_and_steady),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
