/* The verbs for effects and cues. */
#ifndef SIM_WORLD_EFFECTS_VERBS_H
#define SIM_WORLD_EFFECTS_VERBS_H

#include "sim/world/kernel/hooks.h"

verb_function verb_apply, verb_remove, verb_change_duration, verb_cue, verb_stop_cue;

#endif
