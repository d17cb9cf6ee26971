#include "sim/world/items/readings.h"

#include "sim/world/items/section.h"
#include "sim/world/items/slots.h"
#include "sim/world/kernel/upcalls.h"

iron_fix reading_carries(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    return fix_from_int(inventory_count(w, u->player, f->def));
}

iron_fix reading_equipped(iron_world *w, const context *c, const formula *f, unit *u)
{
    (void)c;
    int64_t count = 0;
    EACH(&w->s, item_slot, slot, items_on(u)->slots, of_unit) {
        count += slot->item == ((const def *)f->def)->name;
    }
    return fix_from_int(count);
}
