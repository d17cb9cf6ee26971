/* How a seeker walks among others that move.
 *
 * It slows behind one that is going its way, so a queue does not press on its own head. It veers from those that come
 * against it and falls in behind those that go with it, which sorts a crossing into lanes. The longer it is held up,
 * the more room it keeps and the harder it tries sideways, so a jam loosens instead of setting solid.
 *
 * One that wades makes for the gaps between those that stand, and they step out of its line. Were they only pushed, it
 * would drive them before it, into a wall that nobody could pass.
 *
 * The weights were chosen by a search over gates, crossings, corridors and rings, for the least time and unsteadiness.
 */
#include "sim/space/crowd/scratch.h"

/* Weights are in sixteenths. Those named for stress are what full stress adds. */
enum {
    DODGE_ONCOMING = 24, /* away from one ahead that comes straight against it */
    DODGE_FELLOW = -2,   /* and from one that goes its way: so toward it */
    SPREAD = 12,         /* away from any that is close beside it */
    SPREAD_OF_STRESS = 9,
    SIDLE_OF_STRESS = 28, /* further to the side that it has taken */
    MOST_VEER = WHOLE * 25 / 16,

    LEADER_AHEAD = WHOLE * 13 / 16,   /* the cosine within which one is ahead enough to wait for */
    LEADER_LEAVING = -WHOLE * 5 / 16, /* unless its own way points back more than this */
    BRAKING = 4,                      /* so it slows in the last quarter of its sight */
    SLOWEST = WHOLE / 8,
    ROOM_OF_STRESS = 4,

    DODGE_STANDER = 32, /* by one that wades */
    STEP_ASIDE = 20,    /* of its stride: how far the one that stands makes way */
    STEP_BEHIND = 2,    /* of that: toward where it came from, to make up for being pushed along */

    STRESS_FROM = 1, /* radii of effort */
    STRESS_OVER = 12
};

/* Two neighbours, as one of them sees it. Sines and cosines are in WHOLEs of WHOLEs. */
typedef struct encounter {
    iron_fix gap;
    int64_t nearness;    /* 0 at the edge of their sight, and WHOLE when they touch */
    int64_t along;       /* the cosine between their ways */
    int64_t ahead, side; /* the cosine and sine from its way to the other */
    int64_t leaving;     /* the cosine from there to the other's way */
} encounter;

static inline int64_t dot_of(unit_vector a, unit_vector b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline int64_t cross_of(unit_vector a, unit_vector b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

/* When rounding cannot tell. One that is exactly ahead counts, so that each keeps to its right. */
static NEVER_INLINE bool is_exactly_on_left(const mover *m, const mover *other)
{
    return exact_sign(exact_cross(m->wanted, vector_between(m->at, other->at))) >= 0;
}

/* One that is heavier than the wader makes less way, as it would if it were pushed. */
static NEVER_INLINE void wade_past(mover *m, mover *stander, int64_t nearness, int64_t ahead)
{
    iron_fix aside = length_left_of(m->way, vector_between(m->at, stander->at));
    iron_fix lacking = m->radius + stander->radius - fix_abs(aside);
    if (lacking <= 0 || stander->mass == MASS_INFINITE) {
        return;
    }
    int64_t side = (aside != 0 ? aside > 0 : is_exactly_on_left(m, stander)) ? 1 : -1;
    iron_fix length = part_of(fix_min(lacking, m->stride * STEP_ASIDE / 16), fix_min(WHOLE, nearness));
    length = part_of(length, fix_min(WHOLE, 2 * (int64_t)share_of(stander->mass, m->mass)));
    vec2 step = vector_of((unit_vector){-m->way.y, m->way.x}, side * length);
    stander->wanted = vec2_plus(stander->wanted, vec2_minus(step, vector_of(m->way, length * STEP_BEHIND / 16)));
    m->dodge -= side * (nearness * ahead >> 32) * WHOLE * DODGE_STANDER;
}

/* The conditions are combined as bits, since a processor cannot predict them. */
static ALWAYS_INLINE void heed(mover *m, mover *other, encounter e)
{
    if (!USUALLY(!other->stands && e.gap < m->left)) {
        m->sees_stander |= other->stands && (e.ahead > 0 || m->wades);
        if (m->wades && other->stands && e.ahead > 0 && e.gap < m->left) {
            wade_past(m, other, e.nearness, e.ahead);
        }
        return;
    }
    m->has_company = true;
    m->spread -= e.side * (e.nearness * e.nearness >> 24);
    if (e.ahead <= 0) {
        return;
    }
    bool is_on_left = USUALLY(e.side != 0) ? e.side > 0 : is_exactly_on_left(m, other);
    int64_t opposition = (((int64_t)2 * WHOLE * WHOLE - e.along) >> 16) - WHOLE;
    int64_t urge =
        (e.nearness * e.ahead >> 32) * (WHOLE * DODGE_FELLOW + opposition * ((DODGE_ONCOMING - DODGE_FELLOW) / 2));
    m->dodge += is_on_left ? -urge : urge;
    m->room_ahead = fix_min(m->room_ahead, e.gap);
    int leads = (e.ahead > (int64_t)WHOLE * LEADER_AHEAD) & (e.leaving > (int64_t)WHOLE * LEADER_LEAVING);
    /* Of two that are wedged side by side, the one that is a little behind lets the other go, which breaks an arch. */
    int is_wedged_ahead = (m->stress > 0) & (e.along > 0) & (e.leaving < 0) & (e.ahead + e.leaving > 0);
    m->leader_nearness = (int32_t)fix_max(m->leader_nearness, e.nearness * (leads | is_wedged_ahead));
}

static bool heed_pairs(crowd_scratch *s, const pair *pairs, uint32_t count)
{
    (void)s;
    for (const pair *p = pairs; p < pairs + count; p++) {
        mover *a = p->a;
        mover *b = p->b;
        iron_fix sight = a->extent - a->radius + b->extent - b->radius;
        int64_t nearness = (int64_t)((uint64_t)clamped(sight - p->gap, 0, 2 * sight) * WHOLE / (uint64_t)sight);
        int64_t along = dot_of(a->way, b->way);
        int64_t a_along = dot_of(a->way, p->normal);
        int64_t b_along = dot_of(b->way, p->normal);
        if (a->seeks) {
            heed(a, b, (encounter){p->gap, nearness, along, a_along, cross_of(a->way, p->normal), b_along});
        }
        if (b->seeks) {
            heed(b, a, (encounter){p->gap, nearness, along, -b_along, cross_of(p->normal, b->way), -a_along});
        }
    }
    return false;
}

static void seeker_start(mover *m, const seeker *seeks)
{
    vec2 to_goal = vector_between(m->at, seeks->goal);
    unit_vector unused;
    iron_fix held_up = seeks->memory.effort;
    m->left = fix_max(fix_abs(to_goal.x), fix_abs(to_goal.y)) - seeks->range;
    if (m->left < 8 * m->extent) {
        m->left = line_to_goal(m, seeks, &unused);
    }
    m->stress = 0;
    if (held_up > STRESS_FROM * m->radius) {
        m->stress = (int32_t)fix_min(WHOLE, length_clamp(held_up - STRESS_FROM * m->radius) * WHOLE /
                                                (STRESS_OVER * m->radius + 1));
    }
    m->wades = seeks->memory.tactic == TACTIC_WADE;
    m->spread = m->dodge = 0;
    m->room_ahead = FIX_MAX;
    m->leader_nearness = 0;
    m->sees_stander = m->has_company = m->is_barred = false;
}

static int64_t veer_asked(const mover *m, int64_t last)
{
    int64_t spread = m->spread / WHOLE / 256 * (SPREAD + (m->stress * SPREAD_OF_STRESS >> 16));
    int64_t sidle = m->room_ahead != FIX_MAX ? m->stress * SIDLE_OF_STRESS : 0;
    int64_t asked = m->dodge / WHOLE + spread;
    return (asked + ((last != 0 ? last : asked) > 0 ? sidle : -sidle)) / 16;
}

/* The veer follows what is asked of it over a short way, so that the seeker does not shiver when its neighbours
 * disagree from one tick to the next. It fades near the goal, so that the last step is exactly the one that was wanted.
 */
static int64_t veer_next(const mover *m, int64_t last)
{
    int64_t asked = veer_asked(m, last);
    if (asked == 0 && fix_abs(last) < WHOLE / 64) {
        return 0;
    }
    int64_t most = MOST_VEER;
    if (m->left - m->stride < 2 * m->radius) {
        most = most * (m->left - m->stride) / (2 * m->radius);
    }
    int64_t rate = fix_max(WHOLE / 64, m->stride * WHOLE / (m->stride + m->radius));
    return clamped(last + part_of(clamped(asked, -most, most) - last, rate), -most, most);
}

/* The fraction of its stride that it takes. */
static int64_t pace_of(const mover *m)
{
    int64_t nearest_liked = WHOLE - m->stress * ROOM_OF_STRESS / 16;
    return m->leader_nearness ? clamped((nearest_liked - m->leader_nearness) * BRAKING, SLOWEST, WHOLE) : WHOLE;
}

static void seeker_step(crowd_scratch *s, mover *m, seeker *seeks)
{
    seeker_memory *memory = &seeks->memory;
    iron_fix length = m->stride;
    if (memory->effort > 0 && length < seeks->stride) {
        /* If it is hindered on its last step it aims a little within its range, or it would only ever creep up to it.
         */
        length = fix_min(seeks->stride, length + fix_min(seeks->range, m->radius / 32));
        length = fix_min(length, m->reach);
    }
    unit_vector way = m->way;
    if (m->sees_stander || memory->detour != 0) {
        way = detour_heading(s, m, memory, &length);
    }
    int64_t veer = veer_next(m, clamped(memory->veer, -MOST_VEER, MOST_VEER));
    bool turns_into_standers = veer < 0 ? memory->detour > 0 : memory->detour < 0;
    memory->veer = turns_into_standers ? 0 : veer;
    if (m->room_ahead < length) {
        /* A stride that is long for its size, as at a low tick rate, would ram the crowd tight. */
        length = fix_min(length, fix_max(0, m->room_ahead) + m->radius * 3 / 8 + m->stride / 16);
    }
    int64_t pace = pace_of(m);
    m->queues = pace < WHOLE;
    if (memory->veer != 0) {
        measure((vec2){way.x - part_of(way.y, veer), way.y + part_of(way.x, veer)}, &way);
    }
    if (memory->veer != 0 || memory->detour != 0 || m->queues || length != m->stride) {
        m->wanted = vector_of(way, part_of(length, pace));
    }
    m->wanted = step_along_walls(s, m, m->wanted);
}

void seekers_steer(crowd_scratch *s)
{
    bool any = false;
    for (mover *m = s->movers; m < s->movers + s->count; m++) {
        if (m->seeks) {
            seeker_start(m, &s->bodies[m->body].seeks);
            any = true;
        }
    }
    if (!any) {
        return;
    }
    pairs_visit(s, heed_pairs);
    for (mover *m = s->movers; m < s->movers + s->count; m++) {
        if (m->seeks) {
            seeker_step(s, m, &s->bodies[m->body].seeks);
        } else if (m->stands && !is_zero(m->wanted)) {
            m->wanted.y = s->bodies[m->body].is_side_on ? 0 : m->wanted.y;
            m->wanted = step_along_walls(s, m, within_reach(m, m->wanted));
        }
    }
}
