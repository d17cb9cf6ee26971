/* The games in a world: the simulations that extensions own, as include/ironstep/state.h has them.
 *
 * A game steps its own instance, and tells nobody what it wrote. At the end of a tick the library *captures* it: it
 * compares the game's struct with its *image*, a copy from the tick before, moves the hash by the fields that differ,
 * and stores the words that differ. What the game's `save` gives is stored likewise. Both lie among the state's cells,
 * so the journal peeks, rewinds and abandons them as it does everything else, and all but the game's own callbacks read
 * the image and never the instance.
 *
 * After a rewind or a load, the instance is made to follow. That happens in a spare instance, which takes over only
 * once every game has succeeded, so a load that fails has spoilt nothing. */
#ifndef SIM_GAME_GAMES_H
#define SIM_GAME_GAMES_H

#include "sim/rules/model/games.h"
#include "sim/rules/model/script.h"
#include "sim/world/kernel/context.h"

typedef struct game_instance {
    uint8_t *bytes;
    bool is_started;
} game_instance;

typedef struct game {
    const game_def *def;
    game_instance live, spare;
    int64_t *image, *saved, *saved_size; /* cells of the state */
    bool may_have_changed, has_failed;   /* in the tick under way */
} game;

typedef struct games {
    game *all;
    uint32_t count;
    uint8_t *scratch;  /* as large as any image */
    uint8_t *new_save; /* scratch for game_store_saved */
    uint32_t *changed; /* scratch for words_that_differ */
    iron_frame *frame; /* what a step is given */
} games;

#define EACH_GAME(w, g) for (game * (g) = (w)->games->all; (g) < (w)->games->all + (w)->games->count; (g)++)

/* All below are for a world whose rules have games, unless they say otherwise. */

/* These two may be called for any world. The second takes the games' part of the state's shared cells. */
void games_lay_out(iron_world *w, bump_allocator *from);
void games_place_cells(iron_world *w, bump_allocator *cells);

/* Starts and captures each, in a new world. */
iron_result games_start(iron_world *w, iron_error *error);
void games_stop(iron_world *w);

/* NULL if the extension has none. For any world. */
game *game_of(const iron_world *w, const iron_extension *extension);

/* Runs the system that stands for a game's step. */
void game_step(iron_world *w, const context *c, const callback_def *system, const iron_frame *frame);

/* Ends a tick. A game that has failed keeps the fields that it had, and ends the match. With `wants_fault` it does
 * what history_plant_fault asked for, and gives true if no game has the field. */
bool games_capture(iron_world *w, bool wants_fault);

/* ---- For the other files of this folder ---- */

static inline const uint8_t *game_image(const game *g)
{
    return (const uint8_t *)g->image;
}

static inline const char *game_name(const game *g)
{
    return g->def->extension->name;
}

bool instance_start(const iron_world *w, const game *g, game_instance *instance);
void instance_stop(const game *g, game_instance *instance);

/* The struct that the game's members describe: the instance, or else what `describe` makes of it in the scratch. */
uint8_t *instance_described(const iron_world *w, const game *g, const game_instance *instance);

/* Makes the image equal to `described`, and moves the hash. If a list is overfull it does nothing, and gives that. */
const member_def *game_store_image(iron_world *w, game *g, const uint8_t *described);

/* Stores the first `size` bytes of `new_save` as what the game has saved. */
void game_store_saved(iron_world *w, game *g, size_t size);

#endif
