/* Who is there, their messages, and starting with whoever is there. */
#include "net/session.h"
#include "tests/net/support.h"
#include "tests/support/chatter.h"
#include "tests/support/party.h"

/* Four seats and two spare nodes, with the sequencer and the next `guests` nodes in the lobby. */
static star *in_lobby(uint64_t seed, iron_role role, uint32_t guests, iron_netsim_conditions links)
{
    star *match = star_create(seed, role, 4, 2);
    match->nodes[0].options.manual_start = true;
    star_set_links(match, links);
    chatter_begin(match);
    for (uint32_t node = 0; node <= guests; node++) {
        star_start(match, node);
    }
    star_run(match, 2 * STAR_SECOND);
    chatter_settle(match);
    return match;
}

static uint32_t id_of(const star *match, uint32_t node)
{
    return match->nodes[node].info->peer_id;
}

static void start(star *match)
{
    assert_int_equal(iron_session_start(match->nodes[0].session, NULL), IRON_OK);
}

TEST(everyone_sees_who_comes_and_goes)
{
    star *match = in_lobby(1, IRON_ROLE_RELAY, 1, star_conditions(100, 20));
    match->nodes[2].options.name = "Zo\xc3\xab\x1b[2J\n\xff";
    match->nodes[2].options.local_players = 2;
    match->nodes[3].options.role = IRON_ROLE_SPECTATOR;
    for (uint32_t node = 2; node <= 3; node++) {
        star_start(match, node);
        run_until_state(match, node, IRON_SESSION_WAITING);
    }
    chatter_settle(match);
    const iron_session *session = match->nodes[1].session;
    assert_int_equal(match->nodes[1].info->peer_count, 4);
    assert_true(iron_session_peer(session, 0)->id == 1 && iron_session_peer(session, 0)->role == IRON_ROLE_RELAY);
    assert_true(iron_session_peer(session, 1)->id == id_of(match, 1) && iron_session_peer(session, 1)->seats == 1);
    assert_int_equal(iron_session_peer(session, 2)->seats, 0x6);
    assert_string_equal(iron_session_peer(session, 2)->name, "Zo\xc3\xab?[2J??");
    assert_int_equal(iron_session_peer(session, 3)->role, IRON_ROLE_SPECTATOR);
    assert_null(iron_session_peer(session, 4));

    uint32_t changes = match->nodes[1].info->peer_changes;
    iron_session_leave(match->nodes[2].session);
    run_until_state(match, 2, IRON_SESSION_ENDED);
    chatter_settle(match);
    assert_int_equal(match->nodes[1].info->peer_changes, changes + 1);
    assert_int_equal(iron_session_peer(session, 2)->id, id_of(match, 3));
    star_destroy(match);
}

TEST(messages_arrive_once_and_in_order_through_loss_a_start_and_a_resync)
{
    iron_netsim_conditions links = star_conditions(150, 20);
    links.duplication = links.reordering = IRON_FIX_ONE / 10;
    for (iron_role role = IRON_ROLE_HOST; role <= IRON_ROLE_REFEREE; role++) {
        star *match = star_create(2, role, 3, 0);
        match->nodes[0].options.ticks = 100000;
        match->nodes[0].options.remedy = IRON_REMEDY_RESYNC;
        match->nodes[2].options.corrupt_tick = 60;
        star_set_links(match, links);
        chatter *talk = chatter_begin(match);
        talk->chance = 10;
        talk->most_size = 200;
        star_start_players(match);
        star_run_to(match, 1, 240);
        assert_int_equal(match->nodes[2].info->loads, 1);
        chatter_settle(match);
        assert_true(talk->received > 150);
        star_destroy(match);
    }
}

TEST(messages_are_no_part_of_the_replay)
{
    star *matches[2];
    for (uint32_t i = 0; i < 2; i++) {
        matches[i] = hosted(3, 3, 0, 200, star_conditions(60, 0));
        chatter_begin(matches[i])->chance = 50 * i;
        star_start_players(matches[i]);
        star_finish(matches[i]);
    }
    const tape *quiet = &matches[0]->nodes[1].recordings[0].stream;
    const tape *loud = &matches[1]->nodes[1].recordings[0].stream;
    assert_true(((chatter *)matches[1]->user)->received > 100);
    assert_int_equal(quiet->size, loud->size);
    assert_memory_equal(quiet->data, loud->data, quiet->size);
    star_destroy(matches[0]);
    star_destroy(matches[1]);
}

static uint64_t lobby_bytes_down;

static bool count_lobby_bytes(star *match, star_node *node, uint32_t link, const uint8_t *datagram, size_t size)
{
    (void)link;
    lobby_bytes_down += node != match->nodes && datagram[0] == WIRE_LOBBY ? size + IRON_DATAGRAM_OVERHEAD : 0;
    return true;
}

TEST(a_flood_of_messages_starves_neither_the_match_nor_a_quiet_peer)
{
    star *match = hosted(4, 10, 0, 100000, star_conditions(100, 0));
    chatter *talk = chatter_begin(match);
    star_start_players(match);
    star_run_to(match, 9, 60);
    uint64_t stalls = match->nodes[9].info->stalls;
    iron_tick before = match->nodes[9].info->tick;
    match->tap = count_lobby_bytes;
    for (uint32_t turn = 0; turn < 10 * STAR_SECOND; turn++) {
        for (uint32_t node = 0; node < 9; node++) {
            while (chatter_post(match, node, node < 3 ? IRON_EVERYONE : id_of(match, node - 3), 200)) {
            }
        }
        if (turn == STAR_SECOND) {
            assert_true(chatter_post(match, 9, IRON_EVERYONE, IRON_MAX_MESSAGE));
        }
        star_run(match, 1);
    }
    assert_in_range(match->nodes[9].info->tick - before, 10 * STAR_SECOND - 2, 10 * STAR_SECOND + 2);
    assert_int_equal(match->nodes[9].info->stalls, stalls);
    assert_in_range(lobby_bytes_down / 10, 12000, 22000); /* 16,000 a second, and the acknowledgements */
    assert_int_equal(talk->peers[id_of(match, 8)].last_post[id_of(match, 9)], 1);
    star_destroy(match);
}

static bool lose_lobby_to_node_1(star *match, star_node *node, uint32_t link, const uint8_t *datagram, size_t size)
{
    (void)link;
    (void)size;
    return node != &match->nodes[1] || datagram[0] != WIRE_LOBBY;
}

TEST(a_peer_that_takes_no_messages_is_dropped_and_the_others_get_them_all)
{
    star *match = in_lobby(5, IRON_ROLE_HOST, 2, star_conditions(40, 0));
    match->tap = lose_lobby_to_node_1;
    for (uint32_t posted = 0; posted < 12; star_run(match, 1)) {
        posted += chatter_post(match, 2, IRON_EVERYONE, IRON_MAX_MESSAGE);
    }
    run_until_state(match, 1, IRON_SESSION_ENDED);
    assert_string_equal(match->nodes[1].info->end_message, "player 1 has stopped taking messages");
    chatter_settle(match);
    assert_int_equal(((chatter *)match->user)->log_size, 12);
    star_destroy(match);
}

TEST(last_words_arrive_from_a_guest_that_leaves_and_from_a_host_that_ends_the_match)
{
    star *match = in_lobby(6, IRON_ROLE_HOST, 2, star_conditions(100, 0));
    const chatter *talk = match->user;
    start(match);
    star_run_to(match, 2, 30);
    for (uint32_t node = 2; node-- > 0;) {
        assert_true(chatter_post(match, node, IRON_EVERYONE, IRON_MAX_MESSAGE));
        iron_session_leave(match->nodes[node].session);
        run_until_state(match, node, IRON_SESSION_ENDED);
    }
    star_finish(match);
    assert_int_equal(talk->peers[id_of(match, 2)].last_post[id_of(match, 0)], 1);
    assert_int_equal(talk->peers[id_of(match, 2)].last_post[id_of(match, 1)], 1);
    assert_int_equal(iron_session_post(match->nodes[2].session, IRON_EVERYONE, "", 0, NULL), IRON_ERROR_ARGUMENT);
    star_destroy(match);
}

TEST(a_message_that_cannot_be_sent_is_refused)
{
    static const char bytes[IRON_MAX_MESSAGE + 1];
    star *match = in_lobby(7, IRON_ROLE_HOST, 1, star_conditions(40, 0));
    iron_session *guest = match->nodes[1].session;
    iron_error error;
    assert_int_equal(iron_session_post(guest, IRON_EVERYONE, bytes, sizeof bytes, &error), IRON_ERROR_ARGUMENT);
    assert_string_equal(error.message, "the message has 1025 bytes, and may have 1024");
    assert_int_equal(iron_session_post(guest, 3, bytes, 1, &error), IRON_ERROR_ARGUMENT);
    assert_string_equal(error.message, "no peer has the id 3");
    assert_int_equal(iron_session_post(guest, 1, NULL, 1, NULL), IRON_ERROR_ARGUMENT);
    for (int i = 0; i <= 7; i++) {
        assert_int_equal(chatter_post(match, 1, 1, IRON_MAX_MESSAGE), i < 7);
    }
    chatter_settle(match);
    star_destroy(match);
}

TEST(a_peer_cannot_speak_as_another_or_alter_who_is_there)
{
    star *match = in_lobby(8, IRON_ROLE_HOST, 2, star_conditions(40, 0));
    lobby_link *link = &match->nodes[1].session->core.lobby.link;
    match->after_update = NULL;
    lobby_link_add_message(link, &(lobby_message){.from = 1, .to = id_of(match, 2)});
    while (match->nodes[2].info->message_count == 0) {
        star_run(match, 1);
    }
    assert_int_equal(iron_session_message(match->nodes[2].session, 0)->from->id, id_of(match, 1));
    lobby_link_add_entry(link, &(lobby_entry){.id = 9});
    run_until_state(match, 1, IRON_SESSION_ENDED);
    assert_string_equal(match->nodes[1].info->end_message, "player 1 broke the protocol: its message is malformed");
    star_destroy(match);
}

TEST(a_manual_start_waits_even_when_every_seat_is_taken)
{
    star *match = in_lobby(9, IRON_ROLE_HOST, 3, star_conditions(40, 0));
    assert_true(match->nodes[3].info->present == 0xf && match->nodes[3].info->state == IRON_SESSION_WAITING);
    assert_true(!match->nodes[0].info->world && !match->nodes[3].info->world && match->nodes[3].recording_count == 0);
    assert_int_equal(iron_session_start(match->nodes[3].session, NULL), IRON_ERROR_ARGUMENT);
    start(match);
    star_run(match, 1);
    assert_int_equal(iron_session_start(match->nodes[0].session, NULL), IRON_ERROR_ARGUMENT);
    star_conclude(match, 0, 0xf);
}

TEST(a_match_starts_with_whoever_is_there_and_others_join_late)
{
    star *match = in_lobby(10, IRON_ROLE_HOST, 1, star_conditions(80, 5));
    star_start(match, 3);
    star_run(match, STAR_SECOND);
    start(match);
    star_run_to(match, 3, 0);
    const iron_world_info *world = iron_world_describe(match->nodes[3].info->world);
    assert_true(world->players == 2 && world->joined == 0xb);
    star_start(match, 2);
    star_finish(match);
    iron_tick joined = -1;
    assert_true(count_moves(match, 0, 3, true, &joined) == 1 && joined == 0);
    assert_true(count_moves(match, 0, 2, true, &joined) == 1 && joined > 0);
    assert_int_equal(count_moves(match, 0, 2, false, NULL), 0);
    star_conclude(match, 0, 0xb);
}

TEST(a_relay_needs_one_player_in_any_seat_to_start)
{
    star *match = in_lobby(11, IRON_ROLE_RELAY, 0, star_conditions(80, 0));
    iron_error error;
    assert_int_equal(iron_session_start(match->nodes[0].session, &error), IRON_ERROR_ARGUMENT);
    assert_string_equal(error.message, "no player is ready yet");
    star_start(match, 3);
    star_run(match, STAR_SECOND);
    start(match);
    star_conclude(match, 3, 0x4);
}

TEST(a_new_host_opens_a_new_lobby)
{
    party *match = party_create(12, IRON_ROLE_HOST, 3, 300);
    match->nodes[1].options.name = "one";
    match->nodes[2].options.name = "two";
    party_start_players(match);
    party_run_to(match, 1, 10);
    party_kill(match, 0);
    party_run_to(match, 1, 60);
    uint32_t guest = match->host == 1 ? 2 : 1;
    uint32_t messages = 0;
    assert_int_equal(iron_session_post(match->nodes[guest].session, IRON_EVERYONE, "back", 4, NULL), IRON_OK);
    for (uint32_t turn = 0; turn < PARTY_SECOND; turn++) {
        party_run(match, 1);
        messages += match->nodes[1].info->message_count + match->nodes[2].info->message_count;
    }
    assert_int_equal(messages, 2);
    for (uint32_t node = 1; node <= 2; node++) {
        const iron_peer_info *first = iron_session_peer(match->nodes[node].session, 0);
        assert_int_equal(match->nodes[node].info->peer_count, 2);
        assert_true(first->id == 1 && first->role == IRON_ROLE_HOST && first->seats == 1U << match->host);
        assert_string_equal(first->name, match->nodes[match->host].options.name);
    }
    party_destroy(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_sees_who_comes_and_goes),
        cmocka_unit_test(messages_arrive_once_and_in_order_through_loss_a_start_and_a_resync),
        cmocka_unit_test(messages_are_no_part_of_the_replay),
        cmocka_unit_test(a_flood_of_messages_starves_neither_the_match_nor_a_quiet_peer),
        cmocka_unit_test(a_peer_that_takes_no_messages_is_dropped_and_the_others_get_them_all),
        cmocka_unit_test(last_words_arrive_from_a_guest_that_leaves_and_from_a_host_that_ends_the_match),
        cmocka_unit_test(a_message_that_cannot_be_sent_is_refused),
        cmocka_unit_test(a_peer_cannot_speak_as_another_or_alter_who_is_there),
        cmocka_unit_test(a_manual_start_waits_even_when_every_seat_is_taken),
        cmocka_unit_test(a_match_starts_with_whoever_is_there_and_others_join_late),
        cmocka_unit_test(a_relay_needs_one_player_in_any_seat_to_start),
        cmocka_unit_test(a_new_host_opens_a_new_lobby),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
