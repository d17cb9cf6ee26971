#include "sim/world/attributes/notes.h"

#include "sim/world/attributes/attributes.h"
#include "sim/world/attributes/tags.h"
#include "sim/world/kernel/events.h"
#include "sim/world/kernel/upcalls.h"

enum { MAX_PULL_DEPTH = 48 };

static note *note_find(const iron_world *w, const unit *u, uint32_t index, uint16_t is_tag)
{
    for (uint32_t at = u->first_note; at; at = w->pending.notes[at].next) {
        note *found = &w->pending.notes[at];
        if (found->index == index && (found->flags & NOTE_TAG) == is_tag) {
            return found;
        }
    }
    return NULL;
}

static inline note *note_add(iron_world *w, unit *u, uint32_t index, uint16_t flags, iron_fix old)
{
    uint32_t number = ++w->pending.note_count;
    note *added = &w->pending.notes[number];
    added->old = old;
    added->u = u;
    added->next = u->first_note;
    added->index = (uint16_t)index;
    added->flags = flags;
    u->first_note = number;
    w->pending.open = true;
    return added;
}

/* The room for them grows with `limits.units`. */
static NEVER_INLINE void refuse_tag_note(iron_world *w, const unit *u, const tag_def *tag)
{
    context c = context_of_unit(w, unit_id(u), tag->id.name);
    fault_full(w, &c, w->rules->shape.tables.at[TABLE_UNIT].limit);
}

void note_tag(iron_world *w, unit *u, const tag_def *tag)
{
    if (w->pending.tag_notes > w->pending.tag_room || note_find(w, u, tag->id.index, NOTE_TAG)) {
        return;
    }
    if (w->pending.tag_notes++ < w->pending.tag_room) {
        note_add(w, u, tag->id.index, NOTE_TAG, tag_count(u, tag) > 0);
    } else {
        refuse_tag_note(w, u, tag);
    }
}

uint16_t attribute_position(const iron_world *w, const unit *u, const attribute_def *attribute)
{
    range inside = attribute_range(w, u, attribute);
    iron_fix current = stored_current(attribute_cells(w, u, attribute));
    return (uint16_t)((inside.has_low && current == inside.low ? NOTE_AT_MIN : 0) |
                      (inside.has_high && current == inside.high ? NOTE_AT_MAX : 0));
}

void watches_count(iron_world *w, const watch_set *watched, uint32_t step)
{
    for (uint32_t i = 0; i < watched->count; i++) {
        uint32_t *count = &w->watch_counts[watched->at[i]];
        STORE(&w->s, *count, *count + step);
    }
}

bool attribute_is_watched_now(const iron_world *w, const attribute_def *attribute)
{
    return w->watch_counts[WATCH_FIRST_ATTRIBUTE + attribute->id.index] || w->watch_counts[WATCH_EVERY_ATTRIBUTE];
}

void note_attribute(iron_world *w, unit *u, const attribute_def *attribute)
{
    int64_t *cells = attribute_cells(w, u, attribute);
    if (!cells || note_find(w, u, attribute->id.index, 0)) {
        return;
    }
    note *added = note_add(w, u, attribute->id.index, NOTE_STALE, stored_current(cells));
    added->attribute = attribute;
    added->cells = cells;
    if (attribute->follows_bounds) {
        added->old_max = attribute_range(w, u, attribute).high;
    }
    if (attribute->sees_arrivals) {
        added->flags |= attribute_position(w, u, attribute);
    }
    if (attribute->regen || (attribute->watched && attribute_is_watched_now(w, attribute))) {
        note_unit(w, u);
    }
    for (uint32_t i = 0; i < attribute->bounded.count; i++) {
        note_attribute(w, u, attribute->bounded.at[i]);
    }
}

static iron_fix following_max(const attribute_def *attribute, iron_fix base, iron_fix old_max, iron_fix max)
{
    if (attribute->on_max_change == MAX_KEEP_RATIO) {
        return old_max > 0 ? fix_muldiv(base, max, old_max) : max;
    }
    return attribute->on_max_change == MAX_KEEP_MISSING ? fix_add(base, fix_sub(max, old_max)) : base;
}

static inline void store(iron_world *w, const note *noted, int place, int64_t value)
{
    if (noted->cells[place] != value) {
        w->pending.moved = true;
        state_change(&w->s, &noted->u->head, &noted->cells[place], value);
    }
}

static NEVER_INLINE void follow_bounds(iron_world *w, note *noted)
{
    const attribute_def *attribute = noted->attribute;
    const attribute_def *bounds[] = {attribute->min.attribute, attribute->max.attribute};
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        if (bounds[i]) {
            note_refresh(w, noted->u, bounds[i], NOTE_STALE);
        }
    }
    range inside = attribute_range(w, noted->u, attribute);
    iron_fix base = noted->cells[ATTRIBUTE_BASE];
    if (!(noted->flags & NOTE_REBASED)) {
        noted->flags |= NOTE_REBASED;
        noted->first_base = base;
        noted->first_max = noted->old_max;
    }
    if (inside.high != noted->old_max) {
        base = following_max(attribute, base, noted->old_max, inside.high);
        noted->old_max = inside.high;
    }
    store(w, noted, ATTRIBUTE_BASE, range_clamp(inside, base));
}

static inline void refresh_base(iron_world *w, note *noted)
{
    if (noted->attribute->follows_bounds) {
        follow_bounds(w, noted);
    } else {
        range inside = attribute_range(w, noted->u, noted->attribute);
        store(w, noted, ATTRIBUTE_BASE, range_clamp(inside, noted->cells[ATTRIBUTE_BASE]));
    }
}

/* Recompute from base instead of subtracting a modifier that has gone: a clamp may have absorbed part of it. */
static inline void refresh_current(iron_world *w, const note *noted)
{
    iron_fix current = noted->cells[ATTRIBUTE_BASE];
    if (noted->u->holding && noted->attribute->channels.count) {
        current = held_value(w, noted->u, noted->attribute, current);
    }
    /* Halfway round a cycle, a base may be outside its bounds. Channels that no modifier is in must not hide that. */
    if (current != noted->cells[ATTRIBUTE_BASE]) {
        current = range_clamp(attribute_range(w, noted->u, noted->attribute), current);
    }
    store(w, noted, ATTRIBUTE_BONUS, (int64_t)((uint64_t)current - (uint64_t)noted->cells[ATTRIBUTE_BASE]));
}

static ALWAYS_INLINE void refresh(iron_world *w, note *noted, uint16_t stale)
{
    noted->flags |= NOTE_VISITING;
    w->pending.pull_depth++;
    if (noted->flags & NOTE_BASE_STALE) {
        refresh_base(w, noted);
        noted->flags &= (uint16_t)~NOTE_BASE_STALE;
    }
    if (stale & NOTE_CURRENT_STALE) {
        refresh_current(w, noted);
    }
    w->pending.pull_depth--;
    noted->flags &= (uint16_t) ~(stale | NOTE_VISITING);
}

bool note_refresh(iron_world *w, unit *u, const attribute_def *attribute, uint16_t stale)
{
    note *noted = note_find(w, u, attribute->id.index, 0);
    if (!noted || !(noted->flags & stale)) {
        return true;
    }
    if ((noted->flags & NOTE_VISITING) || w->pending.pull_depth == MAX_PULL_DEPTH) {
        w->pending.read_early = true;
        return false;
    }
    refresh(w, noted, stale);
    return true;
}

void notes_refresh(iron_world *w)
{
    for (note *noted = w->pending.notes + 1, *last = noted - 1 + w->pending.note_count; noted <= last; noted++) {
        if (noted->flags & NOTE_STALE) {
            refresh(w, noted, NOTE_STALE);
        }
    }
}
