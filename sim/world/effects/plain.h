/* The short way for plain effects: those that only move attributes to which no rule reacts. It needs no context, no
 * notes and no settling.
 *
 * Loading decides which effects are plain, and turns their amounts into simple sums. What only a step can know, such as
 * whether a hit reaches a bound, is checked before anything is written. If a check fails, the general way is taken.
 *
 * The commonest shape is a single constant, and one effect tends to land on many units in a row. So the world keeps the
 * last such effect as a ready_hit, and landing that again is inline: a call would cost a tenth as much as it does. */
#ifndef SIM_WORLD_EFFECTS_PLAIN_H
#define SIM_WORLD_EFFECTS_PLAIN_H

#include "sim/core/field_hash.h"
#include "sim/world/attributes/attributes.h"
#include "sim/world/effects/apply.h"
#include "sim/world/effects/section.h"
#include "sim/world/kernel/work.h"

/* Whom the events of an execution name. */
typedef struct hit_origin {
    int32_t source, instigator;
    const int64_t *cause;
} hit_origin;

static ALWAYS_INLINE hit_origin origin_of_effect(const effect *e)
{
    return (hit_origin){(int32_t)e->source, cause_instigator(e->cause, e->source), e->cause};
}

/* There is that much work to spend, and an execution on this unit counts as no more than one. */
static ALWAYS_INLINE bool plain_may_work(const iron_world *w, const unit *u, int64_t work)
{
    return USUALLY(w->work_left - work >= w->work_pause) && USUALLY(u->record_count < RECORDS_PER_WORK);
}

/* It has nothing that could make it immune. */
static ALWAYS_INLINE bool plain_may_land_on(const unit *u)
{
    return USUALLY(!u->record_count || !effects_on(u)->guarding);
}

/* Sets off nothing, even in an attribute with bounds that move or with held modifiers. */
static ALWAYS_INLINE bool plain_may_write(const iron_world *w, const unit *u, const attribute_def *attribute,
                                          iron_fix base)
{
    range inside = attribute_range(w, u, attribute);
    return base > inside.low && base < inside.high && (!attribute->channels.count || !u->holding);
}

/* False, with nothing done, unless `ready` was made for the unit's type and the hit is plain. */
static ALWAYS_INLINE bool ready_hit_land(iron_world *w, const ready_hit *ready, unit *u, hit_origin from,
                                         bool is_instant, int64_t work)
{
    int64_t *cell = row_cell(u, ready->column);
    iron_fix base = 0;
    if (!USUALLY(u->head.layout == ready->layout) || !plain_may_work(w, u, work) ||
        !USUALLY(w->info.event_count + is_instant < w->log.open) || !fix_add_fits(*cell, ready->amount, &base)) {
        return false;
    }
    if (!USUALLY((uint64_t)base - ready->lowest < ready->fixed_range) &&
        !plain_may_write(w, u, ready->attribute, base)) {
        return false;
    }
    w->work_left -= work;
    iron_event *first = &w->log.events[w->info.event_count];
    w->info.event_count += is_instant + 1U;
    for (int i = 0; i <= is_instant; i++) {
        first[i] = ready->events[i + !is_instant];
        first[i].unit.id = (int32_t)u->head.id;
        first[i].source.id = from.source;
        first[i].instigator.id = from.instigator;
    }
    first[is_instant].total = base;
    if (is_instant ? from.cause != NO_CAUSE : cause_has_origin(from.cause)) {
        const event_pattern like = event_pattern_of(w, 0, from.source, from.instigator, first->effect, from.cause);
        for (int i = 0; i <= is_instant; i++) {
            event_take_cause(&first[i], &like);
        }
    }
    state_change_number(&w->s, ready->seed, u->head.id, cell, base);
    return true;
}

/* Applies one stack of the instant effect that is ready to a live unit, and spends `work` on it. */
static ALWAYS_INLINE bool plain_apply_again(iron_world *w, const context *c, unit *u, int64_t work)
{
    return plain_may_land_on(u) &&
           ready_hit_land(w, &w->instant_hit, u, (hit_origin){c->source, c->instigator, c->cause}, true, work);
}

/* Executes a periodic effect, if it is the one that is ready. */
static ALWAYS_INLINE bool plain_execute_again(iron_world *w, const effect *e)
{
    return USUALLY(e->head.def == w->periodic_hit.def) && USUALLY(e->stacks == 1) &&
           ready_hit_land(w, &w->periodic_hit, effect_bearer(w, e), origin_of_effect(e), false, 1);
}

/* Executes any plain periodic effect. False, with nothing done, if it must go the general way. */
bool plain_execute(iron_world *w, const effect *e, const effect_def *d);

/* Whether plain_settle may stand in for noting a held effect's modifiers and settling. */
static inline bool plain_can_settle(const iron_world *w, const unit *u, const effect_def *d)
{
    return d->is_plain && d->holds && !w->pending.open && !unit_is_watched(w, u);
}

/* Brings the current values up to date, once a held effect has come or gone. */
void plain_settle(iron_world *w, const context *c, const effect *e, const effect_def *d);

#endif
