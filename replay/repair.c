/* Closing a replay that was cut short. What can be read is copied as it is, so no rules are needed. */
#include "base/error.h"
#include "base/os/output.h"
#include "replay/replay.h"

enum { COPY_SIZE = 16 << 10 };

static iron_result copy_prefix(const iron_replay *replay, iron_write_function *write, void *user, iron_error *error)
{
    uint8_t bytes[COPY_SIZE];
    iron_result result = IRON_OK;
    for (uint64_t offset = 0; offset < replay->scanned.offset && result == IRON_OK; offset += COPY_SIZE) {
        uint64_t left = replay->scanned.offset - offset;
        size_t size = left < COPY_SIZE ? (size_t)left : COPY_SIZE;
        size_t got = 0;
        result = part_read_stored(&replay->parts, offset, bytes, size, &got, error);
        if (result == IRON_OK) {
            result = got < size ? part_damaged(offset + got, "it has shrunk since it was opened", error)
                                : part_send(write, user, bytes, size, error);
        }
    }
    return result;
}

static iron_result write_ending(const iron_replay *replay, part_writer *parts, iron_error *error)
{
    const bookmark *keyframes = replay->keyframes.data;
    for (size_t i = 0; i < replay->info.keyframes; i++) {
        part_writer_index(parts, keyframes[i].tick, keyframes[i].place.offset);
    }
    const iron_replay_info outcome = {.ticks = replay->info.ticks, .repaired = true};
    iron_result result = replay->has_end ? IRON_OK : part_write_end(parts, &outcome, error);
    return result == IRON_OK ? part_write_index(parts, error) : result;
}

/* The scan does not decode inputs, and a repaired replay must not hold any that fail later. */
static iron_result check_inputs(iron_replay *replay, iron_error *error)
{
    const bookmark *chunks = replay->chunks.data;
    iron_result result = IRON_OK;
    for (size_t i = 0; i < replay->info.chunks && result == IRON_OK; i++) {
        result = replay_chunk_load(&replay->chunk, replay, chunks[i].tick, error);
    }
    return result;
}

iron_result iron_replay_repair(iron_replay *replay, iron_write_function *write, void *user, iron_error *error)
{
    if (!replay || !write) {
        return error_set(error, IRON_ERROR_ARGUMENT, "a repair needs a replay and somewhere to write");
    }
    part_writer *parts = part_writer_create(replay->allocator, write, user, replay->scanned);
    iron_result result = parts ? check_inputs(replay, error) : replay_out_of_memory(error);
    result = result == IRON_OK ? copy_prefix(replay, write, user, error) : result;
    result = result == IRON_OK ? write_ending(replay, parts, error) : result;
    part_writer_destroy(parts, replay->allocator);
    return replay_result(replay, result, error);
}

iron_result iron_replay_repair_file(iron_replay *replay, const char *path, iron_error *error)
{
    if (!path) {
        return iron_replay_repair(replay, NULL, NULL, error);
    }
    os_output output;
    iron_result result = os_output_open(&output, path, OS_OUTPUT_LIVE, error);
    result = result == IRON_OK ? iron_replay_repair(replay, os_output_write, &output, error) : result;
    result = result == IRON_OK ? os_output_commit(&output, error) : result;
    os_output_abandon(&output, false);
    return result;
}
