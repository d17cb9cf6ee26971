/* A world's paths: asking sim/space/paths for the way of one of its units. */
#ifndef SIM_WORLD_MOTION_PATHS_H
#define SIM_WORLD_MOTION_PATHS_H

#include "sim/rules/model/motion.h"
#include "sim/world/motion/course.h"
#include "sim/world/motion/motions.h"

void paths_lay_out(iron_world *w, bump_allocator *from);

/* Whether a unit has to look for its way. Otherwise it is straight, and the unit remembers nothing. This asks about the
 * obstacles that there are now, so a type that nobody has spawned makes no difference. */
static inline bool needs_paths(const iron_world *w, const unit *u)
{
    const move_def *move = unit_type(w, u)->move;
    return (w->rules->walls.tiles.rows > 0 || w->rules->walls.walls.count > 0 || w->walls.placed.count > 0) &&
           !(move && move->through & THROUGH_OBSTACLES);
}

/* The nearest place to `goal` at which a unit is inside the bounds. */
static inline vec2 inside_bounds(const iron_world *w, const unit *u, vec2 goal)
{
    aabb room = wall_map_room(&w->rules->walls, unit_type(w, u)->radius);
    return aabb_clamp(&room, goal);
}

path_request request_for(const iron_world *w, const unit *u, vec2 goal);

/* The unit has a position. The path's bends last until the next search; or they are `ends`, if it needed none. */
found_path unit_find_path(const iron_world *w, const unit *u, vec2 goal, bend ends[2]);

/* `path_length`. */
iron_fix reading_path_length(iron_world *w, const context *c, const formula *f, unit *u);

#endif
