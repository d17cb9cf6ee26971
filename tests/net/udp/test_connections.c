#include "net/udp/system.h"

#include "tests/support/udp_rig.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { HEADER = 13, HANDSHAKE = 22, HELLO_VERIFY_REQUEST = 3, BURST = 32 };

static const iron_udp_info *host_driver(const udp_rig *rig)
{
    return iron_udp_describe(rig->host->udp);
}

static rig_peer *start_match(udp_rig *rig, const char *token_path)
{
    assert_true(rig->host || rig_host(rig, NULL));
    rig_peer *guest = rig_join(rig, rig->tap.invite, token_path, IRON_ANY_SEAT);
    rig_turn_until(rig, guest->info->agreed_tick >= 20);
    assert_int_equal(guest->info->seat, 1);
    return guest;
}

static void a_match_is_played_on_loopback_by_default(void **state)
{
    udp_rig *rig = *state;
    rig_finish(rig, start_match(rig, NULL));
    assert_memory_equal(host_driver(rig)->address, "127.0.0.1:", 10);
    assert_in_range(rig->tap.largest, 1, 1200);
}

static void a_match_is_played_over_ipv6(void **state)
{
    udp_rig *rig = *state;
    if (!rig_host(rig, "::1")) {
        skip();
    }
    assert_memory_equal(host_driver(rig)->invite, "ironstep://[::1]:", 17);
    rig_finish(rig, start_match(rig, NULL));
}

static void a_record_adds_29_bytes(void **state)
{
    udp_rig *rig = *state;
    rig_peer *guest = start_match(rig, NULL);
    uint64_t bytes = guest->info->sent_bytes - rig->tap.guest_data_bytes + 29 * rig->tap.guest_data_datagrams;
    uint64_t unsent = guest->info->sent_datagrams - rig->tap.guest_data_datagrams;
    rig_turn_until(rig, guest->info->agreed_tick >= 100);
    /* What the session offered before the handshake was over never left; all since then has. */
    assert_int_equal(guest->info->sent_datagrams - rig->tap.guest_data_datagrams, unsent);
    assert_int_equal(guest->info->sent_bytes - rig->tap.guest_data_bytes + 29 * rig->tap.guest_data_datagrams, bytes);
    assert_int_equal(IRON_DATAGRAM_OVERHEAD, 20 + 8 + 29);
}

static void a_handshake_survives_the_loss_of_any_one_datagram(void **state)
{
    udp_rig *rig = *state;
    uint32_t handshake = 0;
    (void)start_match(rig, NULL);
    while (rig->tap.kept[handshake].bytes[0] != 23) {
        handshake++;
    }
    assert_in_range(handshake, 6, 16);
    for (uint32_t lose = 1; lose <= handshake; lose++) {
        rig_teardown(state);
        rig_setup(state);
        rig = *state;
        assert_true(rig_host(rig, NULL));
        rig->tap.lose = lose;
        rig->paced = true;
        rig_peer *guest = rig_join(rig, rig->tap.invite, NULL, IRON_ANY_SEAT);
        rig_turn_until(rig, guest->info->state == IRON_SESSION_RUNNING);
        rig_finish(rig, guest);
    }
}

static void a_wrong_key_gets_nobody_in_and_is_named(void **state)
{
    udp_rig *rig = *state;
    char wrong[INVITE_TEXT_SIZE];
    rig_peer *guest = start_match(rig, NULL);
    size_t size = (size_t)snprintf(wrong, sizeof wrong, "%s", host_driver(rig)->invite);
    wrong[size - 1] = wrong[size - 1] == '0' ? '1' : '0';
    rig_peer *stranger = rig_join(rig, wrong, NULL, IRON_ANY_SEAT);
    while (stranger->failure.result == IRON_OK) {
        rig_turn(rig);
        assert_int_equal(host_driver(rig)->connections, 1);
        assert_true(rig->now_us < 30000000);
    }
    assert_int_equal(stranger->failure.result, IRON_ERROR_IO);
    assert_non_null(strstr(stranger->failure.message, "does not accept the invite's key"));
    assert_null(strstr(stranger->failure.message, wrong + size - 8));
    assert_int_equal(rig->host->info->present, 3);
    rig_finish(rig, guest);
}

static rig_peer *join_over_a_slow_link(udp_rig *rig, uint64_t round_trip_ms)
{
    assert_true(rig_host(rig, NULL));
    rig->tap.round_trip_us = round_trip_ms * 1000;
    rig_peer *guest = rig_join(rig, rig->tap.invite, NULL, IRON_ANY_SEAT);
    rig_turn_until(rig, guest->info->state == IRON_SESSION_RUNNING || guest->failure.result != IRON_OK);
    return guest;
}

/* A handshake takes three round trips, so these all fit in the default 10 s. */
static void a_slow_link_connects_and_plays(void **state)
{
    static const uint64_t round_trips_ms[] = {1300, 1500, 2000, 3200};
    for (size_t i = 0; i < sizeof round_trips_ms / sizeof *round_trips_ms; i++) {
        rig_peer *guest = join_over_a_slow_link(*state, round_trips_ms[i]);
        assert_string_equal(guest->failure.message, "");
        rig_turn_until(*state, guest->info->agreed_tick >= 20);
        rig_teardown(state);
        rig_setup(state);
    }
}

static void a_link_too_slow_for_the_timeout_is_named_and_not_the_key(void **state)
{
    rig_peer *guest = join_over_a_slow_link(*state, 3800);
    assert_non_null(strstr(guest->failure.message, "too slowly: an answer took 38"));
}

static void a_longer_timeout_connects_over_a_slower_link(void **state)
{
    udp_rig *rig = *state;
    rig->connect_timeout_ms = 40000;
    assert_int_equal(join_over_a_slow_link(rig, 6000)->info->state, IRON_SESSION_RUNNING);
}

static void a_wrong_key_is_named_over_a_slow_link_too(void **state)
{
    udp_rig *rig = *state;
    assert_true(rig_host(rig, NULL));
    rig->tap.round_trip_us = 1500000;
    char *digit = rig->tap.invite + strlen(rig->tap.invite) - 1;
    *digit = *digit == '0' ? '1' : '0';
    rig_peer *guest = rig_join(rig, rig->tap.invite, NULL, IRON_ANY_SEAT);
    rig_turn_until(rig, guest->failure.result != IRON_OK);
    assert_non_null(strstr(guest->failure.message, "does not accept the invite's key"));
}

static void a_host_that_refuses_the_handshake_is_named(void **state)
{
    /* An alert record of DTLS 1.2: fatal, handshake_failure. */
    static const uint8_t alert[] = {21, 0xfe, 0xfd, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 40};
    udp_rig *rig = *state;
    assert_true(rig_host(rig, NULL));
    rig->tap.round_trip_us = 60000000;
    rig_peer *guest = rig_join(rig, rig->tap.invite, NULL, IRON_ANY_SEAT);
    rig_turn_until(rig, rig->tap.passed > 0);
    tap_inject(&rig->tap, false, alert, sizeof alert);
    rig_turn_until(rig, guest->failure.result != IRON_OK);
    assert_non_null(strstr(guest->failure.message, "it answers, but the handshake fails"));
    assert_non_null(strstr(guest->failure.message, "handshake failure"));
}

static void a_silent_host_is_named(void **state)
{
    udp_rig *rig = *state;
    assert_true(rig_host(rig, NULL));
    rig_peer frozen = *rig->host;
    rig->host->udp = NULL;
    rig_peer *guest = rig_join(rig, rig->tap.invite, NULL, IRON_ANY_SEAT);
    rig_turn_until(rig, guest->failure.result != IRON_OK);
    *rig->host = frozen;
    assert_non_null(strstr(guest->failure.message, "does not answer"));
}

static void a_host_that_has_gone_is_named(void **state)
{
    udp_rig *rig = *state;
    assert_true(rig_host(rig, NULL));
    /* The tap keeps its port, so that no other program can get it, but no longer listens to the guest. */
    system_address only;
    socklen_t size = address_to_system(&rig->tap.host, &only);
    assert_int_equal(connect((system_socket)rig->tap.front.handle, &only.any, size), 0);
    rig_peer *guest = rig_join(rig, rig->tap.invite, NULL, IRON_ANY_SEAT);
    rig_turn_until(rig, guest->failure.result != IRON_OK);
    assert_non_null(strstr(guest->failure.message, "nothing is listening"));
}

static void the_invite_alone_does_not_take_anothers_seat(void **state)
{
    udp_rig *rig = *state;
    rig_peer *guest = start_match(rig, NULL);
    for (int32_t seat = 0; seat < 2; seat++) {
        rig_peer *other = rig_join(rig, host_driver(rig)->invite, NULL, seat);
        rig_turn_until(rig, other->info->state == IRON_SESSION_ENDED);
        assert_int_equal(other->info->end_reason, IRON_END_REFUSED);
        assert_int_equal(rig->host->info->present, 3);
    }
    rig_finish(rig, guest);
}

static void restart(udp_rig *rig, bool from_elsewhere)
{
    char token[] = "/tmp/ironstep-token-XXXXXX";
    assert_int_equal(close(mkstemp(token)), 0);
    rig_crash(rig, start_match(rig, token));
    assert_int_equal(host_driver(rig)->connections, 1);
    if (from_elsewhere) {
        tap_move(&rig->tap);
    }
    uint64_t crashed_us = rig->now_us;
    rig_peer *again = rig_join(rig, rig->tap.invite, token, IRON_ANY_SEAT);
    assert_int_equal(remove(token), 0);
    rig_turn_until(rig, again->info->state == IRON_SESSION_RUNNING);
    assert_int_equal(again->info->seat, 1);
    assert_true(rig->now_us - crashed_us < 60000000);
    rig_turn_until(rig, host_driver(rig)->connections == 1);
    rig_finish(rig, again);
}

static void a_restart_on_the_same_address_gets_the_seat_back(void **state)
{
    restart(*state, false);
}

static void a_restart_on_another_address_gets_the_seat_back(void **state)
{
    restart(*state, true);
}

/* The guest must be playing again within this time, on the same connection and with no snapshot. */
static void check_resumes(udp_rig *rig, rig_peer *guest, uint64_t within_us)
{
    uint64_t since_us = rig->now_us;
    iron_tick goal = guest->info->confirmed_tick + 20;
    rig_turn_until(rig, guest->info->confirmed_tick >= goal);
    assert_in_range(rig->now_us - since_us, 0, within_us + 20 * 1000000 / 60);
    assert_int_equal(host_driver(rig)->connections, 1);
    assert_int_equal(rig->host->info->present, 3);
    assert_int_equal(guest->info->loads, 0);
}

static void the_host_follows_a_guest_whose_port_a_nat_changes(void **state)
{
    udp_rig *rig = *state;
    rig_peer *guest = start_match(rig, NULL);
    for (int moves = 0; moves < 3; moves++) {
        tap_move(&rig->tap);
        check_resumes(rig, guest, 100000);
    }
    rig_finish(rig, guest);
}

static void a_guest_whose_own_port_goes_dead_redials(void **state)
{
    udp_rig *rig = *state;
    rig_peer *guest = start_match(rig, NULL);
    for (int moves = 0; moves < 2; moves++) {
        rig->tap.dead_port = rig->tap.guest.port;
        tap_move(&rig->tap);
        check_resumes(rig, guest, 1200000);
    }
    rig_finish(rig, guest);
}

static void redialling_a_host_that_was_only_frozen_costs_no_time(void **state)
{
    udp_rig *rig = *state;
    assert_true(rig_host(rig, NULL));
    rig_peer *guest = rig_join(rig, host_driver(rig)->invite, NULL, IRON_ANY_SEAT);
    rig_turn_until(rig, guest->info->agreed_tick >= 20);
    iron_udp *frozen = rig->host->udp;
    uint64_t thaw_us = rig->now_us + 3500000;
    rig->host->udp = NULL;
    rig_turn_until(rig, rig->now_us >= thaw_us);
    rig->host->udp = frozen;
    assert_true(guest->info->interrupted);
    check_resumes(rig, guest, 100000);
    rig_finish(rig, guest);
}

static void old_or_altered_records_from_elsewhere_do_not_move_a_quiet_connection(void **state)
{
    udp_rig *rig = *state;
    rig_peer *guest = start_match(rig, NULL);
    udp_socket stranger = {0};
    datagram answer;
    address from;
    assert_int_equal(socket_connect(&stranger, &rig->tap.host, NULL), IRON_OK);
    rig->tap.dead_port = rig->tap.guest.port;
    for (uint32_t i = 0; i < rig->tap.passed && i < 100; i++) {
        datagram copy = rig->tap.kept[i];
        if (copy.to_host && copy.bytes[0] != HANDSHAKE) {
            socket_send(&stranger, &rig->tap.host, copy.bytes, copy.size);
            copy.bytes[HEADER - 4]++; /* a sequence number that is still to come */
            socket_send(&stranger, &rig->tap.host, copy.bytes, copy.size);
        }
        rig_turn(rig);
    }
    assert_true(host_driver(rig)->refused_datagrams > 20);
    assert_int_equal(socket_receive(&stranger, &from, answer.bytes, sizeof answer.bytes, &answer.size, NULL),
                     SOCKET_DRAINED);
    socket_close(&stranger);
    rig->tap.dead_port = 0;
    rig_finish(rig, guest);
}

static void an_old_connections_datagrams_do_not_break_the_new_one(void **state)
{
    udp_rig *rig = *state;
    char token[] = "/tmp/ironstep-token-XXXXXX";
    assert_int_equal(close(mkstemp(token)), 0);
    rig_crash(rig, start_match(rig, token));
    uint32_t old = rig->tap.passed < TAP_KEEPS ? rig->tap.passed : TAP_KEEPS;
    rig_peer *again = rig_join(rig, rig->tap.invite, token, IRON_ANY_SEAT);
    assert_int_equal(remove(token), 0);
    rig_turn_until(rig, again->info->state == IRON_SESSION_RUNNING);
    for (const datagram *seen = rig->tap.kept; seen < rig->tap.kept + old; seen++) {
        tap_inject(&rig->tap, seen->to_host, seen->bytes, seen->size);
        rig_turn(rig);
        assert_int_equal(host_driver(rig)->connections, 1);
    }
    assert_int_equal(again->info->loads, 1);
    rig_finish(rig, again);
}

/* Sends it from the peer's own address and from a stranger's, in bursts that fit any socket's buffer. */
static void disturb(udp_rig *rig, udp_socket *stranger, bool to_host, const uint8_t *bytes, size_t size)
{
    static unsigned sent;
    tap_inject(&rig->tap, to_host, bytes, size);
    socket_send(stranger, &rig->tap.host, bytes, size);
    if (++sent % BURST == 0) {
        rig_turn(rig);
        assert_int_equal(host_driver(rig)->connections, 1);
    }
}

typedef void disturbance(udp_rig *rig, udp_socket *stranger, const datagram *seen);

static void withstand(udp_rig *rig, disturbance *vary)
{
    udp_socket stranger;
    rig_peer *guest = start_match(rig, NULL);
    uint64_t session_refused = rig->host->info->refused_datagrams + guest->info->refused_datagrams;
    assert_int_equal(socket_connect(&stranger, &rig->tap.host, NULL), IRON_OK);
    assert_true(rig->tap.passed >= 30);
    for (int i = 0; i < 30; i++) {
        vary(rig, &stranger, &rig->tap.kept[i]);
    }
    rig_turn(rig);
    assert_true(host_driver(rig)->refused_datagrams >= 30);
    assert_true(iron_udp_describe(guest->udp)->refused_datagrams >= 10);
    assert_true(rig->host->info->received_datagrams <= rig->tap.guest_data_datagrams);
    assert_int_equal(rig->host->info->refused_datagrams + guest->info->refused_datagrams, session_refused);
    assert_int_equal(rig->host->info->present, 3);
    assert_int_equal(guest->info->loads, 0);
    rig_finish(rig, guest);
    socket_close(&stranger);
}

static void repeat(udp_rig *rig, udp_socket *stranger, const datagram *seen)
{
    for (int i = 0; i < 20; i++) {
        disturb(rig, stranger, i % 2, seen->bytes, seen->size);
    }
}

static void cut(udp_rig *rig, udp_socket *stranger, const datagram *seen)
{
    for (size_t size = 0; size < seen->size; size++) {
        datagram copy = *seen;
        disturb(rig, stranger, seen->to_host, copy.bytes, size);
        if (size >= HEADER) {
            /* Now with a header that agrees, and a number that has not been seen. */
            copy.bytes[8] = 1;
            copy.bytes[11] = (uint8_t)((size - HEADER) >> 8);
            copy.bytes[12] = (uint8_t)(size - HEADER);
            disturb(rig, stranger, seen->to_host, copy.bytes, size);
        }
    }
}

static void flip(udp_rig *rig, udp_socket *stranger, const datagram *seen)
{
    for (size_t bit = 0; bit < seen->size * 8; bit += bit < HEADER * 8 ? 1 : 9) {
        datagram copy = *seen;
        copy.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        disturb(rig, stranger, seen->to_host, copy.bytes, copy.size);
    }
}

static void scramble(udp_rig *rig, udp_socket *stranger, const datagram *seen)
{
    static uint64_t seed = 1;
    for (int i = 0; i < 100; i++) {
        datagram copy = *seen;
        for (size_t at = i % 2 ? 0 : 6; at < sizeof copy.bytes; at++) {
            seed = seed * 6364136223846793005U + 1442695040888963407U;
            copy.bytes[at] = (uint8_t)(seed >> 56);
        }
        size_t size = HEADER + (seed >> 20) % (i % 3 ? 40 : sizeof copy.bytes - HEADER);
        if (i % 2 == 0) {
            copy.bytes[0] = (uint8_t)(20 + i / 2 % 4);
            copy.bytes[11] = (uint8_t)((size - HEADER) >> 8);
            copy.bytes[12] = (uint8_t)(size - HEADER);
        }
        disturb(rig, stranger, seen->to_host, copy.bytes, size);
    }
}

static void repeated_datagrams_disturb_nobody(void **state)
{
    withstand(*state, repeat);
}

static void cut_datagrams_disturb_nobody(void **state)
{
    withstand(*state, cut);
}

static void altered_datagrams_disturb_nobody(void **state)
{
    withstand(*state, flip);
}

static void random_datagrams_disturb_nobody(void **state)
{
    withstand(*state, scramble);
}

/* Sends a datagram from `from`, and takes the host's first answer. */
static void ask(udp_rig *rig, udp_socket *from, const datagram *question, datagram *answer)
{
    address sender;
    socket_send(from, &rig->tap.host, question->bytes, question->size);
    rig_turn_until(rig, socket_receive(from, &sender, answer->bytes, sizeof answer->bytes, &answer->size, NULL) ==
                            SOCKET_RECEIVED);
}

static void a_hello_without_its_own_cookie_gets_only_a_smaller_answer(void **state)
{
    udp_rig *rig = *state;
    udp_socket stranger;
    datagram answer = {0};
    (void)start_match(rig, NULL);
    assert_int_equal(socket_connect(&stranger, &rig->tap.host, NULL), IRON_OK);
    /* The first has no cookie, and the third has the guest's. */
    for (int i = 0; i <= 2; i += 2) {
        ask(rig, &stranger, &rig->tap.kept[i], &answer);
        assert_int_equal(answer.bytes[0], HANDSHAKE);
        assert_int_equal(answer.bytes[HEADER], HELLO_VERIFY_REQUEST);
        assert_true(answer.size < rig->tap.kept[i].size / 2);
    }
    socket_close(&stranger);
}

static void handshakes_that_never_finish_lock_nobody_out(void **state)
{
    enum { STALLED = 300, COOKIE_IN_REQUEST = 28, COOKIE_IN_HELLO = 61, SERVER_HELLO = 2 };
    udp_rig *rig = *state;
    rig_peer *guest = start_match(rig, NULL);
    udp_socket stalled[STALLED];
    for (int i = 0; i < STALLED; i++) {
        datagram hello = rig->tap.kept[2];
        datagram answer = {0};
        assert_int_equal(socket_connect(&stalled[i], &rig->tap.host, NULL), IRON_OK);
        do {
            ask(rig, &stalled[i], &hello, &answer);
            memcpy(hello.bytes + COOKIE_IN_HELLO, answer.bytes + COOKIE_IN_REQUEST, 16);
        } while (answer.bytes[HEADER] == HELLO_VERIFY_REQUEST && rig->now_us < 30000000);
        assert_int_equal(answer.bytes[HEADER], SERVER_HELLO);
    }
    rig_peer *late = rig_join(rig, host_driver(rig)->invite, NULL, IRON_ANY_SEAT);
    rig_turn_until(rig, late->info->state == IRON_SESSION_RUNNING);
    assert_int_equal(late->info->seat, 2);
    rig_finish(rig, guest);
    for (int i = 0; i < STALLED; i++) {
        socket_close(&stalled[i]);
    }
}

static void a_connection_that_says_nothing_is_closed(void **state)
{
    udp_rig *rig = *state;
    rig_peer *guest = start_match(rig, NULL);
    rig_peer *idle = rig_join(rig, host_driver(rig)->invite, NULL, IRON_ANY_SEAT);
    rig_peer mute = *idle;
    memset(idle, 0, sizeof *idle);
    rig_turn_until(rig, iron_udp_receive(mute.udp, mute.session, rig->now_us, NULL) == IRON_OK &&
                            host_driver(rig)->connections == 2);
    rig_turn_until(rig, host_driver(rig)->connections == 1);
    rig_remove(&mute);
    rig_finish(rig, guest);
}

static void destroying_a_driver_tells_the_other_side(void **state)
{
    udp_rig *rig = *state;
    rig_peer *guest = start_match(rig, NULL);
    uint64_t gone_us = rig->now_us;
    rig_remove(rig->host);
    rig_turn_until(rig, guest->info->state == IRON_SESSION_ENDED);
    assert_int_equal(guest->info->end_reason, IRON_END_LOST);
    assert_true(rig->now_us - gone_us < 30000000);
}

#define rig_test(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_match_is_played_on_loopback_by_default),
        rig_test(a_match_is_played_over_ipv6),
        rig_test(a_record_adds_29_bytes),
        rig_test(a_handshake_survives_the_loss_of_any_one_datagram),
        rig_test(a_wrong_key_gets_nobody_in_and_is_named),
        rig_test(a_slow_link_connects_and_plays),
        rig_test(a_link_too_slow_for_the_timeout_is_named_and_not_the_key),
        rig_test(a_longer_timeout_connects_over_a_slower_link),
        rig_test(a_wrong_key_is_named_over_a_slow_link_too),
        rig_test(a_host_that_refuses_the_handshake_is_named),
        rig_test(a_silent_host_is_named),
        rig_test(a_host_that_has_gone_is_named),
        rig_test(the_invite_alone_does_not_take_anothers_seat),
        rig_test(a_restart_on_the_same_address_gets_the_seat_back),
        rig_test(a_restart_on_another_address_gets_the_seat_back),
        rig_test(the_host_follows_a_guest_whose_port_a_nat_changes),
        rig_test(a_guest_whose_own_port_goes_dead_redials),
        rig_test(redialling_a_host_that_was_only_frozen_costs_no_time),
        rig_test(old_or_altered_records_from_elsewhere_do_not_move_a_quiet_connection),
        rig_test(an_old_connections_datagrams_do_not_break_the_new_one),
        rig_test(repeated_datagrams_disturb_nobody),
        rig_test(cut_datagrams_disturb_nobody),
        rig_test(altered_datagrams_disturb_nobody),
        rig_test(random_datagrams_disturb_nobody),
        rig_test(a_hello_without_its_own_cookie_gets_only_a_smaller_answer),
        rig_test(handshakes_that_never_finish_lock_nobody_out),
        rig_test(a_connection_that_says_nothing_is_closed),
        rig_test(destroying_a_driver_tells_the_other_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
