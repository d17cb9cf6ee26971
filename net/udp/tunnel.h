/* A tunnel: one DTLS connection to one address. OpenSSL sees only the records that it is given, one at a time. */
#ifndef NET_UDP_TUNNEL_H
#define NET_UDP_TUNNEL_H

#include "net/udp/invite.h"
#include "net/udp/socket.h"

#include <openssl/types.h>

enum {
    MAX_DATAGRAM = 1200,
    RECORD_HEADER_SIZE = 13,
    RECORD_TAG_SIZE = 16,
    MAX_PAYLOAD = MAX_DATAGRAM - RECORD_HEADER_SIZE - RECORD_TAG_SIZE,
    HELLO_RANDOM_SIZE = 32
};

/* What all the tunnels of one socket share. */
typedef struct dtls {
    SSL_CTX *settings;
    struct bio_method_st *method;
    udp_socket socket;
    bool is_server;
    uint8_t key[KEY_SIZE];
    uint8_t cookie_secret[32];
    uint64_t now_us;
} dtls;

typedef struct record {
    const uint8_t *data; /* from its header on */
    size_t size;
    uint8_t type;
    bool encrypted;
} record;

typedef enum tunnel_state { TUNNEL_UNUSED, TUNNEL_HANDSHAKING, TUNNEL_OPEN, TUNNEL_ENDED } tunnel_state;

/* OpenSSL points to it, so it must not move while in use. */
typedef struct tunnel {
    tunnel_state state;
    dtls *shared;
    SSL *ssl;
    address peer;
    const record *incoming;
    uint64_t started_us;
    uint64_t answered_us;   /* when the peer last took the handshake a step further; until then, `started_us` */
    uint64_t round_trip_us; /* the wait for that answer */
    const char *refusal;    /* why the handshake failed, if OpenSSL said */
    bool wrote;             /* in answer to the latest record */
    bool key_sent;          /* the client has come far enough to prove its key */
} tunnel;

/* Writes `error` from the thread's queue of OpenSSL errors, and empties the queue. */
iron_result fail_in_openssl(const char *action, iron_error *error);

iron_result random_fill(void *bytes, size_t size, iron_error *error);

/* Fails if this machine's OpenSSL would refuse every handshake. The caller then sets the key and the socket. Stop it
 * whether or not it started. */
iron_result dtls_start(dtls *self, bool is_server, iron_error *error);
void dtls_stop(dtls *self);

/* Takes the next record off the front of a datagram. False at its end, or at anything that no peer of ours sends. */
bool record_next(record *next, const uint8_t **datagram, size_t *size);

/* The random bytes that tell one attempt to connect from another, or NULL if it is no ClientHello. */
const uint8_t *record_hello_random(const record *hello);

/* A client sends its hello. False if OpenSSL is out of memory. */
bool tunnel_start(tunnel *self, dtls *shared, const address *peer);

/* Tells the peer, if the tunnel is open, and leaves it unused. */
void tunnel_stop(tunnel *self);

typedef enum hello_outcome { HELLO_REFUSED, HELLO_CHALLENGED, HELLO_ADMITTED } hello_outcome;

/* Gives a hello to a server's tunnel that has no peer yet. Without a good cookie it answers with one, and remembers
 * nothing. It ends the tunnel if OpenSSL says that it is no longer fit for use. */
hello_outcome tunnel_admit(tunnel *self, const address *from, const record *hello);
bool tunnel_began_with(const tunnel *self, const uint8_t hello_random[HELLO_RANDOM_SIZE]);

/* Returns the size of the payload that the record held, or 0. It may change the state. */
size_t tunnel_receive(tunnel *self, const record *incoming, uint8_t payload[MAX_PAYLOAD]);
void tunnel_send(tunnel *self, const void *payload, size_t size);

/* Repeats what a handshake has had no answer to, and ends one that has had none for 20 s. */
void tunnel_tick(tunnel *self);

#endif
