/* What a unit's row has for items. sim/world/kernel/unit.h says how the sections lie. */
#ifndef SIM_WORLD_ITEMS_SECTION_H
#define SIM_WORLD_ITEMS_SECTION_H

#include "sim/world/abilities/section.h"

typedef struct unit_items {
    list slots;
} unit_items;

enum { ITEMS_SECTION = ABILITIES_SECTION_END, ITEMS_SECTION_END = ITEMS_SECTION + WIDTH_OF(unit_items) };

static inline unit_items *items_on(const unit *u)
{
    return (unit_items *)row_cell(u, ITEMS_SECTION);
}

#endif
