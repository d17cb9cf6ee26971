#include "sim/world/effects/effects.h"

#include "sim/world/effects/execute.h"
#include "sim/world/effects/plain.h"
#include "sim/world/effects/reviews.h"
#include "sim/world/kernel/ties.h"
#include "sim/world/kernel/upcalls.h"

static list *watch_list(const iron_world *w, const effect *e)
{
    uint8_t reads = effect_def_of(w, e)->live;
    if ((reads & READS_ANYONE) || ((reads & READS_TIME) && (reads & READS_SOURCE))) {
        return &w->index->watch_anyone;
    }
    if (reads & READS_TIME) {
        return &w->index->watch_time;
    }
    return e->watched ? &((unit *)(w->s.cells + e->watched))->watchers : NULL;
}

/* `step` is 1 or UINT32_MAX. */
static void count_watcher(iron_world *w, const list *among, const effect *e, uint32_t step)
{
    if (among == &w->index->watch_anyone) {
        STORE(&w->s, w->index->anyone_watchers, w->index->anyone_watchers + step);
        STORE(&w->s, w->index->upgrades, w->index->upgrades + (effect_def_of(w, e)->is_upgrade ? step : 0));
    }
}

void effect_watch(iron_world *w, effect *e)
{
    uint8_t reads = effect_def_of(w, e)->live;
    if (!(reads & ~READS_SELF)) {
        return;
    }
    STORE(&w->s, e->watched, e->source == e->unit ? 0 : row_link_of(&w->s, unit_find(w, e->source)));
    list *among = watch_list(w, e);
    if (among) {
        list_insert(&w->s, among, e, &e->watching);
        count_watcher(w, among, e, 1);
    }
}

void effect_unwatch(iron_world *w, effect *e)
{
    list *among = watch_list(w, e);
    if (among) {
        list_remove(&w->s, among, e, &e->watching);
        count_watcher(w, among, e, UINT32_MAX);
        STORE(&w->s, e->watched, 0);
    }
}

static ALWAYS_INLINE void count_on_unit(iron_world *w, unit *u, effect *e, const effect_def *d, uint32_t step)
{
    unit_count_record(w, u, step);
    if (w->sums.are_used) {
        held_sums_follow(w, e, step == 1);
    }
    u->holding += d->holds ? step : 0;
    if (d->reacts) {
        STORE(&w->s, u->reacting, u->reacting + step);
    }
    if (d->guards) {
        STORE(&w->s, effects_on(u)->guarding, effects_on(u)->guarding + step);
    }
}

void effect_attach(iron_world *w, effect *e, unit *u)
{
    const effect_def *d = effect_def_of(w, e);
    STORE(&w->s, e->bearer, row_link_of(&w->s, u));
    list_insert(&w->s, &effects_on(u)->effects, e, &e->of_unit);
    count_on_unit(w, u, e, d, 1);
    if (d->live) {
        effect_watch(w, e);
        watches_count(w, &d->watches, 1);
    }
}

static inline iron_tick due_after(const effect *e, iron_tick through)
{
    iron_tick due = e->expires ? e->expires : TIMER_NEVER;
    if (e->period == 1) {
        return TIMER_EVERY_TICK;
    }
    if (e->period) {
        iron_tick passed = through - e->first_due;
        due = fix_min(due, passed < 0 ? e->first_due : through + e->period - passed % e->period);
    }
    return e->recheck ? fix_min(due, e->recheck) : due;
}

iron_tick effect_due(const iron_world *w, const effect *e)
{
    return due_after(e, world_timed_through(w, TABLE_EFFECT));
}

void effect_schedule(iron_world *w, effect *e)
{
    timer_set(&w->s, TABLE_EFFECT, &e->head, world_timed_through(w, TABLE_EFFECT), effect_due(w, e));
}

iron_tick effect_next_execution(const iron_world *w, const effect *e)
{
    bool unvisited = w->phase == IRON_PHASE_EFFECTS && w->visited < e->head.id;
    iron_tick behind = w->now + !unvisited - e->first_due;
    return e->first_due + (behind > 0 ? (behind + e->period - 1) / e->period * e->period : 0);
}

void effect_postpone(iron_world *w, effect *e, iron_tick delay)
{
    SET(w, e, since, e->since + delay);
    SET(w, e, expires, e->expires > 0 ? e->expires + delay : e->expires);
    SET(w, e, first_due, e->period ? effect_next_execution(w, e) + delay : 0);
    effect_schedule(w, e);
}

bool effect_condition(iron_world *w, effect *e, const formula *condition)
{
    context c = effect_context(w, e);
    c.own_tags = e;
    return holds(w, &c, condition);
}

void effect_recheck(iron_world *w, effect *e)
{
    SET(w, e, recheck, w->now + 1);
    effect_schedule(w, e);
}

bool effect_must_react(iron_world *w, effect *e)
{
    const effect_def *d = effect_def_of(w, e);
    return (d->grants.abilities.count && grants_differ_from_effect(w, e)) || e->resuming ||
           (is_live(e) && d->remove_when && effect_condition(w, e, d->remove_when));
}

NEVER_INLINE void effect_execute_now(iron_world *w, effect *e)
{
    const effect_def *d = effect_def_of(w, e);
    if (!d->is_plain || !plain_execute(w, e, d)) {
        context c = effect_context(w, e);
        effect_execute(w, &c, d, effect_bearer(w, e), &e->head);
    }
}

void effect_react(iron_world *w, effect *e)
{
    const effect_def *d = effect_def_of(w, e);
    bool resuming = e->resuming;
    e->resuming = 0;
    if (is_live(e) && d->remove_when && effect_condition(w, e, d->remove_when)) {
        effect_end(w, e, IRON_ENDED_EARLY);
        return;
    }
    context c = effect_context(w, e);
    grants_follow_effect(w, &c, e);
    if (resuming && is_live(e) && !e->inhibited && e->period && d->on_resume != RESUME_KEEP) {
        SET(w, e, first_due, effect_now(w, e) + e->period);
        effect_schedule(w, e);
        if (d->on_resume == RESUME_EXECUTE_AND_RESET) {
            effect_execute_now(w, e);
        }
    }
}

void effect_emit(iron_world *w, const context *own, iron_event_kind kind)
{
    const effect *e = (const effect *)own->instance;
    iron_event *told = event_emit_inline(w, own, kind, e->unit, name_of(w, e), e->stacks * FIX_ONE);
    told->handle = (uint32_t)e->head.id;
    told->total = e->expires ? effect_time_left(w, e) * FIX_ONE : -FIX_ONE;
}

void effect_end(iron_world *w, effect *e, iron_ending how)
{
    const effect_def *d = effect_def_of(w, e);
    unit *u = effect_bearer(w, e);
    context c = effect_context(w, e);
    iron_event *told = event_emit_inline(w, &c, IRON_EVENT_EFFECT_ENDED, e->unit, d->id.hash, e->stacks * FIX_ONE);
    told->handle = (uint32_t)e->head.id;
    told->flags = how;
    if (d->live) {
        effect_unwatch(w, e);
        watches_count(w, &d->watches, UINT32_MAX);
    }
    record_remove(&w->s, &e->head);
    if (how == IRON_ENDED_WITH_UNIT) {
        return;
    }
    bool is_plain = plain_can_settle(w, u, d);
    if (!e->inhibited && !is_plain) {
        effect_switch(w, d, u, false);
    }
    list_remove(&w->s, &effects_on(u)->effects, e, &e->of_unit);
    count_on_unit(w, u, e, d, UINT32_MAX);
    if (d->grants.abilities.count) {
        note_effect(w, e);
    }
    if (is_plain) {
        plain_settle(w, &c, e, d);
    } else {
        unit_changed(w, &c, u);
    }
    if (d->grants.abilities.count) {
        grants_follow_effect(w, &c, e);
    }
    ties_release(w, &c, &e->head, how);
    if (is_live(u)) {
        hook_run(w, &c, how == IRON_ENDED_NATURALLY ? &d->on_expire : &d->on_remove);
    }
    if (is_live(u)) {
        hook_run(w, &c, &d->on_end);
    }
}

void effect_announce_change(iron_world *w, effect *e)
{
    context c = effect_context(w, e);
    effect_emit(w, &c, IRON_EVENT_EFFECT_CHANGED);
    held_sums_forget(w, e);
    effect_note_modifiers(w, effect_def_of(w, e), effect_bearer(w, e));
    note_effect(w, e);
    unit_changed(w, &c, effect_bearer(w, e));
}

void effect_take_stacks(iron_world *w, effect *e, int64_t count)
{
    if (count >= e->stacks) {
        effect_end(w, e, IRON_ENDED_EARLY);
    } else if (count > 0) {
        SET(w, e, stacks, e->stacks - count);
        SET(w, e, lent, fix_min(e->lent, e->stacks));
        effect_announce_change(w, e);
    }
}

void effect_set_level(iron_world *w, effect *e, iron_fix level)
{
    if (e->level != level) {
        SET(w, e, level, level);
        effect_announce_change(w, e);
    }
}

static void expire(iron_world *w, effect *e)
{
    const stacking *stacked = effect_def_of(w, e)->stacking;
    if (!stacked || stacked->expire == EXPIRE_ALL || (stacked->expire == EXPIRE_ONE && e->stacks == 1)) {
        effect_end(w, e, IRON_ENDED_NATURALLY);
        return;
    }
    SET(w, e, expires, e->duration ? effect_now(w, e) + e->duration : 0);
    effect_schedule(w, e);
    if (stacked->expire == EXPIRE_ONE) {
        effect_take_stacks(w, e, 1);
    } else {
        effect_announce_change(w, e);
    }
}

void effect_set_time_left(iron_world *w, effect *e, iron_tick left)
{
    if (left == 0) {
        expire(w, e);
    } else if (left != effect_time_left(w, e)) {
        SET(w, e, expires, left < MAX_DURATION ? effect_now(w, e) + left : 0);
        effect_schedule(w, e);
        effect_announce_change(w, e);
    }
}

static ALWAYS_INLINE void visit(iron_world *w, effect *e)
{
    if (e->recheck && e->recheck <= w->now) {
        context c = effect_context(w, e);
        SET(w, e, recheck, 0);
        note_effect(w, e);
        settle(w, &c);
    }
    if (!is_live(e)) {
        return;
    }
    iron_tick passed = w->now - e->first_due;
    bool executes = e->period && passed >= 0 && (e->period == 1 || passed % e->period == 0) && !e->inhibited;
    /* Before it executes, so that the two share a division. Whatever changes its times sets its timer again. */
    if (e->period != 1 && (!e->expires || e->expires > w->now)) {
        timer_set(&w->s, TABLE_EFFECT, &e->head, w->now, due_after(e, w->now));
    }
    if (executes && !plain_execute_again(w, e)) {
        effect_execute_now(w, e);
    }
    if (e->expires && e->expires <= w->now && is_live(e)) {
        expire(w, e);
    }
}

void effects_fire_due(iron_world *w)
{
    uint32_t count = world_due(w, TABLE_EFFECT);
    for (const sortable *due = w->due, *end = due + count; due < end; due++) {
        effect *e = (effect *)(w->s.cells + due->at);
        w->visited = e->head.id;
        if (is_live(e)) {
            visit(w, e);
        }
    }
    w->visited = INT64_MAX;
}

bool effect_selected(const selector *chosen, const effect_def *d)
{
    return chosen->tag ? tags_match(&d->tags, chosen->tag) : chosen->named.def == d;
}
