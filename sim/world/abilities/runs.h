/* A run: one use of an ability, from its start to its end. It has a clock of its own, which a `rate` speeds up and a
 * `wait` stops, and it does the entries of its timeline as that clock reaches them. */
#ifndef SIM_WORLD_ABILITIES_RUNS_H
#define SIM_WORLD_ABILITIES_RUNS_H

#include "sim/world/abilities/grants.h"
#include "sim/world/kernel/freeze.h"

/* Durations that are no number of ticks: an untimed run ends with its timeline. */
enum { ENDLESS = -1, UNTIMED = -2 };

/* `clock` is the run's own time at tick `since`. `done` is the number of the last timeline entry that ran. */
typedef struct run {
    record head;
    int64_t unit, grant, level, target, value, stage, duration, clock, since, done, committed, group, phase, trigger;
    int64_t waiting, wait_until, held, timed_out;
    int64_t aim_x, aim_y; /* from revision 2 */
    chain of_unit;
    row_link owner, granted;
    uint32_t owning, advancing;
    int64_t cause[];
} run;

SAME_CELL(run, owner, granted);

/* What an ability is started with. */
typedef struct attempt {
    int32_t target;
    iron_fix value;
    bool is_aimed;       /* at `aim`. Otherwise the checks set that to where its target, or else its unit, is */
    bool has_approached; /* so it does not set out again */
    vec2 aim;
    iron_fix range;               /* the checks set this too */
    const tag_def *while_present; /* the run is cancelled when this tag goes */
    bool silent;                  /* a refusal is not reported */
    uint32_t at_stage;            /* the checks set this */
} attempt;

static inline unit *run_owner(const iron_world *w, const run *r)
{
    return (unit *)(w->s.cells + r->owner);
}

static inline grant *run_grant(const iron_world *w, const run *r)
{
    return (grant *)(w->s.cells + r->granted);
}

context run_context(const iron_world *w, run *r);

/* NULL if there is no room. Its times are evaluated, and nothing has run. */
run *run_create(iron_world *w, const context *c, grant *g, const ability_def *ability, attempt tried);
void run_attach(iron_world *w, run *r, grant *g);

/* Its unit's time, which stands still in a freeze. */
static inline iron_tick run_now(const iron_world *w, const run *r)
{
    return unit_now(w, run_owner(w, r));
}

void run_postpone(iron_world *w, run *r, iron_tick delay);

/* Its own time, in ticks. */
iron_fix run_time(const iron_world *w, const run *r);
iron_tick run_due(const iron_world *w, const run *r);
const run_phase *run_phase_of(const iron_world *w, const run *r);
uint32_t runs_count(const iron_world *w, const unit *u, const ability_def *ability);
iron_event *run_emit(iron_world *w, run *r, iron_event_kind kind, iron_fix value);

/* Runs the timeline entries that are due, and then the end if that is. */
void run_advance(iron_world *w, run *r);
void run_enter_phase(iron_world *w, run *r, symbol phase);

/* `awaited` is a tag, or BUILTIN_HOLD. A `timeout` of MAX_DURATION is none. */
void run_pause(iron_world *w, run *r, symbol awaited, iron_tick timeout);
void run_resume(iron_world *w, run *r, bool timed_out);
void run_end(iron_world *w, run *r, iron_ending how);
void runs_advance_due(iron_world *w);

static inline bool run_is_holding(const iron_world *w, const run *r)
{
    return r->waiting == w->rules->builtins[BUILTIN_HOLD];
}

extern const record_kind RUN_KIND;

#endif
