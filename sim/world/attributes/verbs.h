/* The verbs for attributes and tags. */
#ifndef SIM_WORLD_ATTRIBUTES_VERBS_H
#define SIM_WORLD_ATTRIBUTES_VERBS_H

#include "sim/world/kernel/hooks.h"

verb_function verb_change, verb_add_tag, verb_remove_tag;

#endif
