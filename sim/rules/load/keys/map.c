#include "sim/rules/load/keys/map.h"

#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/keys/sight.h"
#include "sim/rules/load/keys/space.h"
#include "sim/rules/load/keys/tiles.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/model/targeting.h"

enum { MAX_OBSTACLES = 65536, MAX_OBSTACLES_IN_REVISION_1 = 4096, MAX_CORNERS = 1024, MAX_CORNERS_OF_UNIT = 32 };

static iron_fix map_measure(loader *l, const node *at, const formula *value, iron_fix low)
{
    if (value && (value->op != OP_CONSTANT || value->value < low || value->value > MAX_COORDINATE)) {
        report_error(l, at, "the map's measures are constants from %s to 1000000", low < 0 ? "-1000000" : "0");
        return 0;
    }
    return value ? value->value : 0;
}

/* ---- Polygons */

static bool read_corner(loader *l, node *value, vec2 *corner)
{
    uint32_t errors = l->error_count;
    if (value->kind != NODE_LIST || value->items.count != 2) {
        report_error(l, value, "a polygon is a list of corners, and each is [x, y]");
        return false;
    }
    corner->x = map_measure(l, value, read_number(l, value->items.at[0]), -MAX_COORDINATE);
    corner->y = map_measure(l, value, read_number(l, value->items.at[1]), -MAX_COORDINATE);
    /* An error in inherited text is counted only the first time that it is met. */
    return l->error_count == (value->heir ? 0 : errors);
}

static bool is_same_corner(vec2 a, vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* `written` has the node of each corner. */
static void check_polygon(loader *l, const node *value, const outline *polygon, node *const *written)
{
    uint32_t first = 0;
    uint32_t second = 0;
    ceiling_count(l, (size_t)polygon->count * polygon->count / 4);
    if (polygon->count < 2) {
        report_error(l, value, "the corners of this polygon are all the same point");
    } else if (outline_crosses_itself(polygon, &first, &second)) {
        const node *a = written[first];
        const node *b = written[second];
        report_error(l, b, "the polygon crosses or touches itself: its edge from [%s, %s] meets that from [%s, %s]",
                     b->items.at[0]->text, b->items.at[1]->text, a->items.at[0]->text, a->items.at[1]->text);
    }
}

/* A corner that repeats the one before it is dropped, and so is a last one that repeats the first. */
static void read_polygon(loader *l, const form *as, node *value, void *out)
{
    uint32_t listed = value->kind == NODE_LIST ? value->items.count : 0;
    if (listed < 3 || listed > (uint32_t)as->high) {
        report_error(l, value, "a polygon here is a list of 3 to %d corners, each [x, y]", (int)as->high);
        return;
    }
    vec2 *corners = pool_take(l->memory, listed, sizeof *corners);
    node **written = pool_take(&l->scratch, listed, sizeof(node *));
    uint32_t count = 0;
    for (uint32_t i = 0; i < listed; i++) {
        if (!corners || !written || !read_corner(l, value->items.at[i], &corners[count])) {
            return;
        }
        written[count] = value->items.at[i];
        count += count == 0 || !is_same_corner(corners[count], corners[count - 1]);
    }
    outline *polygon = out;
    polygon->corners = corners;
    polygon->count = count - (count > 1 && is_same_corner(corners[0], corners[count - 1]));
    check_polygon(l, value, polygon, written);
}

/* ---- Obstacles and bounds */

typedef struct placed_shape {
    shape_def measures;
    outline shape;
    const point *at;
    iron_fix angle;
} placed_shape;

/* Fills the outline too. */
static iron_shape read_placed(loader *l, const form *as, node *value, outline *shape)
{
    placed_shape read = {.shape.blocks = BLOCKS_ALL};
    read_in_place(l, as, value, &read);
    iron_shape placed = {.kind = read.measures.kind, .facing = angle_wrap(read.angle)};
    placed.length = map_measure(l, value, read.measures.length, 0);
    placed.width = map_measure(l, value, read.measures.width, 0);
    if (read.at && (!read.at->absolute || read.at->ahead)) {
        report_error(l, value, "`at` is a position such as [3, -2]");
    } else if (read.at) {
        placed.position.x = map_measure(l, value, read.at->x, -MAX_COORDINATE);
        placed.position.y = map_measure(l, value, read.at->y, -MAX_COORDINATE);
    }
    *shape =
        (outline){placed.kind, placed.length, placed.width, read.shape.corners, read.shape.count, read.shape.blocks};
    return placed;
}

static void check_outline(loader *l, node *map, void *out)
{
    iron_shape_kind kind = ((const placed_shape *)out)->measures.kind;
    if (node_get(map, "polygon") ? kind != IRON_SHAPE_NONE : kind != IRON_SHAPE_CIRCLE && kind != IRON_SHAPE_BOX) {
        report_error(l, map, "an obstacle is a circle%s",
                     is_revision_1(l->rules) ? " or a box" : ", a box or a polygon");
    }
}

static void check_obstacle(loader *l, node *map, void *out)
{
    if (!node_get(map, "at") && !node_get(map, "polygon")) {
        report_error(l, map, "the key 'at' is missing here");
    }
    check_outline(l, map, out);
}

static void read_obstacles(loader *l, const form *as, node *value, void *out)
{
    iron_rules *rules = out;
    uint32_t most = is_revision_1(rules) ? MAX_OBSTACLES_IN_REVISION_1 : MAX_OBSTACLES;
    for (uint32_t i = 0; i < node_elements(value) && !loader_stopped(l); i++) {
        outline shape;
        iron_shape placed = read_placed(l, as->element, node_element(value, i), &shape);
        if (rules->map.obstacles.count == most || rules->walls.walls.count == most) {
            report_error(l, node_element(value, i), "there can be at most %u obstacles", (unsigned)most);
            return;
        }
        if (placed.kind != IRON_SHAPE_NONE) {
            obstacle added = obstacle_of(placed);
            APPEND(l->memory, rules->map.obstacles, &added);
        }
        if (!is_revision_1(rules) && l->error_count == 0) {
            wall_map_add(&rules->walls, l->memory, &shape, (vec2){placed.position.x, placed.position.y}, placed.facing);
        }
    }
}

static void read_unit_obstacle(loader *l, const form *as, node *value, void *out)
{
    outline *shape = pool_take(l->memory, 1, sizeof *shape);
    if (shape) {
        read_placed(l, as, value, shape);
        store_pointer(out, shape);
        l->rules->most_unit_corners = (uint32_t)fix_max(l->rules->most_unit_corners, outline_corners(shape));
    }
}

static void read_bounds(loader *l, const form *as, node *value, void *out)
{
    iron_rules *rules = out;
    iron_shape *bounds = pool_take(l->memory, 1, sizeof *bounds);
    if (bounds) {
        outline unused;
        *bounds = read_placed(l, as, value, &unused);
        bounds->kind = IRON_SHAPE_BOX;
        rules->map.bounds = bounds;
    }
}

static void bound_by_tiles(loader *l)
{
    wall_map *map = &l->rules->walls;
    vec2 size = {map->tiles.size * map->tiles.columns, map->tiles.size * map->tiles.rows};
    iron_shape *bounds = pool_take(l->memory, 1, sizeof *bounds);
    if (bounds) {
        *bounds = (iron_shape){IRON_SHAPE_BOX, {size.x / 2, size.y / 2, 0}, 0, size.x, size.y};
        l->rules->map.bounds = bounds;
    }
    map->bounds = (aabb){{0, 0}, size};
}

void map_link(loader *l)
{
    iron_rules *rules = l->rules;
    const iron_shape *bounds = rules->map.bounds;
    if (is_revision_1(rules)) {
        obstacles_index(&rules->map, l->memory);
        return;
    }
    if (bounds) {
        vec2 centre = {bounds->position.x, bounds->position.y};
        rules->walls.bounds = (aabb){{centre.x - bounds->length / 2, centre.y - bounds->width / 2},
                                     {centre.x + bounds->length / 2, centre.y + bounds->width / 2}};
    } else if (rules->walls.tiles.rows > 0) {
        bound_by_tiles(l);
    }
    rules->walls.bounded = rules->map.bounds != NULL;
    wall_map_index(&rules->walls, l->memory);
}

static const form CORNER = {.read = read_nothing, .element = &FORM_FORMULA};
static const form POLYGON = {.read = read_polygon, .element = &CORNER, .high = MAX_CORNERS};
static const form POLYGON_OF_UNIT = {.read = read_polygon, .element = &CORNER, .high = MAX_CORNERS_OF_UNIT};

#define POLYGON_HELP "Its corners, each [x, y], in order round it"
#define BLOCKS_HELP "Which of walk, shots and sight it stops; all by default"
static const key OBSTACLE_KEYS[] = {
    KEY(placed_shape, "display", FORM_DISPLAY, measures, "For the reader"),
    KEY(placed_shape, "", FORM_SHAPE, measures, NULL),
    FLAGGED(KEY_REVISION_2, placed_shape, "polygon", POLYGON, shape, POLYGON_HELP),
    KEY(placed_shape, "at", FORM_POINT, at,
        "The centre of a circle or a box; what a polygon's corners are measured from"),
    KEY(placed_shape, "angle", FORM_CONSTANT, angle, "Degrees that it is turned about `at`"),
    FLAGGED(KEY_REVISION_2, placed_shape, "blocks", FORM_BLOCKS, shape.blocks, BLOCKS_HELP),
    END_OF_KEYS,
};
static const key UNIT_OBSTACLE_KEYS[] = {
    KEY(placed_shape, "", FORM_SHAPE, measures, NULL),
    KEY(placed_shape, "polygon", POLYGON_OF_UNIT, shape, POLYGON_HELP),
    KEY(placed_shape, "blocks", FORM_BLOCKS, shape.blocks, BLOCKS_HELP),
    END_OF_KEYS,
};
static const char *const OUTLINES[] = {"circle", "cone", "box", "line", "polygon", NULL};
const form FORM_UNIT_OBSTACLE = {
    .read = read_unit_obstacle, .keys = UNIT_OBSTACLE_KEYS, .one_of = OUTLINES, .check = check_outline};

static const key BOUNDS_KEYS[] = {
    KEY(placed_shape, "", FORM_BOX, measures, NULL),
    KEY(placed_shape, "at", FORM_POINT, at, "Its centre; by default the origin"),
    END_OF_KEYS,
};
static const form OBSTACLE = {IN_PLACE(placed_shape, OBSTACLE_KEYS), .check = check_obstacle};
static const form OBSTACLES = {.read = read_obstacles, .element = &OBSTACLE};
static const form BOUNDS = {.read = read_bounds, .keys = BOUNDS_KEYS};
static const key SPACE_KEYS[] = {
    KEY(iron_rules, "bounds", BOUNDS, memory, "The box that units stay inside: `length` along x, `width` along y"),
    KEY(iron_rules, "obstacles", OBSTACLES, memory, "Circles, boxes and polygons that stop walking, shots and sight"),
    FLAGGED(KEY_REVISION_2, iron_rules, "tiles", FORM_TILES, walls, "A map of squares"),
    FLAGGED(KEY_REVISION_2, iron_rules, "fog", FORM_FOG, fog_info, "A grid of what each team sees and has explored"),
    KEY(iron_rules, "cell_size", FORM_CONSTANT, cell_size, "Tunes the spatial index, and changes no result"),
    END_OF_KEYS,
};
const form FORM_SPACE = {IN_PLACE(iron_rules, SPACE_KEYS)};
