#include "sim/world/effects/held.h"

#include "sim/world/attributes/attributes.h"
#include "sim/world/effects/effects.h"
#include "sim/world/effects/section.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/kernel/work.h"

enum { MAX_CYCLE_SEARCH = 64, FEWEST_WORTH_SUMMING = 16 };

iron_fix modifier_scaled(const effect_def *d, const modifier *m, iron_fix amount, int64_t stacks)
{
    iron_fix power = 0;
    if (stacks == 1 || !d->scale_with_stacks) {
        return amount;
    }
    switch (m->change.op) {
    case OPERATION_MULTIPLY:
    case OPERATION_DIVIDE:
        return fix_add(FIX_ONE, fix_mul(fix_sub(amount, FIX_ONE), stacks * FIX_ONE));
    case OPERATION_COMPOUND:
        fix_pow(amount, stacks * FIX_ONE, &power);
        return power;
    case OPERATION_OVERRIDE:
        return amount;
    default:
        return fix_mul(amount, stacks * FIX_ONE);
    }
}

/* Walks the modifiers that the effects of a unit hold on one attribute, oldest first. */
typedef struct walk {
    const attribute_def *attribute;
    effect *e;
    const effect_def *d;
    const modifier *m;
    uint32_t next;
} walk;

static walk walk_begin(const iron_world *w, const unit *u, const attribute_def *attribute)
{
    return (walk){.attribute = attribute, .e = row_at(&w->s, effects_on(u)->effects.first)};
}

static ALWAYS_INLINE bool walk_next(const iron_world *w, walk *at)
{
    for (; at->e; at->e = row_at(&w->s, at->e->of_unit.next), at->next = 0) {
        at->d = effect_def_of(w, at->e);
        while (at->d->holds && at->next < at->d->modifiers.count) {
            at->m = &at->d->modifiers.at[at->next++];
            if (at->m->attribute == at->attribute) {
                return true;
            }
        }
    }
    return false;
}

static NEVER_INLINE iron_term_status term_evaluate(iron_world *w, walk at, iron_fix *value)
{
    context c = effect_context(w, at.e);
    c.held_for = at.attribute;
    if (!holds(w, &c, at.m->condition)) {
        return IRON_TERM_CONDITION_FAILS;
    }
    *value = modifier_scaled(at.d, at.m, evaluate(w, &c, at.m->change.amount), at.e->stacks);
    return IRON_TERM_COUNTS;
}

static ALWAYS_INLINE iron_term_status term_value(iron_world *w, const walk *at, iron_fix *value)
{
    if (at->e->inhibited) {
        return IRON_TERM_INHIBITED;
    }
    *value = at->m->change.amount->value;
    return at->m->is_fixed && at->e->stacks == 1 ? IRON_TERM_COUNTS : term_evaluate(w, *at, value);
}

typedef struct winner {
    const effect *e;
    const modifier *m;
    iron_fix strength;
} winner;

static NEVER_INLINE void choose_winners(iron_world *w, const unit *u, const attribute_def *attribute,
                                        winner winners[MAX_GROUPS])
{
    iron_fix value = 0;
    memset(winners, 0, attribute->groups.count * sizeof *winners);
    for (walk at = walk_begin(w, u, attribute); attribute->groups.count && walk_next(w, &at);) {
        if (at.m->group && term_value(w, &at, &value) == IRON_TERM_COUNTS) {
            bool adds = at.m->change.op == OPERATION_ADD || at.m->change.op == OPERATION_ADD_FINAL;
            winner rival = {at.e, at.m, fix_abs(adds ? value : fix_sub(value, FIX_ONE))};
            winner *best = &winners[at.m->group - 1];
            *best = rival.strength >= best->strength ? rival : *best;
        }
    }
}

static bool is_outranked(const walk *at, const winner *winners)
{
    return at->m->group && (winners[at->m->group - 1].e != at->e || winners[at->m->group - 1].m != at->m);
}

static iron_fix totals_apply(const iron_fix totals[OPERATION_TOTAL], iron_fix base)
{
    iron_fix value = fix_add(base, totals[OPERATION_ADD]);
    for (int op = OPERATION_MULTIPLY; op <= OPERATION_COMPOUND; op++) {
        value = totals[op] == FIX_ONE ? value : edit_apply((operation)op, value, totals[op]);
    }
    return fix_add(value, totals[OPERATION_ADD_FINAL]);
}

static iron_fix channel_value(iron_world *w, walk at, int32_t channel, const winner *winners, iron_fix base)
{
    iron_fix totals[OPERATION_TOTAL] = {0, FIX_ONE, FIX_ONE, FIX_ONE, 0, 0};
    iron_fix value = 0;
    bool overridden = false;
    bool only_adds = true;
    while (walk_next(w, &at)) {
        operation op = at.m->change.op;
        if (at.m->channel != channel || is_outranked(&at, winners) || term_value(w, &at, &value) != IRON_TERM_COUNTS) {
            continue;
        }
        if (op == OPERATION_ADD) {
            totals[op] = fix_add(totals[op], value);
            continue;
        }
        if (op == OPERATION_MULTIPLY || op == OPERATION_DIVIDE) {
            totals[op] = fix_add(totals[op], fix_sub(value, FIX_ONE));
        } else {
            totals[op] = edit_apply(op, totals[op], value);
        }
        overridden = overridden || op == OPERATION_OVERRIDE;
        only_adds = false;
    }
    if (only_adds || overridden) {
        return only_adds ? fix_add(base, totals[OPERATION_ADD]) : totals[OPERATION_OVERRIDE];
    }
    return totals_apply(totals, base);
}

/* Sums that share a place only put each other out. */
static held_sum *sum_place(iron_world *w, const unit *u, const attribute_def *attribute, int32_t channel)
{
    return &w->sums.at[((uint32_t)u->head.id * 11 + attribute->id.index * 3 + (uint32_t)channel) % HELD_SUMS];
}

static bool sum_is_of(const held_sum *sum, const unit *u, const attribute_def *attribute, int32_t channel)
{
    return sum->u == u && sum->attribute == attribute && sum->channel == channel;
}

/* Adds a modifier, or takes it out. The sum is given up if that could differ from adding them all afresh. */
static void sum_change(iron_world *w, held_sum *sum, const walk *at, bool adds)
{
    operation op = at->m->change.op;
    iron_fix value = 0;
    if (at->m->is_steady && term_value(w, at, &value) == IRON_TERM_COUNTS) {
        value = op == OPERATION_MULTIPLY || op == OPERATION_DIVIDE ? fix_sub(value, FIX_ONE) : value;
        sum->totals[op] = adds ? fix_add(sum->totals[op], value) : fix_sub(sum->totals[op], value);
        sum->magnitude = fix_add(sum->magnitude, fix_abs(value));
    }
    if (!at->m->is_steady || sum->magnitude == FIX_MAX) {
        sum->u = NULL;
    }
}

/* NULL if the channel has a modifier that is not steady. */
static NEVER_INLINE const held_sum *sum_of(iron_world *w, const unit *u, const attribute_def *attribute,
                                           int32_t channel)
{
    held_sum *sum = sum_place(w, u, attribute, channel);
    if (!sum_is_of(sum, u, attribute, channel)) {
        *sum = (held_sum){u, attribute, channel, {0, FIX_ONE, FIX_ONE, FIX_ONE, 0, 0}, FIX_ONE};
        w->sums.are_used = true;
        for (walk at = walk_begin(w, u, attribute); sum->u && walk_next(w, &at);) {
            if (at.m->channel == channel) {
                sum_change(w, sum, &at, true);
            }
        }
    }
    return sum->u ? sum : NULL;
}

void held_sums_follow(iron_world *w, effect *e, bool has_come)
{
    walk at = {.e = e, .d = effect_def_of(w, e)};
    for (uint32_t i = 0; at.d->holds && i < at.d->modifiers.count; i++) {
        at.m = &at.d->modifiers.at[i];
        at.attribute = at.m->attribute;
        held_sum *sum = sum_place(w, effect_bearer(w, e), at.attribute, at.m->channel);
        if (sum_is_of(sum, effect_bearer(w, e), at.attribute, at.m->channel)) {
            sum_change(w, sum, &at, has_come);
        }
    }
}

void held_sums_forget(iron_world *w, const effect *e)
{
    const effect_def *d = effect_def_of(w, e);
    for (uint32_t i = 0; w->sums.are_used && d->holds && i < d->modifiers.count; i++) {
        sum_place(w, effect_bearer(w, e), d->modifiers.at[i].attribute, d->modifiers.at[i].channel)->u = NULL;
    }
}

iron_fix held_value(iron_world *w, unit *u, const attribute_def *attribute, iron_fix base)
{
    winner winners[MAX_GROUPS];
    if (attribute->groups.count) {
        choose_winners(w, u, attribute, winners);
    }
    for (uint32_t i = 0; i < attribute->channels.count; i++) {
        int32_t channel = attribute->channels.at[i];
        const held_sum *sum =
            u->holding >= FEWEST_WORTH_SUMMING && w->sums.are_kept ? sum_of(w, u, attribute, channel) : NULL;
        base = sum ? totals_apply(sum->totals, base)
                   : channel_value(w, walk_begin(w, u, attribute), channel, winners, base);
    }
    return base;
}

static bool is_overridden_later(iron_world *w, walk at)
{
    int32_t channel = at.m->channel;
    iron_fix value = 0;
    while (walk_next(w, &at)) {
        if (at.m->channel == channel && at.m->change.op == OPERATION_OVERRIDE &&
            term_value(w, &at, &value) == IRON_TERM_COUNTS) {
            return true;
        }
    }
    return false;
}

void held_terms(iron_world *w, unit *u, const attribute_def *attribute,
                void (*visit)(void *user, const iron_term *term), void *user)
{
    winner winners[MAX_GROUPS];
    choose_winners(w, u, attribute, winners);
    for (walk at = walk_begin(w, u, attribute); walk_next(w, &at);) {
        iron_term term = {.kind = (iron_term_kind)at.m->change.op,
                          .channel = at.m->channel,
                          .effect = at.d->id.hash,
                          .handle = (uint32_t)at.e->head.id,
                          .source = {(int32_t)at.e->source}};
        term.status = term_value(w, &at, &term.value);
        if (term.status != IRON_TERM_COUNTS) {
            context c = effect_context(w, at.e);
            term.value = modifier_scaled(at.d, at.m, evaluate(w, &c, at.m->change.amount), at.e->stacks);
        } else if (is_outranked(&at, winners) ||
                   (at.m->change.op == OPERATION_OVERRIDE && is_overridden_later(w, at))) {
            term.status = IRON_TERM_OUTRANKED;
        }
        visit(user, &term);
    }
}

/* A search along what current values are made from: their bounds, and the live reads of their modifiers. */
typedef struct cycle_search {
    struct {
        const unit *u;
        const attribute_def *attribute;
    } found[MAX_CYCLE_SEARCH];
    uint32_t count;
} cycle_search;

static void search_add(const iron_world *w, cycle_search *search, const unit *u, const attribute_def *attribute)
{
    for (uint32_t i = 0; i < search->count; i++) {
        if (search->found[i].u == u && search->found[i].attribute == attribute) {
            return;
        }
    }
    if (u && attribute && search->count < MAX_CYCLE_SEARCH && attribute_cells(w, u, attribute)) {
        search->found[search->count].u = u;
        search->found[search->count++].attribute = attribute;
    }
}

static void search_inputs(iron_world *w, cycle_search *search, const unit *u, const attribute_def *attribute)
{
    search_add(w, search, u, attribute->min.attribute);
    search_add(w, search, u, attribute->max.attribute);
    work_charge(w, u->record_count / RECORDS_PER_WORK);
    if (!attribute->follows_others) {
        return;
    }
    for (walk at = walk_begin(w, u, attribute); walk_next(w, &at);) {
        for (uint32_t i = 0; !at.e->inhibited && i < at.m->follows.count; i++) {
            const formula *read = at.m->follows.at[i];
            context c = effect_context(w, at.e);
            search_add(w, search, unit_find(w, evaluate_unit(w, &c, read->operands[0])), read->def);
        }
    }
}

static bool leads_back(iron_world *w, const context *c, const unit *u, const attribute_def *attribute)
{
    cycle_search search;
    search.count = 0;
    search_add(w, &search, u, attribute);
    for (uint32_t i = 0; i < search.count; i++) {
        if (search.found[i].u->head.id == c->self && search.found[i].attribute == c->held_for) {
            return true;
        }
        search_inputs(w, &search, search.found[i].u, search.found[i].attribute);
    }
    return false;
}

/* Every read on a cycle gives the base, not only the one that closes it, so the order of refreshing cannot matter. */
iron_fix held_read(iron_world *w, const context *c, unit *u, const attribute_def *attribute)
{
    const int64_t *cells = attribute_cells(w, u, attribute);
    if (!cells) {
        return 0;
    }
    if (leads_back(w, c, u, attribute) || !note_refresh(w, u, attribute, NOTE_STALE)) {
        fault(w, c, IRON_FAULT_CYCLE);
        return attribute_base(w, u, attribute);
    }
    return stored_current(cells);
}
