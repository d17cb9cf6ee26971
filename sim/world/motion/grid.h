/* The index of where units are: each is in the bucket that the square of its centre hashes to. What a search finds
 * is sorted, so no result depends on the size of the squares. Unless the rules give that, it follows the largest unit
 * that has had a place, so a type that is never spawned costs nothing. */
#ifndef SIM_WORLD_MOTION_GRID_H
#define SIM_WORLD_MOTION_GRID_H

#include "sim/world/kernel/span.h"

/* The column or the row of the square that holds a coordinate. */
static inline int32_t cell_of(const iron_world *w, iron_fix coordinate)
{
    return (int32_t)((coordinate_clamp(coordinate) + MAX_COORDINATE) / w->index->cell_size);
}

/* Its low bits are the bucket. Neighbours in a row get neighbouring buckets, so a search touches few cache lines. */
static inline uint32_t square_hash(int32_t x, int32_t y)
{
    return (uint32_t)x + ((uint32_t)y * UINT32_C(0x9e3779b1) >> 7);
}

void grid_insert(iron_world *w, unit *u);
void grid_remove(iron_world *w, unit *u);

/* For the audit. */
bool grid_would_find(const iron_world *w, const unit *u);

/* The x of a unit's step in this tick, if it has jumped since. */
#define STEP_BROKEN FIX_MAX

/* Sets the position of a unit, and notes the change. */
void unit_move_to(iron_world *w, unit *u, vec2 to);

/* The same for the movement phase, which tells the solid units about its steps itself. */
void unit_step_to(iron_world *w, unit *u, vec2 to);

/* The units that a region overlaps, oldest first. */
span grid_in_region(iron_world *w, const context *c, const region *searched);

/* The same in no order, and quicker. It may leave out units of `spared_team`, unless that is -1, but `total` counts
 * them too wherever work is charged. The stack must have room for every unit. */
span grid_gather(iron_world *w, const context *c, const region *searched, int64_t spared_team, uint32_t *total);

/* The units whose circles come within `reach` of a point, oldest first. */
span grid_around(iron_world *w, const context *c, vec2 centre, iron_fix reach);

/* The units whose circles overlap a wall, oldest first. */
span grid_under_wall(iron_world *w, const context *c, const wall *shape);

/* The units that a path touches, with the distance along it as the key: nearest first, and then oldest. */
span grid_on_ray(iron_world *w, const context *c, const ray *path);

#endif
