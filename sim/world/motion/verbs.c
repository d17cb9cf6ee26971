/* The verbs that move units and make volumes. */
#include "sim/world/units/units.h"

void verb_teleport(iron_world *w, const context *c, const action *a, unit *u)
{
    spot to = point_resolve(w, c, a->position, action_origin(w, c, u));
    if (to.placed && u->head.id > 0) {
        unit_teleport(w, c, u, to);
    }
}

void verb_face(iron_world *w, const context *c, const action *a, unit *u)
{
    unit_face(w, u, direction_resolve(w, c, &a->facing, unit_spot(u), u->facing));
    settle(w, c);
}

static void shove(iron_world *w, const context *c, const action *a, unit *u, iron_fix by_default)
{
    iron_fix distance = coordinate_clamp(evaluate(w, c, a->amount));
    iron_fix angle = direction_resolve(w, c, &a->facing, unit_spot(u), by_default);
    unit_dash(w, c, u, vec2_scaled(heading(angle), distance), fix_max(1, evaluate_ticks(w, c, a->time)));
}

void verb_dash(iron_world *w, const context *c, const action *a, unit *u)
{
    shove(w, c, a, u, u->facing);
}

/* Along a projectile's flight; or away from the volume, or the unit, that does it. */
void verb_push(iron_world *w, const context *c, const action *a, unit *u)
{
    spot from = unit_spot(unit_find(w, c->self == u->head.id ? c->source : c->self));
    if (is_in(w, c->instance, TABLE_VOLUME)) {
        const volume *v = (const volume *)c->instance;
        from = volume_spot(v);
        from.placed = volume_def_of(w, v)->style != VOLUME_PROJECTILE;
    }
    shove(w, c, a, u, from.placed ? spot_angle(from, unit_spot(u), from.facing) : from.facing);
}

void verb_seek(iron_world *w, const context *c, const action *a, unit *u)
{
    const point *to = a->position;
    bool follows = to->of && !to->x && !to->y && !to->ahead;
    int32_t goal = follows ? evaluate_unit(w, c, to->of) : 0;
    spot at = follows ? unit_spot(unit_find(w, goal)) : point_resolve(w, c, to, unit_spot(u));
    if (at.placed) {
        unit_seek(w, c, u, goal, at, length_clamp(evaluate_or(w, c, a->amount, 0)));
    }
}

void verb_halt(iron_world *w, const context *c, const action *a, unit *u)
{
    (void)c;
    (void)a;
    unit_halt(w, u);
}

static volume_request request_of(iron_world *w, const context *c, const action *a, const unit *u,
                                 iron_param params[MAX_PARAMS])
{
    volume_request request = {.made = a->object.named.def, .tied = a->tied};
    request.at = point_resolve(w, c, a->position, action_origin(w, c, u));
    request.target = a->target ? evaluate_unit(w, c, a->target) : c->target;
    request.target = request.target == unit_id(u) && !a->target ? 0 : request.target;
    request.level = evaluate_or(w, c, a->level, c->level);
    request.params = evaluate_params(w, c, &a->params, params);
    return request;
}

/* The context of `c` with a new shot in its cause. */
static context new_shot(iron_world *w, const context *c, int64_t cause[MAX_CAUSE_WIDTH])
{
    context shooting = *c;
    SET(w, w->row, last_shot, fix_min(w->row->last_shot + 1, MAX_TICK));
    cause_copy(w, c->cause, cause);
    cause[CAUSE_SHOT] = w->row->last_shot;
    shooting.cause = cause;
    return shooting;
}

void verb_launch(iron_world *w, const context *c, const action *a, unit *u)
{
    iron_param params[MAX_PARAMS];
    int64_t cause[MAX_CAUSE_WIDTH];
    volume_request request = request_of(w, c, a, u, params);
    spot aimed_at = unit_spot(unit_find(w, request.target));
    iron_fix aim = aimed_at.placed ? spot_angle(request.at, aimed_at, request.at.facing) : request.at.facing;
    aim = direction_resolve(w, c, &a->facing, request.at, aim);
    int64_t count = evaluate_count(w, c, a->count, 1);
    iron_fix spread = evaluate_or(w, c, a->spread, 0);
    context shooting = new_shot(w, c, cause);
    for (int64_t i = 0; i < count && (i == 0 || work_spend(w, c)); i++) {
        request.at.facing = angle_wrap(fix_add(aim, fix_muldiv(spread, 2 * i + 1 - count, 2)));
        volume_create(w, &shooting, is_live(u) ? u : NULL, &request);
    }
}

void verb_sweep(iron_world *w, const context *c, const action *a, unit *u)
{
    iron_param params[MAX_PARAMS];
    int64_t cause[MAX_CAUSE_WIDTH];
    volume_request request = request_of(w, c, a, u, params);
    context swinging = new_shot(w, c, cause);
    request.at = unit_spot(u);
    request.tied = true;
    volume_create(w, &swinging, u, &request);
}

void verb_area(iron_world *w, const context *c, const action *a, unit *u)
{
    iron_param params[MAX_PARAMS];
    volume_request request = request_of(w, c, a, u, params);
    request.at.facing = direction_resolve(w, c, &a->facing, request.at, request.at.facing);
    volume_create(w, c, u, &request);
}
