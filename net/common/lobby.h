/* A session's own view of the lobby: who is there, and the messages of the last update. Every role has one, a relay
 * too. All that it knows comes down one link from the sequencer's switchboard (net/sequencer/switchboard.h). */
#ifndef NET_COMMON_LOBBY_H
#define NET_COMMON_LOBBY_H

#include "net/wire/lobby_link.h"

enum { LOBBY_UPDATE_MESSAGES = 64 }; /* the rest wait for the next update */

typedef struct lobby_peer {
    lobby_entry entry;
    iron_peer_info info; /* its name points into the entry */
} lobby_peer;

typedef struct received_message {
    lobby_peer sender; /* a copy, since it may have gone by the end of the update */
    iron_message_info info;
} received_message;

typedef struct lobby {
    uint32_t own_id; /* 0 until the session is admitted */
    lobby_link link;
    uint32_t peer_count, peer_changes, message_count;
    lobby_peer peers[LOBBY_SLOTS]; /* by id */
    received_message messages[LOBBY_UPDATE_MESSAGES];
    char bodies[LOBBY_INBOX_SIZE]; /* each with a terminator, which is shorter than the head that it had in the inbox */
} lobby;

/* Follows a welcome. Another `key` than the last means another lobby, in which all starts afresh. What was posted
 * before the first is kept. */
void lobby_connect(lobby *self, uint64_t key, uint32_t own_id);

/* Forgets the last update's messages, and reads what has arrived. False if that is malformed. */
bool lobby_update(lobby *self);

/* NULL if nobody has that id. */
const lobby_peer *lobby_find(const lobby *self, uint32_t id);

#endif
