/* The grids that were last searched, kept in step with the walls placed in play, and the cells last found to be
 * reachable on them. Whatever is taken from here is just what drawing or flooding afresh would give.
 *
 * Nobody tells the cache of a change. When the walls' digest differs it compares them with those that it last saw, so a
 * world that is rewound or loaded is one more change. Only the cells near a wall that came or went are drawn again. */
#ifndef SIM_SPACE_PATHS_CACHE_H
#define SIM_SPACE_PATHS_CACHE_H

#include "sim/space/paths/atlas.h"
#include "sim/space/paths/reach.h"

enum { MOST_CACHED_GRIDS = 8, CACHED_REACHES = 3, MOST_PATCHES = 16 };

typedef struct cached_grid {
    grid cells;
    uint64_t used;              /* when it last was, or 0 if it holds nothing */
    aabb patches[MOST_PATCHES]; /* where walls have come or gone since */
    uint32_t patch_count;
} cached_grid;

typedef struct cached_reach {
    reach cells;
    iron_fix radius;
    uint64_t used;
} cached_reach;

typedef struct seen_wall {
    uint64_t digest; /* 0 for none */
    aabb box;
} seen_wall;

typedef struct grid_cache {
    const path_atlas *atlas;
    cached_grid grids[MOST_CACHED_GRIDS];
    cached_reach reaches[CACHED_REACHES];
    flood_queue queue;
    uint32_t grid_count;
    uint64_t uses;

    seen_wall *seen; /* by the number of a placed wall */
    uint32_t capacity;
    uint64_t digest; /* of those seen */
    aabb extent;     /* of those seen */
} grid_cache;

void cache_lay_out(grid_cache *cache, bump_allocator *memory, const path_atlas *atlas, uint32_t placed);

/* Once, before its first use. */
void cache_init(grid_cache *cache);

/* Before each request. */
void cache_catch_up(grid_cache *cache, const walls *all, const wall *own);

/* It lasts until the next call. */
const grid *cache_grid(grid_cache *cache, const scene *around, const grid_frame *frame, iron_fix radius);

/* What can be reached from an open cell. Unless `must_have`, NULL if that is not known. The last two that were given
 * stay valid. */
const reach *cache_reach(grid_cache *cache, const grid *cells, cell from, bool must_have);

#endif
