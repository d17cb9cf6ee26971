/* What a unit's row has for volumes. sim/world/kernel/unit.h says how the sections lie. */
#ifndef SIM_WORLD_VOLUMES_SECTION_H
#define SIM_WORLD_VOLUMES_SECTION_H

#include "sim/world/motion/section.h"

typedef struct unit_volumes {
    list anchored; /* the sweeps and areas that move with it */
} unit_volumes;

enum { VOLUMES_SECTION = MOTION_SECTION_END, VOLUMES_SECTION_END = VOLUMES_SECTION + WIDTH_OF(unit_volumes) };

static inline unit_volumes *volumes_on(const unit *u)
{
    return (unit_volumes *)row_cell(u, VOLUMES_SECTION);
}

#endif
