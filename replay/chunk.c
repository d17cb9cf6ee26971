/* Going back for the chunks and keyframes that the scan found. */
#include "base/error.h"
#include "replay/replay.h"

#include "sim/history.h"

#include <inttypes.h>

static size_t count_up_to(const byte_buffer *bookmarks, iron_tick tick)
{
    const bookmark *all = bookmarks->data;
    size_t low = 0;
    for (size_t high = bookmarks->size / sizeof *all; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (all[middle].tick <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const bookmark *bookmark_before(const byte_buffer *bookmarks, iron_tick tick)
{
    size_t count = count_up_to(bookmarks, tick);
    return count > 0 ? (const bookmark *)bookmarks->data + count - 1 : NULL;
}

const bookmark *bookmark_after(const byte_buffer *bookmarks, iron_tick tick)
{
    size_t count = count_up_to(bookmarks, tick - 1);
    return count < bookmarks->size / sizeof(bookmark) ? (const bookmark *)bookmarks->data + count : NULL;
}

static iron_result check_unchanged(const bookmark *mark, part_place after, iron_error *error)
{
    return after.previous == mark->digest
               ? IRON_OK
               : part_damaged(mark->place.offset, "it has changed since it was opened", error);
}

keyframe_claim keyframe_claim_of(const reader *snapshot)
{
    keyframe_claim claim = {0};
    claim.is_snapshot = history_snapshot_header(snapshot->data + snapshot->at, snapshot->size - snapshot->at,
                                                &claim.tick, &claim.hash, claim.link);
    return claim;
}

iron_result replay_read_keyframe(iron_replay *self, const bookmark *keyframe, reader *snapshot, iron_error *error)
{
    part_place place = keyframe->place;
    part found;
    iron_result result = part_read(&self->parts, &place, &found, error);
    if (result != IRON_OK) {
        return result;
    }
    *snapshot = (reader){found.body.data + found.body.at, found.body.size - found.body.at, 0, false};
    return check_unchanged(keyframe, place, error);
}

iron_result replay_keyframe_state(iron_replay *self, const bookmark *keyframe, flat_state *state, iron_error *error)
{
    reader snapshot = {0};
    iron_result result = replay_read_keyframe(self, keyframe, &snapshot, error);
    if (result != IRON_OK) {
        return result;
    }
    result = flat_state_take_snapshot(state, snapshot.data, snapshot.size, error);
    if (result == IRON_ERROR_MEMORY || result == IRON_ERROR_UNSUPPORTED) {
        return result;
    }
    return result == IRON_OK && state->hash == keyframe_claim_of(&snapshot).hash
               ? IRON_OK
               : part_damaged(keyframe->place.offset, "a keyframe's fields do not add up to its hash", error);
}

static iron_result keep_body(byte_buffer *kept, const part *found, const iron_allocator *allocator, iron_error *error)
{
    const reader *body = &found->body;
    return buffer_append(kept, allocator, body->data + body->at, body->size - body->at) ? IRON_OK
                                                                                        : replay_out_of_memory(error);
}

iron_result replay_chunk_load(replay_chunk *chunk, iron_replay *replay, iron_tick tick, iron_error *error)
{
    const bookmark *mark = bookmark_before(&replay->chunks, tick);
    part_place place = mark->place;
    part found = {.kind = PART_CHANGES};
    iron_result result = IRON_OK;
    chunk->ticks = 0;
    chunk->hashes.size = chunk->changes.size = 0;
    while (result == IRON_OK && found.kind != PART_HASHES) {
        result = part_read(&replay->parts, &place, &found, error);
        if (result == IRON_OK && found.kind == PART_INPUTS) {
            result = column_reader_load(&chunk->inputs, &found, replay->allocator, error);
        } else if (result == IRON_OK && (found.kind == PART_HASHES || chunk->with_changes)) {
            result = keep_body(found.kind == PART_HASHES ? &chunk->hashes : &chunk->changes, &found, replay->allocator,
                               error);
        }
    }
    result = result == IRON_OK ? check_unchanged(mark, place, error) : result;
    if (result == IRON_OK) {
        chunk->first_tick = mark->tick;
        chunk->ticks = chunk->inputs.summary.ticks;
        chunk->offset = mark->place.offset;
    }
    return result;
}

void replay_chunk_release(replay_chunk *chunk, const iron_allocator *allocator)
{
    column_reader_release(&chunk->inputs, allocator);
    buffer_release(&chunk->hashes, allocator);
    buffer_release(&chunk->changes, allocator);
    chunk->ticks = 0;
}

iron_result replay_chunk_apply(const replay_chunk *chunk, iron_tick tick, change_reader *changes, flat_state *state,
                               iron_error *error)
{
    if (tick == chunk->first_tick) {
        changes->in = (reader){chunk->changes.data, chunk->changes.size, 0, false};
        changes->names.size = 0;
    }
    change_reader_apply(changes, state);
    if (state->failed) {
        return replay_out_of_memory(error);
    }
    if (changes->in.failed || (replay_chunk_ends_at(chunk, tick) && !reader_done(&changes->in))) {
        return part_damaged(chunk->offset, "a chunk's changes are malformed", error);
    }
    if (state->hash != replay_chunk_hash(chunk, tick)) {
        return error_set(error, IRON_ERROR_DAMAGED,
                         "the replay is damaged at tick %" PRId64 ": the changes do not add up to the hash", tick);
    }
    return IRON_OK;
}
