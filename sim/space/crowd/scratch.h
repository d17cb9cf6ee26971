/* What the passes of crowd_resolve() share. None of it lasts beyond the call. */
#ifndef SIM_SPACE_CROWD_SCRATCH_H
#define SIM_SPACE_CROWD_SCRATCH_H

#include "base/compiler.h"
#include "sim/space/crowd/crowd.h"
#include "sim/space/walls/edge.h"

/* Directions, shares and weights are fractions of this. A length times one cannot overflow. */
enum { WHOLE = 65536 };

typedef struct unit_vector {
    int32_t x, y;
} unit_vector;

static inline int64_t part_of(int64_t amount, int64_t fraction)
{
    return amount * fraction / WHOLE;
}

static inline vec2 vector_of(unit_vector way, iron_fix length)
{
    return (vec2){part_of(length, way.x), part_of(length, way.y)};
}

static inline iron_fix length_along(unit_vector way, vec2 v)
{
    return (v.x * way.x + v.y * way.y) / WHOLE;
}

static inline iron_fix length_left_of(unit_vector way, vec2 v)
{
    return (v.y * way.x - v.x * way.y) / WHOLE;
}

static inline int64_t cosine_for(int64_t sine)
{
    return fix_sqrt((int64_t)WHOLE * WHOLE - sine * sine) /
           1000; /* its root of a raw integer is 1,000 times too large */
}

static inline vec2 vector_between(vec2 from, vec2 to)
{
    return (vec2){to.x - from.x, to.y - from.y};
}

static inline bool is_zero(vec2 v)
{
    return (v.x | v.y) == 0;
}

static inline int64_t clamped(int64_t value, int64_t low, int64_t high)
{
    return fix_max(low, fix_min(value, high));
}

/* The length of a vector that is not zero, to a part in ten million, and its direction. A crowd needs several for each
 * body in each tick, so it takes the inverse root by Newton's method, which does not divide. */
static ALWAYS_INLINE iron_fix measure(vec2 v, unit_vector *way)
{
    /* 2^15 / sqrt((i + 16.5) / 64) */
    static const uint16_t FIRST_GUESS[48] = {
        64535, 62664, 60947, 59364, 57898, 56535, 55265, 54076, 52961, 51912, 50923, 49989, 49104, 48265, 47467, 46707,
        45983, 45292, 44630, 43997, 43390, 42808, 42248, 41710, 41192, 40693, 40211, 39746, 39297, 38863, 38443, 38036,
        37642, 37260, 36889, 36529, 36179, 35840, 35509, 35188, 34875, 34571, 34274, 33985, 33703, 33427, 33159, 32897};
    uint64_t x = fix_magnitude(v.x);
    uint64_t y = fix_magnitude(v.y);
    unsigned dropped = USUALLY((x | y) <= INT32_MAX) ? 0 : 33 - leading_zeros(x | y);
    x >>= dropped;
    y >>= dropped;
    uint64_t square = x * x + y * y;
    unsigned raised = leading_zeros(square) / 2;
    uint64_t top = square << 2 * raised >> 32;                        /* from 1/4 to 1, in 2^32nds */
    uint64_t inverse = (uint64_t)FIRST_GUESS[(top >> 26) - 16] << 15; /* of its root, in 2^30ths */
    inverse = inverse * ((UINT64_C(3) << 30) - ((inverse * inverse >> 30) * top >> 32)) >> 31;
    inverse = inverse * ((UINT64_C(3) << 30) - ((inverse * inverse >> 30) * top >> 32)) >> 31;
    int32_t across = (int32_t)(((x << raised) * inverse + (UINT64_C(1) << 45)) >> 46);
    int32_t up = (int32_t)(((y << raised) * inverse + (UINT64_C(1) << 45)) >> 46);
    *way = (unit_vector){v.x < 0 ? -across : across, v.y < 0 ? -up : up};
    return (iron_fix)((((top * inverse >> 29 >> raised) + 1) >> 1) << dropped);
}

/* A body, as the passes work on it. They lie in the order of the grid, so that neighbours are near in memory. */
typedef struct mover {
    vec2 at;
    iron_fix radius;
    iron_fix extent; /* two movers are a pair if circles of their extents overlap */
    vec2 step;       /* as it stands so far */
    vec2 push;       /* the sum of what this pass asks of it */
    uint32_t pushes;
    uint32_t body, bucket;
    uint32_t overlaps, burials; /* how many overlap it at the start; and by over half */
    iron_fix all_depths;        /* the sum of those overlaps */
    iron_fix mass;
    iron_fix reach;          /* it ends the tick no further from `at` than this */
    iron_fix drive;          /* its stride, or how far others may drive it if that is more */
    vec2 wanted;             /* its step once it has steered, or made way */
    const wall_patch *patch; /* if it is `near_walls`: those within its reach, or NULL */

    unit_vector way; /* of the step that it was given */
    iron_fix stride; /* the length of that step */
    bool seeks, stands, near_walls;
    bool is_pinned;  /* a wall has kept it from giving way */
    bool is_checked; /* its step has not changed since it was found not to go too deep */

    /* The rest is a seeker's. */
    bool sees_stander; /* ahead of it */
    bool is_barred;    /* by those that stand */
    bool has_company;  /* one that moves is in sight */
    bool queues;
    bool wades;
    int32_t stress;          /* from 0 to WHOLE, by how long it has been held up */
    int32_t leader_nearness; /* of the nearest that it must wait for */
    iron_fix room_ahead;     /* the least gap to one that moves, or FIX_MAX */
    iron_fix left;           /* to go in a straight line, or somewhat less if that is far */
    int64_t spread, dodge;   /* sums of the reasons to veer left */
} mover;

static inline bool is_in_pile(const mover *m)
{
    return m->burials > 8;
}

/* Movers `a` and `b` overlap if they come more than `gap` nearer along `normal`, which points from a to b. */
typedef struct pair {
    mover *a, *b;
    unit_vector normal;
    iron_fix gap;
    int32_t share_a, share_b; /* of an overlap: how much of it each gives way by. Set once the pairs are narrowed */
    iron_fix softness;        /* the overlap that is no crush. Likewise */
} pair;

/* Which pairs a pass must act on is hard to predict, so it first sifts a batch of them without a branch. */
enum { PAIRS_PER_BATCH = 256 };

static inline const pair *batch_end(const pair *first, const pair *end)
{
    return first + fix_min(end - first, PAIRS_PER_BATCH);
}

/* How much of an overlap a body gives way by. */
static inline int32_t share_of(iron_fix mass, iron_fix other)
{
    if (USUALLY(mass == other && mass != MASS_INFINITE)) {
        return WHOLE / 2;
    }
    if (mass == MASS_INFINITE || other == MASS_INFINITE) {
        return mass == MASS_INFINITE ? 0 : WHOLE;
    }
    return (int32_t)fix_muldiv(other, WHOLE, fix_add(mass, other));
}

/* The movers of about one extent, in squares twice as wide. Rows of squares are wound round a ring of buckets. */
typedef struct grid_level {
    iron_fix square;
    vec2 low, high;
    uint32_t count;
    uint32_t first_bucket, buckets, row_length;
} grid_level;

enum { MOST_LEVELS = 24 };

/* What is known of a body before it has a place in the grid. */
typedef struct placing {
    iron_fix reach, extent;
    iron_fix shoved, shoved_next; /* how far others may drive it */
    unit_vector way;
    iron_fix length; /* of its step */
    uint32_t bucket;
} placing;

/* A standing body as a seeker sees it, in degrees left of its way. */
typedef struct shadow {
    iron_fix middle, half_width, gap;
    iron_fix graze;   /* how far into it any way may lead */
    iron_fix squeeze; /* and one that has another close on its other side */
} shadow;

typedef struct crowd_scratch {
    body *bodies;
    uint32_t count;
    const walls *obstacles;
    placing *placings;
    mover *movers;
    grid_level levels[MOST_LEVELS];
    uint32_t level_count;
    uint32_t *bucket_starts;
    pair *pairs;
    uint32_t pair_count, pair_room;
    bool pairs_fit;    /* if not, each visit finds them again, a roomful at a time */
    bool has_contacts; /* the pairs have been narrowed to those that could touch */
    bool has_heights;
    bool looked_far;
    uint32_t *found; /* by movers_near() */
    shadow *shadows;
    wall_patch *patches;
    uint32_t patch_count, patch_room;
} crowd_scratch;

static inline vec2 within_reach(const mover *m, vec2 step)
{
    if (vec2_in_circle(step, m->reach)) {
        return step;
    }
    unit_vector way;
    measure(step, &way);
    return vector_of(way, m->reach - m->reach / 1024);
}

/* Where a step takes a mover once it has slid along the walls. */
static inline vec2 step_along_walls(const crowd_scratch *s, const mover *m, vec2 step)
{
    if (!m->near_walls) {
        return step;
    }
    const body *b = &s->bodies[m->body];
    wall_filter counted = b->through_walls ? (wall_filter){0} : stops_walker(b->id);
    return vector_between(m->at, m->patch ? wall_patch_slide(m->patch, s->obstacles, m->at, step, m->radius, counted)
                                          : walls_slide(s->obstacles, m->at, step, m->radius, counted));
}

static inline bool share_a_height(const crowd_scratch *s, const mover *a, const mover *b)
{
    const body *one = &s->bodies[a->body];
    const body *other = &s->bodies[b->body];
    return !s->has_heights || (one->bottom < other->top && other->bottom < one->top);
}

/* ---- grid.c */

/* Makes the movers from the bodies and their placings. */
void grid_sort(crowd_scratch *s);

/* Consecutive movers. */
typedef struct mover_run {
    uint32_t first, end;
} mover_run;

/* The movers of `count` buckets from `bucket` on, which are two runs if those go round the end of the ring. */
static inline unsigned runs_from(const crowd_scratch *s, const grid_level *level, uint32_t bucket, uint32_t count,
                                 mover_run *out)
{
    const uint32_t *starts = s->bucket_starts + level->first_bucket;
    uint32_t first = bucket & (level->buckets - 1);
    if (first + count <= level->buckets) {
        out[0] = (mover_run){starts[first], starts[first + count]};
        return 1;
    }
    out[0] = (mover_run){starts[first], starts[level->buckets]};
    out[1] = (mover_run){starts[0], starts[first + count - level->buckets]};
    return 2;
}

/* The runs that hold a level's movers in the nine squares round a point: at most six. */
unsigned runs_around(const crowd_scratch *s, const grid_level *level, vec2 at, mover_run *out);

/* Lists in `found` the other movers at the heights of `m` whose edges are within `reach` of a point. */
uint32_t movers_near(crowd_scratch *s, const mover *m, vec2 at, iron_fix reach);

/* ---- pairs.c */

/* Makes the movers and finds their pairs. */
void pairs_find(crowd_scratch *s);

/* Returns whether it found anything to do. */
typedef bool pair_pass(crowd_scratch *s, const pair *pairs, uint32_t count);

/* Takes every pair through a pass, in no order. */
bool pairs_visit(crowd_scratch *s, pair_pass *pass);

/* From here on, visits see only the pairs that could touch. */
void pairs_narrow(crowd_scratch *s);

/* ---- steering.c, detour.c, contacts.c and patience.c */

void seekers_steer(crowd_scratch *s);

/* Whether a seeker no longer goes round those that stand, if they can give way. */
static inline bool goes_straight_on(int64_t tactic)
{
    return tactic == TACTIC_SHOVE || tactic == TACTIC_WADE;
}

/* The length and direction of the straight line from a seeker to where it would stop. */
static inline iron_fix line_to_goal(const mover *m, const seeker *seeks, unit_vector *way)
{
    vec2 to_goal = vector_between(m->at, seeks->goal);
    *way = m->way;
    return fix_max(m->stride, (is_zero(to_goal) ? 0 : measure(to_goal, way)) - seeks->range);
}

/* The direction that takes a seeker round those that stand. It may shorten `length`. */
unit_vector detour_heading(crowd_scratch *s, mover *m, seeker_memory *memory, iron_fix *length);
void contacts_resolve(crowd_scratch *s);
void seekers_take_stock(crowd_scratch *s);

#endif
