/* Seeking. In revision 2 the movement phase plans all seeks, asks each where it wants to step, moves the units, and
 * then ends the seeks that are over. A seeker follows the bends that it remembers (course.h), and looks ahead now and
 * then to see whether it has been pushed off them. */
#ifndef SIM_WORLD_MOTION_SEEK_H
#define SIM_WORLD_MOTION_SEEK_H

#include "sim/world/motion/course.h"
#include "sim/world/motion/motions.h"

/* Starts the seek that `wanted` describes. */
void unit_seek(iron_world *w, const context *c, unit *u, const motion *wanted);

/* Makes this tick's searches. `due` lists the motions, with or without dashes. It runs no hook, and ends nothing. */
void seeks_plan(iron_world *w, const sortable *due, uint32_t count);

typedef struct seek_wish {
    vec2 step;      /* one straight leg, no longer than the stride. Zero if the unit is where it should be */
    vec2 goal;      /* where its way ends */
    iron_fix range; /* how near to that it must come */
    iron_fix left;  /* on the last leg, how far it is from being so near, before the step */
    iron_fix spare; /* of the stride, if the step ends at a corner. Once the unit is there, it may ask again */
    bool last_leg;  /* no wall is between it and `goal` */
} seek_wish;

/* `from` is where the unit is, or will be after the legs that it has been given in this tick. */
seek_wish seek_wish_of(iron_world *w, const unit *u, motion *row, vec2 from, iron_fix stride);

/* A dash or a stick moves the unit in this tick, so it will need a new way. */
void seek_interrupt(iron_world *w, motion *row);

/* Whether the unit has come as near to a point as it will, or the unit that it follows has gone. */
bool seek_is_over(const iron_world *w, const unit *u, const motion *row);

/* Ends a seek that is over, or whose goal others stand on, and runs `on_arrive`. A seek for a unit that is still there
 * goes on. */
void seek_finish(iron_world *w, unit *u, motion *row);

/* ---- For planning */

/* The point that is sought, or the centre of the unit that is. Each is false if that unit has gone. */
bool seek_anchor(const iron_world *w, const motion *row, vec2 *at);

/* The same, but for a unit that is an obstacle it is the point of it that is nearest to `from`. */
bool seek_goal(const iron_world *w, const motion *row, vec2 from, vec2 *at);

bool seek_is_in_range(const iron_world *w, const unit *u, const motion *row);

/* Whether a goal is so near the one that a course was planned for that the course is still worth following. */
bool course_still_leads_to(const iron_world *w, const unit *u, const course *kept, vec2 goal);

/* Whether a walker can go that far in a direction, but for rounding. */
bool stretch_is_clear(const iron_world *w, const path_request *walker, vec2 toward, iron_fix length);

#endif
