/* Abilities, with their stages, costs, cooldowns and animations, and the verbs that act on grants and runs. */
#ifndef SIM_RULES_MODEL_ABILITIES_H
#define SIM_RULES_MODEL_ABILITIES_H

#include "sim/rules/model/instance_values.h"
#include "sim/rules/model/targeting.h"

/* `column` is that of a unit's due tick. With charges, the next holds the time that one takes. */
typedef struct cooldown_def {
    def id;
    int32_t charges;
} cooldown_def;

typedef enum activation { ACTIVATE_ON_PRESS, ACTIVATE_WHILE_HELD, ACTIVATE_ON_GRANT, ACTIVATE_MANUAL } activation;
typedef enum run_group { GROUP_INDEPENDENT, GROUP_REPLACEABLE, GROUP_BLOCKING } run_group;
typedef enum when_active { WHEN_REFUSE, WHEN_RESTART, WHEN_OVERLAP, WHEN_TOGGLE } when_active;
typedef enum commit_policy { COMMIT_AUTO, COMMIT_MANUAL } commit_policy;

enum { MAX_SEQUENCE_STEPS = 8, MAX_SEQUENCE_TICKS = 250 };

/* A direction is 1 + 3 * (up + 1) + (forward + 1), where each of those is -1, 0 or 1: the number on a keypad. */
typedef struct sequence_step {
    uint32_t direction; /* 0 for any */
    uint32_t buttons;
} sequence_step;

typedef struct sequence_def {
    def id;
    ARRAY(sequence_step) steps;
    iron_tick within;
    def_list axes; /* sideways, and up */
} sequence_def;

typedef struct trigger {
    const tag_def *event, *tag_added, *tag_present;
} trigger;

typedef struct custom_cost {
    const formula *condition;
    hook pay;
} custom_cost;

typedef struct run_phase {
    symbol name;
    tag_list owns, yields_to;
} run_phase;

typedef struct animation_notify {
    iron_tick at;
    const tag_def *event;
    iron_fix value;
} animation_notify;

typedef struct animation_def {
    def id;
    iron_tick duration;
    ARRAY(animation_notify) notifies; /* by time */
} animation_def;

/* An ability with no `stages` has one. */
typedef struct stage {
    const formula *duration;
    timeline entries;
    named_formulas cost;
    const animation_def *animation;
    hook on_start;
    bool sorted; /* every time is constant, and the entries are in their order */
} stage;

typedef struct ability_def {
    def id;
    instance_values values;
    tag_list tags, owns, blocks, cancels, cues;
    const def *button;
    int activation, group, when_active, commit;
    int32_t priority, charges;
    bool cancellable, approach;
    const formula *range;
    const sequence_def *sequence; /* in place of `button` */
    const formula *require, *condition, *cooldown, *min_cooldown, *rate, *buffer, *recast;
    cooldown_def *cooldown_group;
    named_formulas shared_cooldowns, item_cost;
    ARRAY(custom_cost) custom_costs;
    stage common;
    ARRAY(stage) stages;
    ARRAY(run_phase) phases;
    ARRAY(trigger) triggers;
    hook on_press, on_release, on_cancel, on_end, on_hit, on_retrigger, on_grant, on_revoke, on_avatar, on_fail;
    event_handlers on_event;
    ARRAY(const struct relationship *) relationships; /* the rows that apply to it */
} ability_def;

typedef struct relationship {
    const tag_def *tag;
    const def *set; /* NULL for every unit */
    tag_list blocks, cancels;
    const formula *require;
} relationship;

typedef struct grant_action {
    action base;
    reference granted;
    const formula *level;
} grant_action;

typedef struct activate_action {
    action base;
    selector tried;
    const formula *target;
    const point *aim;
} activate_action;

typedef struct event_action {
    action base;
    reference tag;
    const formula *value, *target;
} event_action;

typedef struct wait_action {
    action base;
    reference tag;
    const formula *timeout;
} wait_action;

typedef struct phase_action {
    action base;
    symbol phase;
} phase_action;

typedef struct group_action {
    action base;
    int group; /* a run_group */
} group_action;

typedef struct play_action {
    action base;
    const animation_def *played;
    const formula *rate;
} play_action;

#endif
