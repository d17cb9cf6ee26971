/* Revision 2's obstacles: a permanent map, the walls placed on it in play, and the questions that are asked of both.
 *
 * Whether a circle fits, or can go along a segment, is decided exactly, in integers as wide as it takes. Only the place
 * where it stops is rounded, and that place is then checked in the same way. So nothing ends inside a wall or tunnels
 * through one, and a joint between two walls is no different from the middle of one. A radius below WALL_SKIN counts as
 * that. No answer depends on the order in which walls were placed, or on those that have gone.
 *
 * Points are within MAX_COORDINATE of the origin, and so are radii and steps. */
#ifndef SIM_SPACE_WALLS_WALLS_H
#define SIM_SPACE_WALLS_WALLS_H

#include "base/bump.h"
#include "sim/space/walls/map.h"

/* The walls placed in play. Each is kept under a number below `capacity`, which the caller chooses. */
typedef struct placed_walls {
    uint32_t capacity, most_corners;
    uint32_t count;
    uint64_t digest; /* the sum of wall_digest() over those that block walking: 0 for none */
    wall *at;
    vec2 *corners;
    box_tree index;
    uint32_t *leaf_of, *number_at_leaf;
    uint32_t leaves_used;
    uint32_t additions, moves; /* since the index was last put in order */
    sortable *sorting;
} placed_walls;

/* `(walls){.map = map}` is the permanent map alone. */
typedef struct walls {
    const wall_map *map;
    placed_walls placed;
} walls;

/* Which walls count: those that stop any of `blocks`, unless they are one of these units. 0 is no unit. */
typedef struct wall_filter {
    unsigned blocks;
    int32_t ignored[2];
} wall_filter;

static inline bool filter_ignores(wall_filter counted, int32_t unit)
{
    return unit != 0 && (unit == counted.ignored[0] || unit == counted.ignored[1]);
}

/* All that stops walking, but for the walker itself. */
static inline wall_filter stops_walker(int32_t walker)
{
    return (wall_filter){BLOCKS_WALK, {walker, 0}};
}

/* ---- Placing */

/* Takes the memory. Once there is a block behind it, walls_remove_all() makes it ready. */
void walls_lay_out(walls *all, const wall_map *map, bump_allocator *memory, uint32_t capacity, uint32_t most_corners);
void walls_remove_all(walls *all);

/* Adds a wall, or replaces the one of that number. `unit` is not 0. */
void walls_place(walls *all, uint32_t number, int32_t unit, const outline *shape, vec2 at, iron_fix facing);
void walls_remove(walls *all, uint32_t number);

/* Keeps searches quick, and changes no answer. Call it now and then: it costs nothing unless much has changed. */
void walls_tidy(walls *all);

/* NULL if there is none of that number. */
const wall *walls_placed(const walls *all, uint32_t number);

/* ---- Looking */

enum {
    WALLS_TILES = 1,
    WALLS_PERMANENT = 2,
    WALLS_PLACED = 4,
    WALLS_EVERY = 7,
    WALLS_BARE_TILES = 8 /* in place of WALLS_TILES: it may leave out those that others enclose on all four sides */
};

/* Returns true to end the search. A tile comes as a square that lasts only for the call. */
typedef bool wall_visitor(void *context, const wall *found);

/* Visits the walls of those `sorts` whose boxes the probe meets. The order of placed walls depends on their history, so
 * no result may depend on it. True if the visitor ended the search. */
bool walls_search(const walls *all, const probe *searched, wall_filter counted, unsigned sorts, wall_visitor *visit,
                  void *context);

/* The same for the placed walls alone, whatever they block. */
bool walls_search_placed(const walls *all, const probe *searched, wall_visitor *visit, void *context);

/* The quickest test, and the most cautious: false if a search in the box would find nothing. */
bool walls_may_meet(const walls *all, const aabb *box, unsigned blocks);

/* Quick and cautious: false means that no edge of a wall that stops any of `blocks` is in the box. The bounds do not
 * count. */
bool walls_are_near(const walls *all, const aabb *box, unsigned blocks);

/* Whether the circle is inside the bounds and overlaps no wall. */
bool walls_free(const walls *all, vec2 at, iron_fix radius, wall_filter counted);

/* How far the nearest wall is, rounded down: at most `most`, and 0 from inside one. The bounds do not count. */
iron_fix walls_clearance(const walls *all, vec2 at, iron_fix most, wall_filter counted);

/* Moves `at` to the nearest place where the circle is free, if it is not. False, with `at` only brought inside the
 * bounds, if there is none, or if the search has widened to 16,384 edges without finding one. */
bool walls_nearest_free(const walls *all, vec2 *at, iron_fix radius, wall_filter counted);

/* Whether the line between two points enters no wall and passes no corner within WALL_SKIN. The same both ways. */
bool walls_visible(const walls *all, vec2 from, vec2 to, wall_filter counted);

/* Whether a wall's nearest point, or one of a few others round its edge, is visible. `counted` should ignore its unit.
 */
bool walls_show(const walls *all, vec2 from, const wall *shown, wall_filter counted);

/* ---- Moving. An edge that the circle overlaps at the start stops it only from coming nearer. */

/* Whether the circle can go straight from one point to the other. The bounds do not count. Quicker than a cast. */
bool walls_passable(const walls *all, vec2 from, vec2 to, iron_fix radius, wall_filter counted);

typedef struct wall_hit {
    bool blocked;
    vec2 at;      /* where the circle stops: the end of its path, unless it is blocked */
    vec2 normal;  /* of length 1, away from the wall */
    int32_t unit; /* that the wall is, or 0 */
} wall_hit;

/* How far it gets. The bounds do not count. */
wall_hit walls_cast(const walls *all, vec2 from, vec2 to, iron_fix radius, wall_filter counted);

/* Where a circle ends up that tries to move by `step`, sliding along the walls and bounds that it meets. If it was
 * free, it still is. */
vec2 walls_slide(const walls *all, vec2 from, vec2 step, iron_fix radius, wall_filter counted);

#endif
