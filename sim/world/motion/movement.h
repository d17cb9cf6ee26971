/* Walking by a stick, seeking and dashing. A dash takes over from the other two, and a stick from a seek. A dash and
 * a seek each have a motion record for as long as they last. */
#ifndef SIM_WORLD_MOTION_MOVEMENT_H
#define SIM_WORLD_MOTION_MOVEMENT_H

#include "sim/world/kernel/record_kind.h"

/* A dash has `ticks` left in which to go x and y further. A seek goes to `goal`, or else to x and y. */
typedef struct motion {
    record head;
    int64_t unit, goal, x, y, range, ticks;
} motion;

void unit_face(iron_world *w, unit *u, iron_fix degrees);
void unit_teleport(iron_world *w, const context *c, unit *u, spot to);

void unit_dash(iron_world *w, const context *c, unit *u, vec2 way, iron_tick ticks);

/* It follows `goal`, or if that is nobody walks to `to`. */
void unit_seek(iron_world *w, const context *c, unit *u, int32_t goal, spot to, iron_fix within);
void unit_halt(iron_world *w, unit *u);
void movement_run(iron_world *w);

/* A speed a second as a distance a tick. */
static inline iron_fix per_tick(const iron_world *w, iron_fix speed)
{
    return fix_div(length_clamp(speed), (iron_fix)w->rules->info.tick_rate * FIX_ONE);
}

extern const record_kind MOTION_KIND;

#endif
