#include "sim/world/motion/seek.h"

#include "sim/world/motion/section.h"

void unit_seek(iron_world *w, const context *c, unit *u, const motion *wanted)
{
    if (unit_type(w, u)->move) {
        motion_set(w, c, u, BUILTIN_SEEK, wanted);
    }
}

void seeks_plan(iron_world *w, const sortable *due, uint32_t count)
{
    (void)w;
    (void)due;
    (void)count;
}

static bool find_goal(const iron_world *w, const motion *row, vec2 *out)
{
    const unit *goal = row->goal ? unit_find(w, row->goal) : NULL;
    *out = goal ? (vec2){goal->x, goal->y} : (vec2){row->x, row->y};
    return !row->goal || (goal && goal->placed);
}

seek_wish seek_wish_of(iron_world *w, const unit *u, motion *row, vec2 from, iron_fix stride)
{
    seek_wish wish = {.range = row->range, .last_leg = true};
    (void)u;
    if (find_goal(w, row, &wish.goal)) {
        vec2 way = {wish.goal.x - from.x, wish.goal.y - from.y};
        iron_fix length = fix_hypot(way.x, way.y);
        iron_fix left = length - row->range;
        iron_fix distance = left > 0 ? fix_min(stride, fix_min(length, left + (way.x && way.y ? 3 : 0))) : 0;
        wish.step = (vec2){fix_muldiv(way.x, distance, length), fix_muldiv(way.y, distance, length)};
    }
    return wish;
}

void seek_interrupt(iron_world *w, motion *row)
{
    (void)w;
    (void)row;
}

bool seek_is_over(const iron_world *w, const unit *u, const motion *row)
{
    vec2 goal;
    return !find_goal(w, row, &goal) || (!row->goal && vec2_in_circle((vec2){goal.x - u->x, goal.y - u->y}, row->range));
}

void seek_finish(iron_world *w, unit *u, motion *row)
{
    (void)row;
    motion_end(w, &motion_on(u)->seek);
}
