/* Walking in a clearing among thousands of obstacles, none of which is in the way. */
#include "cli/bench/bench.h"

#include <string.h>

enum { A_SIDE = 64, SPACING = 100 };

/* The walkers stay within 23 of the origin, and the nearest obstacles are 50 from each axis. */
static const char WALKERS[] = "limits: {units: 1024}\n"
                              "units: {walker: {radius: 0.5, move: {speed: 5}}}\n"
                              "commands:\n"
                              "  muster:\n"
                              "    host_only: true\n"
                              "    args: {count: number}\n"
                              "    do:\n"
                              "      repeat: count\n"
                              "      do:\n"
                              "        - {spawn: walker, as: made, position: ['random(-20, -10)', 'random(-20, 20)']}\n"
                              "        - {unit: made, dash: 25, angle: 'random(-5, 5)', duration: 300t}\n";

static bool open_clearing(trial *t, stage *opened, int revision, int obstacles)
{
    text_buffer text = {0};
    text_format(&text, "ironstep: %d\n%sspace:\n  obstacles:\n", revision, WALKERS);
    for (int i = 0; i < obstacles; i++) {
        text_format(&text, "    - {%s, at: [%d, %d]}\n", i % 3 ? "box: {length: 6, width: 2}, angle: 30" : "circle: 2",
                    (i % A_SIDE - A_SIDE / 2) * SPACING + SPACING / 2,
                    (i / A_SIDE - A_SIDE / 2) * SPACING + SPACING / 2);
    }
    iron_source source = {"clearing.yaml", text_string(&text), strlen(text_string(&text))};
    iron_error error;
    bool loaded = trial_result(t, iron_rules_load_sources(&source, 1, NULL, &opened->rules, &error), &error);
    text_release(&text);
    return loaded && trial_result(t, iron_world_create(opened->rules, NULL, &opened->world, &error), &error);
}

/* Returns the hash at the end. */
static int64_t walk(trial *t, stopwatch *watch, int revision, int obstacles)
{
    stage on = {0};
    int64_t walkers = t->small ? 100 : 1000;
    int64_t ticks = t->small ? 60 : 290;
    int64_t hash = 0;
    if (open_clearing(t, &on, revision, obstacles)) {
        muster_run(on.world, (muster){"muster", walkers, 1, 0});
        for (int64_t i = 0; i < ticks; i++) {
            stopwatch_step(watch, on.world, NULL);
        }
        watch->operations = walkers * ticks;
        trial_expect(t, "the number of walkers", iron_world_positions(on.world, NULL, NULL, NULL, NULL, 0), walkers);
        hash = (int64_t)iron_world_describe(on.world)->hash;
    }
    stage_close(&on);
    return hash;
}

static void compare(trial *t, int revision)
{
    int64_t on_empty_map = walk(t, &t->baseline, revision, 0);
    trial_expect(t, "the hash among obstacles", walk(t, &t->work, revision, A_SIDE * A_SIDE), on_empty_map);
}

void bench_obstacles(trial *t)
{
    compare(t, 2);
}

void bench_obstacles_1(trial *t)
{
    compare(t, 1);
}
