/* The forms of what verbs take: a definition that a command's argument may name, a choice of definitions, a name to
 * bind, a place to write, and an operation with its amount. */
#ifndef SIM_RULES_LOAD_KEYS_VERB_VALUES_H
#define SIM_RULES_LOAD_KEYS_VERB_VALUES_H

#include "sim/rules/load/forms.h"

extern const form FORM_ABILITY_SELECTOR, FORM_COOLDOWN_SELECTOR, FORM_SETTING, FORM_TIME_EDIT, FORM_AN_EFFECT,
    FORM_A_TAG, FORM_AN_ABILITY, FORM_AN_ITEM, FORM_A_SLOT, FORM_A_TYPE, FORM_A_FEATURE, FORM_A_VOLUME,
    FORM_AN_ANIMATION, FORM_A_SET, FORM_CALLEE, FORM_PHASE, FORM_AS_UNIT, FORM_AS_FOUND, FORM_AS_NUMBER, FORM_LOCALS,
    FORM_PLACE, FORM_TABLE, FORM_TEAM, FORM_PLAYER, FORM_SPAWN_VALUES;

/* Where an `as` puts a value: a name of the script, a variable of the instance, or else a local. */
binding binding_for(loader *l, const node *value, value_type type, kind_set kinds);

#endif
