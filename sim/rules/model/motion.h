/* How a type of unit moves, and the verbs that move it. */
#ifndef SIM_RULES_MODEL_MOTION_H
#define SIM_RULES_MODEL_MOTION_H

#include "sim/rules/model/actions.h"
#include "sim/rules/model/targeting.h"

/* What a walk, a dash or a push ignores. */
enum { THROUGH_UNITS = 1, THROUGH_OBSTACLES = 2 };

typedef struct solid_def {
    iron_fix mass;          /* FIX_MAX for one that never gives way */
    const formula *only_if; /* NULL for always */
} solid_def;

typedef struct move_def {
    const formula *speed, *turns, *gravity, *friction;
    def_list axes, aim; /* x and y, x alone, or none */
    int32_t full_tilt;
    unsigned through;
} move_def;

typedef struct teleport_action {
    action base;
    const point *to;
} teleport_action;

typedef struct face_action {
    action base;
    direction facing;
} face_action;

/* `dash` and `push`. */
typedef struct dash_action {
    action base;
    const formula *distance, *duration;
    direction facing;
    const formula *follow, *range; /* in place of a direction: the unit that it goes to, and how near */
    unsigned through;
} dash_action;

typedef struct impulse_action {
    action base;
    const formula *added[3];
} impulse_action;

typedef struct seek_action {
    action base;
    const point *to;
    const formula *range;
    bool straight;
} seek_action;

#endif
