#include "net/peer/predictor.h"

#include "base/error.h"
#include "base/invariant.h"
#include "base/memory.h"
#include "sim/history.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    NUMBER_ROOM = 16,
    BYTES_PER_SCALE = 16 << 20, /* of a world with no history. Ten thousand units are about five times this */
    MOST_SCALE = 16,
    MOST_EVENT_SCALE = 4
};

bool predictor_init(predictor *self, session_core *core)
{
    const char *path = core->options.record_path;
    self->core = core;
    self->confirmed = self->tip = self->shown = -1;
    if (path) {
        size_t size = strlen(path) + 1;
        self->path = memory_take(&core->options.allocator, 2 * size + NUMBER_ROOM);
        if (!self->path) {
            return false;
        }
        memcpy(self->path, path, size);
        self->numbered_path = self->path + size;
    }
    return true;
}

/* How many times the usual room for history and events a world of these rules gets. */
static uint32_t scale_of(const iron_rules *rules)
{
    iron_world_options bare;
    iron_world_options_init(&bare, sizeof bare);
    bare.rewind_ticks = 0;
    bare.max_events = 1;
    return (uint32_t)larger_of(1, smaller_of((int64_t)(iron_world_memory(rules, &bare) / BYTES_PER_SCALE), MOST_SCALE));
}

iron_result predictor_create_world(predictor *self, const wire_welcome *welcome, iron_error *error)
{
    const session_core *core = self->core;
    uint32_t scale = scale_of(core->rules);
    self->seats = welcome->seats;
    self->tick_capacity = welcome->history_ticks + EVIDENCE_LEAD_TICKS + core->options.window + 2;
    self->ticks = memory_take(&core->options.allocator, self->tick_capacity * sizeof *self->ticks);
    if (!self->ticks || !reporter_create(&self->events, core, 1 + (uint32_t)smaller_of(scale, MOST_EVENT_SCALE))) {
        return error_set(error, IRON_ERROR_MEMORY, "out of memory for the session's frames and events");
    }
    return predictor_replace_world(self, welcome->seed, welcome->players, error);
}

iron_result predictor_replace_world(predictor *self, uint64_t seed, uint32_t players, iron_error *error)
{
    const session_core *core = self->core;
    uint32_t scale = scale_of(core->rules);
    iron_world_options options;
    iron_world_destroy(self->world);
    iron_world_options_init(&options, sizeof options);
    options.allocator = core->options.allocator;
    options.seed = seed;
    options.players = players;
    options.max_events = core->options.max_events;
    options.stable_keys = core->options.stable_keys;
    options.rewind_ticks = self->tick_capacity;
    options.rewind_bytes = core->options.rewind_bytes * (core->options.rewind_bytes == USUAL_REWIND_BYTES ? scale : 1);
    return iron_world_create(core->rules, &options, &self->world, error);
}

static void end_recording(predictor *self, const iron_error *failure)
{
    if (failure) {
        self->core->info.recording = *failure;
        session_notify(self->core, "recording has stopped: %s", failure->message);
    }
    iron_recorder_destroy(self->recorder);
    self->recorder = NULL;
}

static void finish_recording(predictor *self)
{
    if (self->recorder) {
        iron_error error;
        const iron_world *world = self->tip == self->confirmed ? self->world : NULL;
        end_recording(self, iron_recorder_finish(self->recorder, world, &error) == IRON_OK ? NULL : &error);
    }
}

void predictor_destroy(predictor *self)
{
    const iron_allocator *allocator = &self->core->options.allocator;
    predictor_stop(self);
    iron_world_destroy(self->world);
    reporter_destroy(&self->events, self->core);
    memory_release(allocator, self->ticks);
    memory_release(allocator, self->path);
}

/* The path of this recording: "a.replay", then "a-2.replay". */
static const char *recording_path(predictor *self)
{
    if (self->recordings == 1) {
        return self->path;
    }
    const char *dot = strrchr(self->path, '.');
    size_t length = strlen(self->path);
    size_t stem = dot && !strpbrk(dot, "/\\") ? (size_t)(dot - self->path) : length;
    memcpy(self->numbered_path, self->path, stem);
    (void)snprintf(self->numbered_path + stem, length - stem + NUMBER_ROOM, "-%" PRIu32 "%s", self->recordings,
                   self->path + stem);
    return self->numbered_path;
}

void predictor_start(predictor *self)
{
    session_core *core = self->core;
    const iron_session_options *options = &core->options;
    iron_error error;
    history_plant_fault(self->world, options->corrupt_tick > self->confirmed ? options->corrupt_tick : -1, NULL, 1);
    core->info.world = self->world;
    core->info.confirmed_hash = iron_world_describe(self->world)->hash;
    iron_recorder_options recording;
    iron_recorder_options_init(&recording, sizeof recording);
    recording.allocator = options->allocator;
    self->recordings++;
    if (!self->path) {
        self->recorder = options->record ? options->record(options->user, self->world) : NULL;
    } else if (iron_recorder_create_file(self->world, recording_path(self),
                                         options->record_options ? options->record_options : &recording,
                                         &self->recorder, &error) != IRON_OK) {
        self->recorder = NULL;
        end_recording(self, &error);
    }
}

void predictor_stop(predictor *self)
{
    predictor_rewind(self);
    reporter_give_up(&self->events);
    self->shown = self->tip;
    finish_recording(self);
}

iron_result predictor_load(predictor *self, const byte_buffer *snapshot, iron_tick first_tick, iron_error *error)
{
    iron_tick tick = 0;
    uint64_t hash = 0;
    uint8_t link[16];
    if (!history_snapshot_header(snapshot->data, snapshot->size, &tick, &hash, link) || tick != first_tick - 1) {
        return error_set(error, IRON_ERROR_DAMAGED, "it is not of tick %" PRId64, first_tick - 1);
    }
    iron_result result = iron_world_load(self->world, snapshot->data, snapshot->size, error);
    if (result == IRON_OK) {
        self->has_failed = false;
        self->first_tick = first_tick;
        self->confirmed = self->tip = self->shown = tick;
        self->core->info.loads++;
    }
    return result;
}

/* Shows the confirmed tick, until end_peek. With nothing predicted it is shown already, and keeps its events. */
static void peek_at_confirmed(const predictor *self)
{
    bool shown = self->tip == self->confirmed || history_peek(self->world, self->confirmed);
    INVARIANT(shown);
}

static void end_peek(const predictor *self)
{
    if (self->tip > self->confirmed) {
        history_unpeek(self->world);
    }
}

bool predictor_save(predictor *self, byte_buffer *snapshot)
{
    peek_at_confirmed(self);
    iron_result result = history_save(self->world, snapshot->data, snapshot->capacity, &snapshot->size, NULL);
    end_peek(self);
    return result == IRON_OK;
}

tick_record *predictor_tick(const predictor *self, iron_tick tick)
{
    return &self->ticks[(uint64_t)tick % self->tick_capacity];
}

void predictor_rewind(predictor *self)
{
    reporter_rewind(&self->events);
    if (self->tip == self->confirmed || iron_world_rewind(self->world, self->confirmed, &self->failure) == IRON_OK) {
        self->tip = self->confirmed;
    } else {
        INVARIANT(history_has_games(self->core->rules) && self->failure.result != IRON_ERROR_LIMIT);
        self->has_failed = true;
    }
}

bool predictor_has_room(const predictor *self)
{
    return history_would_keep(self->world, self->confirmed) && reporter_has_room(&self->events);
}

static void run_next_tick(predictor *self, bool confirmed)
{
    tick_record *record = predictor_tick(self, ++self->tip);
    iron_world_step(self->world, &record->frame);
    const iron_world_info *state = iron_world_describe(self->world);
    record->hash = state->hash;
    record->check = (uint32_t)le64_load(state->link);
    record->events_dropped = state->events_dropped;
    record->ended = state->ended;
    self->shown = larger_of(self->shown, self->tip);
    reporter_ran(&self->events, self->world, self->tip, confirmed);
}

static bool same_frame(const iron_frame *first, const iron_frame *second, uint32_t seats)
{
    if (first->joins != second->joins || first->leaves != second->leaves ||
        first->command_count != second->command_count) {
        return false;
    }
    return memcmp(first->inputs, second->inputs, seats * sizeof *first->inputs) == 0 &&
           memcmp(first->commands, second->commands, first->command_count * sizeof *first->commands) == 0;
}

static void record_confirmed_tick(predictor *self)
{
    iron_error error;
    peek_at_confirmed(self);
    const iron_frame *frame = &predictor_tick(self, self->confirmed)->frame;
    iron_result result = iron_recorder_add(self->recorder, self->world, frame, &error);
    end_peek(self);
    if (result != IRON_OK) {
        end_recording(self, &error);
    }
}

void predictor_confirm(predictor *self, const iron_frame *frame)
{
    iron_session_info *info = &self->core->info;
    iron_tick tick = self->confirmed + 1;
    tick_record *record = predictor_tick(self, tick);
    if (tick <= self->tip && same_frame(&record->frame, frame, self->seats)) {
        reporter_confirm(&self->events, tick);
    } else {
        info->rollbacks += tick <= self->tip;
        info->rolled_back_ticks += (uint64_t)(self->tip - self->confirmed);
        predictor_rewind(self);
        if (self->has_failed) {
            return;
        }
        memcpy(&record->frame, frame, offsetof(iron_frame, commands) + frame->command_count * sizeof *frame->commands);
        run_next_tick(self, true);
    }
    self->confirmed = tick;
    self->events.dropped += record->events_dropped;
    info->confirmed_hash = record->hash;
    if (tick == self->core->options.corrupt_tick) {
        history_plant_fault(self->world, -1, NULL, 0);
    }
    if (self->recorder) {
        record_confirmed_tick(self);
    }
}

iron_frame *predictor_guess(predictor *self, const iron_input inputs[IRON_MAX_PLAYERS])
{
    iron_frame *frame = &predictor_tick(self, self->tip + 1)->frame;
    frame->joins = frame->leaves = 0;
    frame->command_count = frame->reserved = 0;
    memcpy(frame->inputs, inputs, sizeof frame->inputs);
    return frame;
}

void predictor_predict(predictor *self)
{
    run_next_tick(self, false);
}
