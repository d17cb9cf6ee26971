/* A match of bots, for the programs that compare one across platforms and threads. */
#ifndef TESTS_PLATFORMS_BOT_MATCH_H
#define TESTS_PLATFORMS_BOT_MATCH_H

#include <ironstep/ironstep.h>

#define BOT_MATCH_PLAYERS 4

static inline iron_result bot_match_create(const iron_rules *rules, iron_world **world, iron_error *error)
{
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.players = BOT_MATCH_PLAYERS;
    options.seed = 7;
    return iron_world_create(rules, &options, world, error);
}

/* Steps the world, and leaves what it was stepped with in `frame`. */
static inline void bot_match_step(iron_world *world, iron_frame *frame)
{
    *frame = (iron_frame){0};
    for (uint32_t player = 0; player < BOT_MATCH_PLAYERS; player++) {
        iron_world_bot(world, player, 7, frame);
    }
    iron_world_step(world, frame);
}

#endif
