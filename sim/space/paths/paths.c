#include "sim/space/paths/paths.h"

#include "sim/space/paths/frames.h"
#include "sim/space/paths/route.h"
#include "sim/space/walls/exact.h"

/* How large a search and a band may be decides the paths in the very largest mazes. So they depend on the map alone. */
enum { LEAST_NODES = 1 << 14, LEAST_PEGS = 1 << 11, MANY_PEGS = 1 << 13, MOST_PEGS = 1 << 16 };

pathfinder *pathfinder_lay_out(bump_allocator *memory, const path_atlas *atlas, uint32_t placed)
{
    pathfinder *finder = bump_take(memory, 1, sizeof *finder);
    pathfinder made = {.is_ready = false};
    int64_t corners = (int64_t)atlas->tile_corners.count + 2 * (int64_t)atlas->corners;
    cache_lay_out(&made.cache, memory, atlas, placed);
    search_lay_out(&made.search, memory, (uint32_t)fix_min(LEAST_NODES + 2 * corners, SEARCH_MOST_NODES));
    band_lay_out(&made.band, memory,
                 (uint32_t)fix_min(LEAST_PEGS + fix_min(corners, MANY_PEGS + corners / 64), MOST_PEGS));
    if (finder) {
        *finder = made;
    }
    return finder;
}

bool path_is_straight(const walls *all, const path_request *request)
{
    wall_filter counted = path_filter(request->own);
    return walls_passable(all, request->from, request->to, request->radius, counted) &&
           walls_free(all, request->to, request->radius, counted);
}

static found_path straight_to(const trip *t, vec2 end)
{
    bend *ends = t->finder->band.bends;
    ends[0] = bend_at_end(t->start);
    ends[1] = bend_at_end(end);
    return (found_path){ends, 2, vec2_equal(end, t->wanted), 0};
}

static found_path path_of(const trip *t, route *found)
{
    if (found->outcome == SEARCH_NO_WAY && !route_fall_short(t, found)) {
        return straight_to(t, trip_approach(t, t->start));
    }
    return route_path(t, found);
}

/* ---- Windows */

/* How far a box is from the nearest side of a window that a way might have to leave by. FIX_MAX if there is none, since
 * each is at the bounds or beyond all walls. */
static iron_fix distance_to_leave(const trip *t, const grid_frame *frame, aabb box)
{
    const wall_map *map = t->around.all->map;
    aabb area = frame_area(frame, frame_inside(frame));
    const grid_cache *cache = &t->finder->cache;
    aabb walled =
        aabb_grown(aabb_union(cache->extent, cache->atlas->extent), 2 * t->radius + 2 * frame_cell_size(frame));
    aabb room = map->bounded ? map->bounds : aabb_around((vec2){0, 0}, MAX_COORDINATE);
    walled = (aabb){aabb_clamp(&room, walled.low), aabb_clamp(&room, walled.high)};
    iron_fix left = walled.low.x < area.low.x ? box.low.x - area.low.x : FIX_MAX;
    iron_fix below = walled.low.y < area.low.y ? box.low.y - area.low.y : FIX_MAX;
    iron_fix right = walled.high.x > area.high.x ? area.high.x - box.high.x : FIX_MAX;
    iron_fix above = walled.high.y > area.high.y ? area.high.y - box.high.y : FIX_MAX;
    return fix_min(fix_min(left, right), fix_min(below, above));
}

/* The box round all that can be reached from one end of a route. */
static aabb room_of(const trip *t, const route *failed, const foothold *end, vec2 at)
{
    if (end->count == 0) {
        return aabb_around(at, 0);
    }
    return frame_area(&failed->cells->frame, reach_box(cache_reach(&t->finder->cache, failed->cells, end->open, true)));
}

static found_path find_in_windows(const trip *t);

/* A door may be too small for coarse cells. If a room is small beside the trip, finer ones can tell whether it has a
 * way out. This gives the trip from inside it to a place that is clear of it. */
static bool trip_out_of(const trip *t, aabb room, vec2 inside, vec2 toward, trip *made)
{
    vec2 way = vec2_minus(toward, inside);
    iron_fix length = fix_hypot(way.x, way.y);
    iron_fix clear = fix_hypot(room.high.x - room.low.x, room.high.y - room.low.y) + length / 32;
    *made = *t;
    made->start = inside;
    made->goal = vec2_plus(inside, bearing_times(bearing_of(way), clear));
    if (clear > length / 4 || !walls_nearest_free(t->around.all, &made->goal, t->radius, t->around.counted)) {
        return false;
    }
    made->wanted = made->goal;
    way = vec2_minus(made->goal, inside);
    return vec2_in_circle(way, length / 3);
}

/* The first part of a way that starts or ends in such a room. False if there is none. */
static bool find_by_doors(const trip *t, aabb start_room, aabb goal_room, found_path *found)
{
    trip part;
    if (trip_out_of(t, start_room, t->start, t->goal, &part)) {
        *found = find_in_windows(&part);
        found->rest += fix_hypot(t->goal.x - part.goal.x, t->goal.y - part.goal.y);
        return found->arrives;
    }
    if (!trip_out_of(t, goal_room, t->goal, t->start, &part) || !(*found = find_in_windows(&part)).arrives) {
        return false;
    }
    iron_fix rest = bends_length(found->bends, found->count) + found->rest;
    part.start = t->start;
    grid_frame frame = window_frame(t->around.all->map, t->radius, aabb_between(t->start, t->goal),
                                    window_level(t->around.all->map, t->radius, aabb_between(t->start, t->goal)));
    route to_door = route_find(&part, &frame);
    *found = path_of(&part, &to_door);
    found->rest += rest;
    return found->arrives;
}

static found_path find_in_windows(const trip *t)
{
    const wall_map *map = t->around.all->map;
    aabb ends = aabb_between(t->start, t->goal);
    grid_frame best = {0};
    iron_fix shortest = FIX_MAX;
    for (unsigned level = window_level(map, t->radius, ends);; level++) {
        grid_frame frame = window_frame(map, t->radius, ends, level);
        route found = route_find(t, &frame);
        iron_fix by_leaving = fix_add(distance_to_leave(t, &frame, aabb_around(t->start, 0)),
                                      distance_to_leave(t, &frame, aabb_around(t->goal, 0)));
        iron_fix length = found.outcome == SEARCH_NO_WAY ? FIX_MAX : route_length(t, &found);
        if (length < shortest && length <= by_leaving) {
            return path_of(t, &found);
        }
        if (length < shortest) {
            best = frame;
            shortest = length;
        } else if (shortest < FIX_MAX) {
            found = route_find(t, &best);
            return path_of(t, &found);
        } else {
            aabb start_room = room_of(t, &found, &found.start, t->start);
            aabb goal_room = room_of(t, &found, &found.goal, t->goal);
            if (distance_to_leave(t, &frame, start_room) > 0 || distance_to_leave(t, &frame, goal_room) > 0) {
                found_path first_part;
                if (window_is_coarse(level) && find_by_doors(t, start_room, goal_room, &first_part)) {
                    first_part.arrives = vec2_equal(t->goal, t->wanted);
                    return first_part;
                }
                found = route_find(t, &frame);
                return path_of(t, &found);
            }
        }
    }
}

/* ---- Requests */

/* Of free places that are equally near a goal inside a wall, the one toward the start. */
static bool find_free_goal(trip *t)
{
    if (walls_free(t->around.all, t->goal, t->radius, t->around.counted)) {
        return true;
    }
    t->goal = vec2_plus(t->goal, bearing_times(bearing_of(vec2_minus(t->start, t->goal)), BEND_LEAST_RADIUS));
    t->goal = (vec2){coordinate_clamp(t->goal.x), coordinate_clamp(t->goal.y)};
    if (!walls_nearest_free(t->around.all, &t->goal, t->radius, t->around.counted)) {
        return false;
    }
    t->goal = trip_approach(t, t->goal);
    return true;
}

found_path pathfinder_find(pathfinder *finder, const walls *all, const path_request *request)
{
    const scene around = {all, &finder->cache.atlas->tile_corners, path_filter(request->own)};
    trip t = {finder, around, request->radius, request->from, request->to, request->to};
    if (!walls_nearest_free(all, &t.start, t.radius, around.counted) || !find_free_goal(&t)) {
        t.start = request->from;
        return straight_to(&t, t.start);
    }
    if (walls_passable(all, t.start, t.goal, t.radius, around.counted)) {
        return straight_to(&t, t.goal);
    }
    if (!finder->is_ready) {
        cache_init(&finder->cache);
        search_init(&finder->search);
        finder->is_ready = true;
    }
    cache_catch_up(&finder->cache, all, request->own);
    grid_frame frame;
    if (!frame_of_map(all->map, t.radius, &frame)) {
        return find_in_windows(&t);
    }
    route found = route_find(&t, &frame);
    return path_of(&t, &found);
}
