/* How a seeker gets round those that stand.
 *
 * Each one near it shadows a range of directions. The seeker takes the nearest direction that is in no shadow, and
 * keeps to that side until its way is clear. Once it has turned by over a right angle it follows the edge of the group,
 * and counts its turns, as in Pledge's way out of a maze. That takes it out of a pocket too. */
#include "sim/space/crowd/scratch.h"

#define QUARTER_TURN (90 * FIX_ONE)
#define FULL_TURN (360 * FIX_ONE)

/* A way may lead this far into the shadow of one that never gives way, so that a gap of just its width will do. */
#define GRAZE (FIX_ONE / 4)

/* In radii: how long it tries before it shoves, once there is no way round. */
enum { EFFORT_SHUT_IN = 16 };

typedef struct view {
    const shadow *shadows;
    uint32_t count;
    iron_fix to_goal_holder; /* how far it can walk before it touches one that stands on its goal, or -1 */
    bool squeezes;
} view;

/* Half the angle that a circle fills. */
static iron_fix half_width_of(iron_fix radius, iron_fix distance)
{
    int64_t sine = fix_min(WHOLE, radius * WHOLE / fix_max(1, distance));
    return fix_atan2(sine, cosine_for(sine));
}

static shadow shadow_of(const mover *m, const mover *stander, int64_t tactic)
{
    unit_vector unused;
    vec2 to = vector_between(m->at, stander->at);
    iron_fix distance = measure(to, &unused);
    iron_fix touching = m->radius + stander->radius;
    iron_fix middle = fix_atan2(to.y * m->way.x - to.x * m->way.y, to.x * m->way.x + to.y * m->way.y);
    if (stander->mass == MASS_INFINITE) {
        return (shadow){middle, half_width_of(touching, distance), distance - touching, GRAZE, 0};
    }
    /* With a hair of clearance, or rounding would nudge the one that it passes. */
    iron_fix whole = half_width_of(touching + m->radius / 256, distance);
    iron_fix squeezed = tactic == TACTIC_GO_ROUND ? whole : half_width_of(touching - m->radius * 9 / 16, distance);
    return (shadow){middle, whole, distance - touching, 0, whole - squeezed};
}

static view look_round(crowd_scratch *s, const mover *m, int64_t tactic)
{
    view seen = {s->shadows, 0, -1, tactic != TACTIC_GO_ROUND};
    const seeker *seeks = &s->bodies[m->body].seeks;
    unit_vector way;
    iron_fix left = line_to_goal(m, seeks, &way);
    vec2 end = vector_of(way, left);
    uint32_t count = movers_near(s, m, m->at, m->extent + m->radius / 2);
    for (uint32_t i = 0; i < count; i++) {
        const mover *other = &s->movers[s->found[i]];
        vec2 between = vector_between(m->at, other->at);
        iron_fix touching = m->radius + other->radius;
        if (!other->stands || is_zero(between) || (goes_straight_on(tactic) && other->mass != MASS_INFINITE)) {
            continue;
        }
        /* One that is only where the seeker would come within range leaves the other sides of the goal. */
        iron_fix covered = touching - touching / 1024;
        if (covered > seeks->range && vec2_in_circle(vector_between(other->at, seeks->goal), covered - seeks->range)) {
            iron_fix gap = fix_max(0, fix_hypot(between.x, between.y) - touching);
            seen.to_goal_holder = seen.to_goal_holder < 0 ? gap : fix_min(seen.to_goal_holder, gap);
        } else if (length_along(m->way, between) < left || vec2_in_circle(vector_between(end, between), covered)) {
            s->shadows[seen.count++] = shadow_of(m, other, tactic);
        }
    }
    return seen;
}

/* The first direction from `from` on, turning left for a `side` of 1 and right for -1, that is in no shadow. Both are
 * in degrees toward that side. It is a full turn further, or more, if there is none. */
static iron_fix first_light(const view *seen, int side, iron_fix from, bool squeezed)
{
    iron_fix angle = from;
    for (iron_fix turn = 1; turn > 0 && angle < from + FULL_TURN; angle += turn) {
        turn = 0;
        for (const shadow *cast = seen->shadows; cast < seen->shadows + seen->count; cast++) {
            iron_fix off = angle_wrap(side * cast->middle - angle);
            iron_fix half_width = cast->half_width - (squeezed ? cast->squeeze : 0);
            turn = fix_abs(off) < half_width - cast->graze ? fix_max(turn, off + half_width) : turn;
        }
    }
    return angle;
}

static bool is_between_shadows(const view *seen, iron_fix angle)
{
    unsigned sides = 0;
    for (const shadow *cast = seen->shadows; cast < seen->shadows + seen->count; cast++) {
        iron_fix off = angle_wrap(cast->middle - angle);
        sides |= fix_abs(off) > cast->half_width ? 0U : off > 0 ? 1U : 2U;
    }
    return sides == 3;
}

/* As first_light. One that squeezes also takes a narrow gap, but does not brush along the edge of a group. */
static iron_fix first_opening(const view *seen, int side, iron_fix from)
{
    if (seen->squeezes) {
        iron_fix angle = first_light(seen, side, from, true);
        if (is_between_shadows(seen, side * angle)) {
            return angle;
        }
    }
    return first_light(seen, side, from, false);
}

/* The direction of the nearest shadow, which is the edge that it follows: the last such before `turned`. */
static iron_fix edge_followed(const view *seen, int side, iron_fix turned)
{
    iron_fix least_gap = FIX_MAX;
    iron_fix nearest = 0;
    for (const shadow *cast = seen->shadows; cast < seen->shadows + seen->count; cast++) {
        iron_fix angle = turned - QUARTER_TURN + angle_wrap(side * cast->middle - turned + QUARTER_TURN);
        if (angle <= turned && (cast->gap < least_gap || (cast->gap == least_gap && angle > nearest))) {
            least_gap = cast->gap;
            nearest = angle;
        }
    }
    return fix_max(0, nearest);
}

static unit_vector turned_by(unit_vector way, iron_fix degrees)
{
    vec2 turn = heading(degrees);
    return (unit_vector){(int32_t)((way.x * turn.x - way.y * turn.y) / FIX_ONE),
                         (int32_t)((way.y * turn.x + way.x * turn.y) / FIX_ONE)};
}

/* Whether a wall stops it that way, or turns it back into a shadow that it is touching. */
static bool is_walled_off(const crowd_scratch *s, const mover *m, const view *seen, iron_fix detour)
{
    vec2 step = vector_of(turned_by(m->way, detour), m->stride);
    vec2 slid = step_along_walls(s, m, step);
    if (slid.x == step.x && slid.y == step.y) {
        return false;
    }
    iron_fix angle = fix_atan2(length_left_of(m->way, slid), length_along(m->way, slid));
    for (const shadow *cast = seen->shadows; cast < seen->shadows + seen->count; cast++) {
        if (cast->gap < m->stride && fix_abs(angle_wrap(cast->middle - angle)) < cast->half_width - 8 * GRAZE) {
            return true;
        }
    }
    return vec2_in_circle(slid, m->stride / 4);
}

static iron_fix detour_next(const view *seen, iron_fix last)
{
    if (last == 0) {
        iron_fix left = first_opening(seen, 1, 0);
        iron_fix right = left == 0 ? 0 : first_opening(seen, -1, 0);
        return left < right ? left : -right;
    }
    int side = last > 0 ? 1 : -1;
    iron_fix turned = fix_min(fix_abs(last), 2 * FULL_TURN);
    return side * first_opening(seen, side, turned > QUARTER_TURN ? edge_followed(seen, side, turned) : 0);
}

unit_vector detour_heading(crowd_scratch *s, mover *m, seeker_memory *memory, iron_fix *length)
{
    view seen = look_round(s, m, memory->tactic);
    iron_fix detour = detour_next(&seen, memory->detour);
    bool is_shut_in = fix_abs(detour) >= FULL_TURN;
    if (detour != 0 && !is_shut_in && is_walled_off(s, m, &seen, detour)) {
        is_shut_in = memory->tactic >= TACTIC_TURN_BACK;
        memory->tactic = fix_max(memory->tactic, TACTIC_TURN_BACK);
        detour = detour > 0 ? -first_opening(&seen, -1, 0) : first_opening(&seen, 1, 0);
    }
    m->is_barred = detour != 0 || is_shut_in || goes_straight_on(memory->tactic);
    if (is_shut_in) {
        memory->effort = fix_add(memory->effort, 2 * m->stride);
        if (memory->effort > EFFORT_SHUT_IN * m->radius) {
            memory->tactic = fix_max(memory->tactic, TACTIC_SHOVE);
        }
        *length = 0;
        detour = 0;
    } else if (seen.to_goal_holder >= 0 && seen.to_goal_holder <= *length) {
        *length = seen.to_goal_holder;
        memory->effort = FIX_MAX;
    }
    memory->detour = detour;
    return detour ? turned_by(m->way, detour) : m->way;
}
