/* Keeping a world's walls, and keeping its units out of them. The wall of a unit is kept under the number of its row.
 */
#include "sim/world/motion/obstacles.h"

#include "sim/rules/model/motion.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/work.h"
#include "sim/world/motion/grid.h"
#include "sim/world/motion/motions.h"
#include "sim/world/motion/section.h"

#include <string.h>

enum { TILES_PER_WORK = 1024, WALLS_PER_WORK = 4096, WORK_OF_LANDING = 4, TILES_PER_WORK_OF_LANDING = 65536 };

/* What a wall was made from. */
struct obstacle_pose {
    const outline *shape; /* NULL for no wall */
    int64_t unit, x, y, facing;
    bool moved; /* it is in the list of those that have */
};

void obstacles_lay_out(iron_world *w, bump_allocator *from)
{
    const iron_rules *rules = w->rules;
    uint32_t capacity = rules->most_unit_corners ? rules->shape.tables.at[TABLE_UNIT].capacity : 0;
    walls_lay_out(&w->walls, &rules->walls, from, capacity, rules->most_unit_corners);
    w->obstacles.poses = bump_take(from, capacity, sizeof(struct obstacle_pose));
    w->obstacles.moved = bump_take(from, capacity, sizeof(uint32_t));
    if (from->block) {
        walls_remove_all(&w->walls);
        memset(w->obstacles.poses, 0, capacity * sizeof(struct obstacle_pose));
    }
}

static struct obstacle_pose pose_in_row(const iron_world *w, uint32_t number)
{
    const table *units = &w->s.tables[TABLE_UNIT];
    const unit *u = row_at(&w->s, units->first_row + number * units->width);
    if (number < units->index->rows_used && is_live(u) && u->placed && unit_type(w, u)->obstacle) {
        return (struct obstacle_pose){unit_type(w, u)->obstacle, u->head.id, u->x, u->y, u->facing, false};
    }
    return (struct obstacle_pose){0};
}

static bool is_same_pose(const struct obstacle_pose *a, const struct obstacle_pose *b)
{
    return a->shape == b->shape && a->unit == b->unit && a->x == b->x && a->y == b->y && a->facing == b->facing;
}

static void follow_row(iron_world *w, uint32_t number)
{
    struct obstacle_pose *kept = &w->obstacles.poses[number];
    struct obstacle_pose now = pose_in_row(w, number);
    if (is_same_pose(kept, &now)) {
        return;
    }
    now.moved = kept->moved;
    *kept = now;
    if (now.shape) {
        walls_place(&w->walls, number, (int32_t)now.unit, now.shape, (vec2){now.x, now.y}, now.facing);
        w->obstacles.rows_used = (uint32_t)fix_max(w->obstacles.rows_used, number + 1);
    } else {
        walls_remove(&w->walls, number);
    }
}

static uint32_t rows_to_follow(const iron_world *w)
{
    return (uint32_t)fix_max(w->obstacles.rows_used, w->s.tables[TABLE_UNIT].index->rows_used);
}

void obstacles_mark_changed(iron_world *w)
{
    uint64_t version = ++w->obstacles.last_version;
    STORE(&w->s, w->index->obstacles_version, version);
}

void obstacle_update(iron_world *w, const unit *u)
{
    obstacle_cache *cache = &w->obstacles;
    uint32_t number = row_number(w, TABLE_UNIT, u);
    follow_row(w, number);
    obstacles_mark_changed(w);
    cache->version = cache->last_version;
    if (!cache->poses[number].moved) {
        cache->poses[number].moved = true;
        cache->moved[cache->moved_count++] = number;
    }
}

static void forget_moves(obstacle_cache *cache)
{
    while (cache->moved_count > 0) {
        cache->poses[cache->moved[--cache->moved_count]].moved = false;
    }
}

void obstacles_follow_state(iron_world *w)
{
    forget_moves(&w->obstacles);
    if (w->obstacles.version != w->index->obstacles_version) {
        w->obstacles.version = w->index->obstacles_version;
        for (uint32_t number = rows_to_follow(w); number-- > 0;) {
            follow_row(w, number);
        }
    }
    walls_tidy(&w->walls);
}

bool obstacles_agree(const iron_world *w)
{
    for (uint32_t number = w->walls.placed.capacity ? rows_to_follow(w) : 0; number-- > 0;) {
        struct obstacle_pose now = pose_in_row(w, number);
        if (!is_same_pose(&w->obstacles.poses[number], &now)) {
            return false;
        }
    }
    return true;
}

const wall *unit_wall(const iron_world *w, const unit *u)
{
    return unit_type(w, u)->obstacle ? walls_placed(&w->walls, row_number(w, TABLE_UNIT, u)) : NULL;
}

/* ---- Work */

static uint64_t tile_count(const iron_world *w)
{
    return (uint64_t)w->rules->walls.tiles.columns * w->rules->walls.tiles.rows;
}

void obstacles_charge(iron_world *w, iron_fix length, iron_fix radius)
{
    const tile_map *tiles = &w->rules->walls.tiles;
    uint64_t covered = 0;
    if (tiles->rows > 0) {
        iron_fix along = fix_min((length + 2 * radius) / tiles->size + 1, MAX_TILES_A_SIDE);
        covered = (uint64_t)(along * fix_min(2 * radius / tiles->size + 1, MAX_TILES_A_SIDE));
    }
    covered = covered < tile_count(w) ? covered : tile_count(w);
    work_charge(w, (uint32_t)(covered / TILES_PER_WORK) +
                       (w->rules->walls.walls.count + w->walls.placed.count) / WALLS_PER_WORK);
}

/* ---- Keeping units out */

/* An obstacle that cannot walk stays where it is put, so that walls can be built to overlap. So does a unit that is
 * going through obstacles. */
static bool keeps_its_place(const iron_world *w, const unit *u)
{
    const move_def *move = unit_type(w, u)->move;
    const motion *dash = row_at(&w->s, motion_on(u)->dash);
    if (unit_type(w, u)->obstacle && !move) {
        return true;
    }
    return (move && (move->through & THROUGH_OBSTACLES)) || (dash && (dash->through & THROUGH_OBSTACLES));
}

vec2 unit_landing_place(iron_world *w, const unit *u, vec2 at)
{
    iron_fix radius = unit_type(w, u)->radius;
    if (is_revision_1(w->rules)) {
        return bounds_clamp(&w->rules->map, at, radius);
    }
    aabb room = wall_map_room(w->walls.map, radius);
    at = aabb_clamp(&room, at);
    return keeps_its_place(w, u) ? at : unit_clear_place(w, u, at);
}

vec2 unit_clear_place(iron_world *w, const unit *u, vec2 at)
{
    iron_fix radius = unit_type(w, u)->radius;
    obstacles_charge(w, 0, radius);
    if (!walls_free(&w->walls, at, radius, stops_walker(unit_id(u)))) {
        work_charge(w, WORK_OF_LANDING + (uint32_t)(tile_count(w) / TILES_PER_WORK_OF_LANDING));
        walls_nearest_free(&w->walls, &at, radius, stops_walker(unit_id(u)));
    }
    return at;
}

static void push_units_off(iron_world *w, const wall *raised)
{
    context nobody = context_of_unit(w, 0, 0);
    span under = grid_under_wall(w, &nobody, raised);
    for (uint32_t i = 0; i < under.count; i++) {
        unit *u = row_at(&w->s, under.at[i].at);
        if (u->head.id != raised->unit && !keeps_its_place(w, u)) {
            unit_move_to(w, u, unit_landing_place(w, u, (vec2){u->x, u->y}));
        }
    }
    span_drop(w, under);
}

/* An obstacle that is pushed joins the list, and pushes in its turn, but each only once. */
void obstacles_push_units(iron_world *w)
{
    for (uint32_t i = 0; i < w->obstacles.moved_count; i++) {
        const wall *raised = walls_placed(&w->walls, w->obstacles.moved[i]);
        if (raised && (raised->blocks & BLOCKS_WALK)) {
            push_units_off(w, raised);
        }
    }
    forget_moves(&w->obstacles);
}

/* ---- Paths */

bool unit_way_is_clear(const iron_world *w, const unit *u, const ray *path)
{
    bool clear = is_revision_1(w->rules) ? !obstacles_cast(&w->rules->map, path, NULL).with
                                         : walls_passable(&w->walls, path->from, ray_point(path, path->length),
                                                          path->radius, stops_walker(unit_id(u)));
    return clear && bounds_cast(&w->rules->map, path) == path->length;
}

static bool wall_stops_shot(iron_world *w, ray *path, int32_t source)
{
    wall_filter counted = {BLOCKS_SHOTS, {source, 0}};
    vec2 to = ray_point(path, path->length);
    obstacles_charge(w, path->length, path->radius);
    /* One that is launched too near a wall for its size may fly along it or away, but not into it. */
    iron_fix radius = fix_max(path->radius, WALL_SKIN);
    iron_fix room = walls_clearance(&w->walls, path->from, radius, counted);
    if (room == 0) {
        path->length = 0;
        return true;
    }
    wall_hit met = walls_cast(&w->walls, path->from, to, room < radius ? room - room / 16 : radius, counted);
    if (met.blocked) {
        /* It stops a skin short, or it would touch a unit that leans on the far side of a wall of no width. */
        iron_fix flown = fix_hypot(met.at.x - path->from.x, met.at.y - path->from.y) - fix_min(path->radius, WALL_SKIN);
        path->length = fix_max(0, fix_min(path->length, flown));
    }
    return met.blocked;
}

bool shot_is_stopped(iron_world *w, ray *path, int32_t source)
{
    iron_fix whole = path->length;
    iron_fix in_bounds = bounds_cast(&w->rules->map, path);
    if (is_revision_1(w->rules)) {
        contact met = obstacles_cast(&w->rules->map, path, NULL);
        path->length = fix_min(met.distance, in_bounds);
        return met.with || path->length < whole;
    }
    path->length = in_bounds;
    return wall_stops_shot(w, path, source) || in_bounds < whole;
}
