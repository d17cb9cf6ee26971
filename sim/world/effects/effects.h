/* A lasting effect on a unit: its periods, its switching on and off by `ongoing`, and its end. Its one timer is set
 * for whichever of those comes first. apply.h says how one comes to be. */
#ifndef SIM_WORLD_EFFECTS_EFFECTS_H
#define SIM_WORLD_EFFECTS_EFFECTS_H

#include "sim/world/attributes/notes.h"
#include "sim/world/attributes/tags.h"
#include "sim/world/kernel/freeze.h"
#include "sim/world/kernel/record_kind.h"
#include "sim/world/kernel/records.h"

/* Executions are at `first_due` and each period after. An infinite one has no `expires` or `duration`.
 * `claims` stacks were asked for by ties, which `lent` of the stacks belong to. */
typedef struct effect {
    record head;
    int64_t unit, source, level, stacks, since, expires, duration, period, first_due, inhibited, recheck, claims, lent;
    chain of_unit, watching;
    row_link bearer, watched; /* the unit whose watchers it is among */
    uint32_t switch_tick;
    uint8_t switches;
    uint8_t noted, queued, resuming; /* 0 between changes */
    int64_t cause[];
} effect;

SAME_CELL(effect, switch_tick, switches);
SAME_CELL(effect, noted, resuming);

static inline const effect_def *effect_def_of(const iron_world *w, const effect *e)
{
    return def_of(w, IRON_KIND_EFFECT, e);
}

static inline unit *effect_bearer(const iron_world *w, const effect *e)
{
    return (unit *)(w->s.cells + e->bearer);
}

static ALWAYS_INLINE context effect_context(const iron_world *w, effect *e)
{
    context c = context_plain((int32_t)e->unit, 0, (symbol)e->head.def);
    c.effect = c.rule;
    c.level = e->level;
    c.stacks = e->stacks;
    context_take_cause(&c, e->source, e->cause);
    context_take_instance(w, &c, &e->head, e->cause);
    return c;
}

/* Links it to its unit, to what it watches and to its timer. Its tags are the caller's to count. */
void effect_attach(iron_world *w, effect *e, unit *u);
void effect_watch(iron_world *w, effect *e);
void effect_unwatch(iron_world *w, effect *e);
iron_tick effect_due(const iron_world *w, const effect *e);
void effect_schedule(iron_world *w, effect *e);

/* Notes the attributes that it holds modifiers on. */
static inline void effect_note_modifiers(iron_world *w, const effect_def *d, unit *bearer)
{
    for (uint32_t i = 0; d->holds && i < d->modifiers.count; i++) {
        note_attribute(w, bearer, d->modifiers.at[i].attribute);
    }
}

/* Puts its tags and held modifiers on or off, for the caller to settle. */
static ALWAYS_INLINE void effect_switch(iron_world *w, const effect_def *d, unit *bearer, bool on)
{
    effect_note_modifiers(w, d, bearer);
    tags_hold(w, bearer, &d->grants.tags, on ? 1 : -1);
}

/* `ongoing` or `remove_when`, which do not see its own tags. */
bool effect_condition(iron_world *w, effect *e, const formula *condition);

/* After inhibition has settled: `remove_when`, its grants of abilities, and resuming. */
void effect_react(iron_world *w, effect *e);

/* Whether effect_react has anything to do. */
bool effect_must_react(iron_world *w, effect *e);

/* Has it looked at again in the next tick. */
void effect_recheck(iron_world *w, effect *e);

/* One execution, outside the effect's own schedule. */
void effect_execute_now(iron_world *w, effect *e);

/* `own` is the effect's context. */
void effect_emit(iron_world *w, const context *own, iron_event_kind kind);

/* Tells the host that its stacks, level or time have changed, and settles that. */
void effect_announce_change(iron_world *w, effect *e);
void effect_end(iron_world *w, effect *e, iron_ending how);
void effect_take_stacks(iron_world *w, effect *e, int64_t count);
void effect_set_level(iron_world *w, effect *e, iron_fix level);
void effect_set_time_left(iron_world *w, effect *e, iron_tick left);
void effects_fire_due(iron_world *w);

/* Its unit's time, which stands still in a freeze. */
static inline iron_tick effect_now(const iron_world *w, const effect *e)
{
    return unit_now(w, effect_bearer(w, e));
}

/* Puts off its end and its executions. */
void effect_postpone(iron_world *w, effect *e, iron_tick delay);

/* The first execution that has not been made, even if it is still to come in this tick. */
iron_tick effect_next_execution(const iron_world *w, const effect *e);

/* MAX_DURATION if it is infinite. */
static inline iron_tick effect_time_left(const iron_world *w, const effect *e)
{
    return e->expires ? fix_max(e->expires - effect_now(w, e), 0) : MAX_DURATION;
}

extern const record_kind EFFECT_KIND;

/* Whether a selector names this definition, or one of its tags. */
bool effect_selected(const selector *chosen, const effect_def *d);

#endif
