/* The verbs for moving and turning units. */
#ifndef SIM_WORLD_MOTION_VERBS_H
#define SIM_WORLD_MOTION_VERBS_H

#include "sim/world/kernel/hooks.h"

verb_function verb_teleport, verb_face, verb_dash, verb_push, verb_seek, verb_halt;

#endif
