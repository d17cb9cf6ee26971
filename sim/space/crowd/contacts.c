/* Overlap, once every body has chosen its step.
 *
 * A few passes push each pair apart by their shares. That settles all but a crush, so what follows is a guarantee: a
 * step that would still take a pair deeper than they may go is cut short. Standing still is always allowed, so that
 * ends. */
#include "sim/space/crowd/scratch.h"

/* The first passes heed any overlap. The later ones only relieve a crush, and settle those that stand. */
enum { FIRST_PASSES = 3, LATER_PASSES = 5 };

/* After this many rounds of shortening, a step that still goes too deep is dropped. */
enum { SHORTENING_ROUNDS = 4 };

static inline iron_fix depth_of(const pair *p, const mover *a, const mover *b)
{
    return length_along(p->normal, vector_between(b->step, a->step)) - p->gap;
}

static inline void push_add(mover *m, unit_vector normal, iron_fix distance)
{
    m->push.x += normal.x * distance / WHOLE;
    m->push.y += normal.y * distance / WHOLE;
    m->pushes += distance != 0;
}

/* As push_add() on each, for a distance above 0. */
static inline void push_equally(mover *a, mover *b, unit_vector normal, iron_fix distance)
{
    vec2 push = vector_of(normal, distance);
    a->push = vec2_minus(a->push, push);
    b->push = vec2_plus(b->push, push);
    a->pushes++;
    b->pushes++;
}

/* Neither gives way, so each can only take back its own advance. */
static NEVER_INLINE void push_immovables(const pair *p, mover *a, mover *b, iron_fix depth)
{
    iron_fix by_a = fix_max(0, length_along(p->normal, a->step));
    iron_fix by_b = fix_max(0, -length_along(p->normal, b->step));
    depth = fix_min(depth, by_a + by_b);
    push_add(a, p->normal, -fix_muldiv(depth, by_a, by_a + by_b));
    push_add(b, p->normal, fix_muldiv(depth, by_b, by_a + by_b));
}

static ALWAYS_INLINE void push_pair(const pair *p, iron_fix depth)
{
    if (USUALLY(p->share_a == WHOLE / 2 && p->share_b == WHOLE / 2)) {
        push_equally(p->a, p->b, p->normal, depth / 2);
    } else if (p->share_a | p->share_b) {
        push_add(p->a, p->normal, -part_of(depth, p->share_a));
        push_add(p->b, p->normal, part_of(depth, p->share_b));
    } else {
        push_immovables(p, p->a, p->b, depth);
    }
}

static ALWAYS_INLINE bool push_apart(const pair *pairs, uint32_t count, bool only_deep)
{
    struct {
        const pair *of;
        iron_fix depth;
    } overlaps[PAIRS_PER_BATCH];
    bool any = false;
    for (const pair *p = pairs, *end = pairs + count; p < end;) {
        size_t found = 0;
        for (const pair *last = batch_end(p, end); p < last; p++) {
            iron_fix depth = depth_of(p, p->a, p->b) - (only_deep ? p->softness : 0);
            overlaps[found].of = p;
            overlaps[found].depth = depth;
            found += depth > 2;
        }
        for (size_t i = 0; i < found; i++) {
            push_pair(overlaps[i].of, overlaps[i].depth);
        }
        any |= found > 0;
    }
    return any;
}

static bool push_all_apart(crowd_scratch *s, const pair *pairs, uint32_t count)
{
    (void)s;
    return push_apart(pairs, count, false);
}

static bool push_crushed_apart(crowd_scratch *s, const pair *pairs, uint32_t count)
{
    (void)s;
    return push_apart(pairs, count, true);
}

/* In a pile, as when many appear on one spot, each pair would cost every pass. So those pairs get one hard push, and
 * are then left out: each is through the other already. */
static bool burst_piles(crowd_scratch *s, const pair *pairs, uint32_t count)
{
    (void)s;
    for (const pair *p = pairs; p < pairs + count; p++) {
        mover *a = p->a;
        mover *b = p->b;
        if (p->gap < 0 && is_in_pile(a) && is_in_pile(b)) {
            a->push = vec2_plus(a->push, vector_of(p->normal, part_of(p->gap, share_of(a->mass, b->mass)) / 4));
            b->push = vec2_minus(b->push, vector_of(p->normal, part_of(p->gap, share_of(b->mass, a->mass)) / 4));
            a->pushes = b->pushes = 1;
        }
    }
    return false;
}

static NEVER_INLINE void hold_to_walls(const crowd_scratch *s, mover *m)
{
    vec2 slid = step_along_walls(s, m, m->step);
    m->is_pinned |= !vec2_equal(slid, m->step);
    m->step = slid;
}

/* Several pushes the same way would overshoot if they were simply added. */
static void pushes_apply(crowd_scratch *s)
{
    for (mover *m = s->movers; m < s->movers + s->count; m++) {
        if (m->pushes == 0) {
            continue;
        }
        int64_t weight = 2 * (uint32_t)WHOLE / (m->pushes + 1);
        vec2 step = {m->step.x + part_of(m->push.x, weight), m->step.y + part_of(m->push.y, weight)};
        m->step = within_reach(m, step);
        if (m->near_walls) {
            hold_to_walls(s, m);
        }
        m->push = (vec2){0, 0};
        m->pushes = 0;
    }
}

/* Static friction, or rounding would keep a heap stirring for ever. It is a little more in a crush, so that those in
 * too small a room soon rest as well. */
static iron_fix friction_of(const mover *m)
{
    iron_fix depth = m->overlaps > 2 ? fix_min(m->all_depths / m->overlaps, m->radius / 8) : 0;
    return m->radius / 4096 + depth / 16 + 2;
}

static void drop_tremors(crowd_scratch *s)
{
    for (mover *m = s->movers; m < s->movers + s->count; m++) {
        if (m->stands && !is_zero(m->step) && vec2_in_square(m->step, friction_of(m))) {
            m->step = (vec2){0, 0};
        }
    }
}

static bool forces(const mover *m, const mover *other)
{
    return !m->stands && (!m->seeks || m->mass > other->mass);
}

/* A crowd flows only if it is a little soft. But one that is pinned to a wall cannot give way however hard it is
 * pushed, so whoever would force it stops instead. */
static iron_fix depth_allowed(const mover *a, const mover *b)
{
    iron_fix diameter = 2 * fix_min(a->radius, b->radius);
    return (b->is_pinned && forces(a, b)) || (a->is_pinned && forces(b, a)) ? diameter / 128 : diameter / 5;
}

/* A mover's `pushes` now holds the fraction of its step that it must give up. */
static bool find_too_deep(crowd_scratch *s, const pair *pairs, uint32_t count)
{
    (void)s;
    bool any = false;
    for (const pair *p = pairs; p < pairs + count; p++) {
        mover *a = p->a;
        mover *b = p->b;
        if (a->is_checked & b->is_checked) {
            continue;
        }
        iron_fix excess = depth_of(p, a, b) - fix_max(depth_allowed(a, b), -p->gap) - 2;
        if (USUALLY(excess <= 0)) {
            continue;
        }
        iron_fix by_a = fix_max(0, length_along(p->normal, a->step));
        iron_fix by_b = fix_max(0, -length_along(p->normal, b->step));
        uint32_t cut = (uint32_t)fix_min(WHOLE, excess * WHOLE / fix_max(1, by_a + by_b) + WHOLE / 256);
        a->pushes = by_a > 0 && cut > a->pushes ? cut : a->pushes;
        b->pushes = by_b > 0 && cut > b->pushes ? cut : b->pushes;
        any |= by_a + by_b > 0;
    }
    return any;
}

static void cuts_apply(crowd_scratch *s, bool whole_steps)
{
    for (mover *m = s->movers; m < s->movers + s->count; m++) {
        m->is_checked = m->pushes == 0;
        if (m->pushes) {
            int64_t kept = whole_steps ? 0 : WHOLE - m->pushes;
            m->step = step_along_walls(s, m, (vec2){part_of(m->step.x, kept), part_of(m->step.y, kept)});
            m->pushes = 0;
        }
    }
}

void contacts_resolve(crowd_scratch *s)
{
    bool has_piles = false;
    for (mover *m = s->movers; m < s->movers + s->count; m++) {
        m->step = m->wanted;
        m->push = (vec2){0, 0};
        m->pushes = 0;
        m->is_pinned = m->is_checked = false;
        has_piles |= is_in_pile(m);
    }
    if (has_piles) {
        pairs_visit(s, burst_piles);
        pushes_apply(s);
    }
    pairs_narrow(s);
    for (unsigned pass = 0; pass < FIRST_PASSES && pairs_visit(s, push_all_apart); pass++) {
        pushes_apply(s);
    }
    for (unsigned pass = 0; pass < LATER_PASSES && pairs_visit(s, push_crushed_apart); pass++) {
        pushes_apply(s);
    }
    drop_tremors(s);
    for (unsigned round = 0; pairs_visit(s, find_too_deep); round++) {
        cuts_apply(s, round >= SHORTENING_ROUNDS);
        drop_tremors(s);
    }
}
