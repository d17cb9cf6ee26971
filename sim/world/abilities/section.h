/* What a unit's row has for abilities. sim/world/kernel/unit.h says how the sections lie. */
#ifndef SIM_WORLD_ABILITIES_SECTION_H
#define SIM_WORLD_ABILITIES_SECTION_H

#include "sim/world/effects/section.h"

typedef struct unit_abilities {
    int64_t relationships;
    int64_t buffered_until; /* the last tick in which one of its grants has a press waiting */
    int64_t suppressed;     /* no field, but an index of the flags of the buttons that must be pressed anew */
    list grants, runs;
    row_link animation;
    uint32_t repeating; /* at least the buttons of its `while_held` grants */
    ring listening;     /* see listeners.h */
} unit_abilities;

enum { ABILITIES_SECTION = EFFECTS_SECTION_END, ABILITIES_SECTION_END = ABILITIES_SECTION + WIDTH_OF(unit_abilities) };

static inline unit_abilities *abilities_on(const unit *u)
{
    return (unit_abilities *)row_cell(u, ABILITIES_SECTION);
}

#endif
