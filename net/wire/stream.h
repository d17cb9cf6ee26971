/* The two reliable byte streams of a connection, and the records in them. The sequencer sends everyone the same
 * confirmed stream: a frame for each tick, with orders in between, such as "send a snapshot". A player sends back
 * its turns, each its input and commands for one tick. A sender keeps its latest bytes in an outbox, and a receiver
 * gathers them in an inbox until a record is whole. */
#ifndef NET_WIRE_STREAM_H
#define NET_WIRE_STREAM_H

#include "net/wire/wire.h"

enum {
    STREAM_SEAT_COMMANDS = 8,   /* the most that a seat sends in one tick */
    STREAM_TURN_SIZE = 512,     /* no record of one seat's tick is longer */
    STREAM_RECORD_SIZE = 16384, /* and no record at all */
    STREAM_LOG_SIZE = 262144,   /* how much of the confirmed stream is kept */
    STREAM_HEAD_SIZE = 3
};

/* A ring that holds the latest `capacity` bytes, a power of two. */
typedef struct outbox {
    uint8_t *data;
    size_t capacity;
    uint64_t end;
} outbox;

/* The bytes that have arrived and are not yet taken. */
typedef struct inbox {
    uint8_t *data;
    size_t capacity, first, last;
    uint64_t end;
} inbox;

typedef struct stream_record {
    bool is_order;
    reader body;
    size_t size; /* with its head */
} stream_record;

typedef enum order_kind {
    ORDER_SNAPSHOT = 1, /* from `first`. Every seat's whole input follows, so that a reader can start here */
    ORDER_EVIDENCE = 2, /* of tick `value`, from `first` and `second` */
    ORDER_END = 3,      /* `value` is an iron_end_reason */
    ORDER_SKIP = 4,     /* upwards: the player gives no input for the next `value` ticks */
    ORDER_START = 5, /* after a manual start: the world is one of `value` players, and others join by its first frame */
    ORDER_ROSTER = 6 /* roster.h follows. `first` is the heir or 0, and `value` a fork's first tick plus 1 */
} order_kind;

typedef struct stream_order {
    order_kind kind;
    uint64_t id;            /* of the parcel that it asks for */
    uint64_t first, second; /* connections */
    int64_t value;
} stream_order;

/* One seat's share of a tick. */
typedef struct seat_turn {
    iron_input input;
    uint32_t command_count;
    iron_command commands[STREAM_SEAT_COMMANDS];
} seat_turn;

void outbox_add_record(outbox *box, bool is_order, const writer *body);
void outbox_copy(const outbox *box, uint64_t offset, uint8_t *bytes, size_t size);

/* Keeps what is new, follows on and fits. */
void inbox_add(inbox *box, uint64_t offset, const uint8_t *bytes, size_t size);

/* False until the next record is whole. One that never can be comes back with a body that has failed. */
bool inbox_peek(const inbox *box, stream_record *record);
void inbox_drop(inbox *box, const stream_record *record);

/* Input is written as its change from `before`, and read over what the frame or the turn held. */
void stream_write_inputs(writer *out, const iron_input *before, const iron_input *inputs, uint32_t seats);
void stream_write_frame(writer *out, const iron_input *before, const iron_frame *frame, uint32_t seats);
bool stream_read_frame(reader *in, iron_frame *frame, uint32_t seats);

void stream_write_turn(writer *out, uint32_t seat, const iron_input *before, const seat_turn *turn);

/* Whatever seat the bytes claim, the turn is that of `seat`. */
bool stream_read_turn(reader *in, uint32_t seat, seat_turn *turn);

void stream_write_order(writer *out, const stream_order *order);
void stream_read_order(reader *in, stream_order *order);

#endif
