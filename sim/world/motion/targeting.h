/* Points, directions and searches: from how the rules write them to places and units. */
#ifndef SIM_WORLD_MOTION_TARGETING_H
#define SIM_WORLD_MOTION_TARGETING_H

#include "sim/world/kernel/span.h"

/* Who a unit fights for. */
typedef struct side {
    int32_t id, root;
    int64_t team;
} side;

side side_of(const iron_world *w, const unit *u);

/* That of `u`, or of the volume whose maker `u` was. */
side side_in_context(const iron_world *w, const context *c, const unit *u);
bool side_opposes(const iron_world *w, side ours, const unit *u);

/* `c` has the unit as its target. */
bool filter_accepts(iron_world *w, const context *c, const filter *accepts, side ours, const unit *u);

/* Where an action starts from: the volume that does it, unless it names a unit; or else its unit. */
spot action_origin(const iron_world *w, const context *c, const unit *u);

/* A NULL point is `origin`. The result keeps the facing of what it started from. */
spot point_resolve(iron_world *w, const context *c, const point *described, spot origin);

/* `absent` if it says nothing, or points at `from` itself. */
iron_fix direction_resolve(iron_world *w, const context *c, const direction *described, spot from, iron_fix absent);

/* The `offset` of a shape that has one, along the world's axes. */
vec2 offset_resolve(iron_world *w, const context *c, const shape_def *described, iron_fix facing);

/* Where it really lies, after its `offset`. */
iron_shape shape_resolve(iron_world *w, const context *c, const shape_def *described, spot at);

/* The units found, in order, each with its table's value. */
span query_run(iron_world *w, const context *c, const query *search, side ours, spot origin);

/* The first that query_run would find, or NULL. It is quicker. */
const unit *query_first(iron_world *w, const context *c, const query *search, side ours, spot origin);

#endif
