/* Events: what a step did, for sounds, effects and logs. They are not state. */
#ifndef IRONSTEP_EVENT_H
#define IRONSTEP_EVENT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* After each kind: what `name` names, and what the other members add. */
typedef enum iron_event_kind {
    IRON_EVENT_FAULT = 1,                /* the rule at fault; `flags` is an iron_fault */
    IRON_EVENT_PLAYER_JOINED = 2,        /* `value` is the player */
    IRON_EVENT_PLAYER_LEFT = 3,          /* likewise */
    IRON_EVENT_COMMAND = 4,              /* a command; `value` is its sender */
    IRON_EVENT_MATCH_ENDED = 5,          /* the result; `value` is the winner's number and `unit` the winner */
    IRON_EVENT_SPAWNED = 6,              /* a unit type */
    IRON_EVENT_DESTROYED = 7,            /* a unit type */
    IRON_EVENT_LEVEL_CHANGED = 8,        /* `value` is the change and `total` the level */
    IRON_EVENT_TEAM_CHANGED = 9,         /* `value` is the team, or -1 */
    IRON_EVENT_POSSESSED = 10,           /* `value` is the player, or -1 */
    IRON_EVENT_TELEPORTED = 11,          /* params x, y */
    IRON_EVENT_ATTRIBUTE_CHANGED = 12,   /* an attribute; `value` is the change in current and `total` current */
    IRON_EVENT_MAILBOX_RESOLVED = 13,    /* a meta attribute; `value` is what it held */
    IRON_EVENT_HIT_REFUSED = 14,         /* an attribute; `value` is what would have been added */
    IRON_EVENT_TAG_ADDED = 15,           /* a tag whose count left 0 */
    IRON_EVENT_TAG_REMOVED = 16,         /* a tag whose count reached 0 */
    IRON_EVENT_SIGNAL = 17,              /* the tag of an `event` action, with its `value` */
    IRON_EVENT_EFFECT_APPLIED = 18,      /* an effect; `handle` the instance, `value` its stacks, `total` ticks left */
    IRON_EVENT_EFFECT_REFUSED = 19,      /* `flags` is an iron_effect_refusal */
    IRON_EVENT_EFFECT_CHANGED = 20,      /* stacks or time were taken or given; as for applied */
    IRON_EVENT_EFFECT_INHIBITED = 21,    /* `handle` */
    IRON_EVENT_EFFECT_RESUMED = 22,      /* `handle` */
    IRON_EVENT_EFFECT_ENDED = 23,        /* `handle`; `flags` is an iron_ending */
    IRON_EVENT_ABILITY_GRANTED = 24,     /* an ability; `value` is the level */
    IRON_EVENT_ABILITY_REVOKED = 25,     /* an ability */
    IRON_EVENT_ABILITY_AVATAR_SET = 26,  /* its unit has a new player, `value` */
    IRON_EVENT_ABILITY_CHECKED = 27,     /* it passed its checks */
    IRON_EVENT_ABILITY_FAILED = 28,      /* it did not; `flags` has IRON_REFUSED_ bits */
    IRON_EVENT_ABILITY_STARTED = 29,     /* `handle` is the run and `value` the stage, from 1 */
    IRON_EVENT_ABILITY_RETRIGGERED = 30, /* `handle` is the run that a restart ends */
    IRON_EVENT_ABILITY_COMMITTED = 31,   /* `handle` */
    IRON_EVENT_ABILITY_EXECUTED = 32,    /* `handle`; timeline entries ran, `value` ticks into the run */
    IRON_EVENT_ABILITY_PHASE = 33,       /* the phase that run `handle` entered */
    IRON_EVENT_ABILITY_CANCELLED = 34,   /* `handle`; an ended event follows */
    IRON_EVENT_ABILITY_ENDED = 35,       /* `handle`; `flags` is an iron_ending */
    IRON_EVENT_ANIMATION_STARTED = 36,   /* an animation; `handle`; `value` is its rate */
    IRON_EVENT_ANIMATION_ENDED = 37,     /* `handle`; `flags` is an iron_ending */
    IRON_EVENT_VOLUME_STARTED = 38,      /* a projectile, sweep or area; `handle` */
    IRON_EVENT_VOLUME_ENDED = 39,        /* `handle`; `flags` is an iron_ending; params x, y */
    IRON_EVENT_HIT = 40,                 /* the volume `handle` hit `unit`; `value` is the direction of the blow */
    IRON_EVENT_SHAPE = 41,             /* a query; `flags` is an iron_shape_kind; params x, y, facing, length, width */
    IRON_EVENT_CUE = 42,               /* the tag of a burst, with params; `handle` if it was delayed */
    IRON_EVENT_CUE_STARTED = 43,       /* the tag of a looping cue, with params; `handle` */
    IRON_EVENT_CUE_STOPPED = 44,       /* exactly one for each start; `handle` */
    IRON_EVENT_INVENTORY_CHANGED = 45, /* an item; `handle` the player, `value` the change, `total` the count */
    IRON_EVENT_INVENTORY_LOADED = 46,  /* `handle` is the player */
    IRON_EVENT_SLOT_CHANGED = 47,      /* a slot; `item` is what it holds now */
    IRON_EVENT_COMPONENT_REACHED = 48, /* a component; `value` is the index of its init state */
    IRON_EVENT_UNIT_READY = 49,        /* all its components have reached the last state */
    IRON_EVENT_FEATURE_ENABLED = 50,   /* a feature */
    IRON_EVENT_FEATURE_DISABLED = 51,  /* a feature */
    IRON_EVENT_FEATURE_ADDED = 52,     /* a feature, to `unit` */
    IRON_EVENT_FEATURE_REMOVED = 53,   /* a feature, from `unit` */
    IRON_EVENT_SIGHT_GAINED = 54,      /* a unit type; the team `value` has come to see `unit` */
    IRON_EVENT_SIGHT_LOST = 55         /* likewise, but lost it; `flags` is IRON_ENDED_WITH_UNIT if it was destroyed */
} iron_event_kind;

/* The rules asked for something impossible. The tick goes on. */
typedef enum iron_fault {
    IRON_FAULT_DIVIDE_BY_ZERO = 1,
    IRON_FAULT_DOMAIN = 2,
    IRON_FAULT_MISSING_PARAM = 3,
    IRON_FAULT_CYCLE = 4,
    IRON_FAULT_TOO_DEEP = 5,
    IRON_FAULT_OUT_OF_WORK = 6,
    IRON_FAULT_FLICKER = 7,
    IRON_FAULT_FULL = 8, /* param `limit` holds the iron_name of the limit */
    IRON_FAULT_BAD_INPUT = 9,
    IRON_FAULT_BAD_SLOT = 10,
    IRON_FAULT_STATE = 11 /* the simulation of the extension `name` failed (see state.h). It ends the match */
} iron_fault;

/* Why an ability cannot start. Every reason that holds is reported. */
enum {
    IRON_REFUSED_GROUP = 1,
    IRON_REFUSED_COOLDOWN = 2,
    IRON_REFUSED_COST = 4,
    IRON_REFUSED_TAGS = 8,     /* `require`, its own or a relationship's */
    IRON_REFUSED_BLOCKED = 16, /* a run `blocks` it */
    IRON_REFUSED_CONDITION = 32,
    IRON_REFUSED_ACTIVE = 64,
    IRON_REFUSED_NOT_GRANTED = 128,
    IRON_REFUSED_RANGE = 256 /* its aim or its target is too far */
};

typedef enum iron_effect_refusal {
    IRON_EFFECT_IMMUNE = 1,
    IRON_EFFECT_REQUIRE = 2,
    IRON_EFFECT_REMOVE_WHEN = 3,
    IRON_EFFECT_CHANCE = 4,
    IRON_EFFECT_INTERCEPTED = 5,
    IRON_EFFECT_LOWER_LEVEL = 6,
    IRON_EFFECT_OVERFLOW = 7
} iron_effect_refusal;

typedef enum iron_ending {
    IRON_ENDED_NATURALLY = 0,
    IRON_ENDED_EARLY = 1,    /* removed, cancelled or interrupted */
    IRON_ENDED_WITH_UNIT = 2 /* its unit was destroyed */
} iron_ending;

typedef struct iron_event {
    iron_event_kind kind;
    uint32_t flags;
    iron_unit unit;   /* whom it happened to */
    iron_unit source; /* the unit that caused it */
    iron_name name;
    iron_fix value, total;

    /* The cause, inherited from whatever began the chain. */
    iron_name ability, item;
    iron_name effect;     /* the nearest effect in the chain */
    iron_unit instigator; /* who gets the credit: the source, or the owner of a summon */
    iron_unit record;     /* the unit that keeps the fight's tally, if the rules named one */
    uint32_t cast;        /* the run that began it */
    uint32_t shot;        /* shared by the projectiles of one launch, or the hits of one sweep */

    uint32_t handle;
    uint32_t param_count;
    const iron_param *params; /* the event's own, then the cause's params, and its tags with the value 1 */
} iron_event;

/* The kind in lower case, such as "effect_applied", or NULL for a number that is no kind. */
IRON_API const char *iron_event_kind_text(iron_event_kind kind);

/* One bit, or value, of the `flags` of an event of this kind as a word, such as "cooldown". NULL if it has none. */
IRON_API const char *iron_event_flag_text(iron_event_kind kind, uint32_t flag);

#ifdef __cplusplus
}
#endif

#endif
