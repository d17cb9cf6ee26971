/* What a formula can read of a unit's abilities, and of its player's input. */
#ifndef SIM_WORLD_ABILITIES_READINGS_H
#define SIM_WORLD_ABILITIES_READINGS_H

#include "sim/world/kernel/evaluate.h"

reading_function reading_granted, reading_active, reading_charges, reading_next_stage, reading_cooldown, reading_axis,
    reading_pressed;

#endif
