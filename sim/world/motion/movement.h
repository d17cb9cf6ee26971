/* Walking by a stick, seeking and dashing. A dash takes over from the other two, and a stick from a seek. */
#ifndef SIM_WORLD_MOTION_MOVEMENT_H
#define SIM_WORLD_MOTION_MOVEMENT_H

#include "sim/world/motion/motions.h"

void unit_face(iron_world *w, unit *u, iron_fix degrees);
void unit_teleport(iron_world *w, const context *c, unit *u, spot to);

void unit_dash(iron_world *w, const context *c, unit *u, const motion *wanted);

/* Ends its dash and its seek, as `halt` does. */
void unit_stop(iron_world *w, const context *c, unit *u);

void movement_lay_out(iron_world *w, bump_allocator *from);
void movement_run(iron_world *w);

/* A speed a second as a distance a tick. */
static inline iron_fix per_tick(const iron_world *w, iron_fix speed)
{
    return fix_div(length_clamp(speed), (iron_fix)w->rules->info.tick_rate * FIX_ONE);
}

#endif
