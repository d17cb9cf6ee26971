#include "sim/world/kernel/read_only.h"

#include "sim/world/kernel/events.h"

iron_world *read_only_begin(const iron_world *world, read_only_mode *before)
{
    iron_world *w = (iron_world *)world;
    *before = w->read_only;
    w->stack_room += w->read_only.depth++ ? 0 : w->query_room;
    w->log.open = 0;
    return w;
}

void read_only_end(iron_world *w, const read_only_mode *before)
{
    w->read_only = *before;
    w->stack_room -= w->read_only.depth ? 0 : w->query_room;
    events_reopen(w);
}
