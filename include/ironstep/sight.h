/* What each team sees, for a program that draws one team's view. None of these changes the state or allocates. */
#ifndef IRONSTEP_SIGHT_H
#define IRONSTEP_SIGHT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A bit for each team that sees the unit, its own included. 0 if it is gone. */
IRON_API uint64_t iron_unit_seen_by(const iron_world *world, iron_unit unit);

/* The cell of column c and row r is the square that starts at x + c * cell_size, y + r * cell_size. */
typedef struct iron_fog_info {
    iron_fix x, y, cell_size;
    uint32_t columns, rows;
} iron_fog_info;

/* NULL unless the rules have `space.fog`. Valid as long as they are. */
IRON_API const iron_fog_info *iron_rules_fog(const iron_rules *rules);

typedef enum iron_fog_level {
    IRON_FOG_UNEXPLORED = 0,
    IRON_FOG_EXPLORED = 1, /* the team has seen it, but does not now */
    IRON_FOG_SEEN = 2
} iron_fog_level;

/* Returns how many cells there are: 0 without fog. If they all fit in `capacity`, it writes an iron_fog_level for each
 * to `cells`, row after row. It works out what the team sees, so ask once a tick at most, and keep the answer. */
IRON_API uint32_t iron_world_fog(const iron_world *world, uint32_t team, uint8_t *cells, uint32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
