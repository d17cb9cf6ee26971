/* Items, the slots that hold them, and their verbs. */
#ifndef SIM_RULES_MODEL_ITEMS_H
#define SIM_RULES_MODEL_ITEMS_H

#include "sim/rules/model/abilities.h"
#include "sim/rules/model/effects.h"

/* `column` is that of a player's count. */
typedef struct item_def {
    def id;
    symbol type;
    tag_list tags;
    const ability_def *ability;
    const formula *level;
    effect_list effects;
    int32_t max_count;
    bool consumable;
} item_def;

/* The `column` of its name is that of a player's loadout. */
typedef struct unit_slot {
    const def *name, *button;
    symbol type;
    const ability_def *default_ability;
    const item_def *item;
} unit_slot;

typedef struct equip_action {
    action base;
    reference item, slot;
} equip_action;

/* `give` and `take`. */
typedef struct inventory_action {
    action base;
    reference item;
    const formula *count;
} inventory_action;

#endif
