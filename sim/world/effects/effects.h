/* Effects, cues, and the things that records own. */
#ifndef SIM_WORLD_EFFECTS_EFFECTS_H
#define SIM_WORLD_EFFECTS_EFFECTS_H

#include "sim/world/attributes/attributes.h"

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

/* ---- effects.c: an instance, once it exists */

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
void effect_end(iron_world *w, effect *e, iron_ending how);
void effect_take_stacks(iron_world *w, effect *e, int64_t count);
void effect_set_level(iron_world *w, effect *e, iron_fix level);
void effect_set_time_left(iron_world *w, effect *e, iron_tick left);
void effects_fire_due(iron_world *w);

/* MAX_DURATION if it is infinite. */
static inline iron_tick effect_time_left(const iron_world *w, const effect *e)
{
    return e->expires ? fix_max(e->expires - w->now, 0) : MAX_DURATION;
}

/* ---- effect_apply.c */

typedef struct effect_request {
    const effect_def *applied;
    iron_fix level;
    int64_t stacks;
    param_list params;
    record *tied_to;
} effect_request;

/* The source and the cause are those of `c`. False if it was refused. */
bool effect_apply(iron_world *w, const context *c, unit *u, const effect_request *request);

/* Applies each once, at the level of `c`. It stops if `tied_to` is not NULL and has ended. */
void effects_give(iron_world *w, const context *c, unit *u, const effect_list *given, record *tied_to);

/* ---- intercepts.c */

/* Runs the intercepts of an addition to `attribute`, or else of the effect `applied`, if there are any. `coming` is
 * written only if there are, with `value` to begin with. */
bool intercepts_run(iron_world *w, const context *c, unit *u, const def *subject, const formula *time, hit *coming);

bool effect_selected(const iron_world *w, const context *c, const selector *chosen, const effect_def *d);

/* ---- cues.c */

typedef struct cue_request {
    const tag_def *tag;
    param_list params;
    bool looping;
    iron_tick time; /* until it bursts or stops; 0 for at once, or for never */
} cue_request;

/* The record of a cue that lasts, or NULL. A burst can do without a unit: the script has none, and a victim may be
 * gone. */
cue *cue_start(iron_world *w, const context *c, int32_t id, const cue_request *request);

/* Loops the `cues` of an effect or a run, until it ends or cues_stop_own is called. */
void cues_start_own(iron_world *w, const context *c, unit *u, const tag_list *tags);
void cues_stop_own(iron_world *w, record *owner);
void cue_stop(iron_world *w, cue *row);
void cue_attach(iron_world *w, cue *row, unit *u);
iron_tick cue_due(const cue *row);
void cues_fire_due(iron_world *w);

/* ---- entries.c */

entry *entry_find(const iron_world *w, const record *owner, symbol name, int64_t key);

/* `key` is a live unit, or NULL for a value that has only a name. NULL if there is no room. */
entry *entry_put(iron_world *w, const context *c, record *owner, symbol name, unit *key, iron_fix value);
void entry_attach(iron_world *w, entry *row, record *owner, unit *key);
void owned_attach(iron_world *w, owned *row, record *owner);

/* Removes an entry or a tie. */
void owned_remove(iron_world *w, owned *row);

/* The entries of one table, by key, with their values. */
span entries_of(iron_world *w, const context *c, const record *owner, symbol name);
uint32_t entries_count(const iron_world *w, const record *owner, symbol name);

/* The entries or the ties of a record, oldest first. */
span owned_by(iron_world *w, const context *c, const record *owner, table_number from_table);

/* Notes the unit whose formulas can read a record's tables and variables. */
void note_owner(iron_world *w, record *owner);

void entries_drop_keyed(iron_world *w, unit *key);

/* Removes what the records removed in this tick still own. Until then, their end hooks can read their tables. */
void owned_sweep(iron_world *w);

/* ---- ties.c */

/* `amount` is a count of stacks. A `kind` of 0 is an ordinary tie. */
bool tie_add(iron_world *w, const context *c, record *owner, record *thing, int64_t amount, symbol kind);

/* Ends all that is tied to a record, oldest first. */
void ties_release_now(iron_world *w, const context *c, record *owner, iron_ending how);

static inline void ties_release(iron_world *w, const context *c, record *owner, iron_ending how)
{
    if (owner->owned) {
        ties_release_now(w, c, owner, how);
    }
}

#endif
