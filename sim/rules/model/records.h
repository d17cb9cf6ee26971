/* The rows of the state. The int64_t members are fields, named in layout.c and listed in docs/state.md; the rest are
 * indexes, which restore.c can make again from the fields. Narrow members come in groups of eight bytes. */
#ifndef SIM_RULES_MODEL_RECORDS_H
#define SIM_RULES_MODEL_RECORDS_H

#include "sim/core/state.h"
#include "sim/rules/model/defs.h"

/* References in the state carry these numbers, so they never change. The tables of extensions follow. */
typedef enum table_number {
    TABLE_WORLD,
    TABLE_PLAYER,
    TABLE_UNIT,
    TABLE_EFFECT,
    TABLE_GRANT,
    TABLE_RUN,
    TABLE_VOLUME,
    TABLE_CUE,
    TABLE_ANIMATION,
    TABLE_MOTION,
    TABLE_MAIL,
    TABLE_ENTRY,
    TABLE_TIE,
    TABLE_SLOT,
    TABLE_COMPONENT,
    TABLE_ADDON,
    TABLE_FEATURE,
    TABLE_TOTAL
} table_number;

extern const char *const TABLE_NAMES[TABLE_TOTAL];

/* A cause is these cells, then one for each carried tag or param. In a row, the definition's slots follow it. */
enum { CAUSE_INSTIGATOR, CAUSE_ABILITY, CAUSE_ITEM, CAUSE_CAST, CAUSE_SHOT, CAUSE_RECORD, CAUSE_CARRIED };
enum { MAX_CAUSE_WIDTH = CAUSE_CARRIED + MAX_CARRIED };

/* An attribute's cells. Keeping current as a difference means that a hit on an unmodified attribute is one write. */
enum { ATTRIBUTE_BASE, ATTRIBUTE_BONUS, ATTRIBUTE_REGEN_DUE, ATTRIBUTE_MAIL = ATTRIBUTE_REGEN_DUE };

#define MAX_COUNT INT64_C(1000000000)
enum { MAX_ADDED_TAGS = 100000 };

/* Durations that are no number of ticks: an untimed run ends with its timeline. */
enum { ENDLESS = -1, UNTIMED = -2 };

/* Then the last id of each table, and the unit of each script name. */
typedef struct world_row {
    record head;
    int64_t tick, seed, players, random, last_shot, ended, result, winner;
} world_row;

/* Then the axes, the buttons, the inventory and the loadout. `buttons` is an index of the buttons' flags. */
typedef struct player {
    record head;
    int64_t joined, buttons, inventory_loaded;
    list units;
    int64_t axes[];
} player;

/* `teleported` is the tick of its last jump. Then tag counts, added tags, cooldowns, variables, suppressed buttons and
 * attributes. `suppressed` is an index of those buttons' flags. */
typedef struct unit {
    record head;
    ring in_cell; /* what every search, step or hit reads comes first, to share its cache lines */
    int32_t cell_x, cell_y;
    row_link dash, seek;
    uint32_t reacting, guarding;    /* counts of effects */
    uint32_t holding, record_count; /* counts of effects; and of all effects, grants and runs */
    uint32_t unready;               /* a count of components */
    row_link animation;
    uint32_t first_note; /* these are 0 between changes, and bypass the journal */
    uint16_t touched;
    uint8_t dying, advancing;
    int64_t level, team, player, owner, placed, x, y, z, facing, teleported, random, suppressed, expires, relationships;
    int64_t buffered_until;
    list effects, grants, runs, parts, cues, anchored, watchers;
    chain of_player;
    ring of_type;
    row_link keyed;     /* entries that it is the key of */
    uint32_t repeating; /* at least the buttons of its `while_held` grants */
} unit;

/* Executions are at `first_due` and each period after. An infinite one has no `expires` or `duration`.
 * `claims` stacks were asked for by ties, which `lent` of the stacks belong to. */
typedef struct effect {
    record head;
    int64_t unit, source, level, stacks, since, expires, duration, period, first_due, inhibited, recheck, claims, lent;
    chain of_unit, watching;
    row_link bearer, watched; /* the unit whose watchers it is among */
    uint32_t switch_tick;
    uint8_t switches;
    uint8_t noted, queued, resuming; /* 0 between changes */
    int64_t cause[];
} effect;

/* Without `own_level`, the level follows the unit's. */
typedef struct grant {
    record head;
    int64_t unit, origin, level, own_level, item, button, stage, recast_until, buffered_until, carry, carry_tick;
    chain of_unit;
    row_link owner;
    uint32_t button_mask;
} grant;

/* `clock` is the run's own time at tick `since`. `done` is the number of the last timeline entry that ran. */
typedef struct run {
    record head;
    int64_t unit, grant, level, target, value, stage, duration, clock, since, done, committed, group, phase, trigger;
    int64_t waiting, wait_until, held, timed_out;
    chain of_unit;
    row_link owner, granted;
    uint32_t owning, advancing;
    int64_t cause[];
} run;

typedef struct volume {
    record head;
    int64_t source, team, level, target, anchor, run, x, y, z, facing;
    int64_t born, begun, expires, period, traced_until, travelled, hits;
    chain of_anchor;
    int64_t cause[];
} volume;

typedef struct cue {
    record head;
    int64_t unit, source, looping, due;
    chain of_unit;
    int64_t cause[];
} cue;

typedef struct animation {
    record head;
    int64_t unit, run, drives, rate, since, done;
} animation;

/* A dash has `ticks` left in which to go x and y further. A seek goes to `goal`, or else to x and y. */
typedef struct motion {
    record head;
    int64_t unit, goal, x, y, range, ticks;
} motion;

/* An end-of-tick mailbox that has been written. */
typedef struct mail {
    record head;
    int64_t unit, source;
    int64_t cause[];
} mail;

/* Entries and ties both begin so. */
typedef struct owned {
    record head;
    int64_t owner;
    ring of_owner;
} owned;

/* One value of a table, by unit. */
typedef struct entry {
    owned base;
    int64_t key, value;
    ring of_key, in_bucket;
} entry;

/* Something that ends with its owner. */
typedef struct tie {
    owned base;
    int64_t thing, amount;
} tie;

/* A slot, a component, or what a feature has added to a unit; with no unit, a feature that is on. */
typedef struct part {
    record head;
    int64_t unit, item, state, count;
    chain of_unit;
} part;

/* An extension's record. */
typedef struct custom {
    record head;
    chain of_kind;
    int64_t fields[];
} custom;

#endif
