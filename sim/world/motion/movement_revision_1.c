/* The movement phase of revision 1, which stored replays depend on to the last bit. Units pass through each other, a
 * seek walks straight, and each unit moves as soon as its turn comes: sticks first, then seeks, then dashes. */
#include "sim/world/kernel/settle.h"
#include "sim/world/motion/grid.h"
#include "sim/world/motion/walking.h"

static void step_by(iron_world *w, unit *u, vec2 step)
{
    unit_step_to(w, u, obstacles_slide(&w->rules->map, (vec2){u->x, u->y}, step, unit_type(w, u)->radius));
}

/* Goes `distance` along a vector of the given length. */
static void walk(iron_world *w, const context *c, unit *u, vec2 way, iron_fix length, iron_fix distance)
{
    const move_def *move = unit_type(w, u)->move;
    if (!is_tilted(stick_of(w, u, &move->aim))) {
        turn_toward(w, c, u, move, way);
    }
    if (distance > 0) {
        step_by(w, u, (vec2){fix_muldiv(way.x, distance, length), fix_muldiv(way.y, distance, length)});
    }
}

static void steer(iron_world *w, unit *u)
{
    const move_def *move = unit_type(w, u)->move;
    vec2 stick = move && u->placed && !motion_on(u)->dash ? stick_of(w, u, &move->axes) : (vec2){0, 0};
    if (is_tilted(stick)) {
        context c = unit_own_context(w, u, (symbol)u->head.def);
        walk(w, &c, u, stick, stick_length(move, stick), per_tick(w, evaluate(w, &c, move->speed)));
    }
}

static void seek(iron_world *w, unit *u, const motion *row)
{
    const move_def *move = unit_type(w, u)->move;
    const unit *goal = row->goal ? unit_find(w, row->goal) : NULL;
    if (row->goal && (!goal || !goal->placed)) {
        motion_end(w, &motion_on(u)->seek);
        return;
    }
    if (motion_on(u)->dash || is_tilted(stick_of(w, u, &move->axes))) {
        return;
    }
    vec2 way = {(goal ? goal->x : row->x) - u->x, (goal ? goal->y : row->y) - u->y};
    iron_fix length = fix_hypot(way.x, way.y);
    iron_fix left = length - row->range;
    if (left > 0) {
        context c = unit_own_context(w, u, (symbol)u->head.def);
        iron_fix stride = per_tick(w, evaluate(w, &c, move->speed));
        /* A few millionths more, or rounding could leave it just out of range for ever. */
        walk(w, &c, u, way, length, fix_min(stride, fix_min(length, left + (way.x && way.y ? 3 : 0))));
        left -= stride;
    }
    if (left <= 0 && !goal) {
        motion_end(w, &motion_on(u)->seek);
    }
}

static void dash(iron_world *w, unit *u, motion *row)
{
    vec2 step = dash_step(row);
    step_by(w, u, step);
    dash_spend(w, u, row, step);
}

void movement_of_revision_1(iron_world *w)
{
    for (uint64_t seats = w->index->seated; seats;) {
        span steered = units_to_steer(w, player_at(w, seat_take_next(w, &seats)));
        for (uint32_t i = 0; i < steered.count; i++) {
            steer(w, row_at(&w->s, steered.at[i].at));
        }
        span_drop(w, steered);
    }
    uint32_t count = world_due(w, TABLE_MOTION);
    uint32_t dashes = 0;
    for (uint32_t i = 0; i < count; i++) {
        const motion *row = row_at(&w->s, w->due[i].at);
        if (count - i > 2 * ROWS_AHEAD) {
            prefetch_motions(w, &w->due[i], COLUMN_OF(motion, ticks) + 1);
        }
        if (row->head.def == w->rules->builtins[BUILTIN_DASH]) {
            w->due[dashes++] = w->due[i];
        } else {
            seek(w, unit_find(w, row->unit), row);
        }
    }
    for (uint32_t i = 0; i < dashes; i++) {
        motion *row = row_at(&w->s, w->due[i].at);
        dash(w, unit_find(w, row->unit), row);
    }
    if (w->pending.open) {
        context nobody = context_of_unit(w, 0, 0);
        settle_now(w, &nobody);
    }
}
