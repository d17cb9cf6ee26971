/* A host and its guests in one process, over real sockets on loopback, with a clock that the test turns. */
#ifndef TESTS_SUPPORT_UDP_RIG_H
#define TESTS_SUPPORT_UDP_RIG_H

#include "net/udp/invite.h"
#include "net/udp/socket.h"

#include <ironstep/udp.h>

enum { RIG_PEERS = 6, TAP_KEEPS = 400, TAP_DATAGRAM = 2048, TURN_US = 4000 };

typedef struct rig_peer {
    iron_udp *udp;
    iron_session *session;
    const iron_session_info *info;
    iron_error failure;
} rig_peer;

typedef struct datagram {
    uint8_t bytes[TAP_DATAGRAM];
    size_t size;
    bool to_host;
    uint64_t due_us;
} datagram;

/* Stands between a guest and the host. Each takes it for the other, so what it sends seems to come from them. */
typedef struct rig_tap {
    udp_socket front, back;
    address guest, host;
    char invite[INVITE_TEXT_SIZE];
    datagram kept[TAP_KEEPS]; /* the first that passed */
    uint32_t passed;
    uint16_t dead_port;     /* the guest's datagrams from this port are lost */
    uint32_t lose;          /* the number, from 1, of one datagram to lose */
    uint64_t round_trip_us; /* above 0, each datagram waits in `delayed` for half of this */
    datagram delayed[TAP_KEEPS];
    uint32_t delayed_count, released_count;
    size_t largest;
    uint64_t guest_data_bytes, guest_data_datagrams; /* those that carry the session */
} rig_tap;

typedef struct udp_rig {
    iron_rules *rules;
    rig_peer peers[RIG_PEERS];
    rig_peer *host;
    rig_tap tap;
    uint64_t now_us;
    uint32_t connect_timeout_ms; /* of those who join; 0 for the default */
    bool paced;                  /* turns take real time, which OpenSSL's timers need */
} udp_rig;

/* For cmocka_unit_test_setup_teardown. */
int rig_setup(void **state);
int rig_teardown(void **state);

/* Starts the host of a match for two with a seat to spare, and the tap. False if it cannot listen there. */
bool rig_host(udp_rig *rig, const char *listen);

/* `token_path` may be NULL. */
rig_peer *rig_join(udp_rig *rig, const char *invite_text, const char *token_path, int32_t seat);

/* Ends a peer as a crash would, so far as the host can tell. It must have joined through the tap. */
void rig_crash(udp_rig *rig, rig_peer *peer);
void rig_remove(rig_peer *peer);

void rig_turn(udp_rig *rig);

/* Turns until the condition holds, and fails if it never does. */
#define rig_turn_until(rig, condition)                                                                                 \
    for (int turns = 0; !(condition); turns++) {                                                                       \
        if (turns == 20000) {                                                                                          \
            fail_msg("never: %s", #condition);                                                                         \
        }                                                                                                              \
        rig_turn(rig);                                                                                                 \
    }

/* Plays a second more, ends the match, and checks that the guest has the host's state and was never disturbed. */
void rig_finish(udp_rig *rig, rig_peer *guest);

/* Sends bytes as if from the guest, or from the host. */
void tap_inject(rig_tap *tap, bool to_host, const void *bytes, size_t size);

/* Gives the guest's side a new port, as a NAT may. */
void tap_move(rig_tap *tap);

#endif
