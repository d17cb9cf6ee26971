/* The short way for plain effects: those that only move attributes to which no rule reacts. It needs no context, no
 * notes and no settling.
 *
 * Loading decides which effects are plain, and turns their amounts into simple sums. What only a step can know, such as
 * whether a hit reaches a bound, is checked here before anything is written. If a check fails, the general way is taken
 * instead. The commonest shape, a single constant, is inline, since a call would cost a third as much as it does. */
#ifndef SIM_WORLD_EFFECTS_PLAIN_H
#define SIM_WORLD_EFFECTS_PLAIN_H

#include "sim/core/field_hash.h"
#include "sim/world/attributes/attributes.h"
#include "sim/world/effects/apply.h"
#include "sim/world/effects/section.h"
#include "sim/world/kernel/work.h"

/* As much of a context as a plain effect can read. */
typedef struct execution {
    const effect_def *d;
    unit *bearer;
    int32_t source, instigator;
    iron_fix level;
    int64_t stacks;
    const int64_t *cause, *values;
} execution;

/* A modifier that has been worked out, and not yet written. */
typedef struct planned_hit {
    int64_t *cell;
    iron_fix amount, base;
} planned_hit;

static ALWAYS_INLINE execution execution_of(const iron_world *w, const effect *e, const effect_def *d)
{
    return (execution){d,        effect_bearer(w, e), (int32_t)e->source, cause_instigator(e->cause, e->source),
                       e->level, e->stacks,           e->cause,           e->cause + w->rules->cause_width};
}

/* The execution will be one work, and there is that much to spend. */
static ALWAYS_INLINE bool plain_may_work(const iron_world *w, const unit *u)
{
    return USUALLY(w->work_left > w->work_pause) && USUALLY(u->record_count < RECORDS_PER_WORK);
}

/* It is there, and has nothing that could make it immune. */
static ALWAYS_INLINE bool plain_may_land_on(const unit *u)
{
    return USUALLY(u->head.status == ROW_LIVE) && USUALLY(!effects_on(u)->guarding);
}

/* False if the unit lacks the attribute or may hold a modifier on it, or if the hit reaches a bound. */
static ALWAYS_INLINE bool plain_plan(const iron_world *w, const unit *u, const attribute_def *attribute,
                                     iron_fix amount, planned_hit *planned)
{
    uint32_t place = unit_type(w, u)->columns[attribute->id.index];
    planned->cell = row_cell(u, place + ATTRIBUTE_BASE);
    planned->amount = amount;
    if (!USUALLY(place) || (attribute->channels.count && u->holding)) {
        return false;
    }
    if (!fix_add_fits(*planned->cell, amount, &planned->base)) {
        return false;
    }
    range inside = attribute_range(w, u, attribute);
    if (!USUALLY(planned->base > inside.low)) {
        return false;
    }
    return USUALLY(planned->base < inside.high);
}

/* The events of one execution differ only in their kinds, names and numbers, so the rest is copied from a pattern. */
static ALWAYS_INLINE void plain_announce(iron_world *w, const execution *x, bool is_instant, const planned_hit *hits,
                                         uint32_t count)
{
    const modifier *modifiers = x->d->modifiers.at;
    const event_pattern pattern =
        event_pattern_of(w, unit_id(x->bearer), x->source, x->instigator, x->d->id.hash, x->cause);
    iron_event *first = &w->log.events[w->info.event_count];
    w->info.event_count += is_instant + count;
    if (is_instant) {
        event_write(first, &pattern, IRON_EVENT_EFFECT_APPLIED, pattern.effect, x->stacks * FIX_ONE, 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        event_write(first + is_instant + i, &pattern, IRON_EVENT_ATTRIBUTE_CHANGED, modifiers[i].attribute->id.hash,
                    hits[i].amount, hits[i].base);
    }
}

static ALWAYS_INLINE void plain_write(iron_world *w, const execution *x, const planned_hit *hits, uint32_t count)
{
    change *next = w->s.next_change;
    uint64_t hash = w->s.hash;
    int64_t id = x->bearer->head.id;
    for (uint32_t i = 0; i < count; i++) {
        hash += hash_difference(x->d->modifiers.at[i].attribute->base_seed, id, *hits[i].cell, hits[i].base);
        PUT(next, *hits[i].cell, hits[i].base);
    }
    w->s.hash = hash;
    state_end_group(&w->s, next);
}

static ALWAYS_INLINE bool plain_execute_single(iron_world *w, const execution *x, bool is_instant)
{
    const modifier *only = x->d->modifiers.at;
    planned_hit planned;
    if (!plain_may_work(w, x->bearer) || !USUALLY(w->info.event_count + is_instant < w->log.open) ||
        !plain_plan(w, x->bearer, only->attribute, only->simple.constant, &planned)) {
        return false;
    }
    w->work_left--;
    plain_announce(w, x, is_instant, &planned, 1);
    plain_write(w, x, &planned, 1);
    return true;
}

/* Applies one stack of an instant effect that `is_single`. This and the next two give false, with nothing done, if they
 * cannot. */
static ALWAYS_INLINE bool plain_apply_single(iron_world *w, const context *c, unit *u, const effect_def *d)
{
    const execution x = {d, u, c->source, c->instigator, FIX_ONE, 1, c->cause, NULL};
    return plain_may_land_on(u) && plain_execute_single(w, &x, true);
}

bool plain_execute_sums(iron_world *w, const effect *e, const effect_def *d);

/* One execution of a periodic effect. */
static ALWAYS_INLINE bool plain_execute(iron_world *w, const effect *e, const effect_def *d)
{
    if (d->is_single && USUALLY(e->stacks == 1)) {
        const execution x = execution_of(w, e, d);
        if (plain_execute_single(w, &x, false)) {
            return true;
        }
    }
    return d->is_plain && plain_execute_sums(w, e, d);
}

/* Whether plain_settle may stand in for noting a held effect's modifiers and settling. */
static inline bool plain_can_settle(const iron_world *w, const unit *u, const effect_def *d)
{
    return d->is_plain && d->holds && !w->pending.open && !unit_is_watched(w, u);
}

/* Brings the current values up to date, once a held effect has come or gone. */
void plain_settle(iron_world *w, const context *c, unit *u, const effect_def *d);

#endif
