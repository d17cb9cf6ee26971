#include "sim/world/effects/plain.h"

#include "sim/world/effects/held.h"
#include "sim/world/kernel/upcalls.h"

/* ---- Single constants */

/* False if the unit lacks the attribute. */
static bool make_ready(const iron_world *w, ready_hit *ready, const effect_def *d, const unit *u)
{
    const attribute_def *attribute = d->modifiers.at[0].attribute;
    uint32_t place = unit_type(w, u)->columns[attribute->id.index];
    if (!place) {
        return false;
    }
    ready->layout = u->head.layout;
    ready->column = place + ATTRIBUTE_BASE;
    if (ready->def == d->id.name) {
        return true;
    }
    const event_pattern like = {.effect = d->id.hash, .params = w->log.params};
    bool is_fixed =
        !attribute->follows_bounds && !attribute->channels.count && attribute->min.number < attribute->max.number;
    ready->def = d->id.name;
    ready->attribute = attribute;
    ready->amount = d->modifiers.at[0].simple.constant;
    ready->seed = attribute->base_seed;
    ready->lowest = (uint64_t)attribute->min.number + 1;
    ready->fixed_range = is_fixed ? (uint64_t)attribute->max.number - ready->lowest : 0;
    event_write(&ready->events[0], &like, IRON_EVENT_EFFECT_APPLIED, d->id.hash, FIX_ONE, 0);
    event_write(&ready->events[1], &like, IRON_EVENT_ATTRIBUTE_CHANGED, attribute->id.hash, ready->amount, 0);
    return true;
}

/* ---- Simple sums */

/* As much of a context as a plain effect can read. */
typedef struct execution {
    const effect_def *d;
    unit *bearer;
    hit_origin from;
    iron_fix level;
    int64_t stacks;
    const int64_t *values;
} execution;

/* A modifier that has been worked out, and not yet written. */
typedef struct planned_hit {
    const attribute_def *attribute;
    int64_t *cells;
    iron_fix amount, base;
} planned_hit;

static inline iron_fix term_reading(const iron_world *w, const execution *x, const formula *read)
{
    if (read->op != OP_ATTRIBUTE) {
        return read->op == OP_LEVEL ? x->level : x->values[read->value];
    }
    const unit *u = read->operands[0]->op == OP_SOURCE ? unit_find(w, x->from.source) : x->bearer;
    const int64_t *cells = u ? attribute_cells(w, u, read->def) : NULL;
    return cells ? stored_current(cells) : 0;
}

/* 0, which is left to the general way, if a term is so large that the order of adding could matter. */
static ALWAYS_INLINE iron_fix amount_of(const iron_world *w, const execution *x, const modifier *m)
{
    iron_fix amount = m->simple.constant;
    for (uint32_t i = 0; i < m->simple.count; i++) {
        const simple_term *term = &m->simple.terms[i];
        iron_fix read = term_reading(w, x, term->read);
        iron_fix value = term->divides ? fix_div(read, term->by) : fix_mul(read, term->by);
        if (!is_small_term(value)) {
            return 0;
        }
        amount += value;
    }
    return x->stacks == 1 ? amount : modifier_scaled(x->d, m, amount, x->stacks);
}

static ALWAYS_INLINE bool plan_hit(const iron_world *w, const execution *x, const modifier *m, planned_hit *planned)
{
    *planned = (planned_hit){m->attribute, attribute_cells(w, x->bearer, m->attribute), amount_of(w, x, m), 0};
    return planned->cells && planned->amount &&
           fix_add_fits(planned->cells[ATTRIBUTE_BASE], planned->amount, &planned->base) &&
           plain_may_write(w, x->bearer, m->attribute, planned->base);
}

static ALWAYS_INLINE void announce(iron_world *w, const execution *x, bool is_instant, const planned_hit *hits,
                                   uint32_t count)
{
    const event_pattern like =
        event_pattern_of(w, unit_id(x->bearer), x->from.source, x->from.instigator, x->d->id.hash, x->from.cause);
    iron_event *first = &w->log.events[w->info.event_count];
    w->info.event_count += is_instant + count;
    if (is_instant) {
        event_write(first, &like, IRON_EVENT_EFFECT_APPLIED, like.effect, x->stacks * FIX_ONE, 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        event_write(first + is_instant + i, &like, IRON_EVENT_ATTRIBUTE_CHANGED, hits[i].attribute->id.hash,
                    hits[i].amount, hits[i].base);
    }
    for (uint32_t i = 0; w->rules->carried.count && i < is_instant + count; i++) {
        event_add_carried(w, x->from.cause, &first[i]);
    }
}

/* The log must have room for all the events, or for none. */
static ALWAYS_INLINE bool execute_modifiers(iron_world *w, const execution *x, bool is_instant, uint32_t count)
{
    planned_hit hits[MAX_PLAIN_MODIFIERS];
    uint32_t events = is_instant + count;
    bool is_logged = w->info.event_count + events <= w->log.open &&
                     w->log.param_count + events * w->rules->carried.count <= w->log.param_room;
    if (!plain_may_work(w, x->bearer, 1) || (!is_logged && w->info.event_count < w->log.open)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!plan_hit(w, x, &x->d->modifiers.at[i], &hits[i])) {
            return false;
        }
    }
    w->work_left--;
    if (is_logged) {
        announce(w, x, is_instant, hits, count);
    } else {
        w->info.events_dropped += events;
    }
    for (uint32_t i = 0; i < count; i++) {
        state_change_number(&w->s, hits[i].attribute->base_seed, x->bearer->head.id, &hits[i].cells[ATTRIBUTE_BASE],
                            hits[i].base);
    }
    return true;
}

/* For one modifier, the compiler drops the loops. */
static ALWAYS_INLINE bool execute_sums(iron_world *w, const execution *x, bool is_instant)
{
    uint32_t count = x->d->modifiers.count;
    return count == 1 ? execute_modifiers(w, x, is_instant, 1) : execute_modifiers(w, x, is_instant, count);
}

static ALWAYS_INLINE bool apply_sums(iron_world *w, const context *c, unit *u, const effect_request *request)
{
    int64_t values[MAX_INSTANCE_VALUES];
    execution x = {request->applied, u, {c->source, c->instigator, c->cause}, request->level, request->stacks, values};
    for (uint32_t i = 0; i < x.d->values.count; i++) {
        const iron_param *given = param_find(request->params, symbol_hash(w->rules, x.d->values.at[i].name));
        if (!given) {
            return false;
        }
        values[i] = fix_max(given->value, FIX_MIN);
    }
    return plain_may_land_on(u) && execute_sums(w, &x, true);
}

/* Otherwise a single constant is a sum like any other. */
static inline bool goes_by_ready_hit(const iron_world *w, const effect_def *d, int64_t stacks)
{
    return d->is_single && stacks == 1 && w->info.event_count < w->log.open;
}

bool effect_apply_plainly(iron_world *w, const context *c, unit *u, const effect_request *request)
{
    const effect_def *d = request->applied;
    bool is_done = is_live(u) && (goes_by_ready_hit(w, d, request->stacks)
                                      ? make_ready(w, &w->instant_hit, d, u) && plain_apply_again(w, c, u, 1)
                                      : apply_sums(w, c, u, request));
    return is_done || effect_apply_generally(w, c, u, request);
}

bool plain_execute(iron_world *w, const effect *e, const effect_def *d)
{
    unit *u = effect_bearer(w, e);
    if (goes_by_ready_hit(w, d, e->stacks)) {
        return make_ready(w, &w->periodic_hit, d, u) && plain_execute_again(w, e);
    }
    execution x = {d, u, origin_of_effect(e), e->level, e->stacks, e->cause + w->rules->cause_width};
    return execute_sums(w, &x, false);
}

/* ---- Held modifiers */

/* One constant that is all that a unit holds needs no adding up. */
static ALWAYS_INLINE iron_fix value_with(iron_world *w, const effect *e, const modifier *m, bool is_only, iron_fix base)
{
    unit *u = effect_bearer(w, e);
    iron_fix amount = m->change.amount->value;
    if (is_only && u->holding == 1 && is_live(e) && e->stacks == 1 && m->is_fixed && is_small_term(amount)) {
        return edit_apply(m->change.op, base, amount);
    }
    return held_value(w, u, m->attribute, base);
}

/* As in settling, every value is made before any is announced, since making one may be a fault. */
static ALWAYS_INLINE void settle_modifiers(iron_world *w, const context *c, const effect *e, const modifier *held,
                                           uint32_t count)
{
    const unit *u = effect_bearer(w, e);
    iron_fix moved[MAX_PLAIN_MODIFIERS] = {0};
    iron_fix current[MAX_PLAIN_MODIFIERS];
    for (uint32_t i = 0; i < count; i++) {
        const attribute_def *attribute = held[i].attribute;
        int64_t *cells = attribute_cells(w, u, attribute);
        if (cells) {
            iron_fix base = cells[ATTRIBUTE_BASE];
            range inside = {.low = attribute->min.number, .high = attribute->max.number};
            current[i] = u->holding ? range_clamp(inside, value_with(w, e, &held[i], count == 1, base)) : base;
            moved[i] = fix_sub(current[i], stored_current(cells));
            set(w, u, &cells[ATTRIBUTE_BONUS], (int64_t)((uint64_t)current[i] - (uint64_t)base));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (moved[i]) {
            iron_name name = held[i].attribute->id.hash;
            event_emit_inline(w, c, IRON_EVENT_ATTRIBUTE_CHANGED, u->head.id, name, moved[i])->total = current[i];
        }
    }
}

void plain_settle(iron_world *w, const context *c, const effect *e, const effect_def *d)
{
    if (d->modifiers.count == 1) {
        settle_modifiers(w, c, e, d->modifiers.at, 1); /* so that the compiler drops the loops */
    } else {
        settle_modifiers(w, c, e, d->modifiers.at, d->modifiers.count);
    }
}
