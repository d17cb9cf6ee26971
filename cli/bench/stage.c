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
static const unsigned char arena[] = {
#include "examples/arena/arena.yaml.inc"
};
static const unsigned char gauges[] = {
#include "examples/arena/gauges.yaml.inc"
};
static const unsigned char combat[] = {
#include "examples/arena/combat.yaml.inc"
};
static const unsigned char common[] = {
#include "examples/arena/heroes/common.yaml.inc"
};
static const unsigned char swordsman[] = {
#include "examples/arena/heroes/swordsman.yaml.inc"
};
static const unsigned char archer[] = {
#include "examples/arena/heroes/archer.yaml.inc"
};
static const unsigned char mage[] = {
#include "examples/arena/heroes/mage.yaml.inc"
};
static const unsigned char minions[] = {
#include "examples/arena/minions.yaml.inc"
};
static const unsigned char ogre[] = {
#include "examples/arena/ogre.yaml.inc"
};
static const unsigned char blood_moon[] = {
#include "examples/arena/blood_moon.yaml.inc"
};
static const unsigned char match[] = {
#include "examples/arena/match.yaml.inc"
};

#define TEXT_OF(file) (const char *)(file), sizeof(file) - 1

static const iron_source SOURCES[] = {
    {"effects.yaml", TEXT_OF(effects)},
    {"battle.yaml", TEXT_OF(battle)},
    {"walkers.yaml", TEXT_OF(walkers)},
    {"crowd.yaml", TEXT_OF(crowd)},
    {"marchers.yaml", TEXT_OF(marchers)},
    {"gate.yaml", TEXT_OF(gate)},
    {"arena.yaml", TEXT_OF(arena)},
    {"gauges.yaml", TEXT_OF(gauges)},
    {"combat.yaml", TEXT_OF(combat)},
    {"heroes/common.yaml", TEXT_OF(common)},
    {"heroes/swordsman.yaml", TEXT_OF(swordsman)},
    {"heroes/archer.yaml", TEXT_OF(archer)},
    {"heroes/mage.yaml", TEXT_OF(mage)},
    {"minions.yaml", TEXT_OF(minions)},
    {"ogre.yaml", TEXT_OF(ogre)},
    {"blood_moon.yaml", TEXT_OF(blood_moon)},
    {"match.yaml", TEXT_OF(match)},
};

enum { MAX_EVENTS = 32768, UNWRITTEN = 0xa5 };

static bool load(trial *t, stage *opened, stage_plan plan)
{
    iron_source sources[COUNT_OF(SOURCES)];
    for (size_t i = 0; i < COUNT_OF(SOURCES); i++) {
        size_t place = strcmp(SOURCES[i].name, plan.file) == 0 ? 0 : i;
        sources[i] = i ? sources[place] : SOURCES[0];
        sources[place] = SOURCES[i];
    }
    const iron_param limits[] = {
        {iron_name_of("units"), IRON_FIX(plan.units + plan.idle_units)},
        {iron_name_of("effects"), IRON_FIX(2 * plan.units)},
        {iron_name_of("grants"), IRON_FIX(plan.units)},
        {iron_name_of("runs"), IRON_FIX(plan.units)},
    };
    iron_rules_options options;
    iron_error error;
    iron_rules_options_init(&options, sizeof options);
    options.extensions = &plan.extension;
    options.extension_count = plan.extension != NULL;
    options.limits = limits;
    options.limit_count = plan.units ? COUNT_OF(limits) : 0;
    return trial_result(t, iron_rules_load_sources(sources, COUNT_OF(sources), &options, &opened->rules, &error),
                        &error);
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
