/* Runs every tick several times, by every way that a network game reaches it, and compares the results. */
#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "replay/compare/report.h"
#include "sim/history.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_ROLLBACK = 128, DEFAULT_ROLLBACK = 8, DEFAULT_TICKS = 600 };

static const char LEFT_OUT_OF_SAVE[] =
    "these fields depend on something that `save` and `load` leave out, or on a static variable";

/* A tick as it first ran. */
typedef struct first_try {
    iron_frame frame;
    uint64_t hash;
    byte_buffer snapshot;
} first_try;

typedef struct synctest {
    iron_synctest_options options;
    iron_world *world, *restored;
    iron_world *rolled; /* the one that is rolled back: `world` itself, unless a game has its own `load` */
    first_try *tries;   /* a ring of rollback_ticks + 1 */
    flat_state written; /* the state as the write path has told it */
    flat_state other;
    iron_report *report;
    iron_error *error;
} synctest;

void iron_synctest_options_init(iron_synctest_options *options, size_t size)
{
    const iron_synctest_options defaults = {.players = 2, .rollback_ticks = DEFAULT_ROLLBACK, .ticks = DEFAULT_TICKS};
    options_fill(options, size, &defaults, sizeof defaults);
}

static first_try *try_of(const synctest *self, iron_tick tick)
{
    return &self->tries[(tick + 1) % (self->options.rollback_ticks + 1)];
}

static iron_result save(synctest *self)
{
    const iron_world_info *info = iron_world_describe(self->world);
    first_try *kept = try_of(self, info->tick);
    byte_buffer *snapshot = &kept->snapshot;
    size_t size = 0;
    kept->hash = info->hash;
    snapshot->size = 0;
    if (history_save(self->world, snapshot->data, snapshot->capacity, &size, NULL) == IRON_OK) {
        snapshot->size = size;
        return IRON_OK;
    }
    if (!buffer_reserve(snapshot, &self->options.allocator, size)) {
        return replay_out_of_memory(self->error);
    }
    return history_save(self->world, snapshot->data, snapshot->capacity, &snapshot->size, self->error);
}

/* Compares `written` with the world. */
static iron_result explain(synctest *self, const iron_world *world, uint32_t cause)
{
    const iron_world_info *info = iron_world_describe(world);
    iron_report *report = self->report;
    report->causes = cause;
    report->tick = report->earliest_tick = report->ticks_checked = info->tick;
    replay_report_frames(report, &try_of(self, info->tick)->frame, NULL);
    iron_result result = replay_report_events(report, world, self->error);
    result = result == IRON_OK ? flat_state_take_world(&self->other, world, self->error) : result;
    if (result == IRON_OK) {
        result = replay_report_fields(report, info->tick, (report_side){&self->written, info->rules},
                                      (report_side){&self->other, info->rules}, self->error);
    }
    if (result != IRON_OK) {
        return result;
    }
    if (cause == IRON_CAUSE_BYPASS) {
        return replay_report_diverged(report, "a write bypassed the state's path", "by that path", "in memory",
                                      self->error);
    }
    return replay_report_diverged(report,
                                  cause == IRON_CAUSE_ROLLBACK ? "state outside the world shows after a rollback"
                                                               : "state outside the world shows in a restored world",
                                  "the first time", "the second time", self->error);
}

static iron_result run_again(synctest *self, iron_world *world, uint32_t cause)
{
    const iron_world_info *info = iron_world_describe(world);
    const first_try *first = try_of(self, info->tick + 1);
    iron_world_step(world, &first->frame);
    if (info->hash == first->hash) {
        return IRON_OK;
    }
    iron_result result =
        flat_state_take_snapshot(&self->written, first->snapshot.data, first->snapshot.size, self->error);
    return result == IRON_OK ? explain(self, world, cause) : result;
}

static iron_result check_write_path(synctest *self)
{
    const iron_world_info *info = iron_world_describe(self->world);
    iron_result result = flat_state_follow(&self->written, self->world, self->error);
    if (result == IRON_OK && history_fresh_hash(self->world) != info->hash) {
        return explain(self, self->world, IRON_CAUSE_BYPASS);
    }
    iron_error why;
    if (result == IRON_OK && history_audit(self->world, &why) != IRON_OK) {
        self->report->causes = IRON_CAUSE_BYPASS;
        self->report->tick = self->report->earliest_tick = info->tick;
        return error_set(self->error, IRON_ERROR_DIVERGED, "at tick %" PRId64 ": %s", info->tick, why.message);
    }
    return result;
}

/* The bytes were sound, so the game's own save and load do not agree. */
static iron_result blame_load(synctest *self, uint32_t cause, iron_tick tick, const char *why)
{
    self->report->causes = cause;
    self->report->tick = self->report->earliest_tick = tick;
    replay_report_left_out(self->report, why);
    return error_set(self->error, IRON_ERROR_DIVERGED, "at tick %" PRId64 ": %s", tick, why);
}

/* Adds the cause of a divergence to its report. */
static iron_result add_left_out(synctest *self, const char *why)
{
    replay_report_left_out(self->report, why);
    return self->error ? error_set(self->error, IRON_ERROR_DIVERGED, "%s; %s", self->error->message, why)
                       : IRON_ERROR_DIVERGED;
}

static iron_result check_rollback(synctest *self)
{
    const iron_world_info *info = iron_world_describe(self->rolled);
    iron_tick tick = iron_world_describe(self->world)->tick;
    iron_result result = info->tick < tick ? run_again(self, self->rolled, IRON_CAUSE_ROLLBACK) : IRON_OK;
    iron_tick back = tick - self->options.rollback_ticks;
    back = back > info->oldest_tick ? back : info->oldest_tick;
    iron_error why;
    if (result == IRON_OK && (result = iron_world_rewind(self->rolled, back, &why)) != IRON_OK) {
        return result == IRON_ERROR_DAMAGED ? blame_load(self, IRON_CAUSE_ROLLBACK, back, why.message)
                                            : error_set(self->error, result, "%s", why.message);
    }
    while (result == IRON_OK && info->tick < tick) {
        result = run_again(self, self->rolled, IRON_CAUSE_ROLLBACK);
    }
    return result == IRON_ERROR_DIVERGED && self->rolled != self->world ? add_left_out(self, LEFT_OUT_OF_SAVE) : result;
}

static iron_result check_restore(synctest *self)
{
    const iron_world_info *info = iron_world_describe(self->world);
    const byte_buffer *before = &try_of(self, info->tick - 1)->snapshot;
    iron_error why;
    iron_result result = iron_world_load(self->restored, before->data, before->size, &why);
    if (result == IRON_ERROR_DAMAGED && history_has_games(info->rules)) {
        return blame_load(self, IRON_CAUSE_RESTORE, info->tick - 1, why.message);
    }
    if (result != IRON_OK) {
        return error_set(self->error, result, "%s", why.message);
    }
    result = run_again(self, self->restored, IRON_CAUSE_RESTORE);
    if (result == IRON_ERROR_DIVERGED &&
        history_find_left_out(self->world, &try_of(self, info->tick)->frame, why.message, sizeof why.message)) {
        return add_left_out(self, why.message);
    }
    return result == IRON_ERROR_DIVERGED && self->rolled != self->world ? add_left_out(self, LEFT_OUT_OF_SAVE) : result;
}

static iron_result check_tick(synctest *self, iron_tick tick)
{
    const iron_synctest_options *options = &self->options;
    iron_frame *frame = &try_of(self, tick)->frame;
    memset(frame, 0, sizeof *frame);
    if (options->input) {
        options->input(options->user, self->world, frame);
    }
    for (uint32_t player = 0; player < options->players && !options->input; player++) {
        iron_world_bot(self->world, player, options->seed, frame);
    }
    iron_world_step(self->world, frame);
    self->report->final_hash = iron_world_describe(self->world)->hash;
    iron_result result = check_write_path(self);
    result = result == IRON_OK ? save(self) : result;
    result = result == IRON_OK ? check_rollback(self) : result;
    return result == IRON_OK ? check_restore(self) : result;
}

static iron_result prepare(synctest *self, const iron_rules *rules)
{
    const iron_synctest_options *options = &self->options;
    if (!rules || options->rollback_ticks < 1 || options->rollback_ticks > LONGEST_ROLLBACK || options->ticks < 0) {
        return error_set(self->error, IRON_ERROR_ARGUMENT,
                         "a synctest needs rules, 0 ticks or more, and a rollback of 1 to %d ticks", LONGEST_ROLLBACK);
    }
    if (history_can_restore(rules, "synctest", self->error) != IRON_OK) {
        return IRON_ERROR_UNSUPPORTED;
    }
    self->tries = memory_take_zeroed(&options->allocator, (options->rollback_ticks + 1) * sizeof *self->tries);
    if (!self->tries) {
        return replay_out_of_memory(self->error);
    }
    iron_world_options world;
    iron_world_options_init(&world, sizeof world);
    world.allocator = options->allocator;
    world.seed = options->seed;
    world.players = options->players;
    iron_result result = iron_world_create(rules, &world, &self->world, self->error);
    result = result == IRON_OK ? iron_world_create(rules, &world, &self->restored, self->error) : result;
    /* A load in every tick would keep resetting what the save leaves out, such as a timer, before it could show. */
    self->rolled = self->world;
    if (result == IRON_OK && history_has_saving_games(rules)) {
        result = iron_world_create(rules, &world, &self->rolled, self->error);
    }
    result = result == IRON_OK ? flat_state_take_world(&self->written, self->world, self->error) : result;
    return result == IRON_OK ? save(self) : result;
}

static iron_result run(synctest *self, const iron_rules *rules)
{
    const iron_synctest_options *options = &self->options;
    iron_result result = prepare(self, rules);
    for (iron_tick tick = 0; tick < options->ticks && result == IRON_OK; tick++) {
        result = check_tick(self, tick);
        if (result == IRON_OK) {
            self->report->ticks_checked++;
            result = replay_progress(options->progress, options->user, tick + 1, options->ticks, self->error);
        }
    }
    return result;
}

iron_result iron_synctest(const iron_rules *rules, const iron_synctest_options *options, iron_report **report,
                          iron_error *error)
{
    synctest self = {.error = error};
    const iron_allocator *allocator = &self.options.allocator;
    replay_report_hand_over(NULL, report);
    iron_synctest_options_init(&self.options, sizeof self.options);
    iron_result result = options_take(&self.options, sizeof self.options, options, error);
    if (result != IRON_OK) {
        return result;
    }
    self.written = self.other = flat_state_make(allocator, (ignore_list){0});
    self.report = replay_report_create(allocator);
    result = self.report ? run(&self, rules) : replay_out_of_memory(error);
    for (uint32_t i = 0; self.tries && i <= self.options.rollback_ticks; i++) {
        buffer_release(&self.tries[i].snapshot, allocator);
    }
    memory_release(allocator, self.tries);
    iron_world_destroy(self.rolled != self.world ? self.rolled : NULL);
    iron_world_destroy(self.world);
    iron_world_destroy(self.restored);
    flat_state_clear(&self.written);
    flat_state_clear(&self.other);
    replay_report_hand_over(self.report, report);
    return result;
}
