#include "sim/world/motion/paths.h"

#include "sim/space/walls/exact.h"
#include "sim/world/kernel/work.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/section.h"
#include "sim/world/motion/seek.h"

#include <ironstep/query.h>

void paths_lay_out(iron_world *w, bump_allocator *from)
{
    if (w->rules->paths) {
        w->pathfinder = pathfinder_lay_out(from, w->rules->paths, w->walls.placed.capacity);
        w->waiting_seeks = bump_take(from, w->rules->shape.tables.at[TABLE_UNIT].capacity, sizeof(sortable));
    }
}

path_request request_for(const iron_world *w, const unit *u, vec2 goal)
{
    goal = (vec2){coordinate_clamp(goal.x), coordinate_clamp(goal.y)};
    return (path_request){{u->x, u->y}, goal, unit_type(w, u)->radius, unit_wall(w, u)};
}

found_path unit_find_path(const iron_world *w, const unit *u, vec2 goal, bend ends[2])
{
    path_request request = request_for(w, u, goal);
    if (needs_paths(w, u)) {
        return pathfinder_find(w->pathfinder, &w->walls, &request);
    }
    ends[0] = bend_at_end(request.from);
    ends[1] = bend_at_end(inside_bounds(w, u, goal));
    return (found_path){ends, 2, vec2_equal(ends[1].centre, goal), 0};
}

/* A vast way comes in parts. Replaces one with the next, or gives false if it was the last. */
static bool find_next_part(const iron_world *w, const unit *u, vec2 goal, found_path *part, uint32_t parts)
{
    enum { MOST_PARTS = 64 };
    if (part->rest == 0 || parts >= MOST_PARTS) {
        return false;
    }
    path_request request = request_for(w, u, goal);
    request.from = part->bends[part->count - 1].centre;
    request.from = (vec2){coordinate_clamp(request.from.x), coordinate_clamp(request.from.y)};
    *part = pathfinder_find(w->pathfinder, &w->walls, &request);
    return true;
}

/* By the size of the map, and never by what the search did. */
static uint32_t work_of_search(const iron_world *w)
{
    enum { LEAST = 64, TILES_PER_WORK = 1024, WALLS_PER_WORK = 4 };
    const wall_map *map = &w->rules->walls;
    return LEAST + map->tiles.columns * map->tiles.rows / TILES_PER_WORK +
           (map->walls.count + w->walls.placed.count) / WALLS_PER_WORK;
}

iron_fix reading_path_length(iron_world *w, const context *c, const formula *f, unit *u)
{
    iron_fix x = coordinate_clamp(evaluate(w, c, f->operands[1]));
    vec2 goal = {x, coordinate_clamp(evaluate(w, c, f->operands[2]))};
    if (!u->placed) {
        return FIX_MAX;
    }
    work_charge(w, needs_paths(w, u) ? work_of_search(w) : 0);
    bend ends[2];
    found_path found = unit_find_path(w, u, goal, ends);
    iron_fix length = 0;
    uint32_t parts = 0;
    do {
        length = fix_add(length, bends_length(found.bends, found.count));
    } while (find_next_part(w, u, goal, &found, ++parts));
    return found.arrives ? fix_add(length, found.rest) : FIX_MAX;
}

/* ---- For the host */

typedef struct host_points {
    iron_vec *at;
    uint32_t capacity, count;
    iron_fix z;
} host_points;

static void give_point(void *user, vec2 at)
{
    host_points *given = user;
    if (given->count < given->capacity) {
        given->at[given->count] = (iron_vec){at.x, at.y, given->z};
    }
    given->count++;
}

/* `bends` has room for all that a course holds, and both ends. */
static found_path path_of_seek(const iron_world *w, const unit *u, const motion *row, vec2 goal, bend *bends)
{
    const course *kept = course_of(w, u);
    bool is_straight = is_revision_1(w->rules) || row->straight;
    bool is_known = kept && kept->kind != COURSE_NONE && kept->kind != COURSE_PART && kept->flaw == FLAW_NONE;
    if (!is_straight && !is_known) {
        return unit_find_path(w, u, goal, bends);
    }
    uint32_t count = 0;
    bends[count++] = bend_at_end((vec2){u->x, u->y});
    for (int64_t i = is_straight ? 0 : kept->first; !is_straight && i + 1 < kept->count; i++) {
        bends[count++] = kept->bends[i];
    }
    bool falls_short = !is_straight && kept->kind == COURSE_SHORT && kept->count > 0;
    bends[count++] = bend_at_end(falls_short ? kept->bends[kept->count - 1].centre : goal);
    return (found_path){bends, count, !falls_short, 0};
}

uint32_t iron_unit_path(const iron_world *world, iron_unit walker, const iron_vec *goal, iron_vec *points,
                        uint32_t capacity)
{
    const unit *u = unit_find(world, walker.id);
    const motion *row = u ? row_at(&world->s, motion_on(u)->seek) : NULL;
    vec2 end = {goal ? coordinate_clamp(goal->x) : 0, goal ? coordinate_clamp(goal->y) : 0};
    if (!u || !u->placed || (!goal && (!row || !seek_goal(world, row, (vec2){u->x, u->y}, &end)))) {
        return 0;
    }
    bend bends[COURSE_BENDS + 2];
    found_path found = goal ? unit_find_path(world, u, end, bends) : path_of_seek(world, u, row, end, bends);
    host_points given = {points, points ? capacity : 0, 0, u->z};
    uint32_t parts = 0;
    do {
        bends_trace(found.bends, found.count, give_point, &given);
    } while (find_next_part(world, u, end, &found, ++parts));
    return given.count;
}
