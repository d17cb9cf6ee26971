/* The verbs for grants, runs, cooldowns and events. */
#ifndef SIM_WORLD_ABILITIES_VERBS_H
#define SIM_WORLD_ABILITIES_VERBS_H

#include "sim/world/kernel/hooks.h"

verb_function verb_grant, verb_revoke, verb_activate, verb_cancel, verb_change_cooldown, verb_commit, verb_wait,
    verb_hold, verb_phase, verb_set_group, verb_play, verb_event, verb_set_relationships;

#endif
