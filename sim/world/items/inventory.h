/* A player's items, and the loadout that the slots of its units follow. Both are in the player's row, so they
 * outlive the units. Counting and adding items are in sim/world/kernel/upcalls.h, since costs need them. */
#ifndef SIM_WORLD_ITEMS_INVENTORY_H
#define SIM_WORLD_ITEMS_INVENTORY_H

#include "sim/world/kernel/context.h"

void inventory_load(iron_world *w, const context *c, int64_t seat);

/* With no `equipped`, it empties the slot. */
void inventory_equip(iron_world *w, const context *c, int64_t seat, const item_def *equipped, const def *into);

/* Takes what the player no longer has out of the loadout, and makes the slots of its units follow. */
void inventory_refresh(iron_world *w, const context *c, int64_t seat);

#endif
