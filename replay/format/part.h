/* The container. A replay is a series of parts: the header, chunks of ticks (changes, inputs and hashes), keyframes,
 * marks of a fork, the end and an index. Each part is one checksummed zstd frame that holds a digest of the part before
 * it, so that one that is dropped, moved or altered is noticed. docs/internals/formats.md has the bytes. */
#ifndef REPLAY_FORMAT_PART_H
#define REPLAY_FORMAT_PART_H

#include <ironstep/replay.h>

#include "base/buffer.h"
#include "base/bytes.h"
#include "replay/budget.h"
#include "replay/format/zstd_context.h"

#define REPLAY_SIGNATURE "IRONSTEP"

enum {
    REPLAY_PLAIN_FORMAT = 1,
    REPLAY_FORMAT = 2, /* the newest, for a match in which an extension owns state */
    SIGNATURE_SIZE = 8,
    CHAIN_LINK_SIZE = 16,
    CHUNK_MAX_TICKS = 8192,
    KEYFRAME_REACH_TICKS = 65536, /* how far a verification runs on past a divergence */
    PART_MAX_SIZE = 256 << 20,
    PART_PREFIX_SIZE = 9,
    INDEX_CAPACITY = 4096
};

typedef enum part_kind {
    PART_HEADER = 'I', /* it has the signature in place of a prefix */
    PART_CHANGES = 'c',
    PART_INPUTS = 'i',
    PART_HASHES = 'h',
    PART_KEYFRAME = 'k',
    PART_FORK = 'f',
    PART_END = 'e',
    PART_INDEX = 'x'
} part_kind;

enum { END_REPAIRED = 1, END_MATCH_OVER = 2 };

/* Where a part starts, and the digest of the one before it. */
typedef struct part_place {
    uint64_t offset, previous;
} part_place;

/* ---- Writing ---- */

typedef struct part_piece {
    const void *data;
    size_t size;
    bool ends_block; /* what follows has other statistics, and gains from tables of its own */
} part_piece;

typedef struct part_writer part_writer;

/* Takes all its memory at once. NULL if the allocator refuses. `place` is where the first part will go. */
part_writer *part_writer_create(const iron_allocator *allocator, iron_write_function *write, void *user,
                                part_place place);
void part_writer_destroy(part_writer *self, const iron_allocator *allocator);

/* Calls a caller's function, and makes any failure an IRON_ERROR_IO with a message. */
iron_result part_send(iron_write_function *write, void *user, const void *bytes, size_t size, iron_error *error);

iron_result part_write(part_writer *self, part_kind kind, const part_piece *pieces, size_t count, iron_error *error);
iron_result part_write_keyframe(part_writer *self, iron_tick tick, const void *snapshot, size_t size,
                                iron_error *error);
iron_result part_write_fork(part_writer *self, iron_fork kind, iron_tick tick, iron_error *error);

/* Takes `ticks`, `repaired`, `final_hash`, `ended`, `result` and `winner`. */
iron_result part_write_end(part_writer *self, const iron_replay_info *outcome, iron_error *error);
iron_result part_write_index(part_writer *self, iron_error *error);

/* Lists a keyframe that was written by other means. */
void part_writer_index(part_writer *self, iron_tick tick, uint64_t offset);

/* ---- Reading ---- */

typedef struct part_reader {
    const iron_allocator *allocator;
    const iron_replay_options *options;
    iron_read_function *read;
    void *user;
    zstd_context zstd;
    byte_buffer stored, content;
} part_reader;

/* Valid until the next read. */
typedef struct part {
    part_kind kind;
    reader body;
    uint64_t offset, stored_size;
} part;

/* Reads the part at `place`, and moves that past it. IRON_ERROR_INCOMPLETE if the data ends before the part does. */
iron_result part_read(part_reader *self, part_place *place, part *found, iron_error *error);
iron_result part_read_stored(const part_reader *self, uint64_t offset, void *bytes, size_t size, size_t *got,
                             iron_error *error);
void part_reader_release(part_reader *self);

/* IRON_ERROR_LIMIT if the caller's check_ceiling fails. */
iron_result part_check_ceiling(const part_reader *self, iron_error *error);

uint64_t part_digest(const void *bytes, size_t size);

/* IRON_ERROR_DAMAGED, with the place. */
iron_result part_damaged(uint64_t offset, const char *why, iron_error *error);

/* A text is its size, its bytes and a zero, so that a reader can use it where it lies. */
void part_write_text(writer *out, const char *text, size_t size);

/* "" on failure. With `size` NULL, a text that holds a zero fails. */
const char *part_read_text(reader *in, size_t *size);

/* A varint that fails if it is above `largest`, and then gives 0. */
static inline uint64_t part_read_up_to(reader *in, uint64_t largest)
{
    uint64_t value = read_varint(in);
    in->failed |= value > largest;
    return in->failed ? 0 : value;
}

#endif
