#include "sim/world/motion/verbs.h"

#include "sim/rules/model/motion.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/settle.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/motion/movement.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/seek.h"
#include "sim/world/motion/targeting.h"

void verb_teleport(iron_world *w, const context *c, const action *done, unit *u)
{
    const teleport_action *a = (const teleport_action *)done;
    spot to = point_resolve(w, c, a->to, action_origin(w, c, u));
    if (to.placed && u->head.id > 0) {
        unit_teleport(w, c, u, to);
    }
}

void verb_face(iron_world *w, const context *c, const action *done, unit *u)
{
    const face_action *a = (const face_action *)done;
    unit_face(w, u, direction_resolve(w, c, &a->facing, unit_spot(u), u->facing));
    obstacles_make_room(w);
    settle(w, c);
}

#define NO_DIRECTION FIX_MIN

static void shove(iron_world *w, const context *c, const dash_action *a, unit *u, iron_fix by_default)
{
    iron_fix distance = coordinate_clamp(evaluate(w, c, a->distance));
    motion wanted = {.through = a->through};
    if (a->follow) {
        wanted.goal = evaluate_unit(w, c, a->follow);
        wanted.range = length_clamp(evaluate_or(w, c, a->range, 0));
        wanted.reach = length_clamp(distance);
        if (!unit_spot(unit_find(w, wanted.goal)).placed) {
            return;
        }
    } else {
        iron_fix angle = direction_resolve(w, c, &a->facing, unit_spot(u), by_default);
        if (angle == NO_DIRECTION) {
            return;
        }
        vec2 way = vec2_scaled(heading(angle), distance);
        wanted.x = coordinate_clamp(way.x);
        wanted.y = coordinate_clamp(way.y);
    }
    wanted.ticks = fix_max(1, evaluate_ticks(w, c, a->duration));
    unit_dash(w, c, u, &wanted);
}

void verb_dash(iron_world *w, const context *c, const action *done, unit *u)
{
    const dash_action *a = (const dash_action *)done;
    shove(w, c, a, u, u->facing);
}

/* Along a projectile's flight; or away from the volume, or the unit, that does it. A unit that went before this tick
 * gives no direction, where revision 1 takes 0 degrees for any that is gone. */
void verb_push(iron_world *w, const context *c, const action *done, unit *u)
{
    const dash_action *a = (const dash_action *)done;
    int32_t pusher_id = c->self == u->head.id ? c->source : c->self;
    const unit *pusher = unit_find(w, pusher_id);
    bool is_missed = !pusher && pusher_id > 0 && !is_revision_1(w->rules) && !is_in(w, c->instance, TABLE_VOLUME);
    if (is_missed && (pusher = unit_find_destroyed(w, pusher_id)) == NULL) {
        shove(w, c, a, u, NO_DIRECTION);
        return;
    }
    spot from = unit_spot(pusher);
    if (is_in(w, c->instance, TABLE_VOLUME)) {
        stand_in acting = volume_stand_in(w, c->instance);
        from = acting.at;
        from.placed = !acting.flies;
    }
    shove(w, c, a, u, from.placed ? spot_angle(from, unit_spot(u), from.facing) : from.facing);
}

void verb_seek(iron_world *w, const context *c, const action *done, unit *u)
{
    const seek_action *a = (const seek_action *)done;
    const point *to = a->to;
    bool follows = to->of && !to->x && !to->y && !to->ahead;
    int32_t goal = follows ? evaluate_unit(w, c, to->of) : 0;
    spot at = follows ? unit_spot(unit_find(w, goal)) : point_resolve(w, c, to, unit_spot(u));
    if (at.placed) {
        motion wanted = {.goal = goal, .x = goal ? 0 : at.x, .y = goal ? 0 : at.y, .straight = a->straight};
        wanted.range = length_clamp(evaluate_or(w, c, a->range, 0));
        unit_seek(w, c, u, &wanted);
    }
}

void verb_halt(iron_world *w, const context *c, const action *a, unit *u)
{
    (void)a;
    unit_stop(w, c, u);
}
