#include "tests/support/random_game.h"

iron_rules *random_game_rules(uint64_t seed, bool edited)
{
    rig_text text = random_game_text(seed, edited);
    iron_rules *rules = rig_rules(text.at);
    rig_clear(&text);
    return rules;
}

iron_world *random_game_world(const iron_rules *rules, uint64_t seed, uint32_t max_events)
{
    iron_world_options options;
    iron_world *world = NULL;
    iron_world_options_init(&options, sizeof options);
    options.seed = seed;
    options.players = GAME_PLAYERS;
    options.max_events = max_events;
    options.rewind_ticks = 32;
    options.rewind_bytes = 1 << 21;
    assert_int_equal(iron_world_create(rules, &options, &world, NULL), IRON_OK);
    return world;
}
