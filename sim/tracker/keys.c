/* What a host can ask about keys. */
#include "sim/world/kernel/unit.h"

#include <ironstep/tracker.h>

uint64_t iron_unit_key(const iron_world *world, iron_unit named)
{
    return key_of_id(world->keys, &world->s, TABLE_UNIT, named.id);
}

uint64_t iron_volume_key(const iron_world *world, uint32_t handle)
{
    /* A handle is the low half of an id, and stands for the newest id that has it. */
    int64_t newest = *world->s.tables[TABLE_VOLUME].last_id;
    return key_of_id(world->keys, &world->s, TABLE_VOLUME, newest - (uint32_t)((uint32_t)newest - handle));
}
