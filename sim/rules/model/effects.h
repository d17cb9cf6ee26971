/* Effects: their modifiers, how they stack, what they intercept, and the verbs that apply them and show cues. */
#ifndef SIM_RULES_MODEL_EFFECTS_H
#define SIM_RULES_MODEL_EFFECTS_H

#include "sim/rules/model/instance_values.h"

enum { MAX_SIMPLE_TERMS = 3, MAX_PLAIN_MODIFIERS = 4 };

/* The level, an instance's value, or an attribute of the bearer or the source: times a constant, or divided by it. */
typedef struct simple_term {
    const formula *read;
    iron_fix by;
    bool divides;
} simple_term;

/* A formula such as `-(30 + 10 * level + source.power / 2)`, flattened. */
typedef struct simple_sum {
    iron_fix constant;
    uint32_t count;
    simple_term terms[MAX_SIMPLE_TERMS];
} simple_sum;

/* A hundred such numbers cannot saturate, and so add up to the same in any order. */
static inline bool is_small_term(iron_fix value)
{
    return fix_magnitude(value) < FIX_MAX / 128;
}

typedef struct modifier {
    const attribute_def *attribute;
    edit change;
    const formula *condition;
    int32_t channel;
    symbol group_name;
    uint32_t group;       /* from 1, among the attribute's */
    formula_list follows; /* its reads of current values */
    bool live;
    bool is_fixed;     /* it has no condition, and a constant amount */
    bool is_steady;    /* it is held, cannot fault or change by itself, and is simply added to others: see held_sums */
    simple_sum simple; /* its amount, if its effect is plain and executes it */
} modifier;

typedef enum stack_by { STACK_BY_TARGET, STACK_BY_SOURCE } stack_by;
typedef enum stack_duration { DURATION_REFRESH, DURATION_KEEP, DURATION_EXTEND } stack_duration;
typedef enum stack_period { PERIOD_RESET, PERIOD_KEEP } stack_period;
typedef enum stack_expire { EXPIRE_ALL, EXPIRE_ONE, EXPIRE_NEVER } stack_expire;
typedef enum stack_level { LEVEL_NEWEST, LEVEL_HIGHEST } stack_level;
typedef enum stack_overflow { OVERFLOW_ALLOW, OVERFLOW_DENY, OVERFLOW_CLEAR } stack_overflow;
typedef enum resume_policy { RESUME_KEEP, RESUME_RESET, RESUME_EXECUTE_AND_RESET } resume_policy;

typedef struct stacking {
    int by, duration, period, expire, level, overflow;
    const formula *limit, *max_duration;
    bool execute_on_restack;
} stacking;

typedef struct intercept {
    const attribute_def *attribute; /* a hit on this, or else an effect that `effects` selects */
    selector effects;
    bool outgoing;
    int32_t priority;
    const formula *condition;
    hook run;
} intercept;

typedef ARRAY(const struct ability_def *) ability_list;
typedef ARRAY(const struct effect_def *) effect_list;

typedef struct replacement {
    const struct ability_def *ability, *by;
} replacement;

/* A duration of `infinite` is the largest number. */
typedef struct effect_def {
    def id;
    instance_values values;
    tag_list tags, removes, immune_to, cues;
    const formula *duration, *period, *chance, *require, *remove_when, *ongoing;
    ARRAY(modifier) modifiers;
    struct {
        tag_list tags;
        ability_list abilities;
    } grants;
    ARRAY(replacement) replaces;
    ARRAY(intercept) intercepts;
    const stacking *stacking;
    bool execute_on_apply, scale_with_stacks;
    int on_resume;
    hook on_apply, on_execute, on_expire, on_remove, on_end, on_overflow;
    event_handlers on_event;

    watch_set watches;
    bool holds;      /* its modifiers are held, not executed */
    bool reacts;     /* it must be looked at when its unit changes */
    bool guards;     /* it takes part in the checks of a hit, an effect or an activation */
    bool has_checks; /* `require`, `remove_when` or `chance` */
    uint8_t live;    /* what its held modifiers and conditions read */

    /* These choose shortcuts, and change no result. */
    bool is_plain;   /* it only moves attributes to which no rule reacts: see sim/world/effects/plain.h */
    bool is_single;  /* and it executes one constant, with no params to take or to carry */
    bool is_upgrade; /* it follows only its bearer and the world, teams and players: see sim/world/effects/reviews.h */
} effect_def;

typedef struct apply_action {
    action base;
    reference applied;
    const formula *source, *level, *stacks;
    named_formulas params;
} apply_action;

typedef struct remove_action {
    action base;
    selector removed;
    const formula *stacks;
} remove_action;

typedef struct cue_action {
    action base;
    reference tag;
    named_formulas params;
    const formula *delay, *duration;
    bool loop;
} cue_action;

#endif
