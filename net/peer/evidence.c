#include "net/peer/evidence.h"

#include "base/error.h"
#include "sim/history.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct evidence_sink {
    const net_context *context;
    byte_buffer *bytes;
} evidence_sink;

static iron_result append(void *user, const void *bytes, size_t size, iron_error *error)
{
    const evidence_sink *sink = user;
    size_t needed = sink->bytes->size + size;
    if (needed > sink->context->options.snapshot_bytes) {
        return error_set(error, IRON_ERROR_LIMIT, "it is larger than snapshot_bytes");
    }
    return buffer_append(sink->bytes, &sink->context->options.allocator, bytes, size)
               ? IRON_OK
               : error_set(error, IRON_ERROR_MEMORY, "out of memory");
}

static iron_result start_replay(const timeline *line, evidence_sink *sink, iron_recorder **recorder, iron_error *error)
{
    const net_context *context = line->context;
    char seat[16];
    (void)snprintf(seat, sizeof seat, "%" PRId32, context->info.seat);
    const iron_metadata metadata[] = {{"build", context->hello.software.build},
                                      {"platform", context->hello.software.platform},
                                      {"player", context->info.seat < 0 ? "none" : seat}};
    iron_recorder_options options;
    iron_recorder_options_init(&options, sizeof options);
    options.allocator = context->options.allocator;
    options.detail = IRON_DETAIL_FULL;
    options.metadata = metadata;
    options.metadata_count = COUNT_OF(metadata);
    return iron_recorder_create(line->world, append, sink, &options, recorder, error);
}

static iron_result write_replay(timeline *line, iron_tick first, iron_tick last, evidence_sink *sink, iron_error *error)
{
    iron_recorder *recorder = NULL;
    history_peek(line->world, first - 1);
    iron_result result = start_replay(line, sink, &recorder, error);
    for (iron_tick tick = first; result == IRON_OK && tick <= last; tick++) {
        history_peek(line->world, tick);
        result = iron_recorder_add(recorder, line->world, &timeline_slot(line, tick)->frame, error);
    }
    history_unpeek(line->world);
    result = result == IRON_OK ? iron_recorder_finish(recorder, NULL, error) : result;
    iron_recorder_destroy(recorder);
    return result;
}

static bool runs_as_before(timeline *line, iron_tick tick)
{
    const tick_slot *slot = timeline_slot(line, tick);
    iron_world_step(line->world, &slot->frame);
    return iron_world_describe(line->world)->hash == slot->hash;
}

/* The re-run is in the live world, whose caches and extensions are what is under suspicion. If it comes out otherwise,
 * a snapshot puts the state back, since a peer must not change what it has already claimed. */
static iron_rerun run_again(timeline *line, iron_tick tick)
{
    byte_buffer before = {0};
    size_t size = 0;
    iron_rerun rerun = IRON_RERUN_UNKNOWN;
    iron_world_save(line->world, NULL, 0, &size, NULL);
    if (buffer_reserve(&before, &line->context->options.allocator, size) && timeline_save(line, &before) &&
        iron_world_rewind(line->world, tick - 1, NULL) == IRON_OK) {
        bool same = runs_as_before(line, tick);
        rerun = same ? IRON_RERUN_SAME : IRON_RERUN_DIFFERENT;
        while (tick < line->confirmed) {
            same = runs_as_before(line, ++tick) && same;
        }
        if (!same) {
            iron_world_load(line->world, before.data, before.size, NULL);
        }
    }
    buffer_release(&before, &line->context->options.allocator);
    return rerun;
}

void evidence_gather(timeline *line, iron_tick tick, byte_buffer *evidence)
{
    evidence_sink sink = {line->context, evidence};
    iron_error error;
    iron_tick reach = most_of(iron_world_describe(line->world)->oldest_tick + 1, line->shown - line->slot_count + 1);
    iron_tick first = most_of(most_of(reach, line->first_tick), tick - EVIDENCE_LEAD_TICKS);
    const uint8_t unknown = IRON_RERUN_UNKNOWN;
    evidence->size = 0;
    if (first > tick || tick > line->confirmed || !timeline_rewind(line)) {
        context_notify(line->context, "no evidence of the desync: tick %" PRId64 " has left the journal", tick);
    } else if (append(&sink, &unknown, 1, &error) != IRON_OK ||
               write_replay(line, first, tick, &sink, &error) != IRON_OK) {
        context_notify(line->context, "no evidence of the desync: %s", error.message);
        evidence->size = 0;
    } else {
        evidence->bytes[0] = (char)run_again(line, tick);
    }
}
