/* Several seats on one peer, and how seats share a frame's room for commands. */
#include "tests/net/support.h"

/* A node for each count, and two spare ones. A referee's count may be 0. */
static star *shared(uint64_t seed, iron_role role, uint32_t nodes, const uint32_t *counts, int64_t ticks)
{
    star *match = star_create(seed, role, nodes - (role != IRON_ROLE_HOST), 2);
    star_share_seats(match, nodes, counts);
    match->nodes[0].options.ticks = ticks;
    star_set_links(match, star_conditions(80, 5));
    return match;
}

static void expect_refusal(star *match, uint32_t node, const char *words)
{
    star_start(match, node);
    run_until_state(match, node, IRON_SESSION_ENDED);
    assert_string_equal(match->nodes[node].info->end_message, words);
}

TEST(each_seat_of_a_peer_has_its_own_input_and_commands)
{
    for (iron_role role = IRON_ROLE_HOST; role <= IRON_ROLE_REFEREE; role++) {
        uint32_t own = role == IRON_ROLE_RELAY ? 0 : 2;
        star *match = shared(1, role, 3, (uint32_t[]){own, 3, 1}, 300);
        star_start_players(match);
        assert_int_equal(iron_session_local_seat(match->nodes[1].session, 0), -1);
        star_run_to(match, 1, 10);
        assert_int_equal(match->nodes[0].info->local_seats, first_seats(own));
        assert_int_equal(match->nodes[1].info->local_seats, 7U << own);
        assert_int_equal(iron_session_link(match->nodes[0].session, 0)->seats, 7U << own);
        assert_int_equal(iron_session_local_seat(match->nodes[1].session, 2), own + 2);
        assert_int_equal(iron_session_local_seat(match->nodes[1].session, 3), -1);
        star_conclude(match, 1, first_seats(own + 4));
    }
}

TEST(a_peer_predicts_all_its_own_seats_rightly)
{
    star *match = shared(2, IRON_ROLE_RELAY, 2, (uint32_t[]){0, 4}, 300);
    star_start_players(match);
    star_run_to(match, 1, 100);
    assert_true(match->nodes[1].info->tick > match->nodes[1].info->confirmed_tick);
    star_finish(match);
    assert_int_equal(match->nodes[1].info->rollbacks, 0);
    star_conclude(match, 1, 0xf);
}

TEST(a_host_or_a_guest_can_play_all_the_seats_but_one)
{
    for (uint32_t own = 1; own <= 63; own += 62) {
        star *match = shared(3, IRON_ROLE_HOST, 2, (uint32_t[]){own, 64 - own}, 120);
        match->hold_ticks = 1;
        set_windows(match, 8, own == 63 ? 60 : IRON_AUTOMATIC_DELAY);
        match->nodes[0].options.max_events = match->nodes[1].options.max_events = STAR_PENDING;
        star_start_players(match);
        star_finish(match);
        assert_in_range(match->turns, 120, 240);
        star_conclude(match, 0, UINT64_MAX);
    }
}

TEST(a_token_gets_all_its_seats_back)
{
    star *match = shared(4, IRON_ROLE_HOST, 3, (uint32_t[]){1, 2, 1}, 900);
    match->nodes[0].options.timeout_ms = 1000;
    star_start_players(match);
    star_run_to(match, 0, 30);
    star_kill(match, 1);
    star_run_to(match, 0, 90);
    assert_int_equal(match->nodes[0].info->present, 0x9);
    assert_string_equal(match->nodes[0].last_notice, "players 1, 2 timed out");
    expect_refusal(match, 3, "every seat is taken");
    match->nodes[1].options.seat = IRON_ANY_SEAT;
    match->nodes[1].options.local_players = 1;
    expect_refusal(match, 1, "this token has 2 seats, and the peer asks for only 1");
    match->nodes[1].options.local_players = 3;
    expect_refusal(match, 1, "the peer has 3 players, and the match has room for 2");
    match->nodes[1].options.local_players = 2;
    star_start(match, 1);
    star_finish(match);
    iron_tick ticks[2] = {0, 1};
    assert_int_equal(match->nodes[1].info->local_seats, 0x6);
    assert_int_equal(count_moves(match, 0, 1, true, &ticks[0]) + count_moves(match, 0, 2, true, &ticks[1]), 2);
    assert_int_equal(ticks[0], ticks[1]);
    star_conclude(match, 0, 0x9);
}

TEST(a_kick_takes_all_of_a_peers_seats_and_others_may_have_them)
{
    star *match = shared(5, IRON_ROLE_HOST, 3, (uint32_t[]){2, 2, 1}, 600);
    match->nodes[0].options.seats = 6;
    star_start_players(match);
    star_run_to(match, 0, 30);
    assert_int_equal(iron_session_kick(match->nodes[0].session, 1, NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_session_kick(match->nodes[0].session, 3, NULL), IRON_OK);
    assert_int_equal(match->nodes[0].info->present, 0x13);
    match->nodes[3].options.local_players = 2;
    star_start(match, 3);
    run_until_state(match, 3, IRON_SESSION_RUNNING);
    assert_int_equal(match->nodes[3].info->local_seats, 0x24);
    expect_refusal(match, 1, "this token's player was kicked");
    star_run(match, 60);
    assert_int_equal(match->nodes[0].info->present, 0x37);
    star_conclude(match, 0, 0x13);
}

TEST(a_peer_has_one_vote_in_a_desync_however_many_seats_it_has)
{
    star *match = shared(6, IRON_ROLE_HOST, 3, (uint32_t[]){1, 4, 1}, 300);
    match->nodes[0].options.remedy = IRON_REMEDY_RESYNC;
    match->nodes[1].options.corrupt_tick = 50;
    star_start_players(match);
    star_finish(match);
    const iron_desync *desync = iron_session_desync(match->nodes[2].session);
    assert_non_null(desync);
    assert_int_equal(desync->verdict, IRON_VERDICT_MAJORITY);
    assert_int_equal(desync->at_fault, 0x1e);
    assert_int_equal(match->nodes[1].info->end_reason, IRON_END_FINISHED);
    star_check_offline(match, 0, 0x21);
    star_destroy(match);
}

TEST(a_referee_with_bots_still_decides_a_desync)
{
    star *match = shared(7, IRON_ROLE_REFEREE, 2, (uint32_t[]){1, 3}, 300);
    match->nodes[1].options.corrupt_tick = 50;
    star_start_players(match);
    star_finish(match);
    assert_int_equal(iron_session_desync(match->nodes[1].session)->verdict, IRON_VERDICT_REFEREE);
    assert_int_equal(iron_session_desync(match->nodes[1].session)->at_fault, 0xe);
    star_destroy(match);
}

TEST(seats_that_a_peer_cannot_have_are_refused)
{
    star *match = shared(8, IRON_ROLE_HOST, 2, (uint32_t[]){2, 1}, 60);
    iron_error error;
    star_start_players(match);
    iron_session *session = match->nodes[0].session;
    assert_int_equal(iron_session_set_local_input(session, 2, &(iron_input){0}, &error), IRON_ERROR_ARGUMENT);
    assert_string_equal(error.message, "there is no local player 2: this peer has 2");
    iron_command cheer = {.name = iron_name_of("cheer"), .player = 2};
    assert_int_equal(iron_session_command(session, &cheer, &error), IRON_ERROR_ARGUMENT);
    assert_string_equal(error.message, "seat 2 is not one of this peer's");

    iron_session_options options = match->nodes[0].options;
    options.record = NULL;
    options.local_players = 4;
    assert_int_equal(iron_session_create(match->rules, &options, &session, &error), IRON_ERROR_ARGUMENT);
    assert_string_equal(error.message, "local_players is 4, and must be from 0 to 3");
    options.local_players = 1;
    options.role = IRON_ROLE_RELAY;
    assert_int_equal(iron_session_create(match->rules, &options, &session, NULL), IRON_ERROR_ARGUMENT);
    options.role = IRON_ROLE_SPECTATOR;
    assert_int_equal(iron_session_create(match->rules, &options, &session, NULL), IRON_ERROR_ARGUMENT);
    star_conclude(match, 0, 7);
}

/* ---- Floods ---- */

enum { FLOOD_TICKS = 150, FLOOD_PEERS = 4 };

static int64_t flooded[IRON_MAX_PLAYERS];

/* Keeps the queue of every seat full, but for the last, which plays as usual. Each command has its number. */
static void flood(star *match, star_node *node)
{
    int32_t seat = -1;
    for (uint32_t i = 0; (seat = iron_session_local_seat(node->session, i)) >= 0; i++) {
        iron_command cheer = {iron_name_of("cheer"), (uint32_t)seat, 0, {-1 - flooded[seat]}};
        while ((uint32_t)seat < match->nodes[0].options.players - 1 &&
               iron_session_command(node->session, &cheer, NULL) == IRON_OK) {
            cheer.arguments[0] = -1 - ++flooded[seat];
        }
    }
}

/* Checks that no command is lost or out of order, and that each seat's input is its own in every tick. Returns how
 * many commands the seat with the fewest had, and sets `most`. */
static int64_t check_flood(const star *match, int64_t *most)
{
    uint32_t seats = match->nodes[0].options.players;
    int64_t arrived[IRON_MAX_PLAYERS] = {0};
    iron_replay *replay = star_replay(match, 0, 0);
    for (iron_tick tick = 0; tick < FLOOD_TICKS; tick++) {
        const iron_frame *frame = NULL;
        assert_int_equal(iron_replay_frame(replay, tick, &frame, NULL), IRON_OK);
        for (const iron_command *sent = frame->commands; sent < frame->commands + frame->command_count; sent++) {
            assert_int_equal(sent->arguments[0],
                             sent->player == seats - 1 ? IRON_FIX(tick) : -1 - arrived[sent->player]++);
        }
        for (uint32_t seat = 0; seat < seats; seat++) {
            iron_input input = star_input(match, seat, tick);
            assert_memory_equal(&frame->inputs[seat], &input, sizeof input);
        }
    }
    iron_replay_destroy(replay);
    int64_t fewest = *most = arrived[0];
    for (uint32_t seat = 0; seat < seats - 1; seat++) {
        fewest = arrived[seat] < fewest ? arrived[seat] : fewest;
        *most = arrived[seat] > *most ? arrived[seat] : *most;
    }
    return fewest;
}

TEST(a_flood_of_commands_starves_no_seat)
{
    for (uint32_t each = 1; each <= 16; each *= 4) {
        star *match = shared(9, IRON_ROLE_HOST, FLOOD_PEERS, (uint32_t[]){each, each, each, each}, FLOOD_TICKS);
        int64_t share = each == 16 ? 192 / 64 : 8;
        int64_t most = 0;
        memset(flooded, 0, sizeof flooded);
        match->after_update = flood;
        match->commanding = UINT64_C(1) << (FLOOD_PEERS * each - 1);
        for (uint32_t node = 0; node < FLOOD_PEERS; node++) {
            match->nodes[node].options.max_events = STAR_PENDING;
            match->nodes[node].options.window = 0;
        }
        star_start_players(match);
        star_finish(match);
        int64_t fewest = check_flood(match, &most);
        assert_true(fewest >= share * FLOOD_TICKS && most - fewest <= 8);
        star_conclude(match, 0, match->commanding);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_seat_of_a_peer_has_its_own_input_and_commands),
        cmocka_unit_test(a_peer_predicts_all_its_own_seats_rightly),
        cmocka_unit_test(a_host_or_a_guest_can_play_all_the_seats_but_one),
        cmocka_unit_test(a_token_gets_all_its_seats_back),
        cmocka_unit_test(a_kick_takes_all_of_a_peers_seats_and_others_may_have_them),
        cmocka_unit_test(a_peer_has_one_vote_in_a_desync_however_many_seats_it_has),
        cmocka_unit_test(a_referee_with_bots_still_decides_a_desync),
        cmocka_unit_test(seats_that_a_peer_cannot_have_are_refused),
        cmocka_unit_test(a_flood_of_commands_starves_no_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
