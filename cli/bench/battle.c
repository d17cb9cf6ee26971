/* Armies that move and fight. */
#include "cli/bench/bench.h"

/* As in battle.yaml. */
enum { HEALTH = 100, DAMAGE = 20, THINK_TICKS = 30 };

enum { WARM_UP_TICKS = 360, ROLLBACK_TICKS = 8 };

typedef struct battle {
    stage on;
    muster spawned;
    int64_t wounds;
} battle;

static void count_wounds(trial *t, battle *b)
{
    b->wounds += events_count(t, b->on.world, IRON_EVENT_EFFECT_APPLIED, "wound");
}

/* Every point of health that is missing, or that was lost before a death, must come from a wound. */
static int64_t wounds_borne(const battle *b, int64_t *deaths)
{
    iron_fix lost = 0;
    *deaths = 0;
    for (iron_unit soldier = {1}; soldier.id <= b->spawned.count; soldier.id++) {
        *deaths += iron_unit_attribute(b->on.world, soldier, iron_name_of("deaths")) / IRON_FIX_ONE;
        lost += IRON_FIX(HEALTH) - iron_unit_attribute(b->on.world, soldier, iron_name_of("health"));
    }
    return (lost + IRON_FIX(*deaths * HEALTH)) / IRON_FIX(DAMAGE);
}

/* It begins once the first soldiers have fallen. */
static bool battle_open(trial *t, battle *b, int64_t soldiers)
{
    int64_t deaths = 0;
    *b = (battle){.spawned = {"muster", soldiers, THINK_TICKS, IRON_FIX(soldiers)}};
    if (!stage_open(t, &b->on, (stage_plan){.file = "battle.yaml", .units = soldiers})) {
        return false;
    }
    muster_run(b->on.world, b->spawned);
    for (int i = 0; i < WARM_UP_TICKS; i++) {
        iron_world_step(b->on.world, NULL);
    }
    b->wounds = wounds_borne(b, &deaths);
    return trial_expect_some(t, "deaths", deaths);
}

static void battle_check(trial *t, const battle *b)
{
    int64_t deaths = 0;
    trial_expect(t, "the number of wounds", wounds_borne(b, &deaths), b->wounds);
}

static void fight(trial *t, battle *b, stopwatch *watch)
{
    int64_t ticks = t->small ? 60 : 300;
    for (int64_t i = 0; i < ticks; i++) {
        stopwatch_step(watch, b->on.world, NULL);
        count_wounds(t, b);
    }
    watch->operations = b->spawned.count * ticks;
    battle_check(t, b);
}

static void add_figures(trial *t, const battle *b)
{
    /* One at a time, so that the journal of a tick adds next to nothing. */
    int64_t all = muster_footprint(t, b->on.rules, (muster){"carve", b->spawned.count, b->spawned.count, 0});
    int64_t empty = muster_footprint(t, b->on.rules, (muster){0});
    trial_add_figure(t, "mean_tick_ns", "ns in the mean tick",
                     stopwatch_ns_per_operation(&t->work) * b->spawned.count / IRON_FIX_ONE);
    trial_add_figure(t, "p99_tick_ns", "ns at the 99th percentile", stopwatch_percentile_ns(&t->work, 99));
    trial_add_figure(t, "worst_tick_ns", "ns in the worst tick", stopwatch_percentile_ns(&t->work, 100));
    trial_add_figure(t, "bytes_per_unit", "bytes a unit with 8 attributes and 2 effects",
                     (all - empty) / b->spawned.count);
}

void bench_scale(trial *t)
{
    battle b;
    int64_t soldiers = t->small ? 600 : 10000;
    if (battle_open(t, &b, soldiers / 10)) {
        fight(t, &b, &t->baseline);
    }
    stage_close(&b.on);
    if (battle_open(t, &b, soldiers)) {
        fight(t, &b, &t->work);
        add_figures(t, &b);
    }
    stage_close(&b.on);
}

static void run_ahead(void *world)
{
    for (int i = 0; i < ROLLBACK_TICKS; i++) {
        iron_world_step(world, NULL);
    }
}

static void roll_back(void *world)
{
    if (iron_world_rewind(world, iron_world_describe(world)->tick - ROLLBACK_TICKS, NULL) == IRON_OK) {
        run_ahead(world);
    }
}

/* A second world that never rewinds says what the first must come to. */
void bench_rollback(trial *t)
{
    battle rewound = {0};
    battle straight = {0};
    int64_t soldiers = t->small ? 100 : 1000;
    t->work.operations = t->baseline.operations = t->small ? 10 : 60;
    bool ready = battle_open(t, &rewound, soldiers) && battle_open(t, &straight, soldiers);
    for (int64_t i = 0; ready && i < t->work.operations; i++) {
        run_ahead(straight.on.world);
    }
    for (int64_t i = 0; ready && i < t->work.operations; i++) {
        const iron_world_info *info = iron_world_describe(rewound.on.world);
        stopwatch_lap(&t->baseline, run_ahead, rewound.on.world);
        trial_expect(t, "whether the history reaches", info->oldest_tick <= info->tick - ROLLBACK_TICKS, true);
        stopwatch_lap(&t->work, roll_back, rewound.on.world);
    }
    if (ready) {
        trial_expect(t, "the hash after rolling back", (int64_t)iron_world_describe(rewound.on.world)->hash,
                     (int64_t)iron_world_describe(straight.on.world)->hash);
    }
    stage_close(&rewound.on);
    stage_close(&straight.on);
}
