/* Which seekers get a search in this tick.
 *
 * A few do, whatever the searches cost. Those with no way to follow come first, and then those that have waited
 * longest. When more are waiting than that, one that is near another which has just searched, and is going to nearly
 * the same place, borrows its course until its own turn comes. So a whole army sets off at once. */
#include "sim/space/walls/exact.h"
#include "sim/world/kernel/records.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/paths.h"
#include "sim/world/motion/seek.h"
#include "sim/world/motion/walking.h"

enum {
    SEARCHES_A_TICK = 6,
    TURNS_A_TICK = 200, /* seekers that may find their way straight, or borrow one */
    FEW_BENDS = 2       /* with no more of a part left, the next part is needed */
};

typedef enum need { NEED_URGENT, NEED_SOMETIME, NEED_NONE } need;

typedef struct lender {
    path_request request;
    const course *found;
} lender;

typedef struct planning {
    iron_world *w;
    lender lenders[SEARCHES_A_TICK];
    uint32_t searches;
    bool is_crowded; /* not all can have a search */
} planning;

static iron_fix steps_between(vec2 a, vec2 b)
{
    return fix_abs(a.x - b.x) + fix_abs(a.y - b.y);
}

static need need_of(const iron_world *w, const unit *u, const motion *row, const course *kept)
{
    vec2 goal = {0, 0};
    if (!seek_anchor(w, row, &goal) || seek_is_in_range(w, u, row)) {
        return NEED_NONE;
    }
    if (kept->kind == COURSE_NONE || kept->flaw == FLAW_BLOCKED ||
        (kept->kind == COURSE_PART && kept->count - kept->first <= FEW_BENDS && kept->planned + 1 < w->now)) {
        return NEED_URGENT;
    }
    /* Other ways end wherever the unit that they lead to is, so they can let it stray a little. */
    bool may_stray = row->goal && (kept->kind != COURSE_SHORT || kept->count - kept->first > 1);
    bool has_moved = !vec2_equal(goal, (vec2){kept->goal_x, kept->goal_y});
    bool is_stale = kept->flaw != FLAW_NONE || (uint64_t)kept->walls != path_walls_digest(&w->walls, unit_wall(w, u)) ||
                    (has_moved && !(may_stray && course_still_leads_to(w, u, kept, goal)));
    return is_stale ? NEED_SOMETIME : NEED_NONE;
}

/* Ties fall in an order that changes with each tick and has nothing to do with age, so no side is always first. */
static int64_t place_in_queue(const iron_world *w, const unit *u, const course *kept, need how)
{
    enum { TIE_BITS = 16, WAIT_BITS = 24 };
    const int64_t longest = (1 << WAIT_BITS) - 1;
    int64_t waited = kept->kind == COURSE_NONE ? longest : fix_max(0, fix_min(w->now - kept->planned, longest));
    uint64_t mixed = ((uint64_t)u->head.id + (uint64_t)w->now * UINT32_C(0x9e3779b9)) * UINT64_C(0x9e3779b97f4a7c15);
    return (((int64_t)how << WAIT_BITS) + longest - waited) << TIE_BITS | (int64_t)(mixed >> (64 - TIE_BITS));
}

static void take_bends(course *made, const bend *bends, uint32_t count, course_kind if_all)
{
    made->count = fix_min(count, COURSE_BENDS);
    made->kind = count > COURSE_BENDS ? COURSE_PART : if_all;
    memcpy(made->bends, bends, (size_t)made->count * sizeof *bends);
}

static void search_for(planning *plans, const unit *u, const path_request *request, course *made)
{
    found_path found = pathfinder_find(plans->w->pathfinder, &plans->w->walls, request);
    take_bends(made, found.bends + 1, found.count - 1,
               found.rest      ? COURSE_PART
               : found.arrives ? COURSE_WHOLE
                               : COURSE_SHORT);
    plans->lenders[plans->searches++] = (lender){*request, course_of(plans->w, u)};
}

static const lender *nearest_lender(const planning *plans, const path_request *request)
{
    const lender *nearest = NULL;
    iron_fix least = steps_between(request->from, request->to) / 2;
    for (const lender *other = plans->lenders; other < plans->lenders + plans->searches; other++) {
        iron_fix apart =
            steps_between(request->from, other->request.from) + steps_between(request->to, other->request.to);
        if (apart < least && other->request.radius == request->radius && !other->request.own) {
            nearest = other;
            least = apart;
        }
    }
    return nearest;
}

static bool borrow_for(const planning *plans, const path_request *request, course *made)
{
    const lender *from = request->own ? NULL : nearest_lender(plans, request);
    if (!from) {
        return false;
    }
    const bend *bends = from->found->bends;
    uint32_t count = (uint32_t)from->found->count;
    stretch next = bends_follow(request->from, bends, count, 0);
    /* Further on, its way is as good as the lender's. */
    iron_fix doubtful = fix_min(next.ahead.length, 2 * steps_between(request->from, from->request.from));
    if (!stretch_is_clear(plans->w, request, next.ahead.direction, doubtful)) {
        return false;
    }
    take_bends(made, bends + next.passed, count - next.passed, (course_kind)from->found->kind);
    made->flaw = FLAW_BORROWED;
    return true;
}

static void take_turn(planning *plans, const motion *row, need how)
{
    iron_world *w = plans->w;
    const unit *u = unit_find(w, row->unit);
    bool may_search = plans->searches < SEARCHES_A_TICK;
    if (how != NEED_URGENT && !may_search && course_of(w, u)->kind != COURSE_STRAIGHT) {
        return;
    }
    vec2 anchor = {0, 0};
    vec2 goal = {0, 0};
    seek_anchor(w, row, &anchor);
    seek_goal(w, row, (vec2){u->x, u->y}, &goal);
    path_request request = request_for(w, u, goal);
    course made = {.kind = COURSE_STRAIGHT, .planned = w->now, .goal_x = anchor.x, .goal_y = anchor.y};
    made.walls = (int64_t)path_walls_digest(&w->walls, request.own);
    bool has_borrowed = how == NEED_URGENT && plans->is_crowded && borrow_for(plans, &request, &made);
    if (!has_borrowed && !path_is_straight(&w->walls, &request)) {
        if (!may_search) {
            return;
        }
        search_for(plans, u, &request, &made);
    }
    course_write(w, u, &made);
}

static need need_of_motion(iron_world *w, const motion *row, const unit *u)
{
    if (row->head.def != w->rules->builtins[BUILTIN_SEEK] || row->straight) {
        return NEED_NONE;
    }
    if (!needs_paths(w, u)) {
        course_forget(w, u);
        return NEED_NONE;
    }
    bool is_driven = motion_on(u)->dash || is_tilted(stick_of(w, u, &unit_type(w, u)->move->axes));
    return is_driven ? NEED_NONE : need_of(w, u, row, course_of(w, u));
}

/* Of those that only a search can help, no more than there are searches need to queue. `best` is kept in order. */
static void keep_if_early(sortable *best, uint32_t *count, sortable added)
{
    uint32_t place = *count < SEARCHES_A_TICK ? (*count)++ : SEARCHES_A_TICK;
    for (; place > 0 && best[place - 1].key > added.key; place--) {
        best[place] = best[place - 1];
    }
    best[place] = added;
}

void seeks_plan(iron_world *w, const sortable *due, uint32_t count)
{
    sortable stale[SEARCHES_A_TICK + 1];
    uint32_t stale_count = 0;
    uint32_t waiting = 0;
    for (uint32_t i = 0; w->pathfinder && i < count; i++) {
        const motion *row = row_at(&w->s, due[i].at);
        const unit *u = unit_find(w, row->unit);
        need how = need_of_motion(w, row, u);
        if (how == NEED_NONE) {
            continue;
        }
        sortable queued = {place_in_queue(w, u, course_of(w, u), how), how, due[i].at, 0};
        if (how == NEED_URGENT || course_of(w, u)->kind == COURSE_STRAIGHT) {
            w->waiting_seeks[waiting++] = queued;
        } else {
            keep_if_early(stale, &stale_count, queued);
        }
    }
    if (waiting + stale_count == 0) {
        return;
    }
    planning plans = {.w = w, .is_crowded = waiting > SEARCHES_A_TICK};
    memcpy(w->waiting_seeks + waiting, stale, stale_count * sizeof *stale);
    waiting += stale_count;
    sort_by_key(w->waiting_seeks, waiting, w->spare);
    for (uint32_t i = 0; i < waiting && i < TURNS_A_TICK; i++) {
        take_turn(&plans, row_at(&w->s, w->waiting_seeks[i].at), (need)w->waiting_seeks[i].value);
    }
}
