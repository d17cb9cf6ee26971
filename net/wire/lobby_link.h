/* One end of the lobby's connection: a reliable stream of records in each direction. It is apart from the match's
 * channel, so a resync does not disturb it and no frame ever waits behind a message. Nothing here is urgent, so each
 * byte is sent once, at a rate that the caller sets, and again only if it is not acknowledged in time. */
#ifndef NET_WIRE_LOBBY_LINK_H
#define NET_WIRE_LOBBY_LINK_H

#include "net/wire/stream.h"

enum {
    LOBBY_OUTBOX_SIZE = 8192,
    LOBBY_INBOX_SIZE = 4096,
    LOBBY_RECORD_SIZE = IRON_MAX_MESSAGE + 16, /* no record is longer, with its head */
    LOBBY_SLOTS = 144                          /* above the most links of a sequencer, and itself */
};

/* It points into itself, so it cannot be moved. */
typedef struct lobby_link {
    uint64_t send_key, receive_key;
    outbox out;
    uint64_t acked, cursor, sent; /* offsets in `out`: acknowledged; to send next; the furthest ever sent */
    uint64_t messages_end;        /* and the end of the last message */
    uint64_t next_us;             /* when the rate allows another datagram */
    uint64_t waiting_us;          /* since when an acknowledgement has been awaited */
    uint32_t timeouts;            /* since the last one */
    inbox in;
    bool owes_ack;
    uint8_t out_bytes[LOBBY_OUTBOX_SIZE], in_bytes[LOBBY_INBOX_SIZE];
} lobby_link;

typedef struct lobby_message {
    uint32_t from; /* 0 on its way up: the sequencer knows who sent it */
    uint32_t to;   /* a peer's id, or IRON_EVERYONE */
    const uint8_t *data;
    size_t size;
} lobby_message;

/* Who is at one of the sequencer's links. */
typedef struct lobby_entry {
    uint32_t slot;
    uint32_t id; /* 0 for nobody */
    iron_role role;
    uint64_t seats;
    char name[WIRE_NAME_SIZE];
} lobby_entry;

/* Empties both streams. `key` seeds the check of what this end sends, and its complement that of what it receives. */
void lobby_link_restart(lobby_link *self, uint64_t key);

/* How many more bytes of records it can hold. */
size_t lobby_link_room(const lobby_link *self);

/* Whether the other end has every message. */
bool lobby_link_delivered(const lobby_link *self);

/* Both need room for LOBBY_RECORD_SIZE. An entry is written as an order, and a message as the other kind of record. */
void lobby_link_add_message(lobby_link *self, const lobby_message *message);
void lobby_link_add_entry(lobby_link *self, const lobby_entry *entry);
bool lobby_read_message(reader *in, lobby_message *message);
bool lobby_read_entry(reader *in, lobby_entry *entry);

/* `rate` is in bytes a second, with IRON_DATAGRAM_OVERHEAD. */
size_t lobby_link_send(lobby_link *self, uint64_t now_us, uint32_t rtt_us, uint32_t rate,
                       uint8_t datagram[IRON_MAX_DATAGRAM]);
bool lobby_link_receive(lobby_link *self, uint64_t now_us, const uint8_t *datagram, size_t size);

/* Moves what fits between two ends that are in one session. */
void lobby_link_carry(lobby_link *from, lobby_link *to);

#endif
