/* The compiled rules. Nothing here changes after loading. */
#ifndef SIM_RULES_MODEL_DEFS_H
#define SIM_RULES_MODEL_DEFS_H

#include "sim/core/schema.h"
#include "sim/rules/model/actions.h"
#include "sim/space/obstacles.h"

#include <ironstep/extension.h>

enum {
    RULES_REVISION = 1,
    MAX_NAME_LENGTH = 100,
    MAX_DEFINITIONS = 16384, /* of one kind */
    MAX_TAGS = 4096,
    MAX_ATTRIBUTES = 1024,
    MAX_INSTANCE_VALUES = 64, /* params, snapshots, variables and times of one definition */
    MAX_CARRIED = 26,         /* names of the params and tags that causes carry */
    MAX_GROUPS = 32,          /* of the modifiers of one attribute */
    MAX_COSTS = 16,
    MAX_PARAMS = 32, /* that one action gives */
    MAX_HOOK_DEPTH = 32,
    MAX_NESTING = 192, /* of actions and their consequences, which bounds the C stack */
    MAX_TEAMS = 64
};

/* Names of different kinds never clash. These follow iron_kind. */
enum {
    KIND_COOLDOWN = IRON_KIND_PROCEDURE + 1,
    KIND_ATTRIBUTE_SET,
    KIND_RELATIONSHIP_SET,
    KIND_SPAWN_NAME,
    KIND_CAUSE_PARAM,
    KIND_FUNCTION,
    KIND_ACTION,
    KIND_SYSTEM,
    KIND_RECORD,
    KIND_HOLDER,
    KIND_ITEM_PARAM,
    KIND_TOTAL,
    KIND_ANY = -1
};

typedef struct display_entry {
    const char *key, *value;
} display_entry;

/* The start of every definition. */
typedef struct def {
    symbol name;
    uint32_t index; /* in the order declared */
    iron_name hash;
    const char *text;
    int kind;
    uint32_t column; /* where its state is kept, for the kinds that have one */
    uint32_t layout; /* of its records, likewise */
    ARRAY(display_entry) display;
    const struct node *key, *body; /* while loading */
} def;

typedef ARRAY(const def *) def_list;

/* `column` is that of a unit's added count, if anything can add the tag. */
typedef struct tag_def {
    def id;
    const struct tag_def *parent;
    uint32_t carried; /* from 1, if a cause can carry it */
    bool can_be_added, triggers;
} tag_def;

typedef struct curve_def {
    def id;
    ARRAY(curve_point) points;
} curve_def;

typedef struct variable_def {
    def id;
    value_type type;
    iron_fix initial;
} variable_def;

typedef enum meta_kind { META_NONE, META_IMMEDIATE, META_END_OF_TICK } meta_kind;
typedef enum max_change { MAX_CLAMP, MAX_KEEP_RATIO, MAX_KEEP_MISSING } max_change;

typedef struct bound {
    bool given;
    iron_fix number; /* the furthest that there is, unless a number is given */
    const struct attribute_def *attribute;
} bound;

/* What the live formulas of a definition must be told of, beside what always is: attributes by their index plus
 * WATCH_FIRST_ATTRIBUTE, and these. */
enum { WATCH_PLACES, WATCH_EVERY_ATTRIBUTE, WATCH_FIRST_ATTRIBUTE };
typedef ARRAY(uint32_t) watch_set;

typedef struct regen_def {
    const formula *add, *every, *delay;
    watch_set watches;
} regen_def;

typedef struct attribute_def {
    def id;
    const formula *initial;
    bound min, max;
    int on_max_change, meta;
    hook on_change, on_min, on_max, on_resolve;
    const regen_def *regen;

    ARRAY(const struct attribute_def *) bounded; /* those whose min or max it is */
    ARRAY(int32_t) channels;                     /* rising */
    ARRAY(int64_t) groups;                       /* name, channel and operation together */
    bool watched;                                /* a live formula of some definition reads it */
    bool follows_others;                         /* a held modifier on it reads a current value */
    bool intercepted_in, intercepted_out;
    bool follows_bounds;  /* its min or its max is an attribute */
    bool sees_arrivals;   /* it has `on_min` or `on_max` */
    bool is_plain;        /* a write that stays inside its bounds sets off nothing */
    bool is_plain_to_hit; /* and nothing intercepts it */
    uint64_t base_seed;   /* of its base's column */
} attribute_def;

typedef struct attribute_set_def {
    def id;
    named_formulas values;
} attribute_set_def;

typedef enum instance_value_kind {
    INSTANCE_PARAM,
    INSTANCE_SNAPSHOT,
    INSTANCE_VARIABLE,
    INSTANCE_TIME
} instance_value_kind;

/* A value that each effect, run or volume of one definition keeps. */
typedef struct instance_value {
    instance_value_kind kind;
    symbol name;
    value_type type;
    const formula *value;           /* a variable's first, or what a snapshot reads */
    const attribute_def *of_source; /* for a snapshot of the source's attribute */
} instance_value;

typedef ARRAY(instance_value) instance_values;

typedef struct event_handler {
    const tag_def *tag;
    hook run;
} event_handler;

typedef ARRAY(event_handler) event_handlers;

typedef struct modifier {
    const attribute_def *attribute;
    edit change;
    const formula *condition;
    int32_t channel;
    symbol group_name;
    uint32_t group;       /* from 1, among the attribute's */
    formula_list follows; /* its reads of current values */
    bool live;
    bool is_fixed; /* it has no condition, and a constant amount */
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
} effect_def;

/* `column` is that of a unit's due tick. With charges, the next holds the time that one takes. */
typedef struct cooldown_def {
    def id;
    int32_t charges;
} cooldown_def;

typedef enum activation { ACTIVATE_ON_PRESS, ACTIVATE_WHILE_HELD, ACTIVATE_ON_GRANT, ACTIVATE_MANUAL } activation;
typedef enum run_group { GROUP_INDEPENDENT, GROUP_REPLACEABLE, GROUP_BLOCKING } run_group;
typedef enum when_active { WHEN_REFUSE, WHEN_RESTART, WHEN_OVERLAP, WHEN_TOGGLE } when_active;
typedef enum commit_policy { COMMIT_AUTO, COMMIT_MANUAL } commit_policy;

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
    bool cancellable;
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

/* `column` is that of a player's count. */
typedef struct item_def {
    def id;
    symbol type;
    tag_list tags;
    const ability_def *ability;
    const formula *level;
    effect_list effects;
    named_formulas params;
    int32_t max_count;
    bool consumable;
} item_def;

/* The `column` of its name is that of a player's loadout. */
typedef struct unit_slot {
    const def *name, *button;
    symbol type;
    const ability_def *default_ability;
    const item_def *item;
} unit_slot;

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

typedef struct move_def {
    const formula *speed, *turns;
    def_list axes, aim;
    int32_t full_tilt;
} move_def;

typedef struct bot_command {
    const struct command_def *command;
    const formula *condition;
    formula_list arguments;
} bot_command;

typedef struct bot_def {
    const query *target;
    const formula *range, *retreat, *think;
    const point *home;
    named_formulas buttons;
    ARRAY(bot_command) commands;
} bot_def;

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
    const move_def *move;
    const bot_def *bot;
    bool inventory;
    hook on_spawn, on_destroy, on_level, on_possess, on_unpossess, on_ready, on_join, on_leave;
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

/* Commands and procedures: their arguments are their first locals. */
typedef struct command_def {
    def id;
    iron_command_info info;
    int name_kinds[4];
    uint32_t argument_count;
    const formula *condition;
    hook run;
} command_def;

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
    bool through_obstacles, attached, once;
    hook on_hit, on_enter, on_exit, on_obstacle, on_end;
} volume_def;

typedef struct callback_def {
    def id;
    const iron_extension *extension;
    iron_callback *callback;
    uint32_t argument_count;
    iron_phase before;
} callback_def;

typedef struct record_def {
    def id;
    ARRAY(const char *) fields;
    uint32_t capacity, table;
} record_def;

typedef enum limit {
    LIMIT_WORK,
    LIMIT_UNITS,
    LIMIT_EFFECTS,
    LIMIT_GRANTS,
    LIMIT_RUNS,
    LIMIT_VOLUMES,
    LIMIT_CUES,
    LIMIT_ENTRIES,
    LIMIT_TIES,
    LIMIT_PARTS,
    LIMIT_TOTAL
} limit;

/* Names that the engine itself puts in the state and in events. */
typedef enum builtin {
    BUILTIN_DASH,
    BUILTIN_SEEK,
    BUILTIN_HIT,
    BUILTIN_INSIDE,
    BUILTIN_TIE,
    BUILTIN_HOLD,
    BUILTIN_SCRIPT,
    BUILTIN_FRAME,
    BUILTIN_LIMIT,
    BUILTIN_X,
    BUILTIN_Y,
    BUILTIN_FACING,
    BUILTIN_LENGTH,
    BUILTIN_WIDTH,
    BUILTIN_TOTAL
} builtin;

typedef struct symbol_defs {
    def *of[KIND_TOTAL];
} symbol_defs;

struct iron_rules {
    pool memory;
    iron_rules_info info;
    names symbols;
    ARRAY(symbol_defs) meanings; /* by symbol, as far as the last that names a definition */
    def_list defs[KIND_TOTAL];
    symbol builtins[BUILTIN_TOTAL];
    ARRAY(iron_source) sources;
    ARRAY(const iron_extension *) extensions;
    int32_t limits[LIMIT_TOTAL];
    iron_param limit_list[LIMIT_TOTAL];

    const tag_def *input_blocked;
    bool intercepts_effects; /* some effect does */
    const unit_def *world_type, *team_type, *player_type;
    ARRAY(relationship) relationships;
    timeline script;           /* by tick */
    ARRAY(uint32_t) repeating; /* the entries that have `every` */
    def_list carried;          /* tags and cause params */
    uint32_t cause_width;      /* cells */

    obstacle_map map;
    iron_fix cell_size, largest_radius;

    schema shape;
    uint32_t first_attribute_column;           /* the same in every type of unit */
    uint32_t most_attributes;                  /* on one unit */
    uint32_t button_column, suppressed_column; /* of the first button's flag, in a player and in a unit */
};

static inline const void *rules_def(const iron_rules *rules, int kind, int64_t name)
{
    return name < rules->meanings.count ? rules->meanings.at[name].of[kind] : NULL;
}

static inline const void *rules_def_by_hash(const iron_rules *rules, int kind, iron_name hash)
{
    return rules_def(rules, kind, names_find(&rules->symbols, hash));
}

static inline const void *rules_def_at(const iron_rules *rules, int kind, uint32_t index)
{
    return rules->defs[kind].at[index];
}

static inline iron_name symbol_hash(const iron_rules *rules, int64_t name)
{
    return rules->symbols.entries.at[name].hash;
}

static inline const char *symbol_text(const iron_rules *rules, int64_t name)
{
    return rules->symbols.entries.at[name].text;
}

/* Whether `held` is `wanted` or below it. */
static inline bool tag_matches(const tag_def *held, const tag_def *wanted)
{
    while (held && held != wanted) {
        held = held->parent;
    }
    return held != NULL;
}

static inline bool tags_match(const tag_list *held, const tag_def *wanted)
{
    for (uint32_t i = 0; i < held->count; i++) {
        if (tag_matches(held->at[i], wanted)) {
            return true;
        }
    }
    return false;
}

static inline bool tags_match_any(const tag_list *held, const tag_list *wanted)
{
    for (uint32_t i = 0; i < wanted->count; i++) {
        if (tags_match(held, wanted->at[i])) {
            return true;
        }
    }
    return false;
}

#endif
