/* An area's aura: an effect that is tied to the entry which says that a unit is inside.
 *
 * It is applied on entry, and again in every tick in which the unit is inside without it, so it comes back after a
 * cleanse or an immunity. Under `level: highest`, each aura keeps its claim on the one instance, and when the
 * highest goes the next takes over. Revision 1 applies it on entry alone. */
#ifndef SIM_WORLD_VOLUMES_AURAS_H
#define SIM_WORLD_VOLUMES_AURAS_H

#include "sim/world/kernel/entries.h"
#include "sim/world/volumes/volumes.h"

/* `c` is the area's context, with the unit as its target. */
void aura_apply(iron_world *w, const context *c, const volume *v, unit *u, entry *inside, bool is_entering);

/* The entry has been removed. */
void aura_release(iron_world *w, const context *c, const volume *v, entry *inside);

#endif
