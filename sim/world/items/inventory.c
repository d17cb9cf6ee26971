#include "sim/world/items/inventory.h"

#include "sim/world/items/slots.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/settle.h"
#include "sim/world/kernel/span.h"
#include "sim/world/kernel/upcalls.h"

int64_t inventory_count(const iron_world *w, int64_t seat, const item_def *counted)
{
    return seat >= 0 ? *row_cell(player_at(w, seat), counted->id.column) : 0;
}

static iron_event *tell(iron_world *w, const context *c, int64_t seat, iron_event_kind kind, iron_name name)
{
    const unit *oldest = row_at(&w->s, player_at(w, seat)->units.first);
    iron_event *told = event_emit(w, c, kind, unit_id(oldest), name, 0);
    told->handle = (uint32_t)seat;
    return told;
}

void inventory_add(iron_world *w, const context *c, int64_t seat, const item_def *added, int64_t count)
{
    int64_t old = inventory_count(w, seat, added);
    int64_t now = fix_max(0, fix_min(old + count, added->max_count ? added->max_count : MAX_COUNT));
    if (seat < 0 || now == old) {
        return;
    }
    set(w, player_at(w, seat), row_cell(player_at(w, seat), added->id.column), now);
    iron_event *told = tell(w, c, seat, IRON_EVENT_INVENTORY_CHANGED, added->id.hash);
    told->value = (now - old) * FIX_ONE;
    told->total = now * FIX_ONE;
    note_world(w);
    settle(w, c);
}

/* An item is in no more slots than the player has of it. `kept` is the last slot to lose it, and the others lose it
 * from the last name to the first: their order in the rules depends on every type of unit, used or not. */
static void trim_loadout(iron_world *w, int64_t seat, const def *kept)
{
    const def_list *slots = &w->rules->defs[IRON_KIND_SLOT];
    player *p = player_at(w, seat);
    for (uint32_t i = 0; i < slots->count; i++) {
        const def *slot = slots->at[i];
        int64_t *cell = row_cell(p, slot->column);
        int64_t ahead = 0;
        if (!*cell || slot == kept) {
            continue;
        }
        for (uint32_t j = 0; j < slots->count; j++) {
            const def *other = slots->at[j];
            ahead += *row_cell(p, other->column) == *cell && (other == kept || strcmp(other->text, slot->text) < 0);
        }
        if (ahead >= inventory_count(w, seat, rules_def(w->rules, IRON_KIND_ITEM, *cell))) {
            set(w, p, cell, 0);
        }
    }
}

void inventory_refresh(iron_world *w, const context *c, int64_t seat)
{
    if (seat < 0) {
        return;
    }
    trim_loadout(w, seat, NULL);
    span units = span_of_player(w, c, player_at(w, seat));
    for (uint32_t i = 0; i < units.count; i++) {
        slots_refresh(w, c, row_at(&w->s, units.at[i].at));
    }
    span_drop(w, units);
}

void inventory_load(iron_world *w, const context *c, int64_t seat)
{
    if (seat >= 0 && !player_at(w, seat)->inventory_loaded) {
        SET(w, player_at(w, seat), inventory_loaded, 1);
        tell(w, c, seat, IRON_EVENT_INVENTORY_LOADED, 0);
        inventory_refresh(w, c, seat);
    }
}

void inventory_equip(iron_world *w, const context *c, int64_t seat, const item_def *equipped, const def *into)
{
    if (seat < 0 || !into || (equipped && inventory_count(w, seat, equipped) == 0)) {
        fault(w, c, IRON_FAULT_BAD_SLOT);
        return;
    }
    set(w, player_at(w, seat), row_cell(player_at(w, seat), into->column), equipped ? equipped->id.name : 0);
    trim_loadout(w, seat, into);
    inventory_refresh(w, c, seat);
}
