/* The half of a session that joins a sequencer and simulates. This module keeps the connection: it repeats a hello
 * until it is welcomed, loads a snapshot if the match has begun, exchanges statuses, and says goodbye. play.h does
 * the rest. */
#ifndef NET_PEER_PEER_H
#define NET_PEER_PEER_H

#include "net/peer/evidence.h"
#include "net/peer/pace.h"
#include "net/peer/packer.h"
#include "net/wire/channel.h"

enum {
    PEER_TURNS = 256,        /* above MAX_WINDOW + MAX_DELAY */
    PEER_HASHES = 1024,      /* kept until the sequencer has them */
    PEER_OUTBOX_SIZE = 16384 /* the least; a peer with many seats has more */
};

typedef enum peer_state { PEER_GREETING, PEER_LOADING, PEER_PLAYING, PEER_LEAVING, PEER_DONE } peer_state;

/* One of the seats that this peer plays. */
typedef struct local_player {
    int32_t seat; /* -1 until the peer is admitted */
    iron_input input, input_sent;
    uint32_t presses; /* buttons that went down since input was last taken */
    command_queue commands;
    uint32_t command_debt;       /* how far its commands have lately been over its share of a frame */
    seat_turn turns[PEER_TURNS]; /* a ring, by tick */
} local_player;

typedef struct peer {
    session_core *core;
    peer_state state;
    iron_link_info link_info;
    wire_welcome welcome;
    bool has_new_welcome, has_snapshot; /* for the next update to act on */
    wire_close ending;                  /* the next update ends the session if this has a reason */
    uint64_t cookie;
    uint64_t greet_us, leave_us;
    iron_result failure;     /* why it could not start */
    uint32_t farewells_left; /* byes still to send once it is done, since some may be lost */

    bool detached;    /* these two as reconnect.h has it: it greets nobody */
    bool was_playing; /* it greets, and its world is that at the end of its log */

    channel channel;
    outbox out;
    sequencer_status status; /* the latest */
    uint64_t status_serial, status_us;
    bool owes_status;
    pace pacing;
    uint64_t stalled; /* in millionths of a tick */

    predictor predictor;
    iron_frame frame; /* the last confirmed */
    bool caught_up;   /* it has come near enough to the present to give input */
    bool game_ended;
    bool awaits_start;                 /* its world is not shown or recorded until it is known who starts in it */
    int64_t hashes_sent, hashes_acked; /* counts of ticks */
    uint32_t hashes[PEER_HASHES];

    local_player *locals, *locals_end; /* in the order of their seats */
    iron_tick input_tick;              /* the last that has their input */

    packer snapshot; /* coming or going */
    evidence evidence;
    byte_buffer case_bytes;
} peer;

iron_result peer_create(session_core *core, bool direct, peer **created, iron_error *error);
void peer_destroy(peer *self);

bool peer_receive(peer *self, const uint8_t *datagram, size_t size);
size_t peer_send(peer *self, uint8_t datagram[IRON_MAX_DATAGRAM]);

/* What it has for the lobby, which goes after the match's datagrams. */
size_t peer_send_lobby(peer *self, uint8_t datagram[IRON_MAX_DATAGRAM]);

/* Begins an update, which play.h continues: acts on what has arrived about the connection. */
void peer_prepare(peer *self);

void peer_leave(peer *self);

/* Ends the session in the next update, after what has arrived is played. */
void peer_lose(peer *self, iron_end_reason reason, const char *text);

/* Ends it now. Only during an update, since that is when events are reported. */
void peer_finish(peer *self, iron_end_reason reason, const char *text);

#endif
