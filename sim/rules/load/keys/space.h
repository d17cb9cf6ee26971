/* The keys of points, shapes and queries, and of projectiles, sweeps and areas. */
#ifndef SIM_RULES_LOAD_KEYS_SPACE_H
#define SIM_RULES_LOAD_KEYS_SPACE_H

#include "sim/rules/load/forms.h"

extern const form FORM_POINT, FORM_VECTOR, FORM_DIRECTION, FORM_FACING, FORM_SHAPE, FORM_BOX, FORM_QUERY;
extern const form FORM_PROJECTILE, FORM_SWEEP, FORM_AREA;

#endif
