/* The pairs of bodies that could meet in this tick, each with a line between them that neither may cross.
 *
 * A body stays within its reach of where it began, so bodies that are no pair cannot touch, at any speed. Those that
 * are a pair stay on their own sides of the line, so one cannot pass through the other. */
#include "sim/space/crowd/scratch.h"

#include "base/invariant.h"

/* How many bodies in a row a fast one can drive before it in one tick. */
enum { SHOVE_ROUNDS = 4 };

/* Any direction will do, if it is the opposite for the opposite order. */
static SELDOM unit_vector normal_by_ids(int32_t a, int32_t b)
{
    uint64_t low = (uint32_t)(a < b ? a : b);
    uint64_t high = (uint32_t)(a < b ? b : a);
    /* The golden angle spreads a run of ids evenly. */
    vec2 from = heading((iron_fix)(low * 137507764 % (360 * FIX_ONE)));
    vec2 to = heading((iron_fix)(high * 137507764 % (360 * FIX_ONE)));
    unit_vector normal = {WHOLE, 0};
    if (from.x != to.x || from.y != to.y) {
        measure(vector_between(from, to), &normal);
    }
    return a < b ? normal : (unit_vector){-normal.x, -normal.y};
}

/* Of two that have heights, the higher backs off, or both do. So one that lands on another in a corner leaves it the
 * corner, and neither leaves the line that they face along. */
static SELDOM unit_vector normal_on_same_point(const body *a, const body *b)
{
    unit_vector normal = normal_by_ids(a->id, b->id);
    vec2 ahead_of_a = a->bottom >= b->bottom ? heading(a->facing) : (vec2){0, 0};
    vec2 ahead_of_b = b->bottom >= a->bottom ? heading(b->facing) : (vec2){0, 0};
    vec2 way = vector_between(ahead_of_b, ahead_of_a);
    if (a->top < FIX_MAX && b->top < FIX_MAX && !is_zero(way)) {
        measure(way, &normal);
    }
    if (a->is_side_on && b->is_side_on) {
        normal = (unit_vector){(normal.x != 0 ? normal.x : normal.y) > 0 ? WHOLE : -WHOLE, 0};
    }
    return normal;
}

/* False if it was only a candidate. In a plain crowd, nothing but distance decides that. */
static ALWAYS_INLINE bool pair_measure(const crowd_scratch *s, pair *p, bool is_plain)
{
    const mover *a = p->a;
    const mover *b = p->b;
    vec2 between = vector_between(a->at, b->at);
    iron_fix range = a->extent + b->extent;
    bool is_small = (fix_magnitude(between.x) | fix_magnitude(between.y) | (uint64_t)range) <= INT32_MAX;
    if (!USUALLY(is_small && is_plain) && (!vec2_in_circle(between, range) || !share_a_height(s, a, b) ||
                                           (s->has_contacts && is_in_pile(a) && is_in_pile(b)))) {
        return false;
    }
    p->gap = -a->radius - b->radius;
    if (USUALLY(!is_zero(between))) {
        p->gap += measure(between, &p->normal);
    } else {
        p->normal = normal_on_same_point(&s->bodies[a->body], &s->bodies[b->body]);
    }
    return true;
}

/* A line square to the bodies as they stand would stop one that only passes close by. So where the steps cross that
 * line, it is drawn as they will stand when they first touch, or when they are nearest. */
static void pair_look_ahead(pair *p, const mover *a, const mover *b)
{
    vec2 between = vector_between(a->at, b->at);
    iron_fix touching = a->radius + b->radius;
    unit_vector way;
    iron_fix length = measure(vector_between(b->wanted, a->wanted), &way);
    iron_fix aside = fix_abs(length_left_of(way, between));
    iron_fix travel = length_along(way, between);
    if (aside < touching) {
        int64_t sine = aside * WHOLE / touching;
        travel -= part_of(touching, cosine_for(sine));
    }
    vec2 then = vector_between(vector_of(way, clamped(travel, 0, length)), between);
    if (!is_zero(then)) {
        measure(then, &p->normal);
        p->gap = fix_max(0, length_along(p->normal, between) - touching);
    }
}

static inline void contact_start(pair *p)
{
    const mover *a = p->a;
    const mover *b = p->b;
    p->share_a = share_of(a->mass, b->mass);
    p->share_b = share_of(b->mass, a->mass);
    p->softness = a->stands && b->stands ? 0 : fix_min(a->radius, b->radius) * 3 / 16;
    bool both_steer = a->seeks && b->seeks && a->reach + b->reach < a->radius + b->radius;
    if (!both_steer && p->gap > 0 && length_along(p->normal, vector_between(b->wanted, a->wanted)) > p->gap) {
        pair_look_ahead(p, a, b);
    }
}

/* Returns how many are left. */
static uint32_t keep_contacts(const crowd_scratch *s, uint32_t first, uint32_t count)
{
    pair *kept = s->pairs + first;
    for (const pair *p = kept, *end = s->pairs + count; p < end;) {
        const pair *near_enough[PAIRS_PER_BATCH];
        size_t found = 0;
        for (const pair *last = batch_end(p, end); p < last; p++) {
            near_enough[found] = p;
            found += p->gap < p->a->reach + p->b->reach;
        }
        for (size_t i = 0; i < found; i++) {
            if (!is_in_pile(near_enough[i]->a) || !is_in_pile(near_enough[i]->b)) {
                *kept = *near_enough[i];
                contact_start(kept++);
            }
        }
    }
    return (uint32_t)(kept - s->pairs);
}

/* A search of the whole grid. It stores the pairs, and whenever there is no more room, hands them to `pass`. */
typedef struct search {
    crowd_scratch *s;
    pair_pass *pass;
    uint32_t count, measured; /* those after the measured are only candidates */
    bool filled, result;
} search;

static void search_measure(search *f)
{
    crowd_scratch *s = f->s;
    bool is_plain = !s->has_heights && !s->has_contacts;
    pair *next = s->pairs + f->measured;
    for (const pair *p = next, *end = s->pairs + f->count; p < end; p++) {
        pair measured = {.a = p->a, .b = p->b};
        if (pair_measure(s, &measured, is_plain)) {
            *next++ = measured;
        }
    }
    uint32_t kept = (uint32_t)(next - s->pairs);
    f->count = f->measured = s->has_contacts ? keep_contacts(s, f->measured, kept) : kept;
}

static SELDOM void search_make_room(search *f)
{
    search_measure(f);
    if (f->count > f->s->pair_room / 2) {
        f->result |= f->pass(f->s, f->s->pairs, f->count);
        f->count = f->measured = 0;
        f->filled = true;
    }
}

/* Whether a mover is near is hard to predict, so each is stored, and counted only if it is. The squares may wrap round,
 * which lets a few through that pair_measure() then refuses. */
static ALWAYS_INLINE void search_run(search *f, uint32_t a, mover_run run, bool is_huge)
{
    crowd_scratch *s = f->s;
    if (run.end - run.first > s->pair_room - f->count) {
        search_make_room(f);
    }
    mover *m = &s->movers[a];
    vec2 at = m->at;
    iron_fix extent = m->extent;
    pair *next = s->pairs + f->count;
    for (mover *other = &s->movers[run.first], *end = &s->movers[run.end]; other < end; other++) {
        uint64_t x = (uint64_t)(other->at.x - at.x);
        uint64_t y = (uint64_t)(other->at.y - at.y);
        uint64_t range = (uint64_t)(extent + other->extent);
        next->a = m;
        next->b = other;
        next += is_huge || x * x + y * y <= range * range;
    }
    f->count = (uint32_t)(next - s->pairs);
}

/* In its own level a mover looks only onward, so that each pair is found once. It looks all round in the larger ones.
 */
static void search_from(search *f, const grid_level *level, uint32_t a)
{
    const crowd_scratch *s = f->s;
    uint32_t bucket = s->movers[a].bucket - level->first_bucket;
    if (USUALLY(s->level_count == 1 && bucket + level->row_length + 2 <= level->buckets &&
                level->square <= INT32_MAX)) {
        const uint32_t *starts = s->bucket_starts + bucket;
        search_run(f, a, (mover_run){a + 1, starts[2]}, false);
        search_run(f, a, (mover_run){starts[level->row_length - 1], starts[level->row_length + 2]}, false);
        return;
    }
    mover_run runs[6];
    unsigned count = runs_from(s, level, bucket, 2, runs);
    runs[0].first = a + 1;
    count += runs_from(s, level, bucket + level->row_length - 1, 3, runs + count);
    for (;;) {
        for (unsigned i = 0; i < count; i++) {
            if (USUALLY(level->square <= INT32_MAX)) {
                search_run(f, a, runs[i], false);
            } else {
                search_run(f, a, runs[i], true);
            }
        }
        if (++level == s->levels + s->level_count) {
            return;
        }
        count = runs_around(s, level, s->movers[a].at, runs);
    }
}

static bool search_all(crowd_scratch *s, pair_pass *pass)
{
    INVARIANT(s->pair_room / 2 >= s->count);
    search f = {.s = s, .pass = pass};
    uint32_t a = 0;
    for (const grid_level *level = s->levels; level < s->levels + s->level_count; level++) {
        for (uint32_t end = a + level->count; a < end; a++) {
            search_from(&f, level, a);
        }
    }
    search_measure(&f);
    s->pair_count = f.count;
    s->pairs_fit = !f.filled;
    return pass(s, s->pairs, s->pair_count) || f.result;
}

bool pairs_visit(crowd_scratch *s, pair_pass *pass)
{
    return s->pairs_fit ? pass(s, s->pairs, s->pair_count) : search_all(s, pass);
}

void pairs_narrow(crowd_scratch *s)
{
    s->has_contacts = true;
    s->pair_count = s->pairs_fit ? keep_contacts(s, 0, s->pair_count) : 0;
}

/* ---- Reach */

/* True if `to` needs more reach to make way for `from`. */
static ALWAYS_INLINE bool shove_note(crowd_scratch *s, const mover *from, const mover *to, iron_fix gap)
{
    if (USUALLY(from->drive - gap <= to->reach) || (gap >= 0 && from->reach == to->reach)) {
        return false;
    }
    placing *driven = &s->placings[to->body];
    iron_fix needed = part_of(from->drive - gap, share_of(to->mass, from->mass));
    if (needed <= to->reach) {
        return false;
    }
    driven->shoved_next = fix_max(driven->shoved_next, needed);
    return true;
}

static inline void overlap_note(mover *m, iron_fix depth, bool is_buried)
{
    m->overlaps++;
    m->burials += is_buried;
    m->all_depths = fix_min(m->all_depths + depth, FIX_MAX / 2);
}

static bool note_shoves(crowd_scratch *s, const pair *pairs, uint32_t count)
{
    bool any = false;
    for (const pair *p = pairs, *end = pairs + count; p < end;) {
        const pair *overlapping[PAIRS_PER_BATCH];
        size_t found = 0;
        for (const pair *last = batch_end(p, end); p < last; p++) {
            overlapping[found] = p;
            found += p->gap < 0;
            any |= shove_note(s, p->a, p->b, p->gap);
            any |= shove_note(s, p->b, p->a, p->gap);
        }
        for (size_t i = 0; i < found; i++) {
            const pair *o = overlapping[i];
            bool is_buried = -o->gap > fix_max(o->a->radius, o->b->radius);
            overlap_note(o->a, -o->gap, is_buried);
            overlap_note(o->b, -o->gap, is_buried);
        }
    }
    return any;
}

/* A seeker looks further than it can go. */
static void placing_extend(placing *p, const body *b)
{
    p->shoved = p->shoved_next;
    p->reach = fix_min(fix_max(fix_max(b->radius / 2, p->length + p->length / 256 + 2), p->shoved + p->shoved / 4),
                       MAX_COORDINATE);
    p->extent = b->radius + fix_max(p->reach, b->seeks.stride > 0 ? b->radius : 0);
}

void pairs_find(crowd_scratch *s)
{
    s->has_heights = false;
    for (uint32_t i = 0; i < s->count; i++) {
        placing *p = &s->placings[i];
        s->has_heights |= s->bodies[i].bottom > FIX_MIN || s->bodies[i].top < FIX_MAX;
        p->shoved_next = 0;
        p->way = (unit_vector){0, 0};
        p->length = is_zero(s->bodies[i].step) ? 0 : measure(s->bodies[i].step, &p->way);
    }
    s->has_contacts = false;
    bool again = true;
    for (unsigned round = 0; again && round <= SHOVE_ROUNDS; round++) {
        for (uint32_t i = 0; i < s->count; i++) {
            placing_extend(&s->placings[i], &s->bodies[i]);
        }
        grid_sort(s);
        again = search_all(s, note_shoves);
        s->looked_far |= again;
    }
}
