/* A sequencer that starts from a saved state. Everyone, its own peer too, is given that state as a late joiner would
 * be, so the only new thing is a snapshot that is there before anyone has played. */
#include "base/error.h"
#include "net/sequencer/handover.h"
#include "net/session.h"
#include "sim/history.h"

#include <inttypes.h>

static uint32_t seats_to_hold(uint64_t seats)
{
    uint32_t count = 0;
    for (; seats != 0; seats >>= 1) {
        count++;
    }
    return count;
}

iron_result session_check_resume(const iron_rules *rules, iron_session_options *options, iron_error *error)
{
    const iron_world_info *saved = iron_world_describe(options->resume);
    if (options->role == IRON_ROLE_PLAYER || options->role == IRON_ROLE_SPECTATOR) {
        return error_set(error, IRON_ERROR_ARGUMENT, "only a sequencer resumes a match: the others join it as usual");
    }
    if (iron_rules_describe(saved->rules)->identity != iron_rules_describe(rules)->identity) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the match to resume was played under other rules");
    }
    if (saved->ended) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the match to resume has ended by tick %" PRId64, saved->tick);
    }
    if (saved->tick + 1 >= (options->ticks > 0 ? options->ticks : WIRE_MAX_TICKS)) {
        return error_set(error, IRON_ERROR_ARGUMENT,
                         "the match is to last %" PRId64 " ticks, but has had %" PRId64 " already",
                         options->ticks > 0 ? options->ticks : WIRE_MAX_TICKS, saved->tick + 1);
    }
    uint64_t seats = saved->tick < 0 ? seats_below(saved->players) : saved->joined;
    if (seats == 0) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the match to resume has no player in it");
    }
    if (saved->tick >= 0 && history_can_restore(rules, "resuming a match", error) != IRON_OK) {
        return IRON_ERROR_UNSUPPORTED;
    }
    options->seed = saved->seed;
    options->players = seats_count(seats);
    options->seats = (uint32_t)larger_of(options->seats, larger_of(seats_to_hold(seats), saved->players));
    /* Before the first tick there is nothing to resume but the seed and the seats. */
    options->resume = saved->tick < 0 ? NULL : options->resume;
    return IRON_OK;
}

static iron_result pack(const iron_session_options *options, packer *snapshot, iron_error *error)
{
    size_t size = 0;
    (void)history_save(options->resume, NULL, 0, &size, NULL);
    if (size > options->snapshot_bytes) {
        return error_set(error, IRON_ERROR_LIMIT, "the match to resume is larger than snapshot_bytes");
    }
    if (!packer_create(snapshot, &options->allocator, ZSTD_compressBound(size))) {
        return error_set(error, IRON_ERROR_MEMORY, "out of memory for a snapshot");
    }
    iron_result result = history_save(options->resume, snapshot->plain.data, size, &snapshot->plain.size, error);
    return result == IRON_OK && !packer_pack(snapshot)
               ? error_set(error, IRON_ERROR_MEMORY, "out of memory to compress the match to resume")
               : result;
}

iron_result session_resume(iron_session *session, iron_error *error)
{
    iron_session_options *options = &session->core.options;
    const iron_world_info *saved = iron_world_describe(options->resume);
    packer snapshot = {0};
    iron_result result = pack(options, &snapshot, error);
    if (result == IRON_OK && !handover_resume(session->sequencer, saved->tick + 1, saved->joined, &snapshot.packed)) {
        result = error_set(error, IRON_ERROR_MEMORY, "out of memory for a snapshot");
    }
    packer_destroy(&snapshot, &options->allocator);
    options->resume = NULL;
    return result;
}
