#include "net/udp/driver.h"

#include "base/error.h"

#include <openssl/crypto.h>
#include <string.h>

enum { PAUSE_US = 200000, REFUSALS_AN_ADDRESS = 5 };

static iron_result read_invite(iron_udp *self, const char *text, iron_error *error)
{
    invite given;
    iron_result result = invite_parse(&given, text, error);
    if (result == IRON_OK) {
        memcpy(self->dtls.key, given.key, KEY_SIZE);
        invite_format(&given, self->invite_text);
        endpoint_format(&given.place, self->address_text);
        result = endpoint_resolve(&given.place, self->caller.addresses, &self->caller.address_count, error);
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
    if (self->key_sent) {
        why = "it answers, but does not accept the invite's key. The invite is mistyped, or from an earlier match";
    } else if (self->refusals > 0) {
        why = "nothing is listening there. The match may be over";
    }
    (void)error_set(&udp->failure, IRON_ERROR_IO, "cannot join %s: %s", udp->address_text, why);
}

void caller_advance(iron_udp *udp, iron_session *session)
{
    caller *self = &udp->caller;
    connection *attempt = &udp->connections[0];
    uint64_t now_us = udp->dtls.now_us;
    if (self->connected) {
        return;
    }
    if (self->attempts == 0) {
        self->started_us = now_us;
        start_attempt(udp);
        return;
    }
    self->key_sent |= attempt->tunnel.key_sent;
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
    connection_link(udp, opened, 0);
}
