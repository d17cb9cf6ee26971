/* Periodic, lasting and instant effects on many units. */
#include "cli/bench/bench.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* As in effects.yaml. */
enum { HEALTH = 1000000, POWER = 10, SECOND = 60, BUFF = 5, BUFF_TICKS = 30, BUFF_EVERY = 31 };

/* A game's own system, which applies an effect to each unit in turn, once in `every` ticks. */
typedef struct rounds {
    iron_name effect;
    int32_t units, every;
} rounds;

static iron_fix make_rounds(iron_call *call, const iron_fix *arguments)
{
    const iron_call_info *info = iron_call_describe(call);
    const rounds plan = *(const rounds *)info->user;
    (void)arguments;
    for (int32_t id = 1 + (int32_t)(info->tick % plan.every); id <= plan.units; id += plan.every) {
        iron_call_apply(call, (iron_unit){id}, plan.effect, NULL, 0);
    }
    return 0;
}

static void declare_rounds(iron_extension_builder *builder)
{
    iron_declare_system(builder, "rounds", IRON_PHASE_INPUT, make_rounds);
}

typedef struct herd {
    stage on;
    iron_extension extension;
    rounds applied;
    muster spawned;
    int64_t ticks;
} herd;

/* Spawning over a second staggers the periods. */
static bool herd_open(trial *t, herd *h, const char *type)
{
    *h = (herd){.applied.every = 1, .ticks = t->small ? 120 : 600};
    h->spawned = (muster){"muster", t->small ? 1000 : 10000, SECOND, (int64_t)iron_name_of(type)};
    h->extension = (iron_extension){
        .size = sizeof h->extension, .name = "rounds", .version = 1, .user = &h->applied, .declare = declare_rounds};
    if (!stage_open(t, &h->on, (stage_plan){"effects.yaml", h->spawned.count, 0, 0, &h->extension})) {
        return false;
    }
    muster_run(h->on.world, h->spawned);
    return true;
}

/* Times the ticks after a warm-up, in which the journal fills. Counts the changes to an attribute in them. */
static int64_t herd_run(trial *t, herd *h, int64_t warm_up_ticks, const char *attribute)
{
    int64_t changes = 0;
    for (int64_t i = 0; i < warm_up_ticks; i++) {
        iron_world_step(h->on.world, NULL);
    }
    for (int64_t i = 0; i < h->ticks; i++) {
        stopwatch_step(&t->work, h->on.world, NULL);
        changes += events_count(t, h->on.world, IRON_EVENT_ATTRIBUTE_CHANGED, attribute);
    }
    t->work.operations = h->spawned.count * h->ticks;
    return changes;
}

static void expect_attribute(trial *t, const herd *h, int64_t id, const char *attribute, int64_t expected)
{
    iron_fix actual = iron_unit_attribute(h->on.world, (iron_unit){(int32_t)id}, iron_name_of(attribute));
    trial_expect(t, attribute, actual / IRON_FIX_ONE, expected);
    trial_expect(t, "the fraction of an attribute", actual % IRON_FIX_ONE, 0);
}

static void suffer(trial *t, herd *h, int64_t period)
{
    int64_t changes = herd_run(t, h, h->ticks / 6 * period, "health");
    iron_tick now = iron_world_describe(h->on.world)->tick;
    trial_expect(t, "the number of changes", changes, h->spawned.count * h->ticks / period);
    for (iron_tick born = 0; born < h->spawned.ticks; born++) {
        for (int64_t id = muster_before(h->spawned, born) + 1; id <= muster_before(h->spawned, born + 1); id++) {
            expect_attribute(t, h, id, "health", HEALTH - (now - born) / period);
        }
    }
}

void bench_dot_second(trial *t)
{
    herd h;
    if (herd_open(t, &h, "poisoned")) {
        suffer(t, &h, SECOND);
    }
    stage_close(&h.on);
}

void bench_dot_tick(trial *t)
{
    herd h;
    if (herd_open(t, &h, "burning")) {
        suffer(t, &h, 1);
    }
    stage_close(&h.on);
}

void bench_buff_churn(trial *t)
{
    herd h;
    if (herd_open(t, &h, "plain")) {
        h.applied = (rounds){iron_name_of("rage"), (int32_t)h.spawned.count, BUFF_EVERY};
        h.ticks = (h.ticks / BUFF_EVERY + 1) * BUFF_EVERY;
        int64_t changes = herd_run(t, &h, h.ticks, "power");
        iron_tick now = iron_world_describe(h.on.world)->tick;
        t->work.operations /= BUFF_EVERY;
        trial_expect(t, "the number of changes", changes, 2 * t->work.operations);
        for (int64_t id = 1; id <= h.spawned.count; id++) {
            int64_t age = (now - (id - 1) % BUFF_EVERY) % BUFF_EVERY;
            expect_attribute(t, &h, id, "power", age < BUFF_TICKS ? POWER + BUFF : POWER);
        }
    }
    stage_close(&h.on);
}

void bench_instant_hit(trial *t)
{
    herd h;
    if (herd_open(t, &h, "plain")) {
        h.applied = (rounds){iron_name_of("hit"), (int32_t)h.spawned.count, 1};
        h.ticks /= 4;
        int64_t changes = herd_run(t, &h, h.ticks, "health");
        trial_expect(t, "the number of changes", changes, t->work.operations);
        for (int64_t id = 1; id <= h.spawned.count; id++) {
            expect_attribute(t, &h, id, "health", HEALTH - 2 * h.ticks);
        }
    }
    stage_close(&h.on);
}

/* What an engine does in each tick if it checksums and saves its whole state. */
typedef struct whole_state {
    unsigned char *bytes, *copy;
    size_t size;
    uint64_t hash;
} whole_state;

static void hash_and_copy(void *user)
{
    whole_state *state = user;
    state->hash = XXH3_64bits(state->bytes, state->size);
    memcpy(state->copy, state->bytes, state->size);
}

static void time_whole_state(trial *t, size_t size)
{
    whole_state state = {allocate(size, 1), allocate(size, 1), size, 0};
    for (size_t i = 0; i < size; i++) {
        state.bytes[i] = (unsigned char)i;
    }
    hash_and_copy(&state);
    t->baseline.operations = 20;
    for (int64_t i = 0; i < t->baseline.operations; i++) {
        stopwatch_lap(&t->baseline, hash_and_copy, &state);
    }
    trial_expect(t, "the copy's hash", (int64_t)XXH3_64bits(state.copy, size), (int64_t)state.hash);
    trial_add_figure(t, "state_bytes", "bytes of live state", (int64_t)size);
    free(state.bytes);
    free(state.copy);
}

void bench_hash_sparse(trial *t)
{
    herd h;
    if (herd_open(t, &h, "poisoned")) {
        suffer(t, &h, SECOND);
        t->work.operations = h.ticks;
        int64_t all = muster_footprint(t, h.on.rules, h.spawned);
        int64_t empty = muster_footprint(t, h.on.rules, (muster){0});
        if (trial_expect_some(t, "bytes of state", all - empty)) {
            time_whole_state(t, (size_t)(all - empty));
        }
    }
    stage_close(&h.on);
}
