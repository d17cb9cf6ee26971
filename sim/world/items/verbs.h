/* The verbs for items. */
#ifndef SIM_WORLD_ITEMS_VERBS_H
#define SIM_WORLD_ITEMS_VERBS_H

#include "sim/world/kernel/hooks.h"

verb_function verb_equip, verb_unequip, verb_give, verb_take, verb_load_inventory;

#endif
