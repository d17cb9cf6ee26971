/* What follows a change. First inhibition and values settle, with no hooks. Then the consequences run in their fixed
 * order, and whatever they change settles in its turn, depth first. */
#include "sim/world/abilities/triggers.h"
#include "sim/world/attributes/attributes.h"
#include "sim/world/attributes/regen.h"
#include "sim/world/effects/cues.h"
#include "sim/world/effects/reviews.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/kernel/work.h"

enum { MAX_SWITCHES = 32, MAX_PASSES = 8 };

static bool should_be_inhibited(iron_world *w, effect *e, const formula *ongoing)
{
    if (e->switch_tick != (uint32_t)w->now) {
        STORE(&w->s, e->switch_tick, (uint32_t)w->now);
        e->switches = 0;
    }
    if (e->switches < MAX_SWITCHES) {
        return !effect_condition(w, e, ongoing);
    }
    if (e->recheck <= w->now) {
        context c = effect_context(w, e);
        fault(w, &c, IRON_FAULT_FLICKER);
        effect_recheck(w, e);
    }
    return true;
}

static void mark_all_stale(pending_changes *b)
{
    for (uint32_t i = 1; i <= b->note_count; i++) {
        b->notes[i].flags |= b->notes[i].flags & NOTE_TAG ? 0 : NOTE_STALE;
    }
}

/* Inhibition settles before bounds, so what a base lost to a bound that a condition read on the way is given back. */
static void restore_bases(iron_world *w)
{
    for (uint32_t i = 1; i <= w->pending.note_count; i++) {
        note *noted = &w->pending.notes[i];
        if (noted->flags & NOTE_REBASED) {
            set(w, noted->u, &noted->cells[ATTRIBUTE_BASE], noted->first_base);
            noted->old_max = noted->first_max;
        }
    }
}

static NEVER_INLINE bool switch_effects(iron_world *w)
{
    pending_changes *b = &w->pending;
    bool switched = false;
    sort_by_key(b->reviewed, b->reviewed_count, w->spare);
    for (uint32_t i = 0; i < b->reviewed_count; i++) {
        effect *e = row_at(&w->s, b->reviewed[i].at);
        const formula *ongoing = effect_def_of(w, e)->ongoing;
        if (!ongoing || !is_live(e) || should_be_inhibited(w, e, ongoing) == (e->inhibited != 0)) {
            continue;
        }
        notes_catch_up(w);
        work_charge(w, effect_bearer(w, e)->record_count / RECORDS_PER_WORK * WORK_OF_SWITCH);
        STORE(&w->s, e->switches, (uint8_t)(e->switches + 1));
        effect_switch(w, effect_def_of(w, e), effect_bearer(w, e), e->inhibited != 0);
        SET(w, e, inhibited, !e->inhibited);
        notes_expand(w);
        restore_bases(w);
        mark_all_stale(b);
        switched = true;
    }
    return switched;
}

/* False if it must be done again: a maximum that follows its own pool read the pool before it was clamped. */
static inline bool settle_pass(iron_world *w)
{
    pending_changes *b = &w->pending;
    while (b->reviewed_count > 0 && switch_effects(w)) {
    }
    notes_refresh(w);
    bool settled = !b->read_early || !b->moved;
    b->read_early = b->moved = false;
    return settled;
}

/* Values that never agree are put inside their bounds, and tried again in the next tick. */
static NEVER_INLINE void give_up_settling(iron_world *w)
{
    const pending_changes *b = &w->pending;
    notes_catch_up(w);
    sort_by_key(b->reviewed, b->reviewed_count, w->spare);
    for (uint32_t i = 1; i <= b->note_count; i++) {
        const unit *u = b->notes[i].u;
        if (!(b->notes[i].flags & NOTE_TAG)) {
            int64_t *cells = b->notes[i].cells;
            range inside = attribute_range(w, u, b->notes[i].attribute);
            iron_fix current = range_clamp(inside, stored_current(cells));
            set(w, u, &cells[ATTRIBUTE_BASE], range_clamp(inside, cells[ATTRIBUTE_BASE]));
            set(w, u, &cells[ATTRIBUTE_BONUS], (int64_t)((uint64_t)current - (uint64_t)cells[ATTRIBUTE_BASE]));
        }
    }
    for (uint32_t i = 0; i < b->reviewed_count; i++) {
        effect *e = row_at(&w->s, b->reviewed[i].at);
        if (is_live(e) && effect_def_of(w, e)->live) {
            context c = effect_context(w, e);
            fault(w, &c, IRON_FAULT_CYCLE);
            effect_recheck(w, e);
        }
    }
}

static void settle_values(iron_world *w)
{
    pending_changes *b = &w->pending;
    if (b->touched_count || b->world_touched) {
        notes_expand(w);
    }
    for (int pass = 1; !settle_pass(w); pass++) {
        if (pass == MAX_PASSES) {
            give_up_settling(w);
            break;
        }
        mark_all_stale(b);
    }
    for (uint32_t i = 0; i < b->touched_count; i++) {
        unit *u = row_at(&w->s, b->touched[i]);
        if (is_live(u) && unit_type(w, u)->regenerating.count) {
            regen_review(w, u);
        }
    }
}

static void notes_clear(iron_world *w)
{
    pending_changes *b = &w->pending;
    for (uint32_t i = 1; i <= b->note_count; i++) {
        b->notes[i].u->first_note = 0;
    }
    for (uint32_t i = 0; i < b->touched_count; i++) {
        ((unit *)(w->s.cells + b->touched[i]))->touched = 0;
    }
    for (uint32_t i = 0; i < b->reviewed_count; i++) {
        ((effect *)(w->s.cells + b->reviewed[i].at))->noted = 0;
    }
    b->note_count = b->touched_count = b->reviewed_count = b->expanded = b->tag_notes = b->unreviewed = 0;
    b->open = b->world_touched = b->world_expanded = false;
}

static void announce_switch(iron_world *w, effect *e)
{
    context c = effect_context(w, e);
    effect_emit(w, &c, e->inhibited ? IRON_EVENT_EFFECT_INHIBITED : IRON_EVENT_EFFECT_RESUMED);
    e->resuming = !e->inhibited;
    if (e->inhibited) {
        cues_stop_own(w, &e->head);
    } else {
        cues_start_own(w, &c, effect_bearer(w, e), &effect_def_of(w, e)->cues);
    }
}

/* One that an outer change has queued is left to that change, which keeps them oldest first. So only those that have
 * something to do are queued: the others must stay free to react at once to what the hooks change. */
static NEVER_INLINE span gather_effects(iron_world *w, const context *c)
{
    span queued = span_begin(w);
    work_charge(w, (w->pending.reviewed_count + w->pending.unreviewed) / RECORDS_PER_WORK);
    for (uint32_t i = 0; i < w->pending.reviewed_count; i++) {
        effect *e = row_at(&w->s, w->pending.reviewed[i].at);
        const effect_def *d = effect_def_of(w, e);
        uint32_t before = queued.count;
        if (is_live(e) && e->inhibited != w->pending.reviewed[i].value) {
            announce_switch(w, e);
        }
        if (!e->queued && (d->remove_when || d->grants.abilities.count || e->resuming) && effect_must_react(w, e)) {
            span_push(w, c, &queued, w->pending.reviewed[i]);
            e->queued = queued.count > before;
            e->resuming = e->resuming && e->queued;
        }
    }
    return queued;
}

static NEVER_INLINE span gather_tags(iron_world *w, const context *c)
{
    span changed = span_begin(w);
    for (uint32_t i = 1; i <= w->pending.note_count; i++) {
        const note *noted = &w->pending.notes[i];
        const unit *u = noted->u;
        const tag_def *tag = noted->flags & NOTE_TAG ? rules_def_at(w->rules, IRON_KIND_TAG, noted->index) : NULL;
        if (!tag || (tag_count(u, tag) > 0) == noted->old) {
            continue;
        }
        event_emit(w, c, noted->old ? IRON_EVENT_TAG_REMOVED : IRON_EVENT_TAG_ADDED, u->head.id, tag->id.hash, 0);
        if (tag->triggers) {
            span_push(w, c, &changed, (sortable){u->head.id, !noted->old, row_link_of(&w->s, u), noted->index});
        }
    }
    span_sort(w, changed);
    return changed;
}

/* An item has the change as `value`, and as `extra` the bounds that the attribute arrived at. */
static span gather_attributes(iron_world *w, const context *c)
{
    span hooked = span_begin(w);
    for (uint32_t i = 1; i <= w->pending.note_count; i++) {
        const note *noted = &w->pending.notes[i];
        if (noted->flags & NOTE_TAG) {
            continue;
        }
        const unit *u = noted->u;
        const attribute_def *attribute = noted->attribute;
        iron_fix current = stored_current(noted->cells);
        iron_fix moved = fix_sub(current, noted->old);
        uint32_t arrived = 0;
        if (moved) {
            event_emit_inline(w, c, IRON_EVENT_ATTRIBUTE_CHANGED, u->head.id, attribute->id.hash, moved)->total =
                current;
        }
        if (attribute->sees_arrivals) {
            arrived = attribute_position(w, u, attribute) & ~(uint32_t)noted->flags;
        }
        if (arrived || (moved && attribute->on_change.actions.count)) {
            span_push(w, c, &hooked,
                      (sortable){u->head.id * MAX_ATTRIBUTES + noted->index, moved, row_link_of(&w->s, u), arrived});
        }
    }
    span_sort(w, hooked);
    return hooked;
}

static void run_attribute_hooks(iron_world *w, const context *c, sortable moved)
{
    const unit *u = row_at(&w->s, moved.at);
    const attribute_def *attribute =
        rules_def_at(w->rules, IRON_KIND_ATTRIBUTE, (uint32_t)(moved.key - u->head.id * MAX_ATTRIBUTES));
    context hooked = context_caused(c, unit_id(u), attribute->id.name);
    hooked.value = moved.value;
    if (moved.value && is_live(u)) {
        hook_run(w, &hooked, &attribute->on_change);
    }
    if ((moved.extra & NOTE_AT_MIN) && is_live(u)) {
        hook_run(w, &hooked, &attribute->on_min);
    }
    if ((moved.extra & NOTE_AT_MAX) && is_live(u)) {
        hook_run(w, &hooked, &attribute->on_max);
    }
}

static void run_tag_triggers(iron_world *w, const context *c, span changed, int64_t last_grant)
{
    for (uint32_t first = 0, end = 0; first < changed.count; first = end) {
        while (end < changed.count && changed.at[end].key == changed.at[first].key) {
            end++;
        }
        triggers_on_tags(w, c, row_at(&w->s, changed.at[first].at), (span){changed.at + first, end - first},
                         last_grant);
    }
}

static void run_effect_reactions(iron_world *w, span queued, bool has_room)
{
    for (uint32_t i = 0; i < queued.count; i++) {
        effect *e = row_at(&w->s, queued.at[i].at);
        e->queued = 0;
        if (has_room) {
            effect_react(w, e);
        } else if (is_live(e)) {
            e->resuming = 0;
            effect_recheck(w, e);
        }
    }
}

/* The three lists lie on the stack in this order. */
static NEVER_INLINE void run_consequences(iron_world *w, const context *c, span effects, span tags, span attributes)
{
    int64_t last_grant = last_id(w, TABLE_GRANT);
    bool has_room = nesting_enter(w, c);
    run_effect_reactions(w, effects, has_room);
    if (has_room) {
        for (uint32_t i = 0; i < attributes.count; i++) {
            run_attribute_hooks(w, c, attributes.at[i]);
        }
        run_tag_triggers(w, c, tags, last_grant);
        w->nesting--;
    }
    span_drop(w, effects);
}

void settle_now(iron_world *w, const context *c)
{
    settle_values(w);
    span effects = w->pending.reviewed_count || w->pending.unreviewed ? gather_effects(w, c) : span_begin(w);
    span tags = w->pending.tag_notes ? gather_tags(w, c) : span_begin(w);
    span attributes = gather_attributes(w, c);
    notes_clear(w);
    if (effects.count + tags.count + attributes.count > 0) {
        run_consequences(w, c, effects, tags, attributes);
    }
}

void settle_time(iron_world *w)
{
    EACH(&w->s, effect, e, w->index->watch_time, watching) {
        note_effect(w, e);
    }
    EACH(&w->s, effect, e, w->index->watch_anyone, watching) {
        if (effect_def_of(w, e)->live & READS_TIME) {
            note_effect(w, e);
        }
    }
    if (w->pending.open) {
        context nobody = context_of_unit(w, 0, 0);
        settle_now(w, &nobody);
    }
}
