/* Keys and the tracker, on a world that the test steps and rewinds itself. Sessions are in tests/net/test_drawing.c. */
#include "tests/support/rules_rig.h"

#include <stdlib.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))

/* Heroes stand 20 apart and walk 1 in a tick. A bolt flies 2. */
static const char RULES[] =
    "{ironstep: 2, tick_rate: 10, input: {buttons: [summon, fire, blink, quit, swarm], axes: [move_x, move_y]},"
    " projectiles: {bolt: {speed: 20, radius: 0.1, pierce: 9, duration: 5t}},"
    " abilities: {summon: {button: summon, on_start: [{spawn: pet}, {spawn: pet}]},"
    "   fire: {button: fire, on_start: {launch: bolt}}, blink: {button: blink, on_start: {teleport: [100, 100]}},"
    "   quit: {button: quit, on_start: {destroy: self}},"
    "   swarm: {button: swarm, on_start: {repeat: 200, do: {spawn: pet}}}},"
    " units: {pet: {}, hero: {abilities: [summon, fire, blink, quit, swarm], move: {speed: 10}}},"
    " players: {on_join: {spawn: hero, player: player, position: [0, 20 * player]}}}";

enum { SUMMON = 1, FIRE = 2, BLINK = 4, QUIT = 8, SWARM = 16, RIGHT = 1 << 8, LEFT = 1 << 9, UP = 1 << 10 };
enum { HALF = IRON_FIX_ONE / 2, SMOOTHING_US = 100000 };

typedef struct rig {
    iron_rules *rules;
    iron_world *world;
    iron_tracker *tracker;
    rig_heap heap;
} rig;

static iron_input input_of(uint32_t held)
{
    int across = held & RIGHT ? 127 : held & LEFT ? -127 : 0;
    return (iron_input){.buttons = held & 0xff, .axes = {(int16_t)across, held & UP ? 127 : 0}};
}

static void step(rig *self, uint32_t first, uint32_t second)
{
    iron_world_step(self->world, &(iron_frame){.inputs = {input_of(first), input_of(second)}});
}

static void update(rig *self, iron_fix fraction, uint64_t elapsed_us)
{
    assert_int_equal(iron_tracker_update(self->tracker, self->world, fraction, elapsed_us, NULL), IRON_OK);
}

static void rewind_to(rig *self, iron_tick tick)
{
    assert_int_equal(iron_world_rewind(self->world, tick, NULL), IRON_OK);
}

/* Just after tick 0. */
static rig *rig_open(bool stable_keys, uint32_t rewind_ticks)
{
    rig *self = calloc(1, sizeof *self);
    iron_world_options options;
    iron_tracker_options tracking;
    assert_non_null(self);
    iron_world_options_init(&options, sizeof options);
    iron_tracker_options_init(&tracking, sizeof tracking);
    options.players = 2;
    options.stable_keys = stable_keys;
    options.rewind_ticks = rewind_ticks;
    tracking.allocator = rig_allocator(&self->heap);
    self->rules = rig_rules(RULES);
    assert_int_equal(iron_world_create(self->rules, &options, &self->world, NULL), IRON_OK);
    assert_int_equal(iron_tracker_create(&tracking, &self->tracker, NULL), IRON_OK);
    step(self, 0, 0);
    update(self, IRON_FIX_ONE, 0);
    return self;
}

static void rig_close(rig *self)
{
    iron_tracker_destroy(self->tracker);
    assert_int_equal(self->heap.live, 0);
    iron_world_destroy(self->world);
    iron_rules_destroy(self->rules);
    free(self);
}

static uint64_t key_of(const rig *self, int32_t id)
{
    return iron_unit_key(self->world, (iron_unit){id});
}

static const iron_track *track_of(const rig *self, int32_t id)
{
    const iron_track *track = iron_tracker_find(self->tracker, key_of(self, id));
    assert_non_null(track);
    return track;
}

/* A letter for each track: New, Kept or Gone. */
static void assert_states(const rig *self, const char *expected)
{
    char states[16] = "";
    for (uint32_t i = 0; i + 1 < sizeof states && iron_tracker_track(self->tracker, i); i++) {
        states[i] = "NKG"[iron_tracker_track(self->tracker, i)->state];
    }
    assert_string_equal(states, expected);
}

TEST(a_key_follows_its_unit_or_volume_and_not_its_id)
{
    rig *self = rig_open(true, 16);
    step(self, 0, 0);
    step(self, 0, SUMMON | FIRE);
    uint64_t pets[2] = {key_of(self, 3), key_of(self, 4)};
    uint64_t bolt = iron_volume_key(self->world, 1);
    assert_true(pets[0] && pets[1] && bolt && pets[0] != pets[1]);
    update(self, 0, 0);
    assert_states(self, "KKNNN");

    rewind_to(self, 0);
    step(self, SUMMON | FIRE, 0);
    step(self, 0, SUMMON | FIRE);
    assert_true(key_of(self, 5) == pets[0] && key_of(self, 6) == pets[1] && iron_volume_key(self->world, 2) == bolt);
    assert_true(key_of(self, 3) != pets[0] && iron_volume_key(self->world, 1) != bolt);
    update(self, 0, 0);
    assert_states(self, "KKNNKKNK");
    assert_int_equal(iron_tracker_find(self->tracker, bolt)->volume_handle, 2);
    rig_close(self);
}

TEST(what_another_makes_in_the_same_tick_with_the_same_id_has_another_key_and_comes_second)
{
    rig *self = rig_open(true, 16);
    step(self, 0, SUMMON);
    uint64_t predicted = key_of(self, 3);
    update(self, 0, 0);
    rewind_to(self, 0);
    step(self, SUMMON, 0);
    update(self, 0, 0);
    assert_states(self, "GGKKNN");
    assert_true(iron_tracker_track(self->tracker, 0)->key == predicted);
    assert_null(iron_tracker_find(self->tracker, predicted));
    update(self, HALF, 0);
    assert_states(self, "KKKK");
    rig_close(self);
}

TEST(a_key_outlasts_its_unit_by_one_step_and_comes_back_with_it)
{
    rig *self = rig_open(true, 16);
    uint64_t hero = key_of(self, 1);
    step(self, QUIT, 0);
    assert_true(key_of(self, 1) == hero);
    step(self, 0, SUMMON); /* which takes its row */
    assert_true(key_of(self, 1) == 0);
    rewind_to(self, 0);
    assert_true(key_of(self, 1) == hero && key_of(self, 3) == 0);
    rig_close(self);
}

TEST(keys_and_tracking_change_no_hash_and_no_snapshot)
{
    static uint8_t bytes[2][1 << 16];
    size_t sizes[2] = {0, 0};
    rig *both[2] = {rig_open(false, 16), rig_open(true, 16)};
    for (uint32_t i = 0; i < 2; i++) {
        for (uint32_t tick = 1; tick < 12; tick++) {
            step(both[i], tick % 4 | RIGHT, tick == 9 ? QUIT : tick % 3);
            if (i == 1 && tick % 3 == 0) {
                update(both[i], HALF, 0);
            }
        }
        assert_int_equal(iron_world_save(both[i]->world, bytes[i], sizeof bytes[i], &sizes[i], NULL), IRON_OK);
    }
    assert_memory_equal(iron_world_describe(both[0]->world)->link, iron_world_describe(both[1]->world)->link, 16);
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(bytes[0], bytes[1], sizes[0]);

    /* What is loaded has the key of its id. */
    assert_int_equal(iron_world_load(both[1]->world, bytes[0], sizes[0], NULL), IRON_OK);
    assert_true(key_of(both[1], 3) != 0 && key_of(both[1], 3) == key_of(both[0], 3));
    rig_close(both[0]);
    rig_close(both[1]);
}

TEST(a_unit_is_drawn_between_two_ticks_but_not_across_a_teleport)
{
    rig *self = rig_open(false, 16);
    step(self, RIGHT, 0);
    update(self, HALF, 0);
    assert_int_equal(track_of(self, 1)->drawn.x, HALF);
    assert_false(track_of(self, 1)->jumped);
    step(self, BLINK, 0);
    update(self, HALF, 0);
    assert_int_equal(track_of(self, 1)->drawn.x, IRON_FIX(100));
    assert_true(track_of(self, 1)->jumped);
    rig_close(self);
}

TEST(after_several_ticks_the_previous_position_is_exact_or_with_no_history_on_the_line)
{
    for (uint32_t history = 0; history <= 16; history += 16) {
        rig *self = rig_open(false, history);
        step(self, RIGHT, 0);
        step(self, UP, 0);
        update(self, 0, 0);
        assert_int_equal(track_of(self, 1)->previous.x, history ? IRON_FIX(1) : HALF);
        assert_int_equal(track_of(self, 1)->previous.y, history ? 0 : HALF);
        assert_int_equal(track_of(self, 1)->correction.x, 0);
        rig_close(self);
    }
}

TEST(a_correction_is_measured_at_the_moment_last_shown_and_fades_to_nothing)
{
    rig *self = rig_open(true, 16);
    for (int tick = 1; tick <= 4; tick++) {
        step(self, RIGHT, RIGHT);
    }
    update(self, HALF, 0);
    rewind_to(self, 0);
    for (int tick = 1; tick <= 5; tick++) {
        step(self, LEFT, RIGHT);
    }
    update(self, 0, SMOOTHING_US);
    const iron_track *turned = track_of(self, 1);
    assert_int_equal(turned->correction.x, IRON_FIX(-7)); /* from 3.5 to -3.5 */
    assert_int_equal(turned->previous.x, IRON_FIX(-4));
    assert_int_equal(turned->position.x, IRON_FIX(-5));
    assert_int_equal(turned->drawn.x, IRON_FIX(-4) + IRON_FIX(7) / 2);
    assert_int_equal(track_of(self, 2)->correction.x, 0);
    for (int frame = 0; frame < 400; frame++) {
        update(self, 0, SMOOTHING_US / 20);
    }
    assert_int_equal(track_of(self, 1)->correction.x, 0);
    assert_int_equal(track_of(self, 1)->drawn.x, IRON_FIX(-4));
    rig_close(self);
}

TEST(a_teleport_that_a_rollback_brings_or_takes_back_is_not_smoothed)
{
    rig *self = rig_open(true, 16);
    for (int round = 0; round < 3; round++) {
        rewind_to(self, 0);
        step(self, round == 1 ? BLINK : 0, 0);
        step(self, 0, 0);
        update(self, HALF, 0);
        assert_int_equal(track_of(self, 1)->drawn.x, round == 1 ? IRON_FIX(100) : 0);
        assert_int_equal(track_of(self, 1)->jumped, round > 0);
    }
    rig_close(self);
}

TEST(going_back_is_a_jump_and_with_no_world_everything_goes)
{
    rig *self = rig_open(false, 16);
    step(self, RIGHT, 0);
    step(self, RIGHT, 0);
    update(self, IRON_FIX_ONE, 0);
    rewind_to(self, 0);
    update(self, IRON_FIX_ONE, 0);
    assert_states(self, "KK");
    assert_true(track_of(self, 1)->jumped && track_of(self, 1)->drawn.x == 0);
    assert_int_equal(iron_tracker_update(self->tracker, NULL, 0, 0, NULL), IRON_OK);
    assert_states(self, "GG");
    assert_int_equal(iron_tracker_update(self->tracker, NULL, 0, 0, NULL), IRON_OK);
    assert_states(self, "");
    rig_close(self);
}

TEST(it_allocates_only_to_grow_and_a_refusal_changes_nothing)
{
    rig *self = rig_open(true, 16);
    uint32_t asked = self->heap.asked;
    step(self, SUMMON, 0);
    update(self, 0, 0);
    assert_int_equal(self->heap.asked, asked);
    step(self, SWARM, 0);
    self->heap.refuse = asked + 1;
    assert_int_equal(iron_tracker_update(self->tracker, self->world, 0, 0, NULL), IRON_ERROR_MEMORY);
    assert_states(self, "KKNN");
    update(self, 0, 0);
    assert_states(self, "KKKKNNNNNNNNNNN");
    for (int32_t id = 1; id <= 204; id++) {
        assert_int_equal(track_of(self, id)->unit.id, id);
    }
    rig_close(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_follows_its_unit_or_volume_and_not_its_id),
        cmocka_unit_test(what_another_makes_in_the_same_tick_with_the_same_id_has_another_key_and_comes_second),
        cmocka_unit_test(a_key_outlasts_its_unit_by_one_step_and_comes_back_with_it),
        cmocka_unit_test(keys_and_tracking_change_no_hash_and_no_snapshot),
        cmocka_unit_test(a_unit_is_drawn_between_two_ticks_but_not_across_a_teleport),
        cmocka_unit_test(after_several_ticks_the_previous_position_is_exact_or_with_no_history_on_the_line),
        cmocka_unit_test(a_correction_is_measured_at_the_moment_last_shown_and_fades_to_nothing),
        cmocka_unit_test(a_teleport_that_a_rollback_brings_or_takes_back_is_not_smoothed),
        cmocka_unit_test(going_back_is_a_jump_and_with_no_world_everything_goes),
        cmocka_unit_test(it_allocates_only_to_grow_and_a_refusal_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
