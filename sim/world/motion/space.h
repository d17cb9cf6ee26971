/* Positions, shapes, searches, movement and volumes. Shapes are planar: z is only carried along. */
#ifndef SIM_WORLD_MOTION_SPACE_H
#define SIM_WORLD_MOTION_SPACE_H

#include "sim/space/obstacles.h"
#include "sim/world/script/evaluate.h"

static inline spot unit_spot(const unit *u)
{
    return u ? (spot){u->x, u->y, u->z, u->facing, u->placed != 0} : (spot){0, 0, 0, 0, false};
}

static inline spot volume_spot(const volume *v)
{
    return (spot){v->x, v->y, v->z, v->facing, true};
}

/* ---- grid.c */

void grid_insert(iron_world *w, unit *u);
void grid_remove(iron_world *w, unit *u);

/* Sets the position of a unit, and notes the change. */
void unit_move_to(iron_world *w, unit *u, vec2 to);

/* The units that a region overlaps, oldest first. */
span grid_in_region(iron_world *w, const context *c, const region *searched);

/* The units that a path touches, with the distance along it as the key: nearest first, and then oldest. */
span grid_on_ray(iron_world *w, const context *c, const ray *path);

/* ---- targeting.c */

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

iron_shape shape_resolve(iron_world *w, const context *c, const shape_def *described, spot at);

/* The units found, in order, each with its table's value. */
span query_run(iron_world *w, const context *c, const query *search, side ours, spot origin);

/* ---- movement.c */

void unit_face(iron_world *w, unit *u, iron_fix degrees);
void unit_teleport(iron_world *w, const context *c, unit *u, spot to);

/* Turns a unit by its player's aiming stick. */
void unit_aim(iron_world *w, unit *u);
void unit_dash(iron_world *w, const context *c, unit *u, vec2 way, iron_tick ticks);

/* It follows `goal`, or if that is nobody walks to `to`. */
void unit_seek(iron_world *w, const context *c, unit *u, int32_t goal, spot to, iron_fix within);
void unit_halt(iron_world *w, unit *u);
bool motion_attach(iron_world *w, motion *row, unit *u);
void movement_run(iron_world *w);

/* A speed a second as a distance a tick. */
static inline iron_fix per_tick(const iron_world *w, iron_fix speed)
{
    return fix_div(length_clamp(speed), (iron_fix)w->rules->info.tick_rate * FIX_ONE);
}

/* ---- volumes.c */

static inline const volume_def *volume_def_of(const iron_world *w, const volume *v)
{
    return def_of(w, IRON_KIND_VOLUME, v);
}

typedef struct volume_request {
    const volume_def *made;
    spot at;
    int32_t target;
    iron_fix level;
    param_list params;
    bool tied;
} volume_request;

/* `maker` is its source. It is NULL if that is gone, or if the script has none. */
void volume_create(iron_world *w, const context *c, unit *maker, const volume_request *request);
void volume_attach(iron_world *w, volume *v, unit *anchor);
context volume_context(const iron_world *w, volume *v);
iron_shape volume_shape(iron_world *w, volume *v);
bool volume_accepts(iron_world *w, volume *v, const unit *u);

bool volume_has_hit(const iron_world *w, const volume *v, const unit *u);

/* False if there is no room to. */
bool volume_remember(iron_world *w, volume *v, unit *u);
void volume_hit(iron_world *w, volume *v, unit *u, iron_fix blow);
void volume_end(iron_world *w, volume *v, iron_ending how);

/* What it was tied to has ended. */
void volume_release(iron_world *w, volume *v, iron_ending how);

/* Starts the sweeps of a unit that trace at an event. */
void sweeps_notify(iron_world *w, unit *u, const tag_def *tag);
void volumes_resolve(iron_world *w);

/* ---- projectiles.c, sweeps.c and areas.c: one tick of each */

void projectile_fly(iron_world *w, volume *v);
void sweep_trace(iron_world *w, volume *v, const unit *anchor);
void area_cover(iron_world *w, volume *v);

/* Everyone inside leaves. */
void area_empty(iron_world *w, volume *v);

#endif
