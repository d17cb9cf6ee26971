#include "sim/world/motion/movement.h"

#include "sim/world/kernel/settle.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/motion/course.h"
#include "sim/world/motion/grid.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/velocity.h"
#include "sim/world/motion/walking.h"

void unit_face(iron_world *w, unit *u, iron_fix degrees)
{
    if (u->facing != degrees) {
        SET(w, u, facing, degrees);
        obstacle_follow(w, u);
        note_place(w, u);
    }
}

void unit_teleport(iron_world *w, const context *c, unit *u, spot to)
{
    motion_end(w, &motion_on(u)->dash);
    course_forget(w, u);
    unit_move_to(w, u, unit_landing_place(w, u, (vec2){to.x, to.y}));
    obstacles_make_room(w);
    SET(w, u, z, to.z);
    if (w->drifts) {
        velocity_stop(w, u);
    }
    SET(w, u, teleported, w->now);
    event_add_position(w, event_emit(w, c, IRON_EVENT_TELEPORTED, u->head.id, 0, 0), u->x, u->y);
    unit_changed(w, c, u);
}

/* For a dash that is about to end early. */
static void leave_obstacle(iron_world *w, const context *c, unit *u)
{
    const motion *dash = row_at(&w->s, motion_on(u)->dash);
    if (dash && !is_revision_1(w->rules) && (dash->through & THROUGH_OBSTACLES)) {
        unit_move_to(w, u, unit_clear_place(w, u, (vec2){u->x, u->y}));
        obstacles_make_room(w);
        motion_end(w, &motion_on(u)->dash);
        settle(w, c);
    }
}

void unit_dash(iron_world *w, const context *c, unit *u, const motion *wanted)
{
    if (!(wanted->through & THROUGH_OBSTACLES)) {
        leave_obstacle(w, c, u);
    }
    if (is_live(u)) {
        motion_set(w, c, u, BUILTIN_DASH, wanted);
    }
}

void unit_stop(iron_world *w, const context *c, unit *u)
{
    motion_end(w, &motion_on(u)->seek);
    course_forget(w, u);
    leave_obstacle(w, c, u);
    motion_end(w, &motion_on(u)->dash);
}

void unit_aim(iron_world *w, unit *u)
{
    const move_def *move = unit_type(w, u)->move;
    vec2 aim = move ? stick_of(w, u, &move->aim) : (vec2){0, 0};
    if (is_tilted(aim)) {
        context c = unit_own_context(w, u, (symbol)u->head.def);
        turn_toward(w, &c, u, move, aim);
        settle(w, &c);
    }
}

void movement_run(iron_world *w)
{
    if (is_revision_1(w->rules)) {
        movement_of_revision_1(w);
    } else {
        steps_take(w);
    }
}
