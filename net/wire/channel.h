/* One end of a connection: a stream and two lanes in each direction, and when to send. The stream goes in rounds,
 * about one a tick. A round has what is new, what the two rounds before it had, and parity of older bytes, so a loss
 * costs a tick and not a round trip, and the rate does not depend on the round trip. The receiver asks for whatever is
 * missing even so. When a queue builds on the link, rounds are fewer and repeat less, and the lanes slow down. */
#ifndef NET_WIRE_CHANNEL_H
#define NET_WIRE_CHANNEL_H

#include "net/wire/lane.h"
#include "net/wire/reassembly.h"

enum {
    CHANNEL_IDLE_US = 100000,    /* between datagrams when there is nothing to say, and between repeats of a greeting */
    CHANNEL_GIVE_UP_US = 2000000 /* after this much silence, an end or an inquiry stops waiting for a peer */
};

/* How many rounds carry each byte as it is. A link that needs repairs and has no queue gets more, for a while. */
enum { CHANNEL_LEAST_COPIES = 3, CHANNEL_MOST_COPIES = 6 };

/* The part of the stream that the receiver has asked for again. */
typedef struct channel_repair {
    uint64_t cursor, end;
    uint32_t passes_left;
    uint64_t sent_us;
} channel_repair;

typedef struct channel {
    uint64_t send_key, receive_key;
    bool direct;      /* both ends are in this session, so nothing is lost or late */
    uint32_t tick_us; /* the length of a tick */
    uint64_t heard_us, sent_us;

    const outbox *out;
    uint64_t acked, sent; /* offsets in `out` */
    uint64_t cursor;      /* where this round's next datagram starts */
    uint32_t round_left;
    bool round_begins;
    uint32_t extra_copies;
    uint64_t rounds[CHANNEL_MOST_COPIES]; /* `sent` as each of the latest rounds began, the newest first */
    parity round_parity;                  /* for the first datagram of this one */
    size_t most_parity;
    channel_repair repair;
    congestion traffic;

    inbox in;
    reassembly arriving;
    bool owes_ack;

    lane_sender senders[WIRE_LANES];
    lane_receiver receivers[WIRE_LANES];
} channel;

/* A data datagram that has passed its check. `rest` is its status, if it has one, and then bytes of the stream. */
typedef struct channel_data {
    bool has_status;
    uint64_t ack, missing; /* the sender lacks some of the `missing` bytes from `ack` on */
    parity sum;            /* its `end` is the offset of the datagram's bytes */
    reader rest;
} channel_data;

/* Forgets the last connection. The sequencer's end reads from 0 and writes from `offset`, and the peer's the reverse.
 */
void channel_restart(channel *self, bool at_sequencer, uint64_t key, uint64_t offset);

/* Whether a data datagram should go now. `urgent` means that a status is waiting. */
bool channel_data_due(channel *self, uint64_t now_us, bool urgent);

/* Whether that datagram is the first of its round, the only one that may have a status. */
bool channel_round_begins(const channel *self);

writer channel_begin_data(const channel *self, uint8_t datagram[IRON_MAX_DATAGRAM], bool has_status);
size_t channel_finish_data(channel *self, writer *out);

/* Opening changes nothing, so that the caller can check the status first. */
bool channel_open_data(const channel *self, const uint8_t *datagram, size_t size, channel_data *data);
void channel_take_data(channel *self, const channel_data *data, uint64_t now_us);

/* Writes a receipt or a piece, if one is due. */
size_t channel_send_lanes(channel *self, uint64_t now_us, uint32_t rtt_us, uint8_t datagram[IRON_MAX_DATAGRAM]);

bool channel_open_piece(const channel *self, const uint8_t *datagram, size_t size, lane_number *lane,
                        lane_piece *piece);
bool channel_take_receipt(channel *self, const uint8_t *datagram, size_t size, uint64_t now_us);

#endif
