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

static void find_walls(crowd_scratch *s)
{
    for (mover *m = s->movers; m < s->movers + s->count; m++) {
        aabb room = wall_map_room(s->obstacles->map, m->radius);
        room = aabb_grown(room, -m->reach);
        m->near_walls = !aabb_holds(&room, m->at) ||
                        (!s->bodies[m->body].through_walls &&
                         walls_are_near(s->obstacles, m->at, m->radius + m->reach + WALL_SKIN, BLOCKS_WALK));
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
