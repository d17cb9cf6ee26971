/* The worlds that workloads run in, from rules that are built into the command. */
#include "cli/bench/bench.h"

#include <stdlib.h>
#include <string.h>

static const unsigned char effects[] = {
#include "cli/bench/effects.yaml.inc"
};
static const unsigned char battle[] = {
#include "cli/bench/battle.yaml.inc"
};
static const unsigned char walkers[] = {
#include "cli/bench/walkers.yaml.inc"
};
static const unsigned char crowd[] = {
#include "cli/bench/crowd.yaml.inc"
};
static const unsigned char marchers[] = {
#include "cli/bench/marchers.yaml.inc"
};
static const unsigned char gate[] = {
#include "cli/bench/gate.yaml.inc"
};

/* The arena comes from this replay, as release 0.1.0 had it. So figures can be compared from release to release,
 * however examples/arena changes. */
static const unsigned char arena_replay[] = {
#include "replays/compat/0.1.0/compact.replay.inc"
};

#define TEXT_OF(file) (const char *)(file), sizeof(file) - 1

static const iron_source SOURCES[] = {
    {"effects.yaml", TEXT_OF(effects)}, {"battle.yaml", TEXT_OF(battle)},     {"walkers.yaml", TEXT_OF(walkers)},
    {"crowd.yaml", TEXT_OF(crowd)},     {"marchers.yaml", TEXT_OF(marchers)}, {"gate.yaml", TEXT_OF(gate)},
};

enum { MOST_SOURCES = 64, MAX_EVENTS = 32768, UNWRITTEN = 0xa5 };

/* Puts `file` first, and returns how many there are. */
static uint32_t list_sources(const iron_replay *arena, const char *file, iron_source sources[MOST_SOURCES])
{
    uint32_t count = 0;
    for (; count < MOST_SOURCES; count++) {
        const iron_source *next = count < COUNT_OF(SOURCES)
                                      ? &SOURCES[count]
                                      : iron_replay_source(arena, count - (uint32_t)COUNT_OF(SOURCES));
        if (!next) {
            break;
        }
        sources[count] = *next;
        if (strcmp(next->name, file) == 0) {
            sources[count] = sources[0];
            sources[0] = *next;
        }
    }
    return count;
}

static bool load(trial *t, stage *opened, stage_plan plan)
{
    iron_replay *arena = NULL;
    iron_error error;
    if (!trial_result(t, iron_replay_open_memory(arena_replay, sizeof arena_replay - 1, NULL, &arena, &error),
                      &error)) {
        return false;
    }
    iron_source sources[MOST_SOURCES];
    uint32_t count = list_sources(arena, plan.file, sources);
    const iron_param limits[] = {
        {iron_name_of("units"), IRON_FIX(plan.units + plan.idle_units)},
        {iron_name_of("effects"), IRON_FIX(2 * plan.units)},
        {iron_name_of("grants"), IRON_FIX(plan.units)},
        {iron_name_of("runs"), IRON_FIX(plan.units)},
    };
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.extensions = &plan.extension;
    options.extension_count = plan.extension != NULL;
    options.limits = limits;
    options.limit_count = plan.units ? COUNT_OF(limits) : 0;
    iron_result result = iron_rules_load_sources(sources, count, &options, &opened->rules, &error);
    iron_replay_destroy(arena);
    return trial_result(t, result, &error);
}

bool stage_open(trial *t, stage *opened, stage_plan plan)
{
    iron_world_options options;
    iron_error error;
    iron_world_options_init(&options, sizeof options);
    options.players = plan.players;
    options.max_events = MAX_EVENTS;
    return load(t, opened, plan) &&
           trial_result(t, iron_world_create(opened->rules, &options, &opened->world, &error), &error);
}

void stage_close(stage *closed)
{
    iron_world_destroy(closed->world);
    iron_rules_destroy(closed->rules);
    *closed = (stage){0};
}

typedef struct step {
    iron_world *world;
    const iron_frame *frame;
} step;

static void take_step(void *user)
{
    const step *next = user;
    iron_world_step(next->world, next->frame);
}

void stopwatch_step(stopwatch *watch, iron_world *world, const iron_frame *frame)
{
    stopwatch_lap(watch, take_step, &(step){world, frame});
}

int64_t muster_before(muster plan, iron_tick tick)
{
    return plan.count * tick / plan.ticks;
}

void muster_run(iron_world *world, muster plan)
{
    iron_frame frame = {.command_count = 1};
    for (iron_tick tick = 0; tick < plan.ticks; tick++) {
        int64_t count = muster_before(plan, tick + 1) - muster_before(plan, tick);
        frame.commands[0] = (iron_command){.name = iron_name_of(plan.command),
                                           .player = IRON_HOST,
                                           .arguments = {IRON_FIX(count), plan.second_argument}};
        iron_world_step(world, &frame);
    }
}

typedef struct painted_block {
    unsigned char *bytes;
    size_t size;
} painted_block;

static void *allocate_painted(void *user, size_t size)
{
    painted_block *block = user;
    *block = (painted_block){allocate(size, 1), size};
    return memset(block->bytes, UNWRITTEN, size);
}

static void release_painted(void *user, void *memory)
{
    (void)user;
    free(memory);
}

/* A world is one block, most of it room that is never used. Painting the block first shows which words are. */
int64_t muster_footprint(trial *t, const iron_rules *rules, muster plan)
{
    painted_block block = {0};
    iron_world *world = NULL;
    iron_world_options options;
    iron_error error;
    iron_world_options_init(&options, sizeof options);
    options.allocator = (iron_allocator){allocate_painted, release_painted, &block};
    options.rewind_ticks = options.max_events = 0;
    if (!trial_result(t, iron_world_create(rules, &options, &world, &error), &error)) {
        return 0;
    }
    muster_run(world, plan);
    unsigned char unwritten[sizeof(int64_t)];
    memset(unwritten, UNWRITTEN, sizeof unwritten);
    size_t written = 0;
    for (size_t at = 0; at + sizeof unwritten <= block.size; at += sizeof unwritten) {
        written += memcmp(block.bytes + at, unwritten, sizeof unwritten) != 0 ? sizeof unwritten : 0;
    }
    iron_world_destroy(world);
    return (int64_t)written;
}
