/* Each promise of taking over and of resuming, in one match of its own. tests/support/party.h checks the rest. */
#include "net/common/succession.h"
#include "net/election/digest.h"
#include "net/session.h"
#include "tests/net/support.h"
#include "tests/support/party.h"

enum { TICKS = 120, TROUBLE_TICK = 30, TIMEOUT_TURNS = PARTY_TIMEOUT_MS * PARTY_SECOND / 1000 };

static party *created(iron_role role, uint32_t players)
{
    party *match = party_create(1, role, players, TICKS);
    party_set_links(match, 100, 2);
    return match;
}

static party *started(party *match)
{
    party_start_players(match);
    party_run_to(match, 1, TROUBLE_TICK);
    return match;
}

static void conclude(party *match)
{
    party_finish(match);
    party_destroy(match);
}

/* Returns the first tick of the fork. */
static iron_tick assert_fork(const party *match, uint32_t node, uint32_t index, iron_fork kind)
{
    iron_replay *replay = party_replay(match, node, index);
    iron_tick tick = iron_replay_describe(replay)->fork_tick;
    assert_int_equal(iron_replay_describe(replay)->fork, kind);
    iron_replay_destroy(replay);
    return tick;
}

/* The node has one replay of the whole match, in which its seat never leaves, and loses no input and no command. */
static void assert_unbroken(const party *match, uint32_t node)
{
    const party_node *self = &match->nodes[node];
    uint32_t seat = (uint32_t)self->info->seat;
    iron_replay *replay = party_replay(match, node, 0);
    assert_int_equal(self->info->end_reason, IRON_END_FINISHED);
    assert_int_equal(self->recording_count, 1);
    assert_int_equal(iron_replay_describe(replay)->ticks, TICKS);
    assert_int_equal(iron_replay_describe(replay)->fork, IRON_FORK_NONE);
    for (iron_tick tick = PARTY_RATE; tick < TICKS; tick++) {
        const iron_frame *frame = NULL;
        iron_input given = party_input(match, seat, tick);
        uint32_t commands = 0;
        assert_int_equal(iron_replay_frame(replay, tick, &frame, NULL), IRON_OK);
        for (uint32_t i = 0; i < frame->command_count; i++) {
            commands += frame->commands[i].player == seat;
        }
        assert_int_equal((frame->joins | frame->leaves) >> seat & 1, 0);
        assert_int_equal(frame->inputs[seat].buttons, given.buttons);
        assert_int_equal(frame->inputs[seat].axes[0], given.axes[0]);
        assert_int_equal(commands, party_commands(seat, tick));
    }
    iron_replay_destroy(replay);
}

/* The turns until the node has confirmed another tick, under another sequencer. */
static uint64_t turns_to_play_on(party *match, uint32_t node)
{
    uint64_t first_turn = match->turns;
    for (uint64_t epoch = match->nodes[node].info->epoch; match->nodes[node].info->epoch == epoch;) {
        party_check(match, match->nodes[node].info->state != IRON_SESSION_ENDED);
        party_run(match, 1);
    }
    party_run_to(match, node, match->nodes[node].info->confirmed_tick + 1);
    return match->turns - first_turn;
}

/* ---- Taking over ---- */

TEST(seats_input_and_replays_carry_on_when_any_kind_of_sequencer_dies)
{
    for (iron_role role = IRON_ROLE_HOST; role <= IRON_ROLE_REFEREE; role++) {
        party *match = started(created(role, role == IRON_ROLE_HOST ? 3 : 2));
        party_kill(match, 0);
        party_run_until(match, 2, IRON_SESSION_ELECTING);
        assert_in_range(turns_to_play_on(match, 2), 1, 3 * PARTY_SECOND);
        assert_int_equal(match->nodes[match->host].info->role, IRON_ROLE_HOST);
        party_finish(match);
        assert_unbroken(match, 1);
        assert_unbroken(match, 2);
        party_destroy(match);
    }
}

TEST(every_first_player_has_a_vote_from_the_first_tick)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        party *match = party_create(seed, IRON_ROLE_HOST, 4, TICKS);
        party_set_links(match, 0, seed % 2 * 10);
        party_start_players(match);
        party_run_to(match, 0, 0);
        party_check(match, match->nodes[0].session->core.succession->roster.voter_count == 4);
        party_destroy(match);
    }
}

TEST(a_host_that_leaves_hands_over_without_a_timeout_even_to_the_only_other_player)
{
    party *match = started(created(IRON_ROLE_HOST, 2));
    party_leave(match, 0);
    assert_in_range(turns_to_play_on(match, 1), 1, TIMEOUT_TURNS - 1);
    party_finish(match);
    assert_int_equal(match->nodes[0].info->end_reason, IRON_END_LEFT);
    assert_fork(match, 0, 0, IRON_FORK_NONE);
    assert_unbroken(match, 1);
    party_destroy(match);
}

TEST(a_host_can_still_end_the_match_for_everyone)
{
    party *match = started(created(IRON_ROLE_HOST, 3));
    assert_int_equal(iron_session_end(match->nodes[1].session, NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_session_end(match->nodes[0].session, NULL), IRON_OK);
    party_finish(match);
    assert_int_equal(match->nodes[1].info->end_reason, IRON_END_HOST_LEFT);
    assert_int_equal(match->nodes[2].info->end_reason, IRON_END_HOST_LEFT);
    party_destroy(match);
}

TEST(an_address_is_up_to_127_bytes_of_text)
{
    party *match = started(created(IRON_ROLE_HOST, 2));
    iron_session *guest = match->nodes[1].session;
    char address[IRON_ADDRESS_SIZE + 1] = {0};
    iron_error error;
    memset(address, 'a', IRON_ADDRESS_SIZE);
    assert_int_equal(iron_session_set_address(guest, address, &error), IRON_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "1 to 127 bytes"));
    assert_int_equal(iron_session_set_address(guest, "a\x1b[2J", NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_session_set_address(guest, address + 1, NULL), IRON_OK);
    party_destroy(match);
}

TEST(successors_may_die_in_turn_while_a_majority_of_those_left_lives)
{
    party *match = started(created(IRON_ROLE_HOST, 5));
    for (int deaths = 0; deaths < 3; deaths++) {
        party_kill(match, match->host);
        (void)turns_to_play_on(match, 4);
        party_run(match, 2 * PARTY_SECOND);
    }
    party_finish(match);
    assert_unbroken(match, 4);
    party_destroy(match);
}

TEST(one_election_is_enough_over_round_trips_of_two_seconds)
{
    party *match = created(IRON_ROLE_HOST, 3);
    party_set_links(match, 2000, 0);
    for (party_node *node = match->nodes; node < match->nodes + 3; node++) {
        node->options.timeout_ms = 15000;
    }
    party_kill(started(match), 0);
    party_finish(match);
    assert_int_equal(match->nodes[2].info->confirmed_tick, TICKS - 1);
    assert_int_equal(match->nodes[2].info->epoch, 1);
    party_destroy(match);
}

static void *allocate_while_allowed(void *user, size_t size)
{
    int *allowed = user;
    return (*allowed)-- > 0 ? malloc(size) : NULL;
}

static void release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

TEST(an_heir_with_no_memory_for_a_sequencer_ends_and_another_takes_over)
{
    int failures = 0;
    for (bool failed = true; failed; failures += failed) {
        party *match = created(IRON_ROLE_HOST, 5);
        int allowed = INT32_MAX;
        match->nodes[1].options.allocator = (iron_allocator){allocate_while_allowed, release, &allowed};
        party_leave(started(match), 0);
        allowed = failures;
        (void)turns_to_play_on(match, 4);
        failed = match->host != 1;
        assert_int_equal(match->nodes[1].info->end_reason, failed ? IRON_END_FAILED : IRON_END_NONE);
        party_destroy(match);
    }
    assert_true(failures > 0);
}

static iron_end_reason end_of_visit(party *match, uint32_t node)
{
    party_start(match, node);
    party_run_until(match, node, IRON_SESSION_ENDED);
    return match->nodes[node].info->end_reason;
}

TEST(a_successor_keeps_seats_for_their_tokens_and_bars_the_kicked)
{
    party *match = started(created(IRON_ROLE_HOST, 5));
    party_kill(match, 3);
    assert_int_equal(iron_session_kick(match->nodes[0].session, 4, NULL), IRON_OK);
    party_run(match, 2 * TIMEOUT_TURNS);
    party_kill(match, 0);
    (void)turns_to_play_on(match, 2);

    match->nodes[5].options.seat = 3;
    assert_int_equal(end_of_visit(match, 5), IRON_END_REFUSED);
    assert_int_equal(end_of_visit(match, 4), IRON_END_KICKED);
    match->nodes[0].options.role = IRON_ROLE_PLAYER;
    match->nodes[0].options.seat = match->nodes[3].options.seat = IRON_ANY_SEAT;
    party_start(match, 3);
    party_start(match, 0);
    party_finish(match);
    assert_int_equal(match->nodes[0].info->seat, 0);
    assert_int_equal(match->nodes[3].info->seat, 3);
    assert_int_equal(match->nodes[1].info->present, 0xf);
    party_destroy(match);
}

static bool was_sent(const party_node *node, const uint8_t *token)
{
    const outbox *log = &node->session->core.succession->log;
    assert_in_range(log->end, IRON_TOKEN_SIZE, log->capacity);
    for (size_t at = 0; at + IRON_TOKEN_SIZE <= log->end; at++) {
        if (memcmp(log->data + at, token, IRON_TOKEN_SIZE) == 0) {
            return true;
        }
    }
    return false;
}

TEST(peers_are_told_a_digest_of_each_token_and_never_the_token)
{
    /* printf 0123456789abcdef | sha256sum */
    uint8_t digest[IRON_TOKEN_SIZE];
    memcpy(digest, "0123456789abcdef", sizeof digest);
    token_digest(digest, 1);
    assert_memory_equal(digest, "\x9f\x9f\x51\x11\xf7\xb2\x7a\x78\x1f\x1f\x1d\xdd\xe5\xeb\xc2\xdd", sizeof digest);

    party *match = started(created(IRON_ROLE_HOST, 3));
    party_kill(match, 0);
    (void)turns_to_play_on(match, 2);
    for (const party_node *owner = match->nodes; owner < match->nodes + 3; owner++) {
        memcpy(digest, owner->options.token, sizeof digest);
        token_digest(digest, TOKEN_MOST_HASHES + 1);
        assert_true(was_sent(&match->nodes[2], digest));
        assert_false(was_sent(&match->nodes[2], owner->options.token));
    }
    conclude(match);
}

TEST(a_player_shows_each_sequencer_a_digest_from_which_the_next_one_cannot_be_made)
{
    party *match = created(IRON_ROLE_HOST, 3);
    party_start_players(match);
    for (uint32_t epoch = 0; epoch < 2; epoch++) {
        uint8_t expected[IRON_TOKEN_SIZE];
        party_run_to(match, 2, TROUBLE_TICK + PARTY_RATE * 2 * (iron_tick)epoch);
        assert_int_equal(match->nodes[2].info->epoch > 0, epoch);
        assert_int_equal(match->nodes[2].info->role, IRON_ROLE_PLAYER);
        memcpy(expected, match->nodes[2].options.token, sizeof expected);
        token_digest(expected, TOKEN_MOST_HASHES - (uint32_t)match->nodes[2].info->epoch);
        assert_memory_equal(match->nodes[2].session->core.hello.token, expected, sizeof expected);
        if (epoch == 0) {
            party_leave(match, 0);
        }
    }
    conclude(match);
}

TEST(a_spectator_follows_the_successor_and_a_peer_without_the_option_ends)
{
    party *match = created(IRON_ROLE_HOST, 4);
    match->nodes[3].options.takeover = false;
    match->nodes[4].options.role = IRON_ROLE_SPECTATOR;
    party_start(started(match), 4);
    party_run(match, 2 * PARTY_SECOND);
    party_kill(match, 0);
    party_finish(match);
    assert_int_equal(match->nodes[3].info->end_reason, IRON_END_LOST);
    assert_int_equal(match->nodes[4].info->confirmed_tick, TICKS - 1);
    assert_int_equal(match->nodes[4].info->role, IRON_ROLE_SPECTATOR);
    assert_int_equal(match->nodes[4].recording_count, 1);
    assert_unbroken(match, 1);
    party_destroy(match);
}

/* ---- Split networks ---- */

/* Under a deadline the host plays on without the others, until its lease ends. */
static party *split_off(uint32_t players, uint32_t nodes)
{
    party *match = created(IRON_ROLE_HOST, players);
    match->nodes[0].options.deadline_ms = 100;
    party_split(started(match), nodes);
    return match;
}

TEST(a_host_stops_before_the_others_elect_and_its_side_is_overruled_and_resynced)
{
    party *match = split_off(5, 3);
    party_run_until(match, 0, IRON_SESSION_ELECTING);
    iron_tick cut_off = match->nodes[0].info->confirmed_tick;
    iron_tick held = -1;
    for (const party_node *other = match->nodes + 2; other < match->nodes + 5; other++) {
        assert_int_equal(other->info->state, IRON_SESSION_RUNNING);
        held = larger_of(held, other->info->confirmed_tick);
    }
    assert_true(cut_off > held);
    (void)turns_to_play_on(match, 4);
    assert_int_equal(match->nodes[0].info->confirmed_tick, cut_off);

    party_split(match, 0);
    party_finish(match);
    for (uint32_t node = 0; node < 2; node++) {
        assert_int_equal(match->nodes[node].info->confirmed_tick, TICKS - 1);
        assert_int_equal(match->nodes[node].info->seat, node);
        assert_int_equal(assert_fork(match, node, 0, IRON_FORK_OVERRULED), held + 1);
        assert_fork(match, node, 1, IRON_FORK_NONE);
    }
    assert_fork(match, 4, 0, IRON_FORK_NONE);
    party_destroy(match);
}

TEST(neither_half_of_an_even_split_plays_until_it_heals)
{
    party *match = split_off(4, 3);
    party_run(match, 4 * TIMEOUT_TURNS);
    for (const party_node *node = match->nodes; node < match->nodes + 4; node++) {
        assert_int_equal(node->info->state, IRON_SESSION_ELECTING);
        assert_int_equal(node->info->epoch, 0);
    }
    party_split(match, 0);
    party_finish(match);
    for (uint32_t node = 0; node < 4; node++) {
        assert_int_equal(match->nodes[node].info->confirmed_tick, TICKS - 1);
        assert_fork(match, node, 0, IRON_FORK_NONE);
    }
    party_destroy(match);
}

TEST(a_host_that_never_hears_the_majority_again_ends_with_a_marked_replay)
{
    party *match = split_off(3, 1);
    party_finish(match);
    assert_int_equal(match->nodes[0].info->end_reason, IRON_END_LOST);
    assert_fork(match, 0, 0, IRON_FORK_CUT_OFF);
    assert_int_equal(match->nodes[1].info->confirmed_tick, TICKS - 1);
    party_destroy(match);
}

TEST(one_of_two_goes_on_only_if_it_asks_and_then_as_a_fork)
{
    for (uint32_t kind = 0; kind < 4; kind++) {
        uint32_t survivor = kind & 1;
        party *match = started(created(IRON_ROLE_HOST, 2));
        party_node *self = &match->nodes[survivor];
        assert_int_equal(iron_session_fork(self->session, NULL), IRON_ERROR_ARGUMENT);
        self->forks = kind >= 2;
        party_kill(match, 1 - survivor);
        party_finish(match);
        assert_int_equal(self->info->forked, self->forks);
        assert_int_equal(self->info->end_reason, self->forks ? IRON_END_FINISHED : IRON_END_LOST);
        if (self->forks) {
            assert_in_range(assert_fork(match, survivor, 0, IRON_FORK_CHOSEN), 1, TROUBLE_TICK + PARTY_RATE);
        }
        party_destroy(match);
    }
}

TEST(a_replay_that_a_crash_cuts_short_is_marked_as_a_fork_and_stays_so_when_it_is_repaired)
{
    party *match = started(created(IRON_ROLE_HOST, 2));
    match->nodes[1].forks = true;
    party_kill(match, 0);
    party_run_to(match, 1, TICKS - PARTY_RATE);
    tape copies[2] = {{0}};
    tape_append(&copies[0], match->nodes[1].recording->stream.data, match->nodes[1].recording->stream.size);
    party_finish(match);
    for (size_t repaired = 0; repaired < 2; repaired++) {
        iron_replay *replay = NULL;
        assert_int_equal(iron_replay_open_memory(copies[repaired].data, copies[repaired].size, NULL, &replay, NULL),
                         IRON_OK);
        const iron_replay_info *info = iron_replay_describe(replay);
        assert_int_equal(iron_replay_status(replay, NULL), repaired ? IRON_OK : IRON_ERROR_INCOMPLETE);
        assert_int_equal(info->fork, IRON_FORK_CHOSEN);
        assert_int_equal(info->fork_tick, assert_fork(match, 1, 0, IRON_FORK_CHOSEN));
        assert_true(info->last_tick > info->fork_tick);
        assert_true(repaired || iron_replay_repair(replay, tape_write, &copies[1], NULL) == IRON_OK);
        iron_replay_destroy(replay);
        tape_free(&copies[repaired]);
    }
    party_destroy(match);
}

TEST(a_host_that_loses_its_majority_in_the_last_tick_may_ask_to_finish_as_a_fork)
{
    party *match = started(created(IRON_ROLE_HOST, 2));
    match->nodes[0].forks = true;
    party_run_to(match, 0, TICKS - 1);
    party_kill(match, 1);
    party_finish(match);
    assert_int_equal(match->nodes[0].info->end_reason, IRON_END_FINISHED);
    assert_in_range(assert_fork(match, 0, 0, IRON_FORK_CHOSEN), TICKS - PARTY_RATE, TICKS - 1);
    party_destroy(match);
}

TEST(those_who_ask_on_the_smaller_side_share_one_fork_and_the_majority_is_unmarked)
{
    party *match = started(created(IRON_ROLE_HOST, 5));
    for (uint32_t node = 0; node < 5; node++) {
        match->nodes[node].forks = true;
    }
    party_split(match, 1 << 3 | 1 << 4);
    party_finish(match);
    assert_fork(match, 3, 0, IRON_FORK_CHOSEN);
    assert_fork(match, 4, 0, IRON_FORK_CHOSEN);
    assert_int_equal(match->nodes[4].info->present, 1 << 3 | 1 << 4);
    assert_unbroken(match, 0);
    party_destroy(match);
}

/* ---- Resuming ---- */

/* A world of four players, of whom seat 1 has left. */
static iron_world *saved_world(const party *match)
{
    iron_world *world = NULL;
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.seed = 77;
    options.players = 4;
    assert_int_equal(iron_world_create(match->rules, &options, &world, NULL), IRON_OK);
    for (iron_tick tick = 0; tick <= TROUBLE_TICK; tick++) {
        iron_frame frame = {.leaves = tick == 5 ? 1 << 1 : 0};
        frame.inputs[0] = party_input(match, 0, tick);
        iron_world_step(world, &frame);
    }
    return world;
}

TEST(a_resumed_match_waits_for_its_seats_goes_on_from_its_state_and_can_be_taken_over)
{
    static const int32_t seats[] = {2, IRON_ANY_SEAT, IRON_ANY_SEAT};
    party *match = created(IRON_ROLE_HOST, 2);
    iron_world *saved = saved_world(match);
    match->nodes[0].options.resume = saved;
    for (uint32_t node = 0; node < 3; node++) {
        assert_true(node == 0 || match->nodes[0].info->state == IRON_SESSION_WAITING);
        match->nodes[node].options.seat = seats[node];
        party_start(match, node);
        party_run(match, 2 * PARTY_SECOND);
    }
    assert_int_equal(match->nodes[0].info->present, 0xd);
    party_kill(match, 0);
    party_finish(match);
    assert_int_equal(match->nodes[1].info->seat, 0);
    assert_int_equal(match->nodes[2].info->seat, 3);

    iron_replay *replay = party_replay(match, 2, 0);
    for (iron_tick tick = TROUBLE_TICK + 1; tick < TICKS; tick++) {
        const iron_frame *frame = NULL;
        assert_int_equal(iron_replay_frame(replay, tick, &frame, NULL), IRON_OK);
        assert_int_equal(frame->joins, 0);
        iron_world_step(saved, frame);
    }
    assert_int_equal(iron_world_describe(saved)->hash, match->nodes[2].info->confirmed_hash);
    iron_replay_destroy(replay);
    iron_world_destroy(saved);
    party_destroy(match);
}

static void assert_refused(const iron_rules *rules, iron_session_options options, const char *words)
{
    iron_session *session = NULL;
    iron_error error;
    options.nonce = 1;
    assert_int_not_equal(iron_session_create(rules, &options, &session, &error), IRON_OK);
    assert_non_null(strstr(error.message, words));
}

TEST(what_cannot_be_resumed_or_taken_over_is_refused_with_the_reason)
{
    party *match = created(IRON_ROLE_HOST, 2);
    iron_session_options *host = &match->nodes[0].options;
    iron_world *saved = saved_world(match);
    host->resume = match->nodes[1].options.resume = saved;
    assert_refused(match->rules, match->nodes[1].options, "only a sequencer");
    assert_refused(star_rules(), *host, "other rules");
    host->snapshot_bytes = 16;
    assert_refused(match->rules, *host, "snapshot_bytes");
    host->ticks = TROUBLE_TICK + 1;
    assert_refused(match->rules, *host, "has had 31 already");
    host->resume = NULL;
    memset(host->token, 0, sizeof host->token);
    assert_refused(match->rules, *host, "token");
    iron_world_destroy(saved);
    party_destroy(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seats_input_and_replays_carry_on_when_any_kind_of_sequencer_dies),
        cmocka_unit_test(every_first_player_has_a_vote_from_the_first_tick),
        cmocka_unit_test(a_host_that_leaves_hands_over_without_a_timeout_even_to_the_only_other_player),
        cmocka_unit_test(a_host_can_still_end_the_match_for_everyone),
        cmocka_unit_test(an_address_is_up_to_127_bytes_of_text),
        cmocka_unit_test(successors_may_die_in_turn_while_a_majority_of_those_left_lives),
        cmocka_unit_test(one_election_is_enough_over_round_trips_of_two_seconds),
        cmocka_unit_test(an_heir_with_no_memory_for_a_sequencer_ends_and_another_takes_over),
        cmocka_unit_test(a_successor_keeps_seats_for_their_tokens_and_bars_the_kicked),
        cmocka_unit_test(peers_are_told_a_digest_of_each_token_and_never_the_token),
        cmocka_unit_test(a_player_shows_each_sequencer_a_digest_from_which_the_next_one_cannot_be_made),
        cmocka_unit_test(a_spectator_follows_the_successor_and_a_peer_without_the_option_ends),
        cmocka_unit_test(a_host_stops_before_the_others_elect_and_its_side_is_overruled_and_resynced),
        cmocka_unit_test(neither_half_of_an_even_split_plays_until_it_heals),
        cmocka_unit_test(a_host_that_never_hears_the_majority_again_ends_with_a_marked_replay),
        cmocka_unit_test(one_of_two_goes_on_only_if_it_asks_and_then_as_a_fork),
        cmocka_unit_test(a_replay_that_a_crash_cuts_short_is_marked_as_a_fork_and_stays_so_when_it_is_repaired),
        cmocka_unit_test(a_host_that_loses_its_majority_in_the_last_tick_may_ask_to_finish_as_a_fork),
        cmocka_unit_test(those_who_ask_on_the_smaller_side_share_one_fork_and_the_majority_is_unmarked),
        cmocka_unit_test(a_resumed_match_waits_for_its_seats_goes_on_from_its_state_and_can_be_taken_over),
        cmocka_unit_test(what_cannot_be_resumed_or_taken_over_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
