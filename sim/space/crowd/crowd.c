#include "sim/space/crowd/scratch.h"

/* Room for pairs, for each body. A crowd that has more is resolved the same, only more slowly. */
enum { PAIRS_PER_BODY = 8, SPARE_PAIRS = 1024 };

/* Likewise for those that are beside a wall. */
enum { BODIES_PER_PATCH = 8, SPARE_PATCHES = 16 };

/* So many movers, which are neighbours in the grid, are first tested for walls together. */
enum { MOVERS_PER_GROUP = 8 };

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
    laid.patch_room = capacity / BODIES_PER_PATCH + SPARE_PATCHES;
    laid.patches = bump_take(memory, laid.patch_room, sizeof(wall_patch));
    *all = (crowd){laid.bodies, 0, capacity, bump_take(memory, 1, sizeof laid)};
    if (all->scratch) {
        *all->scratch = laid;
    }
}

static bool is_open_ground(const walls *obstacles, aabb box)
{
    aabb room = wall_map_room(obstacles->map, 0);
    return aabb_holds(&room, box.low) && aabb_holds(&room, box.high) && !walls_are_near(obstacles, &box, BLOCKS_WALK);
}

/* Holds its circle, wherever it goes in this tick. */
static aabb box_of(const mover *m)
{
    return aabb_around(m->at, m->radius + m->reach + WALL_SKIN);
}

static bool is_group_in_the_open(const crowd_scratch *s, const mover *first, const mover *end)
{
    aabb box = aabb_empty();
    for (const mover *m = first; m < end; m++) {
        box = aabb_union(box, box_of(m));
    }
    return is_open_ground(s->obstacles, box);
}

static const wall_patch *patch_for(crowd_scratch *s, const mover *m)
{
    if (s->patch_count == s->patch_room || s->bodies[m->body].through_walls) {
        return NULL;
    }
    wall_patch *patch = &s->patches[s->patch_count];
    patch->box = box_of(m);
    return wall_patch_fill(patch, s->obstacles) ? &s->patches[s->patch_count++] : NULL;
}

static void find_walls(crowd_scratch *s)
{
    s->patch_count = 0;
    mover *m = s->movers;
    for (const grid_level *level = s->levels; level < s->levels + s->level_count; level++) {
        bool all_open =
            is_open_ground(s->obstacles, aabb_grown((aabb){level->low, level->high}, level->square / 2 + WALL_SKIN));
        for (const mover *end = m + level->count; m < end;) {
            const mover *group_end = m + fix_min(end - m, MOVERS_PER_GROUP);
            bool is_open = all_open || (level->count > MOVERS_PER_GROUP && is_group_in_the_open(s, m, group_end));
            for (; m < group_end; m++) {
                m->near_walls = !is_open && !is_open_ground(s->obstacles, box_of(m));
                m->patch = m->near_walls ? patch_for(s, m) : NULL;
            }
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
