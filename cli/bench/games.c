/* The example games, played by their bots. Only the steps are timed. */
#include "cli/bench/bench.h"
#include "cli/files/examples.h"

#include <stdlib.h>
#include <string.h>

typedef struct game {
    const char *file; /* within examples/ */
    uint32_t players;
    int64_t seconds, small_seconds; /* of play that is timed, unless the match ends sooner */
} game;

static bool game_open(trial *t, const game *played, stage *opened)
{
    iron_source *sources = NULL;
    size_t capacity = 0;
    uint32_t count = 0;
    for (iron_source file = {0}; example_next(&file); count++) {
        sources = grow(sources, &capacity, count, sizeof *sources);
        sources[count] = file;
        if (strcmp(file.name, played->file) == 0) {
            sources[count] = sources[0];
            sources[0] = file;
        }
    }
    iron_error error;
    iron_result result = iron_rules_load_sources(sources, count, NULL, &opened->rules, &error);
    free(sources);
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.players = played->players;
    options.seed = 1;
    return trial_result(t, result, &error) &&
           trial_result(t, iron_world_create(opened->rules, &options, &opened->world, &error), &error);
}

static void play(trial *t, const game *played, iron_world *world)
{
    const iron_world_info *info = iron_world_describe(world);
    int64_t rate = iron_rules_describe(info->rules)->tick_rate;
    int64_t ticks = (t->small ? played->small_seconds : played->seconds) * rate;
    int64_t units = 0;
    int64_t wounds = 0;
    iron_world_step(world, NULL); /* it sets the game up */
    for (t->work.operations = 0; t->work.operations < ticks && !info->ended; t->work.operations++) {
        iron_frame frame = {0};
        for (uint32_t player = 0; player < played->players; player++) {
            iron_world_bot(world, player, info->seed, &frame);
        }
        stopwatch_step(&t->work, world, &frame);
        wounds += events_count(t, world, IRON_EVENT_ATTRIBUTE_CHANGED, "health");
        units += iron_world_positions(world, NULL, NULL, NULL, NULL, 0);
    }
    if (!t->small) {
        trial_expect_some(t, "changes of health", wounds);
    }
    if (!trial_expect_some(t, "ticks", t->work.operations)) {
        return;
    }
    trial_add_figure(t, "units", "units, on average", units / t->work.operations);
    trial_add_figure(t, "p99_ns", "ns a tick at the 99th percentile", stopwatch_percentile_ns(&t->work, 99));
    trial_add_figure(t, "times_real_time", "times as fast as real time",
                     IRON_FIX(1000000000) / rate / (stopwatch_ns_per_operation(&t->work) + 1));
}

static void bench_game(trial *t, game played)
{
    stage on = {0};
    if (game_open(t, &played, &on)) {
        play(t, &played, on.world);
    }
    stage_close(&on);
}

void bench_moba(trial *t)
{
    bench_game(t, (game){"moba/moba.yaml", 10, 600, 10});
}

void bench_rts(trial *t)
{
    bench_game(t, (game){"rts/battle.yaml", 2, 30, 2});
}

void bench_fighter(trial *t)
{
    bench_game(t, (game){"fighter/fighter.yaml", 2, 30, 10});
}
