/* An open replay, as the reading half of this folder shares it. Opening scans the file once, and keeps only a bookmark
 * for each chunk and keyframe (scan.c). A chunk is read and decoded again when one of its ticks is wanted (chunk.c). */
#ifndef REPLAY_REPLAY_H
#define REPLAY_REPLAY_H

#include "replay/format/changes.h"
#include "replay/format/columns.h"
#include "replay/format/header.h"

/* A chunk or a keyframe, as the scan found it. */
typedef struct bookmark {
    iron_tick tick; /* a chunk's first */
    part_place place;
    uint64_t digest; /* of its last part, to notice a file that has changed since */
} bookmark;

/* One decoded chunk. All zero holds none. */
typedef struct replay_chunk {
    iron_tick first_tick;
    uint32_t ticks;
    uint64_t offset;
    column_reader inputs;
    byte_buffer hashes; /* as stored: the last link, then a byte or a hash for each tick */
    byte_buffer changes;
    bool with_changes; /* set it to keep them */
} replay_chunk;

struct iron_replay {
    iron_replay_options options;
    memory_budget budget;
    const iron_allocator *allocator; /* the budget's */
    int file;
    reader memory;
    part_reader parts;
    replay_header header;
    iron_replay_info info;

    byte_buffer chunks, keyframes; /* of bookmark, by rising tick */
    part_place scanned;            /* after the last whole chunk, keyframe or end record */
    uint64_t scanned_bytes;        /* uncompressed */
    uint8_t link[CHAIN_LINK_SIZE];
    bool has_end;
    iron_error status;

    iron_rules *rules;
    replay_chunk chunk; /* for iron_replay_frame */
};

/* Reads the header, and the keyframe that the replay starts from if it has one. */
iron_result replay_scan_start(iron_replay *self, iron_error *error);

/* Reads on from `scanned`. A cut or damage goes to `status`, and is no failure. */
iron_result replay_scan(iron_replay *self, iron_error *error);

/* Every public function passes its result through this, which tells the memory ceiling from a refusing allocator. */
iron_result replay_result(const iron_replay *self, iron_result result, iron_error *error);

/* IRON_OK if `tick` is from `earliest` to the last. */
iron_result replay_check_tick(const iron_replay *self, iron_tick tick, iron_tick earliest, iron_error *error);

/* Gives the recorded rules, or NULL if this build cannot load them. */
iron_result replay_rules_if_any(iron_replay *self, const iron_rules **rules, iron_error *error);

/* The last at or before `tick`, and the first at or after it, or NULL. They move when the replay is refreshed. */
const bookmark *bookmark_before(const byte_buffer *bookmarks, iron_tick tick);
const bookmark *bookmark_after(const byte_buffer *bookmarks, iron_tick tick);

typedef struct keyframe_claim {
    bool is_snapshot;
    iron_tick tick;
    uint64_t hash;
    uint8_t link[CHAIN_LINK_SIZE];
} keyframe_claim;

/* What the rest of `snapshot` says of itself. */
keyframe_claim keyframe_claim_of(const reader *snapshot);

/* `snapshot` is valid until the replay next reads. */
iron_result replay_read_keyframe(iron_replay *self, const bookmark *keyframe, reader *snapshot, iron_error *error);

/* Replaces `state` with a keyframe's. */
iron_result replay_keyframe_state(iron_replay *self, const bookmark *keyframe, flat_state *state, iron_error *error);

/* Decodes the chunk that holds `tick`, which the replay must have. */
iron_result replay_chunk_load(replay_chunk *chunk, iron_replay *replay, iron_tick tick, iron_error *error);
void replay_chunk_release(replay_chunk *chunk, const iron_allocator *allocator);

static inline iron_result replay_chunk_reach(replay_chunk *chunk, iron_replay *replay, iron_tick tick,
                                             iron_error *error)
{
    return (uint64_t)(tick - chunk->first_tick) < chunk->ticks ? IRON_OK
                                                               : replay_chunk_load(chunk, replay, tick, error);
}

static inline const iron_frame *replay_chunk_frame(replay_chunk *chunk, iron_tick tick)
{
    return column_reader_frame(&chunk->inputs, (uint32_t)(tick - chunk->first_tick));
}

/* If so, `hashes` begins with that tick's whole link. */
static inline bool replay_chunk_ends_at(const replay_chunk *chunk, iron_tick tick)
{
    return tick + 1 == chunk->first_tick + chunk->ticks;
}

/* At compact detail. */
static inline uint8_t replay_chunk_link_byte(const replay_chunk *chunk, iron_tick tick)
{
    return ((const uint8_t *)chunk->hashes.data)[CHAIN_LINK_SIZE + (tick - chunk->first_tick)];
}

/* At full detail. */
static inline uint64_t replay_chunk_hash(const replay_chunk *chunk, iron_tick tick)
{
    return le64_load((const uint8_t *)chunk->hashes.data + CHAIN_LINK_SIZE + 8 * (tick - chunk->first_tick));
}

/* At full detail: adds the changes of `tick` to `state`. Call it for each tick of a chunk in turn. */
iron_result replay_chunk_apply(const replay_chunk *chunk, iron_tick tick, change_reader *changes, flat_state *state,
                               iron_error *error);

#endif
