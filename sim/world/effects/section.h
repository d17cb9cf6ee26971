/* What a unit's row has for effects. sim/world/kernel/unit.h says how the sections lie. */
#ifndef SIM_WORLD_EFFECTS_SECTION_H
#define SIM_WORLD_EFFECTS_SECTION_H

#include "sim/world/kernel/entries.h"

typedef struct unit_effects {
    list effects, cues;
    uint32_t guarding; /* how many effects take part in the checks of a hit, an effect or an activation */
    uint32_t unused;
} unit_effects;

enum { EFFECTS_SECTION = ENTRIES_SECTION_END, EFFECTS_SECTION_END = EFFECTS_SECTION + WIDTH_OF(unit_effects) };

static inline unit_effects *effects_on(const unit *u)
{
    return (unit_effects *)row_cell(u, EFFECTS_SECTION);
}

#endif
