/* The verbs for projectiles, sweeps and areas. */
#ifndef SIM_WORLD_VOLUMES_VERBS_H
#define SIM_WORLD_VOLUMES_VERBS_H

#include "sim/world/kernel/hooks.h"

verb_function verb_launch, verb_sweep, verb_area;

#endif
