/* Volumes: projectiles, sweeps and areas, and the verbs that make them. */
#ifndef SIM_RULES_MODEL_VOLUMES_H
#define SIM_RULES_MODEL_VOLUMES_H

#include "sim/rules/model/effects.h"
#include "sim/rules/model/targeting.h"

typedef enum volume_style { VOLUME_PROJECTILE, VOLUME_SWEEP, VOLUME_AREA } volume_style;

typedef struct volume_def {
    def id;
    instance_values values;
    volume_style style;
    shape_def shape;
    filter accepts;
    const formula *duration, *period, *speed, *range, *pierce, *homing, *turn, *extra_ticks;
    const tag_def *notify;
    const effect_def *aura;
    bool through_obstacles, attached, once, conceals;
    hook on_hit, on_enter, on_exit, on_obstacle, on_end;
} volume_def;

/* `launch`, `sweep` and `area`. */
typedef struct volume_action {
    action base;
    const volume_def *made;
    const point *position;
    direction facing;
    const formula *level;
    named_formulas params;
    const formula *target, *count, *spread; /* only of a launch */
} volume_action;

#endif
