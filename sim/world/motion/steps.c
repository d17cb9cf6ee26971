/* The movement phase from revision 2. Every unit first proposes its step, by its dash, its stick or its seek, and by
 * its velocity besides, with all the others where the phase found them. The crowd then alters the steps of the solid
 * ones, and only after that is any position written, once. So it does not matter who comes first. Hooks run last, for
 * the seeks that have ended and the units that have landed. */
#include "sim/space/walls/exact.h"
#include "sim/world/kernel/freeze.h"
#include "sim/world/kernel/settle.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/motion/approach.h"
#include "sim/world/motion/bodies.h"
#include "sim/world/motion/grid.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/seek.h"
#include "sim/world/motion/velocity.h"
#include "sim/world/motion/walking.h"

/* How many corners of its way a unit that is not solid can turn in a tick. */
enum { MOST_LEGS = 4 };

typedef struct proposal {
    unit *u;
    motion *dash, *seek; /* whichever moves it. With neither, its stick or its velocity does */
    vec2 step;
    vec2 way;         /* that it turns to, unless that is zero */
    const body *made; /* which has its step in the end, if it collides */
} proposal;

typedef struct proposals {
    proposal *at;
    uint32_t count;
} proposals;

void movement_lay_out(iron_world *w, bump_allocator *from)
{
    if (!is_revision_1(w->rules)) {
        w->proposals = bump_take(from, w->rules->shape.tables.at[TABLE_UNIT].capacity, sizeof(proposal));
        drifts_lay_out(w, from);
        bodies_lay_out(w, from);
    }
}

static vec2 place_of(const unit *u)
{
    return (vec2){u->x, u->y};
}

static bool is_drifting(const iron_world *w, const unit *u)
{
    return w->drifts && drift_is_pending(w, u);
}

/* Where a unit gets to when its velocity moves it on from `at`. */
static vec2 after_drift(iron_world *w, const unit *u, vec2 at, unsigned through)
{
    return is_drifting(w, u) ? drift_take(w, u, at, through) : at;
}

static bool collides(const iron_world *w, const unit *u, unsigned through)
{
    return w->bodies && !(through & THROUGH_UNITS) && unit_is_solid(w, u);
}

static proposal *propose(proposals *all, unit *u, vec2 way)
{
    proposal *p = &all->at[all->count++];
    *p = (proposal){.u = u, .way = way};
    return p;
}

/* For one that goes where it is sent, and steps round nobody. */
static void propose_place(iron_world *w, proposal *p, vec2 to, unsigned through)
{
    p->step = vec2_minus(to, place_of(p->u));
    if (collides(w, p->u, through)) {
        body *b = body_add(w, p->u, p->step);
        b->through_walls = through & THROUGH_OBSTACLES;
        p->made = b;
    } else if (w->bodies && unit_type(w, p->u)->solid) {
        body_leave_out(w, p->u);
    }
}

static iron_fix stride_of(iron_world *w, const unit *u)
{
    context c = unit_own_context(w, u, (symbol)u->head.def);
    return per_tick(w, evaluate(w, &c, unit_type(w, u)->move->speed));
}

static void propose_stick(iron_world *w, proposals *all, unit *u)
{
    const move_def *move = unit_type(w, u)->move;
    vec2 stick =
        move && u->placed && !motion_on(u)->dash && !unit_is_frozen(w, u) ? stick_of(w, u, &move->axes) : (vec2){0, 0};
    if (is_tilted(stick)) {
        iron_fix stride = stride_of(w, u);
        iron_fix tilt = stick_length(move, stick);
        vec2 step = {fix_muldiv(stick.x, stride, tilt), fix_muldiv(stick.y, stride, tilt)};
        vec2 to = unit_slide(w, u, place_of(u), step, move->through);
        propose_place(w, propose(all, u, stick), after_drift(w, u, to, move->through), move->through);
    }
}

/* One that walks through obstacles may be inside one when a dash takes it, and is not trapped there. */
static unsigned ignored_by_dash(const iron_world *w, const unit *u, const motion *row)
{
    const unit_def *type = unit_type(w, u);
    bool is_inside = type->move && (type->move->through & THROUGH_OBSTACLES) &&
                     !walls_free(&w->walls, place_of(u), type->radius, stops_walker(unit_id(u)));
    return (unsigned)row->through | (is_inside ? THROUGH_OBSTACLES : 0U);
}

static bool must_land(const motion *dash)
{
    return dash && dash->ticks == 1 && (dash->through & THROUGH_OBSTACLES);
}

/* Points a dash at the unit that it follows. If that is gone, the dash goes on as it last was. */
static void dash_steer(iron_world *w, const unit *u, motion *row)
{
    const unit *followed = unit_find(w, row->goal);
    if (followed && followed->placed) {
        iron_fix length = fix_max(0, fix_min(units_distance(w, u, followed) - row->range, row->reach));
        vec2 way = vec2_scaled(heading(spot_angle(unit_spot(u), unit_spot(followed), u->facing)), length);
        SET(w, row, x, way.x);
        SET(w, row, y, way.y);
        SET(w, row, reach, row->reach - length / row->ticks);
    }
}

static void propose_dash(iron_world *w, proposals *all, unit *u, motion *row)
{
    if (row->goal) {
        dash_steer(w, u, row);
    }
    unsigned through = ignored_by_dash(w, u, row);
    vec2 to = after_drift(w, u, unit_slide(w, u, place_of(u), dash_step(row), through), through);
    proposal *p = propose(all, u, (vec2){0, 0});
    p->dash = row;
    propose_place(w, p, must_land(row) ? unit_clear_place(w, u, to) : to, through);
}

/* ---- Seeks */

static void memory_store(iron_world *w, motion *row, const seeker_memory *memory)
{
    SET(w, row, veer, memory->veer);
    SET(w, row, detour, memory->detour);
    SET(w, row, tactic, memory->tactic);
    SET(w, row, effort, memory->effort);
    SET(w, row, lag, memory->lag);
    SET(w, row, toil, memory->toil);
    SET(w, row, nearest, memory->nearest);
}

/* Whatever its range, a follower stops where it touches a solid unit, instead of pushing it along. */
static void stop_at_touch(const iron_world *w, const unit *u, const motion *row, seek_wish *wish)
{
    const unit *goal = row->goal && wish->last_leg ? unit_find(w, row->goal) : NULL;
    if (!goal || !unit_is_solid(w, goal)) {
        return;
    }
    iron_fix touching = unit_type(w, u)->radius + unit_type(w, goal)->radius;
    if (wish->range < touching) {
        iron_fix gap = fix_hypot(goal->x - u->x, goal->y - u->y) - touching;
        iron_fix length = fix_hypot(wish->step.x, wish->step.y);
        iron_fix kept = gap > 0 ? fix_min(length, gap + 2) : 0; /* past rounding, so that it does touch */
        wish->step = (vec2){fix_muldiv(wish->step.x, kept, length), fix_muldiv(wish->step.y, kept, length)};
        wish->range = touching;
    }
}

static void propose_solid_seek(iron_world *w, proposal *p, seek_wish wish, iron_fix stride)
{
    motion *row = p->seek;
    stop_at_touch(w, p->u, row, &wish);
    if (wish.last_leg && stride > 0 && !is_tilted(wish.step)) {
        seek_forget_crowd(w, row);
    }
    body *b = body_add(w, p->u, wish.step);
    b->seeks = (seeker){wish.goal,
                        wish.range,
                        stride,
                        row->goal != 0,
                        {row->veer, row->detour, row->tactic, row->effort, row->lag, row->toil, row->nearest}};
    p->made = b;
}

static void propose_seek(iron_world *w, proposals *all, unit *u, motion *row)
{
    const move_def *move = unit_type(w, u)->move;
    if (row->approach) {
        approach_update(w, u, row);
    }
    if (motion_on(u)->dash || is_tilted(stick_of(w, u, &move->axes))) {
        seek_interrupt(w, row);
        seek_forget_crowd(w, row);
        return;
    }
    iron_fix stride = stride_of(w, u);
    vec2 at = place_of(u);
    seek_wish wish = seek_wish_of(w, u, row, at, stride);
    proposal *p = propose(all, u, wish.step);
    p->seek = row;
    if (collides(w, u, move->through) && !is_drifting(w, u)) {
        propose_solid_seek(w, p, wish, stride);
        return;
    }
    for (unsigned leg = 1; is_tilted(wish.step); leg++) {
        p->way = wish.step;
        at = unit_slide(w, u, at, wish.step, move->through);
        wish = wish.spare > 0 && leg < MOST_LEGS ? seek_wish_of(w, u, row, at, wish.spare) : (seek_wish){0};
    }
    seek_forget_crowd(w, row);
    if (is_tilted(p->way) || is_drifting(w, u)) {
        propose_place(w, p, after_drift(w, u, at, move->through), move->through);
    }
}

/* ---- The phase */

/* For the units that nothing but their velocity moves. */
static void propose_drifts(iron_world *w, proposals *all)
{
    uint32_t cursor = 0;
    for (unit *u = drifts_next_pending(w, &cursor); u; u = drifts_next_pending(w, &cursor)) {
        unsigned through = unit_type(w, u)->move ? unit_type(w, u)->move->through : 0;
        propose_place(w, propose(all, u, (vec2){0, 0}), drift_take(w, u, place_of(u), through), through);
    }
}

static void propose_all(iron_world *w, proposals *all, uint32_t motions)
{
    for (uint64_t seats = w->index->seated; seats;) {
        span steered = units_to_steer(w, player_at(w, seat_take_next(w, &seats)));
        for (uint32_t i = 0; i < steered.count; i++) {
            propose_stick(w, all, row_at(&w->s, steered.at[i].at));
        }
        span_drop(w, steered);
    }
    for (uint32_t i = 0; i < motions; i++) {
        motion *row = row_at(&w->s, w->due[i].at);
        if (motions - i > 2 * ROWS_AHEAD) {
            prefetch_motions(w, &w->due[i], WIDTH_OF(motion));
        }
        unit *u = unit_find(w, row->unit);
        if (unit_is_frozen(w, u)) {
            continue;
        }
        if (row->head.def == w->rules->builtins[BUILTIN_DASH]) {
            propose_dash(w, all, u, row);
        } else {
            propose_seek(w, all, u, row);
        }
    }
}

/* To a quarter of a degree, and several times quicker than fix_atan2. */
static iron_fix rough_angle(vec2 way)
{
    int64_t across = fix_abs(way.x);
    int64_t up = fix_abs(way.y);
    int64_t slope = fix_min(across, up) * 1024 / fix_max(across, up);
    iron_fix angle = slope * (45 * FIX_ONE + (1024 - slope) * 15275) / 1024;
    angle = up > across ? 90 * FIX_ONE - angle : angle;
    angle = way.x < 0 ? 180 * FIX_ONE - angle : angle;
    return way.y < 0 ? -angle : angle;
}

/* In a crowd a seeker's way shifts by a hair in every tick, which is not worth a write. */
static bool is_slight_turn(const proposal *p)
{
    return p->made && p->seek && p->seek->veer != 0 &&
           fix_abs(angle_wrap(rough_angle(p->way) + p->seek->detour - p->u->facing)) < FIX_ONE;
}

/* It faces the way that it means to go, and not where the crowd jostles it. */
static void turn(iron_world *w, const proposal *p)
{
    const move_def *move = unit_type(w, p->u)->move;
    if (is_slight_turn(p) || is_tilted(stick_of(w, p->u, &move->aim))) {
        return;
    }
    if (move->turns) {
        context c = unit_own_context(w, p->u, (symbol)p->u->head.def);
        if (!holds(w, &c, move->turns)) {
            return;
        }
    }
    unit_face(w, p->u, angle_wrap(fix_atan2(p->way.y, p->way.x) + (p->seek ? p->seek->detour : 0)));
}

static void carry_out(iron_world *w, const proposal *p)
{
    vec2 to = vec2_plus(place_of(p->u), p->made ? p->made->step : p->step);
    if (p->seek && p->made && p->made->seeks.stride > 0) {
        memory_store(w, p->seek, &p->made->seeks.memory);
    }
    if (is_tilted(p->way)) {
        turn(w, p);
    }
    bool is_landing = p->made && must_land(p->dash); /* the crowd may have held it up inside the obstacle */
    unit_step_to(w, p->u, is_landing ? unit_clear_place(w, p->u, to) : to);
    if (is_landing || !p->made) {
        body_stir(w, p->u);
    }
    if (p->dash) {
        dash_spend(w, p->u, p->dash, dash_step(p->dash));
    }
}

static bool is_finished(const iron_world *w, const unit *u, const motion *row)
{
    return !unit_is_frozen(w, u) &&
           ((row->tactic == TACTIC_WAIT && !row->goal) || seek_is_over(w, u, row) ||
            (row->approach && row->goal && unit_reaches(w, u, (int32_t)row->goal, NULL, row->reach)));
}

static bool has_ended(const iron_world *w, const motion *row)
{
    return is_live(row) && row->head.def != w->rules->builtins[BUILTIN_DASH] &&
           is_finished(w, unit_find(w, row->unit), row);
}

/* A hook may end or replace any seek, so each is asked again when its turn comes. */
static void finish_seeks(iron_world *w, uint32_t motions)
{
    context nobody = context_of_unit(w, 0, 0);
    span ended = span_begin(w);
    for (uint32_t i = 0; i < motions; i++) {
        if (has_ended(w, row_at(&w->s, w->due[i].at))) {
            span_push(w, &nobody, &ended, w->due[i]);
        }
    }
    settle(w, &nobody);
    for (uint32_t i = 0; i < ended.count; i++) {
        motion *row = row_at(&w->s, ended.at[i].at);
        if (has_ended(w, row) && row->approach) {
            approach_finish(w, unit_find(w, row->unit), row);
        } else if (has_ended(w, row)) {
            seek_finish(w, unit_find(w, row->unit), row);
        }
    }
    span_drop(w, ended);
}

void steps_take(iron_world *w)
{
    proposals all = {w->proposals, 0};
    uint32_t motions = world_due(w, TABLE_MOTION);
    seeks_plan(w, w->due, motions);
    if (w->drifts) {
        drifts_plan(w);
    }
    if (w->bodies) {
        bodies_begin(w);
    }
    propose_all(w, &all, motions);
    if (w->drifts) {
        propose_drifts(w, &all);
    }
    if (w->bodies) {
        bodies_resolve(w);
    }
    for (uint32_t i = 0; i < all.count; i++) {
        carry_out(w, &all.at[i]);
    }
    if (w->drifts) {
        drifts_write(w);
    }
    obstacles_make_room(w);
    finish_seeks(w, motions);
    if (w->drifts) {
        drifts_finish(w);
    }
}
