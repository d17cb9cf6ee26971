#include "sim/world/motion/approach.h"

#include "sim/world/abilities/activation.h"
#include "sim/world/kernel/evaluate.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/section.h"
#include "sim/world/motion/seek.h"
#include "sim/world/motion/targeting.h"

bool aim_resolve(iron_world *w, const context *c, const point *described, const unit *u, vec2 *aim)
{
    spot at = point_resolve(w, c, described, action_origin(w, c, u));
    *aim = (vec2){at.x, at.y};
    return at.placed;
}

bool unit_reaches(const iron_world *w, const unit *u, int32_t target, const vec2 *aim, iron_fix distance)
{
    const unit *other = unit_find(w, target);
    if (target && other != u && !(u->placed && other && other->placed && units_distance(w, u, other) <= distance)) {
        return false;
    }
    return !aim || (u->placed && unit_distance_from(w, u, *aim) <= distance);
}

bool unit_approach(iron_world *w, const context *c, const grant *g, const attempt *tried)
{
    unit *u = grant_owner(w, g);
    const unit *followed = unit_find(w, tried->target);
    if (!unit_type(w, u)->move || !u->placed || (tried->target && !(followed && followed->placed))) {
        return false;
    }
    motion wanted = {.goal = tried->target, .approach = g->head.id, .reach = length_clamp(tried->range)};
    wanted.range = followed ? 0 : wanted.reach;
    if (tried->is_aimed) {
        wanted.aimed = 1;
        wanted.aim_x = tried->aim.x;
        wanted.aim_y = tried->aim.y;
        wanted.x = followed ? 0 : tried->aim.x;
        wanted.y = followed ? 0 : tried->aim.y;
    }
    unit_seek(w, c, u, &wanted);
    return motion_on(u)->seek != 0;
}

void unit_give_up_approach(iron_world *w, unit *u)
{
    const motion *row = motion_on(u)->seek ? row_at(&w->s, motion_on(u)->seek) : NULL;
    if (row && row->approach) {
        motion_end(w, &motion_on(u)->seek);
        course_forget(w, u);
    }
}

void approach_update(iron_world *w, const unit *u, motion *row)
{
    const grant *g = record_find(&w->s, TABLE_GRANT, row->approach);
    const ability_def *ability = g && g->unit == u->head.id ? grant_runs_as(w, g) : NULL;
    if (!ability || !ability->range) {
        return;
    }
    int64_t cause[MAX_CAUSE_WIDTH];
    context c = grant_context(w, NULL, g, ability, cause);
    c.target = (int32_t)row->goal;
    w->aim = (vec2){row->aim_x, row->aim_y};
    if (!row->aimed) {
        seek_anchor(w, row, &w->aim);
    }
    iron_fix reach = length_clamp(evaluate(w, &c, ability->range));
    SET(w, row, reach, reach);
    SET(w, row, range, row->goal ? 0 : reach);
}

void approach_finish(iron_world *w, unit *u, motion *row)
{
    grant *g = record_find(&w->s, TABLE_GRANT, row->approach);
    attempt tried = {.target = (int32_t)row->goal,
                     .is_aimed = row->aimed != 0,
                     .aim = {row->aim_x, row->aim_y},
                     .has_approached = true};
    unit_give_up_approach(w, u);
    if (g && g->unit == u->head.id) {
        ability_try(w, NULL, g, tried);
    }
}
