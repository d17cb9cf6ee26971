/* The journal under ticks of very different sizes, which make it start again, move its history and drop repeats. */
#include "sim/history.h"
#include "tests/support/rules_rig.h"

enum { UNITS = 3, TICKS = 1500, KEPT_TICKS = 12, ROUNDS_PAST_ALL_ROOM = 20000 };

static const char RULES[] =
    "ironstep: 1\n"
    "limits: {units: 4, effects: 8, grants: 1, runs: 1, volumes: 1, cues: 1, entries: 1, ties: 1, parts: 1}\n"
    "attributes: {score: {}}\n"
    "effects: {brief: {duration: 2t}}\n"
    "units: {dummy: {attributes: {score: default}}}\n"
    "script: [{at: 0, spawn: dummy, as: a}, {at: 0, spawn: dummy, as: b}, {at: 0, spawn: dummy, as: c}]\n"
    "commands:\n"
    "  drum:\n"
    "    args: {who: unit, rounds: number}\n"
    "    host_only: true\n"
    "    do: [{repeat: rounds, do: {change: score, add: 1, unit: who}}, {apply: brief, unit: who}]\n";

typedef struct match {
    iron_world *world;
    const iron_world_info *info;
    uint64_t dice;
    int64_t scores[TICKS][UNITS];
    uint64_t hashes[TICKS];
} match;

static uint32_t roll(match *m, uint32_t sides)
{
    m->dice = m->dice * 6364136223846793005U + 1;
    return (uint32_t)(m->dice >> 33) % sides;
}

typedef struct seen_scores {
    uint32_t count;
    int64_t before, after;
} seen_scores;

static void see_score(void *user, uint32_t number, const iron_field *field, int64_t before)
{
    seen_scores *seen = user;
    (void)number;
    if (strcmp(field->name, "unit.score.base") == 0) {
        *seen = (seen_scores){seen->count + 1, before, field->value};
    }
}

static void drum(match *m, uint32_t rounds)
{
    iron_tick tick = m->info->tick + 1;
    uint32_t who = roll(m, UNITS);
    iron_frame frame = {.command_count = 1};
    seen_scores seen = {0};
    frame.commands[0] = (iron_command){iron_name_of("drum"), IRON_HOST, 0, {who + 1, IRON_FIX(rounds)}};
    iron_world_step(m->world, &frame);
    memcpy(m->scores[tick], m->scores[tick - 1], sizeof m->scores[tick]);
    m->scores[tick][who] += IRON_FIX(rounds);
    m->hashes[tick] = m->info->hash;
    history_changes(m->world, see_score, &seen);
    assert_int_equal(seen.count, 1);
    assert_int_equal(seen.before, m->scores[tick - 1][who]);
    assert_int_equal(seen.after, m->scores[tick][who]);
}

static void require_tick(const match *m, iron_tick tick)
{
    assert_int_equal(m->info->tick, tick);
    assert_int_equal(m->info->hash, m->hashes[tick]);
    assert_int_equal(history_fresh_hash(m->world), m->hashes[tick]);
    for (int32_t i = 0; i < UNITS; i++) {
        assert_int_equal(iron_unit_attribute(m->world, (iron_unit){i + 1}, iron_name_of("score")), m->scores[tick][i]);
    }
}

/* Returns how many ticks were in reach, summed over the match. */
static int64_t play(size_t rewind_bytes)
{
    static const uint32_t usual_rounds[] = {1, 1, 3, 30, 30, 200, 200, 900, 2500};
    static match m;
    iron_rules *rules = rig_rules(RULES);
    iron_world_options options;
    int64_t reached = 0;
    iron_world_options_init(&options, sizeof options);
    options.rewind_ticks = KEPT_TICKS;
    options.rewind_bytes = rewind_bytes;
    options.max_events = 0;
    assert_int_equal(iron_world_create(rules, &options, &m.world, NULL), IRON_OK);
    m.info = iron_world_describe(m.world);
    m.dice = rewind_bytes;
    iron_world_step(m.world, NULL);
    m.hashes[0] = m.info->hash;
    while (m.info->tick < TICKS - 1) {
        drum(&m, roll(&m, 60) ? usual_rounds[roll(&m, COUNT_OF(usual_rounds))] : ROUNDS_PAST_ALL_ROOM);
        iron_tick now = m.info->tick;
        iron_tick oldest = m.info->oldest_tick > 0 ? m.info->oldest_tick : 0;
        iron_tick earlier = oldest + roll(&m, (uint32_t)(now - oldest + 1));
        reached += now - oldest;
        assert_true(history_peek(m.world, earlier));
        require_tick(&m, earlier);
        history_unpeek(m.world);
        require_tick(&m, now);
        if (roll(&m, 16) == 0) {
            assert_int_equal(iron_world_rewind(m.world, earlier, NULL), IRON_OK);
            require_tick(&m, earlier);
            assert_int_equal(history_audit(m.world, NULL), IRON_OK);
        }
    }
    iron_world_destroy(m.world);
    iron_rules_destroy(rules);
    return reached;
}

static void every_tick_in_reach_is_as_it_was_whatever_the_budget(void **state)
{
    (void)state;
    int64_t with_none = play(0);
    int64_t with_little = play(1 << 14);
    int64_t with_more = play(1 << 17);
    assert_true(with_none >= TICKS - 1 && with_little > with_none && with_more > with_little);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_tick_in_reach_is_as_it_was_whatever_the_budget)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
