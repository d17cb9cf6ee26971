/* The obstacles of revision 1: circles and boxes, and how a moving circle meets them and slides along them. Stored
 * replays depend on every result here, the wrong ones too: seams let points through, joints catch, and corners are
 * square. Revision 2 has walls/ instead, and uses only bounds_cast() of this. */
#ifndef SIM_SPACE_REVISION_1_H
#define SIM_SPACE_REVISION_1_H

#include "sim/space/box_tree.h"

/* The shape, and what testing against it needs again and again. */
typedef struct obstacle {
    iron_shape shape;
    iron_fix cos, sin, reach;
} obstacle;

typedef struct obstacle_map {
    ARRAY(obstacle) obstacles;
    const iron_shape *bounds; /* NULL for none */
    box_index index;          /* empty if there are too few obstacles for it to pay */
} obstacle_map;

obstacle obstacle_of(iron_shape shape);

/* Once every obstacle has been added. It changes no result. False without memory. */
bool obstacles_index(obstacle_map *map, pool *memory);

typedef struct contact {
    const obstacle *with; /* NULL if the path is clear */
    iron_fix distance;
    vec2 normal;
} contact;

/* The first obstacle on a path, but for `ignored`. One that the path is leaving does not count. */
contact obstacles_cast(const obstacle_map *map, const ray *path, const obstacle *ignored);

/* How far a path goes inside the bounds. */
iron_fix bounds_cast(const obstacle_map *map, const ray *path);
vec2 bounds_clamp(const obstacle_map *map, vec2 at, iron_fix radius);

/* Where a circle ends up that tries to move by `step`, sliding along what it meets. */
vec2 obstacles_slide(const obstacle_map *map, vec2 from, vec2 step, iron_fix radius);

#endif
