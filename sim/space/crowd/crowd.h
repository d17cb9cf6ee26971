/* Revision 2's crowds: one tick's steps for solid bodies, so that none overlaps another or passes through it.
 *
 * The caller adds bodies with the steps that they want, calls crowd_resolve(), and reads back the steps that they make.
 *
 *   1. pairs.c     lists the bodies that could meet in this tick.
 *   2. steering.c  lets each seeker wait for those ahead and veer from those that cross, and detour.c takes it round
 *                  those that stand. Where a whole crowd must pass, those step aside instead.
 *   3. contacts.c  shares out what overlap is left by mass, along the walls, and then cuts short any step that would
 *                  still go too deep.
 *   4. patience.c  decides which seekers are as near as they can get.
 *
 * Every pass reads what the last one left and only adds, or takes a least or greatest, so the order of the bodies
 * decides nothing. Rounding is the same on both sides of 0, so a mirrored crowd makes mirrored steps. Only an exact tie
 * needs more: seekers that meet dead ahead keep to their right, and bodies that are on the very same point part by
 * their heights and facings, or else by their ids.
 *
 * Nothing is kept between calls but each seeker's `memory`, which is the caller's to store. */
#ifndef SIM_SPACE_CROWD_CROWD_H
#define SIM_SPACE_CROWD_CROWD_H

#include "sim/space/walls/walls.h"

#define MASS_INFINITE FIX_MAX

/* What a seeker is doing about those that stand in its way. */
typedef enum seeker_tactic {
    TACTIC_GO_ROUND,
    TACTIC_SQUEEZE,   /* it takes gaps that are a little too narrow, if those beside them can give way */
    TACTIC_TURN_BACK, /* one side was closed, so it tries the other */
    TACTIC_SHOVE,     /* there was no way round */
    TACTIC_WADE,      /* it is one of a crowd, for which those that stand step aside */
    TACTIC_WAIT,      /* it is as near as it can get */
    TACTIC_TOTAL
} seeker_tactic;

/* All 0 for a new seeker, and for one that nothing has hindered for a while. Any values are safe. */
typedef struct seeker_memory {
    int64_t veer;    /* how far to the left of its way it heads, as a slope in 65,536ths */
    iron_fix detour; /* the degrees by which those that stand have turned it left, which may be over 180 */
    int64_t tactic;
    iron_fix effort;  /* how far it could have walked since it last gained ground */
    iron_fix lag;     /* how far it has to go to gain ground */
    iron_fix toil;    /* how far it has walked round those that stand since it was `nearest` */
    iron_fix nearest; /* to its goal, in a straight line; or, while it waits, how far that was when it stopped */
} seeker_memory;

typedef struct seeker {
    vec2 goal;
    iron_fix range;  /* it stops this far from the goal */
    iron_fix stride; /* how far it can walk in a tick; 0 for a body that is no seeker */
    bool follows;    /* its goal is another body, so it leaves those in peace who got there first */
    seeker_memory memory;
} seeker;

typedef struct body {
    vec2 at;
    vec2
        step; /* the one that it wants, and then the one that it makes. A seeker's is straight, and others' have slid */
    iron_fix radius;
    iron_fix mass;        /* above 0 */
    iron_fix bottom, top; /* bodies meet only if each one's bottom is below the other's top */
    iron_fix facing;
    int32_t id; /* its unit's, so that it is not stopped by the wall that it is */
    bool through_walls;
    bool is_side_on; /* it walks along x alone */
    seeker seeks;
} body;

typedef struct crowd {
    body *bodies;
    uint32_t count, capacity;
    struct crowd_scratch *scratch;
} crowd;

void crowd_lay_out(crowd *all, bump_allocator *memory, uint32_t capacity);

/* Replaces the step of each of the first `count` bodies, and the memory of each seeker.
 *
 * Unless it returns true, no body has affected one whose range does not meet its own. So a caller may leave out any
 * group that is at rest and out of range of the others, if it is ready to call again with all of them. */
bool crowd_resolve(crowd *all, const walls *obstacles);

/* From its centre, and by the step that it wants. */
static inline iron_fix body_range(const body *b)
{
    iron_fix step = fix_abs(b->step.x) + fix_abs(b->step.y);
    return b->radius * (b->seeks.stride > 0 ? 7 : 3) / 2 + step + step / 128 + 8;
}

#endif
