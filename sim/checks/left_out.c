/* Finds a byte of a flat game's struct that no member describes, and that yet decides the next tick.
 *
 * A loaded instance differs from the live one only in such bytes. With none of them taken from the loaded one, the tick
 * gives its usual hash; with all of them, another. So a bisection finds a byte at which the result turns. */
#include "sim/game/restore.h"
#include "sim/history.h"

#include <stdio.h>

/* Runs the last tick again, with the first `size` bytes of the instance as a load would leave them. */
static uint64_t hash_with_loaded_bytes(iron_world *w, game *g, size_t size, const iron_frame *frame)
{
    if (iron_world_rewind(w, w->now - 1, NULL) != IRON_OK) {
        return w->info.hash;
    }
    if (game_rebuild_flat(w, g, NULL) == IRON_OK) {
        memcpy(g->live.bytes, g->spare.bytes, size);
    }
    iron_world_step(w, frame);
    return w->info.hash;
}

static bool find_in_game(iron_world *w, game *g, const iron_frame *frame, size_t *offset)
{
    uint64_t usual = hash_with_loaded_bytes(w, g, 0, frame);
    size_t harmless = 0;
    size_t harmful = g->def->given.instance_size;
    bool is_here = hash_with_loaded_bytes(w, g, harmful, frame) != usual;
    while (is_here && harmful - harmless > 1) {
        size_t middle = harmless + (harmful - harmless) / 2;
        *(hash_with_loaded_bytes(w, g, middle, frame) == usual ? &harmless : &harmful) = middle;
    }
    *offset = harmless;
    hash_with_loaded_bytes(w, g, 0, frame);
    return is_here;
}

bool history_find_left_out(iron_world *world, const iron_frame *frame, char *text, size_t capacity)
{
    for (uint32_t i = 0; world->games && i < world->games->count; i++) {
        game *g = &world->games->all[i];
        size_t offset = 0;
        if (g->def->is_flat && find_in_game(world, g, frame, &offset)) {
            char place[3 * IRON_FIELD_TEXT_SIZE];
            member_describe_place(g->def->root, offset, place, sizeof place);
            (void)snprintf(text, capacity, "the members of '%s' leave out state %s", game_name(g), place);
            return true;
        }
    }
    return false;
}
