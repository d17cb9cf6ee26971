/* The grid that neighbours are found in: a counting sort, made again in each call. It has a level for each size of
 * body, so that one giant does not make every square large. No result depends on its shape. */
#include "sim/space/crowd/scratch.h"

#include <string.h>

/* Extents within a level differ by less than 2 to this power. */
enum { BITS_PER_LEVEL = 2, SIZES = 64 };

static unsigned size_of(iron_fix extent)
{
    return SIZES - 1 - leading_zeros((uint64_t)extent | 1);
}

/* Starts the levels, from the smallest, and says which one each size belongs to. */
static void levels_choose(crowd_scratch *s, uint8_t *level_of_size)
{
    uint64_t sizes = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        sizes |= UINT64_C(1) << size_of(s->placings[i].extent);
    }
    s->level_count = 0;
    for (unsigned next_level = 0; sizes != 0; sizes &= sizes - 1) {
        unsigned size = trailing_zeros(sizes);
        if (size >= next_level) {
            s->levels[s->level_count++] =
                (grid_level){.square = 1, .low = {FIX_MAX, FIX_MAX}, .high = {FIX_MIN, FIX_MIN}};
            next_level = size + BITS_PER_LEVEL;
        }
        level_of_size[size] = (uint8_t)(s->level_count - 1);
    }
}

/* Returns the count of all buckets. A ring holds over three rows, so that the squares round one are all different. */
static uint32_t levels_measure(crowd_scratch *s, const uint8_t *level_of_size)
{
    for (uint32_t i = 0; i < s->count; i++) {
        grid_level *level = &s->levels[level_of_size[size_of(s->placings[i].extent)]];
        vec2 at = s->bodies[i].at;
        level->count++;
        level->square = fix_max(level->square, 2 * s->placings[i].extent);
        level->low = (vec2){fix_min(level->low.x, at.x), fix_min(level->low.y, at.y)};
        level->high = (vec2){fix_max(level->high.x, at.x), fix_max(level->high.y, at.y)};
    }
    uint32_t total = 0;
    for (grid_level *level = s->levels; level < s->levels + s->level_count; level++) {
        level->first_bucket = total;
        level->buckets = UINT32_C(2) << size_of(fix_max(2 * (int64_t)level->count, 8));
        int64_t across = (level->high.x - level->low.x) / level->square + 3;
        level->row_length = (uint32_t)fix_min(across, level->buckets / 16 * 3 | 1);
        total += level->buckets;
    }
    return total;
}

/* The point is at most a square outside the level's box. */
static uint32_t bucket_at(const grid_level *level, vec2 at)
{
    uint64_t column = (uint64_t)(at.x - level->low.x + level->square) / (uint64_t)level->square;
    uint64_t row = (uint64_t)(at.y - level->low.y + level->square) / (uint64_t)level->square;
    return (uint32_t)(row * level->row_length + column) & (level->buckets - 1);
}

static void mover_start(mover *m, const body *b, const placing *p, uint32_t number)
{
    bool seeks = b->seeks.stride > 0 && p->length > 0 && b->seeks.memory.tactic != TACTIC_WAIT;
    bool stands = !seeks && (p->length == 0 || b->seeks.stride > 0);
    m->at = b->at;
    m->radius = b->radius;
    m->extent = p->extent;
    m->bucket = p->bucket;
    m->wanted = stands ? (vec2){0, 0} : b->step;
    m->body = number;
    m->overlaps = m->burials = 0;
    m->all_depths = 0;
    m->mass = b->mass;
    m->reach = p->reach;
    m->way = p->way;
    m->stride = stands ? 0 : p->length;
    m->drive = fix_max(m->stride, p->shoved);
    m->seeks = seeks;
    m->stands = stands;
}

void grid_sort(crowd_scratch *s)
{
    uint8_t level_of_size[SIZES];
    levels_choose(s, level_of_size);
    uint32_t buckets = levels_measure(s, level_of_size);
    uint32_t *starts = s->bucket_starts;
    memset(starts, 0, (buckets + 1) * sizeof *starts);
    for (uint32_t i = 0; i < s->count; i++) {
        const grid_level *level = &s->levels[level_of_size[size_of(s->placings[i].extent)]];
        s->placings[i].bucket = level->first_bucket + bucket_at(level, s->bodies[i].at);
        starts[s->placings[i].bucket]++;
    }
    for (uint32_t i = 0, sum = 0; i <= buckets; i++) {
        starts[i] = sum += starts[i];
    }
    for (uint32_t i = 0; i < s->count; i++) {
        mover_start(&s->movers[--starts[s->placings[i].bucket]], &s->bodies[i], &s->placings[i], i);
    }
}

unsigned runs_around(const crowd_scratch *s, const grid_level *level, vec2 at, mover_run *out)
{
    if (at.x < level->low.x - level->square || at.x > level->high.x + level->square ||
        at.y < level->low.y - level->square || at.y > level->high.y + level->square) {
        return 0;
    }
    uint32_t before = bucket_at(level, at) - 1;
    unsigned count = runs_from(s, level, before - level->row_length, 3, out);
    count += runs_from(s, level, before, 3, out + count);
    return count + runs_from(s, level, before + level->row_length, 3, out + count);
}

/* As vec2_in_circle(), with no branch that is hard to predict. */
static inline bool is_within(vec2 v, iron_fix radius)
{
    bool is_small = (fix_magnitude(v.x) | fix_magnitude(v.y) | (uint64_t)radius) <= INT32_MAX;
    return USUALLY(is_small) ? v.x * v.x + v.y * v.y <= radius * radius : vec2_in_circle(v, radius);
}

/* Whether a mover is near is hard to predict, so each is stored, and counted only if it is. */
static uint32_t gather_run(crowd_scratch *s, mover_run run, const mover *m, vec2 at, iron_fix reach, uint32_t count)
{
    for (uint32_t i = run.first; i < run.end; i++) {
        const mover *other = &s->movers[i];
        s->found[count] = i;
        count += (unsigned)is_within(vector_between(at, other->at), reach + other->radius) & (unsigned)(other != m) &
                 (unsigned)share_a_height(s, m, other);
    }
    return count;
}

uint32_t movers_near(crowd_scratch *s, const mover *m, vec2 at, iron_fix reach)
{
    uint32_t count = 0;
    for (const grid_level *level = s->levels; level < s->levels + s->level_count; level++) {
        iron_fix margin = reach + level->square / 2;
        vec2 low = {fix_max(at.x - margin, level->low.x), fix_max(at.y - margin, level->low.y)};
        vec2 high = {fix_min(at.x + margin, level->high.x), fix_min(at.y + margin, level->high.y)};
        if (low.x > high.x || low.y > high.y) {
            continue;
        }
        int64_t columns = (high.x - level->low.x) / level->square - (low.x - level->low.x) / level->square + 1;
        int64_t rows = (high.y - level->low.y) / level->square - (low.y - level->low.y) / level->square + 1;
        if (columns > level->row_length || rows > level->buckets / level->row_length) {
            columns = level->buckets; /* the rows would run into each other, so take the whole ring once */
            rows = 1;
        }
        for (uint32_t row = 0, first = bucket_at(level, low); row < rows; row++, first += level->row_length) {
            mover_run runs[2];
            for (unsigned i = runs_from(s, level, first, (uint32_t)columns, runs); i > 0; i--) {
                count = gather_run(s, runs[i - 1], m, at, reach, count);
            }
        }
    }
    return count;
}
