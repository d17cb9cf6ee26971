/* The tightened band, given a radius. Which side a corner is on is decided once, against the band of a point, so that
 * moving the legs cannot change it. */
#include "sim/space/paths/band.h"

/* In millionths: a corner may be this much too near, by rounding. */
enum { TOLERANCE = 8 };

typedef struct widening {
    band *b;
    iron_fix radius;
    iron_fix largest; /* of the radii of the circles that are nearby */
    /* The leg of the tightened band that is being looked along. */
    const peg *from;
    path_leg tight;
    bool is_first, is_last; /* then the path may swing out past its end */
    bool overflowed;
} widening;

/* A point as its distances along a direction, and to the left of it. */
static vec2 relative_to(vec2 origin, vec2 direction, vec2 at)
{
    vec2 by_x = direction_scaled(direction, at.x - origin.x);
    vec2 by_y = direction_scaled(direction, at.y - origin.y);
    return (vec2){by_x.x + by_y.y, by_y.x - by_x.y};
}

static iron_fix radius_of(const peg *p)
{
    return p->circle ? p->circle->radius : 0;
}

/* How far the corners of a circle may be from standing for it. */
static iron_fix sag_of(const peg *p)
{
    return radius_of(p) / 128;
}

static bend bend_round(const widening *w, const peg *p)
{
    return (bend){p->at, (w->radius + radius_of(p)) * p->side};
}

/* ---- The corners near the tightened band */

static void add_nearby(widening *w, peg added)
{
    band *b = w->b;
    w->overflowed |= b->nearby_count == b->room;
    if (!w->overflowed) {
        b->nearby[b->nearby_count++] = added;
    }
}

static void note_corner(void *context, const corner *found)
{
    widening *w = context;
    peg near = {.at = found->at, .circle = found->circle};
    vec2 place = relative_to(w->from->at, w->tight.direction, found->at);
    iron_fix reach = 2 * w->radius + radius_of(&near) + sag_of(w->from) + sag_of(w->from + 1);
    iron_fix before = w->is_first ? reach : radius_of(&near) / 8 + TOLERANCE;
    iron_fix after = w->is_last ? reach : radius_of(&near) / 8 + TOLERANCE;
    if (fix_abs(place.y) > reach || place.x < -before || place.x > w->tight.length + after) {
        return;
    }
    /* Tightening has decided the side of one that is all but on the leg. If it is on it, it is one of the leg's pegs.
     */
    const band *b = w->b;
    aabb along = aabb_between(w->from->at, w->from[1].at);
    if (fix_abs(place.y) <= (iron_fix)TOLERANCE << b->dropped_bits && aabb_holds(&along, found->at)) {
        place.y = band_leftness(band_local(b, w->from->at), band_local(b, w->from[1].at), band_local(b, found->at));
    }
    if (place.y != 0) {
        near.side = place.y > 0 ? 1 : -1;
        near.along = w->from->along + fix_max(0, fix_min(place.x, w->tight.length));
        add_nearby(w, near);
    }
}

/* Leg by leg, so that none is before a peg of the band with a lower `along`. Those marked `is_kept` here are the pegs
 * at which legs start. */
static void find_nearby(widening *w)
{
    band *b = w->b;
    /* A line between two corners of tiles meets a third exactly, or misses it by more than a point needs. */
    bool only_ends =
        w->radius == BEND_LEAST_RADIUS && b->around->all->map->walls.count + b->around->all->placed.count == 0;
    b->nearby_count = 0;
    for (uint32_t i = 0; i + 1 < b->behind; i++) {
        peg *from = &b->pegs[i];
        add_nearby(w, (peg){from->at, NULL, from->along, from->circle ? 0 : from->side, true});
        uint32_t had = b->nearby_count;
        w->from = from;
        w->tight = leg_between(&(bend){from->at, 0}, &(bend){from[1].at, 0});
        w->is_first = i == 0;
        w->is_last = i + 2 == b->behind;
        from[1].along = from->along + w->tight.length;
        probe searched = probe_along(from->at, from[1].at, 3 * w->radius + sag_of(from) + sag_of(from + 1));
        if (!only_ends || w->is_first || w->is_last) {
            corners_visit(b->around, &searched, true, note_corner, w);
        }
        /* Which of them found room would depend on the order in which they came. */
        b->nearby_count = w->overflowed ? had : b->nearby_count;
    }
    for (uint32_t i = 0; i < b->nearby_count; i++) {
        w->largest = fix_max(w->largest, radius_of(&b->nearby[i]));
    }
}

/* ---- The first bends */

static bool is_idle(const band *b, const peg *before, const peg *middle, const peg *after)
{
    vec2 at = band_local(b, middle->at);
    vec2 from = band_local(b, before->at);
    vec2 to = band_local(b, after->at);
    return before->side == middle->side && after->side == middle->side && band_leftness(from, at, to) == 0 &&
           (at.x - from.x) * (to.x - at.x) + (at.y - from.y) * (to.y - at.y) > 0;
}

/* Moves the pegs ahead, less those in the middle of a straight line, and with each circle in place of its corners. */
static void gather_pegs(band *b)
{
    enum { QUARTER = CIRCLE_CORNERS / 4 };
    uint32_t on_circle = 0;
    peg after = b->pegs[b->behind - 1];
    b->pegs[--b->first_ahead] = after;
    for (uint32_t i = b->behind - 1; i-- > 0;) {
        peg next = b->pegs[i];
        bool goes_on = next.circle && next.circle == after.circle && next.side == after.side;
        bool idle = i > 0 && !next.circle && is_idle(b, &b->pegs[i - 1], &next, &after);
        on_circle = goes_on ? on_circle + 1 : 0;
        after = next;
        if (goes_on && on_circle % QUARTER == 0 && b->pegs[i - 1].circle == next.circle) {
            b->pegs[--b->first_ahead] = (peg){next.at, NULL, next.along, next.side, true};
        } else if (next.circle && (!goes_on || b->pegs[b->first_ahead].is_kept)) {
            b->pegs[--b->first_ahead] = (peg){next.circle->corners[0], next.circle, next.along, next.side, false};
        } else if (!next.circle && !idle) {
            b->pegs[--b->first_ahead] = next;
        }
    }
    b->behind = 0;
}

/* ---- Settling */

/* The first of the nearby corners that can be as far along as that. */
static uint32_t first_nearby(const band *b, uint32_t guess, iron_fix along)
{
    while (guess > 0 && !(b->nearby[guess].is_kept && b->nearby[guess].along < along)) {
        guess--;
    }
    for (uint32_t i = guess; i < b->nearby_count && b->nearby[i].along < along; i++) {
        guess = b->nearby[i].is_kept ? i : guess;
    }
    return guess;
}

static bool is_inside(const peg *inner, const peg *outer)
{
    vec2 apart = {inner->at.x - outer->at.x, inner->at.y - outer->at.y};
    return inner->side != 0 && inner->side == outer->side && radius_of(inner) <= radius_of(outer) &&
           vec2_in_circle(apart, radius_of(outer) - radius_of(inner));
}

/* How far a corner is inside the radius of a leg. `place` is where it is from the leg's start. */
static iron_fix depth_of(const widening *w, const peg *p, const peg *from, const peg *to, vec2 place, iron_fix length)
{
    iron_fix radius = w->radius + radius_of(p);
    if (place.x > 0 && place.x < length) {
        /* One that seems deeper than the band can have moved is across a thin wall, beside another leg. */
        iron_fix depth = radius - place.y * p->side;
        return depth < 3 * w->radius + 2 * (sag_of(p) + sag_of(from) + sag_of(to)) ? depth : 0;
    }
    /* A corner that sticks out of a circle can reach the end of a leg from behind. */
    const peg *end = place.x <= 0 ? from : to;
    vec2 past = {place.x <= 0 ? place.x : place.x - length, place.y};
    bool sticks_out = end->circle && end->side == p->side && vec2_in_circle(past, radius) && !is_inside(p, end);
    return sticks_out ? radius - fix_hypot(past.x, past.y) : 0;
}

/* The corner that is furthest inside the radius of a leg, or NULL. `cursor` is where the last such search began. */
static const peg *deepest_intruder(const widening *w, const peg *from, const peg *to, path_leg tried, uint32_t *cursor)
{
    const band *b = w->b;
    bend leaving = bend_round(w, from);
    vec2 origin = bend_point(&leaving, tried.direction);
    iron_fix low = fix_min(from->along, to->along) - 2 * w->radius - 2 * radius_of(from);
    iron_fix high = fix_max(from->along, to->along) + 2 * w->radius + 2 * radius_of(to);
    const peg *deepest = NULL;
    iron_fix most = TOLERANCE + (tried.length >> 27);
    *cursor = first_nearby(b, *cursor, low - w->largest);
    for (const peg *p = &b->nearby[*cursor]; p < &b->nearby[b->nearby_count]; p++) {
        if (p->is_kept && p->along > high + w->largest) {
            break;
        }
        if (p->side == 0 || p->along < low - radius_of(p) || p->along > high + radius_of(p)) {
            continue;
        }
        iron_fix depth = depth_of(w, p, from, to, relative_to(origin, tried.direction, p->at), tried.length);
        if (depth > most || (depth == most && deepest && peg_precedes(p, deepest))) {
            deepest = p;
            most = depth;
        }
    }
    return deepest;
}

/* Whether the last peg behind holds the path no longer. The direction in which the path comes to each of those pegs is
 * kept, for now, in the `centre` of its bend. */
static bool is_slack(const widening *w, const peg *next, path_leg leaving)
{
    const band *b = w->b;
    const peg *last = &b->pegs[b->behind - 1];
    bend around = bend_round(w, last);
    return last->side != 0 && !last->is_kept &&
           ((!next->is_kept && is_inside(last, next)) ||
            bend_is_slack(last[-1].at, b->bends[b->behind - 1].centre, &around, leaving.direction, next->at));
}

static void settle(const widening *w)
{
    band *b = w->b;
    uint32_t cursor = 0;
    /* Rounding could add and drop one peg for ever. */
    uint32_t additions = 2 * b->nearby_count + 16;
    b->pegs[b->behind++] = b->pegs[b->first_ahead++];
    while (b->first_ahead < b->room) {
        const peg *last = &b->pegs[b->behind - 1];
        const peg *next = &b->pegs[b->first_ahead];
        if (!next->is_kept && !last->is_kept && is_inside(next, last)) {
            b->first_ahead++;
            continue;
        }
        bend leaving = bend_round(w, last);
        bend coming = bend_round(w, next);
        path_leg tried = leg_between(&leaving, &coming);
        bool may_add = additions > 0 && b->behind < b->first_ahead;
        const peg *intruder = may_add ? deepest_intruder(w, last, next, tried, &cursor) : NULL;
        if (intruder) {
            b->pegs[--b->first_ahead] = (peg){intruder->at, intruder->circle, intruder->along, intruder->side, false};
            additions--;
        } else if (is_slack(w, next, tried)) {
            b->behind--;
        } else {
            b->bends[b->behind].centre = tried.direction;
            b->pegs[b->behind++] = b->pegs[b->first_ahead++];
        }
    }
}

void band_widen(band *b, iron_fix radius)
{
    widening w = {.b = b, .radius = fix_max(radius, BEND_LEAST_RADIUS)};
    find_nearby(&w);
    gather_pegs(b);
    settle(&w);
    b->bend_count = b->behind;
    for (uint32_t i = 0; i < b->bend_count; i++) {
        b->bends[i] = bend_round(&w, &b->pegs[i]);
    }
}
