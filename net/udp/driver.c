#include "net/udp/driver.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/os/clock.h"
#include "net/udp/branches.h"
#include "net/udp/caller.h"
#include "net/udp/listener.h"

#include <openssl/crypto.h>
#include <string.h>

enum {
    /* So that a flood cannot keep the caller from its tick. */
    MAX_DATAGRAMS_A_TURN = 2048,
    /* Another implementation may fill an Ethernet frame with handshake records. */
    RECEIVE_CAPACITY = 1500,
    GREETING_US = 10000000
};

_Static_assert(MAX_PAYLOAD == IRON_MAX_DATAGRAM, "a session's datagram must fill one record");

static const iron_udp_options defaults = {.size = sizeof defaults, .connect_timeout_ms = 10000};

void iron_udp_options_init(iron_udp_options *options, size_t size)
{
    options_fill(options, size, &defaults, sizeof defaults);
}

iron_result driver_create(const iron_udp_options *given, bool is_server, iron_udp_options *options, iron_udp **udp,
                          iron_error *error)
{
    *options = defaults;
    iron_result result = options_take(options, sizeof *options, given, error);
    if (result != IRON_OK) {
        return result;
    }
    iron_udp *self = memory_take_zeroed(&options->allocator, sizeof *self);
    if (!self) {
        (void)error_set(error, IRON_ERROR_MEMORY, "no memory for the UDP driver");
        return IRON_ERROR_MEMORY;
    }
    self->allocator = options->allocator;
    self->totals = &self->info;
    self->info.invite = self->invite_text;
    self->info.address = self->address_text;
    return driver_finish(self, dtls_start(&self->dtls, is_server, error), udp);
}

iron_result driver_finish(iron_udp *self, iron_result result, iron_udp **udp)
{
    if (result == IRON_OK) {
        *udp = self;
    } else {
        iron_udp_destroy(self);
    }
    return result;
}

void driver_write_invite(iron_udp *udp, const endpoint *place)
{
    invite made = {.place = *place};
    memcpy(made.key, udp->dtls.key, KEY_SIZE);
    invite_format(&made, udp->invite_text);
    OPENSSL_cleanse(&made, sizeof made);
}

void iron_udp_destroy(iron_udp *udp)
{
    if (!udp) {
        return;
    }
    iron_allocator allocator = udp->allocator;
    for (uint32_t i = 0; i < udp->connection_count; i++) {
        tunnel_stop(&udp->connections[i].tunnel);
    }
    branches_destroy(udp);
    dtls_stop(&udp->dtls);
    OPENSSL_cleanse(udp->invite_text, sizeof udp->invite_text);
    memory_release(&allocator, udp);
}

const iron_udp_info *iron_udp_describe(const iron_udp *udp)
{
    return &udp->info;
}

connection *connection_start(iron_udp *udp, const address *peer)
{
    for (uint32_t i = 0; i < MAX_CONNECTIONS; i++) {
        connection *self = &udp->connections[i];
        if (self->tunnel.state == TUNNEL_UNUSED) {
            *self = (connection){.link = NO_LINK};
            udp->connection_count += i == udp->connection_count;
            return tunnel_start(&self->tunnel, &udp->dtls, peer) ? self : NULL;
        }
    }
    return NULL;
}

void connection_close(iron_udp *udp, iron_session *session, connection *self)
{
    if (self->link != NO_LINK) {
        iron_session_disconnect(session, (uint32_t)self->link);
        udp->by_link[self->link] = NULL;
        udp->totals->connections--;
        self->link = NO_LINK;
    }
    tunnel_stop(&self->tunnel);
}

void connection_link(iron_udp *udp, connection *self, uint32_t link)
{
    self->link = (int32_t)link;
    self->heard_us = udp->dtls.now_us;
    udp->by_link[link] = self;
    udp->totals->connections++;
}

connection *connection_find(iron_udp *udp, const address *peer, tunnel_state state)
{
    for (uint32_t i = 0; i < udp->connection_count; i++) {
        connection *self = &udp->connections[i];
        if (self->tunnel.state == state && self != udp->listener.challenger &&
            address_equal(&self->tunnel.peer, peer)) {
            return self;
        }
    }
    return NULL;
}

static bool link_is_free(const iron_session *session, const connection *self)
{
    const iron_link_info *link = iron_session_link(session, (uint32_t)self->link);
    return !link || link->state == IRON_LINK_FREE;
}

bool connection_deliver(iron_udp *udp, iron_session *session, connection *to, const record *incoming)
{
    uint8_t payload[MAX_PAYLOAD];
    tunnel_state before = to->tunnel.state;
    size_t size = tunnel_receive(&to->tunnel, incoming, payload);
    if (size > 0) {
        to->heard_us = udp->dtls.now_us;
        (void)iron_session_receive(session, (uint32_t)to->link, payload, size, udp->dtls.now_us);
        to->greeted |= !link_is_free(session, to);
        return true;
    }
    if (before == TUNNEL_OPEN) {
        return to->tunnel.state != TUNNEL_OPEN;
    }
    if (to->tunnel.state == TUNNEL_OPEN && udp->dtls.is_server) {
        listener_open(udp, session, to);
    } else if (to->tunnel.state == TUNNEL_OPEN) {
        caller_open(udp, to);
    }
    return true;
}

/* A peer that restarts behind the same address has a handshake beside its old connection. Only the keys tell whose an
 * encrypted record is, so both are offered it. */
static bool take_record(iron_udp *udp, iron_session *session, const address *from, const record *incoming)
{
    if (udp->dtls.is_server && record_hello_random(incoming)) {
        return listener_take_hello(udp, session, from, incoming);
    }
    connection *open = connection_find(udp, from, TUNNEL_OPEN);
    if (open && connection_deliver(udp, session, open, incoming)) {
        return true;
    }
    connection *opening = connection_find(udp, from, TUNNEL_HANDSHAKING);
    if (opening) {
        return connection_deliver(udp, session, opening, incoming);
    }
    return !open && udp->dtls.is_server && listener_follow(udp, session, from, incoming);
}

static void take_datagrams(iron_udp *udp, iron_session *session)
{
    for (int i = 0; i < MAX_DATAGRAMS_A_TURN && udp->dtls.socket.open; i++) {
        uint8_t datagram[RECEIVE_CAPACITY];
        const uint8_t *rest = datagram;
        size_t size = 0;
        address from;
        record incoming;
        bool used = false;
        socket_status status =
            socket_receive(&udp->dtls.socket, &from, datagram, sizeof datagram, &size, &udp->failure);
        if (status != SOCKET_RECEIVED) {
            return;
        }
        while (record_next(&incoming, &rest, &size)) {
            used |= take_record(udp, session, &from, &incoming);
        }
        udp->totals->refused_datagrams += !used;
    }
}

/* A connection ends a turn after it was closed, so that the session has acted on the datagrams before the close. */
static void tend_connections(iron_udp *udp, iron_session *session)
{
    for (uint32_t i = 0; i < udp->connection_count; i++) {
        connection *self = &udp->connections[i];
        if (self != udp->listener.challenger) {
            tunnel_tick(&self->tunnel);
            if (self->tunnel.state == TUNNEL_ENDED) {
                connection_close(udp, session, self);
            }
        }
    }
}

void driver_receive(iron_udp *udp, iron_session *session, uint64_t now_us)
{
    if (udp->failure.result == IRON_OK) {
        udp->dtls.now_us = now_us;
        udp->listener.admitted = udp->listener.trials = 0;
        tend_connections(udp, session);
        take_datagrams(udp, session);
    }
    if (udp->failure.result == IRON_OK && !udp->dtls.is_server) {
        caller_advance(udp, session);
    }
}

iron_result iron_udp_receive(iron_udp *udp, iron_session *session, uint64_t now_us, iron_error *error)
{
    if (!udp || !session) {
        return error_set(error, IRON_ERROR_ARGUMENT, "iron_udp_receive needs a driver and a session");
    }
    driver_receive(udp, session, now_us);
    if (udp->failure.result == IRON_OK && iron_session_describe(session)->takeover) {
        branches_receive(udp, session);
    }
    if (udp->failure.result != IRON_OK && error) {
        *error = udp->failure;
    }
    return udp->failure.result;
}

void driver_close_finished_links(iron_udp *udp, iron_session *session)
{
    for (uint32_t i = 0; i < udp->connection_count; i++) {
        connection *self = &udp->connections[i];
        if (self->link == NO_LINK) {
            continue;
        }
        /* Greeting the session takes two more round trips. */
        uint64_t allowed_us = GREETING_US + 2 * self->tunnel.round_trip_us;
        if (!link_is_free(session, self)) {
            self->greeted = true;
        } else if (self->greeted || udp->dtls.now_us - self->tunnel.answered_us > allowed_us) {
            connection_close(udp, session, self);
        }
    }
}

void iron_udp_send(iron_udp *udp, iron_session *session)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    uint32_t link = 0;
    size_t size = 0;
    bool branches_out = iron_session_describe(session)->takeover;
    while ((size = iron_session_send(session, &link, datagram)) > 0) {
        if (link < MAX_LINKS && udp->by_link[link]) {
            tunnel_send(&udp->by_link[link]->tunnel, datagram, size);
        } else if (branches_out) {
            branches_send(udp, session, link, datagram, size);
        }
    }
    if (udp->dtls.is_server || branches_out) {
        driver_close_finished_links(udp, session);
    }
    if (branches_out) {
        branches_tidy(udp, session);
    }
}

void iron_udp_wait(const iron_udp *udp, uint64_t timeout_us)
{
    const udp_socket *sockets[MAX_SOCKETS] = {&udp->dtls.socket};
    socket_wait(sockets, 1 + branches_sockets(udp, sockets + 1), timeout_us);
}

uint64_t iron_udp_now_us(void)
{
    return os_clock_ns() / 1000;
}
