/* Hitstop. A freeze stops a unit's own time, from the moment that it is made until the same moment of a later tick.
 *
 * What waits for a due tick is simply put off when the freeze begins, by its kind's `postpone`, and measures time by
 * unit_now(), which stands at the tick of the thaw meanwhile. What acts in every tick asks unit_is_frozen() in its
 * phase, and so misses exactly as many turns as the freeze has ticks, whether its phase comes before that of the
 * freeze or after. */
#ifndef SIM_WORLD_KERNEL_FREEZE_H
#define SIM_WORLD_KERNEL_FREEZE_H

#include "sim/world/kernel/unit.h"

/* A moment is a tick and a phase in one number. A unit's `thaw` is the last in which it is frozen, or 0. */
enum { MOMENTS_PER_TICK = 16 };

static inline int64_t moment_of(iron_tick tick, iron_phase phase)
{
    return tick * MOMENTS_PER_TICK + (int64_t)phase;
}

static inline iron_tick unit_now(const iron_world *w, const unit *u)
{
    return u->thaw ? fix_max(w->now, u->thaw / MOMENTS_PER_TICK) : w->now;
}

static inline bool unit_is_frozen(const iron_world *w, const unit *u)
{
    return u->thaw && moment_of(w->now, w->phase) <= u->thaw;
}

/* The first tick in which that phase will find it free, or one in the past. */
static inline iron_tick unit_free_in(const unit *u, iron_phase phase)
{
    return u->thaw ? u->thaw / MOMENTS_PER_TICK + (u->thaw % MOMENTS_PER_TICK >= (int64_t)phase) : 0;
}

/* Of two freezes, the one that ends later counts. The caller settles. */
void unit_freeze(iron_world *w, unit *u, iron_tick ticks);

#endif
