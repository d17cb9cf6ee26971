/* What holds under any rules and any input. GAMES and FIRST_GAME in the environment choose other seeds. */
#include "sim/history.h"
#include "tests/support/forgery.h"
#include "tests/support/random_game.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct game {
    uint64_t seed;
    iron_rules *rules;
    iron_world *world;
    const iron_world_info *info;
    bool given_up; /* the game left what the property is about, so the check did not reach its end */
} game;

#define CHECK(g, holds, what)                                                                                          \
    do {                                                                                                               \
        if (!(holds)) {                                                                                                \
            fail_msg("seed %" PRIu64 ", tick %" PRId64 ": %s", (g)->seed, (g)->info->tick, what);                      \
        }                                                                                                              \
    } while (0)

static uint64_t setting(const char *name, uint64_t otherwise)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

static game game_start(uint64_t seed, bool edited, uint32_t max_events)
{
    game g = {seed, random_game_rules(seed, edited), NULL, NULL, false};
    g.world = random_game_world(g.rules, seed, max_events);
    g.info = iron_world_describe(g.world);
    return g;
}

static void game_end(game *g)
{
    iron_world_destroy(g->world);
    iron_rules_destroy(g->rules);
}

static void game_step(game *g)
{
    iron_frame frame;
    random_game_frame(g->rules, g->seed, g->info->tick + 1, &frame);
    iron_world_step(g->world, &frame);
}

static uint64_t playing;

/* Returns the percentage of games that the check gave up. It is 0 for fewer than `usual_count`, too few to judge by. */
static uint64_t for_each_game(uint64_t usual_count, void (*check)(game *g))
{
    uint64_t first = setting("FIRST_GAME", 1);
    uint64_t count = setting("GAMES", usual_count);
    uint64_t given_up = 0;
    for (playing = first; playing < first + count; playing++) {
        game g = game_start(playing, false, 16384);
        check(&g);
        given_up += g.given_up;
        game_end(&g);
    }
    playing = 0;
    if (given_up > 0) {
        print_message("%" PRIu64 " of %" PRIu64 " games could not be checked to the end\n", given_up, count);
    }
    return count < usual_count ? 0 : 100 * given_up / count;
}

/* This runs after a crash too. */
static int name_the_seed(void **state)
{
    (void)state;
    if (playing) {
        print_error("to see it again: FIRST_GAME=%" PRIu64 " GAMES=1\n", playing);
    }
    return 0;
}

static void check_caches(game *g)
{
    iron_error error;
    while (g->info->tick < GAME_CLEAN_TICK) {
        game_step(g);
        CHECK(g, history_fresh_hash(g->world) == g->info->hash, "the running hash is wrong");
        CHECK(g, history_audit(g->world, &error) == IRON_OK, error.message);
    }
}

static void the_hash_and_every_cache_equal_fresh_ones(void **state)
{
    (void)state;
    for_each_game(60, check_caches);
}

static void check_term(void *user, const iron_term *term)
{
    iron_fix *base = user;
    *base = term->kind == IRON_TERM_BASE ? term->value : *base;
}

static void check_bare(void *user, const iron_unit_info *info)
{
    const game *g = user;
    iron_name name = 0;
    for (uint32_t i = 0; (name = iron_rules_definition(g->rules, IRON_KIND_ATTRIBUTE, i)) != 0; i++) {
        iron_fix base = 0;
        iron_unit_breakdown(g->world, info->unit, name, check_term, &base);
        CHECK(g, iron_unit_attribute(g->world, info->unit, name) == base, iron_rules_text(g->rules, name));
    }
    for (uint32_t i = 0; (name = iron_rules_definition(g->rules, IRON_KIND_TAG, i)) != 0; i++) {
        CHECK(g, iron_unit_tag_count(g->world, info->unit, name) == 0, iron_rules_text(g->rules, name));
    }
}

static bool count_leftover(void *user, const iron_field *field)
{
    *(uint32_t *)user += strcmp(field->name, "effect.unit") == 0 && field->value > 0;
    return true;
}

static bool count_added(void *user, const iron_field *field)
{
    if (strncmp(field->name, "unit.tag.", strlen("unit.tag.")) == 0 || strcmp(field->name, "feature.count") == 0) {
        *(int64_t *)user += field->value;
    }
    return true;
}

static void check_cleaned(game *g)
{
    uint32_t effects = 0;
    int64_t added = 0;
    while (g->info->tick < GAME_CALM_TICK) {
        game_step(g);
    }
    /* A runaway may have added a tag or enabled a feature more often than the script undoes it. */
    iron_world_fields(g->world, count_added, &added);
    if (added >= 300) {
        g->given_up = true;
        return;
    }
    while (g->info->tick < GAME_CLEAN_TICK) {
        game_step(g);
    }
    iron_world_units(g->world, check_bare, g);
    iron_world_fields(g->world, count_leftover, &effects);
    CHECK(g, effects == 0, "an effect is left");
}

static void removing_everything_restores_every_value_and_tag_count(void **state)
{
    (void)state;
    assert_in_range(for_each_game(100, check_cleaned), 0, 5);
}

static uint64_t event_digest(const iron_world *world)
{
    uint64_t sum = iron_world_describe(world)->hash;
    for (uint32_t i = 0; iron_world_event(world, i); i++) {
        const iron_event *event = iron_world_event(world, i);
        uint64_t parts[] = {event->kind, event->name, (uint64_t)event->unit.id, (uint64_t)event->source.id,
                            (uint64_t)event->value};
        for (size_t j = 0; j < COUNT_OF(parts); j++) {
            sum = (sum ^ parts[j]) * 0x100000001b3U + 1;
        }
    }
    return sum;
}

static void check_rewinds(game *g)
{
    uint64_t digests[GAME_CLEAN_TICK + 1];
    iron_frame guess;
    for (iron_tick tick = 0; tick <= GAME_CLEAN_TICK; tick++) {
        game_step(g);
        digests[tick] = event_digest(g->world);
        if (tick % 6 != (iron_tick)(g->seed % 6)) {
            continue;
        }
        /* As under prediction: first some ticks that never happen. */
        for (iron_tick ahead = 1; ahead <= 3; ahead++) {
            random_game_frame(g->rules, g->seed + 1, tick + ahead, &guess);
            iron_world_step(g->world, &guess);
        }
        iron_tick back = tick - tick * 7 % 19;
        back = back < g->info->oldest_tick ? g->info->oldest_tick : back;
        CHECK(g, iron_world_rewind(g->world, back, NULL) == IRON_OK, "it cannot rewind");
        while (g->info->tick < tick) {
            game_step(g);
            CHECK(g, event_digest(g->world) == digests[g->info->tick], "after a rewind, the future is another");
        }
    }
}

static void a_rewind_gives_the_same_future_and_the_same_events(void **state)
{
    (void)state;
    for_each_game(40, check_rewinds);
}

static void check_snapshots(game *g)
{
    iron_error error;
    game other = *g;
    other.world = random_game_world(g->rules, g->seed + 1, 16384);
    other.info = iron_world_describe(other.world);
    while (g->info->tick < GAME_CLEAN_TICK) {
        saved snapshot = saved_from(g->world);
        CHECK(g, iron_world_load(other.world, snapshot.at, snapshot.size, &error) == IRON_OK, error.message);
        free(snapshot.at);
        /* Only one of the two is ever looked at before it steps. */
        uint64_t answers = g->info->tick % 8 == 0 ? query_everything(other.world) : 0;
        CHECK(g, g->info->tick % 16 != 0 || query_everything(g->world) == answers, "a loaded world answers otherwise");
        for (iron_tick left = 1 + g->info->tick % 3; left >= 0; left--) {
            game_step(g);
            game_step(&other);
            CHECK(g, event_digest(g->world) == event_digest(other.world), "after loading, the future is another");
        }
        CHECK(g, memcmp(g->info->link, other.info->link, sizeof g->info->link) == 0, "the chain is another");
    }
    iron_world_destroy(other.world);
}

static void a_snapshot_gives_the_same_future_and_queries_change_nothing(void **state)
{
    (void)state;
    for_each_game(40, check_snapshots);
}

static bool reached_a_limit(const game *g)
{
    for (uint32_t i = 0; iron_world_event(g->world, i); i++) {
        const iron_event *event = iron_world_event(g->world, i);
        if (event->kind == IRON_EVENT_FAULT &&
            (event->flags == IRON_FAULT_FULL || event->flags == IRON_FAULT_OUT_OF_WORK)) {
            return true;
        }
    }
    return g->info->events_dropped > 0;
}

static void check_edited(game *g)
{
    game edited = game_start(g->seed, true, 3);
    for (game_step(g); g->info->tick < GAME_CLEAN_TICK && !reached_a_limit(g); game_step(g)) {
        game_step(&edited);
        CHECK(g, edited.info->hash == g->info->hash, "the edited rules give another hash");
    }
    g->given_up = g->info->tick < GAME_CLEAN_TICK;
    game_end(&edited);
}

static void hashes_ignore_order_display_unused_definitions_unreached_limits_and_dropped_events(void **state)
{
    (void)state;
    assert_in_range(for_each_game(60, check_edited), 0, 40);
}

static void count_cue(void *user, const iron_event *start)
{
    (void)start;
    ++*(int64_t *)user;
}

static void check_balance(game *g)
{
    int64_t cues = 0;
    int64_t tagged[2] = {0, 0};
    iron_name tag = iron_name_of("t.a");
    for (game_step(g); g->info->tick < GAME_CLEAN_TICK && !g->info->events_dropped; game_step(g)) {
        int64_t looping = 0;
        for (uint32_t i = 0; iron_world_event(g->world, i); i++) {
            const iron_event *event = iron_world_event(g->world, i);
            cues += (event->kind == IRON_EVENT_CUE_STARTED) - (event->kind == IRON_EVENT_CUE_STOPPED);
            if (event->name == tag && (event->unit.id == 1 || event->unit.id == 2)) {
                tagged[event->unit.id - 1] +=
                    (event->kind == IRON_EVENT_TAG_ADDED) - (event->kind == IRON_EVENT_TAG_REMOVED);
            }
        }
        iron_world_cues(g->world, count_cue, &looping);
        CHECK(g, cues == looping, "cues started and stopped do not add up");
        for (iron_unit unit = {1}; unit.id <= 2; unit.id++) {
            CHECK(g,
                  !iron_unit_visit(g->world, unit, NULL, NULL) ||
                      tagged[unit.id - 1] == (iron_unit_tag_count(g->world, unit, tag) > 0),
                  "tags added and removed do not add up");
        }
    }
    g->given_up = g->info->tick < GAME_CLEAN_TICK;
}

static void events_of_cues_and_tags_add_up_to_the_state(void **state)
{
    (void)state;
    assert_in_range(for_each_game(60, check_balance), 0, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_hash_and_every_cache_equal_fresh_ones, name_the_seed),
        cmocka_unit_test_teardown(removing_everything_restores_every_value_and_tag_count, name_the_seed),
        cmocka_unit_test_teardown(a_rewind_gives_the_same_future_and_the_same_events, name_the_seed),
        cmocka_unit_test_teardown(a_snapshot_gives_the_same_future_and_queries_change_nothing, name_the_seed),
        cmocka_unit_test_teardown(hashes_ignore_order_display_unused_definitions_unreached_limits_and_dropped_events,
                                  name_the_seed),
        cmocka_unit_test_teardown(events_of_cues_and_tags_add_up_to_the_state, name_the_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
