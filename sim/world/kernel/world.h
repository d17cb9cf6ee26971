/* A world from the inside: its state, its rules, and the scratch memory of a step. All of it lies in one block that
 * is taken when the world is made, so a step never allocates.
 *
 * Everything that can affect the future is in `s`, and is written through its journal. The rest is either empty
 * between steps or follows from the state. */
#ifndef SIM_WORLD_KERNEL_WORLD_H
#define SIM_WORLD_KERNEL_WORLD_H

#include "sim/core/keys.h"
#include "sim/rules/model/rules.h"

#include <ironstep/extension.h>
#include <ironstep/field.h>

/* Then the last id of each table, and the unit of each script name. */
typedef struct world_row {
    record head;
    int64_t tick, seed, players, random, last_shot, ended, result, winner;
} world_row;

/* Indexes that belong to no row. Like those in rows, they are written through the journal. */
typedef struct world_index {
    list watch_anyone, watch_time;      /* effects with live formulas that read these */
    uint64_t joined, seated;            /* a bit for each player that is in the match, and that has a unit */
    uint64_t obstacles_version;         /* see obstacle_cache */
    uint64_t explored_version;          /* see explored_cache */
    uint64_t needs_survey;              /* a team sees a unit of another, though the rules may give no type `sight` */
    row_link drifting, unused;          /* the ring of motion/velocity.h */
    iron_fix cell_size, largest_radius; /* of the grid, and of any unit that has been in it */
    uint32_t anyone_watchers, upgrades; /* how many are in `watch_anyone`; and how many of those are upgrades */
    uint64_t laden_units;               /* how many have so many records that looking at them is work */
} world_index;

/* What an attribute or a tag was before the change that is being settled. */
typedef struct note {
    iron_fix old, old_max;
    iron_fix first_base, first_max; /* with NOTE_REBASED: what they were before the base followed its bounds */
    struct unit *u;
    const struct attribute_def *attribute; /* this and `cells` are not set for a tag */
    int64_t *cells;
    uint32_t next; /* of the same unit */
    uint16_t index;
    uint16_t flags;
} note;

/* What a change has touched. It is empty whenever a hook runs. */
typedef struct pending_changes {
    note *notes; /* from 1 */
    row_link *touched;
    sortable *reviewed; /* effects */
    uint32_t note_count, touched_count, reviewed_count, expanded;
    uint32_t tag_notes, tag_room, pull_depth;
    uint32_t unreviewed; /* upgrades that count as reviewed, and were passed over */
    bool open, world_touched, world_expanded;
    bool read_early, moved; /* a value was needed while it was being worked out; a refresh changed one */
} pending_changes;

enum { FAULTS_REMEMBERED = 64 };

typedef struct event_log {
    iron_event *events;
    iron_param *params;
    uint32_t room, param_count, param_room, fault_count;
    uint32_t open; /* the room, or 0 while it is read-only or the params are full */
    uint64_t faults[FAULTS_REMEMBERED];
    iron_event dropped;
} event_log;

/* While `depth` is not 0, formulas leave no trace: no fault events, and draws from a copy of the generator. */
typedef struct read_only_mode {
    uint32_t depth;
    bool copied, own_generator;
    int32_t unit;
    uint64_t random;
} read_only_mode;

/* How units and projectiles have moved in this tick, so that those that crossed can meet. The arrays are by row. They
 * are NULL in revision 1, and for rules without volumes. */
typedef struct tick_motion {
    vec2 *steps;       /* of units; all zero between ticks */
    uint32_t *stepped; /* the rows of those that are not */
    uint32_t stepped_count;
    iron_fix longest; /* of the steps, along either axis */
    vec2 *flown_from; /* of volumes */
    bool is_watching; /* it is the phase of movement, and there are volumes */
} tick_motion;

/* The last distance that a formula asked for. */
typedef struct measured_way {
    vec2 way;
    iron_fix length;
} measured_way;

/* See motion/packed.h. */
typedef struct packed_grid {
    struct packed_unit *units; /* by bucket */
    uint32_t *starts;          /* of each bucket in `units`, and then the end */
    iron_fix largest_radius;
    uint32_t mask, square_bits;
    bool is_current;
    uint64_t visits; /* to units, by the searches since one last moved */
} packed_grid;

typedef struct planted_fault {
    iron_tick tick;
    int64_t amount;
    char path[IRON_FIELD_TEXT_SIZE];
} planted_fault;

/* What tells motion/obstacles.c whether `walls` still follows the state. Each change to a unit that is an obstacle puts
 * a version that was never used before in the world's index, so a rewind brings back another. */
typedef struct obstacle_cache {
    uint64_t version, last_version; /* that `walls` was made for; and that was issued */
    struct obstacle_pose *poses;    /* by row of unit */
    uint32_t rows_used;
    uint32_t *moved, moved_count; /* rows whose obstacles may have come down on other units. Empty between steps */
} obstacle_cache;

/* What the steady modifiers on one channel of an attribute come to. */
typedef struct held_sum {
    const struct unit *u; /* NULL if there is no sum here */
    const struct attribute_def *attribute;
    int32_t channel;
    iron_fix totals[OPERATION_TOTAL];
    iron_fix magnitude; /* of all that was ever added or taken, or FIX_MAX if a total may have saturated */
} held_sum;

/* For units that hold many effects, so that one more does not mean adding them all again. They are kept only within a
 * step, so neither the journal nor a snapshot has to know of them. */
enum { HELD_SUMS = 64 };
typedef struct held_sums {
    bool are_kept, are_used;
    held_sum at[HELD_SUMS];
} held_sums;

/* An effect that adds one constant, worked out for one type of unit: see effects/plain.h. It follows from the rules
 * alone, so it is never out of date. */
typedef struct ready_hit {
    iron_event events[2]; /* the patterns: that it was applied, and that the attribute changed */
    int64_t def;
    const struct attribute_def *attribute;
    uint32_t layout, column; /* no unit's layout is 0 */
    iron_fix amount;
    uint64_t seed;
    uint64_t lowest, fixed_range; /* this many bases from the lowest are plain on any unit */
} ready_hit;

struct iron_refusal_info;

struct iron_world {
    state s;
    const iron_rules *rules;
    iron_tick now;
    world_row *row;
    world_index *index;
    row_link *grid, *entry_buckets, *features, *units_by_type;
    list *customs;
    uint32_t *watch_counts; /* how many effects and regenerations there are with each member of a watch_set */
    uint32_t grid_mask, entry_mask;

    iron_phase phase;
    uint32_t uncollected;          /* a bit for each table whose timers are still to go off in this tick */
    int64_t visited;               /* how far the phase has come in its order */
    int64_t work_left, work_pause; /* work_spend goes the slow way once the first is down to the second */
    uint32_t hook_depth, nesting;
    uint32_t seats_used; /* the input of the seats from here on has been neutral in every tick */
    uint32_t previous_buttons[IRON_MAX_PLAYERS];
    pending_changes pending;
    read_only_mode read_only;
    event_log log;
    tick_motion moved;
    packed_grid packed;
    measured_way measured;
    struct listener_walk *listener_walk; /* while the input phase is at a player's units */
    vec2 aim;                            /* of the ability that is being checked, which has no run yet to keep it */
    const record *told_to_end;           /* the instance whose `end` action ran last, even if it had ended already */

    /* `due` is a phase's own list, and `spare` is for sorting. Lists that must outlast a hook go on `stack`. */
    sortable *due, *spare, *stack;
    uint32_t due_count, stack_used, stack_room;
    uint32_t query_room; /* more of the stack, for queries alone */

    walls walls; /* in revision 2: the map, and the units that are obstacles */
    obstacle_cache obstacles;
    struct pathfinder *pathfinder; /* NULL where there can be no obstacle */
    sortable *waiting_seeks;       /* scratch for planning them */
    struct proposal *proposals;    /* scratch of motion/steps.c */
    struct solid_units *bodies;    /* see motion/bodies.h */
    struct drifts *drifts;         /* see motion/velocity.h */

    struct survey *survey; /* NULL unless some type of unit has `sight` */
    struct games *games;   /* NULL unless an extension owns state */
    key_store *keys;       /* NULL without `stable_keys` */

    iron_world_info info;
    iron_allocator allocator;
    planted_fault planted;
    bool (*work_allows)(void *user, uint64_t tick_work); /* see history_watch_work */
    void *work_user;
    void (*refusal_visit)(void *user, const struct iron_refusal_info *refusal); /* see history_watch_refusals */
    void *refusal_user;

    ready_hit instant_hit, periodic_hit;
    held_sums sums;
};

/* Brings w->now and w->info up to date with the state that is shown. */
void world_describe(iron_world *w);

#endif
