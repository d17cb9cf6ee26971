#include "sim/world/script/verbs.h"

#include "sim/world/effects/reviews.h"
#include "sim/world/kernel/entries.h"
#include "sim/world/kernel/work.h"
#include "sim/world/motion/targeting.h"
#include "sim/world/script/calls.h"
#include "sim/world/script/lists.h"
#include "sim/world/units/units.h"
#include "sim/world/volumes/volumes.h"

void verb_let(iron_world *w, const context *c, const action *done, unit *u)
{
    const let_action *a = (const let_action *)done;
    (void)u;
    for (uint32_t i = 0; i < a->locals.count; i++) {
        c->locals[a->locals.at[i].index] = evaluate(w, c, a->locals.at[i].value);
    }
}

/* A value of 0 takes the unit out of the table. */
static void set_entry(iron_world *w, const context *c, const formula *place, operation op, iron_fix amount)
{
    const formula *named = place->operands[0];
    record *owner =
        named->count ? (record *)unit_find_or_hold(w, evaluate_unit(w, c, named->operands[0])) : c->instance;
    symbol name = (symbol)named->value;
    unit *key = unit_find_or_hold(w, evaluate_unit(w, c, place->operands[1]));
    /* Making a holder runs its hooks, which may have destroyed the owner. */
    if (!owner || !key || (named->count && !is_live(owner))) {
        return;
    }
    entry *old = entry_find(w, owner, name, key->head.id);
    iron_fix value = edit_apply(op, old ? old->value : 0, amount);
    if (value) {
        entry_put(w, c, owner, name, key, value);
    } else if (old) {
        owned_remove(w, &old->base);
    }
    note_owner(w, owner);
}

static void set_variable(iron_world *w, const context *c, const formula *place, operation op, iron_fix amount)
{
    unit *owner = unit_find_or_hold(w, evaluate_unit(w, c, place->operands[0]));
    if (owner) {
        int64_t *cell = row_cell(owner, ((const def *)place->def)->column);
        set(w, owner, cell, edit_apply(op, *cell, amount));
        note_unit(w, owner);
    }
}

void verb_set(iron_world *w, const context *c, const action *done, unit *u)
{
    const set_action *a = (const set_action *)done;
    const formula *place = a->place;
    operation op = a->change.op;
    iron_fix amount = evaluate(w, c, a->change.amount);
    (void)u;
    if (place->op == OP_ENTRY) {
        set_entry(w, c, place, op, amount);
    } else if (place->op == OP_ELEMENT) {
        list_edit(w, c, place, op, amount);
    } else if (place->op == OP_UNIT_FIX) {
        set_variable(w, c, place, op, amount);
    } else if (place->op == OP_VALUE) {
        c->hit->value = edit_apply(op, c->hit->value, amount);
        c->hit->altered = true;
    } else if (place->op == OP_CAUSE_PARAM) {
        int64_t *cell = &c->hit->cause[CAUSE_CARRIED + place->value - 1];
        *cell = edit_apply(op, *cell, amount);
    } else {
        binding_set(w, c, (binding){place->op, (uint32_t)place->value}, edit_apply(op, evaluate(w, c, place), amount));
    }
    settle(w, c);
}

void verb_clear(iron_world *w, const context *c, const action *done, unit *u)
{
    const formula_action *a = (const formula_action *)done;
    record *owner = evaluate_table(w, c, a->value);
    (void)u;
    if (!owner) {
        return;
    }
    span entries = entries_of(w, c, owner, (symbol)a->value->value);
    for (uint32_t i = 0; i < entries.count; i++) {
        owned_remove(w, row_at(&w->s, entries.at[i].at));
    }
    span_drop(w, entries);
    note_owner(w, owner);
    settle(w, c);
}

static span search(iron_world *w, const context *c, const query_action *a, const unit *u)
{
    return query_run(w, c, a->search, side_in_context(w, c, u), action_origin(w, c, u));
}

void verb_each(iron_world *w, const context *c, const action *done, unit *u)
{
    const query_action *a = (const query_action *)done;
    span found = search(w, c, a, u);
    context round = *c;
    round.has_subject = false;
    round.value_is_hit = c->value_is_hit && !a->search->in;
    for (uint32_t i = 0; i < found.count && actions_may_go_on(c); i++) {
        const unit *next = row_at(&w->s, found.at[i].at);
        round.target = unit_id(next);
        round.value = a->search->in ? found.at[i].value : c->value;
        if (is_live(next)) {
            actions_continue(w, &round, &a->base.body);
        }
    }
    span_drop(w, found);
}

void verb_find(iron_world *w, const context *c, const action *done, unit *u)
{
    const query_action *a = (const query_action *)done;
    const unit *first = query_first(w, c, a->search, side_in_context(w, c, u), action_origin(w, c, u));
    binding_set(w, c, a->as, unit_id(first) * FIX_ONE);
}

void verb_count(iron_world *w, const context *c, const action *done, unit *u)
{
    const query_action *a = (const query_action *)done;
    span found = search(w, c, a, u);
    span_drop(w, found);
    binding_set(w, c, a->as, found.count * FIX_ONE);
}

void verb_repeat(iron_world *w, const context *c, const action *done, unit *u)
{
    const repeat_action *a = (const repeat_action *)done;
    int64_t rounds = evaluate_count(w, c, a->rounds, 0);
    (void)u;
    for (int64_t i = 0; i < rounds && actions_may_go_on(c) && work_spend(w, c); i++) {
        binding_set(w, c, a->as, i * FIX_ONE);
        actions_continue(w, c, &a->base.body);
    }
}

void verb_call(iron_world *w, const context *c, const action *done, unit *u)
{
    const call_action *a = (const call_action *)done;
    iron_fix arguments[MAX_OPERANDS] = {0};
    const def *called = a->called;
    (void)u;
    for (uint32_t i = 0; i < a->arguments.count; i++) {
        arguments[i] = evaluate(w, c, a->arguments.at[i]);
    }
    if (called->kind == KIND_ACTION) {
        extension_call(w, c, (const callback_def *)called, arguments, action_subject(c, done));
        return;
    }
    context inside = *c;
    inside.rule = called->name;
    inside.in_script = false;
    actions_run(w, &inside, &((const command_def *)called)->run, arguments, a->arguments.count);
}

void verb_refuse(iron_world *w, const context *c, const action *a, unit *u)
{
    (void)w;
    (void)a;
    (void)u;
    c->hit->refused = true;
}

void verb_do(iron_world *w, const context *c, const action *a, unit *u)
{
    (void)u;
    actions_continue(w, c, &a->body);
}

void verb_end(iron_world *w, const context *c, const action *a, unit *u)
{
    (void)a;
    (void)u;
    bool is_there = is_live(c->instance);
    if (is_there && is_in(w, c->instance, TABLE_RUN)) {
        run_end(w, (run *)c->instance, IRON_ENDED_NATURALLY);
    } else if (is_there && is_in(w, c->instance, TABLE_EFFECT)) {
        effect_end(w, (effect *)c->instance, IRON_ENDED_EARLY);
    } else if (is_there) {
        volume_end(w, (volume *)c->instance, IRON_ENDED_EARLY);
    }
    w->told_to_end = c->instance;
}
