/* A game's own flat state of 1 MiB, in which every tick changes 1% of the floats, scattered at random. */
#include "cli/bench/bench.h"

/* Not base/hash.h, which turns off the vector code that a game would use for so many bytes. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <stdlib.h>
#include <string.h>

enum { BODIES = 32768, FLOATS_PER_BODY = 8, CHANGES_PER_TICK = BODIES * FLOATS_PER_BODY / 100 };

typedef struct body {
    float x, y, z, speed_x, speed_y, speed_z, angle, spin;
} body;

typedef struct swarm {
    body bodies[BODIES];
} swarm;

static const iron_member BODY[] = {IRON_MEMBER(body, x, IRON_AS_FLOAT),
                                   IRON_MEMBER(body, y, IRON_AS_FLOAT),
                                   IRON_MEMBER(body, z, IRON_AS_FLOAT),
                                   IRON_MEMBER(body, speed_x, IRON_AS_FLOAT),
                                   IRON_MEMBER(body, speed_y, IRON_AS_FLOAT),
                                   IRON_MEMBER(body, speed_z, IRON_AS_FLOAT),
                                   IRON_MEMBER(body, angle, IRON_AS_FLOAT),
                                   IRON_MEMBER(body, spin, IRON_AS_FLOAT),
                                   IRON_TABLE_END};
static const iron_member SWARM[] = {IRON_ARRAY(swarm, bodies, IRON_AS_STRUCT(BODY)), IRON_TABLE_END};

static bool start(void *instance, const iron_start_info *match)
{
    swarm *game = instance;
    for (size_t i = 0; i < BODIES; i++) {
        game->bodies[i] = (body){1, 2, 3, 4, 5, 6, 7, 8};
    }
    *(swarm **)match->user = game;
    return true;
}

/* The game's own work is done between the laps, so that they hold only the library's. */
static bool step(void *instance, const iron_frame *frame, iron_call *call)
{
    (void)instance;
    (void)frame;
    (void)call;
    return true;
}

/* One float in every hundred, at a random place among them. */
static void change_some(swarm *game, uint64_t *random)
{
    for (size_t i = 0; i < CHANGES_PER_TICK; i++) {
        *random = *random * 6364136223846793005U + 1442695040888963407U;
        char *place = (char *)game + (i * 100 + (size_t)(*random >> 33) % 100) * sizeof(float);
        float value = 0;
        memcpy(&value, place, sizeof value);
        value += 0.25F;
        memcpy(place, &value, sizeof value);
    }
}

typedef struct copier {
    swarm game, copy;
    uint64_t hash;
} copier;

static void copy_and_hash(void *user)
{
    copier *self = user;
    memcpy(&self->copy, &self->game, sizeof self->game);
    self->hash += XXH3_64bits(&self->copy, sizeof self->copy);
}

static void play(trial *t, iron_world *world, swarm *game)
{
    copier *plain = allocate(1, sizeof *plain);
    int64_t ticks = t->small ? 3 : 200;
    uint64_t randoms[2] = {1, 1};
    plain->game = *game;
    for (int64_t i = 0; i < ticks; i++) {
        change_some(game, &randoms[0]);
        stopwatch_step(&t->work, world, NULL);
    }
    for (int64_t i = 0; i < ticks; i++) {
        change_some(&plain->game, &randoms[1]);
        stopwatch_lap(&t->baseline, copy_and_hash, plain);
    }
    t->work.operations = t->baseline.operations = ticks;

    /* Only if every change was found can the last tick be taken back. */
    uint64_t at_the_end = XXH3_64bits(game, sizeof *game);
    iron_error error;
    change_some(game, &randoms[0]);
    iron_world_step(world, NULL);
    trial_result(t, iron_world_rewind(world, ticks - 1, &error), &error);
    trial_expect(t, "the hash of the struct after a rewind", (int64_t)XXH3_64bits(game, sizeof *game),
                 (int64_t)at_the_end);
    free(plain);
}

static void declare_swarm(iron_extension_builder *builder)
{
    static const iron_state flat = {
        .size = sizeof flat, .instance_size = sizeof(swarm), .members = SWARM, .start = start, .step = step};
    iron_declare_state(builder, &flat);
}

void bench_own_state(trial *t)
{
    swarm *game = NULL;
    const iron_extension extension = {
        .size = sizeof extension, .name = "swarm", .user = (void *)&game, .declare = declare_swarm};
    stage on = {0};
    iron_error error;
    if (trial_result(t, iron_rules_load_extension(&extension, NULL, &on.rules, &error), &error) &&
        trial_result(t, iron_world_create(on.rules, NULL, &on.world, &error), &error)) {
        play(t, on.world, game);
    }
    stage_close(&on);
}
