/* The edges of walls, and how a circle meets one. A round wall is one edge of no length with a thickness, so the code
 * that casts and slides knows only this one shape. */
#ifndef SIM_SPACE_WALLS_EDGE_H
#define SIM_SPACE_WALLS_EDGE_H

#include "sim/space/walls/exact.h"
#include "sim/space/walls/walls.h"

/* All that is within `thickness` of a segment. Its wall lies to the left of the way from `a` to `b`. */
typedef struct edge {
    vec2 a, b;
    iron_fix thickness;
    int32_t unit;
} edge;

static inline iron_fix skin_or(iron_fix radius)
{
    return fix_max(radius, WALL_SKIN);
}

static inline edge wall_edge(const wall *shape, uint32_t index)
{
    return (edge){shape->corners[index], shape->corners[index + 1 < shape->count ? index + 1 : 0], shape->radius,
                  shape->unit};
}

/* Returns true to end the search. */
typedef bool edge_visitor(void *context, const edge *found);

/* Visit the edges whose boxes the probe meets, of one wall or of all. True if the visitor ended the search. */
bool wall_search_edges(const wall *shape, const probe *searched, edge_visitor *visit, void *context);
bool walls_search_edges(const walls *all, const probe *searched, wall_filter counted, edge_visitor *visit,
                        void *context);

/* The opposite of walls_visible(). Writes one of the edges in the way, unless it finds the line wholly inside a wall.
 */
bool walls_hide(const walls *all, vec2 from, vec2 to, wall_filter counted, edge *hider);

/* The edges in a box that stop walking, so that several slides there need search only once. */
enum { PATCH_EDGES = 8 };

typedef struct wall_patch {
    aabb box;
    uint32_t count;
    edge edges[PATCH_EDGES];
} wall_patch;

/* Fills in a patch whose box is set. False if there are too many. */
bool wall_patch_fill(wall_patch *patch, const walls *all);

/* As walls_slide(), but quicker while the circle is inside the patch. Unless that is NULL, the filter is of
 * BLOCKS_WALK. */
vec2 wall_patch_slide(const wall_patch *patch, const walls *all, vec2 from, vec2 step, iron_fix radius,
                      wall_filter counted);

/* ---- Exact */

/* Whether a point is nearer than `distance` to the segment from `a` to `b`. */
bool segment_is_near(vec2 a, vec2 b, vec2 at, iron_fix distance);

/* Whether each has its ends on opposite sides of the other. Segments that only touch do not cross. */
bool segments_cross(vec2 a, vec2 b, vec2 c, vec2 d);

/* Whether any point of one is nearer than `distance`, which is positive, to the other. */
bool segments_are_near(vec2 a, vec2 b, vec2 c, vec2 d, iron_fix distance);

static inline bool edge_overlaps(const edge *side, vec2 centre, iron_fix radius)
{
    return segment_is_near(side->a, side->b, centre, radius + side->thickness);
}

/* Whether a circle on this path comes to overlap the edge, or overlaps it already and comes nearer. */
bool edge_stops(const edge *side, vec2 from, vec2 to, iron_fix radius);

/* ---- Rounded */

vec2 segment_nearest(vec2 a, vec2 b, vec2 at);

typedef struct impact {
    int64_t fraction; /* of the path */
    edge with;
    bool on_corner; /* and not between its ends */
    vec2 corner;
} impact;

/* Where a circle first touches an edge that stops it. */
impact edge_impact(const edge *side, vec2 from, vec2 to, iron_fix radius);

/* A vector that points straight away from what was hit, for a circle that has stopped at `at`. */
vec2 impact_normal(const impact *met, vec2 at);

#endif
