#include "tests/support/udp_rig.h"

#ifndef IRON_NO_UDP

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { APPLICATION_DATA = 23 };

#define expect_ok(call, error)                                                                                         \
    if ((call) != IRON_OK) {                                                                                           \
        fail_msg("%s", (error).message);                                                                               \
    }

int rig_setup(void **state)
{
    iron_error error;
    udp_rig *rig = calloc(1, sizeof *rig);
    assert_non_null(rig);
    *state = rig;
    expect_ok(iron_rules_load_file("tests/net/udp/duel.yaml", NULL, &rig->rules, &error), error);
    rig->now_us = 1000000;
    return 0;
}

int rig_teardown(void **state)
{
    udp_rig *rig = *state;
    for (int i = 0; i < RIG_PEERS; i++) {
        rig_remove(&rig->peers[i]);
    }
    socket_close(&rig->tap.front);
    socket_close(&rig->tap.back);
    iron_rules_destroy(rig->rules);
    free(rig);
    return 0;
}

void rig_remove(rig_peer *peer)
{
    iron_session_destroy(peer->session);
    iron_udp_destroy(peer->udp);
    memset(peer, 0, sizeof *peer);
}

static void press_buttons(void *user, iron_session *session, iron_tick tick)
{
    (void)user;
    iron_input input = {.buttons = (uint32_t)(tick / (7 + iron_session_describe(session)->seat)) % 4};
    iron_session_set_input(session, &input);
}

static void start_session(udp_rig *rig, rig_peer *peer, iron_role role, const char *token_path, int32_t seat)
{
    iron_error error;
    iron_session_options options;
    iron_session_options_init(&options, sizeof options);
    options.role = role;
    options.seat = seat;
    options.seats = 3;
    options.sample = press_buttons;
    options.timeout_ms = 60000;
    options.rewind_bytes = options.snapshot_bytes = 1 << 20;
    expect_ok(iron_udp_identify(peer->udp, token_path, &options, &error), error);
    expect_ok(iron_session_create(rig->rules, &options, &peer->session, &error), error);
    peer->info = iron_session_describe(peer->session);
}

void tap_move(rig_tap *tap)
{
    udp_socket old = tap->back;
    assert_int_equal(socket_connect(&tap->back, &tap->host, NULL), IRON_OK);
    socket_close(&old);
}

static void tap_open(rig_tap *tap, const char *host_invite)
{
    invite parsed;
    address found[MAX_ADDRESSES];
    uint32_t count = 0;
    assert_int_equal(invite_parse(&parsed, host_invite, NULL), IRON_OK);
    assert_int_equal(endpoint_resolve(&parsed.place, found, &count, NULL), IRON_OK);
    tap->host = found[0];
    tap_move(tap);
    found[0].port = 0;
    assert_int_equal(socket_listen(&tap->front, &found[0], NULL), IRON_OK);
    parsed.place.port = found[0].port;
    invite_format(&parsed, tap->invite);
}

bool rig_host(udp_rig *rig, const char *listen)
{
    iron_udp_options options;
    iron_udp_options_init(&options, sizeof options);
    options.address = listen;
    rig->host = &rig->peers[0];
    if (iron_udp_listen(&options, &rig->host->udp, NULL) != IRON_OK) {
        return false;
    }
    start_session(rig, rig->host, IRON_ROLE_HOST, NULL, IRON_ANY_SEAT);
    tap_open(&rig->tap, iron_udp_describe(rig->host->udp)->invite);
    return true;
}

rig_peer *rig_join(udp_rig *rig, const char *invite_text, const char *token_path, int32_t seat)
{
    iron_error error;
    rig_peer *peer = &rig->peers[1];
    while (peer->udp) {
        assert_true(++peer < rig->peers + RIG_PEERS);
    }
    iron_udp_options options;
    iron_udp_options_init(&options, sizeof options);
    options.connect_timeout_ms = rig->connect_timeout_ms ? rig->connect_timeout_ms : options.connect_timeout_ms;
    expect_ok(iron_udp_connect(invite_text, &options, &peer->udp, &error), error);
    start_session(rig, peer, IRON_ROLE_PLAYER, token_path, seat);
    return peer;
}

void tap_inject(rig_tap *tap, bool to_host, const void *bytes, size_t size)
{
    socket_send(to_host ? &tap->back : &tap->front, to_host ? &tap->host : &tap->guest, bytes, size);
}

static void tap_release(rig_tap *tap, uint64_t now_us)
{
    for (; tap->released_count < tap->delayed_count; tap->released_count++) {
        const datagram *oldest = &tap->delayed[tap->released_count % TAP_KEEPS];
        if (oldest->due_us > now_us) {
            return;
        }
        tap_inject(tap, oldest->to_host, oldest->bytes, oldest->size);
    }
}

static void tap_forward(rig_tap *tap, bool to_host, bool deliver, uint64_t now_us)
{
    datagram taken = {.to_host = to_host, .due_us = now_us + tap->round_trip_us / 2};
    address from;
    while (socket_receive(to_host ? &tap->front : &tap->back, &from, taken.bytes, sizeof taken.bytes, &taken.size,
                          NULL) == SOCKET_RECEIVED) {
        if (taken.size == 0 || !deliver || (to_host && from.port == tap->dead_port)) {
            continue;
        }
        tap->guest = to_host ? from : tap->guest;
        tap->largest = taken.size > tap->largest ? taken.size : tap->largest;
        if (to_host && taken.bytes[0] == APPLICATION_DATA) {
            tap->guest_data_bytes += taken.size;
            tap->guest_data_datagrams++;
        }
        if (tap->passed < TAP_KEEPS) {
            tap->kept[tap->passed] = taken;
        }
        if (++tap->passed != tap->lose && tap->delayed_count - tap->released_count < TAP_KEEPS) {
            tap->delayed[tap->delayed_count++ % TAP_KEEPS] = taken;
        }
        tap_release(tap, now_us);
    }
}

void rig_crash(udp_rig *rig, rig_peer *peer)
{
    rig_remove(peer);
    socket_wait(&(const udp_socket *){&rig->tap.front}, 1, 1000000);
    tap_forward(&rig->tap, true, false, rig->now_us);
}

void rig_turn(udp_rig *rig)
{
    const udp_socket none = {0};
    rig->now_us += TURN_US;
    for (rig_peer *peer = rig->peers; peer < rig->peers + RIG_PEERS; peer++) {
        if (peer->udp && iron_udp_receive(peer->udp, peer->session, rig->now_us, &peer->failure) == IRON_OK) {
            iron_session_update(peer->session, rig->now_us);
            iron_udp_send(peer->udp, peer->session);
        }
    }
    if (rig->tap.front.open) {
        tap_forward(&rig->tap, true, true, rig->now_us);
        tap_forward(&rig->tap, false, true, rig->now_us);
        tap_release(&rig->tap, rig->now_us);
    }
    if (rig->paced) {
        socket_wait(&(const udp_socket *){&none}, 1, TURN_US);
    }
}

void rig_finish(udp_rig *rig, rig_peer *guest)
{
    const iron_session_info *host = rig->host->info;
    iron_tick until = host->confirmed_tick + 60;
    rig->paced = false;
    rig_turn_until(rig, guest->info->agreed_tick >= until);
    iron_session_leave(rig->host->session);
    rig_turn_until(rig, host->state == IRON_SESSION_ENDED && guest->info->state == IRON_SESSION_ENDED);
    assert_int_equal(guest->failure.result, IRON_OK);
    assert_int_equal(guest->info->end_reason, IRON_END_HOST_LEFT);
    assert_int_equal(guest->info->confirmed_tick, host->confirmed_tick);
    assert_int_equal(guest->info->confirmed_hash, host->confirmed_hash);
    assert_int_equal(host->desyncs, 0);
}

#endif
