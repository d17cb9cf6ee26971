/* A way between two places on one grid: how each place gets to an open cell, the cells between, and where to go instead
 * if there is no way. */
#ifndef SIM_SPACE_PATHS_ROUTE_H
#define SIM_SPACE_PATHS_ROUTE_H

#include "sim/space/paths/band.h"
#include "sim/space/paths/cache.h"
#include "sim/space/paths/search.h"

struct pathfinder {
    grid_cache cache;
    search search;
    band band;
    bool is_ready; /* a world that never searches does not touch the memory */
};

/* One request, as it is being answered. */
typedef struct trip {
    pathfinder *finder;
    scene around;
    iron_fix radius;
    vec2 start, goal; /* both are free */
    vec2 wanted;      /* the goal that was asked for */
} trip;

/* A free place, and how it is joined to an open cell. A place beside a wall is often in a blocked one. */
typedef struct foothold {
    cell open;
    vec2 points[3]; /* from the cell to the place */
    uint32_t count; /* 0 if it has none */
} foothold;

typedef struct route {
    const grid *cells;
    foothold start, goal;
    search_outcome outcome; /* of the pathfinder's search, which holds the way */
} route;

route route_find(const trip *t, const grid_frame *frame);

/* Of a route that was found. */
iron_fix route_length(const trip *t, const route *found);

/* For a route that has no way: finds one to the nearest place that has. False if the start is the best there is. */
bool route_fall_short(const trip *t, route *failed);

/* Pulls the route tight. */
found_path route_path(const trip *t, const route *found);

/* A place that is no further than `from` from what was wanted, and that the walker can go straight to. */
vec2 trip_approach(const trip *t, vec2 from);

#endif
