/* Solid units that march through a gate, or through each other. A round lasts until the last is past the middle. */
#include "cli/bench/bench.h"
#include "cli/text/console.h"

#include <stdlib.h>

/* As in marchers.yaml. */
enum { TICK_RATE = 20 };
#define DIAMETER IRON_FIX(1)
#define SPACING (IRON_FIX(3) / 2)

/* A unit is clear once it is this far past the middle, which is out of the gate. */
#define CLEAR IRON_FIX(1)

enum { MOST_SECONDS = 300, MOST_OVERLAP_PERCENT = 25 };

typedef struct march {
    const char *file;
    int64_t blocks; /* one from the left, and any second from the right */
    int64_t ranks, files;
    iron_fix front, distance;
} march;

/* Sorts by strips one diameter wide, and along each. */
static int compare_places(const void *first, const void *second)
{
    const iron_vec *a = first;
    const iron_vec *b = second;
    return a->z != b->z ? (a->z > b->z) - (a->z < b->z) : (a->y > b->y) - (a->y < b->y);
}

static int64_t least_square_from(const iron_vec *places, size_t from, size_t count, iron_vec at, int64_t strip)
{
    int64_t least = DIAMETER * DIAMETER;
    for (size_t i = from; i < count && places[i].z == strip && places[i].y < at.y + DIAMETER; i++) {
        int64_t x = places[i].x - at.x;
        int64_t y = places[i].y - at.y;
        least = x * x + y * y < least ? x * x + y * y : least;
    }
    return least;
}

/* The deepest that any two are in each other. It reorders the places, and takes their z for the strip. */
static iron_fix deepest_overlap(iron_vec *places, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        places[i].z = (places[i].x + IRON_FIX(1000000)) / DIAMETER;
    }
    qsort(places, count, sizeof *places, compare_places);
    int64_t least = DIAMETER * DIAMETER;
    for (size_t i = 0, beside = 0; i < count; i++) {
        iron_vec corner = {0, places[i].y - DIAMETER, places[i].z + 1};
        while (beside < count && compare_places(&places[beside], &corner) < 0) {
            beside++;
        }
        int64_t in_own = least_square_from(places, i + 1, count, places[i], places[i].z);
        int64_t in_next = least_square_from(places, beside, count, places[i], corner.z);
        least = in_own < least ? in_own : least;
        least = in_next < least ? in_next : least;
    }
    return DIAMETER - iron_fix_sqrt(least / IRON_FIX_ONE);
}

static int64_t count_not_clear(const iron_vec *places, size_t count, const march *plan)
{
    int64_t behind = 0;
    for (size_t i = 0; i < count; i++) {
        behind += ((int64_t)i < plan->ranks * plan->files ? places[i].x : -places[i].x) < CLEAR;
    }
    return behind;
}

static iron_frame orders_for(const march *plan)
{
    iron_frame frame = {.command_count = (uint32_t)plan->blocks};
    for (int64_t i = 0; i < plan->blocks; i++) {
        iron_fix front = i == 0 ? -plan->front : plan->front;
        frame.commands[i] =
            (iron_command){.name = iron_name_of("block"),
                           .player = IRON_HOST,
                           .arguments = {IRON_FIX(plan->ranks), IRON_FIX(plan->files), front, plan->distance}};
    }
    return frame;
}

static void march_until_clear(trial *t, iron_world *world, const march *plan, uint32_t count)
{
    iron_vec *places = allocate(count, sizeof *places);
    iron_frame orders = orders_for(plan);
    iron_fix deepest = 0;
    int64_t behind = count;
    int64_t ticks = 0;
    for (; behind > 0 && ticks < MOST_SECONDS * TICK_RATE && t->status == STATUS_OK; ticks++) {
        stopwatch_step(&t->work, world, ticks == 0 ? &orders : NULL);
        events_count(t, world, IRON_EVENT_FAULT, "");
        trial_expect(t, "the number of units", iron_world_positions(world, NULL, places, NULL, NULL, count), count);
        behind = count_not_clear(places, count, plan);
        iron_fix overlap = deepest_overlap(places, count);
        deepest = overlap > deepest ? overlap : deepest;
    }
    free(places);
    t->work.operations = count * ticks;
    int64_t percent = (deepest * 100 + DIAMETER - 1) / DIAMETER;
    trial_expect(t, "the number that never got through", behind, 0);
    trial_expect(t, "whether the overlap is too deep", percent > MOST_OVERLAP_PERCENT, false);
    trial_add_figure(t, "clear_ms", "ms of play until all are clear", ticks * 1000 / TICK_RATE);
    trial_add_figure(t, "worst_overlap_percent", "percent of a diameter in the worst overlap", percent);
}

static void march_run(trial *t, march plan)
{
    stage on = {0};
    int64_t count = plan.blocks * plan.ranks * plan.files;
    if (stage_open(t, &on, (stage_plan){.file = plan.file, .units = count})) {
        march_until_clear(t, on.world, &plan, (uint32_t)count);
    }
    stage_close(&on);
}

void bench_gate(trial *t)
{
    march_run(t, (march){"gate.yaml", 1, t->small ? 3 : 10, t->small ? 10 : 20, IRON_FIX(5), IRON_FIX(40)});
}

/* Two blocks, 20 apart, that change places. */
static void cross(trial *t, int64_t ranks, int64_t files)
{
    march_run(t, (march){"marchers.yaml", 2, ranks, files, IRON_FIX(10), IRON_FIX(20) + (ranks - 1) * SPACING});
}

void bench_cross(trial *t)
{
    cross(t, t->small ? 5 : 20, t->small ? 6 : 25);
}

void bench_cross_large(trial *t)
{
    cross(t, t->small ? 10 : 50, t->small ? 15 : 100);
}
