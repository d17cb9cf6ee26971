/* A lane carries a parcel: bytes too many for a datagram, such as a snapshot. It runs beside the stream, so that
 * input is not held up. The sender cuts the parcel into pieces and paces them, the receiver sends receipts for those
 * that it has, and only the lost ones go again. The pace gives way to a queue sooner than the stream does. */
#ifndef NET_WIRE_LANE_H
#define NET_WIRE_LANE_H

#include "net/wire/congestion.h"
#include "net/wire/wire.h"

typedef enum lane_number { LANE_SNAPSHOT = 0, LANE_EVIDENCE = 1 } lane_number;

enum { LANE_WINDOW = 64 };

/* Every piece below `base` has arrived, and piece base + n if bit n of `mask` is set. */
typedef struct lane_progress {
    uint64_t id; /* of the parcel; 0 for none. Later parcels have higher ones */
    uint64_t base, mask;
} lane_progress;

typedef struct lane_piece {
    uint64_t id, total, index;
    const uint8_t *bytes;
    size_t size;
} lane_piece;

typedef struct lane_sender {
    lane_progress progress;
    const uint8_t *data;
    size_t size;
    uint64_t unsent;     /* the first piece that has never gone */
    uint64_t next_us;    /* the pace allows nothing before this */
    uint64_t gap_us;     /* between pieces */
    uint64_t careful_us; /* a shorter gap than this may build a queue */
    bool in_queue;
    uint32_t allowance; /* earned by receipts, and spent on pieces */
    uint64_t sent_us[LANE_WINDOW];
    uint64_t timed; /* a bit for each of those whose piece has gone just once */
} lane_sender;

typedef struct lane_receiver {
    lane_progress progress;
    uint8_t *data; /* NULL if the parcel is not wanted: its pieces are then acknowledged and dropped */
    uint64_t size;
    bool owes_receipt;
} lane_receiver;

/* `data` must stay as it is until the lane is idle, or is given another parcel. */
void lane_send(lane_sender *lane, uint64_t id, const uint8_t *data, size_t size);
void lane_cancel(lane_sender *lane);
bool lane_idle(const lane_sender *lane);

/* Writes a piece if one is due. A `resend_us` of 0 is for a link that loses nothing, and needs no pace. */
bool lane_write_piece(lane_sender *lane, uint64_t now_us, uint64_t resend_us, const congestion *traffic, writer *out);
bool lane_read_receipt(lane_sender *lane, reader *in, congestion *traffic, uint64_t now_us);

bool lane_read_piece(reader *in, lane_piece *piece);

/* Starts on the parcel that `piece` belongs to. `data`, unless it is NULL, has room for its total. */
void lane_expect(lane_receiver *lane, const lane_piece *piece, uint8_t *data);

/* True if this piece completes the parcel. Those of other parcels are ignored. */
bool lane_take_piece(lane_receiver *lane, const lane_piece *piece);
bool lane_write_receipt(lane_receiver *lane, writer *out);

#endif
