#include "sim/world/effects/reviews.h"

#include "sim/world/effects/section.h"

void note_effect(iron_world *w, effect *e)
{
    const effect_def *d = effect_def_of(w, e);
    if (e->noted) {
        return;
    }
    STORE(&w->s, e->noted, 1);
    w->pending.reviewed[w->pending.reviewed_count++] =
        (sortable){.key = e->head.id, .value = e->inhibited, .at = row_link_of(&w->s, e)};
    w->pending.open = true;
    for (uint32_t i = 0; d->live && i < d->modifiers.count; i++) {
        if (d->modifiers.at[i].live) {
            note_attribute(w, effect_bearer(w, e), d->modifiers.at[i].attribute);
        }
    }
}

static void expand_unit(iron_world *w, const unit *u)
{
    if (u->reacting) {
        EACH(&w->s, effect, e, effects_on(u)->effects, of_unit) {
            if (effect_def_of(w, e)->reacts) {
                note_effect(w, e);
            }
        }
    }
    EACH(&w->s, effect, e, u->watchers, watching) {
        note_effect(w, e);
    }
}

/* Whether noting those who watch anyone would change no value, note no unit, and be no work but for their number. */
static bool can_pass_over_watchers(const iron_world *w)
{
    bool can = w->index->upgrades > 0 && w->index->upgrades == w->index->anyone_watchers && !w->index->laden_units;
    for (uint32_t i = 0; can && i < w->pending.touched_count; i++) {
        can = ((const unit *)(w->s.cells + w->pending.touched[i]))->head.id > 0;
    }
    for (uint32_t i = 0; can && i < w->rules->upgraded.count; i++) {
        can = !attribute_is_watched_now(w, (const attribute_def *)w->rules->upgraded.at[i]);
    }
    return can;
}

static void note_anyone_watchers(iron_world *w)
{
    EACH(&w->s, effect, e, w->index->watch_anyone, watching) {
        note_effect(w, e);
    }
}

static void pass_over_watchers(iron_world *w)
{
    w->pending.unreviewed = w->index->upgrades;
    for (uint32_t i = 0; i < w->pending.reviewed_count; i++) {
        const effect *e = row_at(&w->s, w->pending.reviewed[i].at);
        w->pending.unreviewed -= is_live(e) && effect_def_of(w, e)->is_upgrade;
    }
}

void notes_catch_up(iron_world *w)
{
    if (w->pending.unreviewed) {
        w->pending.unreviewed = 0;
        note_anyone_watchers(w);
    }
}

void notes_expand(iron_world *w)
{
    pending_changes *b = &w->pending;
    for (;;) {
        if (b->expanded < b->touched_count) {
            expand_unit(w, row_at(&w->s, b->touched[b->expanded++]));
            b->world_touched = true;
        } else if (b->world_touched && !b->world_expanded) {
            b->world_expanded = true;
            if (can_pass_over_watchers(w)) {
                pass_over_watchers(w);
            } else {
                note_anyone_watchers(w);
            }
        } else {
            return;
        }
    }
}

void note_owner(iron_world *w, record *owner)
{
    if (is_live(owner) && is_in(w, owner, TABLE_UNIT)) {
        note_unit(w, (unit *)owner);
    } else if (is_live(owner) && is_in(w, owner, TABLE_EFFECT)) {
        note_unit(w, effect_bearer(w, (effect *)owner));
    }
}
