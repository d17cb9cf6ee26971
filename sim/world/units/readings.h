/* What a formula can read of a unit itself: its members and variables, its type, and whether it is ready. */
#ifndef SIM_WORLD_UNITS_READINGS_H
#define SIM_WORLD_UNITS_READINGS_H

#include "sim/world/kernel/evaluate.h"

reading_function reading_number, reading_whole, reading_exists, reading_type, reading_type_is, reading_frozen,
    reading_ready, reading_reached;

#endif
