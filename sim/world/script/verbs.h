/* The verbs for values, loops and calls. */
#ifndef SIM_WORLD_SCRIPT_VERBS_H
#define SIM_WORLD_SCRIPT_VERBS_H

#include "sim/world/kernel/hooks.h"

verb_function verb_let, verb_set, verb_clear, verb_each, verb_find, verb_count, verb_repeat, verb_call, verb_refuse,
    verb_do, verb_end;

#endif
