/* What a formula can read of two units: their sides, and where one is from the other. */
#ifndef SIM_WORLD_MOTION_READINGS_H
#define SIM_WORLD_MOTION_READINGS_H

#include "sim/world/kernel/evaluate.h"

reading_function reading_enemies, reading_distance, reading_angle_to, reading_visible;

#endif
