#include "sim/world/items/verbs.h"

#include "sim/world/items/inventory.h"
#include "sim/world/items/slots.h"
#include "sim/world/kernel/upcalls.h"

/* The player whose inventory an action means: its unit's, or that of a player with no unit or holder. */
static int64_t seat_meant(const context *c, const action *a, const unit *u)
{
    int32_t id = action_subject(c, a);
    if (u) {
        return u->player;
    }
    return id <= IRON_PLAYER_UNIT_ID(0) ? IRON_PLAYER_UNIT_ID(0) - id : -1;
}

static void equip(iron_world *w, const context *c, const action *a, unit *u, const item_def *equipped, const def *into)
{
    if (action_subject(c, a) <= IRON_PLAYER_UNIT_ID(0)) {
        inventory_equip(w, c, seat_meant(c, a, u), equipped, into);
    } else if (u) {
        slot_equip(w, c, u, equipped, into);
    }
}

void verb_equip(iron_world *w, const context *c, const action *done, unit *u)
{
    const equip_action *a = (const equip_action *)done;
    equip(w, c, done, u, a->item.def, a->slot.def);
}

void verb_unequip(iron_world *w, const context *c, const action *done, unit *u)
{
    const object_action *a = (const object_action *)done;
    equip(w, c, done, u, NULL, a->object.named.def);
}

void verb_give(iron_world *w, const context *c, const action *done, unit *u)
{
    const inventory_action *a = (const inventory_action *)done;
    inventory_add(w, c, seat_meant(c, done, u), a->item.def, evaluate_count(w, c, a->count, 1));
}

void verb_take(iron_world *w, const context *c, const action *done, unit *u)
{
    const inventory_action *a = (const inventory_action *)done;
    int64_t seat = seat_meant(c, done, u);
    inventory_add(w, c, seat, a->item.def, -evaluate_count(w, c, a->count, 1));
    inventory_refresh(w, c, seat);
}

void verb_load_inventory(iron_world *w, const context *c, const action *a, unit *u)
{
    inventory_load(w, c, seat_meant(c, a, u));
}
