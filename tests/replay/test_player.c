#include "tests/support/replay_rig.h"

#include "sim/history.h"

#include <ironstep/query.h>

enum { TICKS = 65 };

typedef struct showing {
    uint64_t hashes[TICKS];
    tape file;
    iron_replay *replay;
    iron_player *player;
    const iron_player_info *info;
    const iron_world_info *world;
} showing;

static void showing_start(showing *self, take match)
{
    match.hashes = match.ticks <= TICKS ? self->hashes : NULL;
    self->file = take_record(&match);
    self->replay = tape_open(&self->file);
    expect_ok(iron_player_create(self->replay, NULL, &self->player, &rig_error));
    self->info = iron_player_describe(self->player);
    self->world = iron_world_describe(self->info->world);
}

static void showing_end(showing *self)
{
    iron_player_destroy(self->player);
    iron_replay_destroy(self->replay);
    tape_free(&self->file);
}

static void seeking_from_any_tick_to_any_gives_its_state_and_events(void **state)
{
    take match = take_of(*state, IRON_DETAIL_COMPACT, TICKS);
    match.seed = 991;
    match.players = 5;
    for (match.first_tick = 0; match.first_tick <= 13; match.first_tick += 13) {
        showing show;
        showing_start(&show, match);
        uint32_t events[TICKS];
        for (iron_tick tick = match.first_tick; tick < TICKS; tick++) {
            expect_ok(iron_player_step(show.player, &rig_error));
            events[tick] = show.world->event_count;
        }
        for (iron_tick from = match.first_tick - 1; from < TICKS; from++) {
            for (iron_tick to = match.first_tick; to < TICKS; to++) {
                expect_ok(iron_player_seek(show.player, from, &rig_error));
                int64_t run = show.info->ticks_run;
                expect_ok(iron_player_seek(show.player, to, &rig_error));
                assert_true(show.info->tick == to && show.world->hash == show.hashes[to]);
                assert_int_equal(show.world->event_count, events[to]);
                assert_int_equal(show.info->frame->inputs[0].buttons, to % 10 == 5);
                assert_in_range(show.info->ticks_run - run, 0, match.options.keyframe_ticks);
            }
        }
        assert_int_equal(show.info->diverged_tick, -1);
        expect_failure(iron_player_step(show.player, &rig_error), IRON_ERROR_ARGUMENT, "there is no tick 65");
        expect_result(iron_player_seek(show.player, match.first_tick - 2, &rig_error), IRON_ERROR_ARGUMENT);
        showing_end(&show);
        match.options.detail = IRON_DETAIL_FULL;
    }
}

static void restoring_at_every_tick_gives_the_same_future(void **state)
{
    take match = take_of(*state, IRON_DETAIL_COMPACT, TICKS);
    match.seed = 12345;
    match.players = 3;
    match.options.keyframe_ticks = 1;
    showing show;
    showing_start(&show, match);
    for (iron_tick tick = 0; tick < TICKS; tick++) {
        expect_ok(iron_player_seek(show.player, -1, &rig_error));
        expect_ok(iron_player_seek(show.player, tick, &rig_error));
        while (show.info->tick < TICKS - 1) {
            expect_ok(iron_player_step(show.player, &rig_error));
            expect_ok(history_audit((iron_world *)show.info->world, &rig_error));
        }
        assert_true(show.world->hash == show.hashes[TICKS - 1] && show.info->diverged_tick == -1);
    }
    showing_end(&show);
}

static void look_at_ability(void *user, const iron_ability_info *info)
{
    *(uint64_t *)user += info->refusal + 1;
}

static void look_at_effect(void *user, const iron_effect_info *info)
{
    *(uint64_t *)user += (uint64_t)info->stacks;
}

static void look_at_term(void *user, const iron_term *term)
{
    *(uint64_t *)user += term->kind;
}

static void look_at_unit(void *user, const iron_unit_info *info)
{
    const iron_world *world = *(const iron_world **)user;
    uint64_t seen = 0;
    iron_param costs[4];
    iron_unit_abilities(world, info->unit, 0, look_at_ability, &seen);
    iron_unit_effects(world, info->unit, look_at_effect, &seen);
    iron_unit_breakdown(world, info->unit, iron_name_of("health"), look_at_term, &seen);
    (void)iron_unit_refusal(world, info->unit, iron_name_of("spit"), info->unit);
    (void)iron_unit_cost(world, info->unit, iron_name_of("spit"), costs, 4);
    (void)iron_unit_tag_count(world, info->unit, iron_name_of("state"));
    assert_true(seen >= 2 && iron_unit_attribute(world, info->unit, iron_name_of("gold")) == IRON_FIX(5));
}

static void looking_at_the_game_changes_no_hash(void **state)
{
    showing show;
    showing_start(&show, take_of(*state, IRON_DETAIL_FULL, TICKS));
    const iron_world *world = show.info->world;
    iron_formula *draw = NULL;
    expect_ok(iron_formula_compile(show.world->rules, "random(1, 9) + self.luck", &draw, &rig_error));
    while (show.info->tick < TICKS - 1) {
        iron_frame frame = {0};
        expect_ok(iron_player_step(show.player, &rig_error));
        iron_world_units(world, look_at_unit, &world);
        iron_world_bot(world, 1, 5, &frame);
        (void)iron_world_positions(world, NULL, NULL, NULL, NULL, 0);
        assert_true(iron_formula_value(draw, world, iron_world_player_unit(world, 1), (iron_unit){0}) >= IRON_FIX(1));
        assert_true(history_fresh_hash(world) == show.hashes[show.info->tick]);
    }
    assert_int_equal(show.info->diverged_tick, -1);
    iron_formula_destroy(draw);
    showing_end(&show);
}

static void playing_a_then_b_then_a_gives_a_twice(void **state)
{
    take other = take_of(*state, IRON_DETAIL_FULL, 30);
    other.seed = 8;
    showing shows[2];
    showing_start(&shows[0], take_of(*state, IRON_DETAIL_FULL, TICKS));
    showing_start(&shows[1], other);
    for (int i = 0; i < 3; i++) {
        iron_report *report = NULL;
        expect_ok(iron_replay_verify(shows[i % 2].replay, NULL, &report, &rig_error));
        assert_true(report->final_hash == shows[i % 2].hashes[i % 2 ? 29 : TICKS - 1]);
        iron_report_destroy(report);
    }
    showing_end(&shows[0]);
    showing_end(&shows[1]);
}

static void a_player_notes_a_divergence_and_plays_on(void **state)
{
    take match = take_of(*state, IRON_DETAIL_FULL, TICKS);
    match.fault_tick = 12;
    showing show;
    showing_start(&show, match);
    expect_ok(iron_player_seek(show.player, 18, &rig_error));
    assert_true(show.info->diverged_tick == 12 && show.world->hash != show.hashes[18]);
    expect_ok(iron_player_seek(show.player, 30, &rig_error));
    assert_true(show.info->diverged_tick == 12 && show.world->hash == show.hashes[30]);
    showing_end(&show);
}

static void a_patched_player_never_loads_a_keyframe(void **state)
{
    showing show;
    showing_start(&show, take_of(*state, IRON_DETAIL_COMPACT, TICKS));
    iron_rules *patch = duel_rules("-40", "-44", NULL);
    iron_player *player = NULL;
    expect_ok(iron_player_create(show.replay, patch, &player, &rig_error));
    expect_ok(iron_player_seek(player, 60, &rig_error));
    const iron_world *world = iron_player_describe(player)->world;
    assert_true(iron_unit_attribute(world, (iron_unit){2}, iron_name_of("health")) == IRON_FIX(1000 - 6 * 44));
    iron_player_destroy(player);
    iron_rules_destroy(patch);
    showing_end(&show);
}

static void a_world_taken_over_plays_on_and_records(void **state)
{
    take match = take_of(*state, IRON_DETAIL_COMPACT, TICKS);
    showing show;
    showing_start(&show, match);
    expect_ok(iron_player_seek(show.player, 43, &rig_error));
    iron_world *world = iron_player_take_over(show.player);
    show.player = NULL;
    tape branch = {0};
    iron_recorder *recorder = NULL;
    expect_ok(iron_recorder_create(world, tape_write, &branch, NULL, &recorder, &rig_error));
    match.press_tick = 50;
    for (iron_tick tick = 44; tick < TICKS; tick++) {
        iron_frame frame = {0};
        take_step(&match, world, &frame);
        expect_ok(iron_recorder_add(recorder, world, &frame, &rig_error));
        assert_int_equal(iron_world_describe(world)->hash == show.hashes[tick], tick < 50);
    }
    expect_ok(iron_recorder_finish(recorder, NULL, &rig_error));
    expect_ok(tape_verify(&branch, NULL));
    iron_recorder_destroy(recorder);
    iron_world_destroy(world);
    tape_free(&branch);
    showing_end(&show);
}

static void the_clock_runs_at_any_speed_and_stays_inside(void **state)
{
    showing show;
    showing_start(&show, take_of(*state, IRON_DETAIL_COMPACT, TICKS));
    iron_fix fraction = 0;
    for (int frame = 0; frame < 1000; frame++) {
        expect_ok(iron_player_seek(show.player, iron_player_clock(show.player, 1000, 333333, &fraction), &rig_error));
    }
    assert_true(show.info->tick == 18 && fraction == 999980); /* -1 + 60 x 0.333333 */
    assert_int_equal(iron_player_clock(show.player, 100000, IRON_FIX(-2), &fraction), 6);
    assert_int_equal(fraction, 999980);
    assert_int_equal(iron_player_clock(show.player, 50000, 0, NULL), 6);
    expect_ok(iron_player_seek(show.player, 40, &rig_error));
    assert_int_equal(iron_player_clock(show.player, 25000, IRON_FIX_ONE, &fraction), 41);
    assert_int_equal(fraction, 500000);
    assert_int_equal(iron_player_clock(show.player, UINT64_MAX, IRON_FIX_MAX, &fraction), TICKS - 1);
    assert_int_equal(iron_player_clock(show.player, UINT64_MAX, INT64_MIN, &fraction), -1);
    showing_end(&show);
}

static iron_result read_tape(void *user, uint64_t offset, void *bytes, size_t size, size_t *got, iron_error *error)
{
    (void)error;
    const tape *from = user;
    *got = from->size - offset < size ? from->size - (size_t)offset : size;
    memcpy(bytes, from->data + offset, *got);
    return IRON_OK;
}

static void a_replay_is_followed_as_it_grows_byte_by_byte(void **state)
{
    showing whole;
    showing_start(&whole, take_of(*state, IRON_DETAIL_FULL, TICKS));
    tape growing = {whole.file.data, 0, 0, 0};
    iron_replay *replay = NULL;
    while (iron_replay_open(read_tape, &growing, NULL, &replay, &rig_error) != IRON_OK) {
        growing.size++;
    }
    iron_player *player = NULL;
    expect_ok(iron_player_create(replay, NULL, &player, &rig_error));
    const iron_player_info *info = iron_player_describe(player);
    for (; growing.size <= whole.file.size; growing.size++) {
        expect_result(iron_replay_status(replay, &rig_error), IRON_ERROR_INCOMPLETE);
        expect_ok(iron_replay_refresh(replay, &rig_error));
        while (iron_player_step(player, &rig_error) == IRON_OK) {
            assert_true(iron_world_describe(info->world)->hash == whole.hashes[info->tick]);
        }
        assert_true(rig_error.result == IRON_ERROR_INCOMPLETE || info->tick == TICKS - 1);
    }
    expect_ok(iron_replay_status(replay, &rig_error));
    assert_true(info->tick == TICKS - 1 && iron_replay_describe(replay)->total_bytes == whole.file.size);
    assert_int_equal(iron_replay_describe(replay)->input_bytes, iron_replay_describe(whole.replay)->input_bytes);
    iron_player_destroy(player);
    iron_replay_destroy(replay);
    showing_end(&whole);
}

static void busy_ticks_earn_keyframes_unless_the_interval_is_given(void **state)
{
    /* A tick spends 90,000 of work, which counts twice, and 8,000,000 earns a keyframe: one in every 45 ticks. */
    static const char text[] = "ironstep: 1\n"
                               "limits: {work_per_tick: 100000}\n"
                               "script: [{at: 0, every: 1t, repeat: 45000, do: {let: {idle: 1}}}]\n";
    iron_rules *rules = NULL;
    (void)state;
    expect_ok(iron_rules_load_sources(&(iron_source){"busy.yaml", text, sizeof text - 1}, 1, NULL, &rules, &rig_error));
    for (int is_given = 0; is_given < 2; is_given++) {
        take match = take_of(rules, IRON_DETAIL_COMPACT, 50);
        match.options.keyframe_ticks = is_given ? 3600 : 0;
        showing show;
        showing_start(&show, match);
        expect_ok(iron_player_seek(show.player, 49, &rig_error));
        assert_int_equal(show.info->ticks_run, is_given ? 50 : 50 - 45);
        assert_true(show.world->hash == show.hashes[49] && show.info->diverged_tick == -1);
        showing_end(&show);
    }
    iron_rules_destroy(rules);
}

static void ten_hours_take_the_memory_of_one_and_seek_as_fast(void **state)
{
    (void)state;
    /* At a low rate, ten hours have their usual count of chunks and keyframes in few ticks. */
    enum { RATE = 3, MINUTE = 60 * RATE, HOUR = 60 * MINUTE };
    iron_rules *rules = duel_rules("tags:", "tick_rate: 3\ntags:", NULL);
    size_t recording[2];
    size_t verifying[2];
    for (int i = 0; i < 2; i++) {
        heap counts = {0};
        take match = take_of(rules, IRON_DETAIL_COMPACT, i ? 10 * HOUR : HOUR);
        match.options.chunk_ticks = match.options.keyframe_ticks = 0;
        match.options.allocator = heap_allocator(&counts);
        showing show;
        showing_start(&show, match);
        recording[i] = counts.peak;

        counts = (heap){0};
        iron_replay_options options;
        iron_replay_options_init(&options, sizeof options);
        options.allocator = heap_allocator(&counts);
        iron_replay *replay = NULL;
        expect_ok(iron_replay_open_memory(show.file.data, show.file.size, &options, &replay, &rig_error));
        expect_ok(iron_replay_verify(replay, NULL, NULL, &rig_error));
        verifying[i] = counts.peak;
        iron_replay_destroy(replay);

        expect_ok(iron_player_seek(show.player, match.ticks - 1, &rig_error));
        expect_ok(iron_player_seek(show.player, match.ticks / 2 - 1, &rig_error));
        assert_true(show.info->ticks_run == 2 * MINUTE && show.info->diverged_tick == -1);
        showing_end(&show);
    }
    assert_int_equal(recording[1], recording[0]);
    /* The index: 32 bytes for each of 4,200 chunks and keyframes, in arrays that grow by half. */
    assert_true(verifying[1] <= verifying[0] + 4200 * 32 * 3 / 2);
    iron_rules_destroy(rules);
}

typedef struct refusal_count {
    const iron_world *world;
    uint32_t seen;
} refusal_count;

static void ignore_ability(void *user, const iron_ability_info *info)
{
    (void)user;
    (void)info;
}

static void count_refusal(void *user, const iron_refusal_info *refusal)
{
    refusal_count *count = user;
    count->seen++;
    assert_int_equal(refusal->event->kind, IRON_EVENT_ABILITY_FAILED);
    assert_int_equal(refusal->cooldown > 0, (refusal->event->flags & IRON_REFUSED_COOLDOWN) != 0);
    iron_unit_abilities(count->world, refusal->event->unit, 0, ignore_ability, NULL);
}

static void press_everything_in_odd_ticks(iron_tick tick, iron_frame *frame)
{
    frame->inputs[0].buttons = frame->inputs[1].buttons = tick % 2 ? 3 : 0;
}

static void a_watcher_hears_of_every_refusal_and_changes_no_hash(void **state)
{
    take match = take_of(*state, IRON_DETAIL_COMPACT, TICKS);
    match.input = press_everything_in_odd_ticks;
    showing show;
    showing_start(&show, match);
    refusal_count count = {show.info->world, 0};
    uint32_t refused = 0;
    iron_player_watch_refusals(show.player, count_refusal, &count);
    for (iron_tick tick = 0; tick < TICKS; tick++) {
        expect_ok(iron_player_step(show.player, &rig_error));
        assert_true(show.world->hash == show.hashes[tick]);
        for (uint32_t at = 0; at < show.world->event_count; at++) {
            refused += iron_world_event(count.world, at)->kind == IRON_EVENT_ABILITY_FAILED;
        }
    }
    assert_true(refused > 0);
    assert_int_equal(count.seen, refused);
    showing_end(&show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_from_any_tick_to_any_gives_its_state_and_events),
        cmocka_unit_test(restoring_at_every_tick_gives_the_same_future),
        cmocka_unit_test(looking_at_the_game_changes_no_hash),
        cmocka_unit_test(a_watcher_hears_of_every_refusal_and_changes_no_hash),
        cmocka_unit_test(playing_a_then_b_then_a_gives_a_twice),
        cmocka_unit_test(a_player_notes_a_divergence_and_plays_on),
        cmocka_unit_test(a_patched_player_never_loads_a_keyframe),
        cmocka_unit_test(a_world_taken_over_plays_on_and_records),
        cmocka_unit_test(the_clock_runs_at_any_speed_and_stays_inside),
        cmocka_unit_test(a_replay_is_followed_as_it_grows_byte_by_byte),
        cmocka_unit_test(busy_ticks_earn_keyframes_unless_the_interval_is_given),
        cmocka_unit_test(ten_hours_take_the_memory_of_one_and_seek_as_fast),
    };
    return cmocka_run_group_tests(tests, duel_setup, duel_teardown);
}
