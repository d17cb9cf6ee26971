/* The UDP driver carries a session's datagrams. It has one socket, and a connection for each peer: a DTLS tunnel,
 * paired with one of the session's links once the peer has proved the invite's key. Each turn hands what has arrived
 * to its tunnel, and what that decrypts to the session. listener.h takes connections, and caller.h makes one.
 * branches.h does both at once, for taking over. */
#ifndef NET_UDP_DRIVER_H
#define NET_UDP_DRIVER_H

#include "net/udp/tunnel.h"

#include <ironstep/udp.h>

enum { MAX_LINKS = 192, MAX_HANDSHAKES = 64, MAX_CONNECTIONS = MAX_LINKS + MAX_HANDSHAKES + 1, NO_LINK = -1 };

typedef struct connection {
    tunnel tunnel;
    int32_t link; /* the session's number for it once it is open, or NO_LINK */
    bool greeted; /* the session has accepted the peer */
    uint64_t heard_us;
} connection;

typedef struct listener {
    connection *challenger; /* answers hellos from every address, and becomes the first one with a good cookie */
    uint32_t admitted;      /* in this turn */
    uint32_t trials;        /* of records from unknown addresses, in this turn */
} listener;

typedef struct caller {
    address addresses[MAX_ADDRESSES];
    uint32_t address_count;
    uint32_t link; /* the session's number for the connection */
    uint32_t attempts;
    uint32_t refusals; /* attempts at which nothing was listening */
    uint64_t timeout_us, started_us, attempt_us;
    bool connected;
    uint64_t redial_us; /* the latest */
    uint32_t redials;   /* since the host was last heard */

    /* What the attempts have learnt, to say why they failed. */
    uint64_t round_trip_us; /* 0 if the host has never answered */
    bool key_ignored;       /* the host had time to answer the key, and did not */
    const char *handshake_refusal;
} caller;

typedef struct branches {
    char address[ADDRESS_TEXT_SIZE], public_address[ADDRESS_TEXT_SIZE]; /* the options of a peer that joins, or "" */
    bool has_address;                                                   /* the session has been given its own */
    uint64_t invite_epoch;
    iron_udp *listener;
    iron_udp *calls[IRON_MAX_OUTGOING_LINKS];
    uint64_t retry_us[IRON_MAX_OUTGOING_LINKS];
} branches;

struct iron_udp {
    iron_udp_info info;
    iron_udp_info *totals; /* where it counts: its own, or a branch's root's */
    iron_allocator allocator;
    iron_error failure;
    dtls dtls;
    listener listener;
    caller caller;
    branches branches;
    endpoint place; /* that it calls, or at which others reach it */
    char invite_text[INVITE_TEXT_SIZE];
    char address_text[ADDRESS_TEXT_SIZE];
    connection *by_link[MAX_LINKS + IRON_MAX_OUTGOING_LINKS];
    uint32_t connection_count; /* none past this has been used */
    connection connections[MAX_CONNECTIONS];
};

/* Makes a driver with no socket yet, and the options in force. */
iron_result driver_create(const iron_udp_options *given, bool is_server, iron_udp_options *options, iron_udp **udp,
                          iron_error *error);

/* Hands a driver to the caller if `result` is IRON_OK, and destroys it otherwise. */
iron_result driver_finish(iron_udp *self, iron_result result, iron_udp **udp);

/* Sets the invite to this place and the driver's key. */
void driver_write_invite(iron_udp *udp, const endpoint *place);

/* The parts of iron_udp_receive and iron_udp_send that are for one socket. */
void driver_receive(iron_udp *udp, iron_session *session, uint64_t now_us);
void driver_close_finished_links(iron_udp *udp, iron_session *session);

/* NULL if there is no room or no memory. */
connection *connection_start(iron_udp *udp, const address *peer);
void connection_close(iron_udp *udp, iron_session *session, connection *self);

/* Offers a record to a connection, and what it holds to the session. False if it did nothing. */
bool connection_deliver(iron_udp *udp, iron_session *session, connection *to, const record *incoming);

/* Gives a connection that has just opened its link. */
void connection_link(iron_udp *udp, connection *self, uint32_t link);

/* The connection to `peer` that is in `state`, or NULL. An address has at most one open, and one in a handshake. */
connection *connection_find(iron_udp *udp, const address *peer, tunnel_state state);

#endif
