#define _XOPEN_SOURCE 700

#include "tests/support/replay_rig.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define NAME "対戦 é.replay"

static const char precious[] = "precious";

/* Records `ticks` ticks, and leaves the recorder running. */
static iron_result start_recording(const take *match, const char *path, iron_recorder **recorder)
{
    iron_world *world = take_world(match);
    iron_result result = iron_recorder_create_file(world, path, &match->options, recorder, &rig_error);
    for (iron_tick tick = 0; tick < match->ticks && result == IRON_OK; tick++) {
        iron_frame frame = {0};
        take_step(match, world, &frame);
        result = iron_recorder_add(*recorder, world, &frame, &rig_error);
    }
    iron_world_destroy(world);
    return result;
}

static iron_result record_file(const take *match, const char *path)
{
    iron_recorder *recorder = NULL;
    iron_result result = start_recording(match, path, &recorder);
    result = result == IRON_OK ? iron_recorder_finish(recorder, NULL, &rig_error) : result;
    iron_recorder_destroy(recorder);
    return result;
}

static void expect_file(const char *path, iron_result status, int64_t ticks)
{
    iron_replay *replay = NULL;
    expect_ok(iron_replay_open_file(path, NULL, &replay, &rig_error));
    expect_result(iron_replay_verify(replay, NULL, NULL, &rig_error), status);
    assert_int_equal(iron_replay_describe(replay)->ticks, ticks);
    iron_replay_destroy(replay);
}

static void expect_precious(scratch *dir)
{
    tape kept = scratch_read(dir, NAME);
    assert_int_equal(kept.size, sizeof precious);
    assert_string_equal((const char *)kept.data, precious);
    tape_free(&kept);
}

static void a_new_file_can_be_followed_while_it_is_written(void **state)
{
    scratch dir;
    scratch_create(&dir);
    take match = take_of(*state, IRON_DETAIL_COMPACT, 25);
    iron_recorder *recorder = NULL;
    iron_replay *replay = NULL;
    expect_ok(start_recording(&match, scratch_path(&dir, NAME), &recorder));
    expect_ok(iron_replay_open_file(dir.path, NULL, &replay, &rig_error));
    assert_int_equal(iron_replay_describe(replay)->ticks, 20);
    expect_ok(iron_recorder_flush(recorder, &rig_error));
    expect_ok(iron_replay_refresh(replay, &rig_error));
    expect_failure(iron_replay_status(replay, &rig_error), IRON_ERROR_INCOMPLETE, "ticks 0 to 24 can be read");
    expect_ok(iron_recorder_finish(recorder, NULL, &rig_error));
    expect_ok(iron_replay_refresh(replay, &rig_error));
    expect_ok(iron_replay_verify(replay, NULL, NULL, &rig_error));
    iron_replay_destroy(replay);
    iron_recorder_destroy(recorder);
    scratch_remove(&dir, 1);
}

static void an_old_file_stays_until_the_new_one_is_whole(void **state)
{
    scratch dir;
    scratch_create(&dir);
    assert_int_equal(chmod(scratch_write(&dir, NAME, precious, sizeof precious), 0640), 0);
    take match = take_of(*state, IRON_DETAIL_COMPACT, 25);
    iron_recorder *recorders[2];
    expect_ok(start_recording(&match, scratch_path(&dir, NAME), &recorders[0]));
    expect_ok(start_recording(&match, scratch_path(&dir, NAME), &recorders[1]));
    expect_file(scratch_path(&dir, NAME ".partial"), IRON_ERROR_INCOMPLETE, 20);
    iron_recorder_destroy(recorders[0]);
    expect_precious(&dir);
    expect_ok(iron_recorder_finish(recorders[1], NULL, &rig_error));
    iron_recorder_destroy(recorders[1]);
    expect_file(scratch_path(&dir, NAME), IRON_OK, 25);
    struct stat status;
    assert_true(stat(dir.path, &status) == 0 && (status.st_mode & 0777) == 0640);

    assert_int_equal(symlink(NAME, scratch_path(&dir, "link")), 0);
    match.ticks = 5;
    expect_ok(record_file(&match, dir.path));
    expect_file(scratch_path(&dir, NAME), IRON_OK, 5);
    scratch_remove(&dir, 2);
}

static void a_disk_that_fills_at_any_point_destroys_nothing(void **state)
{
    scratch dir;
    scratch_create(&dir);
    scratch_write(&dir, NAME, precious, sizeof precious);
    take match = take_of(*state, IRON_DETAIL_COMPACT, 25);
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    iron_result result = IRON_ERROR_IO;
    for (rlim_t room = 0; result != IRON_OK; room += 29) {
        expect_precious(&dir);
        assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, before.rlim_max}), 0);
        result = record_file(&match, scratch_path(&dir, NAME));
        assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);
        expect_failure(result, result == IRON_OK ? IRON_OK : IRON_ERROR_IO, NAME);
    }
    expect_file(dir.path, IRON_OK, 25);
    scratch_remove(&dir, 1);
}

static void a_killed_recorder_loses_one_chunk_at_most_and_is_repaired_in_place(void **state)
{
    scratch dir;
    scratch_create(&dir);
    take match = take_of(*state, IRON_DETAIL_COMPACT, 1799);
    match.options.chunk_ticks = match.options.keyframe_ticks = 0;
    const char *path = scratch_path(&dir, NAME);
    pid_t child = fork();
    if (child == 0) {
        iron_recorder *recorder = NULL;
        (void)start_recording(&match, path, &recorder);
        (void)raise(SIGKILL);
    }
    int status = 0;
    assert_true(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    expect_file(path, IRON_ERROR_INCOMPLETE, 1200);
    iron_replay *replay = NULL;
    expect_ok(iron_replay_open_file(path, NULL, &replay, &rig_error));
    expect_ok(iron_replay_repair_file(replay, path, &rig_error));
    iron_replay_destroy(replay);
    expect_file(path, IRON_OK, 1200);
    scratch_remove(&dir, 1);
}

static void each_wrong_path_has_its_own_message(void **state)
{
    scratch dir;
    scratch_create(&dir);
    take match = take_of(*state, IRON_DETAIL_COMPACT, 1);
    iron_replay *replay = NULL;
    expect_failure(iron_replay_open_file(scratch_path(&dir, NAME), NULL, &replay, &rig_error), IRON_ERROR_IO,
                   NAME ": No such file");
    expect_failure(iron_replay_open_file(dir.folder, NULL, &replay, &rig_error), IRON_ERROR_IO, "is a folder");
    expect_failure(iron_replay_open_file(scratch_write(&dir, "empty", "", 0), NULL, &replay, &rig_error),
                   IRON_ERROR_INCOMPLETE, "is empty");
    expect_failure(record_file(&match, dir.folder), IRON_ERROR_IO, "is a folder");
    expect_failure(record_file(&match, scratch_path(&dir, "no/" NAME)), IRON_ERROR_IO, "No such file");
    scratch_remove(&dir, 1);
}

static void count_error(void *user, const iron_diagnostic *diagnostic)
{
    *(int *)user += diagnostic->is_error && strstr(diagnostic->file, "bad.yaml") && diagnostic->line == 2;
}

static void rules_load_from_files_with_their_includes(void **state)
{
    (void)state;
    static const char main_text[] = "ironstep: 1\ninclude: [決闘.yaml]\nexpect: [{at: 0, that: [a.gold == 5]}]\n";
    static const char bad_text[] = "ironstep: 1\natributes: {}\n";
    scratch dir;
    scratch_create(&dir);
    scratch_write(&dir, "決闘.yaml", duel_text, strlen(duel_text));
    iron_rules *rules = NULL;
    expect_ok(
        iron_scenarios_run_file(scratch_write(&dir, "main.yaml", main_text, strlen(main_text)), NULL, &rig_error));
    expect_ok(iron_rules_load_file(scratch_write(&dir, "main.yaml", main_text, 35), NULL, &rules, &rig_error));
    take match = take_of(rules, IRON_DETAIL_COMPACT, 5);
    tape file = take_record(&match);
    iron_rules_destroy(rules);

    int errors = 0;
    iron_rules_options options = {.size = sizeof options, .report = count_error, .user = &errors};
    const char *bad = scratch_write(&dir, "bad.yaml", bad_text, strlen(bad_text));
    expect_result(iron_rules_load_file(bad, &options, &rules, &rig_error), IRON_ERROR_RULES);
    assert_int_equal(errors, 1);
    assert_int_equal(truncate(bad, (16 << 20) + 1), 0);
    assert_int_not_equal(iron_rules_load_file(bad, NULL, &rules, &rig_error), IRON_OK);
    assert_non_null(strstr(rig_error.message, "larger than 16 MiB"));
    assert_int_not_equal(iron_rules_load_file(dir.folder, NULL, &rules, &rig_error), IRON_OK);
    assert_non_null(strstr(rig_error.message, "is a folder"));
    scratch_remove(&dir, 3);
    expect_ok(tape_verify(&file, NULL)); /* it needs no other file */
    tape_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_file_can_be_followed_while_it_is_written),
        cmocka_unit_test(an_old_file_stays_until_the_new_one_is_whole),
        cmocka_unit_test(a_disk_that_fills_at_any_point_destroys_nothing),
        cmocka_unit_test(a_killed_recorder_loses_one_chunk_at_most_and_is_repaired_in_place),
        cmocka_unit_test(each_wrong_path_has_its_own_message),
        cmocka_unit_test(rules_load_from_files_with_their_includes),
    };
    return cmocka_run_group_tests(tests, duel_setup, duel_teardown);
}
