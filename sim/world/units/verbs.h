/* The verbs for units, features and the match. */
#ifndef SIM_WORLD_UNITS_VERBS_H
#define SIM_WORLD_UNITS_VERBS_H

#include "sim/world/kernel/hooks.h"

verb_function verb_spawn, verb_destroy, verb_freeze, verb_set_level, verb_set_team, verb_set_player, verb_enable,
    verb_disable, verb_end_match;

#endif
