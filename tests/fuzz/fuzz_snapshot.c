/* Snapshots of random games, altered and sealed again. One that loads is played; one that does not changes nothing. */
#include "tests/support/forgery.h"
#include "tests/support/random_game.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { GAMES = 64 };

static bool read_difference(void *user, const iron_field *first, const iron_field *second)
{
    char text[IRON_FIELD_TEXT_SIZE];
    iron_field_path(first, text);
    iron_field_value(second, user, text);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct {
        iron_rules *rules;
        iron_world *world;
        saved snapshot;
    } games[GAMES];
    if (size == 0) {
        return 0;
    }
    uint32_t seed = data[0] % GAMES;
    if (!games[seed].rules) {
        games[seed].rules = random_game_rules(seed, false);
        games[seed].world = random_game_world(games[seed].rules, seed, 64);
        for (iron_tick tick = 0; tick < 10 + seed; tick++) {
            iron_frame frame;
            random_game_frame(games[seed].rules, seed, tick, &frame);
            iron_world_step(games[seed].world, &frame);
        }
        games[seed].snapshot = saved_from(games[seed].world);
    }
    saved original = games[seed].snapshot;
    saved forged = forge(original, data + 1, size - 1);
    iron_snapshot_diff(original.at, original.size, forged.at, forged.size, read_difference, games[seed].rules, NULL);
    if (load_and_play(games[seed].world, forged)) {
        query_everything(games[seed].world);
    }
    iron_world_load(games[seed].world, data, size, NULL);
    free(forged.at);
    return 0;
}
