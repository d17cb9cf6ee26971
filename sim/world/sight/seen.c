#include "sim/world/sight/seen.h"

#include "sim/world/kernel/entries.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/settle.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/motion/targeting.h"

#include <ironstep/sight.h>

static void announce(iron_world *w, const context *c, const unit *u, iron_event_kind kind, uint64_t teams, uint32_t how)
{
    for (; teams; teams &= teams - 1) {
        event_emit(w, c, kind, u->head.id, name_of(w, u), trailing_zeros(teams) * FIX_ONE)->flags = how;
    }
}

void seen_set_teams(iron_world *w, unit *u, uint64_t teams)
{
    uint64_t before = other_teams_seeing(u);
    context nobody = context_of_unit(w, 0, 0);
    set(w, u, &sight_on(u)->seen_by, (int64_t)teams);
    announce(w, &nobody, u, IRON_EVENT_SIGHT_LOST, before & ~teams, IRON_ENDED_NATURALLY);
    announce(w, &nobody, u, IRON_EVENT_SIGHT_GAINED, teams & ~before, 0);
    note_world(w);
}

void seen_set_teamless(iron_world *w, unit *u, span owners)
{
    symbol name = w->rules->builtins[BUILTIN_SEEN];
    for (entry *kept = row_at(&w->s, entries_on(u)->keyed), *next = NULL; kept; kept = next) {
        next = row_at(&w->s, kept->of_key.next);
        const record *owner = kept->base.head.def == name ? record_follow(&w->s, kept->base.owner) : NULL;
        if (owner && !sorted_find(owners.at, owners.count, owner->id)) {
            owned_remove(w, &kept->base);
            note_world(w);
        }
    }
    for (uint32_t i = 0; i < owners.count; i++) {
        unit *owner = unit_find(w, owners.at[i].key);
        if (!entry_find(w, &owner->head, name, u->head.id)) {
            context c = unit_own_context(w, owner, (symbol)owner->head.def);
            entry_put(w, &c, &owner->head, name, u, FIX_ONE);
            note_world(w);
        }
    }
}

void seen_change_team(iron_world *w, const context *c, unit *u, int64_t earlier)
{
    if (is_revision_1(w->rules)) {
        return;
    }
    uint64_t before = other_teams_seeing(u) | team_bit(earlier);
    set(w, u, &sight_on(u)->seen_by, (int64_t)(before & ~team_bit(u->team)));
    announce(w, c, u, IRON_EVENT_SIGHT_GAINED, team_bit(u->team) & ~before, 0);
    STORE(&w->s, w->index->needs_survey, 1);
}

void seen_end(iron_world *w, const context *c, unit *u)
{
    announce(w, c, u, IRON_EVENT_SIGHT_LOST, other_teams_seeing(u), IRON_ENDED_WITH_UNIT);
}

bool seen_restore(iron_world *w, const unit *u)
{
    if (!other_teams_seeing(u)) {
        return true;
    }
    STORE(&w->s, w->index->needs_survey, 1);
    return !is_revision_1(w->rules) && u->head.id > 0 && !(other_teams_seeing(u) & team_bit(u->team));
}

const unit *sight_keeper(const iron_world *w, int32_t id, int32_t top_owner)
{
    const unit *owner = unit_find(w, top_owner);
    return owner ? owner : unit_find(w, id);
}

bool side_sees(const iron_world *w, const side *ours, const unit *u)
{
    if (ours->team >= 0) {
        return u->team == ours->team || (other_teams_seeing(u) & team_bit(ours->team));
    }
    const unit *keeper = sight_keeper(w, ours->id, ours->root);
    return side_of(w, u).root == ours->root ||
           (keeper && entry_find(w, &keeper->head, w->rules->builtins[BUILTIN_SEEN], u->head.id));
}

iron_fix reading_sees(iron_world *w, const context *c, const formula *f, unit *u)
{
    const unit *other = unit_find(w, evaluate_unit(w, c, f->operands[1]));
    side ours = side_of(w, u);
    return fix_truth(other && side_sees(w, &ours, other));
}

iron_fix reading_team_sees(iron_world *w, const context *c, const formula *f)
{
    side ours = {.team = (int64_t)IRON_TEAM_UNIT_ID(0) - evaluate_unit(w, c, f->operands[0])};
    bool is_team = ours.team >= 0 && ours.team < MAX_TEAMS;
    const unit *other = is_team ? unit_find(w, evaluate_unit(w, c, f->operands[1])) : NULL;
    return fix_truth(other && side_sees(w, &ours, other));
}

uint64_t iron_unit_seen_by(const iron_world *world, iron_unit asked)
{
    const unit *u = unit_find(world, asked.id);
    return u ? other_teams_seeing(u) | team_bit(u->team) : 0;
}
