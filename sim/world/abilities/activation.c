#include "sim/world/abilities/activation.h"

#include "sim/world/abilities/animations.h"
#include "sim/world/abilities/cooldowns.h"
#include "sim/world/abilities/refusals.h"
#include "sim/world/abilities/section.h"
#include "sim/world/attributes/tags.h"
#include "sim/world/effects/cues.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/kernel/work.h"

static bool row_applies(const relationship *row, const unit *u)
{
    return !row->set || row->set->name == abilities_on(u)->relationships;
}

/* Whether the `blocks`, or the `cancels`, of an ability and its relationships name one of the other's tags. */
static bool opposes(const unit *u, const ability_def *ability, bool cancels, const ability_def *other)
{
    for (uint32_t i = 0; i < ability->relationships.count; i++) {
        const relationship *row = ability->relationships.at[i];
        if (row_applies(row, u) && tags_match_any(&other->tags, cancels ? &row->cancels : &row->blocks)) {
            return true;
        }
    }
    return tags_match_any(&other->tags, cancels ? &ability->cancels : &ability->blocks);
}

static bool yields(const iron_world *w, const run *r, const ability_def *newcomer)
{
    const run_phase *phase = run_phase_of(w, r);
    return phase && tags_match_any(&newcomer->tags, &phase->yields_to);
}

static bool group_refuses(const iron_world *w, const run *r, const ability_def *newcomer)
{
    int32_t priority = ability_of(w, r)->priority;
    return (r->group == GROUP_BLOCKING && newcomer->priority <= priority) ||
           (r->group == GROUP_REPLACEABLE && newcomer->priority < priority);
}

static uint32_t check_against_runs(const iron_world *w, const unit *u, const ability_def *ability)
{
    uint32_t reasons = 0;
    EACH(&w->s, run, r, abilities_on(u)->runs, of_unit) {
        if (yields(w, r, ability)) {
            continue;
        }
        reasons |= ability->group != GROUP_INDEPENDENT && group_refuses(w, r, ability) ? IRON_REFUSED_GROUP : 0;
        reasons |= r->owning && opposes(u, ability_of(w, r), false, ability) ? IRON_REFUSED_BLOCKED : 0;
        reasons |= r->head.def == ability->id.name && ability->when_active == WHEN_REFUSE ? IRON_REFUSED_ACTIVE : 0;
    }
    return reasons;
}

static ALWAYS_INLINE uint32_t check_payment(iron_world *w, const context *c, const grant *g, const ability_def *ability,
                                            uint32_t at_stage, price *priced)
{
    uint32_t reasons = cooldown_left(w, grant_owner(w, g), g, ability) > 0 ? IRON_REFUSED_COOLDOWN : 0;
    bool is_free = !g->item && !ability->stages.at[at_stage].cost.count && !ability->item_cost.count &&
                   !ability->custom_costs.count;
    return reasons | (is_free || costs_check(w, c, g, ability, at_stage, priced) ? 0 : IRON_REFUSED_COST);
}

vec2 aim_in_context(const iron_world *w, const context *c)
{
    const run *r = (const run *)c->instance;
    return is_in(w, r, TABLE_RUN) ? (vec2){r->aim_x, r->aim_y} : w->aim;
}

static NEVER_INLINE uint32_t check_aim(iron_world *w, const context *c, const unit *u, const ability_def *ability,
                                       attempt *tried)
{
    const unit *aimed_at = unit_find(w, tried->target);
    aimed_at = aimed_at && aimed_at->placed ? aimed_at : u;
    w->aim = tried->aim = tried->is_aimed ? tried->aim : (vec2){aimed_at->x, aimed_at->y};
    if (!ability->range) {
        return 0;
    }
    tried->range = evaluate(w, c, ability->range);
    return unit_reaches(w, u, tried->target, tried->is_aimed ? &tried->aim : NULL, tried->range) ? 0
                                                                                                 : IRON_REFUSED_RANGE;
}

uint32_t ability_check(iron_world *w, const context *c, const grant *g, const ability_def *ability, attempt *tried,
                       price *priced)
{
    const unit *u = grant_owner(w, g);
    uint32_t reasons = is_revision_1(w->rules) ? 0 : check_aim(w, c, u, ability, tried);
    reasons |= check_against_runs(w, u, ability);
    reasons |= check_payment(w, c, g, ability, grant_stage(w, g, ability), priced);
    reasons |= holds(w, c, ability->require) ? 0 : IRON_REFUSED_TAGS;
    for (uint32_t i = 0; i < ability->relationships.count; i++) {
        const relationship *row = ability->relationships.at[i];
        reasons |= !row_applies(row, u) || holds(w, c, row->require) ? 0 : IRON_REFUSED_TAGS;
    }
    return reasons | (holds(w, c, ability->condition) ? 0 : IRON_REFUSED_CONDITION);
}

static void report_failure(iron_world *w, context c, uint32_t reasons, const checked_payment *payment)
{
    const ability_def *ability = payment->ability;
    refusal_report(w, event_emit(w, &c, IRON_EVENT_ABILITY_FAILED, c.self, ability->id.hash, 0), reasons, payment);
    c.value = reasons * FIX_ONE;
    hook_run(w, &c, &ability->on_fail);
}

static void commit(iron_world *w, run *r, const price *priced)
{
    context c = run_context(w, r);
    SET(w, r, committed, 1);
    run_emit(w, r, IRON_EVENT_ABILITY_COMMITTED, 0);
    cooldowns_begin(w, &c, r);
    settle(w, &c);
    costs_pay(w, &c, r, priced);
}

void run_commit(iron_world *w, run *r)
{
    price priced;
    context c = run_context(w, r);
    if (r->committed) {
        return;
    }
    uint32_t reasons = check_payment(w, &c, run_grant(w, r), ability_of(w, r), (uint32_t)r->stage, &priced);
    if (!reasons) {
        commit(w, r, &priced);
        return;
    }
    c.stops_with_run = false;
    report_failure(w, c, reasons, &(checked_payment){run_grant(w, r), ability_of(w, r), (uint32_t)r->stage, &priced});
    if (is_live(r)) {
        run_end(w, r, IRON_ENDED_EARLY);
    }
}

static void claim_group(iron_world *w, run *r)
{
    const ability_def *ability = ability_of(w, r);
    int64_t newest = last_id(w, TABLE_RUN);
    EACH(&w->s, run, other, abilities_on(run_owner(w, r))->runs, of_unit) {
        bool displaced =
            r->group != GROUP_INDEPENDENT && other->group != GROUP_INDEPENDENT && !group_refuses(w, other, ability);
        if (other != r && other->head.id <= newest && is_live(r) &&
            (displaced || (!r->owning && yields(w, other, ability)))) {
            run_end(w, other, IRON_ENDED_EARLY);
        }
    }
}

void run_set_group(iron_world *w, run *r, run_group group)
{
    EACH(&w->s, run, other, abilities_on(run_owner(w, r))->runs, of_unit) {
        if (other != r && group != GROUP_INDEPENDENT && group_refuses(w, other, ability_of(w, r))) {
            refusal_report(w, run_emit(w, r, IRON_EVENT_ABILITY_FAILED, 0), IRON_REFUSED_GROUP, NULL);
            return;
        }
    }
    SET(w, r, group, group);
    claim_group(w, r);
}

static void cancel_others(iron_world *w, run *r)
{
    const unit *u = run_owner(w, r);
    int64_t newest = last_id(w, TABLE_RUN);
    EACH(&w->s, run, other, abilities_on(u)->runs, of_unit) {
        const ability_def *theirs = ability_of(w, other);
        if (other != r && other->head.id <= newest && is_live(r) && theirs->cancellable &&
            opposes(u, ability_of(w, r), true, theirs)) {
            run_end(w, other, IRON_ENDED_EARLY);
        }
    }
}

static void start(iron_world *w, run *r, const price *priced)
{
    const ability_def *ability = ability_of(w, r);
    const stage *begun = &ability->stages.at[r->stage];
    unit *u = run_owner(w, r);
    context c = run_context(w, r);
    run_emit(w, r, IRON_EVENT_ABILITY_STARTED, (r->stage + 1) * FIX_ONE);
    unit_changed(w, &c, u);
    if (ability->commit == COMMIT_AUTO && is_live(r) && !r->committed) {
        commit(w, r, priced);
    }
    claim_group(w, r);
    if (!is_live(r)) {
        return;
    }
    STORE(&w->s, r->owning, 1);
    cues_start_own(w, &c, u, &ability->cues);
    tags_hold(w, u, &ability->owns, 1);
    settle(w, &c);
    cancel_others(w, r);
    hook_run(w, &c, &ability->common.on_start);
    hook_run(w, &c, &begun->on_start);
    STORE(&w->s, r->advancing, 0);
    run_advance(w, r);
    if (begun->animation && is_live(r)) {
        animation_play(w, &c, u, begun->animation, evaluate_or(w, &c, ability->rate, FIX_ONE), !begun->duration);
    }
}

/* Ends, without cancelling, the runs that a restart or a toggle replaces. */
static void end_earlier_runs(iron_world *w, const unit *u, const ability_def *ability)
{
    int64_t newest = last_id(w, TABLE_RUN);
    EACH(&w->s, run, r, abilities_on(u)->runs, of_unit) {
        if (r->head.def != ability->id.name || r->head.id > newest) {
            continue;
        }
        if (ability->when_active == WHEN_RESTART) {
            context c = run_context(w, r);
            run_emit(w, r, IRON_EVENT_ABILITY_RETRIGGERED, 0);
            hook_run(w, &c, &ability->on_retrigger);
        }
        if (is_live(r)) {
            run_end(w, r, IRON_ENDED_NATURALLY);
        }
    }
}

bool ability_try(iron_world *w, const context *from, grant *g, attempt tried)
{
    int64_t cause[MAX_CAUSE_WIDTH];
    price priced;
    const ability_def *ability = grant_runs_as(w, g);
    const unit *u = grant_owner(w, g);
    if (ability->when_active == WHEN_TOGGLE && runs_count(w, u, ability) > 0) {
        end_earlier_runs(w, u, ability);
        return true;
    }
    context c = grant_context(w, from, g, ability, cause);
    c.target = tried.target;
    c.value = tried.value;
    uint32_t reasons = ability_check(w, &c, g, ability, &tried, &priced);
    if ((reasons & IRON_REFUSED_RANGE) && ability->approach && !tried.has_approached &&
        unit_approach(w, &c, g, &tried)) {
        return true;
    }
    if (reasons) {
        if (!tried.silent) {
            report_failure(w, c, reasons, &(checked_payment){g, ability, grant_stage(w, g, ability), &priced});
        }
        return false;
    }
    if (ability->approach && (tried.is_aimed || tried.target)) { /* an approach that has no way to go */
        unit_give_up_approach(w, grant_owner(w, g));
    }
    tried.at_stage = grant_stage(w, g, ability);
    event_emit(w, &c, IRON_EVENT_ABILITY_CHECKED, g->unit, ability->id.hash, 0);
    if (ability->when_active == WHEN_RESTART) {
        end_earlier_runs(w, u, ability);
    }
    bool is_wanted = is_live(g) && (!tried.while_present || tag_count(u, tried.while_present));
    run *r = is_wanted ? run_create(w, &c, g, ability, tried) : NULL;
    if (r) {
        start(w, r, &priced);
    }
    return r != NULL;
}

void ability_trigger(iron_world *w, const context *from, grant *g, attempt tried)
{
    context blamed = *from;
    blamed.rule = (symbol)g->head.def;
    /* The table of runs bounds how many start in a tick, so they are work only where their checks are slow. */
    if (hook_enter(w, &blamed, grant_owner(w, g)->record_count >= RECORDS_PER_WORK)) {
        ability_try(w, from, g, tried);
        w->hook_depth--;
    }
}
