/* The context that a formula or an action runs in: who `self`, `source` and `target` are, the level, and the cause.
 *
 * A cause says what led to something: the ability, item, cast and shot, and the tags and params that were added on
 * the way. It is handed from each context to those that it sets off, and an effect, a run or a volume keeps a copy
 * in its row. */
#ifndef SIM_WORLD_KERNEL_CONTEXT_H
#define SIM_WORLD_KERNEL_CONTEXT_H

#include "sim/world/kernel/unit.h"

/* A hit or an effect on its way, which intercepts may alter. */
typedef struct hit {
    iron_fix value;
    bool refused, altered;
    int64_t cause[MAX_CAUSE_WIDTH];
} hit;

/* What a formula or an action sees. Units are ids, since any of them may be gone. */
typedef struct context {
    int32_t self, source, target, instigator;
    int32_t subject;     /* the default `unit`, if it has one */
    uint32_t seat;       /* from 1, the player whose command or joining this is */
    symbol effect, rule; /* the nearest effect in the chain; and whom a fault names */
    iron_fix level, value;
    int64_t stacks;
    const int64_t *cause;
    record *instance; /* the effect, run or volume */
    int64_t *values;
    iron_fix *locals;
    hit *hit;
    const attribute_def *held_for; /* the attribute of `self` whose current value this formula is part of */
    const struct effect *own_tags; /* the tags that this grants do not count */
    bool has_subject, in_script;
    bool values_stored;  /* `values` are in the instance's row */
    bool stops_with_run; /* the list stops when the instance ends */
    bool value_is_hit;   /* `value` is the hit's */
} context;

extern const int64_t NO_CAUSE[MAX_CAUSE_WIDTH];

/* The start of every context. Member by member, since a compiler zeroes a struct of this size with a slow loop. */
static ALWAYS_INLINE context context_plain(int32_t id, int32_t instigator, symbol rule)
{
    context c;
    c.self = c.source = c.target = id;
    c.instigator = instigator;
    c.subject = 0;
    c.seat = c.effect = 0;
    c.rule = rule;
    c.level = FIX_ONE;
    c.value = 0;
    c.stacks = 1;
    c.cause = NO_CAUSE;
    c.instance = NULL;
    c.values = c.locals = NULL;
    c.hit = NULL;
    c.held_for = NULL;
    c.own_tags = NULL;
    c.has_subject = c.in_script = c.values_stored = c.stops_with_run = c.value_is_hit = false;
    return c;
}

/* With the unit as self, source and target, and no cause. */
static inline context context_of_unit(const iron_world *w, int32_t id, symbol rule)
{
    return context_plain(id, unit_root(w, id), rule);
}

/* With the unit as self and target, and the source and cause of `from`. */
static inline context context_caused(const context *from, int32_t id, symbol rule)
{
    context c = context_plain(id, from->instigator, rule);
    c.source = from->source;
    c.effect = from->effect;
    c.cause = from->cause;
    return c;
}

static inline bool cause_has_origin(const int64_t *cause)
{
    return (cause[CAUSE_ABILITY] | cause[CAUSE_ITEM] | cause[CAUSE_CAST] | cause[CAUSE_SHOT] | cause[CAUSE_RECORD]) !=
           0;
}

/* Of a cause that a row keeps. */
static inline int32_t cause_instigator(const int64_t *cause, int64_t source)
{
    return (int32_t)(cause[CAUSE_INSTIGATOR] ? cause[CAUSE_INSTIGATOR] : source);
}

static inline void context_take_cause(context *c, int64_t source, const int64_t *cause)
{
    c->source = (int32_t)source;
    c->instigator = cause_instigator(cause, source);
    c->cause = cause;
}

static inline void context_take_instance(const iron_world *w, context *c, record *instance, int64_t *cause)
{
    c->instance = instance;
    c->values = cause + w->rules->cause_width;
    c->values_stored = true;
}

/* With the unit as self, source and target, and at its level. */
static inline context unit_own_context(const iron_world *w, const unit *u, symbol rule)
{
    context c = context_plain(unit_id(u), u->owner ? unit_root(w, unit_id(u)) : unit_id(u), rule);
    c.level = u->level;
    return c;
}

void cause_store(iron_world *w, const context *c, const void *row, int64_t *cells);

static inline void cause_copy(const iron_world *w, const int64_t *from, int64_t to[MAX_CAUSE_WIDTH])
{
    memcpy(to, from, w->rules->cause_width * sizeof *to);
}

#endif
