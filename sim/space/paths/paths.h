/* Revision 2's paths: a short way round walls for a circle of any radius.
 *
 * A search on a grid of bits (grid.h, search.h) decides on which side of each wall the path goes. It is then pulled
 * tight round the walls' own corners (band.h), so its shape owes nothing to the cells.
 *
 * A path depends only on the request, the map, and the walls that are placed now. All else here is a cache. */
#ifndef SIM_SPACE_PATHS_PATHS_H
#define SIM_SPACE_PATHS_PATHS_H

#include "sim/space/paths/bend.h"
#include "sim/space/walls/walls.h"

/* What is worked out once for a map. */
typedef struct path_atlas path_atlas;

/* `radii` are those that are expected to walk. Others get the same paths as if they had been listed, but more slowly.
 * `may_go_on`, unless it is NULL, is asked before each radius. NULL without memory, or if that says no. */
const path_atlas *path_atlas_make(pool *memory, const wall_map *map, const iron_fix *radii, uint32_t count,
                                  bool (*may_go_on)(void *user), void *user);

/* The memory that searches use, and their caches. */
typedef struct pathfinder pathfinder;

/* `placed` is the capacity for walls placed in play. NULL while the allocator only measures. */
pathfinder *pathfinder_lay_out(bump_allocator *memory, const path_atlas *atlas, uint32_t placed);

typedef struct path_request {
    vec2 from, to;
    iron_fix radius;
    const wall *own; /* the placed wall that the walker is, or NULL */
} path_request;

typedef struct found_path {
    const bend *bends; /* the first and the last are its ends. They last until the next search */
    uint32_t count;
    bool arrives;  /* otherwise it goes as near as it can */
    iron_fix rest; /* 0, unless this is only the first part of a vast way: then about how long the rest is */
} found_path;

found_path pathfinder_find(pathfinder *finder, const walls *all, const path_request *request);

/* Whether the goal is free, and the way to it is straight. This needs no pathfinder. */
bool path_is_straight(const walls *all, const path_request *request);

/* Stands for the placed walls that the walker's paths depend on. */
static inline uint64_t path_walls_digest(const walls *all, const wall *own)
{
    return all->placed.digest - (own && own->blocks & BLOCKS_WALK ? wall_digest(own) : 0);
}

static inline wall_filter path_filter(const wall *own)
{
    return stops_walker(own ? own->unit : 0);
}

#endif
