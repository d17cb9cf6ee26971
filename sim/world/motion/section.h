/* What a unit's row has for motion. sim/world/kernel/unit.h says how the sections lie. */
#ifndef SIM_WORLD_MOTION_SECTION_H
#define SIM_WORLD_MOTION_SECTION_H

#include "sim/world/items/section.h"

typedef struct unit_motion {
    row_link dash, seek;
} unit_motion;

enum { MOTION_SECTION = ITEMS_SECTION_END, MOTION_SECTION_END = MOTION_SECTION + WIDTH_OF(unit_motion) };

static inline unit_motion *motion_on(const unit *u)
{
    return (unit_motion *)row_cell(u, MOTION_SECTION);
}

#endif
