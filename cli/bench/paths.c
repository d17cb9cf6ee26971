/* Finding paths on a map of tiles: one at a time, and for an army. */
#include "cli/bench/terrain.h"
#include "cli/text/console.h"

#include <stdlib.h>

enum { MOST_POINTS = 1 << 16, TICK_RATE = 20, PARTS_PER_MILLION = 1000000 };

static const char RULES[] =
    "ironstep: 2\n"
    "tick_rate: 20\n"
    "limits: {units: 1024}\n"
    "units:\n"
    "  scout: {move: {speed: 1}}\n"
    "  soldier: {radius: 0.5, solid: true, move: {speed: 3.5}}\n"
    "  keep: {obstacle: {box: {length: 6, width: 6}}}\n"
    "commands:\n"
    "  scout: {host_only: true, do: {spawn: scout, position: [0, 0]}}\n"
    "  send: {host_only: true, args: {x: number, y: number}, do: {each: {}, do: {unit: target, teleport: [x, y]}}}\n"
    "  muster:\n"
    "    host_only: true\n"
    "    args: {count: number}\n"
    "    do: {repeat: count, as: n, do: {spawn: soldier, position: ['4 + n % 32 * 1.5', '4 + floor(n / 32) * 1.5']}}\n"
    "  order: {host_only: true, args: {x: number, y: number}, do: {each: {}, do: {unit: target, seek: [x, y]}}}\n"
    "  build: {host_only: true, args: {x: number, y: number}, do: {spawn: keep, position: [x, y]}}\n";

static bool open_on(trial *t, stage *opened, const terrain *map)
{
    text_buffer text = {0};
    iron_error error;
    text_add(&text, RULES);
    terrain_add_rules(map, &text);
    iron_source source = {"paths.yaml", text_string(&text), text.size};
    bool is_open = trial_result(t, iron_rules_load_sources(&source, 1, NULL, &opened->rules, &error), &error) &&
                   trial_result(t, iron_world_create(opened->rules, NULL, &opened->world, &error), &error);
    text_release(&text);
    return is_open;
}

static void set_command(iron_frame *frame, const char *name, iron_fix first, iron_fix second)
{
    frame->commands[0] = (iron_command){.name = iron_name_of(name), .player = IRON_HOST, .arguments = {first, second}};
    frame->command_count = 1;
}

static iron_fix distance_between(iron_vec a, iron_vec b)
{
    return iron_fix_sqrt(iron_fix_mul(a.x - b.x, a.x - b.x) + iron_fix_mul(a.y - b.y, a.y - b.y));
}

/* ---- One at a time */

typedef struct errand {
    iron_world *world;
    iron_frame frame;
    iron_vec goal;
    iron_vec points[MOST_POINTS];
    uint32_t count;
} errand;

/* A tick that puts the scout at the start, and then the search. */
static void run_errand(void *user)
{
    errand *next = user;
    iron_world_step(next->world, &next->frame);
    next->count = iron_unit_path(next->world, (iron_unit){1}, &next->goal, next->points, MOST_POINTS);
}

static iron_fix centre_of(int32_t tile)
{
    return IRON_FIX(tile) + IRON_FIX_ONE / 2;
}

/* Its length, once it has been checked. */
static iron_fix checked_length(trial *t, const terrain *map, const errand *done)
{
    iron_fix length = 0;
    if (!trial_expect(t, "whether a path has an end", done->count >= 2 && done->count <= MOST_POINTS, true) ||
        !trial_expect(t, "a path's distance from its goal", distance_between(done->points[done->count - 1], done->goal),
                      0)) {
        return 0;
    }
    for (const iron_vec *from = done->points; from + 1 < done->points + done->count; from++) {
        trial_expect(t, "whether a path cuts a wall", terrain_is_cut(map, from[0], from[1]), false);
        length += distance_between(from[0], from[1]);
    }
    return length;
}

static void run_trips(trial *t, const terrain *map, iron_world *world)
{
    errand *next = allocate(1, sizeof *next);
    int64_t total_excess = 0;
    int64_t worst_excess = 0;
    next->world = world;
    set_command(&next->frame, "scout", 0, 0);
    iron_world_step(world, &next->frame);
    t->work.operations = (int64_t)map->trip_count;
    for (const terrain_trip *trip = map->trips; trip < map->trips + map->trip_count && t->status == STATUS_OK; trip++) {
        set_command(&next->frame, "send", centre_of(trip->from_x), centre_of(trip->from_y));
        next->goal = (iron_vec){centre_of(trip->to_x), centre_of(trip->to_y), 0};
        stopwatch_lap(&t->work, run_errand, next);
        iron_fix length = checked_length(t, map, next);
        int64_t excess = trip->shortest ? iron_fix_div(length, trip->shortest) - PARTS_PER_MILLION : 0;
        total_excess += excess;
        worst_excess = excess > worst_excess ? excess : worst_excess;
    }
    if (t->map) {
        trial_add_figure(t, "mean_excess_ppm", "millionths longer than the shortest, on average",
                         total_excess / t->work.operations);
        trial_add_figure(t, "worst_excess_ppm", "millionths longer at worst", worst_excess);
    }
    free(next);
}

void bench_paths(trial *t)
{
    terrain map = {0};
    stage on = {0};
    iron_error error;
    if (t->map) {
        trial_result(t, terrain_read(&map, t->map, &error), &error);
    } else {
        terrain_generate(&map, t->small ? 256 : 512, t->small ? 100 : 2000);
    }
    if (t->status == STATUS_OK && open_on(t, &on, &map)) {
        run_trips(t, &map, on.world);
    }
    stage_close(&on);
    terrain_release(&map);
}

/* ---- An army */

typedef struct army {
    iron_world *world;
    uint32_t count;
    iron_vec *before, *now;
} army;

/* How many have moved since it was last asked. The building is the youngest unit, so it is left out. */
static uint32_t count_moved(army *men)
{
    uint32_t moved = 0;
    iron_vec *older = men->before;
    men->before = men->now;
    men->now = older;
    iron_world_positions(men->world, NULL, men->now, NULL, NULL, men->count);
    for (uint32_t i = 0; i < men->count; i++) {
        moved += men->now[i].x != men->before[i].x || men->now[i].y != men->before[i].y;
    }
    return moved;
}

static void march(trial *t, army *men, iron_vec goal)
{
    const int64_t most_ticks = 900 * TICK_RATE;
    iron_frame frame = {0};
    int64_t ticks = 0;
    int64_t set_off = 0;
    count_moved(men);
    set_command(&frame, "order", goal.x, goal.y);
    for (uint32_t moved = 1; moved > 0 && ticks < most_ticks; ticks++) {
        if (ticks == 5 * TICK_RATE) {
            set_command(&frame, "build", men->now[men->count / 2].x, men->now[men->count / 2].y);
        }
        stopwatch_step(&t->work, men->world, &frame);
        frame.command_count = 0;
        moved = count_moved(men);
        set_off = !set_off && moved == men->count ? ticks + 1 : set_off;
    }
    int64_t near = 0;
    for (uint32_t i = 0; i < men->count; i++) {
        near += distance_between(men->now[i], goal) < IRON_FIX(40);
    }
    trial_expect(t, "whether the army has come to rest", ticks < most_ticks, true);
    trial_expect(t, "the number that are near the goal", near, men->count);
    t->work.operations = ticks;
    trial_add_figure(t, "set_off_ms", "ms until all are moving", set_off * 1000 / TICK_RATE);
    trial_add_figure(t, "walk_ms", "ms until all are at rest", ticks * 1000 / TICK_RATE);
    trial_add_figure(t, "worst_tick_ns", "ns for the longest tick", stopwatch_percentile_ns(&t->work, 100));
}

void bench_order(trial *t)
{
    int32_t side = t->small ? 128 : 512;
    terrain map = {0};
    stage on = {0};
    terrain_generate(&map, side, 0);
    if (open_on(t, &on, &map)) {
        army men = {on.world, t->small ? 64 : 1000, NULL, NULL};
        men.before = allocate(men.count, sizeof *men.before);
        men.now = allocate(men.count, sizeof *men.now);
        muster_run(on.world, (muster){"muster", men.count, 1, 0});
        march(t, &men, (iron_vec){IRON_FIX(side - 32), IRON_FIX(side - 32), 0});
        free(men.before);
        free(men.now);
    }
    stage_close(&on);
    terrain_release(&map);
}
