/* What a unit's row has for sight. sim/world/kernel/unit.h says how the sections lie. */
#ifndef SIM_WORLD_SIGHT_SECTION_H
#define SIM_WORLD_SIGHT_SECTION_H

#include "sim/world/volumes/section.h"

typedef struct unit_sight {
    int64_t seen_by; /* a bit for each team that sees it, but for its own */
} unit_sight;

enum { SIGHT_SECTION = VOLUMES_SECTION_END, SIGHT_SECTION_END = SIGHT_SECTION + WIDTH_OF(unit_sight) };

static inline unit_sight *sight_on(const unit *u)
{
    return (unit_sight *)row_cell(u, SIGHT_SECTION);
}

#endif
