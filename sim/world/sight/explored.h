/* What each team has explored. It is state: a record for each block of the fog's grid in which a team has seen
 * anything, with a field for each row. What a team sees now is not kept, since it follows from where its units are. */
#ifndef SIM_WORLD_SIGHT_EXPLORED_H
#define SIM_WORLD_SIGHT_EXPLORED_H

#include "sim/space/sight/fog.h"
#include "sim/world/kernel/record_kind.h"

/* Places from which there is nothing left to explore, so that a unit that stands still costs nothing, and one
 * that walks on known ground little. That stays true for as long as the explored cells only grow. Each time that they
 * do, the world's index gets a version that was never used before, so a rewind or a load brings back another, and the
 * places are forgotten. */
typedef struct explored_cache {
    uint64_t version, last_version;
    struct exhausted_place *exhausted; /* by the low bits of a unit's id. Only the first `count` are set */
    uint32_t count, mask;
} explored_cache;

void explored_lay_out(explored_cache *cache, const iron_rules *rules, bump_allocator *from);

/* Adds what the eyes of teams see. Each costs work, and those for which none is left add nothing in this tick. */
void explored_extend(iron_world *w, explored_cache *cache, const eye *eyes, uint32_t count);

/* One block of the grid, by its number. Never NULL. */
const fog_block *explored_block(const iron_world *w, uint32_t team, uint32_t block);

extern const record_kind FOG_KIND;

#endif
