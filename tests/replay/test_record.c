#include "tests/support/replay_rig.h"

#include "replay/controls.h"
#include "sim/history.h"

static uint64_t mix(uint64_t value)
{
    value = (value ^ value >> 31) * UINT64_C(0x9e3779b97f4a7c15);
    return value ^ value >> 29;
}

/* Every seat, extreme values, and now and then as many commands as a frame holds. */
static void wild_input(iron_tick tick, iron_frame *frame)
{
    static const int16_t edges[] = {0, 1, -1, 127, -127, 128, -128, INT16_MAX, INT16_MIN};
    for (uint64_t seat = 0; seat < IRON_MAX_PLAYERS; seat++) {
        uint64_t draw = mix((uint64_t)tick / (seat % 5 + 1) * 64 + seat + 1);
        if (tick < (iron_tick)seat) {
            continue;
        }
        frame->inputs[seat].buttons = (uint32_t)draw;
        for (size_t axis = 0; axis < IRON_MAX_AXES; axis++) {
            draw = mix(draw);
            frame->inputs[seat].axes[axis] = (int16_t)(draw & 64 ? edges[draw % COUNT_OF(edges)] : (int16_t)draw);
        }
    }
    frame->joins = tick % 13 == 0 ? mix((uint64_t)tick) : 0;
    frame->leaves = tick % 19 == 0 ? mix((uint64_t)tick + 1) : 0;
    frame->command_count = tick > 60 && tick < 110 ? IRON_MAX_COMMANDS : (uint32_t)(tick % 3);
    for (uint32_t i = 0; i < frame->command_count; i++) {
        frame->commands[i] = (iron_command){mix(i + 1), i * 16843009U, 0, {INT64_MIN, INT64_MAX, -tick, INT64_MIN + i}};
    }
}

static void any_frames_come_back_as_they_went_in(void **state)
{
    take match = take_of(*state, IRON_DETAIL_COMPACT, 400);
    match.input = wild_input;
    match.options.chunk_ticks = match.options.keyframe_ticks = 300;
    tape file = take_record(&match);
    iron_replay *replay = tape_open(&file);
    assert_true(iron_replay_describe(replay)->chunks > 2); /* the commands ended one early */
    assert_true(iron_replay_describe(replay)->seats == UINT64_MAX);
    for (iron_tick i = 0; i < 800; i++) {
        iron_tick tick = i < 400 ? i : 799 - i;
        iron_frame wanted = {0};
        const iron_frame *frame = NULL;
        wild_input(tick, &wanted);
        expect_ok(iron_replay_frame(replay, tick, &frame, &rig_error));
        assert_memory_equal(frame, &wanted, frame_used_size(&wanted));
    }
    expect_ok(iron_replay_verify(replay, NULL, NULL, &rig_error));
    iron_replay_destroy(replay);
    tape_free(&file);
}

static void too_many_commands(iron_tick tick, iron_frame *frame)
{
    frame->command_count = tick == 3 ? UINT32_MAX : 0;
}

static void a_command_count_past_the_array_still_verifies(void **state)
{
    take match = take_of(*state, IRON_DETAIL_FULL, 8);
    match.input = too_many_commands;
    tape file = take_record(&match);
    expect_ok(tape_verify(&file, NULL));
    tape_free(&file);
}

static void the_header_holds_all_that_the_match_needs(void **state)
{
    uint64_t hashes[45];
    const iron_metadata metadata[] = {{"map", "Ærø \"<b>\"\n"}, {"", ""}};
    take match = take_of(*state, IRON_DETAIL_FULL, 45);
    match.seed = UINT64_MAX;
    match.hashes = hashes;
    match.options.metadata = metadata;
    match.options.metadata_count = 2;
    tape file = take_record(&match);
    iron_replay *replay = tape_open(&file);
    const iron_replay_info *info = iron_replay_describe(replay);
    assert_true(info->seed == UINT64_MAX && info->players == 2 && info->seats == 3);
    assert_true(info->first_tick == 0 && info->last_tick == 44 && info->ticks == 45);
    assert_true(info->chunks == 5 && info->keyframes == 4); /* at -1, 19, 39 and 44 */
    assert_true(info->final_hash == hashes[44] && !info->ended && !info->repaired);
    assert_true(info->rules->identity == iron_rules_describe(*state)->identity && info->rules->tick_rate == 60);
    assert_string_equal(info->rules->name, "duel");
    assert_true(info->button_count == 2 && info->axis_count == 4);
    assert_string_equal(info->buttons[1], "taunt");
    assert_string_equal(info->axes[3], "aim_y");
    assert_string_equal(iron_replay_metadata(replay, 0)->value, metadata[0].value);
    assert_null(iron_replay_metadata(replay, 2));
    assert_string_equal(iron_replay_source(replay, 0)->text, duel_text);
    for (uint32_t i = 0; iron_rules_limit(*state, i); i++) {
        assert_memory_equal(iron_replay_limit(replay, i), iron_rules_limit(*state, i), sizeof(iron_param));
    }
    iron_replay_destroy(replay);
    tape_free(&file);
}

static void bytes_are_counted_by_part(void **state)
{
    take match = take_of(*state, IRON_DETAIL_FULL, 45);
    tape file = take_record(&match);
    parts split;
    parts_split(&split, &file);
    uint64_t spent[256] = {0};
    for (size_t i = 0; i < split.count; i++) {
        spent[split.contents[i].data[0]] += split.offsets[i + 1] - split.offsets[i];
    }
    iron_replay *replay = tape_open(&file);
    const iron_replay_info *info = iron_replay_describe(replay);
    assert_true(info->header_bytes == spent['I'] && info->input_bytes == spent['i'] && info->hash_bytes == spent['h']);
    assert_true(info->keyframe_bytes == spent['k'] && info->change_bytes == spent['c']);
    assert_true(info->index_bytes == spent['e'] + spent['x'] && info->total_bytes == file.size);
    iron_replay_destroy(replay);
    parts_free(&split);
    tape_free(&file);
}

static void a_match_of_no_ticks_is_a_whole_replay(void **state)
{
    for (int i = 0; i < 4; i++) {
        take match = take_of(*state, (iron_detail)(i % 2), i / 2 * 5);
        match.first_tick = match.ticks;
        tape file = take_record(&match);
        iron_report *report = NULL;
        expect_ok(tape_verify(&file, &report));
        assert_int_equal(report->ticks_checked, 0);
        iron_report_destroy(report);
        tape_free(&file);
    }
}

static void a_late_joiner_records_from_a_snapshot(void **state)
{
    for (int detail = 0; detail < 2; detail++) {
        uint64_t hashes[50];
        take match = take_of(*state, (iron_detail)detail, 50);
        match.first_tick = 27;
        match.fault_tick = 4; /* only the snapshot can tell of this */
        match.hashes = hashes;
        tape file = take_record(&match);
        iron_report *report = NULL;
        expect_ok(tape_verify(&file, &report));
        assert_true(report->ticks_checked == 23 && report->final_hash == hashes[49]);
        iron_report_destroy(report);
        tape_free(&file);
    }
}

/* As a session does: the world runs ahead on wrong guesses, and each tick is recorded once it is confirmed. */
static void confirmed_ticks_are_recorded_through_a_peek(void **state)
{
    take match = take_of(*state, IRON_DETAIL_FULL, 45);
    iron_world *world = take_world(&match);
    tape file = {0};
    iron_recorder *recorder = NULL;
    expect_ok(iron_recorder_create(world, tape_write, &file, &match.options, &recorder, &rig_error));
    for (iron_tick tick = 0; tick < match.ticks; tick++) {
        iron_frame frame = {0};
        expect_ok(iron_world_rewind(world, tick - 1, &rig_error));
        take_step(&match, world, &frame);
        for (int ahead = 0; ahead < 6; ahead++) {
            iron_world_step(world, &(iron_frame){.inputs = {{.buttons = 3}}});
        }
        assert_true(history_peek(world, tick));
        expect_ok(iron_recorder_add(recorder, world, &frame, &rig_error));
        if (tick + 1 == match.ticks) {
            expect_ok(iron_recorder_finish(recorder, world, &rig_error));
        }
        history_unpeek(world);
    }
    tape offline = take_record(&match);
    iron_replay *replays[] = {tape_open(&file), tape_open(&offline)};
    expect_ok(iron_replay_verify(replays[0], NULL, NULL, &rig_error));
    expect_ok(iron_replay_diff(replays[0], replays[1], NULL, &rig_error));
    iron_replay_destroy(replays[0]);
    iron_replay_destroy(replays[1]);
    iron_recorder_destroy(recorder);
    iron_world_destroy(world);
    tape_free(&file);
    tape_free(&offline);
}

static void a_skipped_tick_or_another_past_is_refused(void **state)
{
    take match = take_of(*state, IRON_DETAIL_COMPACT, 0);
    iron_world *world = take_world(&match);
    tape file = {0};
    iron_recorder *recorder = NULL;
    expect_ok(iron_recorder_create(world, tape_write, &file, NULL, &recorder, &rig_error));
    expect_failure(iron_recorder_add(recorder, world, NULL, &rig_error), IRON_ERROR_ARGUMENT, "needs tick 0 next");
    iron_world_step(world, NULL);
    expect_ok(iron_recorder_add(recorder, world, NULL, &rig_error));
    expect_ok(iron_world_rewind(world, -1, &rig_error));
    iron_world_step(world, &(iron_frame){.inputs = {{.buttons = 1}}});
    iron_world_step(world, NULL);
    expect_failure(iron_recorder_add(recorder, world, NULL, &rig_error), IRON_ERROR_ARGUMENT, "not the one recorded");
    expect_ok(iron_recorder_finish(recorder, world, &rig_error));
    expect_failure(iron_recorder_flush(recorder, &rig_error), IRON_ERROR_ARGUMENT, "has finished");
    expect_ok(tape_verify(&file, NULL));
    iron_recorder_destroy(recorder);

    match.options.chunk_ticks = 8193;
    expect_failure(iron_recorder_create(world, tape_write, &file, &match.options, &recorder, &rig_error),
                   IRON_ERROR_ARGUMENT, "at most 8192");
    assert_null(recorder);
    iron_world_destroy(world);
    tape_free(&file);
}

static void a_running_recorder_does_not_allocate(void **state)
{
    heap counts[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        take match = take_of(*state, IRON_DETAIL_FULL, i * 200);
        match.input = wild_input;
        match.options.allocator = heap_allocator(&counts[i]);
        tape file = take_record(&match);
        tape_free(&file);
    }
    assert_int_equal(counts[1].allocations, counts[0].allocations);
    assert_int_equal(counts[1].live, 0);
}

static void an_index_of_many_keyframes_thins_out(void **state)
{
    take match = take_of(*state, IRON_DETAIL_COMPACT, 4200);
    match.options.keyframe_ticks = 1;
    tape file = take_record(&match);
    iron_replay *replay = tape_open(&file);
    expect_ok(iron_replay_status(replay, &rig_error));
    assert_int_equal(iron_replay_describe(replay)->keyframes, 4200);
    iron_replay_destroy(replay);
    tape_free(&file);
}

/* 3,000 units that each change 40 fields by a random amount: a tick overflows the recorder's buffer for changes. */
static void a_tick_of_huge_changes_spans_several_parts(void **state)
{
    (void)state;
    tape text = {0};
    char line[128];
    const char *const headings[] = {
        "ironstep: 1\nlimits: {units: 3000, effects: 3000, work_per_tick: 1000000}\nattributes:\n",
        "effects:\n  churn:\n    duration: infinite\n    period: 1t\n    modifiers:\n",
        "units:\n  mote:\n    effects: [churn]\n    attributes:\n"};
    for (int section = 0; section < 3; section++) {
        tape_append(&text, headings[section], strlen(headings[section]));
        for (int i = 0; i < 40; i++) {
            int size = section == 0 ? snprintf(line, sizeof line, "  a%d: {default: 0}\n", i)
                       : section == 1
                           ? snprintf(line, sizeof line, "    - {attribute: a%d, add: 'random(0, 9999)'}\n", i)
                           : snprintf(line, sizeof line, "      a%d: default\n", i);
            tape_append(&text, line, (size_t)size);
        }
    }
    tape_append(&text, "script:\n", 8);
    for (int i = 0; i < 3000; i++) {
        tape_append(&text, "- {at: 0, spawn: mote}\n", 23);
    }
    iron_rules *rules = NULL;
    iron_source source = {"motes.yaml", (const char *)text.data, text.size};
    expect_ok(iron_rules_load_sources(&source, 1, NULL, &rules, &rig_error));
    take match = take_of(rules, IRON_DETAIL_FULL, 2);
    tape file = take_record(&match);
    parts split;
    parts_split(&split, &file);
    assert_int_equal(parts_find(&split, 'c', 1), parts_find(&split, 'c', 0) + 1);
    expect_ok(tape_verify(&file, NULL));
    parts_free(&split);
    tape_free(&file);
    tape_free(&text);
    iron_rules_destroy(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_frames_come_back_as_they_went_in),
        cmocka_unit_test(a_command_count_past_the_array_still_verifies),
        cmocka_unit_test(the_header_holds_all_that_the_match_needs),
        cmocka_unit_test(bytes_are_counted_by_part),
        cmocka_unit_test(a_match_of_no_ticks_is_a_whole_replay),
        cmocka_unit_test(a_late_joiner_records_from_a_snapshot),
        cmocka_unit_test(confirmed_ticks_are_recorded_through_a_peek),
        cmocka_unit_test(a_skipped_tick_or_another_past_is_refused),
        cmocka_unit_test(a_running_recorder_does_not_allocate),
        cmocka_unit_test(an_index_of_many_keyframes_thins_out),
        cmocka_unit_test(a_tick_of_huge_changes_spans_several_parts),
    };
    return cmocka_run_group_tests(tests, duel_setup, duel_teardown);
}
