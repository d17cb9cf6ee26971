#include "sim/space/crowd/scratch.h"

/* Room for pairs, for each body. A crowd that has more is resolved the same, only more slowly. */
enum { PAIRS_PER_BODY = 8, SPARE_PAIRS = 1024 };

void crowd_lay_out(crowd *all, bump_allocator *memory, uint32_t capacity)
{
    crowd_scratch laid = {.pair_room = capacity * PAIRS_PER_BODY + SPARE_PAIRS};
    laid.bodies = bump_take(memory, capacity, sizeof(body));
    laid.placings = bump_take(memory, capacity, sizeof(placing));
    laid.movers = bump_take(memory, capacity, sizeof(mover));
    laid.bucket_starts = bump_take(memory, 4 * (uint64_t)capacity + 16 * MOST_LEVELS + 1, sizeof(uint32_t));
    laid.pairs = bump_take(memory, laid.pair_room + 1, sizeof(pair));
    laid.found = bump_take(memory, capacity, sizeof(uint32_t));
    laid.shadows = bump_take(memory, capacity, sizeof(shadow));
    *all = (crowd){laid.bodies, 0, capacity, bump_take(memory, 1, sizeof laid)};
    if (all->scratch) {
        *all->scratch = laid;
    }
}

/* Whether circles of this radius, that keep within `reach` of a box, could meet a wall or the bounds. */
static bool may_meet_walls(const walls *obstacles, aabb box, iron_fix radius, iron_fix reach)
{
    aabb room = aabb_grown(wall_map_room(obstacles->map, radius), -reach);
    vec2 half = {(box.high.x - box.low.x + 1) / 2, (box.high.y - box.low.y + 1) / 2};
    iron_fix around = fix_max(half.x, half.y) + radius + reach + WALL_SKIN;
    return !aabb_holds(&room, box.low) || !aabb_holds(&room, box.high) || around > MAX_COORDINATE ||
           walls_are_near(obstacles, vec2_plus(box.low, half), around, BLOCKS_WALK);
}

static void find_walls(crowd_scratch *s)
{
    mover *m = s->movers;
    for (const grid_level *level = s->levels; level < s->levels + s->level_count; level++) {
        bool any = may_meet_walls(s->obstacles, (aabb){level->low, level->high}, level->square / 2, level->square / 2);
        for (const mover *end = m + level->count; m < end; m++) {
            m->near_walls = any && may_meet_walls(s->obstacles, (aabb){m->at, m->at}, m->radius, m->reach);
        }
    }
}

bool crowd_resolve(crowd *all, const walls *obstacles)
{
    crowd_scratch *s = all->scratch;
    s->count = all->count;
    s->obstacles = obstacles;
    s->looked_far = false;
    pairs_find(s);
    find_walls(s);
    seekers_steer(s);
    contacts_resolve(s);
    seekers_take_stock(s);
    return s->looked_far;
}
