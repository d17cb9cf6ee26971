/* The input of a chunk, which is a few seconds of ticks. Frames are stored column by column, each seat's buttons and
 * axes as runs of equal values, since input seldom changes. Joins, leaves and commands are rare, and go in a list. */
#ifndef REPLAY_FORMAT_COLUMNS_H
#define REPLAY_FORMAT_COLUMNS_H

#include "replay/format/part.h"

typedef struct column_writer {
    uint32_t capacity, ticks;
    uint64_t seats;     /* with any input; the rows of the others hold nothing */
    uint64_t joins;     /* of every tick */
    iron_input *inputs; /* [seat][tick] */
    writer lengths, values, extras;
} column_writer;

/* False if the allocator refuses. Release it either way. */
bool column_writer_init(column_writer *self, const iron_allocator *allocator, uint32_t capacity);
void column_writer_release(column_writer *self, const iron_allocator *allocator);
void column_writer_add(column_writer *self, const iron_frame *frame);

/* Whether another frame might not fit. */
bool column_writer_full(const column_writer *self);

/* Writes an inputs part, and starts afresh. */
iron_result column_writer_flush(column_writer *self, part_writer *parts, iron_tick first_tick, iron_error *error);

typedef struct column_summary {
    iron_tick first_tick;
    uint32_t ticks;
    uint64_t seats, joins;
} column_summary;

/* Reads what an inputs part begins with. */
column_summary column_summary_read(reader *in);

/* All zero is empty. */
typedef struct column_reader {
    column_summary summary;
    uint32_t seat_count;
    uint8_t seats[IRON_MAX_PLAYERS];
    byte_buffer rows;         /* of iron_input, [tick][seat_count] */
    byte_buffer extras;       /* as stored */
    byte_buffer extra_places; /* of uint32_t, for each tick: where its extras start, or 0 */
    iron_frame frame;
} column_reader;

iron_result column_reader_load(column_reader *self, const part *found, const iron_allocator *allocator,
                               iron_error *error);
void column_reader_release(column_reader *self, const iron_allocator *allocator);

/* Fills `frame` for the tick that is `index` into the chunk, and returns it. */
const iron_frame *column_reader_frame(column_reader *self, uint32_t index);

#endif
