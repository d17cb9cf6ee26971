#include "tests/support/replay_rig.h"

#include "replay/ignore.h"
#include "sim/history.h"

enum { TICKS = 45 };

static void expect_only_gold(const iron_report *report)
{
    assert_int_equal(report->field_count, 1);
    assert_string_equal(iron_report_field(report, 0)->path, DUEL_GOLD);
    assert_string_equal(iron_report_field(report, 0)->first, "6");
    assert_string_equal(iron_report_field(report, 0)->second, "5");
    assert_null(iron_report_field(report, 1));
}

static void a_fault_at_each_tick_fails_there_and_names_one_field(void **state)
{
    for (iron_tick tick = 0; tick < TICKS; tick++) {
        take match = take_of(*state, IRON_DETAIL_FULL, TICKS);
        match.fault_tick = tick;
        tape file = take_record(&match);
        iron_report *report = NULL;
        expect_failure(tape_verify(&file, &report), IRON_ERROR_DIVERGED, DUEL_GOLD " is 6 in the replay and 5 now");
        assert_true(report->tick == tick && report->earliest_tick == tick && report->fields_tick == tick);
        assert_true(report->ticks_checked == tick && report->causes == IRON_CAUSE_STATE);
        expect_only_gold(report);
        iron_report_destroy(report);
        tape_free(&file);
    }
}

/* The first tick from `from` at which the two chains' stored bytes, or their links at a chunk's end, differ. */
static iron_tick first_visible(const uint64_t *clean, const uint64_t *faulty, iron_tick ticks)
{
    uint8_t links[2][16] = {{0}};
    for (iron_tick tick = 0;; tick++) {
        history_extend_link(links[0], tick, clean[tick]);
        history_extend_link(links[1], tick, faulty[tick]);
        if (memcmp(links[0], links[1], tick % 10 == 9 || tick == ticks - 1 ? 16 : 1) != 0) {
            return tick;
        }
    }
}

static void compact_detail_is_never_early_and_gives_the_next_keyframes_fields(void **state)
{
    int late = 0;
    for (uint64_t seed = 0; late == 0; seed++) {
        uint64_t clean[TICKS];
        uint64_t faulty[TICKS];
        take match = take_of(*state, IRON_DETAIL_COMPACT, TICKS);
        match.seed = seed;
        match.hashes = clean;
        tape file = take_record(&match);
        match.hashes = faulty;
        for (iron_tick tick = 0; tick < TICKS; tick++) {
            match.fault_tick = tick;
            tape_free(&file);
            file = take_record(&match);
            iron_report *report = NULL;
            expect_result(tape_verify(&file, &report), IRON_ERROR_DIVERGED);
            assert_int_equal(report->tick, first_visible(clean, faulty, TICKS));
            assert_true(report->earliest_tick <= tick && tick <= report->tick);
            assert_true(report->earliest_tick == report->tick || strstr(rig_error.message, "once in 256"));
            assert_int_equal(report->fields_tick, tick < 20 ? 19 : tick < 40 ? 39 : 44);
            expect_only_gold(report);
            late += report->tick > tick;
            iron_report_destroy(report);
        }
        tape_free(&file);
    }
}

static iron_result verify_under(const tape *file, const iron_rules *rules, const char *ignore, iron_report **report)
{
    iron_verify_options options;
    iron_verify_options_init(&options, sizeof options);
    options.rules = rules;
    options.ignore = &ignore;
    options.ignore_count = ignore != NULL;
    iron_replay *replay = tape_open(file);
    iron_result result = iron_replay_verify(replay, &options, report, &rig_error);
    iron_replay_destroy(replay);
    return result;
}

static void a_patch_shows_its_first_hit_with_inputs_and_events(void **state)
{
    take match = take_of(*state, IRON_DETAIL_FULL, TICKS);
    tape file = take_record(&match);
    iron_rules *patch = duel_rules("-40", "-44", NULL);
    iron_report *report = NULL;
    expect_result(verify_under(&file, patch, NULL, &report), IRON_ERROR_DIVERGED);
    assert_true(report->tick == 7 && report->causes == IRON_CAUSE_RULES); /* pressed at 5, hits 2 ticks in */
    const iron_mismatch *field = iron_report_field(report, 0);
    assert_string_equal(field->path, "unit[2].health.base");
    assert_true(field->first_value == IRON_FIX(960) && field->second_value == IRON_FIX(956));
    assert_int_equal(report->frame->inputs[0].axes[0], 37 - 127);
    bool hit = false;
    for (uint32_t i = 0; i < report->event_count; i++) {
        const iron_event *event = iron_report_event(report, i);
        hit |= event->kind == IRON_EVENT_ATTRIBUTE_CHANGED && event->value == IRON_FIX(-44) &&
               event->ability == iron_name_of("slash");
    }
    assert_true(hit);
    iron_report_destroy(report);

    expect_ok(verify_under(&file, patch, "health", NULL));
    expect_result(verify_under(&file, patch, "unit[1].health", NULL), IRON_ERROR_DIVERGED);
    iron_rules_destroy(patch);
    tape_free(&file);
}

static void ignoring_one_field_still_finds_another(void **state)
{
    iron_rules *patch = duel_rules("-40", "-44", NULL);
    take match = take_of(*state, IRON_DETAIL_FULL, TICKS);
    match.fault_tick = 33;
    tape file = take_record(&match);
    iron_report *report = NULL;
    expect_result(verify_under(&file, patch, "unit.health", &report), IRON_ERROR_DIVERGED);
    assert_int_equal(report->tick, 33);
    expect_only_gold(report);
    iron_report_destroy(report);
    tape_free(&file);

    match.options.detail = IRON_DETAIL_COMPACT;
    file = take_record(&match);
    expect_failure(verify_under(&file, NULL, "gold", NULL), IRON_ERROR_DIVERGED, "only at full detail");
    iron_rules_destroy(patch);
    tape_free(&file);
}

static void patterns_match_whole_parts_of_a_path(void **state)
{
    (void)state;
    const iron_field field = {"unit.max_health.base", IRON_FIELD_FIX, 31, 1};
    const char *const matching[] = {"unit[31].max_health.base",
                                    "unit.max_health.base",
                                    "max_health",
                                    "unit[31]",
                                    "base",
                                    "unit[*].max_*",
                                    "*health*",
                                    "*.*.*",
                                    "unit[3*]",
                                    "*"};
    const char *const others[] = {"health", "unit[3]", "unit.base", "base.unit", "max", "", "*.*.*.*", "unit[31]."};
    for (size_t i = 0; i < sizeof matching / sizeof *matching; i++) {
        assert_true(ignore_list_matches(&(ignore_list){&matching[i], 1}, &field));
    }
    assert_false(ignore_list_matches(&(ignore_list){others, sizeof others / sizeof *others}, &field));
}

static void edits_that_change_no_play_change_no_hash(void **state)
{
    static const char *const edits[][2] = {{"{name: Slash}", "{name: Hieb, sound: swish.ogg}"},
                                           {"name: duel\n", "name: duel # to the death\n\n"},
                                           {"abilities:\n", "abilities:\n  unused: {cooldown: 1s}\n"},
                                           {"units: 8", "units: 800"}};
    take match = take_of(*state, IRON_DETAIL_COMPACT, TICKS);
    tape file = take_record(&match);
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        iron_rules *edited = duel_rules(edits[i][0], edits[i][1], NULL);
        expect_ok(verify_under(&file, edited, NULL, NULL));
        iron_rules_destroy(edited);
    }
    tape_free(&file);
}

static void paying_input(iron_tick tick, iron_frame *frame)
{
    frame->inputs[0] = (iron_input){0x80000001, {10, 20, 30, 40, 0, 0, 0, 80}};
    frame->command_count = tick == 0;
    frame->commands[0] = (iron_command){iron_name_of("pay"), 0, 0, {1, 2, 0, 4}};
}

static void a_patch_gets_its_inputs_by_name(void **state)
{
    (void)state;
    const char *controls = "input: {buttons: [attack, taunt], axes: [move_x, move_y, aim_x, aim_y]}\n";
    iron_rules *old = duel_rules("tags:", "commands: {pay: {args: {price: number, tip: number}, do: []}}\ntags:", NULL);
    iron_rules *patch = duel_rules(controls,
                                   "input: {buttons: [dash, taunt, attack], axes: [aim_y, tilt, move_x]}\n"
                                   "commands: {pay: {args: {tax: number, tip: number, price: number}, do: []}}\n",
                                   NULL);
    take match = take_of(old, IRON_DETAIL_COMPACT, 1);
    match.input = paying_input;
    tape file = take_record(&match);
    iron_replay *replay = tape_open(&file);
    iron_player *player = NULL;
    expect_ok(iron_player_create(replay, patch, &player, &rig_error));
    expect_ok(iron_player_step(player, &rig_error));
    const iron_frame *frame = iron_player_describe(player)->frame;
    const iron_input input = {0x80000004, {40, 0, 10, 0, 0, 0, 0, 80}};
    const int64_t arguments[] = {0, 2, 1, 4};
    assert_memory_equal(&frame->inputs[0], &input, sizeof input);
    assert_memory_equal(frame->commands[0].arguments, arguments, sizeof arguments);
    iron_player_destroy(player);
    iron_replay_destroy(replay);
    iron_rules_destroy(patch);
    iron_rules_destroy(old);
    tape_free(&file);
}

static void another_seed_fails_at_tick_0(void **state)
{
    for (int detail = 0; detail < 2; detail++) {
        take match = take_of(*state, (iron_detail)detail, TICKS);
        tape file = take_record(&match);
        parts split;
        parts_split(&split, &file);
        split.contents[0].data[8 + 1 + 1 + 1 + sizeof IRON_VERSION] ^= 1;
        tape forged = parts_join(&split, true);
        iron_report *report = NULL;
        expect_result(tape_verify(&forged, &report), IRON_ERROR_DIVERGED);
        assert_int_equal(report->tick, 0);
        iron_report_destroy(report);
        parts_free(&split);
        tape_free(&forged);
        tape_free(&file);
    }
}

static bool stop_at_20(void *user, int64_t done, int64_t ticks)
{
    assert_true(ticks == TICKS && done == *(int64_t *)user + 10);
    *(int64_t *)user = done;
    return done < 20;
}

static void progress_comes_once_a_chunk_and_can_stop(void **state)
{
    take match = take_of(*state, IRON_DETAIL_COMPACT, TICKS);
    tape file = take_record(&match);
    iron_replay *replay = tape_open(&file);
    int64_t done = 0;
    iron_verify_options options = {.size = sizeof options, .progress = stop_at_20, .user = &done};
    expect_failure(iron_replay_verify(replay, &options, NULL, &rig_error), IRON_ERROR_LIMIT, "after 20 ticks");
    assert_int_equal(done, 20);
    iron_replay_destroy(replay);
    tape_free(&file);
}

static iron_result verify_within(const tape *file, const iron_replay_options *options)
{
    iron_replay *replay = NULL;
    iron_result result = iron_replay_open_memory(file->data, file->size, options, &replay, &rig_error);
    result = result == IRON_OK ? iron_replay_verify(replay, NULL, NULL, &rig_error) : result;
    iron_replay_destroy(replay);
    return result;
}

static void each_ceiling_refuses_by_name(void **state)
{
    take match = take_of(*state, IRON_DETAIL_FULL, TICKS);
    tape file = take_record(&match);
    iron_replay_options defaults;
    iron_replay_options_init(&defaults, sizeof defaults);
    iron_replay_options options = defaults;
    options.max_ticks = TICKS;
    expect_ok(verify_within(&file, &options));
    options.max_ticks--;
    expect_failure(verify_within(&file, &options), IRON_ERROR_LIMIT, "ceiling of 44 ticks");
    options = defaults;
    options.max_bytes = 2000;
    expect_failure(verify_within(&file, &options), IRON_ERROR_LIMIT, "ceiling of 2000 bytes");
    options = defaults;
    options.max_work = 5;
    expect_failure(verify_within(&file, &options), IRON_ERROR_LIMIT, "work ceiling of 5");
    options = defaults;
    iron_result result = IRON_ERROR_LIMIT;
    for (options.max_memory = 1000; result != IRON_OK; options.max_memory += options.max_memory / 4) {
        heap counts = {0};
        options.allocator = heap_allocator(&counts);
        result = verify_within(&file, &options);
        expect_failure(result, result == IRON_OK ? IRON_OK : IRON_ERROR_LIMIT, "memory");
        assert_true(counts.peak < options.max_memory + 64000 && counts.live == 0); /* the replay and report objects */
    }
    tape_free(&file);
}

static iron_result count_down(void *user, iron_error *error)
{
    uint32_t *left = user;
    (void)snprintf(error->message, sizeof error->message, "time is up");
    return --*left == 0 ? IRON_ERROR_IO : IRON_OK;
}

static void a_ceiling_of_the_callers_stops_wherever_it_is_asked(void **state)
{
    take match = take_of(*state, IRON_DETAIL_FULL, TICKS);
    tape file = take_record(&match);
    iron_replay_options options;
    iron_replay_options_init(&options, sizeof options);
    uint32_t left = UINT32_MAX;
    options.check_ceiling = count_down;
    options.user = &left;
    expect_ok(verify_within(&file, &options));
    uint32_t asked = UINT32_MAX - left;
    assert_true(asked > TICKS);
    for (uint32_t allowed = 1; allowed <= asked; allowed++) {
        left = allowed;
        expect_failure(verify_within(&file, &options), IRON_ERROR_LIMIT, "time is up");
    }
    tape_free(&file);
}

/* The tick does more than one stretch of work, so it is paused, which must not show in its hash or its work. */
static void a_long_tick_is_cut_short_only_by_a_ceiling(void **state)
{
    (void)state;
    iron_rules *rules = duel_rules("{apply: poison}", "{repeat: 3000, do: {change: gold, add: 1}}", NULL);
    take match = take_of(rules, IRON_DETAIL_FULL, TICKS);
    tape file = take_record(&match);
    expect_ok(tape_verify(&file, NULL));
    iron_replay_options options;
    iron_replay_options_init(&options, sizeof options);
    options.max_work = 1000;
    iron_replay *replay = NULL;
    iron_player *player = NULL;
    expect_ok(iron_replay_open_memory(file.data, file.size, &options, &replay, &rig_error));
    expect_ok(iron_player_create(replay, NULL, &player, &rig_error));
    expect_failure(iron_player_seek(player, 9, &rig_error), IRON_ERROR_LIMIT, "work ceiling of 1000");
    iron_tick stopped_at = iron_player_describe(player)->tick;
    expect_failure(iron_player_step(player, &rig_error), IRON_ERROR_LIMIT, "work ceiling of 1000");
    expect_failure(iron_player_seek(player, -1, &rig_error), IRON_ERROR_LIMIT, "work ceiling of 1000");
    assert_int_equal(iron_player_describe(player)->tick, stopped_at);
    assert_int_equal(iron_player_describe(player)->diverged_tick, -1);
    iron_player_destroy(player);
    iron_replay_destroy(replay);
    tape_free(&file);
    iron_rules_destroy(rules);
}

static void rules_that_ask_for_a_huge_world_get_no_memory(void **state)
{
    (void)state;
    iron_rules *rules = duel_rules("units: 8", "units: 100000", NULL);
    take match = take_of(rules, IRON_DETAIL_COMPACT, 1);
    tape file = take_record(&match);
    heap counts = {0};
    iron_replay_options options;
    iron_replay_options_init(&options, sizeof options);
    options.allocator = heap_allocator(&counts);
    options.max_memory = 20 << 20;
    expect_failure(verify_within(&file, &options), IRON_ERROR_LIMIT, "world needs");
    assert_true(counts.peak < 4 << 20);
    iron_rules_destroy(rules);
    tape_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_at_each_tick_fails_there_and_names_one_field),
        cmocka_unit_test(compact_detail_is_never_early_and_gives_the_next_keyframes_fields),
        cmocka_unit_test(a_patch_shows_its_first_hit_with_inputs_and_events),
        cmocka_unit_test(ignoring_one_field_still_finds_another),
        cmocka_unit_test(patterns_match_whole_parts_of_a_path),
        cmocka_unit_test(edits_that_change_no_play_change_no_hash),
        cmocka_unit_test(a_patch_gets_its_inputs_by_name),
        cmocka_unit_test(another_seed_fails_at_tick_0),
        cmocka_unit_test(progress_comes_once_a_chunk_and_can_stop),
        cmocka_unit_test(each_ceiling_refuses_by_name),
        cmocka_unit_test(a_ceiling_of_the_callers_stops_wherever_it_is_asked),
        cmocka_unit_test(a_long_tick_is_cut_short_only_by_a_ceiling),
        cmocka_unit_test(rules_that_ask_for_a_huge_world_get_no_memory),
    };
    return cmocka_run_group_tests(tests, duel_setup, duel_teardown);
}
