#include "sim/world/motion/seek.h"

#include "sim/space/walls/exact.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/settle.h"
#include "sim/world/motion/grid.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/paths.h"
#include "sim/world/motion/section.h"

enum {
    /* In millionths. Rounding may stop a unit this far from a goal that touches a wall. */
    NEARLY_THERE = 64,
    /* A seeker looks at the way ahead this often, in case it has been pushed off it, and this many strides along. */
    TICKS_BETWEEN_LOOKS = 8,
    STRIDES_LOOKED = 12
};

bool course_still_leads_to(const iron_world *w, const unit *u, const course *kept, vec2 goal)
{
    iron_fix slack = fix_max(unit_type(w, u)->radius, (fix_abs(goal.x - u->x) + fix_abs(goal.y - u->y)) / 8);
    return fix_abs(goal.x - kept->goal_x) + fix_abs(goal.y - kept->goal_y) <= slack;
}

void unit_seek(iron_world *w, const context *c, unit *u, const motion *wanted)
{
    const motion *row = unit_type(w, u)->move ? motion_set(w, c, u, BUILTIN_SEEK, wanted) : NULL;
    const course *kept = course_of(w, u);
    vec2 goal = {0, 0};
    /* Rules may give the same order again in every tick. */
    if (row && kept && (row->straight || !seek_anchor(w, row, &goal) || !course_still_leads_to(w, u, kept, goal))) {
        course_forget(w, u);
    }
}

/* ---- The goal */

static const unit *followed_by(const iron_world *w, const motion *row)
{
    const unit *followed = row->goal ? unit_find(w, row->goal) : NULL;
    return followed && followed->placed ? followed : NULL;
}

bool seek_anchor(const iron_world *w, const motion *row, vec2 *at)
{
    const unit *followed = followed_by(w, row);
    *at = followed ? (vec2){followed->x, followed->y} : (vec2){row->x, row->y};
    return followed || !row->goal;
}

bool seek_goal(const iron_world *w, const motion *row, vec2 from, vec2 *at)
{
    const unit *followed = followed_by(w, row);
    *at = followed ? unit_nearest_point(w, followed, from) : (vec2){row->x, row->y};
    return followed || !row->goal;
}

/* Rounded as `distance` is. */
static bool is_within(vec2 a, vec2 b, iron_fix range)
{
    vec2 apart = vec2_minus(a, b);
    return vec2_in_square(apart, range) && fix_hypot(apart.x, apart.y) <= range;
}

bool seek_is_in_range(const iron_world *w, const unit *u, const motion *row)
{
    const unit *followed = followed_by(w, row);
    vec2 at = {u->x, u->y};
    if (followed && (unit_type(w, u)->obstacle || unit_type(w, followed)->obstacle)) {
        return units_distance(w, u, followed) <= row->range;
    }
    return is_within(at, followed ? (vec2){followed->x, followed->y} : (vec2){row->x, row->y}, row->range);
}

/* ---- Stepping */

bool stretch_is_clear(const iron_world *w, const path_request *walker, vec2 toward, iron_fix length)
{
    vec2 to = vec2_plus(walker->from, direction_scaled(toward, fix_min(length, MAX_COORDINATE)));
    return walls_passable(&w->walls, walker->from, (vec2){coordinate_clamp(to.x), coordinate_clamp(to.y)},
                          fix_max(0, walker->radius - NEARLY_THERE), path_filter(walker->own));
}

/* One seeker, as it works out a step. */
typedef struct stepping {
    iron_world *w;
    const unit *u;
    course *kept;
    vec2 from, goal;
    iron_fix range, stride;
    bool looks;
} stepping;

/* To a place, or until within `range` of it. */
static seek_wish step_straight(const stepping *s, vec2 to, iron_fix range)
{
    vec2 apart = vec2_minus(to, s->from);
    iron_fix length = fix_hypot(apart.x, apart.y);
    seek_wish wish = {.goal = to, .range = range, .left = fix_max(0, length - range), .last_leg = true};
    /* A few millionths more, or rounding could leave it just out of range for ever. */
    iron_fix distance = fix_min(s->stride, fix_min(length, wish.left + (apart.x && apart.y ? 3 : 0)));
    if (wish.left > 0) {
        wish.step = (vec2){fix_muldiv(apart.x, distance, length), fix_muldiv(apart.y, distance, length)};
    }
    return wish;
}

static void look_ahead(const stepping *s, path_leg ahead)
{
    path_request walker = request_for(s->w, s->u, s->goal);
    if (!stretch_is_clear(s->w, &walker, ahead.direction, fix_min(ahead.length, STRIDES_LOOKED * s->stride))) {
        set(s->w, s->u, &s->kept->flaw, FLAW_BLOCKED);
    }
}

static seek_wish step_on_last_leg(const stepping *s, bool is_short)
{
    seek_wish wish =
        is_short ? step_straight(s, s->kept->bends[s->kept->count - 1].centre, 0) : step_straight(s, s->goal, s->range);
    /* It goes toward the edge of an obstacle that it cannot reach, but may come within range of. */
    if (is_short && s->range > 0 && is_within(vec2_plus(s->from, wish.step), s->goal, s->range)) {
        seek_wish direct = step_straight(s, s->goal, s->range);
        path_request walker = request_for(s->w, s->u, vec2_plus(s->from, direct.step));
        walker.from = s->from;
        wish.step = path_is_straight(&s->w->walls, &walker) ? direct.step : wish.step;
    }
    if (s->looks && wish.left > 0) {
        path_leg ahead = leg_between(&(bend){s->from, 0}, &(bend){wish.goal, 0});
        look_ahead(s, (path_leg){ahead.direction, wish.left});
    }
    return wish;
}

/* The way from here, with the bends that have been passed left behind. */
static stretch next_stretch(const stepping *s)
{
    const course *kept = s->kept;
    const bend *bends = kept->bends + kept->first;
    uint32_t count = (uint32_t)(kept->count - kept->first);
    /* Only a shove can take it past a bend that is still far off, and the next look is soon enough to notice that. */
    stretch next = {.ahead = leg_between(&(bend){s->from, 0}, bends), .most = FIX_MAX};
    if (!s->looks && next.ahead.length > s->stride + 2 * fix_abs(bends->radius)) {
        return next;
    }
    bend to_goal[COURSE_BENDS];
    if (kept->kind == COURSE_WHOLE && !vec2_equal(bends[count - 1].centre, s->goal)) {
        bends = memcpy(to_goal, bends, count * sizeof *bends);
        to_goal[count - 1] = bend_at_end(s->goal);
    }
    next = bends_follow(s->from, bends, count, s->stride);
    set(s->w, s->u, &s->kept->first, kept->first + next.passed);
    return next;
}

static bool is_on_last_leg(const course *kept)
{
    return kept->first >= kept->count || (kept->kind != COURSE_PART && kept->first + 1 == kept->count);
}

static bool falls_short(const course *kept)
{
    return kept->kind == COURSE_SHORT && kept->count > 0;
}

/* A solid unit takes one straight step a tick. Where there is room it goes on past a turn, so as not to lose pace. */
static bool may_swing_wide(const stepping *s, vec2 toward)
{
    const unit_def *type = unit_type(s->w, s->u);
    return type->solid && s->stride <= type->radius && s->kept->first + 1 < s->kept->count &&
           walls_free(&s->w->walls, vec2_plus(s->from, direction_scaled(toward, s->stride)), type->radius,
                      stops_walker(unit_id(s->u)));
}

static seek_wish step_along_course(const stepping *s)
{
    const course *kept = s->kept;
    stretch next = is_on_last_leg(kept) ? (stretch){0} : next_stretch(s);
    if (is_on_last_leg(kept)) {
        return step_on_last_leg(s, falls_short(kept));
    }
    if (s->looks) {
        look_ahead(s, next.ahead);
    }
    seek_wish wish = {.step = direction_scaled(next.ahead.direction, s->stride), .goal = s->goal, .range = s->range};
    if (falls_short(kept)) {
        wish.goal = kept->bends[kept->count - 1].centre;
        wish.range = 0;
    }
    if (next.most < s->stride && !may_swing_wide(s, next.ahead.direction)) {
        wish.step = vec2_minus(next.turn_at, s->from);
        wish.spare = kept->first + 1 < kept->count ? s->stride - next.most : 0;
    }
    return wish;
}

seek_wish seek_wish_of(iron_world *w, const unit *u, motion *row, vec2 from, iron_fix stride)
{
    stepping s = {w, u, course_of(w, u), from, {0, 0}, row->range, fix_max(stride, 0), false};
    bool is_first_leg = from.x == u->x && from.y == u->y;
    if (!seek_goal(w, row, from, &s.goal)) {
        return (seek_wish){.goal = from, .last_leg = true};
    }
    if (row->goal && unit_type(w, u)->obstacle) {
        /* Its own shape takes up some of the distance. */
        s.range += fix_max(0, fix_hypot(s.goal.x - u->x, s.goal.y - u->y) - units_distance(w, u, followed_by(w, row)));
    }
    if (row->straight) {
        seek_wish wish = step_straight(&s, s.goal, s.range);
        SET(w, row, straight, !row->goal && wish.left <= stride ? STRAIGHT_AND_DONE : STRAIGHT);
        return wish;
    }
    if (is_within(from, s.goal, s.range)) {
        return (seek_wish){.goal = s.goal, .range = s.range, .last_leg = true};
    }
    if (!s.kept || s.kept->kind == COURSE_NONE) {
        vec2 end = inside_bounds(w, u, s.goal);
        seek_wish wish = step_straight(&s, s.goal, s.range);
        vec2 after = vec2_plus(from, wish.step);
        if (!vec2_equal(end, s.goal) &&
            !(is_within(after, s.goal, s.range) && vec2_equal(inside_bounds(w, u, after), after))) {
            wish = step_straight(&s, end, 0);
        }
        wish.last_leg = !needs_paths(w, u);
        return wish;
    }
    s.looks = is_first_leg && (w->now - s.kept->planned) % TICKS_BETWEEN_LOOKS == TICKS_BETWEEN_LOOKS - 1;
    return step_along_course(&s);
}

void seek_interrupt(iron_world *w, motion *row)
{
    course_forget(w, unit_find(w, row->unit));
}

/* ---- Ending */

/* Where a seek for a point will end. False if that is not known yet. */
static bool end_of_seek(const iron_world *w, const unit *u, const motion *row, vec2 *end)
{
    const course *kept = course_of(w, u);
    *end = (vec2){row->x, row->y};
    if (!kept || !needs_paths(w, u)) {
        *end = inside_bounds(w, u, *end);
        return true;
    }
    if (!falls_short(kept)) {
        return kept->kind != COURSE_NONE;
    }
    bool is_fresh = kept->planned == w->now || (uint64_t)kept->walls == path_walls_digest(&w->walls, unit_wall(w, u));
    *end = kept->bends[kept->count - 1].centre;
    return is_fresh && kept->flaw != FLAW_BORROWED && kept->goal_x == row->x && kept->goal_y == row->y;
}

bool seek_is_over(const iron_world *w, const unit *u, const motion *row)
{
    vec2 at = {u->x, u->y};
    vec2 end = {0, 0};
    if (row->goal) {
        return !followed_by(w, row);
    }
    return row->straight == STRAIGHT_AND_DONE || is_within(at, (vec2){row->x, row->y}, row->range) ||
           (!row->straight && end_of_seek(w, u, row, &end) && vec2_in_square(vec2_minus(at, end), NEARLY_THERE));
}

void seek_finish(iron_world *w, unit *u, motion *row)
{
    if (followed_by(w, row)) {
        return;
    }
    motion_end(w, &motion_on(u)->seek);
    course_forget(w, u);
    if (row->goal) {
        return;
    }
    vec2 goal = {row->x, row->y};
    bool is_there = is_within((vec2){u->x, u->y}, goal, row->range);
    if (!is_there && vec2_in_square(vec2_minus((vec2){u->x, u->y}, goal), NEARLY_THERE) &&
        vec2_equal(inside_bounds(w, u, goal), goal) &&
        (!needs_paths(w, u) || walls_free(&w->walls, goal, unit_type(w, u)->radius, stops_walker(unit_id(u))))) {
        unit_move_to(w, u, goal);
        is_there = true;
    }
    context c = unit_own_context(w, u, (symbol)u->head.def);
    c.value = fix_truth(is_there);
    settle(w, &c);
    if (is_live(u)) {
        hook_run(w, &c, &unit_type(w, u)->on_arrive);
    }
}
