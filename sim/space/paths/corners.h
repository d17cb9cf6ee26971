/* The corners that a path may bend round: those of polygons, and those of tiles that stick out. */
#ifndef SIM_SPACE_PATHS_CORNERS_H
#define SIM_SPACE_PATHS_CORNERS_H

#include "base/compiler.h"
#include "sim/space/paths/bend.h"
#include "sim/space/walls/walls.h"

/* A bit for each point where four tiles meet and just one of them blocks walking. A word is a square of 8 by 8. */
typedef struct tile_corners {
    iron_fix size; /* of a tile */
    uint32_t across, up, count;
    uint64_t *squares;
} tile_corners;

/* False without memory. */
bool tile_corners_make(tile_corners *made, pool *memory, const tile_map *tiles);

/* The walls that one search goes by. */
typedef struct scene {
    const walls *all;
    const tile_corners *tile_corners;
    wall_filter counted;
} scene;

typedef struct corner {
    vec2 at;
    const wall *circle; /* that it is on, or NULL */
} corner;

typedef void corner_visitor(void *context, const corner *found);

/* A circle has this many corners, evenly spaced on it. The sides between them are within 1/200 of its radius of it. */
enum { CIRCLE_CORNERS = 32 };

/* These visit at least the corners that the probe meets, in an order that nothing may depend on. With `centres`, a
 * circle is visited once, and by its centre. */
void tile_corners_visit(const tile_corners *corners, const probe *searched, corner_visitor *visit, void *context);
void corners_visit(const scene *around, const probe *searched, bool centres, corner_visitor *visit, void *context);

#endif
