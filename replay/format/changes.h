/* What full detail adds to a chunk: the fields that each tick changed, and by how much. A field's name is spelt out the
 * first time that a chunk uses it, and is a small key after that. Adding the changes to a keyframe gives the state of
 * any later tick without running the rules. */
#ifndef REPLAY_FORMAT_CHANGES_H
#define REPLAY_FORMAT_CHANGES_H

#include "replay/flat_state.h"
#include "replay/format/part.h"

typedef struct change_writer {
    part_writer *parts;
    writer out;
    uint32_t *keys; /* by a field's number: its key in this chunk, or 0 */
    uint32_t field_count, key_count;
    bool spilled; /* a part of this chunk has been written, so the chunk should end */
} change_writer;

/* False if the allocator refuses. Release it either way, as one that is all zero may be. */
bool change_writer_init(change_writer *self, const iron_allocator *allocator, part_writer *parts,
                        const iron_world *world);
void change_writer_release(change_writer *self, const iron_allocator *allocator);

/* Adds the world's last tick. `hash_change` is how far these changes move the state's hash. */
iron_result change_writer_add(change_writer *self, const iron_world *world, uint64_t *hash_change, iron_error *error);

/* Writes the rest of the chunk's changes, and starts afresh. */
iron_result change_writer_flush(change_writer *self, iron_error *error);

/* Start `in` and empty `names` for each chunk. */
typedef struct change_reader {
    reader in;
    byte_buffer names; /* of field_name, by key */
} change_reader;

/* Adds the next tick's changes to `state`. The caller checks `in.failed` and `state->failed`. */
void change_reader_apply(change_reader *self, flat_state *state);

#endif
