/* One obstacle of revision 2: a circle or a polygon, and what it stops. A box is a polygon.
 *
 * Corners lie on the lattice of millionths, and every question of yes or no is answered exactly. Touching is not
 * overlapping: a circle of radius 0.5 fits at 0.5 from a wall. */
#ifndef SIM_SPACE_WALLS_WALL_H
#define SIM_SPACE_WALLS_WALL_H

#include "sim/space/box_tree.h"

enum {
    BLOCKS_WALK = IRON_BLOCKS_WALK,
    BLOCKS_SHOTS = IRON_BLOCKS_SHOTS,
    BLOCKS_SIGHT = IRON_BLOCKS_SIGHT,
    BLOCKS_ALL = 7,
    BLOCKS_KINDS = 3
};

/* To walls, nothing is thinner than a circle of this radius, in millionths. That is what closes seams, shared corners
 * and gaps left by rounding. */
enum { WALL_SKIN = 8 };

/* A shape around its own origin, before it is put anywhere. */
typedef struct outline {
    iron_shape_kind kind;   /* a circle, a box, or IRON_SHAPE_NONE for a polygon */
    iron_fix length, width; /* as in iron_shape */
    const vec2 *corners;    /* of a polygon: wound either way, no two neighbours equal, and not crossing itself */
    uint32_t count;
    unsigned blocks;
} outline;

typedef struct wall {
    aabb box;
    const vec2 *corners; /* anticlockwise. A circle has one, its centre */
    uint32_t count;
    unsigned blocks;
    iron_fix radius;       /* of a circle, and otherwise 0 */
    int32_t unit;          /* the id of the unit that it is, or 0 if it belongs to the map */
    const box_tree *edges; /* for a polygon of many corners, or NULL. Leaf i is the edge that starts at corner i */
} wall;

/* How many corners its wall has. */
static inline uint32_t outline_corners(const outline *shape)
{
    return shape->kind == IRON_SHAPE_CIRCLE ? 1 : shape->kind == IRON_SHAPE_BOX ? 4 : shape->count;
}

/* Whether a polygon crosses or touches itself. If so, gives the corners at which two such edges start. One whose
 * corners are all in a line is a wall of no width, and does not count. */
bool outline_crosses_itself(const outline *shape, uint32_t *first, uint32_t *second);

/* The outline turned by `facing` and moved to `at`. The wall keeps `corners`, which has room for outline_corners(). */
wall wall_of(const outline *shape, vec2 at, iron_fix facing, vec2 *corners);

/* Whether the point is inside. One on the edge may count either way. */
bool wall_holds(const wall *shape, vec2 at);

/* Whether a circle overlaps it. A radius below WALL_SKIN counts as that. */
bool wall_overlaps(const wall *shape, vec2 centre, iron_fix radius);

/* The point of it that is nearest to `at`, and how far that is: `at` itself and 0 from inside. */
vec2 wall_nearest(const wall *shape, vec2 at);
iron_fix wall_distance(const wall *shape, vec2 at);

/* The distance between two: 0 if they overlap. */
iron_fix wall_gap(const wall *first, const wall *second);

/* Whether it touches the shape of a query or a volume. */
bool wall_in_region(const wall *shape, const region *tested);

/* How far along a path its circle first touches the wall: 0 if it does so from the start, and -1 if it never does. */
iron_fix wall_on_ray(const wall *shape, const ray *path);

/* Equal for walls of the same shape, place, unit and `blocks`. */
uint64_t wall_digest(const wall *shape);

#endif
