#include "sim/world/motion/movement.h"

#include "sim/rules/model/motion.h"
#include "sim/world/abilities/input.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/motion/grid.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/section.h"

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
    unit_move_to(w, u, unit_landing_place(w, u, (vec2){to.x, to.y}));
    obstacles_make_room(w);
    SET(w, u, z, to.z);
    SET(w, u, teleported, w->now);
    event_add_position(w, event_emit(w, c, IRON_EVENT_TELEPORTED, u->head.id, 0, 0), u->x, u->y);
    unit_changed(w, c, u);
}

void unit_dash(iron_world *w, const context *c, unit *u, vec2 way, iron_tick ticks)
{
    motion_set(w, c, u, BUILTIN_DASH,
               &(motion){.x = coordinate_clamp(way.x), .y = coordinate_clamp(way.y), .ticks = ticks});
}

static void step_by(iron_world *w, unit *u, vec2 step)
{
    unit_move_to(w, u, unit_slide(w, u, step));
}

static inline vec2 stick_of(const iron_world *w, const unit *u, const def_list *axes)
{
    if (axes->count == 0 || u->player < 0 || input_blocked(w, u)) {
        return (vec2){0, 0};
    }
    const player *p = player_at(w, u->player);
    return (vec2){p->axes[axes->at[0]->index] * FIX_ONE, p->axes[axes->at[1]->index] * FIX_ONE};
}

static bool is_tilted(vec2 stick)
{
    return stick.x != 0 || stick.y != 0;
}

static void turn_toward(iron_world *w, const context *c, unit *u, const move_def *move, vec2 way)
{
    if (holds(w, c, move->turns)) {
        unit_face(w, u, angle_wrap(fix_atan2(way.y, way.x)));
    }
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
        iron_fix tilt = fix_max(fix_hypot(stick.x, stick.y), move->full_tilt * FIX_ONE);
        walk(w, &c, u, stick, tilt, per_tick(w, evaluate(w, &c, move->speed)));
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
    vec2 step = {row->x / row->ticks, row->y / row->ticks};
    step_by(w, u, step);
    if (row->ticks == 1) {
        motion_end(w, &motion_on(u)->dash);
        return;
    }
    SET(w, row, x, row->x - step.x);
    SET(w, row, y, row->y - step.y);
    SET(w, row, ticks, row->ticks - 1);
}

enum { ROWS_AHEAD = 6 };

/* A motion's row names its unit, so it is asked for some turns earlier. */
static ALWAYS_INLINE void prefetch_motions(const iron_world *w, const sortable *next)
{
    const table *units = &w->s.tables[TABLE_UNIT];
    const motion *soon = (const motion *)(w->s.cells + next[ROWS_AHEAD].at);
    row_link mover = units->by_id[(uint32_t)soon->unit & units->id_mask];
    row_prefetch(&w->s, next[(size_t)2 * ROWS_AHEAD].at, WIDTH_OF(motion));
    row_prefetch(&w->s, mover, COLUMN_OF(unit, facing) + 1);
    PREFETCH(w->s.cells + mover + MOTION_SECTION);
    row_prefetch(&w->s, mover + w->rules->first_attribute_column, CELLS_PER_CACHE_LINE + 1);
}

void movement_run(iron_world *w)
{
    for (uint64_t seats = w->index->seated; seats;) {
        const player *p = player_at(w, seat_take_next(w, &seats));
        EACH(&w->s, unit, u, p->units, of_player) {
            steer(w, u);
        }
    }
    uint32_t count = world_due(w, TABLE_MOTION);
    uint32_t dashes = 0;
    for (uint32_t i = 0; i < count; i++) {
        const motion *row = row_at(&w->s, w->due[i].at);
        if (count - i > 2 * ROWS_AHEAD) {
            prefetch_motions(w, &w->due[i]);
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
    obstacles_make_room(w);
    if (w->pending.open) {
        context nobody = context_of_unit(w, 0, 0);
        settle_now(w, &nobody);
    }
}
