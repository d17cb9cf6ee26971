#include "net/peer/evidence.h"

#include "base/error.h"
#include "sim/history.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct evidence_sink {
    const session_core *core;
    byte_buffer *bytes;
} evidence_sink;

static iron_result append(void *user, const void *bytes, size_t size, iron_error *error)
{
    const evidence_sink *sink = user;
    size_t needed = sink->bytes->size + size;
    if (needed > sink->core->options.snapshot_bytes) {
        return error_set(error, IRON_ERROR_LIMIT, "it is larger than snapshot_bytes");
    }
    return buffer_append(sink->bytes, &sink->core->options.allocator, bytes, size)
               ? IRON_OK
               : error_set(error, IRON_ERROR_MEMORY, "out of memory");
}

static iron_result start_replay(const predictor *prediction, evidence_sink *sink, iron_recorder **recorder,
                                iron_error *error)
{
    const session_core *core = prediction->core;
    char seat[16];
    (void)snprintf(seat, sizeof seat, "%" PRId32, core->info.seat);
    const iron_metadata metadata[] = {{"build", core->hello.software.build},
                                      {"platform", core->hello.software.platform},
                                      {"player", core->info.seat < 0 ? "none" : seat}};
    iron_recorder_options options;
    iron_recorder_options_init(&options, sizeof options);
    options.allocator = core->options.allocator;
    options.detail = IRON_DETAIL_FULL;
    options.metadata = metadata;
    options.metadata_count = COUNT_OF(metadata);
    return iron_recorder_create(prediction->world, append, sink, &options, recorder, error);
}

static iron_result write_replay(predictor *prediction, iron_tick first, iron_tick last, evidence_sink *sink,
                                iron_error *error)
{
    iron_recorder *recorder = NULL;
    history_peek(prediction->world, first - 1);
    iron_result result = start_replay(prediction, sink, &recorder, error);
    for (iron_tick tick = first; result == IRON_OK && tick <= last; tick++) {
        history_peek(prediction->world, tick);
        result = iron_recorder_add(recorder, prediction->world, &predictor_tick(prediction, tick)->frame, error);
    }
    history_unpeek(prediction->world);
    result = result == IRON_OK ? iron_recorder_finish(recorder, NULL, error) : result;
    iron_recorder_destroy(recorder);
    return result;
}

static bool runs_as_before(predictor *prediction, iron_tick tick)
{
    const tick_record *record = predictor_tick(prediction, tick);
    iron_world_step(prediction->world, &record->frame);
    return iron_world_describe(prediction->world)->hash == record->hash;
}

/* The re-run is in the live world, whose caches and extensions are what is under suspicion. If it comes out otherwise,
 * a snapshot puts the state back, since a peer must not change what it has already claimed. */
static iron_rerun run_again(predictor *prediction, iron_tick tick)
{
    byte_buffer before = {0};
    size_t size = 0;
    iron_rerun rerun = IRON_RERUN_UNKNOWN;
    history_save(prediction->world, NULL, 0, &size, NULL);
    if (buffer_reserve(&before, &prediction->core->options.allocator, size) && predictor_save(prediction, &before) &&
        iron_world_rewind(prediction->world, tick - 1, NULL) == IRON_OK) {
        bool same = runs_as_before(prediction, tick);
        rerun = same ? IRON_RERUN_SAME : IRON_RERUN_DIFFERENT;
        while (tick < prediction->confirmed) {
            same = runs_as_before(prediction, ++tick) && same;
        }
        if (!same) {
            iron_world_load(prediction->world, before.data, before.size, NULL);
        }
    }
    buffer_release(&before, &prediction->core->options.allocator);
    return rerun;
}

void evidence_gather(predictor *prediction, iron_tick tick, byte_buffer *evidence)
{
    evidence_sink sink = {prediction->core, evidence};
    iron_error error;
    iron_tick reach = larger_of(iron_world_describe(prediction->world)->oldest_tick + 1,
                                prediction->shown - prediction->tick_capacity + 1);
    iron_tick first = larger_of(larger_of(reach, prediction->first_tick), tick - EVIDENCE_LEAD_TICKS);
    const uint8_t unknown = IRON_RERUN_UNKNOWN;
    evidence->size = 0;
    if (first > tick || tick > prediction->confirmed || !predictor_rewind(prediction)) {
        session_notify(prediction->core, "no evidence of the desync: tick %" PRId64 " has left the journal", tick);
    } else if (append(&sink, &unknown, 1, &error) != IRON_OK ||
               write_replay(prediction, first, tick, &sink, &error) != IRON_OK) {
        session_notify(prediction->core, "no evidence of the desync: %s", error.message);
        evidence->size = 0;
    } else {
        evidence->bytes[0] = (char)run_again(prediction, tick);
    }
}
