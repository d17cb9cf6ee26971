#include "sim/world/effects/plain.h"

#include "sim/world/effects/held.h"
#include "sim/world/kernel/upcalls.h"

static inline iron_fix term_reading(const iron_world *w, const execution *x, const formula *read)
{
    if (read->op != OP_ATTRIBUTE) {
        return read->op == OP_LEVEL ? x->level : x->values[read->value];
    }
    const unit *u = read->operands[0]->op == OP_SOURCE ? unit_find(w, x->source) : x->bearer;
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

static bool execute_sums(iron_world *w, const execution *x, bool is_instant)
{
    planned_hit hits[MAX_PLAIN_MODIFIERS];
    uint32_t count = x->d->modifiers.count;
    uint32_t events = is_instant + count;
    uint32_t params = events * w->rules->carried.count;
    bool is_logged = w->info.event_count + events <= w->log.open && w->log.param_count + params <= w->log.param_room;
    if (!plain_may_work(w, x->bearer) || (!is_logged && w->info.event_count < w->log.open)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const modifier *m = &x->d->modifiers.at[i];
        iron_fix amount = amount_of(w, x, m);
        if (!amount || !plain_plan(w, x->bearer, m->attribute, amount, &hits[i])) {
            return false;
        }
    }
    w->work_left--;
    if (is_logged) {
        plain_announce(w, x, is_instant, hits, count);
        for (uint32_t back = events; params && back > 0; back--) {
            event_add_carried(w, x->cause, &w->log.events[w->info.event_count - back]);
        }
    } else {
        w->info.events_dropped += events;
    }
    plain_write(w, x, hits, count);
    return true;
}

static NEVER_INLINE bool apply_sums(iron_world *w, const context *c, unit *u, const effect_request *request)
{
    int64_t values[MAX_INSTANCE_VALUES];
    execution x = {request->applied, u, c->source, c->instigator, request->level, request->stacks, c->cause, values};
    for (uint32_t i = 0; i < x.d->values.count; i++) {
        const iron_param *given = param_find(request->params, symbol_hash(w->rules, x.d->values.at[i].name));
        if (!given) {
            return false;
        }
        values[i] = fix_max(given->value, FIX_MIN);
    }
    return plain_may_land_on(u) && execute_sums(w, &x, true);
}

bool effect_apply_plainly(iron_world *w, const context *c, unit *u, const effect_request *request)
{
    const effect_def *d = request->applied;
    return (d->is_single && request->stacks == 1 && plain_apply_single(w, c, u, d)) || apply_sums(w, c, u, request) ||
           effect_apply_generally(w, c, u, request);
}

bool plain_execute_sums(iron_world *w, const effect *e, const effect_def *d)
{
    execution x = execution_of(w, e, d);
    return execute_sums(w, &x, false);
}

/* Gives the change in the current value, and sets `current`. */
static ALWAYS_INLINE iron_fix refresh(iron_world *w, unit *u, const attribute_def *attribute, iron_fix *current)
{
    int64_t *cells = attribute_cells(w, u, attribute);
    if (!cells) {
        return 0;
    }
    iron_fix base = cells[ATTRIBUTE_BASE];
    iron_fix old = stored_current(cells);
    range inside = {.low = attribute->min.number, .high = attribute->max.number};
    *current = u->holding ? range_clamp(inside, held_value(w, u, attribute, base)) : base;
    set(w, u, &cells[ATTRIBUTE_BONUS], (int64_t)((uint64_t)*current - (uint64_t)base));
    return fix_sub(*current, old);
}

/* As in settling, every value is made before any is announced, since making one may be a fault. */
static ALWAYS_INLINE void settle_modifiers(iron_world *w, const context *c, unit *u, const modifier *held,
                                           uint32_t count)
{
    iron_fix moved[MAX_PLAIN_MODIFIERS];
    iron_fix current[MAX_PLAIN_MODIFIERS];
    for (uint32_t i = 0; i < count; i++) {
        moved[i] = refresh(w, u, held[i].attribute, &current[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (moved[i]) {
            iron_name name = held[i].attribute->id.hash;
            event_emit_inline(w, c, IRON_EVENT_ATTRIBUTE_CHANGED, u->head.id, name, moved[i])->total = current[i];
        }
    }
}

void plain_settle(iron_world *w, const context *c, unit *u, const effect_def *d)
{
    if (d->modifiers.count == 1) {
        settle_modifiers(w, c, u, d->modifiers.at, 1); /* so that the compiler drops the loops */
    } else {
        settle_modifiers(w, c, u, d->modifiers.at, d->modifiers.count);
    }
}
