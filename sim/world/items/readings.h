/* What a formula can read of items. */
#ifndef SIM_WORLD_ITEMS_READINGS_H
#define SIM_WORLD_ITEMS_READINGS_H

#include "sim/world/kernel/evaluate.h"

reading_function reading_carries, reading_equipped;

#endif
