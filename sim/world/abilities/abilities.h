/* Grants, activation, runs and what drives them. */
#ifndef SIM_WORLD_ABILITIES_ABILITIES_H
#define SIM_WORLD_ABILITIES_ABILITIES_H

#include "sim/world/effects/effects.h"

static inline const ability_def *ability_of(const iron_world *w, const void *grant_or_run)
{
    return def_of(w, IRON_KIND_ABILITY, grant_or_run);
}

static inline unit *grant_owner(const iron_world *w, const grant *g)
{
    return (unit *)(w->s.cells + g->owner);
}

static inline unit *run_owner(const iron_world *w, const run *r)
{
    return (unit *)(w->s.cells + r->owner);
}

static inline grant *run_grant(const iron_world *w, const run *r)
{
    return (grant *)(w->s.cells + r->granted);
}

/* ---- grants.c */

typedef struct grant_request {
    const ability_def *ability;
    const record *origin; /* NULL for a direct grant */
    const item_def *from_item;
    const def *button;
    bool own_level;
    iron_fix level;
} grant_request;

/* If that origin grants it already, only the level changes. */
void grant_give(iron_world *w, const context *c, unit *u, const grant_request *request);
void grant_revoke(iron_world *w, const context *c, grant *g);
void grants_revoke_from(iron_world *w, const context *c, unit *u, const record *origin);
void grant_attach(iron_world *w, grant *g, unit *u);

/* Tells a grant that its unit has a player. */
void grant_set_avatar(iron_world *w, const context *c, grant *g);

grant *grant_oldest(const iron_world *w, const unit *u, const ability_def *ability);

/* For a walk over a unit's grants that takes each ability once a button, whatever its hooks revoke on the way. True for
 * the first such grant, which is added to `taken`. */
bool grant_take_once(iron_world *w, span *taken, const grant *g, uint32_t button);

/* With a NULL `ability`, the oldest of any. */
grant *grant_from(const iron_world *w, const unit *u, const record *origin, const ability_def *ability);

iron_fix grant_level(const iron_world *w, const grant *g);

/* What it runs as: its own ability, unless an effect replaces that. */
const ability_def *grant_runs_as(const iron_world *w, const grant *g);

/* The stage that would start, from 0. `g` may be NULL. */
uint32_t grant_stage(const iron_world *w, const grant *g, const ability_def *ability);

/* The context of an ability outside a run. It keeps the tags and params of the cause of `from`, in `cause`. */
context grant_context(const iron_world *w, const context *from, const grant *g, const ability_def *ability,
                      int64_t cause[MAX_CAUSE_WIDTH]);

/* ---- cooldowns.c */

/* Until it can start. `g` may be NULL. */
iron_tick cooldown_left(const iron_world *w, const unit *u, const grant *g, const ability_def *ability);
int64_t charges_left(const iron_world *w, const unit *u, const ability_def *ability);

/* Begins the cooldowns of a run, and opens the window of its next stage. */
void cooldowns_begin(iron_world *w, const context *c, run *r);
void cooldown_change(iron_world *w, unit *u, const cooldown_def *group, operation op, iron_fix amount);

/* ---- costs.c */

typedef struct price {
    iron_fix attributes[MAX_COSTS];
    int64_t items[MAX_COSTS];
} price;

/* Prices a stage, and says whether the unit can pay. */
bool costs_check(iron_world *w, const context *c, const grant *g, const ability_def *ability, uint32_t at_stage,
                 price *priced);
void costs_pay(iron_world *w, const context *c, run *r, const price *priced);

/* ---- activation.c */

typedef struct attempt {
    int32_t target;
    iron_fix value;
    const tag_def *while_present; /* the run is cancelled when this tag goes */
    bool silent;                  /* a refusal is not reported */
    uint32_t at_stage;            /* the checks set this */
} attempt;

/* IRON_REFUSED_ bits. `c` is the grant's context. */
uint32_t ability_check(iron_world *w, const context *c, const grant *g, const ability_def *ability, price *priced);

/* False if it was refused. */
bool ability_try(iron_world *w, const context *from, grant *g, attempt tried);

/* The same, as one level of hooks. */
void ability_trigger(iron_world *w, const context *from, grant *g, attempt tried);

/* A manual commit. */
void run_commit(iron_world *w, run *r);

/* It is refused, or cancels others, as a start in that group would. */
void run_set_group(iron_world *w, run *r, run_group group);

/* ---- triggers.c */

/* Each item has a tag's index as `extra`, and whether it was gained as `value`. Grants after `last_grant` were made
 * when the tags had already changed. */
void triggers_on_tags(iron_world *w, const context *c, unit *u, span changed, int64_t last_grant);
void triggers_on_event(iron_world *w, const context *c, unit *u, const tag_def *tag, attempt tried);
void triggers_on_grant(iron_world *w, const context *c, grant *g);

/* ---- runs.c */

context run_context(const iron_world *w, run *r);

/* NULL if there is no room. Its times are evaluated, and nothing has run. */
run *run_create(iron_world *w, const context *c, grant *g, const ability_def *ability, attempt tried);
void run_attach(iron_world *w, run *r, grant *g);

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

/* ---- animations.c */

/* It belongs to the run that holds `c`, if one does. One that `drives` ends that run with itself. */
void animation_play(iron_world *w, const context *c, unit *u, const animation_def *played, iron_fix rate, bool drives);
void animation_end(iron_world *w, animation *row, iron_ending how);

/* Its run has ended. It stops, unless the run ended naturally and was not driven by it. */
void animation_release(iron_world *w, animation *row, iron_ending how);
void animation_attach(iron_world *w, animation *row, unit *u);
iron_tick animation_due(const iron_world *w, const animation *row);
void animations_advance_due(iron_world *w);

/* ---- input.c */

void input_take(iron_world *w, const iron_frame *frame);
void input_dispatch(iron_world *w);

/* Sets the buttons that must be pressed anew. */
void input_suppress(iron_world *w, unit *u, uint32_t buttons);

/* Makes a mask of buttons from their flags. */
void input_restore(iron_world *w, int64_t *mask, const int64_t *flags);

/* The buttons that count as down for a unit. */
uint32_t input_held(const iron_world *w, const unit *u);

static inline bool input_blocked(const iron_world *w, const unit *u)
{
    return u->unready || tag_count(u, w->rules->input_blocked);
}

/* Takes the next seat from a mask of them: rising in even ticks, and falling in odd ones. */
static inline uint32_t seat_take_next(const iron_world *w, uint64_t *seats)
{
    uint32_t seat = 63 - leading_zeros(w->now % 2 == 0 ? *seats & (0 - *seats) : *seats);
    *seats &= ~(UINT64_C(1) << seat);
    return seat;
}

#endif
