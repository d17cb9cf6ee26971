#include "sim/world/volumes/verbs.h"

#include "sim/world/kernel/work.h"
#include "sim/world/motion/targeting.h"
#include "sim/world/volumes/volumes.h"

static volume_request request_of(iron_world *w, const context *c, const volume_action *a, const unit *u,
                                 iron_param params[MAX_PARAMS])
{
    volume_request request = {.made = a->made, .tied = a->base.tied};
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

void verb_launch(iron_world *w, const context *c, const action *done, unit *u)
{
    const volume_action *a = (const volume_action *)done;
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

void verb_sweep(iron_world *w, const context *c, const action *done, unit *u)
{
    const volume_action *a = (const volume_action *)done;
    iron_param params[MAX_PARAMS];
    int64_t cause[MAX_CAUSE_WIDTH];
    volume_request request = request_of(w, c, a, u, params);
    context swinging = new_shot(w, c, cause);
    request.at = unit_spot(u);
    request.tied = true;
    volume_create(w, &swinging, u, &request);
}

void verb_area(iron_world *w, const context *c, const action *done, unit *u)
{
    const volume_action *a = (const volume_action *)done;
    iron_param params[MAX_PARAMS];
    volume_request request = request_of(w, c, a, u, params);
    request.at.facing = direction_resolve(w, c, &a->facing, request.at, request.at.facing);
    volume_create(w, c, u, &request);
}
