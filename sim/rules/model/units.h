/* Types of unit, the components and features that add to them, and the verbs that make units and end the match. */
#ifndef SIM_RULES_MODEL_UNITS_H
#define SIM_RULES_MODEL_UNITS_H

#include "sim/rules/model/items.h"
#include "sim/rules/model/targeting.h"

typedef struct component_wait {
    const struct component_def *component; /* NULL for all */
    const def *state;
} component_wait;

typedef struct component_step {
    const formula *guard;
    const char *guard_text;
    ARRAY(component_wait) waits;
    hook run;
} component_step;

typedef struct component_listener {
    component_wait heard;
    hook run;
} component_listener;

typedef struct component_def {
    def id;
    component_step *steps; /* by init state */
    ARRAY(component_listener) listeners;
} component_def;

/* What a unit type or a feature gives a unit. */
typedef struct kit {
    tag_list tags;
    effect_list effects;
    ability_list abilities;
    ARRAY(const component_def *) components;
} kit;

typedef struct unit_def {
    def id;
    ARRAY(const attribute_set_def *) attribute_sets;
    named_formulas listed;
    named_formulas attributes; /* all of them, in their order of declaration */
    ARRAY(const attribute_def *) regenerating;
    uint16_t *columns; /* of each attribute's base, or 0 */
    kit gives;
    ARRAY(unit_slot) slots;
    const def *relationship_set;
    iron_fix radius;
    const formula *height;
    const struct solid_def *solid;
    const struct outline *obstacle;
    const struct move_def *move;
    const struct bot_def *bot;
    const formula *sight, *hidden, *detects;
    uint32_t course_column; /* of what it remembers of a path, or 0 */
    bool inventory;
    hook on_spawn, on_destroy, on_level, on_possess, on_unpossess, on_ready, on_join, on_leave, on_arrive, on_land;
    event_handlers on_event;
} unit_def;

typedef struct feature_button {
    const def *button;
    const ability_def *ability;
} feature_button;

typedef struct feature_def {
    def id;
    ARRAY(const unit_def *) units;
    kit gives;
    ARRAY(feature_button) input;
    hook on_add, on_remove, on_enable, on_disable;
} feature_def;

typedef struct spawn_action {
    action base;
    reference type;
    const formula *player, *team, *owner, *level, *lifetime;
    const point *position;
    direction facing;
    named_formulas attributes;
    binding as;
} spawn_action;

typedef struct end_match_action {
    action base;
    symbol result;
    const formula *winner;
} end_match_action;

#endif
