#include "net/peer/evidence.h"

#include "base/error.h"
#include "sim/history.h"

#include <ironstep/query.h>

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_LEAD_CHANGES = 500000, /* of fields, in the ticks before the bad one, so that a replay is quick to write */
    BEST_COMPRESSION = 16       /* a replay is seldom smaller than this part of its snapshot */
};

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

static iron_result write_replay(predictor *prediction, iron_tick first, iron_tick last, byte_buffer *replay,
                                iron_error *error)
{
    evidence_sink sink = {prediction->core, replay};
    iron_recorder *recorder = NULL;
    replay->size = 0;
    history_peek(prediction->world, first - 1);
    iron_result result = start_replay(prediction, &sink, &recorder, error);
    for (iron_tick tick = first; result == IRON_OK && tick <= last; tick++) {
        history_peek(prediction->world, tick);
        result = iron_recorder_add(recorder, prediction->world, &predictor_tick(prediction, tick)->frame, error);
    }
    history_unpeek(prediction->world);
    result = result == IRON_OK ? iron_recorder_finish(recorder, NULL, error) : result;
    iron_recorder_destroy(recorder);
    replay->size = result == IRON_OK ? replay->size : 0;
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
static iron_rerun run_again(predictor *prediction, iron_tick tick, const byte_buffer *latest)
{
    if (latest->size == 0 || iron_world_rewind(prediction->world, tick - 1, NULL) != IRON_OK) {
        return IRON_RERUN_UNKNOWN;
    }
    bool same = runs_as_before(prediction, tick);
    iron_rerun rerun = same ? IRON_RERUN_SAME : IRON_RERUN_DIFFERENT;
    while (tick < prediction->confirmed) {
        same = runs_as_before(prediction, ++tick) && same;
    }
    if (!same) {
        iron_world_load(prediction->world, latest->data, latest->size, NULL);
    }
    return rerun;
}

static void keep_state(const predictor *prediction, iron_tick tick, byte_buffer *state)
{
    size_t size = 0;
    state->size = 0;
    if (history_peek(prediction->world, tick)) {
        history_save(prediction->world, NULL, 0, &size, NULL);
        if (buffer_reserve(state, &prediction->core->options.allocator, size)) {
            history_save(prediction->world, state->data, state->capacity, &state->size, NULL);
        }
    }
    history_unpeek(prediction->world);
}

static void count_change(void *user, uint32_t number, const iron_field *field, int64_t before)
{
    (void)number;
    (void)field;
    (void)before;
    ++*(uint64_t *)user;
}

/* Where the replay begins. `earliest` is the first tick that could be in it. */
static iron_tick start_of_lead(const predictor *prediction, iron_tick earliest, iron_tick tick)
{
    iron_tick first = tick;
    for (uint64_t changes = 0;
         first > larger_of(earliest, tick - EVIDENCE_LEAD_TICKS) && changes < MOST_LEAD_CHANGES;) {
        history_peek(prediction->world, --first);
        history_changes(prediction->world, count_change, &changes);
    }
    history_unpeek(prediction->world);
    return first;
}

static void count_unit(void *user, const iron_unit_info *info)
{
    (void)info;
    ++*(uint32_t *)user;
}

/* A replay goes up and then, with the other side's, down to everyone: about 2 s for the larger size over quick links,
 * and for the smaller over slow ones. A small world waits for it all the same, since programs count on both replays. */
static size_t most_to_send(const iron_world *world, bool is_slow)
{
    enum { LARGE_WORLD_UNITS = 1000, MOST_BYTES = 96 << 10, MOST_HURRIED_BYTES = 32 << 10 };
    uint32_t units = 0;
    iron_world_units(world, count_unit, &units);
    return is_slow && units >= LARGE_WORLD_UNITS ? MOST_HURRIED_BYTES : MOST_BYTES;
}

/* Writes the replay to keep, and returns the one to send. If the first is too large for that, the second is `brief`,
 * which has the bad tick alone, or is empty. */
static const byte_buffer *write_replays(const evidence *self, predictor *prediction, iron_tick first, iron_tick tick,
                                        size_t most, byte_buffer *brief)
{
    byte_buffer *whole = &prediction->core->own_evidence.replay;
    iron_error error;
    if (write_replay(prediction, first, tick, whole, &error) != IRON_OK) {
        session_notify(prediction->core, "no replay of the desync: %s", error.message);
    } else if (whole->size <= most) {
        return whole;
    }
    if (first < tick && self->states[DESYNC_BAD_STATE].size / BEST_COMPRESSION <= most) {
        write_replay(prediction, tick, tick, brief, &error);
        brief->size = brief->size <= most ? brief->size : 0;
    }
    return brief;
}

static void write_parcel(evidence *self, const session_core *core, iron_rerun rerun, const byte_buffer *replay)
{
    self->parcel.size = 0;
    if (!buffer_reserve(&self->parcel, &core->options.allocator, DESYNC_EVIDENCE_HEAD_SIZE + replay->size)) {
        return;
    }
    writer out = {self->parcel.data, self->parcel.capacity, 0};
    write_u8(&out, (uint8_t)rerun);
    desync_write_bytes(&out, replay);
    for (size_t i = 0; i < DESYNC_STATES; i++) {
        groups_write_summary(&out, &self->states[i]);
    }
    self->parcel.size = out.size;
}

void evidence_gather(evidence *self, predictor *prediction, uint64_t inquiry, uint32_t side, iron_tick tick,
                     bool is_slow)
{
    session_core *core = prediction->core;
    byte_buffer brief = {0};
    const byte_buffer *sent = &brief;
    iron_rerun rerun = IRON_RERUN_UNKNOWN;
    predictor_rewind(prediction);
    keep_state(prediction, tick, &self->states[DESYNC_BAD_STATE]);
    keep_state(prediction, prediction->confirmed, &self->states[DESYNC_LATEST_STATE]);
    core->own_evidence.inquiry = inquiry;
    core->own_evidence.side = side;
    core->own_evidence.replay.size = 0;
    iron_tick earliest =
        larger_of(iron_world_describe(prediction->world)->oldest_tick + 1,
                  larger_of(prediction->shown - prediction->tick_capacity + 1, prediction->first_tick));
    if (earliest > tick || tick > prediction->confirmed) {
        session_notify(core, "no replay of the desync: tick %" PRId64 " has left the journal", tick);
    } else {
        size_t most = most_to_send(prediction->world, is_slow);
        sent = write_replays(self, prediction, start_of_lead(prediction, earliest, tick), tick, most, &brief);
        rerun = run_again(prediction, tick, &self->states[DESYNC_LATEST_STATE]);
    }
    write_parcel(self, core, rerun, sent);
    buffer_release(&brief, &core->options.allocator);
}

void evidence_excerpt(evidence *self, const session_core *core, desync_state state, const group_set *groups)
{
    groups_excerpt(&self->states[state], groups, &core->options.allocator, &self->parcel);
}

void evidence_release(evidence *self, const session_core *core)
{
    buffer_release(&self->parcel, &core->options.allocator);
    for (size_t i = 0; i < DESYNC_STATES; i++) {
        buffer_release(&self->states[i], &core->options.allocator);
    }
}
