#include "sim/world/abilities/animations.h"

#include "sim/world/abilities/runs.h"
#include "sim/world/abilities/section.h"
#include "sim/world/abilities/signals.h"
#include "sim/world/kernel/work.h"

static const animation_def *played_by(const iron_world *w, const animation *row)
{
    return def_of(w, IRON_KIND_ANIMATION, row);
}

static run *run_of(const iron_world *w, const animation *row)
{
    return row->run ? record_find(&w->s, TABLE_RUN, row->run) : NULL;
}

static context animation_context(const iron_world *w, const animation *row)
{
    run *r = run_of(w, row);
    return r ? run_context(w, r) : context_of_unit(w, (int32_t)row->unit, (symbol)row->head.def);
}

/* The tick in which it has played for `time`. */
static iron_tick tick_of(const animation *row, iron_tick time)
{
    if (time == 0) {
        return fix_max(row->since, 0);
    }
    return row->rate > 0 ? row->since + fix_min((time * FIX_ONE - 1) / row->rate + 1, MAX_DURATION) : TIMER_NEVER;
}

static iron_tick animation_due(const iron_world *w, const animation *row)
{
    const animation_def *played = played_by(w, row);
    return tick_of(row, row->done < played->notifies.count ? played->notifies.at[row->done].at : played->duration);
}

static void animation_attach(iron_world *w, animation *row, unit *u)
{
    STORE(&w->s, abilities_on(u)->animation, row_link_of(&w->s, row));
    world_schedule(w, &row->head, animation_due(w, row));
}

void animation_end(iron_world *w, animation *row, iron_ending how)
{
    unit *u = unit_find(w, row->unit);
    run *driven = row->drives && u ? run_of(w, row) : NULL;
    context c = animation_context(w, row);
    iron_event *told = event_emit(w, &c, IRON_EVENT_ANIMATION_ENDED, row->unit, name_of(w, row), 0);
    told->handle = (uint32_t)row->head.id;
    told->flags = how;
    record_remove(&w->s, &row->head);
    if (u) {
        STORE(&w->s, abilities_on(u)->animation, 0);
    }
    if (driven && how == IRON_ENDED_NATURALLY) {
        run_advance(w, driven);
    }
    if (is_live(driven)) {
        run_end(w, driven, how);
    }
}

void animation_release(iron_world *w, animation *row, iron_ending how)
{
    if (row->drives || how != IRON_ENDED_NATURALLY) {
        animation_end(w, row, IRON_ENDED_EARLY);
    }
}

static void advance(iron_world *w, animation *row)
{
    const animation_def *played = played_by(w, row);
    while (is_live(row) && animation_due(w, row) <= w->now) {
        if (row->done >= played->notifies.count) {
            animation_end(w, row, IRON_ENDED_NATURALLY);
            return;
        }
        const animation_notify *reached = &played->notifies.at[row->done];
        context c = animation_context(w, row);
        SET(w, row, done, row->done + 1);
        if (work_spend(w, &c) && nesting_enter(w, &c)) {
            signal_send(w, &c, unit_find(w, row->unit), reached->event, reached->value, 0);
            w->nesting--;
        }
    }
    if (is_live(row)) {
        world_schedule(w, &row->head, animation_due(w, row));
    }
}

void animation_play(iron_world *w, const context *c, unit *u, const animation_def *played, iron_fix rate, bool drives)
{
    run *r =
        is_in(w, c->instance, TABLE_RUN) && is_live(c->instance) && c->self == u->head.id ? (run *)c->instance : NULL;
    animation *earlier = row_at(&w->s, abilities_on(u)->animation);
    if (earlier) {
        /* A run that plays another animation is driven by that one from now on. */
        if (r && earlier->run == r->head.id && earlier->drives) {
            drives = true;
            SET(w, earlier, drives, 0);
        }
        animation_end(w, earlier, IRON_ENDED_EARLY);
    }
    animation *row = is_live(u) && !abilities_on(u)->animation && (!r || is_live(r))
                         ? world_add(w, c, TABLE_ANIMATION, 0, played->id.name)
                         : NULL;
    if (!row) {
        if (drives && is_live(r)) {
            run_end(w, r, IRON_ENDED_EARLY);
        }
        return;
    }
    SET(w, row, unit, u->head.id);
    SET(w, row, run, r ? r->head.id : 0);
    SET(w, row, drives, drives);
    SET(w, row, rate, fix_max(0, rate));
    SET(w, row, since, unit_now(w, u));
    animation_attach(w, row, u);
    event_emit(w, c, IRON_EVENT_ANIMATION_STARTED, u->head.id, played->id.hash, row->rate)->handle =
        (uint32_t)row->head.id;
    advance(w, row);
}

void animations_advance_due(iron_world *w)
{
    uint32_t count = world_due(w, TABLE_ANIMATION);
    for (uint32_t i = 0; i < count; i++) {
        advance(w, row_at(&w->s, w->due[i].at));
    }
}

static const field_def ANIMATION_FIELDS[] = {
    DEFINITION_FIELD("animation", IRON_KIND_ANIMATION),
    FIELD(animation, unit, HOLDS_UNIT),
    FIELD(animation, run, HOLDS_SERIAL),
    FIELD(animation, drives, HOLDS_FLAG),
    FIELD(animation, rate, HOLDS_NUMBER),
    FIELD(animation, since, HOLDS_TICK),
    FIELD(animation, done, HOLDS_WITHIN(0, MAX_COUNT)),
    END_OF_FIELDS,
};

static uint32_t capacity_of(const iron_rules *rules, uint32_t limit_value)
{
    return rules->defs[IRON_KIND_ANIMATION].count ? limit_value : 0;
}

static bool restore_animation(iron_world *w, record *row)
{
    animation *played = (animation *)row;
    unit *u = unit_find(w, played->unit);
    if (!u || abilities_on(u)->animation || played->since < 0) {
        return false;
    }
    animation_attach(w, played, u);
    return true;
}

static iron_tick due_of(const iron_world *w, const record *row)
{
    return animation_due(w, (const animation *)row);
}

static uint64_t digest_animation(const iron_world *w, const unit *u)
{
    (void)w;
    return abilities_on(u)->animation;
}

static void end_animation(iron_world *w, unit *u)
{
    if (abilities_on(u)->animation) {
        animation_end(w, row_at(&w->s, abilities_on(u)->animation), IRON_ENDED_WITH_UNIT);
    }
}

static void postpone(iron_world *w, unit *u, iron_tick delay)
{
    animation *row = row_at(&w->s, abilities_on(u)->animation);
    if (row) {
        SET(w, row, since, row->since + delay);
        world_schedule(w, &row->head, animation_due(w, row));
    }
}

const record_kind ANIMATION_KIND = {
    .table = TABLE_ANIMATION,
    .name = "animation",
    .width = WIDTH_OF(animation),
    .fields = ANIMATION_FIELDS,
    .limit = LIMIT_RUNS,
    .capacity = capacity_of,
    .restore = restore_animation,
    .due = due_of,
    .digest_on_unit = digest_animation,
    .postpone = postpone,
    .end_with_unit = end_animation,
};
