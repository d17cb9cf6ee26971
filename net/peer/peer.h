/* The half of a session that joins a sequencer and simulates. peer.c keeps the connection, and play.c the match. */
#ifndef NET_PEER_PEER_H
#define NET_PEER_PEER_H

#include "net/peer/pace.h"
#include "net/peer/predictor.h"
#include "net/wire/channel.h"

enum {
    PEER_TURNS = 256,   /* above MAX_WINDOW + MAX_DELAY */
    PEER_HASHES = 1024, /* kept until the sequencer has them */
    PEER_OUTBOX_SIZE = 16384
};

typedef enum peer_stage { PEER_GREETING, PEER_LOADING, PEER_PLAYING, PEER_LEAVING, PEER_DONE } peer_stage;

typedef struct peer {
    net_context *context;
    peer_stage stage;
    iron_link_info link_info;
    wire_welcome welcome;
    bool has_new_welcome, has_snapshot; /* for the next update to act on */
    wire_close ending;                  /* likewise, once it has a reason */
    uint64_t cookie;
    uint64_t greet_us, leave_us;
    iron_result failure; /* why it could not start */
    uint32_t farewells_left;

    channel link;
    outbox out;
    sequencer_status status; /* the latest */
    uint64_t status_serial, status_us;
    bool owes_status;
    pace pacing;
    uint64_t stalled; /* in millionths of a tick */

    timeline line;
    iron_frame frame; /* the last confirmed */
    bool caught_up, game_ended;
    int64_t hashes_sent, hashes_acked; /* counts of ticks */
    uint32_t hashes[PEER_HASHES];

    iron_input input, input_sent;
    uint32_t presses; /* buttons that went down since input was last taken */
    command_queue commands;
    iron_tick input_tick; /* the last that has its input */
    seat_turn *turns;     /* a ring, by tick */

    byte_buffer snapshot; /* coming or going */
    byte_buffer evidence, case_bytes;
} peer;

iron_result peer_create(net_context *context, bool direct, peer **created, iron_error *error);
void peer_destroy(peer *self);

bool peer_receive(peer *self, const uint8_t *datagram, size_t size);
size_t peer_send(peer *self, uint8_t datagram[IRON_MAX_DATAGRAM]);

/* An update is these in order: peer_prepare, play_confirm, play_sample, play_predict. A host lets its sequencer answer
 * the sample, and confirms again, before it predicts. */
void peer_prepare(peer *self);
void play_confirm(peer *self);
void play_sample(peer *self);
void play_predict(peer *self, uint64_t elapsed_us);

void peer_leave(peer *self);

/* Ends the session in the next update, after what has arrived is played. */
void peer_lose(peer *self, iron_end_reason reason, const char *text);

/* Ends it now. Only during an update, since that is when events are reported. */
void peer_finish(peer *self, iron_end_reason reason, const char *text);

#endif
