/* Puts a stream together from datagrams that are lost and reordered, and fills its gaps from their parity.
 *
 * Parity is four blocks of the stream, of one size, XORed together. The first ends where the datagram's own bytes
 * begin, and the others lie 2, 5 and 9 blocks before it. A receiver that lacks a byte in only one of them works it out.
 * It usually has the three older blocks, so parity is as good as a plain copy of the first. And since the blocks move
 * along with the stream, a gap that a longer run of losses has left is filled as the older ones pass over it. */
#ifndef NET_WIRE_REASSEMBLY_H
#define NET_WIRE_REASSEMBLY_H

#include "net/wire/stream.h"

enum {
    REASSEMBLY_WINDOW = 8192, /* a sender stays within this many bytes of what is acknowledged */
    PARITY_MAX_SIZE = 320
};

typedef struct parity {
    uint64_t first, end; /* it covers nothing outside these offsets, and its first block ends at `end` */
    size_t size;         /* of a block; 0 for no parity */
    const uint8_t *bytes;
} parity;

/* The last REASSEMBLY_WINDOW bytes before `end`, in a ring, with a bit for each that has arrived. */
typedef struct reassembly {
    uint64_t end; /* the furthest offset that the sender is known to have reached */
    uint8_t bytes[REASSEMBLY_WINDOW];
    uint8_t arrived[REASSEMBLY_WINDOW / 8];
} reassembly;

/* Writes the `size` bytes of the parity that `shape` describes. */
void parity_write(writer *out, const outbox *stream, const parity *shape);

/* Takes a datagram's bytes, which begin at `sum->end`, and its parity. They must end within the window of `in->end`.
 * Then moves all that follows on, and fits, into the inbox. */
void reassembly_add(reassembly *self, inbox *in, const parity *sum, const uint8_t *bytes, size_t size);

/* How far it is from `in->end` to the end of the last gap. It is 0 if the inbox waits only for room. */
uint64_t reassembly_missing(const reassembly *self, const inbox *in);

#endif
