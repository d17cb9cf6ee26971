/* An owned state through time: rewinds, snapshots, failures, replays and synctest, and beside rules in YAML. */
#include "tests/sim/game/support.h"
#include "tests/support/tape.h"

static void add_change(void *sum, uint32_t number, const iron_field *field, int64_t before)
{
    (void)number;
    *(uint64_t *)sum +=
        history_field_hash(field) - history_field_hash(&(iron_field){field->name, field->type, field->id, before});
}

TEST(the_running_hash_and_the_changes_follow_lists_that_grow_and_shrink)
{
    toy_rig rig;
    toy_rig_open(&rig, TOY_FLAT);
    iron_world *world = toy_world(rig.rules, 7);
    uint64_t sum = hash_of(world);
    for (int tick = 0; tick < 2000; tick++) {
        toy_run(world, 1);
        history_changes(world, add_change, &sum);
        assert_true(sum == hash_of(world) && history_fresh_hash(world) == sum);
    }
    close_rig(&rig, world);
}

TEST(a_rewind_and_a_load_lead_to_the_same_future)
{
    for (int tier = TOY_SAVED; tier <= TOY_FLAT; tier++) {
        toy_rig rig;
        toy_rig_open(&rig, (toy_tier)tier);
        iron_world *world = toy_world(rig.rules, 7);
        iron_world *other = toy_world(rig.rules, 8);
        toy_run(world, 40);
        saved snapshot = saved_from(world);
        assert_true(snapshot.size <= history_snapshot_bound(world));
        toy_run(world, 30);
        uint64_t future = hash_of(world);
        assert_int_equal(iron_world_rewind(world, 39, NULL), IRON_OK);
        toy_run(world, 30);
        assert_true(hash_of(world) == future);
        assert_int_equal(iron_world_load(other, snapshot.at, snapshot.size, NULL), IRON_OK);
        toy_run(other, 30);
        assert_true(hash_of(other) == future);
        free(snapshot.at);
        iron_world_destroy(other);
        close_rig(&rig, world);
    }
}

TEST(a_load_that_spoils_its_instance_leaves_the_world_as_it_was)
{
    toy_rig rig;
    iron_error error;
    toy_rig_open(&rig, TOY_SAVED);
    iron_world *world = toy_world(rig.rules, 7);
    iron_world *twin = toy_world(rig.rules, 7);
    toy_run(world, 10);
    saved early = saved_from(world);
    toy_run(world, 10);
    rig.refuses_loads = true;
    assert_int_equal(iron_world_load(world, early.at, early.size, &error), IRON_ERROR_DAMAGED);
    assert_has(error.message, "the `load` of 'toy' refuses");
    assert_int_equal(iron_world_rewind(world, 15, &error), IRON_ERROR_DAMAGED);
    rig.refuses_loads = false;
    rig.fails_to_start = true;
    assert_int_equal(iron_world_load(world, early.at, early.size, &error), IRON_ERROR_MEMORY);
    rig.fails_to_start = false;
    toy_run(world, 10);
    toy_run(twin, 30);
    assert_memory_equal(iron_world_describe(world)->link, iron_world_describe(twin)->link, 16);
    assert_int_equal(iron_world_rewind(world, 5, NULL), IRON_OK);
    free(early.at);
    iron_world_destroy(twin);
    close_rig(&rig, world);
}

static void overfill(toy *game, iron_call *call)
{
    (void)call;
    game->squad_count = -1;
}

TEST(a_step_or_a_save_that_fails_or_an_overfull_list_ends_the_match_with_a_fault)
{
    static const char *const limits[] = {NULL, "max_save_size", "squads", "squads"};
    for (int way = 0; way < 4; way++) {
        toy_rig rig;
        toy_rig_open(&rig, way == 2 ? TOY_FLAT : TOY_SAVED);
        iron_world *world = toy_world(rig.rules, 7);
        const iron_world_info *info = iron_world_describe(world);
        toy_run(world, 5);
        rig.fails_to_step = way == 0;
        rig.fails_to_save = way == 1;
        rig.also = way >= 2 ? overfill : NULL;
        toy_run(world, 1);
        const iron_event *event = event_of_kind(world, IRON_EVENT_FAULT);
        assert_true(event && event->flags == IRON_FAULT_STATE && event->name == iron_name_of("toy"));
        assert_int_equal(event->param_count, limits[way] != NULL);
        if (limits[way]) {
            assert_string_equal(iron_rules_text(rig.rules, (iron_name)event->params[0].value), limits[way]);
        }
        assert_true(info->ended && info->result == iron_name_of("fault"));
        assert_non_null(event_of_kind(world, IRON_EVENT_MATCH_ENDED));
        saved ended = saved_from(world);
        assert_int_equal(iron_world_load(world, ended.at, ended.size, NULL), IRON_OK);
        free(ended.at);
        close_rig(&rig, world);
    }
}

TEST(a_start_that_fails_makes_no_world)
{
    toy_rig rig;
    iron_world *world = NULL;
    iron_error error;
    toy_rig_open(&rig, TOY_SAVED);
    rig.fails_to_start = true;
    assert_int_equal(iron_world_create(rig.rules, NULL, &world, &error), IRON_ERROR_RULES);
    assert_string_equal(error.message, "the state of 'toy' cannot begin: its start failed");
    close_rig(&rig, world);
}

TEST(without_save_and_load_what_needs_them_is_refused)
{
    toy_rig rig;
    iron_error error;
    size_t size = 0;
    toy_rig_open(&rig, TOY_DESCRIBED);
    iron_world *world = toy_world(rig.rules, 7);
    toy_run(world, 10);
    assert_int_equal(iron_world_rewind(world, 5, &error), IRON_ERROR_UNSUPPORTED);
    assert_string_equal(error.message, "rewinding needs to restore the state of 'toy', which has no `save` and `load`");
    assert_int_equal(iron_world_save(world, NULL, 0, &size, NULL), IRON_ERROR_UNSUPPORTED);
    assert_int_equal(iron_synctest(rig.rules, NULL, NULL, NULL), IRON_ERROR_UNSUPPORTED);
    assert_int_equal(iron_world_describe(world)->tick, 9);
    close_rig(&rig, world);
}

/* 100 ticks, with a keyframe every 20. */
static iron_replay *record_toy(toy_rig *rig, iron_detail detail, tape *bytes, const iron_extension **offered)
{
    iron_world *world = toy_world(rig->rules, 7);
    iron_recorder *recorder = NULL;
    iron_recorder_options options;
    iron_recorder_options_init(&options, sizeof options);
    options.detail = detail;
    options.keyframe_ticks = 20;
    assert_int_equal(iron_recorder_create(world, tape_write, bytes, &options, &recorder, NULL), IRON_OK);
    for (int i = 0; i < 100; i++) {
        iron_world_step(world, NULL);
        assert_int_equal(iron_recorder_add(recorder, world, NULL, NULL), IRON_OK);
    }
    assert_int_equal(iron_recorder_finish(recorder, world, NULL), IRON_OK);
    iron_recorder_destroy(recorder);
    iron_world_destroy(world);
    iron_replay *replay = NULL;
    iron_replay_options opening;
    iron_replay_options_init(&opening, sizeof opening);
    *offered = &rig->extension;
    opening.extensions = offered;
    opening.extension_count = 1;
    assert_int_equal(iron_replay_open_memory(bytes->data, bytes->size, &opening, &replay, NULL), IRON_OK);
    return replay;
}

static void drift(toy *game, iron_call *call)
{
    uint32_t bits = 0;
    memcpy(&bits, &game->speed, sizeof bits);
    bits += iron_call_describe(call)->tick == 47;
    memcpy(&game->speed, &bits, sizeof bits);
}

TEST(a_drift_of_one_last_place_fails_a_recording_at_its_tick_by_its_path)
{
    for (int tier = 0; tier < TOY_TIERS; tier++) {
        toy_rig rig;
        tape bytes = {0};
        const iron_extension *offered = NULL;
        iron_error error;
        toy_rig_open(&rig, (toy_tier)tier);
        iron_replay *replay = record_toy(&rig, IRON_DETAIL_FULL, &bytes, &offered);
        assert_int_equal(iron_replay_describe(replay)->format, 2);
        assert_int_equal(iron_replay_verify(replay, NULL, NULL, NULL), IRON_OK);
        rig.also = drift;
        assert_int_equal(iron_replay_verify(replay, NULL, NULL, &error), IRON_ERROR_DIVERGED);
        assert_string_equal(
            error.message, "the re-run diverges at tick 47: speed is 12 in the replay and 12.000001 now (1 ulp apart)");
        iron_replay_destroy(replay);
        tape_free(&bytes);
        close_rig(&rig, NULL);
    }
}

TEST(seeking_uses_keyframes_or_else_runs_from_the_start)
{
    for (int tier = 0; tier < TOY_TIERS; tier++) {
        toy_rig rig;
        tape bytes = {0};
        const iron_extension *offered = NULL;
        iron_player *player = NULL;
        toy_rig_open(&rig, (toy_tier)tier);
        iron_replay *replay = record_toy(&rig, IRON_DETAIL_COMPACT, &bytes, &offered);
        assert_int_equal(iron_player_create(replay, NULL, &player, NULL), IRON_OK);
        assert_int_equal(iron_player_seek(player, 90, NULL), IRON_OK);
        assert_int_equal(iron_player_seek(player, 85, NULL), IRON_OK);
        assert_int_equal(iron_player_describe(player)->diverged_tick, -1);
        assert_int_equal(iron_player_describe(player)->ticks_run, tier == TOY_DESCRIBED ? 91 + 86 : 11 + 1);
        iron_player_destroy(player);
        iron_replay_destroy(replay);
        tape_free(&bytes);
        close_rig(&rig, NULL);
    }
}

static void use_hidden(toy *game, iron_call *call)
{
    (void)call;
    game->flags ^= ++game->hidden == 30;
}

static void use_unit_past_the_length(toy *game, iron_call *call)
{
    (void)call;
    game->medium = (uint16_t)game->squads[3].units[4].x++;
}

static void expect_synctest(toy_rig *rig, const char *words)
{
    iron_report *report = NULL;
    iron_error error;
    iron_synctest_options options;
    iron_synctest_options_init(&options, sizeof options);
    options.ticks = 60;
    assert_int_equal(iron_synctest(rig->rules, &options, &report, &error), words ? IRON_ERROR_DIVERGED : IRON_OK);
    if (words) {
        assert_has(error.message, words);
    }
    iron_report_destroy(report);
}

TEST(synctest_names_state_that_was_left_out)
{
    toy_rig rig;
    toy_rig_open(&rig, TOY_FLAT);
    expect_synctest(&rig, NULL);
    rig.also = use_hidden;
    expect_synctest(&rig, "the members of 'toy' leave out state at offset 8 of the struct, after ticks");
    rig.also = use_unit_past_the_length;
    rig.is_still = true;
    expect_synctest(&rig, "leave out state in squads[3].units[4].x, which is past its list's length");
    close_rig(&rig, NULL);

    toy_rig_open(&rig, TOY_SAVED);
    rig.also = use_hidden;
    expect_synctest(&rig, NULL);
    rig.forgets_hidden = true; /* which takes 30 ticks to show, and so outlasts any one rollback */
    expect_synctest(&rig, "tick 29");
    expect_synctest(&rig, "flags");
    expect_synctest(&rig, "something that `save` and `load` leave out");
    rig.forgets_gold = true;
    expect_synctest(&rig, "gold");
    rig.refuses_loads = true;
    expect_synctest(&rig, "the `load` of 'toy' refuses");
    close_rig(&rig, NULL);
}

static iron_fix pay(iron_call *call, const iron_fix *arguments)
{
    ((toy *)iron_call_state(call))->gold += arguments[0];
    return 0;
}

static iron_fix gold(iron_call *call, const iron_fix *arguments)
{
    (void)arguments;
    assert_null(iron_call_state(call));
    return ((const toy *)iron_world_state(iron_call_describe(call)->world, "toy"))->gold;
}

static void declare_gold(iron_extension_builder *builder)
{
    iron_declare_action(builder, "pay", 1, pay);
    iron_declare_function(builder, "gold", 0, gold);
}

static const char BANK[] = "ironstep: 2\n"
                           "extensions: [toy]\n"
                           "attributes: {wealth: {}}\n"
                           "effects: {rich: {duration: infinite, modifiers: [{attribute: wealth, add: gold()}]}}\n"
                           "units: {banker: {attributes: {wealth: 0}, effects: [rich]}}\n"
                           "script: [{at: 0, spawn: banker}, {at: 3t, call: pay, with: [100]}]\n";

TEST(rules_act_on_the_state_and_follow_it_and_it_migrates_with_them)
{
    toy_rig rig;
    toy_rig patched;
    iron_error error = {IRON_OK, ""};
    toy_rig_prepare(&rig, TOY_FLAT);
    rig.also_declares = declare_gold;
    load_with(&rig, BANK, &error);
    assert_string_equal(error.message, "");
    iron_world *world = toy_world(rig.rules, 7);
    toy_run(world, 6);
    assert_int_equal(iron_unit_attribute(world, (iron_unit){1}, iron_name_of("wealth")), IRON_FIX(103));
    expect_synctest(&rig, NULL);

    saved snapshot = saved_from(world);
    toy_rig_open(&patched, TOY_FLAT);
    iron_world *migrated = toy_world(patched.rules, 0);
    assert_int_equal(iron_world_migrate(migrated, snapshot.at, snapshot.size, NULL, NULL, NULL), IRON_OK);
    assert_int_equal(((const toy *)iron_world_state(migrated, "toy"))->gold, IRON_FIX(103));
    free(snapshot.at);
    close_rig(&patched, migrated);
    close_rig(&rig, world);
}

static void announce(toy *game, iron_call *call)
{
    const iron_param where = {iron_name_of("x"), 5};
    assert_false(iron_call_emit(call, iron_name_of("undeclared"), (iron_unit){0}, 0, NULL, 0));
    assert_true(iron_call_emit(call, iron_name_of("bang"), (iron_unit){42}, game->gold, &where, 1));
    assert_true(iron_call_end_match(call, iron_name_of("won"), IRON_FIX(1)));
    assert_false(iron_call_end_match(call, iron_name_of("won"), 0));
}

TEST(a_step_emits_events_and_ends_the_match)
{
    toy_rig rig;
    toy_rig_open(&rig, TOY_FLAT);
    rig.also = announce;
    iron_world *world = toy_world(rig.rules, 7);
    toy_run(world, 1);
    const iron_event *event = event_of_kind(world, IRON_EVENT_SIGNAL);
    assert_true(event->unit.id == 42 && event->value == IRON_FIX_ONE / 2 && event->params[0].value == 5);
    assert_true(iron_world_describe(world)->result == iron_name_of("won"));
    toy_run(world, 5);
    assert_int_equal(((const toy *)iron_world_state(world, "toy"))->ticks, 1);
    close_rig(&rig, world);
}

TEST(a_step_sees_no_input_that_is_undeclared)
{
    static iron_frame noisy = {.inputs = {{.buttons = 4}, {.axes = {0, 9}}}};
    toy_rig rig;
    toy_rig_open(&rig, TOY_FLAT);
    iron_world *world = toy_world(rig.rules, 7);
    iron_world *quiet = toy_world(rig.rules, 7);
    iron_world_step(world, &noisy);
    iron_world_step(quiet, NULL);
    assert_true(hash_of(world) == hash_of(quiet));
    iron_world_destroy(quiet);
    close_rig(&rig, world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_running_hash_and_the_changes_follow_lists_that_grow_and_shrink),
        cmocka_unit_test(a_rewind_and_a_load_lead_to_the_same_future),
        cmocka_unit_test(a_load_that_spoils_its_instance_leaves_the_world_as_it_was),
        cmocka_unit_test(a_step_or_a_save_that_fails_or_an_overfull_list_ends_the_match_with_a_fault),
        cmocka_unit_test(a_start_that_fails_makes_no_world),
        cmocka_unit_test(without_save_and_load_what_needs_them_is_refused),
        cmocka_unit_test(a_drift_of_one_last_place_fails_a_recording_at_its_tick_by_its_path),
        cmocka_unit_test(seeking_uses_keyframes_or_else_runs_from_the_start),
        cmocka_unit_test(synctest_names_state_that_was_left_out),
        cmocka_unit_test(rules_act_on_the_state_and_follow_it_and_it_migrates_with_them),
        cmocka_unit_test(a_step_emits_events_and_ends_the_match),
        cmocka_unit_test(a_step_sees_no_input_that_is_undeclared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
