#include "sim/world/volumes/auras.h"

#include "sim/world/effects/apply.h"
#include "sim/world/kernel/ties.h"

/* An effect that could not be tied would be applied once more in every tick. */
static bool can_be_tried_again(const iron_world *w, const effect_def *aura, const entry *inside)
{
    const table *ties = &w->s.tables[TABLE_TIE];
    return !is_revision_1(w->rules) && aura->duration && !tied_record(w, &inside->base.head, TABLE_EFFECT) &&
           ties->index->live + ties->index->removed < ties->capacity;
}

void aura_apply(iron_world *w, const context *c, const volume *v, unit *u, entry *inside, bool is_entering)
{
    const effect_def *aura = volume_def_of(w, v)->aura;
    if (aura && (is_entering || can_be_tried_again(w, aura, inside))) {
        effect_apply(w, c, u,
                     &(effect_request){.applied = aura,
                                       .level = v->level,
                                       .stacks = 1,
                                       .tied_to = &inside->base.head,
                                       .is_aura = !is_revision_1(w->rules),
                                       .is_retry = !is_entering});
    }
}

/* Of the areas that have a claim on an effect, that of the highest level, and then the oldest. */
static volume *highest_claimant(const iron_world *w, const effect *e)
{
    volume *best = NULL;
    for (entry *row = row_at(&w->s, entries_on(effect_bearer(w, e))->keyed); row;
         row = row_at(&w->s, row->of_key.next)) {
        volume *v = (volume *)record_follow(&w->s, row->base.owner);
        if (is_in(w, v, TABLE_VOLUME) && tied_record(w, &row->base.head, TABLE_EFFECT) == &e->head &&
            (!best || v->level > best->level || (v->level == best->level && v->head.id < best->head.id))) {
            best = v;
        }
    }
    return best;
}

void aura_release(iron_world *w, const context *c, const volume *v, entry *inside)
{
    effect *e = is_revision_1(w->rules) ? NULL : (effect *)tied_record(w, &inside->base.head, TABLE_EFFECT);
    ties_release(w, c, &inside->base.head, IRON_ENDED_EARLY);
    const stacking *stacked = is_live(e) ? effect_def_of(w, e)->stacking : NULL;
    volume *next = stacked && stacked->level == LEVEL_HIGHEST && e->level == v->level ? highest_claimant(w, e) : NULL;
    if (next && next->level != e->level) {
        context taking_over = volume_context(w, next);
        effect_take_over(w, &taking_over, e, next->level);
    }
}
