/* Attributes and tags, and how a change to anything settles. */
#ifndef SIM_WORLD_ATTRIBUTES_ATTRIBUTES_H
#define SIM_WORLD_ATTRIBUTES_ATTRIBUTES_H

#include "sim/world/script/evaluate.h"

#include <ironstep/query.h>

/* ---- attributes.c */

/* NULL if the unit lacks it. */
static inline int64_t *attribute_cells(const iron_world *w, const unit *u, const attribute_def *attribute)
{
    uint16_t place = unit_type(w, u)->columns[attribute->id.index];
    return place ? row_cell(u, place) : NULL;
}

static inline iron_fix stored_current(const int64_t *cells)
{
    return (iron_fix)((uint64_t)cells[ATTRIBUTE_BASE] + (uint64_t)cells[ATTRIBUTE_BONUS]);
}

typedef struct range {
    iron_fix low, high;
    bool has_low, has_high;
} range;

static ALWAYS_INLINE bool bound_value(const iron_world *w, const unit *u, const bound *given, iron_fix *out)
{
    const int64_t *cells = given->attribute ? attribute_cells(w, u, given->attribute) : NULL;
    *out = cells ? stored_current(cells) : given->number;
    return given->attribute ? cells != NULL : given->given;
}

/* From the stored values of the bounds. */
static ALWAYS_INLINE range attribute_range(const iron_world *w, const unit *u, const attribute_def *attribute)
{
    range found = {attribute->min.number, attribute->max.number, attribute->min.given, attribute->max.given};
    if (attribute->follows_bounds) {
        found.has_low = bound_value(w, u, &attribute->min, &found.low);
        found.has_high = bound_value(w, u, &attribute->max, &found.high);
    }
    return found;
}

static inline iron_fix range_clamp(range inside, iron_fix value)
{
    return fix_max(inside.low, fix_min(value, inside.high));
}

iron_fix attribute_current(iron_world *w, unit *u, const attribute_def *attribute);
iron_fix attribute_base(iron_world *w, unit *u, const attribute_def *attribute);

/* Writes a base, with all its consequences. */
void attribute_write(iron_world *w, const context *c, unit *u, const attribute_def *attribute, operation op,
                     iron_fix amount);

/* Writes a base after the intercepts. False if they refused it or the unit lacks the attribute. */
bool attribute_hit(iron_world *w, const context *c, unit *u, const attribute_def *attribute, operation op,
                   iron_fix amount);

/* Gives a new unit its values. `given` are those of the spawn action, in the context `c`. */
void attributes_begin(iron_world *w, const context *c, unit *u, const named_formulas *given);

/* ---- mailboxes.c */

void mailbox_write(iron_world *w, const context *c, unit *u, const attribute_def *attribute, iron_fix value);
void mailboxes_resolve(iron_world *w);
void mailboxes_drop(iron_world *w, const unit *u);
bool mail_attach(iron_world *w, mail *row);

/* ---- regen.c */

/* Starts each regeneration that has something to do. */
void regen_review(iron_world *w, unit *u);
void regen_count_watches(iron_world *w, const unit *u, uint32_t step);
void regen_delay(iron_world *w, unit *u, const attribute_def *attribute, iron_fix moved);
void regen_step_due(iron_world *w, unit *u);
iron_tick regen_due(const iron_world *w, const unit *u);

/* ---- held.c */

iron_fix modifier_scaled(const effect_def *d, const modifier *m, iron_fix amount, int64_t stacks);

/* A base with the held modifiers, before the bounds. */
iron_fix held_value(iron_world *w, unit *u, const attribute_def *attribute, iron_fix base);

/* A held modifier's read of a current value. */
iron_fix held_read(iron_world *w, const context *c, unit *u, const attribute_def *attribute);

void held_terms(iron_world *w, unit *u, const attribute_def *attribute,
                void (*visit)(void *user, const iron_term *term), void *user);

/* ---- tags.c */

static inline uint32_t *tag_counts(const unit *u)
{
    return (uint32_t *)row_cell(u, WIDTH_OF(unit));
}

static inline uint32_t tag_count(const unit *u, const tag_def *tag)
{
    return tag_counts(u)[tag->id.index];
}

/* These two leave settling to the caller. `step` is 1 or -1. */
void tags_count(iron_world *w, unit *u, const tag_list *tags, int step);
void tag_add(iron_world *w, unit *u, const tag_def *tag, int step);

/* Counts tags that the fields already imply, with no note of a change. */
void tags_restore(iron_world *w, unit *u, const tag_list *tags);
void tags_restore_added(iron_world *w, unit *u);

/* ---- notes.c: what is noted before a change is made */

enum {
    NOTE_TAG = 1,
    NOTE_AT_MIN = 2,
    NOTE_AT_MAX = 4,
    NOTE_BASE_STALE = 8,
    NOTE_CURRENT_STALE = 16,
    NOTE_VISITING = 32,
    NOTE_REBASED = 64,
    NOTE_STALE = NOTE_BASE_STALE | NOTE_CURRENT_STALE
};

/* `step` is 1 or UINT32_MAX. Looking at effects again is work, so whether a change causes it must depend on what is in
 * the world, and not on what the rules could put there. */
void watches_count(iron_world *w, const watch_set *watched, uint32_t step);

void note_attribute(iron_world *w, unit *u, const attribute_def *attribute);
void note_tag(iron_world *w, unit *u, const tag_def *tag);

/* The effect's conditions, grants and live modifiers must be looked at. */
void note_effect(iron_world *w, effect *e);

/* Something of the unit that a formula can read has changed. This one may come after the change. */
static inline void note_unit(iron_world *w, unit *u)
{
    if ((u->reacting || u->watchers.first || w->index->watch_anyone.first) && !u->touched) {
        u->touched = 1;
        w->pending.touched[w->pending.touched_count++] = row_link_of(&w->s, u);
        w->pending.open = true;
    }
}

/* Holds tags, or lets them go, for the caller to settle. */
static inline void tags_hold(iron_world *w, unit *u, const tag_list *tags, int step)
{
    if (tags->count) {
        tags_count(w, u, tags, step);
    }
    note_unit(w, u);
}

/* As note_unit, for a step or a turn, which happen in most ticks and concern no formula in most games. */
static inline void note_place(iron_world *w, unit *u)
{
    if (w->watch_counts[WATCH_PLACES]) {
        note_unit(w, u);
    }
}

/* Likewise for something that is no unit's. */
static inline void note_world(iron_world *w)
{
    w->pending.open = w->pending.world_touched = true;
}

/* Notes all that the changes so far could affect. */
void notes_expand(iron_world *w);

/* Brings a noted attribute's base, or its current value too, up to date. False if that is under way already. */
bool note_refresh(iron_world *w, unit *u, const attribute_def *attribute, uint16_t stale);

/* The same for all of them. */
void notes_refresh(iron_world *w);

/* NOTE_AT_MIN and NOTE_AT_MAX, for the stored values. */
uint16_t attribute_position(const iron_world *w, const unit *u, const attribute_def *attribute);

/* ---- settle.c */

void settle_now(iron_world *w, const context *c);

/* Settles what has been noted, and runs the consequences with the source and cause of `c`. */
static inline void settle(iron_world *w, const context *c)
{
    if (w->pending.open) {
        settle_now(w, c);
    }
}

static inline void unit_changed(iron_world *w, const context *c, unit *u)
{
    note_unit(w, u);
    settle(w, c);
}

/* The start of a tick is a change to every formula that reads the time. */
void settle_time(iron_world *w);

#endif
