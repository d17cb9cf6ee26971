#include "sim/world/abilities/verbs.h"

#include "sim/world/abilities/activation.h"
#include "sim/world/abilities/animations.h"
#include "sim/world/abilities/cooldowns.h"
#include "sim/world/abilities/input.h"
#include "sim/world/abilities/refusals.h"
#include "sim/world/abilities/section.h"
#include "sim/world/abilities/signals.h"
#include "sim/world/kernel/upcalls.h"

void verb_grant(iron_world *w, const context *c, const action *done, unit *u)
{
    const grant_action *a = (const grant_action *)done;
    grant_request request = {.ability = a->granted.def, .own_level = a->level != NULL};
    request.level = evaluate_or(w, c, a->level, 0);
    grant_give(w, c, u, &request);
}

void verb_revoke(iron_world *w, const context *c, const action *done, unit *u)
{
    const object_action *a = (const object_action *)done;
    grant *g = grant_from(w, u, NULL, a->object.named.def);
    if (g) {
        grant_revoke(w, c, g);
    }
}

static grant *grant_of_slot(const iron_world *w, const unit *u, const def *slot)
{
    const record *row = slot_record(w, u, slot->name);
    return row ? grant_from(w, u, row, NULL) : NULL;
}

static void report_not_granted(iron_world *w, const context *c, const unit *u, const def *asked)
{
    iron_event *failed = event_emit(w, c, IRON_EVENT_ABILITY_FAILED, u->head.id, asked->hash, 0);
    refusal_report(w, failed, IRON_REFUSED_NOT_GRANTED, NULL);
}

void verb_activate(iron_world *w, const context *c, const action *done, unit *u)
{
    const activate_action *a = (const activate_action *)done;
    attempt tried = {.target = a->target ? evaluate_unit(w, c, a->target) : 0};
    if (a->aim && !(tried.is_aimed = aim_resolve(w, c, a->aim, u, &tried.aim))) {
        return;
    }
    int64_t newest = last_id(w, TABLE_GRANT);
    if (a->tried.tag) {
        span taken = span_begin(w);
        EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
            const ability_def *ability = ability_of(w, g);
            if (g->head.id <= newest && tags_match(&ability->tags, a->tried.tag) && grant_take_once(w, &taken, g, 0)) {
                ability_try(w, c, g, tried);
            }
        }
        span_drop(w, taken);
        return;
    }
    const def *asked = a->tried.slot ? a->tried.slot : a->tried.named.def;
    grant *g = a->tried.slot ? grant_of_slot(w, u, asked) : grant_oldest(w, u, (const ability_def *)asked);
    if (g) {
        ability_try(w, c, g, tried);
    } else {
        report_not_granted(w, c, u, asked);
    }
}

static bool run_selected(const iron_world *w, const selector *chosen, const run *r)
{
    if (chosen->tag) {
        return tags_match(&ability_of(w, r)->tags, chosen->tag);
    }
    if (chosen->slot) {
        return run_grant(w, r) == grant_of_slot(w, run_owner(w, r), chosen->slot);
    }
    return ability_of(w, r) == chosen->named.def;
}

void verb_cancel(iron_world *w, const context *c, const action *done, unit *u)
{
    const object_action *a = (const object_action *)done;
    int64_t newest = last_id(w, TABLE_RUN);
    (void)c;
    EACH(&w->s, run, r, abilities_on(u)->runs, of_unit) {
        if (r->head.id <= newest && run_selected(w, &a->object, r)) {
            run_end(w, r, IRON_ENDED_EARLY);
        }
    }
}

static bool is_tagged_member(const ability_def *ability, const cooldown_def *group, const tag_def *tag)
{
    return ability->cooldown_group == group && tags_match(&ability->tags, tag);
}

/* An ability's own cooldown outlives its grant. Any ability may name a group, so only the unit's speak for one. */
static bool group_selected(const iron_world *w, const unit *u, const cooldown_def *group, const tag_def *tag)
{
    const ability_def *sole = rules_def(w->rules, IRON_KIND_ABILITY, group->id.name);
    if (sole && sole->cooldown_group == group) {
        return tags_match(&sole->tags, tag);
    }
    EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
        if (is_tagged_member(ability_of(w, g), group, tag) || is_tagged_member(grant_runs_as(w, g), group, tag)) {
            return true;
        }
    }
    return false;
}

void verb_change_cooldown(iron_world *w, const context *c, const action *done, unit *u)
{
    const edit_action *a = (const edit_action *)done;
    const def_list *groups = &w->rules->defs[KIND_COOLDOWN];
    const grant *slotted = a->object.slot ? grant_of_slot(w, u, a->object.slot) : NULL;
    const ability_def *ability = slotted ? ability_of(w, slotted) : a->object.named.def;
    const cooldown_def *named = ability ? ability->cooldown_group : a->object.group;
    iron_fix amount = evaluate(w, c, a->change.amount);
    if (named) {
        cooldown_change(w, u, named, a->change.op, amount);
    }
    /* By tag it changes only those that are running: to begin one would depend on abilities that the unit never had. */
    for (uint32_t i = 0; a->object.tag && i < groups->count; i++) {
        const cooldown_def *group = (const cooldown_def *)groups->at[i];
        if (*row_cell(u, group->id.column) > w->now && group_selected(w, u, group, a->object.tag)) {
            cooldown_change(w, u, group, a->change.op, amount);
        }
    }
    settle(w, c);
}

static run *own_run(const iron_world *w, const context *c)
{
    return is_live(c->instance) && is_in(w, c->instance, TABLE_RUN) ? (run *)c->instance : NULL;
}

void verb_commit(iron_world *w, const context *c, const action *a, unit *u)
{
    (void)a;
    (void)u;
    if (own_run(w, c)) {
        run_commit(w, own_run(w, c));
    }
}

void verb_wait(iron_world *w, const context *c, const action *done, unit *u)
{
    const wait_action *a = (const wait_action *)done;
    const tag_def *tag = a->tag.def;
    (void)u;
    if (own_run(w, c)) {
        run_pause(w, own_run(w, c), tag->id.name,
                  a->timeout ? fix_max(1, evaluate_ticks(w, c, a->timeout)) : MAX_DURATION);
    }
}

void verb_hold(iron_world *w, const context *c, const action *done, unit *u)
{
    const formula_action *a = (const formula_action *)done;
    run *r = own_run(w, c);
    (void)u;
    if (!r || run_is_holding(w, r)) {
        return;
    }
    iron_tick most = evaluate_ticks(w, c, a->value);
    if (most > 0 && (run_grant(w, r)->button_mask & input_held(w, run_owner(w, r)))) {
        run_pause(w, r, w->rules->builtins[BUILTIN_HOLD], most);
    } else {
        SET(w, r, held, 0);
        SET(w, r, timed_out, 0);
    }
}

void verb_phase(iron_world *w, const context *c, const action *done, unit *u)
{
    const phase_action *a = (const phase_action *)done;
    (void)u;
    if (own_run(w, c)) {
        run_enter_phase(w, own_run(w, c), a->phase);
    }
}

void verb_set_group(iron_world *w, const context *c, const action *done, unit *u)
{
    const group_action *a = (const group_action *)done;
    (void)u;
    if (own_run(w, c)) {
        run_set_group(w, own_run(w, c), (run_group)a->group);
    }
}

void verb_play(iron_world *w, const context *c, const action *done, unit *u)
{
    const play_action *a = (const play_action *)done;
    const run *r = own_run(w, c);
    iron_fix rate = evaluate_or(w, c, a->rate || !r ? a->rate : ability_of(w, r)->rate, FIX_ONE);
    animation_play(w, c, u, a->played, rate, false);
}

void verb_event(iron_world *w, const context *c, const action *done, unit *u)
{
    const event_action *a = (const event_action *)done;
    iron_fix value = evaluate_or(w, c, a->value, 0);
    int32_t target = a->target ? evaluate_unit(w, c, a->target) : 0;
    signal_send(w, c, u, a->tag.def, value, target);
}

void verb_set_relationships(iron_world *w, const context *c, const action *done, unit *u)
{
    const object_action *a = (const object_action *)done;
    const def *chosen = a->object.named.def;
    (void)c;
    set(w, u, &abilities_on(u)->relationships, chosen ? chosen->name : 0);
}
