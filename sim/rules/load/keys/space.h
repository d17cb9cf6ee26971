/* The keys of points, shapes and queries; of projectiles, sweeps and areas; and of the map. */
#ifndef SIM_RULES_LOAD_KEYS_SPACE_H
#define SIM_RULES_LOAD_KEYS_SPACE_H

#include "sim/rules/load/forms.h"

extern const form FORM_POINT, FORM_DIRECTION, FORM_FACING, FORM_QUERY, FORM_SPACE;
extern const form FORM_PROJECTILE, FORM_SWEEP, FORM_AREA;

#endif
