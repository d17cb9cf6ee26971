/* Velocities: jumps, falls, knock-backs and slides.
 *
 * A velocity is a block of fields in every unit's row, in rules that have `impulse` or `gravity`. The units that have
 * one, or are falling, form a ring, so those at rest cost nothing. What a velocity does to its unit in one tick is a
 * drift. Drifts are planned when the movement phase begins, added to the steps that it proposes, and written at its
 * end.
 *
 * A step is the mean of the velocity before and after its tick, and what a division leaves over is kept. So a jump lies
 * exactly on its parabola, at any tick rate. */
#ifndef SIM_WORLD_MOTION_VELOCITY_H
#define SIM_WORLD_MOTION_VELOCITY_H

#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/record_kind.h"

typedef struct velocity {
    int64_t x, y, z;
    int64_t rest_x, rest_y, rest_z; /* of the position: less than a millionth */
    int64_t rest_fall;              /* likewise of `z` */
    ring among_drifting;
} velocity;

/* Their places count from the rules' `velocity_column`. */
extern const field_def VELOCITY_FIELDS[];

/* Leaves w->drifts NULL if the rules have no velocities. Then nothing below may be called but the reading. */
void drifts_lay_out(iron_world *w, bump_allocator *from);

/* A unit has appeared, or has been restored from its fields. */
void velocity_attach(iron_world *w, unit *u);
void velocity_detach(iron_world *w, unit *u);

/* After a teleport, which may leave it to fall. The caller settles. */
void velocity_stop(iron_world *w, unit *u);

uint64_t digest_drifting(const iron_world *w);

verb_function verb_impulse;
reading_function reading_velocity;

/* ---- The movement phase calls these in this order. No hook may run before the last. */

void drifts_plan(iron_world *w);

/* Where the unit's `z` will be at the end of the phase. */
iron_fix drift_next_z(const iron_world *w, const unit *u);

/* Whether it has a drift along x or y that is still to be taken. */
bool drift_is_pending(const iron_world *w, const unit *u);

/* Where such a drift takes a unit from `at`. The walls that it meets take their part of its velocity. */
vec2 drift_take(iron_world *w, const unit *u, vec2 at, unsigned through);

/* The next unit that has one pending, or NULL. `cursor` starts at 0. */
unit *drifts_next_pending(const iron_world *w, uint32_t *cursor);

/* Writes each `z` and velocity. The caller settles. */
void drifts_write(iron_world *w);

/* Runs `on_land`, oldest unit first. */
void drifts_finish(iron_world *w);

#endif
