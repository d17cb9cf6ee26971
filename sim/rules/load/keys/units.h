/* The keys of unit types and items, and those that the world, teams and players share with units. */
#ifndef SIM_RULES_LOAD_KEYS_UNITS_H
#define SIM_RULES_LOAD_KEYS_UNITS_H

#include "sim/rules/load/forms.h"

extern const form FORM_ITEM_DEF, FORM_UNIT_DEF, FORM_HOLDER, FORM_PLAYER_HOLDER, FORM_KIT;

/* Declares a type's slots, which other definitions may name before it is read. */
void declare_unit_parts(loader *l, def *type);

#endif
