#include "net/udp/caller.h"

#include "base/error.h"

#include <openssl/crypto.h>
#include <stdio.h>
#include <string.h>

enum {
    PAUSE_US = 200000,
    REFUSALS_AN_ADDRESS = 5,
    FIRST_PATIENCE_US = 4000000, /* for an answer. It doubles each time that every address has been tried */
    REDIAL_US = 1000000,         /* of silence. It doubles twice, so that a slow answer can still arrive */
    ANSWER_SLACK_US = 500000     /* time for a lost datagram to be repeated */
};

iron_result caller_start(iron_udp *udp, const endpoint *place, uint32_t link, iron_error *error)
{
    udp->place = *place;
    udp->caller.link = link;
    driver_write_invite(udp, place);
    endpoint_format(place, udp->address_text);
    return endpoint_resolve(place, udp->caller.addresses, &udp->caller.address_count, error);
}

/* One that is too long for an address is cut to what is still none, and refused if it is ever needed. */
static void keep_option(char kept[ADDRESS_TEXT_SIZE], const char *text)
{
    (void)snprintf(kept, ADDRESS_TEXT_SIZE, "%s", text ? text : "");
}

static iron_result read_invite(iron_udp *self, const char *text, iron_error *error)
{
    invite given;
    iron_result result = invite_parse(&given, text, error);
    if (result == IRON_OK) {
        memcpy(self->dtls.key, given.key, KEY_SIZE);
        result = caller_start(self, &given.place, 0, error);
    }
    OPENSSL_cleanse(&given, sizeof given);
    return result;
}

iron_result iron_udp_connect(const char *invite_text, const iron_udp_options *options, iron_udp **udp,
                             iron_error *error)
{
    iron_udp_options taken;
    iron_udp *self = NULL;
    if (udp) {
        *udp = NULL;
    }
    if (!invite_text || !udp) {
        return error_set(error, IRON_ERROR_ARGUMENT, "iron_udp_connect needs an invite and a place for the driver");
    }
    iron_result result = driver_create(options, false, &taken, &self, error);
    if (result == IRON_OK) {
        self->caller.timeout_us = (uint64_t)taken.connect_timeout_ms * 1000;
        keep_option(self->branches.address, taken.address);
        keep_option(self->branches.public_address, taken.public_address);
        result = read_invite(self, invite_text, error);
    }
    return driver_finish(self, result, udp);
}

/* Each attempt has a new socket, out of reach of answers to the last, and tries the name's next address. */
static void start_attempt(iron_udp *udp)
{
    caller *self = &udp->caller;
    iron_error failure;
    self->attempt_us = udp->dtls.now_us;
    for (uint32_t tried = 0; tried < self->address_count; tried++) {
        const address *peer = &self->addresses[self->attempts++ % self->address_count];
        socket_close(&udp->dtls.socket);
        if (socket_connect(&udp->dtls.socket, peer, &failure) == IRON_OK) {
            if (!connection_start(udp, peer)) {
                (void)error_set(&udp->failure, IRON_ERROR_MEMORY, "OpenSSL has no memory for a connection");
            }
            return;
        }
        udp->failure = tried + 1 == self->address_count ? failure : udp->failure;
    }
}

static void give_up(iron_udp *udp)
{
    const caller *self = &udp->caller;
    const char *why = "it does not answer. Is the host still running, and does its firewall let UDP in on that port?";
    char text[192];
    if (self->key_ignored) {
        why = "it answers, but does not accept the invite's key. The invite is mistyped, or from an earlier match";
    } else if (self->handshake_refusal) {
        (void)snprintf(text, sizeof text,
                       "it answers, but the handshake fails (%s). Is it a host of Ironstep, and does "
                       "its OpenSSL allow our cipher?",
                       self->handshake_refusal);
        why = text;
    } else if (self->refusals >= REFUSALS_AN_ADDRESS * self->address_count ||
               (self->refusals > 0 && !self->round_trip_us)) {
        why = "nothing is listening there. The match may be over";
    } else if (self->round_trip_us > 0) {
        (void)snprintf(text, sizeof text,
                       "it answers, but too slowly: an answer took %u ms, and three are needed within "
                       "the timeout of %u ms. Raise the timeout",
                       (unsigned)(self->round_trip_us / 1000), (unsigned)(self->timeout_us / 1000));
        why = text;
    }
    (void)error_set(&udp->failure, IRON_ERROR_IO, "cannot join %s: %s", udp->address_text, why);
}

/* A host answers a wrong key with silence, which tells nothing until it has lasted well over a round trip. */
static void learn_from(caller *self, const tunnel *attempt, uint64_t now_us)
{
    if (attempt->state == TUNNEL_UNUSED) {
        return;
    }
    bool overdue = now_us - attempt->answered_us >= 2 * attempt->round_trip_us + ANSWER_SLACK_US;
    self->key_ignored |= attempt->key_sent && (overdue || attempt->refusal);
    self->handshake_refusal = attempt->refusal ? attempt->refusal : self->handshake_refusal;
    self->round_trip_us = attempt->round_trip_us ? attempt->round_trip_us : self->round_trip_us;
}

/* An attempt may be stuck at an address that is not the host's, or on a forged record. One that is only slow is not. */
static bool is_stuck(const caller *self, const tunnel *attempt, uint64_t now_us)
{
    uint32_t rounds = (self->attempts - 1) / self->address_count;
    uint64_t patience_us = (uint64_t)FIRST_PATIENCE_US << (rounds < 2 ? rounds : 2);
    uint64_t waited_us = now_us - attempt->answered_us;
    return attempt->state == TUNNEL_HANDSHAKING && waited_us > patience_us && waited_us > 3 * attempt->round_trip_us;
}

/* A silence may mean that this machine has another address now, or that a NAT has forgotten the port. A new socket
 * cures both. The tunnel stays, and the host follows it. With no network at all, the old socket stays too. */
static void redial_if_silent(iron_udp *udp)
{
    caller *self = &udp->caller;
    const connection *call = &udp->connections[0];
    self->redials = call->heard_us > self->redial_us ? 0 : self->redials;
    uint64_t waited_us = udp->dtls.now_us - (self->redials > 0 ? self->redial_us : call->heard_us);
    uint64_t patience_us = (REDIAL_US + call->tunnel.round_trip_us) << (self->redials < 2 ? self->redials : 2);
    if (call->tunnel.state != TUNNEL_OPEN || waited_us < patience_us) {
        return;
    }
    self->redial_us = udp->dtls.now_us;
    self->redials++;
    udp_socket fresh = {0};
    if (socket_connect(&fresh, &call->tunnel.peer, NULL) == IRON_OK) {
        socket_close(&udp->dtls.socket);
        udp->dtls.socket = fresh;
    }
}

void caller_advance(iron_udp *udp, iron_session *session)
{
    caller *self = &udp->caller;
    connection *attempt = &udp->connections[0];
    uint64_t now_us = udp->dtls.now_us;
    if (self->connected) {
        redial_if_silent(udp);
        return;
    }
    if (self->attempts == 0) {
        self->started_us = now_us;
        start_attempt(udp);
        return;
    }
    learn_from(self, &attempt->tunnel, now_us);
    if (is_stuck(self, &attempt->tunnel, now_us)) {
        connection_close(udp, session, attempt);
    }
    if (udp->dtls.socket.refused && !attempt->tunnel.key_sent) {
        self->refusals++;
        connection_close(udp, session, attempt);
        socket_close(&udp->dtls.socket);
    }
    if (now_us - self->started_us >= self->timeout_us || self->refusals >= REFUSALS_AN_ADDRESS * self->address_count) {
        give_up(udp);
    } else if (attempt->tunnel.state == TUNNEL_UNUSED && now_us - self->attempt_us >= PAUSE_US) {
        start_attempt(udp);
    }
}

void caller_open(iron_udp *udp, connection *opened)
{
    udp->caller.connected = true;
    connection_link(udp, opened, udp->caller.link);
}
