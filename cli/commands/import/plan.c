#include "cli/commands/import/plan.h"

#include "cli/commands/import/cells.h"

#include <ironstep/fix.h>

/* The first two are what the rules can hold. */
enum { MOST_OBSTACLES = 65536, MOST_CORNERS_OF_ONE = 1024, MOST_POINTS = 8192, MOST_CORNERS_PLACED = 400000 };
enum { ELLIPSE_CORNERS = 32 };

/* ---- Placements */

static map_vector turned(const placement *where, map_vector v)
{
    return (map_vector){iron_fix_add(iron_fix_mul(v.x, where->across.x), iron_fix_mul(v.y, where->down.x)),
                        iron_fix_add(iron_fix_mul(v.x, where->across.y), iron_fix_mul(v.y, where->down.y))};
}

placement placement_at(map_vector origin)
{
    return (placement){origin, {IRON_FIX_ONE, 0}, {0, IRON_FIX_ONE}};
}

map_vector placement_apply(const placement *where, map_vector point)
{
    map_vector offset = turned(where, point);
    return (map_vector){iron_fix_add(where->origin.x, offset.x), iron_fix_add(where->origin.y, offset.y)};
}

static placement within(const placement *outer, placement inner)
{
    return (placement){placement_apply(outer, inner.origin), turned(outer, inner.across), turned(outer, inner.down)};
}

placement placement_of_object(const placement *outer, const tiled_object *object)
{
    iron_fix cos = iron_fix_cos(object->rotation);
    iron_fix sin = iron_fix_sin(object->rotation);
    return within(outer, (placement){object->at, {cos, sin}, {-sin, cos}});
}

placement placement_of_tile(const placement *outer, const used_tile *used, map_vector corner, map_vector size)
{
    placement flip = placement_at(corner);
    if (used->cell & CELL_FLIPPED_X) {
        flip.origin.x = iron_fix_add(corner.x, size.x);
        flip.across.x = -IRON_FIX_ONE;
    }
    if (used->cell & CELL_FLIPPED_Y) {
        flip.origin.y = iron_fix_add(corner.y, size.y);
        flip.down.y = -IRON_FIX_ONE;
    }
    map_vector own = used->tile->size;
    placement stretch = {.across = {iron_fix_div(size.x, own.x), 0}, .down = {0, iron_fix_div(size.y, own.y)}};
    if (used->cell & CELL_FLIPPED_DIAGONALLY) {
        stretch = (placement){.across = {0, iron_fix_div(size.y, own.x)}, .down = {iron_fix_div(size.x, own.y), 0}};
    }
    flip = within(outer, flip);
    return within(&flip, stretch);
}

/* ---- Obstacles */

void plan_block_cell(floor_plan *plan, size_t column, size_t row, int blocks)
{
    uint8_t *cell = &plan->cells[row * plan->columns + column];
    plan->blocked_cells += *cell == 0 && blocks != 0;
    *cell |= (uint8_t)blocks;
}

static void add_obstacle(floor_plan *plan, const plan_obstacle *added)
{
    if (plan->obstacles.count == MOST_OBSTACLES) {
        reader_fail(plan->reader, added->source, "a map may make at most %d obstacles besides whole cells",
                    MOST_OBSTACLES);
    } else if (!APPEND(&plan->reader->memory, plan->obstacles, added)) {
        out_of_memory();
    }
}

/* It bounds the time too, since one tile's shapes may be placed in every cell. */
static bool has_room_for(floor_plan *plan, const plan_obstacle *added, uint32_t corners)
{
    plan->corners_placed += corners;
    if (plan->corners_placed > MOST_CORNERS_PLACED) {
        reader_fail(plan->reader, added->source, "a map's shapes may have at most %d corners, besides whole cells",
                    MOST_CORNERS_PLACED);
    }
    return reader_ok(plan->reader);
}

static void add_polygon(floor_plan *plan, plan_obstacle added, const placement *where, const map_vector *corners,
                        uint32_t count)
{
    if (!has_room_for(plan, &added, count)) {
        return;
    }
    added.kind = OBSTACLE_POLYGON;
    added.corners.at = reader_take(plan->reader, count, sizeof *corners);
    added.corners.count = count;
    for (uint32_t i = 0; i < count; i++) {
        added.corners.at[i] = placement_apply(where, corners[i]);
    }
    add_obstacle(plan, &added);
}

static void add_box(floor_plan *plan, plan_obstacle added, map_vector a, map_vector b)
{
    plan_obstacle *last = plan->obstacles.count > 0 ? &plan->obstacles.at[plan->obstacles.count - 1] : NULL;
    added.low = (map_vector){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y};
    added.high = (map_vector){a.x < b.x ? b.x : a.x, a.y < b.y ? b.y : a.y};
    if (last && last->kind == OBSTACLE_BOX && last->blocks == added.blocks && !*last->name && !*added.name &&
        last->high.x == added.low.x && last->low.y == added.low.y && last->high.y == added.high.y) {
        last->high.x = added.high.x;
    } else {
        add_obstacle(plan, &added);
    }
}

static void add_rectangle(floor_plan *plan, plan_obstacle added, const placement *where, map_vector size)
{
    const map_vector corners[] = {{0, 0}, {size.x, 0}, {size.x, size.y}, {0, size.y}};
    bool is_upright = (where->across.y == 0 && where->down.x == 0) || (where->across.x == 0 && where->down.y == 0);
    if (!is_upright) {
        add_polygon(plan, added, where, corners, COUNT_OF(corners));
    } else if (has_room_for(plan, &added, 1)) {
        add_box(plan, added, where->origin, placement_apply(where, size));
    }
}

static iron_fix length_of(map_vector v)
{
    return iron_fix_sqrt(iron_fix_add(iron_fix_mul(v.x, v.x), iron_fix_mul(v.y, v.y)));
}

/* Whether it takes circles to circles, to within the rounding of a sine. */
static bool keeps_circles(const placement *where)
{
    iron_fix difference = length_of(where->across) - length_of(where->down);
    iron_fix skew =
        iron_fix_add(iron_fix_mul(where->across.x, where->down.x), iron_fix_mul(where->across.y, where->down.y));
    return difference >= -4 && difference <= 4 && skew >= -4 && skew <= 4;
}

static void add_ellipse(floor_plan *plan, plan_obstacle added, const placement *where, map_vector size)
{
    map_vector half = {size.x / 2, size.y / 2};
    if (size.x == size.y && keeps_circles(where) && has_room_for(plan, &added, 1)) {
        map_vector centre = placement_apply(where, half);
        iron_fix radius = iron_fix_mul(half.x < 0 ? -half.x : half.x, length_of(where->across));
        added.kind = OBSTACLE_CIRCLE;
        added.low = (map_vector){iron_fix_sub(centre.x, radius), iron_fix_sub(centre.y, radius)};
        added.high = (map_vector){iron_fix_add(centre.x, radius), iron_fix_add(centre.y, radius)};
        add_obstacle(plan, &added);
        return;
    }
    map_vector corners[ELLIPSE_CORNERS];
    for (int i = 0; i < ELLIPSE_CORNERS; i++) {
        iron_fix angle = IRON_FIX(360) * i / ELLIPSE_CORNERS;
        corners[i] = (map_vector){half.x + iron_fix_mul(half.x, iron_fix_cos(angle)),
                                  half.y + iron_fix_mul(half.y, iron_fix_sin(angle))};
    }
    add_polygon(plan, added, where, corners, ELLIPSE_CORNERS);
}

/* A polygon that goes there and back is a wall of no width. */
static void add_line(floor_plan *plan, plan_obstacle added, const placement *where, map_vector from, map_vector to)
{
    if (from.x != to.x || from.y != to.y) {
        add_polygon(plan, added, where, (map_vector[]){{from.x, from.y}, {to.x, to.y}, {from.x, from.y}}, 3);
    }
}

static void add_points(floor_plan *plan, plan_obstacle added, const placement *where, const tiled_object *shape)
{
    map_vector corners[MOST_CORNERS_OF_ONE];
    uint32_t count = 0;
    for (const json_value *point = shape->points; point; point = point->next) {
        if (count == MOST_CORNERS_OF_ONE) {
            reader_fail(plan->reader, shape->source, "a polygon or a polyline may have at most %d points",
                        MOST_CORNERS_OF_ONE);
            return;
        }
        corners[count++] = member_vector(plan->reader, point, "x", "y", (map_vector){0, 0});
    }
    if (shape->kind == OBJECT_POLYGON && count >= 3) {
        add_polygon(plan, added, where, corners, count);
        return;
    }
    for (uint32_t i = 1; i < count && has_room_for(plan, &added, 1); i++) {
        add_line(plan, added, where, corners[i - 1], corners[i]);
    }
}

void plan_add_shape(floor_plan *plan, const placement *outer, const tiled_object *shape, int blocks)
{
    const plan_obstacle added = {OBSTACLE_BOX, blocks, shape->source, shape->name, .low = {0, 0}};
    if (!has_room_for(plan, &added, 1) || blocks == 0) {
        return;
    }
    placement where = placement_of_object(outer, shape);
    if (shape->kind == OBJECT_POLYGON || shape->kind == OBJECT_POLYLINE) {
        add_points(plan, added, &where, shape);
    } else if (shape->size.x == 0 || shape->size.y == 0) {
        add_line(plan, added, &where, (map_vector){0, 0}, shape->size);
    } else if (shape->kind == OBJECT_ELLIPSE) {
        add_ellipse(plan, added, &where, shape->size);
    } else {
        add_rectangle(plan, added, &where, shape->size);
    }
}

void plan_add_point(floor_plan *plan, const tiled_object *object, map_vector at)
{
    plan_point point = {object->name, at};
    if (plan->points.count == MOST_POINTS) {
        reader_fail(plan->reader, object->source, "a map may have at most %d named points", MOST_POINTS);
    } else if (!APPEND(&plan->reader->memory, plan->points, &point)) {
        out_of_memory();
    }
}
