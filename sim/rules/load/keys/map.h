/* The keys of the map, and of the obstacle that a unit can be. */
#ifndef SIM_RULES_LOAD_KEYS_MAP_H
#define SIM_RULES_LOAD_KEYS_MAP_H

#include "sim/rules/load/forms.h"

extern const form FORM_SPACE, FORM_UNIT_OBSTACLE;

/* Once every file has been read: settles the bounds, and indexes the obstacles. */
void map_link(loader *l);

#endif
