/* The UDP driver: carries a session over IPv4 or IPv6, inside DTLS. It is a library of its own, libironstep-udp. A
 * driver serves one session, from one thread at a time, and never blocks but where this says so. Each turn is:
 *
 *     uint64_t now_us = iron_udp_now_us();
 *     if (iron_udp_receive(udp, session, now_us, &error) != IRON_OK) ...
 *     iron_session_update(session, now_us);
 *     iron_udp_send(udp, session);
 *
 * Whoever has the invite may join, so keep it out of logs, replays and reports. */
#ifndef IRONSTEP_UDP_H
#define IRONSTEP_UDP_H

#include "session.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct iron_udp iron_udp;

typedef struct iron_udp_options {
    size_t size;
    iron_allocator allocator; /* for the driver itself. OpenSSL has its own */

    /* Where to listen: "HOST", "HOST:PORT", "[IPV6]:PORT" or "PORT". The default is 127.0.0.1, and a free port.
     * "0.0.0.0" is every IPv4 address of this machine, and "::" every address.
     * A peer that joins listens only in a match that can be taken over. Its default is the local address from which it
     * reaches the host. */
    const char *address;

    /* What the invite names, in the same forms, if that differs: a DNS name, or the outside of a NAT. May be NULL. */
    const char *public_address;

    uint32_t connect_timeout_ms; /* for the handshake, from the first iron_udp_receive. Default 10,000 */
} iron_udp_options;

/* Sets the defaults. `size` is sizeof *options. */
IRON_API void iron_udp_options_init(iron_udp_options *options, size_t size);

/* For a sequencer: opens a socket, and makes an invite with a new random key. `options` may be NULL. This and
 * iron_udp_connect block while they look up a host name. */
IRON_API iron_result iron_udp_listen(const iron_udp_options *options, iron_udp **udp, iron_error *error);

/* For a player or a spectator. The handshake happens in iron_udp_receive. `options` may be NULL. */
IRON_API iron_result iron_udp_connect(const char *invite_text, const iron_udp_options *options, iron_udp **udp,
                                      iron_error *error);

/* Tells each peer that its connection is closed. */
IRON_API void iron_udp_destroy(iron_udp *udp);

typedef struct iron_udp_info {
    const char *invite;         /* "ironstep://HOST:PORT/KEY". After a takeover, it and `address` name the new host */
    const char *address;        /* "HOST:PORT": where it listens, or whom it calls */
    uint32_t connections;       /* that have proved the key, and are open now */
    uint64_t refused_datagrams; /* that did nothing: malformed, forged, repeated, or from a stranger */
} iron_udp_info;

/* Valid as long as the driver, and always up to date. */
IRON_API const iron_udp_info *iron_udp_describe(const iron_udp *udp);

/* Gives the session what has arrived, and opens and closes its links. It fails if the socket breaks, the handshake
 * runs out of time or a peer cannot listen for a takeover, never over anything received, and then fails in the same way
 * for good. */
IRON_API iron_result iron_udp_receive(iron_udp *udp, iron_session *session, uint64_t now_us, iron_error *error);

/* Sends all that the session has to send. */
IRON_API void iron_udp_send(iron_udp *udp, iron_session *session);

/* Blocks until a datagram or a signal arrives, or the time is up. For a loop that nothing else paces. */
IRON_API void iron_udp_wait(const iron_udp *udp, uint64_t timeout_us);

/* A clock that never goes back. */
IRON_API uint64_t iron_udp_now_us(void);

/* Gives session options a new `nonce`, and the `token` for a seat in this driver's match. The token comes from the file
 * `token_path`, which is made, for its owner's eyes only, if it is not there. A process that restarts with the same
 * file and invite gets its seat back; no two players of one match may share a file. With NULL the token is random. */
IRON_API iron_result iron_udp_identify(const iron_udp *udp, const char *token_path, iron_session_options *options,
                                       iron_error *error);

#ifdef __cplusplus
}
#endif

#endif
