/* Slots, which hold a unit's items and give it their abilities and effects. One is refreshed only if what it should
 * hold differs, so a change in another never disturbs it. */
#ifndef SIM_WORLD_ITEMS_SLOTS_H
#define SIM_WORLD_ITEMS_SLOTS_H

#include "sim/world/kernel/record_kind.h"

typedef struct item_slot {
    record head;
    int64_t unit, item;
    int64_t state;   /* 1 if it is on. One that is off gives nothing, not even its default */
    int64_t version; /* no field: it counts the changes, to tell whether a hook has made another */
    chain of_unit;
} item_slot;

/* NULL if the unit has none of that name. */
item_slot *slot_find(const iron_world *w, const unit *u, symbol name);

/* A new unit's slots exist before any of its hooks runs. slots_begin fills those that no hook has filled by then. */
void slots_create(iron_world *w, const context *c, unit *u);
void slots_begin(iron_world *w, const context *c, unit *u);

/* Makes the slots of a unit with an inventory follow its player's loadout. */
void slots_refresh(iron_world *w, const context *c, unit *u);
void slots_follow_level(iron_world *w, unit *u);

/* With no `into`, it chooses a slot. With no `equipped`, it empties one. */
void slot_equip(iron_world *w, const context *c, unit *u, const item_def *equipped, const def *into);

extern const record_kind SLOT_KIND;

#endif
