/* What a formula can read of a unit's effects, and of the attributes and tags that they shape. */
#ifndef SIM_WORLD_EFFECTS_READINGS_H
#define SIM_WORLD_EFFECTS_READINGS_H

#include "sim/world/kernel/evaluate.h"

reading_function reading_attribute, reading_base, reading_has, reading_count, reading_effects;

#endif
