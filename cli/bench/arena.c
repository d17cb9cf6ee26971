/* Ten bots in the arena. */
#include "cli/bench/bench.h"

#include <stdlib.h>
#include <string.h>

enum { PLAYERS = 10, TICK_RATE = 60, ARENA_UNITS = 200 };

/* The host begins by putting the goal out of reach, so that the match lasts. */
static void bots_fill(const iron_world *world, iron_frame *frame, bool is_first)
{
    frame->commands[0] =
        (iron_command){.name = iron_name_of("set_goal"), .player = IRON_HOST, .arguments = {IRON_FIX(1000000)}};
    frame->command_count = is_first;
    for (uint32_t player = 0; player < PLAYERS; player++) {
        iron_world_bot(world, player, 0, frame);
    }
}

/* Plays, and returns a digest of every event. */
static int64_t play(trial *t, iron_world *world, stopwatch *watch)
{
    iron_frame frame = {0};
    uint64_t digest = 0;
    int64_t changes = 0;
    watch->operations = (t->small ? 15 : 120) * (int64_t)TICK_RATE;
    for (int64_t i = 0; i < watch->operations; i++) {
        bots_fill(world, &frame, i == 0);
        stopwatch_step(watch, world, &frame);
        changes += events_count(t, world, IRON_EVENT_ATTRIBUTE_CHANGED, "health");
        for (uint32_t n = 0; n < iron_world_describe(world)->event_count; n++) {
            const iron_event *event = iron_world_event(world, n);
            digest = digest * 31 + event->kind + event->name + (uint64_t)event->unit.id + (uint64_t)event->value;
        }
    }
    trial_expect_some(t, "changes of health", changes);
    trial_expect(t, "whether the match has ended", iron_world_describe(world)->ended, false);
    return (int64_t)digest;
}

static int64_t play_beside(trial *t, stopwatch *watch, muster crowd, int64_t staying)
{
    stage on = {0};
    int64_t digest = 0;
    int64_t room = staying ? staying : crowd.count / crowd.ticks;
    if (stage_open(t, &on, (stage_plan){"crowd.yaml", ARENA_UNITS, room, PLAYERS, NULL})) {
        muster_run(on.world, crowd);
        trial_expect(t, "the number of placed units", iron_world_positions(on.world, NULL, NULL, NULL, NULL, 0),
                     staying + PLAYERS);
        digest = play(t, on.world, watch);
    }
    stage_close(&on);
    return digest;
}

void bench_idle(trial *t)
{
    int64_t count = t->small ? 5000 : 100000;
    int64_t alone = play_beside(t, &t->baseline, (muster){"muster_and_dismiss", count, 100, 0}, 0);
    int64_t watched = play_beside(t, &t->work, (muster){"muster", count, 100, 0}, count);
    trial_expect(t, "the digest of the events beside a crowd", watched, alone);
}

/* A match as its replay, and as the input of each tick. */
typedef struct recording {
    trial *t;
    stage on;
    text_buffer replay, frames;
    int64_t ticks;
    uint64_t hash; /* of the last state that was run */
} recording;

static iron_result write_replay(void *user, const void *bytes, size_t size, iron_error *error)
{
    (void)error;
    text_add_bytes(user, bytes, size);
    return IRON_OK;
}

static void frame_put(text_buffer *frames, const iron_frame *frame)
{
    text_add_bytes(frames, frame->inputs, PLAYERS * sizeof *frame->inputs);
    text_add_bytes(frames, &frame->command_count, sizeof frame->command_count);
    text_add_bytes(frames, frame->commands, frame->command_count * sizeof *frame->commands);
}

static const char *bytes_take(const char *from, void *to, size_t size)
{
    memcpy(to, from, size);
    return from + size;
}

static const char *frame_take(const char *from, iron_frame *frame)
{
    from = bytes_take(from, frame->inputs, PLAYERS * sizeof *frame->inputs);
    from = bytes_take(from, &frame->command_count, sizeof frame->command_count);
    return bytes_take(from, frame->commands, frame->command_count * sizeof *frame->commands);
}

static bool record(recording *match)
{
    iron_world *world = match->on.world;
    iron_recorder *recorder = NULL;
    iron_frame frame = {0};
    iron_error error;
    iron_result result = iron_recorder_create(world, write_replay, &match->replay, NULL, &recorder, &error);
    for (int64_t i = 0; i < match->ticks && result == IRON_OK; i++) {
        bots_fill(world, &frame, i == 0);
        frame_put(&match->frames, &frame);
        iron_world_step(world, &frame);
        result = iron_recorder_add(recorder, world, &frame, &error);
    }
    result = result == IRON_OK ? iron_recorder_finish(recorder, world, &error) : result;
    iron_recorder_destroy(recorder);
    trial_expect(match->t, "whether the match has ended", iron_world_describe(world)->ended, false);
    return trial_result(match->t, result, &error);
}

static void step_through(void *user)
{
    recording *match = user;
    iron_frame frame = {0};
    const char *next = match->frames.bytes;
    for (int64_t i = 0; i < match->ticks; i++) {
        next = frame_take(next, &frame);
        iron_world_step(match->on.world, &frame);
    }
}

/* All that `ironstep verify` does, from opening the replay and loading its rules. */
static void verify(void *user)
{
    recording *match = user;
    iron_replay *replay = NULL;
    iron_report *report = NULL;
    iron_error error;
    iron_result result = iron_replay_open_memory(match->replay.bytes, match->replay.size, NULL, &replay, &error);
    result = result == IRON_OK ? iron_replay_verify(replay, NULL, &report, &error) : result;
    if (trial_result(match->t, result, &error) && report) {
        trial_expect(match->t, "the number of ticks verified", report->ticks_checked, match->ticks);
        trial_expect(match->t, "the verified hash", (int64_t)report->final_hash, (int64_t)match->hash);
    }
    iron_report_destroy(report);
    iron_replay_destroy(replay);
}

void bench_verify(trial *t)
{
    const stage_plan plan = {.file = "arena.yaml", .players = PLAYERS};
    recording match = {.t = t, .ticks = (t->small ? 15 : 300) * (int64_t)TICK_RATE};
    t->work.operations = t->baseline.operations = match.ticks;
    bool ready = stage_open(t, &match.on, plan) && record(&match);
    match.hash = ready ? iron_world_describe(match.on.world)->hash : 0;
    stage_close(&match.on);
    if (ready && stage_open(t, &match.on, plan)) {
        stopwatch_lap(&t->baseline, step_through, &match);
        trial_expect(t, "the hash of a second run", (int64_t)iron_world_describe(match.on.world)->hash,
                     (int64_t)match.hash);
        stopwatch_lap(&t->work, verify, &match);
        trial_add_figure(t, "times_real_time", "times as fast as real time",
                         IRON_FIX(1000000000) / TICK_RATE / (stopwatch_ns_per_operation(&t->work) + 1));
    }
    stage_close(&match.on);
    text_release(&match.replay);
    text_release(&match.frames);
}
