/* Snapshots of one random game, altered and sealed again, are migrated to the rules of another, in either revision. One
 * that migrates can be saved, loaded and played; one that does not changes nothing. */
#include "tests/support/forgery.h"
#include "tests/support/random_game.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { GAMES = 32 };

typedef struct game {
    iron_rules *rules;
    iron_world *world;
    saved snapshot;
} game;

/* An odd game is of revision 2, whose snapshots have a manifest, unless its rules mean nothing there. */
static iron_rules *rules_of(uint32_t number)
{
    rig_text text = random_game_text(number / 2, false);
    iron_rules *rules = NULL;
    if (number % 2 == 1) {
        strstr(text.at, "ironstep: 1")[strlen("ironstep: ")] = '2';
        iron_rules_load_sources(&(iron_source){"main.yaml", text.at, text.size}, 1, NULL, &rules, NULL);
    }
    rig_clear(&text);
    return rules ? rules : random_game_rules(number / 2, true);
}

static const game *game_of(uint32_t number)
{
    static game games[GAMES];
    game *made = &games[number];
    if (!made->rules) {
        made->rules = rules_of(number);
        made->world = random_game_world(made->rules, number, 64);
        for (iron_tick tick = 0; tick < 10 + number; tick++) {
            iron_frame frame;
            random_game_frame(made->rules, number, tick, &frame);
            iron_world_step(made->world, &frame);
        }
        made->snapshot = saved_from(made->world);
    }
    return made;
}

static bool read_change(void *user, const iron_field *was, const iron_field *is)
{
    char text[IRON_FIELD_TEXT_SIZE];
    iron_field_path(was, text);
    iron_field_value(is, user, text);
    return true;
}

/* A byte chooses the game that is saved, another the game that loads it, and the rest are edits. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2) {
        return 0;
    }
    const game *from = game_of(data[0] % GAMES);
    const game *to = game_of(data[1] % GAMES);
    saved forged = forge(from->snapshot, data + 2, size - 2);
    saved before = saved_from(to->world);
    bool migrated = iron_world_migrate(to->world, forged.at, forged.size, read_change, to->rules, NULL) == IRON_OK;
    saved after = saved_from(to->world);
    if (migrated) {
        query_everything(to->world);
        require_that(load_and_play(to->world, after), "a migrated world's own snapshot is refused");
    } else {
        require_that(saved_equal(before, after), "a migration that failed changed the world");
    }
    free(forged.at);
    free(before.at);
    free(after.at);
    return 0;
}
