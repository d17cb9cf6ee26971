/* What a host can ask about items. */
#include "sim/world/items/slots.h"
#include "sim/world/kernel/upcalls.h"

#include <ironstep/query.h>

int64_t iron_world_item_count(const iron_world *world, uint32_t seat, iron_name name)
{
    const item_def *counted = rules_def_by_hash(world->rules, IRON_KIND_ITEM, name);
    return counted && seat < IRON_MAX_PLAYERS ? inventory_count(world, seat, counted) : 0;
}

iron_name iron_unit_slot_item(const iron_world *world, iron_unit named, iron_name name)
{
    const unit *u = unit_find(world, named.id);
    const item_slot *slot = u ? slot_find(world, u, names_find(&world->rules->symbols, name)) : NULL;
    return slot ? symbol_hash(world->rules, slot->item) : 0;
}
