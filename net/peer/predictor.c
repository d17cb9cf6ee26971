#include "net/peer/predictor.h"

#include "base/error.h"
#include "base/memory.h"
#include "sim/history.h"

#include <inttypes.h>
#include <stdio.h>

enum { NUMBER_ROOM = 16 };

bool timeline_init(timeline *line, net_context *context)
{
    const char *path = context->options.record_path;
    line->context = context;
    line->confirmed = line->tip = line->shown = -1;
    if (path) {
        size_t size = strlen(path) + 1;
        line->path = memory_take(&context->options.allocator, 2 * size + NUMBER_ROOM);
        if (!line->path) {
            return false;
        }
        memcpy(line->path, path, size);
        line->numbered_path = line->path + size;
    }
    return true;
}

iron_result timeline_create_world(timeline *line, const wire_welcome *welcome, iron_error *error)
{
    const net_context *context = line->context;
    line->seats = welcome->seats;
    line->slot_count = welcome->history_ticks + EVIDENCE_LEAD_TICKS + context->options.window + 2;
    line->slots = memory_take(&context->options.allocator, line->slot_count * sizeof *line->slots);
    if (!line->slots || !bulletin_create(&line->events, context)) {
        return error_set(error, IRON_ERROR_MEMORY, "out of memory for the session's frames and events");
    }
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.allocator = context->options.allocator;
    options.seed = welcome->seed;
    options.players = welcome->players;
    options.max_events = context->options.max_events;
    options.rewind_ticks = line->slot_count;
    options.rewind_bytes = context->options.rewind_bytes;
    return iron_world_create(context->rules, &options, &line->world, error);
}

static void end_recording(timeline *line, const iron_error *failure)
{
    if (failure) {
        line->context->info.recording = *failure;
        context_notify(line->context, "recording has stopped: %s", failure->message);
    }
    iron_recorder_destroy(line->recorder);
    line->recorder = NULL;
}

static void finish_recording(timeline *line)
{
    if (line->recorder) {
        iron_error error;
        const iron_world *world = line->tip == line->confirmed ? line->world : NULL;
        end_recording(line, iron_recorder_finish(line->recorder, world, &error) == IRON_OK ? NULL : &error);
    }
}

void timeline_destroy(timeline *line)
{
    const iron_allocator *allocator = &line->context->options.allocator;
    timeline_stop(line);
    iron_world_destroy(line->world);
    bulletin_destroy(&line->events, line->context);
    memory_release(allocator, line->slots);
    memory_release(allocator, line->path);
}

/* The path of this recording: "a.replay", then "a-2.replay". */
static const char *recording_path(timeline *line)
{
    if (line->recordings == 1) {
        return line->path;
    }
    const char *dot = strrchr(line->path, '.');
    size_t length = strlen(line->path);
    size_t stem = dot && !strpbrk(dot, "/\\") ? (size_t)(dot - line->path) : length;
    memcpy(line->numbered_path, line->path, stem);
    (void)snprintf(line->numbered_path + stem, length - stem + NUMBER_ROOM, "-%" PRIu32 "%s", line->recordings,
                   line->path + stem);
    return line->numbered_path;
}

void timeline_start(timeline *line)
{
    net_context *context = line->context;
    const iron_session_options *options = &context->options;
    iron_error error;
    history_plant_fault(line->world, options->corrupt_tick > line->confirmed ? options->corrupt_tick : -1, NULL, 1);
    context->info.world = line->world;
    context->info.confirmed_hash = iron_world_describe(line->world)->hash;
    iron_recorder_options recording;
    iron_recorder_options_init(&recording, sizeof recording);
    recording.allocator = options->allocator;
    line->recordings++;
    if (!line->path) {
        line->recorder = options->record ? options->record(options->user, line->world) : NULL;
    } else if (iron_recorder_create_file(line->world, recording_path(line),
                                         options->record_options ? options->record_options : &recording,
                                         &line->recorder, &error) != IRON_OK) {
        line->recorder = NULL;
        end_recording(line, &error);
    }
}

void timeline_stop(timeline *line)
{
    timeline_rewind(line);
    bulletin_give_up(&line->events);
    line->shown = line->tip;
    finish_recording(line);
}

iron_result timeline_load(timeline *line, const byte_buffer *snapshot, iron_tick first_tick, iron_error *error)
{
    iron_tick tick = 0;
    uint64_t hash = 0;
    uint8_t link[16];
    if (!history_snapshot_header(snapshot->data, snapshot->size, &tick, &hash, link) || tick != first_tick - 1) {
        return error_set(error, IRON_ERROR_DAMAGED, "it is not of tick %" PRId64, first_tick - 1);
    }
    iron_result result = iron_world_load(line->world, snapshot->data, snapshot->size, error);
    if (result == IRON_OK) {
        line->first_tick = first_tick;
        line->confirmed = line->tip = line->shown = tick;
        line->context->info.loads++;
    }
    return result;
}

bool timeline_save(timeline *line, byte_buffer *snapshot)
{
    bool peeks = line->tip > line->confirmed;
    if (peeks && !history_peek(line->world, line->confirmed)) {
        return false;
    }
    iron_result result = iron_world_save(line->world, snapshot->data, snapshot->capacity, &snapshot->size, NULL);
    if (peeks) {
        history_unpeek(line->world);
    }
    return result == IRON_OK;
}

tick_slot *timeline_slot(const timeline *line, iron_tick tick)
{
    return &line->slots[(uint64_t)tick % line->slot_count];
}

bool timeline_rewind(timeline *line)
{
    bulletin_rewind(&line->events);
    if (line->tip > line->confirmed && iron_world_rewind(line->world, line->confirmed, NULL) != IRON_OK) {
        return false;
    }
    line->tip = line->confirmed;
    return true;
}

static void run_next_tick(timeline *line, bool confirmed)
{
    tick_slot *slot = timeline_slot(line, ++line->tip);
    iron_world_step(line->world, &slot->frame);
    const iron_world_info *state = iron_world_describe(line->world);
    slot->hash = state->hash;
    slot->check = (uint32_t)le64_load(state->link);
    slot->ended = state->ended;
    line->shown = most_of(line->shown, line->tip);
    bulletin_ran(&line->events, line->world, line->tip, confirmed);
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

static void record_confirmed_tick(timeline *line)
{
    iron_error error;
    bool peeks = line->tip > line->confirmed;
    if (peeks && !history_peek(line->world, line->confirmed)) {
        error_set(&error, IRON_ERROR_LIMIT, "tick %" PRId64 " has left the journal: raise rewind_bytes",
                  line->confirmed);
        end_recording(line, &error);
        return;
    }
    const iron_frame *frame = &timeline_slot(line, line->confirmed)->frame;
    iron_result result = iron_recorder_add(line->recorder, line->world, frame, &error);
    if (peeks) {
        history_unpeek(line->world);
    }
    if (result != IRON_OK) {
        end_recording(line, &error);
    }
}

bool timeline_confirm(timeline *line, const iron_frame *frame)
{
    iron_session_info *info = &line->context->info;
    iron_tick tick = line->confirmed + 1;
    tick_slot *slot = timeline_slot(line, tick);
    if (tick <= line->tip && !line->events.incomplete && same_frame(&slot->frame, frame, line->seats)) {
        bulletin_confirm(&line->events, tick);
    } else {
        info->rollbacks += tick <= line->tip;
        info->rolled_back_ticks += (uint64_t)(line->tip - line->confirmed);
        if (!timeline_rewind(line)) {
            return false;
        }
        memcpy(&slot->frame, frame, offsetof(iron_frame, commands) + frame->command_count * sizeof *frame->commands);
        run_next_tick(line, true);
    }
    line->confirmed = tick;
    info->confirmed_hash = slot->hash;
    if (tick == line->context->options.corrupt_tick) {
        history_plant_fault(line->world, -1, NULL, 0);
    }
    if (line->recorder) {
        record_confirmed_tick(line);
    }
    return true;
}

iron_frame *timeline_guess(timeline *line, const iron_input inputs[IRON_MAX_PLAYERS])
{
    iron_frame *frame = &timeline_slot(line, line->tip + 1)->frame;
    frame->joins = frame->leaves = 0;
    frame->command_count = frame->reserved = 0;
    memcpy(frame->inputs, inputs, sizeof frame->inputs);
    return frame;
}

void timeline_predict(timeline *line)
{
    run_next_tick(line, false);
}
