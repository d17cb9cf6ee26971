/* What a unit's row has for its life: components, features and destruction. sim/world/kernel/unit.h says how the
 * sections lie. */
#ifndef SIM_WORLD_UNITS_SECTION_H
#define SIM_WORLD_UNITS_SECTION_H

#include "sim/world/sight/section.h"

typedef struct unit_lifecycle {
    list components, addons;
    ring of_type;
} unit_lifecycle;

enum { LIFECYCLE_SECTION = SIGHT_SECTION_END, LIFECYCLE_SECTION_END = LIFECYCLE_SECTION + WIDTH_OF(unit_lifecycle) };

static inline unit_lifecycle *lifecycle_on(const unit *u)
{
    return (unit_lifecycle *)row_cell(u, LIFECYCLE_SECTION);
}

/* Where the columns that depend on the rules begin. */
enum { UNIT_SECTIONS_END = LIFECYCLE_SECTION_END };

#endif
