/* Every allocation, read and write fails in turn. */
#include "tests/support/replay_rig.h"

enum { TICKS = 25 };

typedef struct job {
    const iron_rules *rules;
    tape files[2];
    scratch dir;
    iron_replay_options options;
    size_t reads, failing_read;
} job;

typedef struct job_stream {
    job *owner;
    const tape *file;
} job_stream;

typedef iron_result job_function(job *self, iron_replay *first, iron_replay *second);

static iron_result read_or_fail(void *user, uint64_t offset, void *bytes, size_t size, size_t *got, iron_error *error)
{
    const job_stream *stream = user;
    if (++stream->owner->reads == stream->owner->failing_read) {
        (void)snprintf(error->message, sizeof error->message, "the cable is out");
        return IRON_ERROR_IO;
    }
    *got = stream->file->size - offset < size ? stream->file->size - (size_t)offset : size;
    memcpy(bytes, stream->file->data + offset, *got);
    return IRON_OK;
}

static iron_result job_run(job *self, job_function *work, heap *counts)
{
    job_stream streams[] = {{self, &self->files[0]}, {self, &self->files[1]}};
    iron_replay *replays[2] = {NULL, NULL};
    iron_result result = IRON_OK;
    self->reads = 0;
    self->options.allocator = heap_allocator(counts);
    for (int i = 0; i < 2 && result == IRON_OK; i++) {
        result = iron_replay_open(read_or_fail, &streams[i], &self->options, &replays[i], &rig_error);
    }
    result = result == IRON_OK ? work(self, replays[0], replays[1]) : result;
    iron_replay_destroy(replays[0]);
    iron_replay_destroy(replays[1]);
    assert_int_equal(counts->live, 0);
    return result;
}

/* The first replay is clean and the second has a fault, at each level of detail. */
static void fail_in_turn(const iron_rules *rules, job_function *work, iron_result wanted, size_t files_left)
{
    for (int detail = 0; detail < 2; detail++) {
        job self = {.rules = rules};
        take match = take_of(rules, (iron_detail)detail, TICKS);
        self.files[0] = take_record(&match);
        match.fault_tick = 13;
        self.files[1] = take_record(&match);
        iron_replay_options_init(&self.options, sizeof self.options);
        scratch_create(&self.dir);
        heap clean = {0};
        expect_result(job_run(&self, work, &clean), wanted);
        size_t reads = self.reads;
        for (size_t refuse = 1; refuse <= clean.allocations; refuse++) {
            expect_failure(job_run(&self, work, &(heap){.refuse = refuse}), IRON_ERROR_MEMORY, "memory");
        }
        for (self.failing_read = 1; self.failing_read <= reads; self.failing_read++) {
            expect_failure(job_run(&self, work, &(heap){0}), IRON_ERROR_IO, "the cable is out");
        }
        scratch_remove(&self.dir, files_left);
        tape_free(&self.files[0]);
        tape_free(&self.files[1]);
    }
}

static iron_result verify_job(job *self, iron_replay *first, iron_replay *second)
{
    (void)first;
    const char *ignore = "luck";
    iron_verify_options options = {.size = sizeof options, .rules = self->rules, .ignore = &ignore, .ignore_count = 1};
    iron_report *report = NULL;
    iron_result result = iron_replay_verify(second, &options, &report, &rig_error);
    iron_report_destroy(report);
    return result;
}

static iron_result diff_job(job *self, iron_replay *first, iron_replay *second)
{
    (void)self;
    return iron_replay_diff(first, second, NULL, &rig_error);
}

static iron_result play_job(job *self, iron_replay *first, iron_replay *second)
{
    iron_player *player = NULL;
    iron_result result = iron_player_create(first, NULL, &player, &rig_error);
    result = result == IRON_OK ? iron_player_seek(player, 23, &rig_error) : result;
    result = result == IRON_OK ? iron_player_seek(player, 3, &rig_error) : result;
    iron_player_destroy(player);
    return result == IRON_OK ? iron_replay_repair_file(second, scratch_path(&self->dir, "out"), &rig_error) : result;
}

static iron_result record_job(job *self, iron_replay *first, iron_replay *second)
{
    (void)second;
    take match = take_of(self->rules, iron_replay_describe(first)->detail, 0);
    match.options.allocator = self->options.allocator;
    iron_world *world = take_world(&match);
    iron_recorder *recorder = NULL;
    iron_result result =
        iron_recorder_create_file(world, scratch_path(&self->dir, "out"), &match.options, &recorder, &rig_error);
    result = result == IRON_OK ? iron_recorder_finish(recorder, world, &rig_error) : result;
    iron_recorder_destroy(recorder);
    iron_world_destroy(world);
    return result;
}

static iron_result synctest_job(job *self, iron_replay *first, iron_replay *second)
{
    (void)first;
    (void)second;
    iron_rules_options loading = {.size = sizeof loading, .allocator = self->options.allocator};
    iron_rules *rules = NULL;
    const char *path = scratch_write(&self->dir, "duel.yaml", duel_text, strlen(duel_text));
    iron_result result = iron_rules_load_file(path, &loading, &rules, &rig_error);
    iron_synctest_options options;
    iron_synctest_options_init(&options, sizeof options);
    options.allocator = self->options.allocator;
    options.ticks = 3;
    result = result == IRON_OK ? iron_synctest(rules, &options, NULL, &rig_error) : result;
    iron_rules_destroy(rules);
    return result;
}

static void verifying_fails_cleanly(void **state)
{
    fail_in_turn(*state, verify_job, IRON_ERROR_DIVERGED, 0);
}

static void a_diff_fails_cleanly(void **state)
{
    fail_in_turn(*state, diff_job, IRON_ERROR_DIVERGED, 0);
}

static void playing_and_repairing_fail_cleanly(void **state)
{
    fail_in_turn(*state, play_job, IRON_OK, 1);
}

static void recording_fails_cleanly(void **state)
{
    fail_in_turn(*state, record_job, IRON_OK, 1);
}

static void loading_a_file_and_synctest_fail_cleanly(void **state)
{
    fail_in_turn(*state, synctest_job, IRON_OK, 1);
}

/* Plays the whole match whatever the recorder says, and gives the recorder's last result. */
static iron_result record_onto(tape *file, take match, uint64_t final_hash)
{
    iron_world *world = take_world(&match);
    iron_recorder *recorder = NULL;
    iron_result result = iron_recorder_create(world, tape_write, file, &match.options, &recorder, &rig_error);
    for (iron_tick tick = 0; tick < TICKS; tick++) {
        iron_frame frame = {0};
        take_step(&match, world, &frame);
        if (recorder) {
            iron_result added = iron_recorder_add(recorder, world, &frame, &rig_error);
            assert_true(result == IRON_OK || added == result);
            result = added;
        }
    }
    assert_true(iron_world_describe(world)->hash == final_hash);
    result = recorder ? iron_recorder_finish(recorder, world, &rig_error) : result;
    iron_recorder_destroy(recorder);
    iron_world_destroy(world);
    return result;
}

static void a_sink_that_fills_gives_an_error_and_a_readable_prefix(void **state)
{
    uint64_t hashes[TICKS];
    take match = take_of(*state, IRON_DETAIL_FULL, TICKS);
    match.hashes = hashes;
    tape whole = take_record(&match);
    iron_replay *replay = tape_open(&whole);
    parts split;
    parts_split(&split, &whole);
    for (size_t i = 0; i < 2 * split.count; i++) {
        tape file = {.full_at = i % 2 ? split.offsets[i / 2 + 1] - 1 : split.offsets[i / 2] + 1};
        expect_failure(record_onto(&file, match, hashes[TICKS - 1]), IRON_ERROR_IO, "the tape is full");
        assert_memory_equal(file.data, whole.data, file.full_at);
        expect_result(tape_verify(&file, NULL), IRON_ERROR_INCOMPLETE);
        file.size = 0;
        expect_failure(iron_replay_repair(replay, tape_write, &file, &rig_error), IRON_ERROR_IO, "the tape is full");
        tape_free(&file);
    }
    iron_replay_destroy(replay);
    parts_free(&split);
    tape_free(&whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verifying_fails_cleanly),
        cmocka_unit_test(a_diff_fails_cleanly),
        cmocka_unit_test(playing_and_repairing_fail_cleanly),
        cmocka_unit_test(recording_fails_cleanly),
        cmocka_unit_test(loading_a_file_and_synctest_fail_cleanly),
        cmocka_unit_test(a_sink_that_fills_gives_an_error_and_a_readable_prefix),
    };
    return cmocka_run_group_tests(tests, duel_setup, duel_teardown);
}
