/* Writes a replay as a match is played. Ticks gather in memory that is taken at the start, and go out a chunk at a
 * time. */
#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/os/output.h"
#include "replay/fork.h"
#include "replay/format/changes.h"
#include "replay/format/columns.h"
#include "replay/format/header.h"
#include "sim/history.h"

#include <inttypes.h>

enum { CHUNK_SECONDS = 10, KEYFRAME_SECONDS = 60 };

/* A busy match gets keyframes between the regular ones, so that a seek has little to run again. One is due after this
 * much of history_effort, or after more if the state is so large that saving it would rival the ticks. */
enum { KEYFRAME_EFFORT = 8000000, EFFORT_PER_SNAPSHOT_BYTE = 2 };

struct iron_recorder {
    iron_allocator allocator;
    const iron_rules *rules;
    bool full, finished;
    bool spaces_by_effort;
    uint32_t chunk_ticks, keyframe_ticks;
    iron_error failure; /* the first, which every later call repeats */

    iron_tick tick, keyframe_tick; /* the last recorded of each */
    uint64_t effort;               /* since the last keyframe */
    uint8_t link[CHAIN_LINK_SIZE];
    iron_replay_info outcome;

    os_output *file; /* NULL on the caller's stream */
    part_writer *parts;
    column_writer inputs;
    change_writer changes;
    writer hashes;
    byte_buffer snapshot;
};

void iron_recorder_options_init(iron_recorder_options *options, size_t size)
{
    const iron_recorder_options defaults = {.detail = IRON_DETAIL_COMPACT};
    options_fill(options, size, &defaults, sizeof defaults);
}

/* Functions below write their errors to `failure`. This passes it on. */
static iron_result outcome_of(const iron_recorder *self, iron_error *error)
{
    if (self->failure.result != IRON_OK && error) {
        *error = self->failure;
    }
    return self->failure.result;
}

static iron_result write_keyframe(iron_recorder *self, const iron_world *world)
{
    if (history_fresh_hash(world) != iron_world_describe(world)->hash) {
        return error_set(&self->failure, IRON_ERROR_DIVERGED,
                         "by tick %" PRId64 " a write has bypassed the state's path: synctest names the field",
                         self->tick);
    }
    byte_buffer *snapshot = &self->snapshot;
    iron_result result = history_save(world, snapshot->data, snapshot->capacity, &snapshot->size, &self->failure);
    self->keyframe_tick = self->tick;
    self->effort = 0;
    return result == IRON_OK
               ? part_write_keyframe(self->parts, self->tick, snapshot->data, snapshot->size, &self->failure)
               : result;
}

static iron_result write_chunk(iron_recorder *self)
{
    if (self->inputs.ticks == 0) {
        return IRON_OK;
    }
    iron_result result = self->full ? change_writer_flush(&self->changes, &self->failure) : IRON_OK;
    if (result == IRON_OK) {
        result = column_writer_flush(&self->inputs, self->parts, self->tick + 1 - self->inputs.ticks, &self->failure);
    }
    const part_piece pieces[] = {{self->link, sizeof self->link, false}, {self->hashes.data, self->hashes.size, false}};
    self->hashes.size = 0;
    return result == IRON_OK ? part_write(self->parts, PART_HASHES, pieces, COUNT_OF(pieces), &self->failure) : result;
}

static void note_state(iron_recorder *self, const iron_world_info *world)
{
    self->tick = world->tick;
    memcpy(self->link, world->link, sizeof self->link);
    self->outcome.final_hash = world->hash;
    self->outcome.ended = world->ended;
    self->outcome.result = world->result;
    self->outcome.winner = world->winner;
}

static iron_result take_options(iron_recorder_options *ours, const iron_recorder_options *theirs,
                                const iron_world *world, iron_error *error)
{
    iron_recorder_options_init(ours, sizeof *ours);
    iron_result result = options_take(ours, sizeof *ours, theirs, error);
    if (result != IRON_OK) {
        return result;
    }
    if (ours->detail != IRON_DETAIL_COMPACT && ours->detail != IRON_DETAIL_FULL) {
        return error_set(error, IRON_ERROR_ARGUMENT, "%d is no level of detail", (int)ours->detail);
    }
    if (ours->chunk_ticks > CHUNK_MAX_TICKS) {
        return error_set(error, IRON_ERROR_ARGUMENT, "chunk_ticks may be at most %d", CHUNK_MAX_TICKS);
    }
    uint32_t rate = iron_rules_describe(iron_world_describe(world)->rules)->tick_rate;
    if (ours->chunk_ticks == 0) {
        ours->chunk_ticks = rate * CHUNK_SECONDS < CHUNK_MAX_TICKS ? rate * CHUNK_SECONDS : CHUNK_MAX_TICKS;
    }
    return IRON_OK;
}

static uint32_t usual_keyframe_ticks(const iron_rules *rules)
{
    uint32_t ticks = iron_rules_describe(rules)->tick_rate * KEYFRAME_SECONDS;
    return ticks < KEYFRAME_REACH_TICKS ? ticks : KEYFRAME_REACH_TICKS;
}

static bool take_memory(iron_recorder *self, const iron_world *world, iron_write_function *write, void *user)
{
    const iron_allocator *allocator = &self->allocator;
    size_t hash_bytes = (size_t)self->chunk_ticks * (self->full ? sizeof(uint64_t) : 1);
    size_t snapshot_bytes = history_snapshot_bound(world);
    self->hashes = (writer){memory_take(allocator, hash_bytes), hash_bytes, 0};
    self->parts = part_writer_create(allocator, write, user, (part_place){0});
    return self->hashes.data && self->parts && column_writer_init(&self->inputs, allocator, self->chunk_ticks) &&
           (!self->full || change_writer_init(&self->changes, allocator, self->parts, world)) &&
           buffer_reserve(&self->snapshot, allocator, snapshot_bytes < PART_MAX_SIZE ? snapshot_bytes : PART_MAX_SIZE);
}

static iron_result open_file(iron_recorder *self, const char *path)
{
    self->file = memory_take(&self->allocator, sizeof *self->file);
    return self->file ? os_output_open(self->file, path, OS_OUTPUT_LIVE, &self->failure)
                      : replay_out_of_memory(&self->failure);
}

static iron_result begin(iron_recorder *self, const iron_world *world, iron_write_function *write, void *user,
                         const iron_recorder_options *options)
{
    const iron_world_info *info = iron_world_describe(world);
    self->rules = info->rules;
    self->full = options->detail == IRON_DETAIL_FULL;
    self->chunk_ticks = options->chunk_ticks;
    self->spaces_by_effort = options->keyframe_ticks == 0;
    self->keyframe_ticks = self->spaces_by_effort ? usual_keyframe_ticks(info->rules) : options->keyframe_ticks;
    self->keyframe_tick = info->tick;
    note_state(self, info);
    if (!take_memory(self, world, write, user)) {
        return replay_out_of_memory(&self->failure);
    }
    iron_result result = replay_header_write(self->parts, world, options, &self->failure);
    /* At full detail the first tick's changes need a state to start from. */
    return result == IRON_OK && (self->full || info->tick >= 0) ? write_keyframe(self, world) : result;
}

static iron_result create(const iron_world *world, const char *path, iron_write_function *write, void *user,
                          const iron_recorder_options *theirs, iron_recorder **recorder, iron_error *error)
{
    if (recorder) {
        *recorder = NULL;
    }
    if (!world || !recorder || (!path && !write)) {
        return error_set(error, IRON_ERROR_ARGUMENT, "a recorder needs a world, somewhere to write, and a result");
    }
    iron_recorder_options options;
    iron_result result = take_options(&options, theirs, world, error);
    if (result != IRON_OK) {
        return result;
    }
    iron_recorder *self = memory_take_zeroed(&options.allocator, sizeof *self);
    if (!self) {
        return replay_out_of_memory(error);
    }
    self->allocator = options.allocator;
    if ((!path || open_file(self, path) == IRON_OK) &&
        begin(self, world, path ? os_output_write : write, path ? self->file : user, &options) == IRON_OK) {
        *recorder = self;
        return IRON_OK;
    }
    result = outcome_of(self, error);
    if (self->file) {
        os_output_abandon(self->file, false);
    }
    iron_recorder_destroy(self);
    return result;
}

iron_result iron_recorder_create(const iron_world *world, iron_write_function *write, void *user,
                                 const iron_recorder_options *options, iron_recorder **recorder, iron_error *error)
{
    return create(world, NULL, write, user, options, recorder, error);
}

iron_result iron_recorder_create_file(const iron_world *world, const char *path, const iron_recorder_options *options,
                                      iron_recorder **recorder, iron_error *error)
{
    return create(world, path, NULL, NULL, options, recorder, error);
}

static iron_result check_running(const iron_recorder *self, iron_error *error)
{
    if (!self || self->finished) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the recorder %s", self ? "has finished" : "is NULL");
    }
    return outcome_of(self, error);
}

static iron_result check_next_tick(const iron_recorder *self, const iron_world_info *world, iron_error *error)
{
    if (world->tick != self->tick + 1) {
        return error_set(error, IRON_ERROR_ARGUMENT,
                         "the recorder needs tick %" PRId64 " next, and the world is at tick %" PRId64, self->tick + 1,
                         world->tick);
    }
    uint8_t link[CHAIN_LINK_SIZE];
    memcpy(link, self->link, sizeof link);
    history_extend_link(link, world->tick, world->hash);
    if (world->rules != self->rules || memcmp(link, world->link, sizeof link) != 0) {
        return error_set(error, IRON_ERROR_ARGUMENT,
                         "at tick %" PRId64 " the world's past is not the one recorded: start a new recording",
                         world->tick);
    }
    return IRON_OK;
}

static iron_result add_changes(iron_recorder *self, const iron_world *world)
{
    const iron_world_info *info = iron_world_describe(world);
    uint64_t hash_change = 0;
    iron_result result = change_writer_add(&self->changes, world, &hash_change, &self->failure);
    if (result == IRON_OK && self->outcome.final_hash + hash_change != info->hash) {
        return error_set(&self->failure, IRON_ERROR_DIVERGED,
                         "the changes of tick %" PRId64 " do not add up to its hash: a write bypassed the state's "
                         "path, or the world no longer holds the tick before",
                         info->tick);
    }
    return result;
}

static bool has_earned_keyframe(const iron_recorder *self)
{
    return self->spaces_by_effort && self->effort >= KEYFRAME_EFFORT &&
           self->effort / EFFORT_PER_SNAPSHOT_BYTE >= self->snapshot.size;
}

static iron_result add_tick(iron_recorder *self, const iron_world *world, const iron_frame *frame)
{
    const iron_world_info *info = iron_world_describe(world);
    iron_result result = self->full ? add_changes(self, world) : IRON_OK;
    if (result != IRON_OK) {
        return result;
    }
    if (self->full) {
        write_u64(&self->hashes, info->hash);
    } else {
        write_u8(&self->hashes, info->link[0]);
    }
    column_writer_add(&self->inputs, frame);
    note_state(self, info);
    self->outcome.ticks++;
    self->effort += history_effort(world);
    /* Counting from tick 0 puts a late joiner's chunks and regular keyframes where everyone else's are. */
    bool keyframe_due = (info->tick + 1) % self->keyframe_ticks == 0 || has_earned_keyframe(self);
    if (keyframe_due || (info->tick + 1) % self->chunk_ticks == 0 || column_writer_full(&self->inputs) ||
        self->changes.spilled) {
        result = write_chunk(self);
    }
    return result == IRON_OK && keyframe_due ? write_keyframe(self, world) : result;
}

iron_result iron_recorder_add(iron_recorder *recorder, const iron_world *world, const iron_frame *frame,
                              iron_error *error)
{
    static const iron_frame neutral = {0};
    iron_result result = check_running(recorder, error);
    if (result != IRON_OK) {
        return result;
    }
    if (!world) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the world is NULL");
    }
    result = check_next_tick(recorder, iron_world_describe(world), error);
    if (result == IRON_OK && add_tick(recorder, world, frame ? frame : &neutral) != IRON_OK) {
        return outcome_of(recorder, error);
    }
    return result;
}

iron_result iron_recorder_flush(iron_recorder *recorder, iron_error *error)
{
    iron_result result = check_running(recorder, error);
    return result == IRON_OK && write_chunk(recorder) != IRON_OK ? outcome_of(recorder, error) : result;
}

static iron_result write_ending(iron_recorder *self, const iron_world *world)
{
    iron_result result = write_chunk(self);
    if (result == IRON_OK && world && self->keyframe_tick != self->tick &&
        memcmp(iron_world_describe(world)->link, self->link, sizeof self->link) == 0) {
        result = write_keyframe(self, world);
    }
    if (result == IRON_OK) {
        result = part_write_end(self->parts, &self->outcome, &self->failure);
    }
    if (result == IRON_OK) {
        result = part_write_index(self->parts, &self->failure);
    }
    return result == IRON_OK && self->file ? os_output_commit(self->file, &self->failure) : result;
}

void recorder_mark_fork(iron_recorder *recorder, iron_fork kind, iron_tick tick)
{
    bool is_marked = recorder->outcome.fork != IRON_FORK_NONE && recorder->outcome.fork_tick <= tick;
    if (is_marked || check_running(recorder, NULL) != IRON_OK) {
        return;
    }
    recorder->outcome.fork = kind;
    recorder->outcome.fork_tick = tick;
    (void)part_write_fork(recorder->parts, kind, tick, &recorder->failure);
}

iron_result iron_recorder_finish(iron_recorder *recorder, const iron_world *world, iron_error *error)
{
    iron_result result = check_running(recorder, error);
    if (result != IRON_OK) {
        return result;
    }
    recorder->finished = write_ending(recorder, world) == IRON_OK;
    return outcome_of(recorder, error);
}

void iron_recorder_destroy(iron_recorder *recorder)
{
    if (!recorder) {
        return;
    }
    const iron_allocator allocator = recorder->allocator;
    if (recorder->file) {
        os_output_abandon(recorder->file, true);
    }
    memory_release(&allocator, recorder->file);
    part_writer_destroy(recorder->parts, &allocator);
    column_writer_release(&recorder->inputs, &allocator);
    change_writer_release(&recorder->changes, &allocator);
    memory_release(&allocator, recorder->hashes.data);
    buffer_release(&recorder->snapshot, &allocator);
    memory_release(&allocator, recorder);
}
