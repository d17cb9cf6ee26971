/* Replays of games with C code of their own, and synctest on code with planted faults. */
#include "tests/support/replay_rig.h"

enum { FAULT_TICK = 12 };

typedef enum flaw { FLAW_NONE, FLAW_STATIC, FLAW_RAND, FLAW_BYPASS, FLAW_ADDRESS } flaw;

static flaw planted;

static iron_fix gust(iron_call *call)
{
    static int64_t calls;
    static const iron_world *first_world;
    const iron_call_info *info = iron_call_describe(call);
    if (info->tick < FAULT_TICK || planted == FLAW_NONE || planted == FLAW_BYPASS) {
        return iron_call_random(call, (iron_unit){0}, IRON_FIX(1), IRON_FIX(2));
    }
    if (planted == FLAW_ADDRESS) {
        first_world = first_world ? first_world : info->world;
        return info->world == first_world ? 1 : 2;
    }
    return planted == FLAW_STATIC ? ++calls : rand(); /* NOLINT(cert-msc30-c,cert-msc50-cpp): the planted fault */
}

static iron_fix blow(iron_call *call, const iron_fix *arguments)
{
    (void)arguments;
    const iron_call_info *info = iron_call_describe(call);
    iron_record wind = iron_record_next(info->world, (iron_record){iron_name_of("wind"), 0});
    wind = wind.id ? wind : iron_call_record_create(call, wind.kind);
    (void)iron_call_record_set(call, wind, 0, gust(call));
    if (planted == FLAW_BYPASS && info->tick == FAULT_TICK) {
        ((iron_fix *)iron_record_fields(info->world, wind))[1] = IRON_FIX(9);
    }
    return 0;
}

static void declare(iron_extension_builder *builder)
{
    static const char *const fields[] = {"speed", "chill"};
    iron_declare_record(builder, "wind", fields, 2, 4);
    iron_declare_system(builder, "blow", IRON_PHASE_MOVEMENT, blow);
}

static const iron_extension weather = {sizeof weather, "weather", 3, 0xabc, NULL, declare};

static int load(void **state)
{
    *state = duel_rules("tags:", "extensions: [weather]\ntags:", &weather);
    return 0;
}

static iron_report *synctest_with(const iron_rules *rules, flaw which, uint32_t cause, const char *words)
{
    iron_synctest_options options;
    iron_synctest_options_init(&options, sizeof options);
    options.ticks = 100;
    iron_report *report = NULL;
    planted = which;
    iron_result result = iron_synctest(rules, &options, &report, &rig_error);
    planted = FLAW_NONE;
    expect_failure(result, cause ? IRON_ERROR_DIVERGED : IRON_OK, words);
    assert_int_equal(report->causes, cause);
    assert_int_equal(report->tick, cause ? FAULT_TICK : -1);
    assert_int_equal(report->ticks_checked, cause ? FAULT_TICK : 100);
    assert_int_equal(report->field_count, cause != 0);
    return report;
}

static void sound_code_passes_synctest(void **state)
{
    iron_report_destroy(synctest_with(*state, FLAW_NONE, 0, ""));
}

static void synctest_finds_a_static_variable(void **state)
{
    iron_report *report = synctest_with(*state, FLAW_STATIC, IRON_CAUSE_ROLLBACK, "wind[1].speed");
    assert_int_equal(iron_report_field(report, 0)->second_value, iron_report_field(report, 0)->first_value + 1);
    iron_report_destroy(report);
}

static void synctest_finds_libc_randomness(void **state)
{
    iron_report_destroy(synctest_with(*state, FLAW_RAND, IRON_CAUSE_ROLLBACK, "wind[1].speed"));
}

static void synctest_finds_a_write_that_bypasses_the_path(void **state)
{
    iron_report_destroy(
        synctest_with(*state, FLAW_BYPASS, IRON_CAUSE_BYPASS, "wind[1].chill is 0 by that path and 9 in memory"));
}

static void synctest_finds_state_tied_to_one_world(void **state)
{
    iron_report_destroy(synctest_with(*state, FLAW_ADDRESS, IRON_CAUSE_RESTORE, "restored world"));
}

static iron_result verify_with(const tape *file, const iron_extension *extension, flaw which)
{
    iron_replay_options options;
    iron_replay_options_init(&options, sizeof options);
    options.extensions = &extension;
    options.extension_count = extension != NULL;
    iron_replay *replay = NULL;
    expect_ok(iron_replay_open_memory(file->data, file->size, &options, &replay, &rig_error));
    assert_int_equal(iron_replay_extension(replay, 0)->data_hash, 0xabc);
    planted = which;
    iron_result result = iron_replay_verify(replay, NULL, NULL, &rig_error);
    planted = FLAW_NONE;
    iron_replay_destroy(replay);
    return result;
}

static void a_replay_needs_the_very_extension_that_it_names(void **state)
{
    take match = take_of(*state, IRON_DETAIL_COMPACT, 30);
    tape file = take_record(&match);
    iron_extension other = weather;
    expect_ok(verify_with(&file, &other, FLAW_NONE));
    expect_failure(verify_with(&file, NULL, FLAW_NONE), IRON_ERROR_UNSUPPORTED,
                   "\"weather\" (version 3), which is not");
    other.data_hash++;
    expect_failure(verify_with(&file, &other, FLAW_NONE), IRON_ERROR_UNSUPPORTED, "data 0000000000000abc");
    other.version++;
    expect_failure(verify_with(&file, &other, FLAW_NONE), IRON_ERROR_UNSUPPORTED, "this is version 4");
    tape_free(&file);
}

static void a_bypass_is_caught_at_the_next_keyframe(void **state)
{
    take match = take_of(*state, IRON_DETAIL_COMPACT, 30);
    tape file = take_record(&match);
    expect_failure(verify_with(&file, &weather, FLAW_BYPASS), IRON_ERROR_DIVERGED, "at tick 19: wind[1].chill is 0");

    planted = FLAW_BYPASS;
    iron_world *world = take_world(&match);
    iron_recorder *recorder = NULL;
    iron_result result = iron_recorder_create(world, tape_write, &file, &match.options, &recorder, &rig_error);
    for (int tick = 0; tick < 30 && result == IRON_OK; tick++) {
        iron_world_step(world, NULL);
        result = iron_recorder_add(recorder, world, NULL, &rig_error);
    }
    planted = FLAW_NONE;
    expect_failure(result, IRON_ERROR_DIVERGED, "by tick 19 a write has bypassed");
    iron_recorder_destroy(recorder);
    iron_world_destroy(world);
    tape_free(&file);
}

static void full_replays_are_diffed_without_their_extension(void **state)
{
    take match = take_of(*state, IRON_DETAIL_FULL, 20);
    match.first_tick = 8;
    planted = FLAW_RAND;
    tape files[] = {take_record(&match), take_record(&match)};
    planted = FLAW_NONE;
    iron_replay *replays[] = {tape_open(&files[0]), tape_open(&files[1])};
    expect_failure(iron_replay_diff(replays[0], replays[1], NULL, &rig_error), IRON_ERROR_DIVERGED,
                   "same rules, seed and inputs, and their states differ at tick 12: wind[1].speed");
    for (int i = 0; i < 2; i++) {
        iron_replay_destroy(replays[i]);
        tape_free(&files[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_code_passes_synctest),
        cmocka_unit_test(synctest_finds_a_static_variable),
        cmocka_unit_test(synctest_finds_libc_randomness),
        cmocka_unit_test(synctest_finds_a_write_that_bypasses_the_path),
        cmocka_unit_test(synctest_finds_state_tied_to_one_world),
        cmocka_unit_test(a_replay_needs_the_very_extension_that_it_names),
        cmocka_unit_test(a_bypass_is_caught_at_the_next_keyframe),
        cmocka_unit_test(full_replays_are_diffed_without_their_extension),
    };
    return cmocka_run_group_tests(tests, load, duel_teardown);
}
