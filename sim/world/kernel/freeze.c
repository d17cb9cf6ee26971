#include "sim/world/kernel/freeze.h"

#include "sim/world/kernel/record_kind.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/settle.h"

void unit_freeze(iron_world *w, unit *u, iron_tick ticks)
{
    iron_tick until = fix_min(w->now + ticks, MAX_TICK);
    if (ticks == 0 || moment_of(until, w->phase) <= u->thaw) {
        return;
    }
    iron_tick delay = until - unit_now(w, u);
    SET(w, u, thaw, moment_of(until, w->phase));
    for (size_t i = 0; i < TABLE_TOTAL && delay > 0; i++) {
        if (RECORD_KINDS[i]->postpone) {
            RECORD_KINDS[i]->postpone(w, u, delay);
        }
    }
    note_unit(w, u);
}
