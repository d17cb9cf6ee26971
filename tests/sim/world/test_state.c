/* The hash, rewinding and snapshots, in matches of the arena. */
#include "sim/history.h"
#include "tests/support/forgery.h"
#include "tests/support/random_game.h"

#include <inttypes.h>
#include <stdlib.h>

enum { PLAYERS = 4, TICKS = 600, KEPT_TICKS = 40 };

static iron_rules *arena;
static iron_frame *frames;
static uint64_t hashes[TICKS];

static iron_world *create(const iron_rules *rules, uint64_t seed, size_t rewind_bytes, rig_heap *heap)
{
    iron_world_options options;
    iron_world *world = NULL;
    iron_world_options_init(&options, sizeof options);
    options.seed = seed;
    options.players = PLAYERS;
    options.rewind_ticks = KEPT_TICKS;
    options.rewind_bytes = rewind_bytes;
    options.allocator = heap ? rig_allocator(heap) : options.allocator;
    assert_int_equal(iron_world_create(rules, &options, &world, NULL), IRON_OK);
    return world;
}

static int record_the_match(void **state)
{
    (void)state;
    assert_int_equal(iron_rules_load_file("examples/arena/arena.yaml", NULL, &arena, NULL), IRON_OK);
    iron_world *world = create(arena, 1, 1 << 20, NULL);
    frames = calloc(TICKS, sizeof *frames);
    for (int tick = 0; frames && tick < TICKS; tick++) {
        for (uint32_t player = 0; player < PLAYERS; player++) {
            iron_world_bot(world, player, 1, &frames[tick]);
        }
        iron_world_step(world, &frames[tick]);
        hashes[tick] = iron_world_describe(world)->hash;
    }
    iron_world_destroy(world);
    return frames ? 0 : 1;
}

static int forget_the_match(void **state)
{
    (void)state;
    iron_rules_destroy(arena);
    free(frames);
    return 0;
}

static void follow_to(iron_world *world, iron_tick last)
{
    for (const iron_world_info *info = iron_world_describe(world); info->tick < last;) {
        iron_world_step(world, &frames[info->tick + 1]);
        if (info->hash != hashes[info->tick]) {
            fail_msg("the match differs at tick %" PRId64, info->tick);
        }
    }
}

static bool add_field_hash(void *user, const iron_field *field)
{
    *(uint64_t *)user += history_field_hash(field);
    return true;
}

static void the_running_hash_is_the_sum_over_the_fields_at_every_tick(void **state)
{
    iron_world *world = create(arena, 1, 1 << 20, NULL);
    (void)state;
    for (iron_tick tick = 0; tick < TICKS; tick++) {
        uint64_t sum = 0;
        follow_to(world, tick);
        iron_world_fields(world, add_field_hash, &sum);
        assert_int_equal(sum, hashes[tick]);
        if (tick % 50 == 0) {
            require_sound(world);
        }
    }
    iron_world_destroy(world);
}

static void another_seed_differs_from_the_first_tick(void **state)
{
    iron_world *world = create(arena, 2, 1 << 20, NULL);
    (void)state;
    iron_world_step(world, &frames[0]);
    assert_int_not_equal(iron_world_describe(world)->hash, hashes[0]);
    iron_world_destroy(world);
}

static void rewinding_any_distance_gives_the_same_future(void **state)
{
    iron_world *world = create(arena, 1, 1 << 22, NULL);
    (void)state;
    follow_to(world, 5);
    assert_int_equal(iron_world_rewind(world, -1, NULL), IRON_OK);
    for (iron_tick distance = 0; distance <= KEPT_TICKS; distance++) {
        iron_tick tick = 100 + 12 * distance;
        follow_to(world, tick);
        assert_int_equal(iron_world_rewind(world, tick - distance, NULL), IRON_OK);
        assert_int_equal(iron_world_describe(world)->hash, hashes[tick - distance]);
    }
    follow_to(world, TICKS - 1);
    iron_world_destroy(world);
}

static void rewinding_out_of_reach_is_an_error_that_changes_nothing(void **state)
{
    iron_world *world = create(arena, 1, 1 << 13, NULL);
    const iron_world_info *info = iron_world_describe(world);
    (void)state;
    follow_to(world, 300);
    assert_in_range(info->oldest_tick, 300 - KEPT_TICKS, 300);
    assert_int_equal(iron_world_rewind(world, info->oldest_tick - 1, NULL), IRON_ERROR_LIMIT);
    assert_int_not_equal(iron_world_rewind(world, 301, NULL), IRON_OK);
    assert_int_equal(info->hash, hashes[300]);
    assert_int_equal(iron_world_rewind(world, info->oldest_tick, NULL), IRON_OK);
    follow_to(world, 400);
    iron_world_destroy(world);
}

static void saving_and_loading_at_every_tick_gives_the_same_future_and_allocates_nothing(void **state)
{
    rig_heap heap = {0};
    iron_world *worlds[] = {create(arena, 1, 1 << 20, &heap), create(arena, 9, 1 << 20, &heap)};
    uint32_t asked = heap.asked;
    (void)state;
    for (iron_tick tick = 0; tick < TICKS; tick++) {
        saved snapshot = saved_from(worlds[tick % 2]);
        assert_true(snapshot.size <= history_snapshot_bound(worlds[0]));
        assert_int_equal(iron_world_load(worlds[1 - tick % 2], snapshot.at, snapshot.size, NULL), IRON_OK);
        follow_to(worlds[1 - tick % 2], tick);
        free(snapshot.at);
    }
    query_everything(worlds[0]);
    assert_int_equal(iron_world_rewind(worlds[0], TICKS - 2, NULL), IRON_OK);
    assert_int_equal(heap.asked, asked);
    iron_world_destroy(worlds[0]);
    iron_world_destroy(worlds[1]);
    assert_int_equal(heap.live, 0);
}

static void an_unused_ability_and_higher_limits_move_no_hash(void **state)
{
    iron_source sources[64] = {{"patch.yaml", NULL, 0}};
    iron_param limits[16];
    rig_text patch = {NULL, 0, 0};
    iron_rules_options options;
    iron_rules *patched = NULL;
    uint32_t count = 1;
    (void)state;
    rig_add(&patch,
            "# A patch\nironstep: 2\ninclude: %s\ntags: aa.unused\n"
            "abilities: {aa_unused: {cooldown: 1s, owns: aa, on_start: {add_tag: aa.unused}, display: {name: New}}}\n",
            iron_rules_source(arena, 0)->name);
    sources[0].text = patch.at;
    sources[0].size = patch.size;
    for (; iron_rules_source(arena, count - 1); count++) {
        sources[count] = *iron_rules_source(arena, count - 1);
    }
    iron_rules_options_init(&options, sizeof options);
    for (options.limits = limits; iron_rules_limit(arena, options.limit_count); options.limit_count++) {
        limits[options.limit_count] = *iron_rules_limit(arena, options.limit_count);
        limits[options.limit_count].value += IRON_FIX(777);
    }
    assert_int_equal(iron_rules_load_sources(sources, count, &options, &patched, NULL), IRON_OK);
    iron_world *world = create(patched, 1, 1 << 20, NULL);
    follow_to(world, TICKS - 1);

    saved snapshot = saved_from(world);
    iron_world *old = create(arena, 1, 1 << 20, NULL);
    assert_int_not_equal(iron_world_load(old, snapshot.at, snapshot.size, NULL), IRON_OK);
    free(snapshot.at);
    iron_world_destroy(old);
    iron_world_destroy(world);
    iron_rules_destroy(patched);
    rig_clear(&patch);
}

static void a_cut_or_damaged_snapshot_changes_nothing(void **state)
{
    iron_world *world = create(arena, 1, 1 << 20, NULL);
    (void)state;
    follow_to(world, 200);
    saved snapshot = saved_from(world);
    follow_to(world, 210);
    for (size_t at = 0; at < snapshot.size; at++) {
        assert_int_not_equal(iron_world_load(world, snapshot.at, at, NULL), IRON_OK);
        snapshot.at[at] ^= (uint8_t)(1 << at % 8);
        assert_int_not_equal(iron_world_load(world, snapshot.at, snapshot.size, NULL), IRON_OK);
        snapshot.at[at] ^= (uint8_t)(1 << at % 8);
    }
    assert_int_equal(iron_world_rewind(world, 205, NULL), IRON_OK);
    follow_to(world, 300);
    free(snapshot.at);
    iron_world_destroy(world);
}

static void a_forged_snapshot_changes_nothing_or_is_safe_to_play(void **state)
{
    uint32_t verdicts[2] = {0, 0};
    uint64_t dice = 1;
    (void)state;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        iron_rules *rules = random_game_rules(seed, false);
        iron_world *world = random_game_world(rules, seed, 64);
        for (iron_tick tick = 0; tick < 30; tick++) {
            iron_frame frame;
            random_game_frame(rules, seed, tick, &frame);
            iron_world_step(world, &frame);
        }
        saved snapshot = saved_from(world);
        saved same = forge(snapshot, (const uint8_t *)"", 0);
        assert_true(saved_equal(same, snapshot));
        for (int round = 0; round < 40; round++) {
            uint8_t edit[FORGERY_EDIT_SIZE];
            for (size_t i = 0; i < sizeof edit; i++) {
                dice = dice * 6364136223846793005U + 1;
                edit[i] = (uint8_t)(dice >> 56);
            }
            saved forged = forge(snapshot, edit, sizeof edit);
            verdicts[load_and_play(world, forged)]++;
            free(forged.at);
        }
        free(same.at);
        free(snapshot.at);
        iron_world_destroy(world);
        iron_rules_destroy(rules);
    }
    assert_true(verdicts[false] > 50 && verdicts[true] > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_running_hash_is_the_sum_over_the_fields_at_every_tick),
        cmocka_unit_test(another_seed_differs_from_the_first_tick),
        cmocka_unit_test(rewinding_any_distance_gives_the_same_future),
        cmocka_unit_test(rewinding_out_of_reach_is_an_error_that_changes_nothing),
        cmocka_unit_test(saving_and_loading_at_every_tick_gives_the_same_future_and_allocates_nothing),
        cmocka_unit_test(an_unused_ability_and_higher_limits_move_no_hash),
        cmocka_unit_test(a_cut_or_damaged_snapshot_changes_nothing),
        cmocka_unit_test(a_forged_snapshot_changes_nothing_or_is_safe_to_play),
    };
    return cmocka_run_group_tests(tests, record_the_match, forget_the_match);
}
