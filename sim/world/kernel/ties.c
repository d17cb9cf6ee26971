/* Things that end with the run, effect, volume, slot or feature that made them. */
#include "sim/world/units/units.h"

/* Also forgets the ties whose things have ended by themselves, so that a lasting owner does not fill the table. */
static tie *find_tie(iron_world *w, const record *owner, int64_t thing)
{
    tie *found = NULL;
    for (owned *row = row_at(&w->s, owner->owned); row; row = row_at(&w->s, row->of_owner.next)) {
        if (!is_in(w, row, TABLE_TIE)) {
            continue;
        }
        if (((tie *)row)->thing == thing) {
            found = (tie *)row;
        } else if (!record_follow(&w->s, ((tie *)row)->thing)) {
            owned_remove(w, row);
        }
    }
    return found;
}

bool tie_add(iron_world *w, const context *c, record *owner, record *thing, int64_t amount, symbol kind)
{
    int64_t tied = record_reference(&w->s, thing);
    tie *row = find_tie(w, owner, tied);
    if (!row && (row = world_add(w, c, TABLE_TIE, 0, kind ? kind : w->rules->builtins[BUILTIN_TIE])) != NULL) {
        SET(w, row, base.owner, record_reference(&w->s, owner));
        SET(w, row, thing, tied);
        owned_attach(w, &row->base, owner);
    }
    if (row) {
        SET(w, row, amount, fix_min(row->amount + amount, MAX_COUNT));
    }
    return row != NULL;
}

/* Stacks go only when fewer are claimed than were lent, so two auras of a one-stack effect hold it between them. */
static void give_back_stacks(iron_world *w, effect *e, int64_t amount)
{
    SET(w, e, claims, fix_max(0, e->claims - amount));
    int64_t excess = e->lent - e->claims;
    if (excess > 0) {
        SET(w, e, lent, e->claims);
        effect_take_stacks(w, e, excess);
    }
}

static void release(iron_world *w, const context *c, const tie *row, iron_ending how)
{
    record *thing = record_follow(&w->s, row->thing);
    switch (thing ? record_table(&w->s, thing) : TABLE_WORLD) {
    case TABLE_EFFECT:
        give_back_stacks(w, (effect *)thing, row->amount);
        break;
    case TABLE_CUE:
        cue_stop(w, (cue *)thing);
        break;
    case TABLE_VOLUME:
        volume_release(w, (volume *)thing, how);
        break;
    case TABLE_UNIT:
        unit_destroy(w, c, (unit *)thing);
        break;
    default:
        break;
    }
}

void ties_release_now(iron_world *w, const context *c, record *owner, iron_ending how)
{
    if (!nesting_enter(w, c)) {
        cues_stop_own(w, owner);
        return;
    }
    span ties = owned_by(w, c, owner, TABLE_TIE);
    for (uint32_t i = 0; i < ties.count; i++) {
        tie *row = row_at(&w->s, ties.at[i].at);
        if (is_live(row)) {
            owned_remove(w, &row->base);
            release(w, c, row, how);
        }
    }
    span_drop(w, ties);
    w->nesting--;
}
