#include "sim/space/paths/bend.h"

/* The product of two directions' lengths. */
#define DIRECTION_SQUARED (DIRECTION_ONE * DIRECTION_ONE)

static int64_t cross(vec2 a, vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static int64_t dot(vec2 a, vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static int64_t side_of(const bend *around)
{
    return around->radius < 0 ? -1 : 1;
}

/* Multiplies by 2^places. A negative count divides, and rounds toward 0. */
static int64_t shifted(int64_t value, int places)
{
    uint64_t magnitude = fix_magnitude(value);
    magnitude = places >= 0 ? magnitude << places : magnitude >> -places;
    return value < 0 ? -(int64_t)magnitude : (int64_t)magnitude;
}

/* The shift that gives the largest of these 30 bits. They are not all 0. */
static int places_to_fit(int64_t a, int64_t b, int64_t c)
{
    return (int)leading_zeros(fix_magnitude(a) | fix_magnitude(b) | fix_magnitude(c)) - 34;
}

static vec2 fitted(vec2 v)
{
    int places = places_to_fit(v.x, v.y, 1);
    return (vec2){shifted(v.x, places), shifted(v.y, places)};
}

path_leg leg_between(const bend *from, const bend *to)
{
    vec2 apart = {to->centre.x - from->centre.x, to->centre.y - from->centre.y};
    iron_fix aside = to->radius - from->radius;
    if (apart.x == 0 && apart.y == 0) {
        return (path_leg){{DIRECTION_ONE, 0}, 0};
    }
    /* The line between the centres is the sum of the tangent and of `aside` at right angles to it. */
    int places = places_to_fit(apart.x, apart.y, aside);
    vec2 d = {shifted(apart.x, places), shifted(apart.y, places)};
    int64_t across = shifted(aside, places);
    int64_t squared = dot(d, d);
    if (squared <= across * across) {
        d = fitted(apart);
        int64_t length = (int64_t)root_floor((uint64_t)dot(d, d)) * (aside < 0 ? -1 : 1);
        return (path_leg){{d.y * DIRECTION_ONE / length, -d.x * DIRECTION_ONE / length}, 0};
    }
    int64_t along = (int64_t)root_floor((uint64_t)(squared - across * across));
    int64_t divisor = squared / DIRECTION_ONE;
    vec2 direction = {(along * d.x + across * d.y) / divisor, (along * d.y - across * d.x) / divisor};
    return (path_leg){direction, places > 0 ? (along + (INT64_C(1) << (places - 1))) >> places : along << -places};
}

static iron_fix part_of(int64_t part, iron_fix length)
{
    if (fix_magnitude(length) > INT32_MAX) {
        return fix_muldiv(part, length, DIRECTION_ONE);
    }
    int64_t product = part * length;
    return (product + (product < 0 ? -DIRECTION_ONE : DIRECTION_ONE) / 2) / DIRECTION_ONE;
}

vec2 direction_scaled(vec2 direction, iron_fix length)
{
    return (vec2){part_of(direction.x, length), part_of(direction.y, length)};
}

vec2 bend_point(const bend *around, vec2 direction)
{
    vec2 out = direction_scaled((vec2){direction.y, -direction.x}, around->radius);
    return (vec2){around->centre.x + out.x, around->centre.y + out.y};
}

bool bend_is_slack(vec2 before, vec2 arriving, const bend *around, vec2 leaving, vec2 after)
{
    /* Legs that are parallel but for rounding do not turn. */
    if (cross(arriving, leaving) * side_of(around) > 64 * DIRECTION_ONE) {
        return false;
    }
    if (dot(arriving, leaving) > 0) {
        return true;
    }
    /* A sharp turn the wrong way looks like more than half a turn the right way. The centres tell them apart. */
    vec2 in = fitted((vec2){around->centre.x - before.x, around->centre.y - before.y});
    vec2 out = fitted((vec2){after.x - around->centre.x, after.y - around->centre.y});
    return cross(in, out) * side_of(around) < -64 * DIRECTION_ONE;
}

iron_fix bend_degrees(const bend *around, vec2 arriving, vec2 leaving)
{
    iron_fix degrees =
        fix_atan2(cross(arriving, leaving) * side_of(around) / DIRECTION_ONE, dot(arriving, leaving) / DIRECTION_ONE);
    return degrees < -90 * FIX_ONE ? degrees + 360 * FIX_ONE : fix_max(degrees, 0);
}

static bool is_sharp(const bend *around)
{
    return fix_abs(around->radius) <= BEND_LEAST_RADIUS;
}

iron_fix bends_length(const bend *bends, uint32_t count)
{
    const iron_fix degrees_a_radian = 57295780;
    iron_fix length = 0;
    vec2 arriving = {0, 0};
    for (uint32_t i = 0; i + 1 < count; i++) {
        const bend *from = &bends[i];
        if (is_sharp(from) && is_sharp(from + 1)) {
            length = fix_add(length, fix_hypot(from[1].centre.x - from->centre.x, from[1].centre.y - from->centre.y));
            continue;
        }
        path_leg next = leg_between(from, from + 1);
        iron_fix degrees = is_sharp(from) ? 0 : bend_degrees(from, arriving, next.direction);
        length = fix_add(length, next.length + fix_muldiv(fix_abs(from->radius), degrees, degrees_a_radian));
        arriving = next.direction;
    }
    return length;
}

/* The corners of a polygon whose sides touch the arc, and which begins and ends on the two legs. */
static void trace_arc(const bend *around, vec2 arriving, vec2 leaving, point_visitor *visit, void *context)
{
    const iron_fix widest = 15 * FIX_ONE;
    iron_fix degrees = bend_degrees(around, arriving, leaving);
    int64_t corners = degrees / widest + 1;
    iron_fix half = degrees / (2 * corners);
    bend outer = {around->centre, fix_div(around->radius, fix_cos(half))};
    for (int64_t i = 0; i < corners; i++) {
        vec2 turn = heading((2 * i + 1) * half * -side_of(around));
        visit(context, bend_point(&outer, vec2_along(arriving, turn)));
    }
}

void bends_trace(const bend *bends, uint32_t count, point_visitor *visit, void *context)
{
    for (uint32_t i = 0; i < count; i++) {
        const bend *here = &bends[i];
        if (is_sharp(here)) {
            visit(context, here->centre);
        } else {
            trace_arc(here, leg_between(here - 1, here).direction, leg_between(here, here + 1).direction, visit,
                      context);
        }
    }
}

/* The first direction along an axis that a walker comes to as it turns, which is not the one that it has now. */
static vec2 next_axis(vec2 direction, int64_t side)
{
    static const vec2 axes[] = {{DIRECTION_ONE, 0}, {0, DIRECTION_ONE}, {-DIRECTION_ONE, 0}, {0, -DIRECTION_ONE}};
    const int64_t slight = DIRECTION_SQUARED >> 16;
    unsigned i = 0;
    while (i < 3 && (cross(direction, axes[i]) * side <= slight || dot(direction, axes[i]) < -slight)) {
        i++;
    }
    return axes[i];
}

/* Finds where the walker crosses the next tangent that it will go along: the leg that leaves the bend, or one along an
 * axis. It is put exactly on the latter, which is what takes it into a corridor that is just as wide as it is. */
static void find_turn(stretch *next, vec2 at, const bend *around, vec2 leaving)
{
    vec2 arriving = next->ahead.direction;
    int64_t side = side_of(around);
    vec2 axis = next_axis(arriving, side);
    bool by_axis = cross(arriving, leaving) * side <= 0 || cross(axis, leaving) * side >= -(DIRECTION_SQUARED >> 16);
    vec2 tangent = by_axis ? axis : leaving;
    /* Both tangents reach past the bend by its radius times the tangent of half the angle between them. */
    iron_fix past = fix_muldiv(fix_abs(around->radius), cross(arriving, tangent) * side / 2,
                               DIRECTION_SQUARED / 2 + dot(arriving, tangent) / 2);
    next->most = next->ahead.length + fix_max(past, 0) + (by_axis ? 0 : BEND_LEAST_RADIUS / 4);
    vec2 moved = direction_scaled(arriving, next->most);
    vec2 on_axis = bend_point(around, axis);
    next->turn_at = (vec2){by_axis && axis.x == 0 ? on_axis.x : at.x + moved.x,
                           by_axis && axis.y == 0 ? on_axis.y : at.y + moved.y};
}

stretch bends_follow(vec2 at, const bend *bends, uint32_t count, iron_fix stride)
{
    const bend here = bend_at_end(at);
    for (uint32_t i = 0;; i++) {
        const bend *around = &bends[i];
        stretch next = {.passed = i, .ahead = leg_between(&here, around), .turn_at = around->centre};
        if (i + 1 == count) {
            next.most = next.ahead.length;
            return next;
        }
        path_leg leaving = leg_between(around, around + 1);
        if (!bend_is_slack(at, next.ahead.direction, around, leaving.direction, around[1].centre)) {
            next.most = FIX_MAX;
            if (next.ahead.length <= stride) {
                find_turn(&next, at, around, leaving.direction);
            }
            return next;
        }
    }
}
