#include "sim/world/units/units.h"

#include "sim/world/abilities/grants.h"
#include "sim/world/abilities/input.h"
#include "sim/world/abilities/listeners.h"
#include "sim/world/attributes/attributes.h"
#include "sim/world/attributes/regen.h"
#include "sim/world/effects/apply.h"
#include "sim/world/items/slots.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/motion/bodies.h"
#include "sim/world/motion/grid.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/packed.h"
#include "sim/world/motion/velocity.h"
#include "sim/world/sight/seen.h"
#include "sim/world/units/components.h"
#include "sim/world/units/destroy.h"
#include "sim/world/units/features.h"
#include "sim/world/units/section.h"

const unit_def *holder_type(const iron_rules *rules, int64_t id)
{
    if (id <= IRON_PLAYER_UNIT_ID(0)) {
        return id > IRON_PLAYER_UNIT_ID(IRON_MAX_PLAYERS) ? rules->player_type : NULL;
    }
    if (id <= IRON_TEAM_UNIT_ID(0)) {
        return id > IRON_TEAM_UNIT_ID(MAX_TEAMS) ? rules->team_type : NULL;
    }
    return id == IRON_WORLD_UNIT_ID ? rules->world_type : NULL;
}

unit *unit_next_of_type(const iron_world *w, const unit *u)
{
    return row_at(&w->s, lifecycle_on(u)->of_type.next);
}

void unit_attach(iron_world *w, unit *u)
{
    unit_join_player(w, u);
    if (u->head.id > 0) {
        ring_insert(&w->s, &w->units_by_type[unit_type(w, u)->id.index], u, &lifecycle_on(u)->of_type);
    }
    if (u->placed) {
        grid_insert(w, u);
        body_stir(w, u);
    }
    if (w->drifts) {
        velocity_attach(w, u);
    }
    /* Any change may give its regeneration something to do. */
    if (unit_type(w, u)->regenerating.count) {
        STORE(&w->s, u->reacting, 1);
        regen_count_watches(w, u, 1);
    }
}

static void begin(iron_world *w, const context *c, unit *u, const spawn_request *request)
{
    const def_list *variables = &w->rules->defs[IRON_KIND_VARIABLE];
    const unit_def *type = request->type;
    SET(w, u, level, request->level);
    SET(w, u, team, request->team);
    SET(w, u, player, request->seat);
    SET(w, u, owner, request->owner);
    SET(w, u, facing, request->at.facing);
    SET(w, u, expires, request->lifetime && request->lifetime < MAX_DURATION ? w->now + request->lifetime : 0);
    set(w, u, &abilities_on(u)->relationships, type->relationship_set ? type->relationship_set->name : 0);
    if (request->at.placed) {
        vec2 at = unit_landing_place(w, u, (vec2){request->at.x, request->at.y});
        SET(w, u, placed, 1);
        SET(w, u, x, at.x);
        SET(w, u, y, at.y);
        SET(w, u, z, request->at.z);
        SET(w, u, teleported, w->now);
    }
    for (uint32_t i = 0; i < variables->count; i++) {
        if (variables->at[i]->column) {
            set(w, u, row_cell(u, variables->at[i]->column), ((const variable_def *)variables->at[i])->initial);
        }
    }
    unit_attach(w, u);
    obstacle_follow(w, u);
    attributes_begin(w, c, u, request->attributes);
    unit_schedule(w, u);
    event_emit(w, c, IRON_EVENT_SPAWNED, u->head.id, type->id.hash, 0);
}

static unit *create_holder(iron_world *w, const unit_def *type, int32_t id)
{
    spawn_request request = {.type = type, .team = -1, .seat = -1, .level = FIX_ONE};
    context c = context_of_unit(w, id, type->id.name);
    unit *u = record_create_as(&w->s, type->id.layout, type->id.name, id);
    if (!u) {
        fault_full(w, &c, w->rules->shape.tables.at[TABLE_UNIT].limit);
        return NULL;
    }
    if (id <= IRON_PLAYER_UNIT_ID(0)) {
        request.seat = IRON_PLAYER_UNIT_ID(0) - id;
    } else if (id <= IRON_TEAM_UNIT_ID(0)) {
        request.team = IRON_TEAM_UNIT_ID(0) - id;
    }
    begin(w, &c, u, &request);
    unit_furnish(w, &c, u);
    return u;
}

unit *unit_find_or_hold(iron_world *w, int32_t id)
{
    unit *u = unit_find(w, id);
    const unit_def *type = u ? NULL : holder_type(w->rules, id);
    return type ? create_holder(w, type, id) : u;
}

static void hold_team_and_player(iron_world *w, int32_t team, int32_t seat)
{
    if (team >= 0) {
        unit_find_or_hold(w, IRON_TEAM_UNIT_ID(team));
    }
    if (seat >= 0) {
        unit_find_or_hold(w, IRON_PLAYER_UNIT_ID(seat));
    }
}

unit *unit_create(iron_world *w, const context *c, const spawn_request *request)
{
    hold_team_and_player(w, request->team, request->seat);
    if (last_id(w, TABLE_UNIT) >= INT32_MAX) {
        fault_full(w, c, w->rules->shape.tables.at[TABLE_UNIT].limit);
        return NULL;
    }
    unit *u = world_add(w, c, TABLE_UNIT, request->type->id.layout, request->type->id.name);
    if (u) {
        keys_give(w->keys, &w->s, &u->head,
                  &(key_origin){w->now, c->rule, c->seat, {c->self, c->source, request->owner}});
        begin(w, c, u, request);
    }
    return u;
}

static void run_own_hook(iron_world *w, const context *c, const unit *u, const hook *answer, iron_fix value)
{
    context hooked = context_caused(c, unit_id(u), (symbol)u->head.def);
    hooked.level = u->level;
    hooked.value = value;
    if (is_live(u)) {
        hook_run(w, &hooked, answer);
    }
}

void unit_furnish(iron_world *w, const context *c, unit *u)
{
    const unit_def *type = unit_type(w, u);
    context own = unit_own_context(w, u, type->id.name);
    int64_t first_seat = u->head.id > 0 ? u->player : -1;
    slots_create(w, &own, u);
    for (uint32_t i = 0; i < type->gives.components.count && is_live(u); i++) {
        component_give(w, &own, u, type->gives.components.at[i]);
    }
    for (uint32_t i = 0; i < type->gives.tags.count && is_live(u); i++) {
        tag_add(w, u, type->gives.tags.at[i], 1);
    }
    obstacles_make_room(w);
    unit_changed(w, &own, u);
    effects_give(w, &own, u, &type->gives.effects, NULL);
    for (uint32_t i = 0; i < type->gives.abilities.count; i++) {
        grant_give(w, &own, u, &(grant_request){.ability = type->gives.abilities.at[i]});
    }
    slots_begin(w, &own, u);
    features_extend(w, &own, u);
    bool waits = u->unready > 0;
    own.cause = c->cause;
    run_own_hook(w, &own, u, &type->on_spawn, 0);
    if (first_seat >= 0 && u->player == first_seat) {
        run_own_hook(w, &own, u, &type->on_possess, u->player * FIX_ONE);
    }
    if (waits) {
        components_advance(w, u);
    } else {
        run_own_hook(w, &own, u, &type->on_ready, 0);
    }
}

void unit_set_level(iron_world *w, const context *c, unit *u, iron_fix level)
{
    iron_fix gained = fix_sub(level, u->level);
    if (gained == 0) {
        return;
    }
    SET(w, u, level, level);
    event_emit(w, c, IRON_EVENT_LEVEL_CHANGED, u->head.id, name_of(w, u), gained)->total = level;
    unit_changed(w, c, u);
    slots_follow_level(w, u);
    run_own_hook(w, c, u, &unit_type(w, u)->on_level, gained);
}

void unit_set_team(iron_world *w, const context *c, unit *u, int32_t team)
{
    hold_team_and_player(w, team, -1);
    if (u->head.id > 0 && is_live(u) && u->team != team) {
        int64_t earlier = u->team;
        SET(w, u, team, team);
        packed_forget(w);
        event_emit(w, c, IRON_EVENT_TEAM_CHANGED, u->head.id, name_of(w, u), team * FIX_ONE);
        seen_change_team(w, c, u, earlier);
        unit_changed(w, c, u);
    }
}

static void change_hands(iron_world *w, const context *c, unit *u, int32_t seat)
{
    unit_leave_player(w, u);
    SET(w, u, player, seat);
    input_suppress(w, u, 0);
    unit_join_player(w, u);
    event_emit(w, c, IRON_EVENT_POSSESSED, u->head.id, name_of(w, u), seat * FIX_ONE);
    unit_changed(w, c, u);
}

void unit_set_player(iron_world *w, const context *c, unit *u, int32_t seat)
{
    const unit_def *type = unit_type(w, u);
    int64_t earlier = u->player;
    hold_team_and_player(w, -1, seat);
    if (u->head.id < 0 || !is_live(u) || u->player == seat) {
        return;
    }
    if (u->player >= 0) {
        change_hands(w, c, u, -1);
        slots_refresh(w, c, u);
        run_own_hook(w, c, u, &type->on_unpossess, earlier * FIX_ONE);
    }
    if (seat < 0 || !is_live(u) || u->player >= 0) {
        return;
    }
    int64_t newest = last_id(w, TABLE_GRANT);
    change_hands(w, c, u, seat);
    EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
        if (g->head.id <= newest && u->player == seat) {
            grant_set_avatar(w, c, g);
        }
    }
    slots_refresh(w, c, u);
    run_own_hook(w, c, u, &type->on_possess, seat * FIX_ONE);
}

void units_fire_due(iron_world *w)
{
    uint32_t count = world_due(w, TABLE_UNIT);
    for (uint32_t i = 0; i < count; i++) {
        unit *u = row_at(&w->s, w->due[i].at);
        regen_step_due(w, u);
        if (is_live(u) && u->expires && u->expires <= w->now) {
            context c = unit_own_context(w, u, (symbol)u->head.def);
            unit_destroy(w, &c, u);
        }
        if (is_live(u)) {
            unit_schedule(w, u);
        }
    }
}
