#include "sim/world/abilities/runs.h"

#include "sim/world/abilities/animations.h"
#include "sim/world/abilities/section.h"
#include "sim/world/attributes/tags.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/instance_values.h"
#include "sim/world/kernel/ties.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/kernel/work.h"

context run_context(const iron_world *w, run *r)
{
    context c = {.self = (int32_t)r->unit,
                 .target = (int32_t)r->target,
                 .rule = (symbol)r->head.def,
                 .level = r->level,
                 .value = r->value,
                 .stacks = 1,
                 .stops_with_run = true};
    context_take_cause(&c, r->unit, r->cause);
    context_take_instance(w, &c, &r->head, r->cause);
    return c;
}

iron_event *run_emit(iron_world *w, run *r, iron_event_kind kind, iron_fix value)
{
    context c = run_context(w, r);
    iron_event *told = event_emit(w, &c, kind, r->unit, name_of(w, r), value);
    told->handle = (uint32_t)r->head.id;
    return told;
}

uint32_t runs_count(const iron_world *w, const unit *u, const ability_def *ability)
{
    uint32_t count = 0;
    EACH(&w->s, run, r, abilities_on(u)->runs, of_unit) {
        count += r->head.def == ability->id.name;
    }
    return count;
}

const run_phase *run_phase_of(const iron_world *w, const run *r)
{
    const ability_def *ability = ability_of(w, r);
    for (uint32_t i = 0; r->phase && i < ability->phases.count; i++) {
        if (ability->phases.at[i].name == r->phase) {
            return &ability->phases.at[i];
        }
    }
    return NULL;
}

static const stage *stage_of(const iron_world *w, const run *r)
{
    return &ability_of(w, r)->stages.at[r->stage];
}

/* A run with a rate adds to its clock in every tick. Any other only remembers when the clock was last right. */
iron_fix run_time(const iron_world *w, const run *r)
{
    return r->waiting || ability_of(w, r)->rate ? r->clock : fix_add(r->clock, fix_from_int(run_now(w, r) - r->since));
}

static iron_tick entry_time(const iron_world *w, const run *r, const timed_action *listed)
{
    return listed->number ? r->cause[w->rules->cause_width + listed->number - 1] : listed->tick;
}

/* The number, from 1, of the entry after the last that ran: by time, and then as written. 0 if there is none. */
static uint32_t next_entry(const iron_world *w, const run *r)
{
    const stage *current = stage_of(w, r);
    const timed_action *entries = current->entries.at;
    uint32_t next = 0;
    if (current->sorted) {
        next = r->done < current->entries.count ? (uint32_t)r->done + 1 : 0;
    }
    iron_tick last = r->done && !current->sorted ? entry_time(w, r, &entries[r->done - 1]) : -2;
    for (uint32_t i = 0; !current->sorted && i < current->entries.count; i++) {
        iron_tick time = entry_time(w, r, &entries[i]);
        if ((time > last || (time == last && i >= r->done)) && (!next || time < entry_time(w, r, &entries[next - 1]))) {
            next = i + 1;
        }
    }
    return next && (r->duration < 0 || entry_time(w, r, &entries[next - 1]) <= r->duration) ? next : 0;
}

iron_tick run_due(const iron_world *w, const run *r)
{
    if (r->waiting) {
        return r->wait_until ? r->wait_until : TIMER_NEVER;
    }
    if (ability_of(w, r)->rate) {
        return TIMER_EVERY_TICK;
    }
    uint32_t next = next_entry(w, r);
    if (!next && r->duration == ENDLESS) {
        return TIMER_NEVER;
    }
    iron_tick time = next ? entry_time(w, r, &stage_of(w, r)->entries.at[next - 1]) : r->duration;
    return fix_max(run_owner(w, r)->thaw / MOMENTS_PER_TICK, r->since + time - r->clock / FIX_ONE);
}

void run_attach(iron_world *w, run *r, grant *g)
{
    STORE(&w->s, r->owner, g->owner);
    r->granted = row_link_of(&w->s, g);
    unit *u = grant_owner(w, g);
    list_insert(&w->s, &abilities_on(u)->runs, r, &r->of_unit);
    unit_count_record(w, u, 1);
}

static void evaluate_times(iron_world *w, run *r)
{
    const stage *begun = stage_of(w, r);
    context c = run_context(w, r);
    iron_tick duration = evaluate_ticks(w, &c, begun->duration);
    if (!begun->duration) {
        duration = begun->animation ? ENDLESS : UNTIMED;
    }
    SET(w, r, duration, duration < MAX_DURATION ? duration : ENDLESS);
    for (uint32_t i = 0; !begun->sorted && i < begun->entries.count; i++) {
        const timed_action *listed = &begun->entries.at[i];
        if (listed->number) {
            set(w, r, &c.values[listed->number - 1], evaluate_ticks(w, &c, listed->at));
        }
    }
}

run *run_create(iron_world *w, const context *c, grant *g, const ability_def *ability, attempt tried)
{
    run *r = world_add(w, c, TABLE_RUN, ability->id.layout, ability->id.name);
    if (!r) {
        return NULL;
    }
    SET(w, r, unit, g->unit);
    SET(w, r, grant, g->head.id);
    SET(w, r, level, c->level);
    SET(w, r, target, tried.target);
    SET(w, r, value, tried.value);
    SET(w, r, aim_x, tried.aim.x);
    SET(w, r, aim_y, tried.aim.y);
    SET(w, r, stage, tried.at_stage);
    SET(w, r, group, ability->group);
    SET(w, r, trigger, tried.while_present ? tried.while_present->id.name : 0);
    SET(w, r, since, unit_now(w, grant_owner(w, g)));
    SET(w, r, clock, ability->rate && g->carry_tick == w->now ? g->carry : 0);
    SET(w, g, carry, 0);
    SET(w, g, carry_tick, 0);
    cause_store(w, c, r, r->cause);
    SET(w, r, cause[CAUSE_CAST], r->head.id);
    run_attach(w, r, g);
    STORE(&w->s, r->advancing, 1);
    instance_values_store(w, run_context(w, r), &ability->values, (param_list){NULL, 0}, NULL);
    evaluate_times(w, r);
    return r;
}

static void run_due_entries(iron_world *w, run *r)
{
    const timeline *entries = &stage_of(w, r)->entries;
    bool told = false;
    for (uint32_t next = next_entry(w, r); next && is_live(r) && !r->waiting && run_now(w, r) == w->now;
         next = next_entry(w, r)) {
        if (fix_from_int(entry_time(w, r, &entries->at[next - 1])) > run_time(w, r)) {
            return;
        }
        context c = run_context(w, r);
        SET(w, r, done, next);
        if (!told) {
            told = run_emit(w, r, IRON_EVENT_ABILITY_EXECUTED, run_time(w, r)) != NULL;
        }
        actions_run(w, &c, &entries->at[next - 1].run, NULL, 0);
    }
}

/* What a fast run has gone past its end by is kept for one that starts in the same tick, so attack speed is smooth. */
static void finish(iron_world *w, run *r)
{
    iron_tick length = r->duration;
    if (length == UNTIMED) {
        length = r->done ? entry_time(w, r, &stage_of(w, r)->entries.at[r->done - 1]) : 0;
    }
    iron_fix over = fix_sub(r->clock, fix_from_int(length));
    if (ability_of(w, r)->rate && over > 0 && length > 0) {
        SET(w, run_grant(w, r), carry, fix_min(over, fix_from_int(length) - 1));
        SET(w, run_grant(w, r), carry_tick, w->now);
    }
    run_end(w, r, IRON_ENDED_NATURALLY);
}

void run_advance(iron_world *w, run *r)
{
    if (r->advancing || !is_live(r)) {
        return;
    }
    STORE(&w->s, r->advancing, 1);
    run_due_entries(w, r);
    r->advancing = 0;
    if (!is_live(r)) {
        return;
    }
    bool over =
        r->duration == UNTIMED ? !next_entry(w, r) : r->duration >= 0 && run_time(w, r) >= fix_from_int(r->duration);
    if (over && !r->waiting && run_now(w, r) == w->now) {
        finish(w, r);
    } else {
        world_schedule(w, &r->head, run_due(w, r));
    }
}

void run_enter_phase(iron_world *w, run *r, symbol phase)
{
    context c = run_context(w, r);
    const run_phase *left = run_phase_of(w, r);
    if (left) {
        tags_hold(w, run_owner(w, r), &left->owns, -1);
    }
    SET(w, r, phase, phase);
    tags_hold(w, run_owner(w, r), &run_phase_of(w, r)->owns, 1);
    run_emit(w, r, IRON_EVENT_ABILITY_PHASE, 0)->name = symbol_hash(w->rules, phase);
    settle(w, &c);
}

void run_pause(iron_world *w, run *r, symbol awaited, iron_tick timeout)
{
    SET(w, r, clock, run_time(w, r));
    SET(w, r, held, run_is_holding(w, r) ? run_now(w, r) - r->held : r->held);
    SET(w, r, waiting, awaited);
    SET(w, r, held, run_is_holding(w, r) ? run_now(w, r) : r->held);
    SET(w, r, wait_until, timeout < MAX_DURATION ? run_now(w, r) + timeout : 0);
    world_schedule(w, &r->head, run_due(w, r));
}

void run_resume(iron_world *w, run *r, bool timed_out)
{
    SET(w, r, held, run_is_holding(w, r) ? run_now(w, r) - r->held : r->held);
    SET(w, r, waiting, 0);
    SET(w, r, wait_until, 0);
    SET(w, r, timed_out, timed_out);
    SET(w, r, since, run_now(w, r));
    run_advance(w, r);
}

void run_postpone(iron_world *w, run *r, iron_tick delay)
{
    /* One with a rate adds to its clock in each tick after `since`, and may not have done so in this one yet. */
    bool is_counted = w->phase > IRON_PHASE_RUNS || (w->phase == IRON_PHASE_RUNS && w->visited >= r->head.id);
    SET(w, r, since, (ability_of(w, r)->rate ? fix_max(r->since, w->now - !is_counted) : r->since) + delay);
    SET(w, r, wait_until, r->wait_until ? r->wait_until + delay : 0);
    SET(w, r, held, run_is_holding(w, r) ? r->held + delay : r->held);
    world_schedule(w, &r->head, run_due(w, r));
}

static void release_tags(iron_world *w, const run *r)
{
    const run_phase *phase = run_phase_of(w, r);
    if (r->owning) {
        tags_hold(w, run_owner(w, r), &ability_of(w, r)->owns, -1);
    }
    if (phase) {
        tags_hold(w, run_owner(w, r), &phase->owns, -1);
    }
}

void run_end(iron_world *w, run *r, iron_ending how)
{
    const ability_def *ability = ability_of(w, r);
    unit *u = run_owner(w, r);
    animation *playing = row_at(&w->s, abilities_on(u)->animation);
    context c = run_context(w, r);
    c.stops_with_run = false;
    if (how == IRON_ENDED_EARLY) {
        run_emit(w, r, IRON_EVENT_ABILITY_CANCELLED, 0);
    }
    run_emit(w, r, IRON_EVENT_ABILITY_ENDED, 0)->flags = how;
    record_remove(&w->s, &r->head);
    if (how == IRON_ENDED_WITH_UNIT) {
        return;
    }
    list_remove(&w->s, &abilities_on(u)->runs, r, &r->of_unit);
    unit_count_record(w, u, UINT32_MAX);
    if (playing && playing->run == r->head.id) {
        animation_release(w, playing, how);
    }
    release_tags(w, r);
    unit_changed(w, &c, u);
    ties_release(w, &c, &r->head, how);
    if (how == IRON_ENDED_EARLY && is_live(u)) {
        hook_run(w, &c, &ability->on_cancel);
    }
    if (is_live(u)) {
        hook_run(w, &c, &ability->on_end);
    }
    if (r->committed && (r->cause[CAUSE_ITEM] || ability->item_cost.count)) {
        slots_after_run(w, &c, r);
    }
}

static void visit(iron_world *w, run *r)
{
    const formula *rate = ability_of(w, r)->rate;
    if (r->waiting && r->wait_until && r->wait_until <= w->now) {
        run_resume(w, r, true);
        return;
    }
    if (rate && !r->waiting && r->since < w->now) {
        context c = run_context(w, r);
        SET(w, r, clock, fix_add(r->clock, fix_max(0, evaluate(w, &c, rate))));
    }
    run_advance(w, r);
}

void runs_advance_due(iron_world *w)
{
    uint32_t count = world_due(w, TABLE_RUN);
    for (uint32_t i = 0; i < count; i++) {
        run *r = row_at(&w->s, w->due[i].at);
        w->visited = r->head.id;
        if (is_live(r)) {
            visit(w, r);
        }
    }
    w->visited = INT64_MAX;
}
