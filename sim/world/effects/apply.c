#include "sim/world/effects/apply.h"

#include "sim/core/field_hash.h"
#include "sim/world/effects/cues.h"
#include "sim/world/effects/execute.h"
#include "sim/world/effects/plain.h"
#include "sim/world/effects/reviews.h"
#include "sim/world/kernel/instance_values.h"
#include "sim/world/kernel/random.h"
#include "sim/world/kernel/ties.h"
#include "sim/world/kernel/upcalls.h"

typedef struct application {
    const effect_request *request;
    const effect_def *d;
    unit *bearer;
    context c;           /* with the incoming source, level, stacks and values */
    const hit *adjusted; /* if an intercept has set the duration */
} application;

static bool refuse(iron_world *w, const application *app, iron_effect_refusal why)
{
    if (!app->request->is_retry) {
        event_emit(w, &app->c, IRON_EVENT_EFFECT_REFUSED, app->c.self, app->d->id.hash, 0)->flags = why;
    }
    return false;
}

/* A hook on the way may have ended the bearer, or what the effect was to end with. */
static bool is_orphaned(const application *app)
{
    return !is_live(app->bearer) || (app->request->tied_to && !is_live(app->request->tied_to));
}

static bool is_immune(const iron_world *w, const unit *u, const effect_def *incoming)
{
    EACH(&w->s, effect, e, effects_on(u)->effects, of_unit) {
        if (!e->inhibited && tags_match_any(&incoming->tags, &effect_def_of(w, e)->immune_to)) {
            return true;
        }
    }
    return false;
}

static bool wins_chance(iron_world *w, const context *c, const formula *chance)
{
    iron_fix odds = evaluate(w, c, chance);
    return odds >= FIX_ONE || (odds > 0 && random_in_context(w, c, 0, FIX_ONE) < odds);
}

static effect *find_stack(const iron_world *w, const application *app)
{
    EACH(&w->s, effect, e, effects_on(app->bearer)->effects, of_unit) {
        if (e->head.def == app->d->id.name && (app->d->stacking->by == STACK_BY_TARGET || e->source == app->c.source)) {
            return e;
        }
    }
    return NULL;
}

/* The tags of the instance that it would join are its own. */
static bool would_be_removed(iron_world *w, const application *app)
{
    context c = app->c;
    c.own_tags = app->d->stacking ? find_stack(w, app) : NULL;
    return holds(w, &c, app->d->remove_when);
}

static NEVER_INLINE bool passes_checks(iron_world *w, const application *app)
{
    const effect_def *d = app->d;
    if (effects_on(app->bearer)->guarding && is_immune(w, app->bearer, d)) {
        return refuse(w, app, IRON_EFFECT_IMMUNE);
    }
    if (!holds(w, &app->c, d->require)) {
        return refuse(w, app, IRON_EFFECT_REQUIRE);
    }
    if (d->remove_when && would_be_removed(w, app)) {
        return refuse(w, app, IRON_EFFECT_REMOVE_WHEN);
    }
    return !d->chance || wins_chance(w, &app->c, d->chance) || refuse(w, app, IRON_EFFECT_CHANCE);
}

static void remove_others(iron_world *w, const application *app, const effect *spared)
{
    const tag_list *removes = &app->d->removes;
    int64_t newest = last_id(w, TABLE_EFFECT);
    EACH(&w->s, effect, e, effects_on(app->bearer)->effects, of_unit) {
        const effect_def *d = effect_def_of(w, e);
        if (e != spared && e->head.id <= newest &&
            (tags_match_any(&d->tags, removes) || tags_match_any(&d->grants.tags, removes))) {
            effect_end(w, e, IRON_ENDED_EARLY);
        }
    }
}

static void execute_instant(iron_world *w, const application *app)
{
    const effect_def *d = app->d;
    event_emit_inline(w, &app->c, IRON_EVENT_EFFECT_APPLIED, app->c.self, d->id.hash, app->c.stacks * FIX_ONE);
    for (uint32_t i = 0; i < d->cues.count; i++) {
        cue_start(w, &app->c, app->c.self, &(cue_request){.tag = d->cues.at[i], .params = app->request->params});
    }
    effect_execute(w, &app->c, d, app->bearer, &app->bearer->head);
    if (d->removes.count) {
        remove_others(w, app, NULL);
    }
    if (d->on_apply.actions.count && is_live(app->bearer)) {
        hook_run_now(w, &app->c, &d->on_apply);
    }
}

static ALWAYS_INLINE void take_values(iron_world *w, const application *app, effect *e, bool with_variables)
{
    for (uint32_t i = 0; i < app->d->values.count; i++) {
        if (with_variables || app->d->values.at[i].kind != INSTANCE_VARIABLE) {
            SET(w, e, cause[w->rules->cause_width + i], app->c.values[i]);
        }
    }
}

/* The newest source, level, params and snapshots serve all stacks. */
static void take_incoming(iron_world *w, const application *app, effect *e)
{
    SET(w, e, source, app->c.source);
    SET(w, e, level, app->c.level);
    cause_store(w, &app->c, e, e->cause);
    take_values(w, app, e, false);
}

/* 0 if it is infinite. */
static inline iron_tick duration_of(iron_world *w, const application *app, const context *own)
{
    iron_tick ticks = app->adjusted ? time_to_ticks(app->adjusted->value) : evaluate_ticks(w, own, app->d->duration);
    return ticks < MAX_DURATION ? fix_max(ticks, 1) : 0;
}

static ALWAYS_INLINE void tie_stacks(iron_world *w, const application *app, effect *e, int64_t added)
{
    if (app->request->tied_to && tie_add(w, &app->c, app->request->tied_to, &e->head, app->c.stacks, 0)) {
        SET(w, e, claims, fix_min(e->claims + app->c.stacks, MAX_TICK));
        SET(w, e, lent, e->lent + added);
    }
}

static ALWAYS_INLINE void finish_lasting(iron_world *w, const application *app, effect *e, bool executes)
{
    const effect_def *d = app->d;
    if (d->reacts || d->grants.abilities.count) {
        note_effect(w, e);
    }
    unit_changed(w, &app->c, app->bearer);
    if (executes && e->period && is_live(e) && !e->inhibited) {
        effect_execute_now(w, e);
    }
    if (d->removes.count) {
        remove_others(w, app, e);
    }
    if (d->on_apply.actions.count && is_live(e)) {
        context c = effect_context(w, e);
        hook_run(w, &c, &d->on_apply);
    }
}

static inline int64_t stack_limit(iron_world *w, const application *app)
{
    return app->d->stacking ? fix_max(1, evaluate_count(w, &app->c, app->d->stacking->limit, MAX_COUNT)) : MAX_COUNT;
}

static ALWAYS_INLINE void fill_new_effect(iron_world *w, const application *app, effect *e, int64_t stacks,
                                          iron_tick now)
{
    iron_tick duration = 0;
    iron_tick expires =
        -1; /* a formula for its duration may read `remaining`: none is left yet, and 0 would be infinite */
    if (app->d->duration->op == OP_CONSTANT) {
        duration = duration_of(w, app, &app->c);
        expires = duration ? now + duration : 0;
    }
    row_filler first = filler_begin(&w->s, &e->head);
    fill_number(&first, &e->unit, app->c.self);
    fill_number(&first, &e->source, app->c.source);
    fill_number(&first, &e->level, app->c.level);
    fill_number(&first, &e->stacks, stacks);
    fill_number(&first, &e->since, now);
    fill_number(&first, &e->expires, expires);
    fill_number(&first, &e->duration, duration);
    filler_end(&first);
    if (app->c.cause != NO_CAUSE || app->c.instigator != app->c.source) {
        cause_store(w, &app->c, e, e->cause);
    }
    take_values(w, app, e, true);
}

static bool create(iron_world *w, const application *app)
{
    const effect_def *d = app->d;
    int64_t stacks = fix_min(app->c.stacks, stack_limit(w, app));
    effect *e = world_add(w, &app->c, TABLE_EFFECT, d->id.layout, d->id.name);
    if (!e) {
        return false;
    }
    iron_tick now = unit_now(w, app->bearer);
    fill_new_effect(w, app, e, stacks, now);
    effect_attach(w, e, app->bearer);
    context own = effect_context(w, e);
    if (d->duration->op != OP_CONSTANT) {
        SET(w, e, duration, duration_of(w, app, &own));
        SET(w, e, expires, e->duration ? now + e->duration : 0);
    }
    if (d->period) {
        SET(w, e, period, fix_max(1, evaluate_ticks(w, &own, d->period)));
        SET(w, e, first_due, now + e->period);
    }
    SET(w, e, inhibited, !holds(w, &own, d->ongoing));
    effect_schedule(w, e);
    tie_stacks(w, app, e, stacks);
    effect_emit(w, &own, IRON_EVENT_EFFECT_APPLIED);
    if (e->inhibited) {
        effect_emit(w, &own, IRON_EVENT_EFFECT_INHIBITED);
    } else {
        if (d->cues.count) {
            cues_start_own(w, &own, app->bearer, &d->cues);
        }
        if (plain_can_settle(w, app->bearer, d)) {
            plain_settle(w, &app->c, e, d);
        } else {
            effect_switch(w, d, app->bearer, true);
        }
    }
    finish_lasting(w, app, e, d->execute_on_apply);
    return true;
}

static void restack_duration(iron_world *w, const application *app, effect *e, const context *own)
{
    const stacking *stacked = app->d->stacking;
    SET(w, e, duration, duration_of(w, app, own));
    iron_tick left = e->duration ? e->duration : MAX_DURATION;
    if (stacked->duration == DURATION_EXTEND) {
        left += effect_time_left(w, e);
        left = stacked->max_duration ? fix_min(left, fix_max(1, evaluate_ticks(w, own, stacked->max_duration))) : left;
    }
    if (stacked->duration != DURATION_KEEP) {
        SET(w, e, expires, left < MAX_DURATION ? effect_now(w, e) + left : 0);
    }
}

static void restack_period(iron_world *w, const application *app, effect *e, const context *own)
{
    iron_tick period = fix_max(1, evaluate_ticks(w, own, app->d->period));
    if (app->d->stacking->period == PERIOD_RESET) {
        SET(w, e, first_due, effect_now(w, e) + period);
    } else if (period != e->period) {
        /* The execution that was next stays where it was. */
        SET(w, e, first_due, effect_next_execution(w, e));
    }
    SET(w, e, period, period);
}

static bool restack(iron_world *w, const application *app, effect *e, int64_t most)
{
    int64_t added = fix_max(0, fix_min(app->c.stacks, most - e->stacks));
    effect_unwatch(w, e);
    take_incoming(w, app, e);
    effect_watch(w, e);
    SET(w, e, stacks, e->stacks + added);
    context own = effect_context(w, e);
    restack_duration(w, app, e, &own);
    if (app->d->period) {
        restack_period(w, app, e, &own);
    }
    effect_schedule(w, e);
    tie_stacks(w, app, e, added);
    effect_emit(w, &own, IRON_EVENT_EFFECT_APPLIED);
    held_sums_forget(w, e);
    effect_note_modifiers(w, app->d, app->bearer);
    finish_lasting(w, app, e, app->d->stacking->execute_on_restack);
    return true;
}

/* The hook sees the incoming application, with the stacks and the variables of the instance. */
static void run_overflow(iron_world *w, const application *app, effect *e)
{
    const instance_values values = app->d->values;
    int64_t *stored = e->cause + w->rules->cause_width;
    int64_t before[MAX_INSTANCE_VALUES];
    int64_t seen[MAX_INSTANCE_VALUES];
    context c = app->c;
    c.stacks = e->stacks;
    c.instance = &e->head;
    c.values = seen;
    for (uint32_t i = 0; i < values.count; i++) {
        before[i] = seen[i] = values.at[i].kind == INSTANCE_VARIABLE ? stored[i] : app->c.values[i];
    }
    hook_run(w, &c, &app->d->on_overflow);
    for (uint32_t i = 0; i < values.count; i++) {
        if (seen[i] != before[i]) {
            set(w, e, &stored[i], seen[i]);
            note_owner(w, &e->head);
        }
    }
    settle(w, &c);
}

/* An aura of a lower level than the instance adds its stacks, and leaves the rest as it is. */
static bool join(iron_world *w, const application *app, effect *e, int64_t most)
{
    int64_t added = fix_max(0, fix_min(app->c.stacks, most - e->stacks));
    SET(w, e, stacks, e->stacks + added);
    tie_stacks(w, app, e, added);
    if (added) {
        effect_announce_change(w, e);
    }
    return true;
}

static NEVER_INLINE bool stack_or_create(iron_world *w, const application *app)
{
    const stacking *stacked = app->d->stacking;
    effect *e = stacked ? find_stack(w, app) : NULL;
    if (!e) {
        return create(w, app);
    }
    if (stacked->level == LEVEL_HIGHEST && app->request->is_aura &&
        (app->c.level < e->level || stacked->overflow != OVERFLOW_ALLOW)) {
        return app->c.level > e->level ? restack(w, app, e, stack_limit(w, app)) : join(w, app, e, stack_limit(w, app));
    }
    if (stacked->level == LEVEL_HIGHEST && app->c.level < e->level) {
        return refuse(w, app, IRON_EFFECT_LOWER_LEVEL);
    }
    int64_t most = stack_limit(w, app);
    if (e->stacks >= most && app->request->is_retry && stacked->overflow != OVERFLOW_ALLOW) {
        return false;
    }
    if (e->stacks >= most) {
        run_overflow(w, app, e);
        if (stacked->overflow == OVERFLOW_CLEAR && is_live(e)) {
            effect_end(w, e, IRON_ENDED_EARLY);
        }
        if (stacked->overflow != OVERFLOW_ALLOW || is_orphaned(app)) {
            return refuse(w, app, IRON_EFFECT_OVERFLOW);
        }
        e = find_stack(w, app);
    }
    return e ? restack(w, app, e, most) : create(w, app);
}

bool effect_apply_generally(iron_world *w, const context *c, unit *u, const effect_request *request)
{
    int64_t values[MAX_INSTANCE_VALUES];
    hit coming;
    const effect_def *d = request->applied;
    application app = {request, d, u, context_caused(c, unit_id(u), d->id.name), NULL};
    app.c.effect = d->id.name;
    app.c.level = request->level;
    app.c.stacks = request->stacks;
    app.c.values = values;
    if (d->values.count) {
        instance_values_fill(w, &app.c, &d->values, request->params, c->instance);
    }
    if ((d->has_checks || effects_on(u)->guarding) && !passes_checks(w, &app)) {
        return false;
    }
    coming.value = 0;
    if (w->rules->intercepts_effects && intercepts_run(w, &app.c, u, &d->id, d->duration, &coming)) {
        app.c.cause = coming.cause;
        app.adjusted = coming.altered ? &coming : NULL;
        if (coming.refused || is_orphaned(&app)) {
            return refuse(w, &app, IRON_EFFECT_INTERCEPTED);
        }
    }
    if (d->duration) {
        return stack_or_create(w, &app);
    }
    execute_instant(w, &app);
    return true;
}

void effect_take_over(iron_world *w, const context *c, effect *e, iron_fix level)
{
    int64_t values[MAX_INSTANCE_VALUES];
    const effect_def *d = effect_def_of(w, e);
    application app = {NULL, d, effect_bearer(w, e), context_caused(c, (int32_t)e->unit, d->id.name), NULL};
    app.c.effect = d->id.name;
    app.c.level = level;
    app.c.values = values;
    instance_values_fill(w, &app.c, &d->values, (param_list){NULL, 0}, c->instance);
    effect_unwatch(w, e);
    take_incoming(w, &app, e);
    effect_watch(w, e);
    effect_announce_change(w, e);
}

void effects_give(iron_world *w, const context *c, unit *u, const effect_list *given, record *tied_to)
{
    for (uint32_t i = 0; i < given->count && is_live(u) && (!tied_to || is_live(tied_to)); i++) {
        effect_apply(w, c, u,
                     &(effect_request){.applied = given->at[i], .level = c->level, .stacks = 1, .tied_to = tied_to});
    }
}
