/* When a seeker gives up.
 *
 * It gains ground each time that it gets a radius further than it has been. In between its effort adds up, and at a
 * limit it stops and waits, so every jam comes to rest. It stops much sooner if those that stand fill all the room
 * between it and its goal. Effort is a length, so none of this depends on the tick rate or the scale of a game. */
#include "sim/space/crowd/scratch.h"

/* Efforts, in radii. */
enum {
    PATIENCE_IN_HEAP = 4,
    PATIENCE_BEFORE_WADING = 4,
    PATIENCE_BEFORE_SQUEEZING = 8,
    PATIENCE_WADING_IN_HEAP = 16,
    PATIENCE_TO_SURROUND = 40,
    PATIENCE_BEFORE_SHOVING = 48,
    PATIENCE_AT_GOAL = 80,
    PATIENCE = 240
};

/* A queue is expected to move in the end, so waiting in one takes this much less effort. Being wedged at its head takes
 * this much more. */
enum { EASE_OF_QUEUEING = 4, STRAIN_OF_DEADLOCK = 4 };

/* Walking freely takes this much longer to make up for toil. */
enum { EASE_OF_FORGETTING = 8 };

enum { MOST_PLACES_TRIED = 256, SIDES_TRIED = 12 };

static bool share_a_goal(const crowd_scratch *s, const mover *m, const mover *other)
{
    return vec2_in_circle(vector_between(s->bodies[m->body].seeks.goal, s->bodies[other->body].seeks.goal), m->radius);
}

/* Whether a place is within `margin` of one that stands, or has the same goal and so will. */
static bool is_taken(crowd_scratch *s, const mover *m, vec2 offset, iron_fix margin)
{
    const body *b = &s->bodies[m->body];
    vec2 place = {coordinate_clamp(m->at.x + offset.x), coordinate_clamp(m->at.y + offset.y)};
    for (uint32_t i = movers_near(s, m, place, margin); i > 0; i--) {
        const mover *other = &s->movers[s->found[i - 1]];
        if (other->stands || (other->seeks && share_a_goal(s, m, other))) {
            return true;
        }
    }
    return !walls_free(s->obstacles, place, m->radius / 2, stops_walker(b->id));
}

/* Whether its goal is taken, and so is every place on the straight line there, by a body or a wall. */
static bool is_at_heap(crowd_scratch *s, const mover *m)
{
    unit_vector way;
    iron_fix left = line_to_goal(m, &s->bodies[m->body].seeks, &way);
    s->looked_far = true;
    if (!is_taken(s, m, vector_of(way, left), m->radius - m->radius / 256)) {
        return false;
    }
    vec2 middle = vector_of(way, left * 2 / 3);
    vec2 aside = vector_of((unit_vector){-way.y, way.x}, 2 * m->radius);
    if (left > 7 * m->radius && !is_taken(s, m, vec2_plus(middle, aside), m->radius / 2) &&
        !is_taken(s, m, vec2_minus(middle, aside), m->radius / 2)) {
        return false; /* it is at the end of a mere tail */
    }
    iron_fix spacing = fix_max(m->radius, left / MOST_PLACES_TRIED + 1);
    for (iron_fix along = left - 2 * m->radius; along > 3 * m->radius; along -= spacing) {
        if (!is_taken(s, m, vector_of(way, along), m->radius * 3 / 8)) {
            return false;
        }
    }
    return true;
}

/* Whether a seeker beside it has another goal. Those that share one make a heap, which wading would only stir. */
static bool is_among_other_goals(crowd_scratch *s, const mover *m)
{
    for (uint32_t i = movers_near(s, m, m->at, m->extent + m->radius / 2); i > 0; i--) {
        const mover *other = &s->movers[s->found[i - 1]];
        if (other->seeks && !share_a_goal(s, m, other)) {
            return true;
        }
    }
    return false;
}

/* Whether the goal has no side that is free, at the seeker's range. */
static bool is_surrounded(crowd_scratch *s, const mover *m, const seeker *seeks)
{
    vec2 to_goal = vector_between(m->at, seeks->goal);
    for (int side = 0; side < SIDES_TRIED; side++) {
        vec2 from_goal = vec2_scaled(heading(360 * FIX_ONE / SIDES_TRIED * side), seeks->range + m->radius / 2);
        if (!is_taken(s, m, vec2_plus(to_goal, from_goal), m->radius / 2)) {
            return false;
        }
    }
    return true;
}

static iron_fix distance_to_goal(const mover *m, const seeker *seeks, vec2 step)
{
    return fix_hypot(seeks->goal.x - m->at.x - step.x, seeks->goal.y - m->at.y - step.y);
}

/* A step to the side loses a little, or a circle round the goal would count as a gain. */
static iron_fix ground_gained(const mover *m)
{
    iron_fix aside = fix_abs(length_left_of(m->way, m->step));
    return length_along(m->way, m->step) - (aside ? part_of(aside, fix_min(WHOLE, aside * WHOLE / (2 * m->left))) : 0);
}

static bool is_wedged(const mover *m, iron_fix stride)
{
    return vec2_in_square(m->step, stride / 32);
}

/* Those that arrive first would stop on the near side of the goal, and the rest pile up behind them. So while others
 * are still coming, a seeker that is held up at the heap pushes it on, until it lies round the goal. One
 * with a range walks round it while there is a free side. A crowd with many goals that is held up by those that stand
 * wades through them, since there is no room for all of it to go round. */
static void choose_tactic(crowd_scratch *s, const mover *m, seeker *seeks, iron_fix size, bool looks)
{
    seeker_memory *memory = &seeks->memory;
    bool has_tried = memory->effort >
                     (m->wades ? PATIENCE_WADING_IN_HEAP * size + 4 * m->left : PATIENCE_IN_HEAP * size + m->left / 2);
    bool is_crowd_barred = m->is_barred && m->has_company && !seeks->follows;
    bool may_push_heap = is_crowd_barred && !goes_straight_on(memory->tactic);
    iron_fix wasted = fix_max(memory->effort, memory->toil);
    bool checks_heap = looks && (has_tried || may_push_heap);
    bool at_heap = checks_heap && is_at_heap(s, m);
    if (at_heap && has_tried && seeks->range > m->radius &&
        (wasted <= PATIENCE_TO_SURROUND * size || !vec2_in_circle(m->step, m->stride / 2))) {
        at_heap = is_surrounded(s, m, seeks);
    }
    iron_fix patience = fix_min(PATIENCE * size, PATIENCE_AT_GOAL * size + 16 * m->left);
    if (wasted > patience || (at_heap && has_tried)) {
        *memory = (seeker_memory){.tactic = TACTIC_WAIT, .nearest = distance_to_goal(m, seeks, m->step)};
    } else if (m->wades || (is_crowd_barred && checks_heap && !at_heap && wasted > PATIENCE_BEFORE_WADING * size &&
                            is_among_other_goals(s, m))) {
        memory->tactic = TACTIC_WADE;
    } else if (at_heap || (m->is_barred && !seeks->follows && wasted > PATIENCE_BEFORE_SHOVING * size)) {
        memory->tactic = TACTIC_SHOVE;
    } else if (m->is_barred && wasted > PATIENCE_BEFORE_SQUEEZING * size) {
        memory->tactic = fix_max(memory->tactic, TACTIC_SQUEEZE);
        if (memory->tactic == TACTIC_SQUEEZE && memory->detour != 0 && is_wedged(m, seeks->stride)) {
            /* As when two that go round opposite ways meet. */
            memory->tactic = TACTIC_TURN_BACK;
            memory->detour = memory->detour > 0 ? -1 : 1;
        }
    }
}

/* Ground is gained along the way of the moment. A detour can make the seeker find another way, and that one's detour
 * lead back, so that it gains ground for ever. Only the distance to the goal shows that it is getting nowhere. */
static void count_toil(const mover *m, seeker *seeks, iron_fix size)
{
    seeker_memory *memory = &seeks->memory;
    iron_fix distance = distance_to_goal(m, seeks, m->step);
    bool is_new_record = memory->toil <= 0 || distance + size < memory->nearest;
    iron_fix added = m->is_barred && !m->wades ? seeks->stride : -seeks->stride / EASE_OF_FORGETTING - 1;
    memory->toil = fix_max(0, fix_add(is_new_record ? 0 : memory->toil, added));
    memory->nearest = memory->toil == 0 ? 0 : is_new_record ? distance : memory->nearest;
}

/* Far from its goal, it is pressed by several or has been swept back. That too is expected to ease. */
static bool is_in_throng(const mover *m, const seeker *seeks)
{
    return m->has_company && m->left > 8 * m->radius && (m->overlaps >= 2 || seeks->memory.lag > 4 * m->radius);
}

static iron_fix effort_of(const mover *m, const seeker *seeks)
{
    bool may_hope = !m->is_barred || m->wades;
    if (may_hope && m->queues) {
        return seeks->stride / EASE_OF_QUEUEING;
    }
    iron_fix effort = is_wedged(m, seeks->stride) ? seeks->stride * STRAIN_OF_DEADLOCK : seeks->stride;
    return may_hope && is_in_throng(m, seeks) ? effort / EASE_OF_QUEUEING : effort;
}

static void take_stock(crowd_scratch *s, const mover *m, seeker *seeks)
{
    seeker_memory *memory = &seeks->memory;
    iron_fix size = fix_max(m->radius, seeks->stride / 2 + 1);
    if (m->is_barred || memory->toil != 0) {
        count_toil(m, seeks, size);
    }
    if (memory->effort == 0 && memory->tactic == TACTIC_GO_ROUND && length_along(m->way, m->step) >= m->stride / 2) {
        return;
    }
    memory->lag = (memory->lag > 0 ? length_clamp(memory->lag) : size) - ground_gained(m);
    if (memory->lag <= 0 && memory->effort != FIX_MAX) {
        memory->lag = memory->effort = 0;
        memory->tactic = m->sees_stander || (m->wades && m->has_company) ? memory->tactic : TACTIC_GO_ROUND;
        return;
    }
    iron_fix before = fix_max(0, memory->effort);
    memory->effort = fix_add(before, effort_of(m, seeks) + 1);
    choose_tactic(s, m, seeks, size, before == FIX_MAX || memory->effort / size != before / size);
}

/* One that waits sets off again when its goal has moved, or nobody is in its way. */
static bool is_worth_trying(crowd_scratch *s, const mover *m, const seeker *seeks)
{
    if (fix_abs(fix_sub(distance_to_goal(m, seeks, m->step), seeks->memory.nearest)) > 2 * m->radius) {
        return true;
    }
    vec2 ahead = vector_of(m->way, 2 * m->radius);
    return movers_near(s, m, (vec2){m->at.x + ahead.x, m->at.y + ahead.y}, m->radius + m->radius / 2) == 0;
}

void seekers_take_stock(crowd_scratch *s)
{
    for (const mover *m = s->movers; m < s->movers + s->count; m++) {
        body *b = &s->bodies[m->body];
        if (m->seeks) {
            take_stock(s, m, &b->seeks);
        } else if (b->seeks.stride > 0 && !is_zero(b->step) && is_worth_trying(s, m, &b->seeks)) {
            b->seeks.memory = (seeker_memory){0};
        }
        b->step = m->step;
    }
}
