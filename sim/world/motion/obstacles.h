/* The obstacles of a world: what its map and the units that are obstacles mean to the rest of its units.
 *
 * `w->walls` is a pure function of the state. A step keeps it so as units come, move, turn and go, and world_describe()
 * brings it up to date after a rewind, a peek or a load. In revision 1 it is empty, and the functions here that
 * revision 1 calls use its own map instead. */
#ifndef SIM_WORLD_MOTION_OBSTACLES_H
#define SIM_WORLD_MOTION_OBSTACLES_H

#include "sim/rules/model/motion.h"
#include "sim/space/walls/exact.h"
#include "sim/world/kernel/span.h"

/* ---- Keeping `w->walls` */

void obstacles_lay_out(iron_world *w, bump_allocator *from);

/* After the state has been changed in any other way than by a step. Quick if no obstacle differs. */
void obstacles_follow_state(iron_world *w);

/* Whether they are what the state implies. For the audit. */
bool obstacles_agree(const iron_world *w);

/* A unit that is an obstacle has been restored from its fields. */
void obstacles_mark_changed(iron_world *w);

SELDOM void obstacle_update(iron_world *w, const unit *u);

/* A unit has appeared, moved, turned or gone. */
static inline void obstacle_follow(iron_world *w, const unit *u)
{
    if (w->walls.placed.capacity > 0 && unit_type(w, u)->obstacle) {
        obstacle_update(w, u);
    }
}

void obstacles_push_units(iron_world *w);

/* Moves the units on which obstacles have appeared or moved to the nearest free place. The caller then settles. */
static inline void obstacles_make_room(iron_world *w)
{
    if (w->obstacles.moved_count > 0) {
        obstacles_push_units(w);
    }
}

/* ---- Placing and moving a unit */

/* Where a unit is put that is sent to `at`: the nearest place where it is clear. */
vec2 unit_landing_place(iron_world *w, const unit *u, vec2 at);

/* The same even for one that is going through obstacles. Revision 2 only. */
vec2 unit_clear_place(iron_world *w, const unit *u, vec2 at);

/* Where a step takes it, along the walls that it meets. The bounds hold whatever it goes through. Revision 2 only. */
static inline vec2 unit_slide(const iron_world *w, const unit *u, vec2 from, vec2 step, unsigned through)
{
    iron_fix radius = unit_type(w, u)->radius;
    if (through & THROUGH_OBSTACLES) {
        aabb room = wall_map_room(w->walls.map, radius);
        return aabb_clamp(&room, vec2_plus(from, step));
    }
    return walls_slide(&w->walls, from, step, radius, stops_walker(unit_id(u)));
}

/* Whether nothing would stop a unit's circle on this path. */
bool unit_way_is_clear(const iron_world *w, const unit *u, const ray *path);

/* Shortens the path of a projectile that `source` launched to where an obstacle or the bounds stop it. True if they do.
 */
bool shot_is_stopped(iron_world *w, ray *path, int32_t source);

/* Counts a look at the obstacles along a path of this length and radius as work. */
void obstacles_charge(iron_world *w, iron_fix length, iron_fix radius);

/* ---- A unit that is an obstacle is found, measured and seen by its shape. These take units that have a position. */

/* The wall that it is, or NULL. */
const wall *unit_wall(const iron_world *w, const unit *u);

/* Its centre, or the nearest point of its obstacle; and how far that is. */
vec2 unit_nearest_point(const iron_world *w, const unit *u, vec2 from);
iron_fix unit_distance_from(const iron_world *w, const unit *u, vec2 from);

/* What `distance` and every `range` measure: between centres, or to and from the edge of an obstacle. */
iron_fix units_distance(const iron_world *w, const unit *a, const unit *b);

/* Whether no third thing hides one from the other. The same both ways. Revision 2 only. */
bool units_in_view(const iron_world *w, const unit *a, const unit *b);

bool unit_in_region(const iron_world *w, const unit *u, const region *tested);

/* Amends what a search of the grid has found, which must be the newest span: units that are obstacles are taken out,
 * and those whose shapes touch the region, or else the path, are added. Each has the distance along it as its value. */
void obstacles_amend_search(iron_world *w, const context *c, const region *area, const ray *path, span *found);

/* Its second half, for a search that has left the obstacles out. */
void obstacles_add_to_search(iron_world *w, const context *c, const region *area, const ray *path, span *found);

#endif
