#include "tests/support/replay_rig.h"

#include "sim/history.h"

enum { TICKS = 45 };

/* The report, whose causes are checked, for two takes at the levels of detail in the bits of `details`. */
static iron_report *diff_of(take first, take second, int details, uint32_t causes)
{
    first.options.detail = (iron_detail)(details & 1);
    second.options.detail = (iron_detail)(details >> 1);
    tape files[] = {take_record(&first), take_record(&second)};
    iron_replay *replays[] = {tape_open(&files[0]), tape_open(&files[1])};
    iron_report *report = NULL;
    expect_result(iron_replay_diff(replays[0], replays[1], &report, &rig_error),
                  causes ? IRON_ERROR_DIVERGED : IRON_OK);
    assert_int_equal(report->causes, causes);
    for (int i = 0; i < 2; i++) {
        iron_replay_destroy(replays[i]);
        tape_free(&files[i]);
    }
    return report;
}

static void expect_diff(take first, take second, uint32_t causes, iron_tick tick, const char *words)
{
    for (int details = 0; details < 4; details++) {
        iron_report *report = diff_of(first, second, details, causes);
        assert_int_equal(report->tick, tick);
        assert_true(causes == 0 || strstr(rig_error.message, words));
        assert_true(tick < 0 || (report->fields_tick == tick && report->earliest_tick == tick && report->field_count));
        iron_report_destroy(report);
    }
}

static void the_same_match_differs_in_nothing_whatever_its_chunks(void **state)
{
    take first = take_of(*state, IRON_DETAIL_COMPACT, TICKS);
    take second = first;
    second.options.chunk_ticks = 7;
    iron_rules *restyled = duel_rules("Slash", "Hieb", NULL);
    second.rules = restyled;
    expect_diff(first, second, 0, -1, "");
    iron_rules_destroy(restyled);
}

static void each_cause_is_told_apart(void **state)
{
    const take base = take_of(*state, IRON_DETAIL_COMPACT, TICKS);
    take other = base;
    iron_rules *patch = duel_rules("-40", "-44", NULL);
    other.rules = patch;
    expect_diff(base, other, IRON_CAUSE_RULES, 7, "unit[2].health.base is 960 in the first and 956 in the second");
    iron_rules_destroy(patch);
    other = base;
    other.seed++;
    expect_diff(base, other, IRON_CAUSE_SEED, 0, "different seeds");
    other = base;
    other.players++;
    expect_diff(base, other, IRON_CAUSE_PLAYERS, 0, "numbers of players");
    other = base;
    other.first_tick = 13;
    other.ticks = 33;
    expect_diff(base, other, IRON_CAUSE_LENGTH, -1, "cover different ticks");
    other.press_tick = 22;
    expect_diff(base, other, IRON_CAUSE_LENGTH | IRON_CAUSE_INPUTS, 22, "different inputs");
}

static void one_changed_press_first_shows_in_that_very_tick(void **state)
{
    const take base = take_of(*state, IRON_DETAIL_COMPACT, TICKS);
    for (iron_tick tick = 0; tick < TICKS; tick++) {
        take other = base;
        other.press_tick = tick;
        iron_report *report = diff_of(base, other, (int)(tick % 4), IRON_CAUSE_INPUTS);
        assert_true(report->tick == tick && report->input_tick == tick && report->ticks_checked == tick);
        assert_int_equal(report->frame->inputs[0].buttons ^ report->second_frame->inputs[0].buttons, 1);
        iron_report_destroy(report);
    }
}

static void a_difference_that_compact_detail_sees_late_is_traced_back(void **state)
{
    uint64_t hashes[2][3];
    take takes[2] = {take_of(*state, IRON_DETAIL_COMPACT, 0), take_of(*state, IRON_DETAIL_COMPACT, 0)};
    takes[1].press_tick = 2;
    for (bool hidden = false; !hidden;) {
        uint8_t links[2][16] = {{0}};
        for (int i = 0; i < 2; i++) {
            takes[i].seed++;
            takes[i].first_tick = 3;
            takes[i].hashes = hashes[i];
            iron_world_destroy(take_world(&takes[i]));
            for (iron_tick tick = 0; tick < 3; tick++) {
                history_extend_link(links[i], tick, hashes[i][tick]);
            }
        }
        hidden = links[0][0] == links[1][0];
    }
    for (int i = 0; i < 2; i++) {
        takes[i].first_tick = 0;
        takes[i].ticks = TICKS;
        takes[i].hashes = NULL;
    }
    expect_diff(takes[0], takes[1], IRON_CAUSE_INPUTS, 2, "at tick 2:");
}

static void desync_evidence_is_explained_though_neither_side_reruns(void **state)
{
    take first = take_of(*state, IRON_DETAIL_FULL, 38);
    first.first_tick = 24;
    first.fault_tick = 31;
    take second = first;
    second.first_tick = 26;
    second.fault_tick = 34;
    iron_report *report = diff_of(first, second, 3, IRON_CAUSE_STATE | IRON_CAUSE_LENGTH);
    assert_true(report->tick == 31 && report->fields_tick == 31 && report->field_count == 1);
    assert_non_null(strstr(rig_error.message, DUEL_GOLD " is 6 in the first and 5 in the second"));
    iron_report_destroy(report);
}

static void a_compact_side_that_does_not_rerun_shows_at_its_next_keyframe(void **state)
{
    const take clean = take_of(*state, IRON_DETAIL_COMPACT, TICKS);
    take faulty = clean;
    faulty.fault_tick = 23;
    for (int details = 0; details < 2; details++) {
        iron_report *report = diff_of(clean, faulty, details, IRON_CAUSE_STATE);
        assert_true(report->tick == 23 && report->fields_tick == 39 && report->field_count == 1);
        assert_string_equal(iron_report_field(report, 0)->path, DUEL_GOLD);
        iron_report_destroy(report);
    }
}

typedef struct path_list {
    size_t count;
    char paths[512][IRON_FIELD_TEXT_SIZE];
} path_list;

static bool list_number(void *user, const iron_field *field)
{
    path_list *list = user;
    if (field->type == IRON_FIELD_FIX && list->count < 512) {
        (void)iron_field_path(field, list->paths[list->count++]);
    }
    return true;
}

static tape record_with_fault(const take *match, const char *path)
{
    tape file = {0};
    iron_world *world = take_world(match);
    iron_recorder *recorder = NULL;
    iron_frame frame = {0};
    history_plant_fault(world, path ? match->first_tick : -1, path, 1);
    expect_ok(iron_recorder_create(world, tape_write, &file, &match->options, &recorder, &rig_error));
    take_step(match, world, &frame);
    expect_ok(iron_recorder_add(recorder, world, &frame, &rig_error));
    expect_ok(iron_recorder_finish(recorder, world, &rig_error));
    iron_recorder_destroy(recorder);
    iron_world_destroy(world);
    return file;
}

static void a_change_to_any_number_shows_in_hash_and_diff(void **state)
{
    static path_list list;
    take match = take_of(*state, IRON_DETAIL_FULL, 7);
    match.first_tick = 7;
    iron_world *world = take_world(&match);
    iron_world_fields(world, list_number, &list);
    iron_world_destroy(world);
    assert_true(list.count >= 5);
    match.first_tick = 6;
    tape clean = record_with_fault(&match, NULL);
    iron_replay *first = tape_open(&clean);
    for (size_t i = 0; i < list.count; i++) {
        tape faulty = record_with_fault(&match, list.paths[i]);
        iron_replay *second = tape_open(&faulty);
        iron_report *report = NULL;
        expect_failure(iron_replay_diff(first, second, &report, &rig_error), IRON_ERROR_DIVERGED, list.paths[i]);
        assert_int_equal(report->field_count, 1);
        assert_int_equal(iron_report_field(report, 0)->second_value - iron_report_field(report, 0)->first_value, 1);
        iron_report_destroy(report);
        iron_replay_destroy(second);
        tape_free(&faulty);
    }
    iron_replay_destroy(first);
    tape_free(&clean);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_match_differs_in_nothing_whatever_its_chunks),
        cmocka_unit_test(each_cause_is_told_apart),
        cmocka_unit_test(one_changed_press_first_shows_in_that_very_tick),
        cmocka_unit_test(a_difference_that_compact_detail_sees_late_is_traced_back),
        cmocka_unit_test(desync_evidence_is_explained_though_neither_side_reruns),
        cmocka_unit_test(a_compact_side_that_does_not_rerun_shows_at_its_next_keyframe),
        cmocka_unit_test(a_change_to_any_number_shows_in_hash_and_diff),
    };
    return cmocka_run_group_tests(tests, duel_setup, duel_teardown);
}
