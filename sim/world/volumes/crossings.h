/* Projectiles and units that cross in one tick. A projectile flies in phase 3, among units that stand still, and
 * units move in phase 7, so by those tests alone the two could swap places. From revision 2, each projectile is
 * tested once more after the movement: against every unit that has stepped, as though both had moved evenly through
 * the tick. */
#ifndef SIM_WORLD_VOLUMES_CROSSINGS_H
#define SIM_WORLD_VOLUMES_CROSSINGS_H

#include "sim/world/kernel/tables.h"
#include "sim/world/kernel/world.h"

/* Lays out w->moved. */
void crossings_place(iron_world *w, bump_allocator *from);

/* Before the units move. */
static inline void crossings_watch(iron_world *w)
{
    w->moved.is_watching = w->moved.steps && w->s.tables[TABLE_VOLUME].index->live;
}

void crossings_resolve_now(iron_world *w);

/* After they have. */
static inline void crossings_resolve(iron_world *w)
{
    if (w->moved.is_watching) {
        crossings_resolve_now(w);
    }
}

#endif
