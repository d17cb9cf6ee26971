/* Two teams that wander among walls, with and without sight and fog. A unit gets a new goal only when it arrives, so
 * little of the baseline is spent on finding paths. */
#include "cli/bench/bench.h"
#include "cli/text/console.h"

#include <stdlib.h>

/* The map is cut into plots, each with a wall along two of its sides. */
enum { SIDE = 200, PLOT = 20, WALL_LENGTH = 12 };

enum { UNITS = 1000, SIGHT = 10, MUSTER_TICKS = 100 };

typedef enum senses { BLIND, SIGHTED, SIGHTED_IN_FOG } senses;

static void write_rules(text_buffer *text, senses with)
{
    text_add(text, "ironstep: 2\n"
                   "tick_rate: 20\n");
    text_format(text, "procedures: {wander: {do: {seek: ['random(2, %d)', 'random(2, %d)']}}}\n", SIDE - 2, SIDE - 2);
    text_format(text,
                "commands:\n"
                "  muster:\n"
                "    host_only: true\n"
                "    args: {count: number}\n"
                "    do: {repeat: count, as: n, do: {spawn: walker, team: n %% 2, position: ['random(0, %d)', "
                "'random(0, %d)']}}\n",
                SIDE, SIDE);
    text_add(text, "units:\n"
                   "  walker:\n"
                   "    radius: 0.4\n"
                   "    move: {speed: 3.5}\n"
                   "    on_arrive: {call: wander}\n"
                   "    on_spawn: {call: wander}\n");
    if (with != BLIND) {
        text_format(text, "    sight: %d\n", SIGHT);
    }
    text_format(text, "space:\n%s  tiles:\n    size: 1\n    rows:\n",
                with == SIGHTED_IN_FOG ? "  fog: {cell_size: 1}\n" : "");
    for (int y = 0; y < SIDE; y++) {
        text_add(text, "      - '");
        for (int x = 0; x < SIDE; x++) {
            bool is_wall = (x % PLOT == 0 && y % PLOT < WALL_LENGTH) || (y % PLOT == 0 && x % PLOT < WALL_LENGTH);
            text_add(text, is_wall ? "#" : ".");
        }
        text_add(text, "'\n");
    }
}

static bool field_open(trial *t, stage *opened, senses with)
{
    text_buffer text = {0};
    iron_error error;
    write_rules(&text, with);
    iron_source source = {"sight.yaml", text_string(&text), text.size};
    bool is_open = trial_result(t, iron_rules_load_sources(&source, 1, NULL, &opened->rules, &error), &error) &&
                   trial_result(t, iron_world_create(opened->rules, NULL, &opened->world, &error), &error);
    text_release(&text);
    if (is_open) {
        muster_run(opened->world, (muster){"muster", UNITS, MUSTER_TICKS, 0});
    }
    return is_open;
}

static int64_t units_seen_by_both(const iron_world *world)
{
    int64_t count = 0;
    for (iron_unit walker = {1}; walker.id <= UNITS; walker.id++) {
        count += iron_unit_seen_by(world, walker) == 3;
    }
    return count;
}

/* Sight changes nobody's way, so the two worlds do the same walking. The events must add up to what is seen. */
static void walk_both(trial *t, iron_world *world, iron_world *simpler)
{
    int64_t ticks = t->small ? 20 : 400;
    int64_t seen = units_seen_by_both(world);
    for (int64_t i = 0; i < ticks; i++) {
        stopwatch_step(&t->work, world, NULL);
        stopwatch_step(&t->baseline, simpler, NULL);
        seen += events_count(t, world, IRON_EVENT_SIGHT_GAINED, "walker");
        seen -= events_count(t, world, IRON_EVENT_SIGHT_LOST, "walker");
    }
    t->work.operations = t->baseline.operations = UNITS * ticks;
    trial_expect(t, "the number of units that their enemies see", units_seen_by_both(world), seen);
    trial_expect_some(t, "units that their enemies see", seen);
    trial_add_figure(t, "seen", "of them are seen by the other team", seen);
}

typedef struct fog_query {
    const iron_world *world;
    uint8_t levels[SIDE * SIDE];
} fog_query;

static void ask_for_fog(void *user)
{
    fog_query *query = user;
    iron_world_fog(query->world, 0, query->levels, sizeof query->levels);
}

static void measure_grid(trial *t, const iron_world *world)
{
    fog_query *query = allocate(1, sizeof *query);
    stopwatch watch = {0};
    int64_t seen = 0;
    query->world = world;
    for (int i = 0; i < (t->small ? 1 : 20); i++) {
        watch.next = 0;
        stopwatch_lap(&watch, ask_for_fog, query);
    }
    for (size_t i = 0; i < sizeof query->levels; i++) {
        seen += query->levels[i] == IRON_FOG_SEEN;
    }
    trial_expect_some(t, "cells in sight", seen);
    trial_add_figure(t, "grid_ns", "ns to give the host one team's grid", stopwatch_percentile_ns(&watch, 100));
    free(watch.least_ns);
    free(query);
}

static void compare_with_blind(trial *t, senses with)
{
    stage measured = {0};
    stage blind = {0};
    if (field_open(t, &measured, with) && field_open(t, &blind, BLIND)) {
        walk_both(t, measured.world, blind.world);
    }
    if (t->status == STATUS_OK && with == SIGHTED_IN_FOG) {
        measure_grid(t, measured.world);
    }
    stage_close(&measured);
    stage_close(&blind);
}

void bench_sight(trial *t)
{
    compare_with_blind(t, SIGHTED);
}

void bench_fog(trial *t)
{
    compare_with_blind(t, SIGHTED_IN_FOG);
}
