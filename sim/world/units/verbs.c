#include "sim/world/units/verbs.h"

#include "sim/world/kernel/freeze.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/settle.h"
#include "sim/world/kernel/ties.h"
#include "sim/world/motion/targeting.h"
#include "sim/world/units/destroy.h"
#include "sim/world/units/features.h"
#include "sim/world/units/units.h"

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

void verb_spawn(iron_world *w, const context *c, const action *done, unit *u)
{
    const spawn_action *a = (const spawn_action *)done;
    spawn_request request = {.type = a->type.def, .attributes = &a->attributes};
    request.owner = a->owner ? evaluate_unit(w, c, a->owner) : 0;
    const unit *owner = unit_find(w, request.owner);
    request.seat = evaluate_number_below(w, c, a->player, IRON_MAX_PLAYERS, -1);
    request.team = evaluate_number_below(w, c, a->team, MAX_TEAMS, owner ? owner->team : -1);
    request.level = evaluate_or(w, c, a->level, FIX_ONE);
    request.at = point_resolve(w, c, a->position, action_origin(w, c, u));
    request.at.facing = direction_resolve(w, c, &a->facing, request.at, request.at.facing);
    request.lifetime = a->lifetime ? fix_max(1, evaluate_ticks(w, c, a->lifetime)) : 0;
    unit *spawned = unit_create(w, c, &request);
    if (spawned && a->base.tied && is_live(c->instance)) {
        tie_add(w, c, c->instance, &spawned->head, 0, 0);
    }
    binding_set(w, c, a->as, unit_id(spawned) * FIX_ONE);
    if (is_live(spawned)) {
        unit_furnish(w, c, spawned);
    }
}

void verb_destroy(iron_world *w, const context *c, const action *done, unit *u)
{
    const formula_action *a = (const formula_action *)done;
    unit *doomed = unit_find(w, evaluate_unit(w, c, a->value));
    (void)u;
    if (doomed) {
        unit_destroy(w, c, doomed);
    }
}

void verb_freeze(iron_world *w, const context *c, const action *done, unit *u)
{
    unit_freeze(w, u, evaluate_ticks(w, c, ((const formula_action *)done)->value));
    settle(w, c);
}

void verb_set_level(iron_world *w, const context *c, const action *done, unit *u)
{
    const formula_action *a = (const formula_action *)done;
    unit_set_level(w, c, u, evaluate(w, c, a->value));
}

void verb_set_team(iron_world *w, const context *c, const action *done, unit *u)
{
    const formula_action *a = (const formula_action *)done;
    unit_set_team(w, c, u, evaluate_number_below(w, c, a->value, MAX_TEAMS, -1));
}

void verb_set_player(iron_world *w, const context *c, const action *done, unit *u)
{
    const formula_action *a = (const formula_action *)done;
    unit_set_player(w, c, u, evaluate_number_below(w, c, a->value, IRON_MAX_PLAYERS, -1));
}

void verb_enable(iron_world *w, const context *c, const action *done, unit *u)
{
    const object_action *a = (const object_action *)done;
    (void)u;
    feature_enable(w, c, a->object.named.def);
}

void verb_disable(iron_world *w, const context *c, const action *done, unit *u)
{
    const object_action *a = (const object_action *)done;
    (void)u;
    feature_disable(w, c, a->object.named.def);
}

/* The first result stands, and the rest of the tick still runs. */
void verb_end_match(iron_world *w, const context *c, const action *done, unit *u)
{
    const end_match_action *a = (const end_match_action *)done;
    if (w->row->ended) {
        return;
    }
    SET(w, w->row, winner, evaluate_or(w, c, a->winner, -FIX_ONE));
    SET(w, w->row, result, a->result);
    SET(w, w->row, ended, 1);
    event_emit(w, c, IRON_EVENT_MATCH_ENDED, unit_id(u), symbol_hash(w->rules, a->result), w->row->winner);
}
