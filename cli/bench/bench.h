/* Workloads, and what they are measured with. Each is run for several rounds that do exactly the same work. */
#ifndef CLI_BENCH_H
#define CLI_BENCH_H

#include "cli/text/text.h"

#include <ironstep/ironstep.h>

/* Times a round as a series of laps, and keeps the least that each lap has taken in any round. What is left is the
 * work's own time, without that of whatever else the machine did. Starts as {0}. */
typedef struct stopwatch {
    uint64_t *least_ns;
    size_t capacity, laps, next;
    int64_t operations; /* in a round */
} stopwatch;

/* All that is measured runs inside this function, which is how CI finds the instructions to count. */
void stopwatch_lap(stopwatch *watch, void (*work)(void *user), void *user);

/* A lap of one step. */
void stopwatch_step(stopwatch *watch, iron_world *world, const iron_frame *frame);

iron_fix stopwatch_ns_per_operation(const stopwatch *watch);

/* The time that this share of the laps stay within. */
int64_t stopwatch_percentile_ns(const stopwatch *watch, size_t percent);

typedef struct figure {
    const char *key, *words;
    int64_t value;
} figure;

typedef struct trial {
    const char *name;
    bool small;
    const char *map; /* the file that `paths` uses, or NULL */
    int status;      /* once it is not STATUS_OK, the reason has been printed */
    stopwatch work, baseline;
    figure figures[4];
    size_t figure_count;
} trial;

/* Each of these returns whether the trial has gone well so far. */
bool trial_result(trial *t, iron_result result, const iron_error *error);
bool trial_expect(trial *t, const char *what, int64_t actual, int64_t expected);
bool trial_expect_some(trial *t, const char *what, int64_t actual);

void trial_add_figure(trial *t, const char *key, const char *words, int64_t value);

/* Rules and a world of them. Starts as {0}, and must be closed even if opening it failed. */
typedef struct stage {
    iron_rules *rules;
    iron_world *world;
} stage;

typedef struct stage_plan {
    const char *file;   /* one of cli/bench, or of the arena */
    int64_t units;      /* the limits leave room for this many; 0 keeps the defaults */
    int64_t idle_units; /* and for this many more, that have no effects or abilities */
    uint32_t players;
    const iron_extension *extension; /* may be NULL */
} stage_plan;

bool stage_open(trial *t, stage *opened, stage_plan plan);
void stage_close(stage *closed);

/* `count` units, spawned over `ticks` ticks by a command whose first argument is how many. */
typedef struct muster {
    const char *command;
    int64_t count, ticks, second_argument;
} muster;

/* How many have been spawned before a tick. Ids count from 1, so that is also the last id. */
int64_t muster_before(muster plan, iron_tick tick);
void muster_run(iron_world *world, muster plan);

/* How many bytes of its memory a world that keeps no history or events has written after a muster. */
int64_t muster_footprint(trial *t, const iron_rules *rules, muster plan);

/* The events of the last step that have this kind and name. Faults and dropped events fail the trial. */
int64_t events_count(trial *t, const iron_world *world, iron_event_kind kind, const char *name);

/* One round of each workload. */
typedef void workload_function(trial *t);

/* effects.c */
workload_function bench_dot_second, bench_dot_tick, bench_buff_churn, bench_instant_hit, bench_hash_sparse;

/* own_state.c */
workload_function bench_own_state;

/* battle.c */
workload_function bench_scale, bench_rollback;

/* arena.c */
workload_function bench_idle, bench_verify;

/* obstacles.c */
workload_function bench_obstacles, bench_obstacles_1;

/* crowds.c */
workload_function bench_gate, bench_cross, bench_cross_large;

/* sight.c */
workload_function bench_sight, bench_fog;

/* paths.c */
workload_function bench_paths, bench_order;

/* games.c */
workload_function bench_moba, bench_rts, bench_fighter;

/* session.c */
workload_function bench_session_2, bench_session_4;

#endif
