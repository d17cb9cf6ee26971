/* The verbs for units, items, features and the match. */
#include "sim/world/units/units.h"

/* The player whose inventory an action means: its unit's, or that of a player with no unit or holder. */
static int64_t seat_meant(const context *c, const action *a, const unit *u)
{
    int32_t id = action_subject(c, a);
    if (u) {
        return u->player;
    }
    return id <= IRON_PLAYER_UNIT_ID(0) ? IRON_PLAYER_UNIT_ID(0) - id : -1;
}

static void equip(iron_world *w, const context *c, const action *a, unit *u, const item_def *equipped, const def *into)
{
    if (action_subject(c, a) <= IRON_PLAYER_UNIT_ID(0)) {
        inventory_equip(w, c, seat_meant(c, a, u), equipped, into);
    } else if (u) {
        slot_equip(w, c, u, equipped, into);
    }
}

void verb_equip(iron_world *w, const context *c, const action *a, unit *u)
{
    equip(w, c, a, u, reference_def(w, c, a->object.named, IRON_KIND_ITEM),
          reference_def(w, c, a->slot, IRON_KIND_SLOT));
}

void verb_unequip(iron_world *w, const context *c, const action *a, unit *u)
{
    equip(w, c, a, u, NULL, reference_def(w, c, a->object.named, IRON_KIND_SLOT));
}

void verb_give(iron_world *w, const context *c, const action *a, unit *u)
{
    inventory_add(w, c, seat_meant(c, a, u), reference_def(w, c, a->object.named, IRON_KIND_ITEM),
                  evaluate_count(w, c, a->count, 1));
}

void verb_take(iron_world *w, const context *c, const action *a, unit *u)
{
    int64_t seat = seat_meant(c, a, u);
    inventory_add(w, c, seat, reference_def(w, c, a->object.named, IRON_KIND_ITEM), -evaluate_count(w, c, a->count, 1));
    inventory_refresh(w, c, seat);
}

void verb_load_inventory(iron_world *w, const context *c, const action *a, unit *u)
{
    inventory_load(w, c, seat_meant(c, a, u));
}

/* A team's or a player's number, or -1 for none. */
static int32_t evaluate_number_below(iron_world *w, const context *c, const formula *f, int32_t count, int64_t absent)
{
    int64_t number = f ? fix_to_int(evaluate(w, c, f)) : absent;
    if (number < -1 || number >= count) {
        fault(w, c, IRON_FAULT_DOMAIN);
        return -1;
    }
    return (int32_t)number;
}

void verb_spawn(iron_world *w, const context *c, const action *a, unit *u)
{
    spawn_request request = {.type = reference_def(w, c, a->object.named, IRON_KIND_UNIT), .attributes = &a->params};
    request.owner = a->owner ? evaluate_unit(w, c, a->owner) : 0;
    const unit *owner = unit_find(w, request.owner);
    request.seat = evaluate_number_below(w, c, a->player, IRON_MAX_PLAYERS, -1);
    request.team = evaluate_number_below(w, c, a->team, MAX_TEAMS, owner ? owner->team : -1);
    request.level = evaluate_or(w, c, a->level, FIX_ONE);
    request.at = point_resolve(w, c, a->position, action_origin(w, c, u));
    request.at.facing = direction_resolve(w, c, &a->facing, request.at, request.at.facing);
    request.lifetime = a->time ? fix_max(1, evaluate_ticks(w, c, a->time)) : 0;
    unit *spawned = unit_create(w, c, &request);
    if (spawned && a->tied && is_live(c->instance)) {
        tie_add(w, c, c->instance, &spawned->head, 0, 0);
    }
    binding_set(w, c, a->as, unit_id(spawned) * FIX_ONE);
    if (is_live(spawned)) {
        unit_furnish(w, c, spawned);
    }
}

void verb_destroy(iron_world *w, const context *c, const action *a, unit *u)
{
    unit *doomed = unit_find(w, evaluate_unit(w, c, a->target));
    (void)u;
    if (doomed) {
        unit_destroy(w, c, doomed);
    }
}

void verb_set_level(iron_world *w, const context *c, const action *a, unit *u)
{
    unit_set_level(w, c, u, evaluate(w, c, a->amount));
}

void verb_set_team(iron_world *w, const context *c, const action *a, unit *u)
{
    unit_set_team(w, c, u, evaluate_number_below(w, c, a->amount, MAX_TEAMS, -1));
}

void verb_set_player(iron_world *w, const context *c, const action *a, unit *u)
{
    unit_set_player(w, c, u, evaluate_number_below(w, c, a->amount, IRON_MAX_PLAYERS, -1));
}

void verb_set_relationships(iron_world *w, const context *c, const action *a, unit *u)
{
    const def *chosen = a->object.named.def;
    (void)c;
    SET(w, u, relationships, chosen ? chosen->name : 0);
}

void verb_enable(iron_world *w, const context *c, const action *a, unit *u)
{
    (void)u;
    feature_enable(w, c, reference_def(w, c, a->object.named, IRON_KIND_FEATURE));
}

void verb_disable(iron_world *w, const context *c, const action *a, unit *u)
{
    (void)u;
    feature_disable(w, c, reference_def(w, c, a->object.named, IRON_KIND_FEATURE));
}

/* The first result stands, and the rest of the tick still runs. */
void verb_end_match(iron_world *w, const context *c, const action *a, unit *u)
{
    if (w->row->ended) {
        return;
    }
    SET(w, w->row, winner, evaluate_or(w, c, a->value, -FIX_ONE));
    SET(w, w->row, result, a->word);
    SET(w, w->row, ended, 1);
    event_emit(w, c, IRON_EVENT_MATCH_ENDED, unit_id(u), symbol_hash(w->rules, a->word), w->row->winner);
}
