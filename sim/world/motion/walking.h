/* What the movement phases of both revisions do alike: reading a stick, turning, and dividing a dash among its ticks.
 */
#ifndef SIM_WORLD_MOTION_WALKING_H
#define SIM_WORLD_MOTION_WALKING_H

#include "sim/rules/model/motion.h"
#include "sim/world/abilities/input.h"
#include "sim/world/abilities/listeners.h"
#include "sim/world/kernel/records.h"
#include "sim/world/motion/movement.h"
#include "sim/world/motion/section.h"

static inline vec2 stick_of(const iron_world *w, const unit *u, const def_list *axes)
{
    if (axes->count == 0 || u->player < 0 || input_blocked(w, u)) {
        return (vec2){0, 0};
    }
    const player *p = player_at(w, u->player);
    return (vec2){p->axes[axes->at[0]->index] * FIX_ONE, axes->count > 1 ? p->axes[axes->at[1]->index] * FIX_ONE : 0};
}

/* At least those of a player's units that a stick moves in this tick, oldest first. */
static inline span units_to_steer(iron_world *w, const player *p)
{
    return sticks_are_neutral(w, p) ? span_begin(w) : listeners_of(w, p);
}

static inline bool is_tilted(vec2 stick)
{
    return stick.x != 0 || stick.y != 0;
}

/* The length that a stick's vector counts as: full tilt, unless it is longer. */
static inline iron_fix stick_length(const move_def *move, vec2 stick)
{
    return fix_max(fix_hypot(stick.x, stick.y), move->full_tilt * FIX_ONE);
}

static inline void turn_toward(iron_world *w, const context *c, unit *u, const move_def *move, vec2 way)
{
    if (holds(w, c, move->turns)) {
        unit_face(w, u, angle_wrap(fix_atan2(way.y, way.x)));
    }
}

static inline vec2 dash_step(const motion *row)
{
    return (vec2){row->x / row->ticks, row->y / row->ticks};
}

/* Takes this tick's step off a dash, however far its unit really went. */
static inline void dash_spend(iron_world *w, unit *u, motion *row, vec2 step)
{
    if (row->ticks == 1) {
        motion_end(w, &motion_on(u)->dash);
        return;
    }
    SET(w, row, x, row->x - step.x);
    SET(w, row, y, row->y - step.y);
    SET(w, row, ticks, row->ticks - 1);
}

enum { ROWS_AHEAD = 6 };

/* A motion's row names its unit, so it is asked for some turns earlier. Twice ROWS_AHEAD must follow `next`. */
static ALWAYS_INLINE void prefetch_motions(const iron_world *w, const sortable *next, uint32_t motion_cells)
{
    const table *units = &w->s.tables[TABLE_UNIT];
    const motion *soon = (const motion *)(w->s.cells + next[ROWS_AHEAD].at);
    row_link walker = units->by_id[(uint32_t)soon->unit & units->id_mask];
    row_prefetch(&w->s, next[(size_t)2 * ROWS_AHEAD].at, motion_cells);
    row_prefetch(&w->s, walker, COLUMN_OF(unit, facing) + 1);
    PREFETCH(w->s.cells + walker + MOTION_SECTION);
    row_prefetch(&w->s, walker + w->rules->first_attribute_column, CELLS_PER_CACHE_LINE + 1);
}

/* The phase itself, in movement_revision_1.c and steps.c. */
void movement_of_revision_1(iron_world *w);
void steps_take(iron_world *w);

#endif
