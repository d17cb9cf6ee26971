/* The record that a dash or a seek has for as long as it lasts. A unit has at most one of each. */
#ifndef SIM_WORLD_MOTION_MOTIONS_H
#define SIM_WORLD_MOTION_MOTIONS_H

#include "sim/world/kernel/record_kind.h"

/* A dash has `ticks` left in which to go x and y further. One that follows a `goal` works those out anew in each tick,
 * to end `range` from it, and may go `reach` further at most. A seek goes to `goal`, or else to x and y. */
typedef struct motion {
    record head;
    int64_t unit, goal, x, y, range, ticks;

    /* Revision 1 has none of these. */
    int64_t straight;                                         /* a seek looks for no path */
    int64_t through;                                          /* what a dash ignores */
    int64_t veer, detour, tactic, effort, lag, toil, nearest; /* the seeker_memory of a solid unit's seek */
    int64_t approach;            /* the grant that a seek is to start once it is in range */
    int64_t reach;               /* that range, which a seek after a unit does not stop at */
    int64_t aimed, aim_x, aim_y; /* and the aim that it was given, if any */
} motion;

/* A motion's `straight`. As in revision 1, such a seek ends on the step that should arrive, even if a wall stops it. */
enum { STRAIGHT = 1, STRAIGHT_AND_DONE };

/* Gives a unit a dash or a seek with the fields of `wanted`, in place of any that it has. NULL if it cannot have one.
 */
motion *motion_set(iron_world *w, const context *c, unit *u, builtin kind, const motion *wanted);

/* Clears how it has fared among solid units. */
void seek_forget_crowd(iron_world *w, motion *row);

/* `held_at` is a unit's link to its dash or its seek, and may be 0. */
void motion_end(iron_world *w, row_link *held_at);
void unit_halt(iron_world *w, unit *u);

extern const record_kind MOTION_KIND;

#endif
