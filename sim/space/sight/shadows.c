#include "sim/space/sight/shadows.h"

#include "sim/space/sight/range.h"
#include "sim/space/walls/edge.h"

enum { MAX_SLABS = 16 };

/* Points are measured from the eye, unless they are a wall's own. */
typedef struct shading {
    const eye *looking;
    vec2 first; /* the centre of the block's first cell */
    iron_fix cell_size;
    fog_gain *gain;
    fog_block doubtful;
    probe searched;
    aabb slabs[MAX_SLABS]; /* tiles, joined into boxes that cast one shadow each */
    uint32_t slab_count;
} shading;

/* ---- One edge */

/* A direction is rounded to this many bits, so that its product with any offset on a map fits in 62. */
enum { DIRECTION_BITS = 18 };

/* How far to the left of a line the centres of cells are, times a length from 2^17 to 2^18.5. */
typedef struct half_plane {
    int64_t at_first, per_column, per_row;
    int64_t at_eye;
} half_plane;

static half_plane left_of(const shading *shade, vec2 through, vec2 way)
{
    unsigned bits = 64 - leading_zeros(fix_magnitude(way.x) | fix_magnitude(way.y) | 1);
    if (bits > DIRECTION_BITS) {
        int64_t divisor = INT64_C(1) << (bits - DIRECTION_BITS);
        way = (vec2){way.x / divisor, way.y / divisor};
    } else {
        int64_t factor = INT64_C(1) << (DIRECTION_BITS - bits);
        way = (vec2){way.x * factor, way.y * factor};
    }
    int64_t at_eye = way.y * through.x - way.x * through.y;
    return (half_plane){at_eye + way.x * shade->first.y - way.y * shade->first.x, -way.y * shade->cell_size,
                        way.x * shade->cell_size, at_eye};
}

/* Those of `cells` in a row at which a value is above 0. It is `start` at the first, and grows by `step`. */
static ALWAYS_INLINE uint64_t cells_above(uint64_t cells, int64_t start, int64_t step)
{
    if (!cells) {
        return 0;
    }
    bool at_low_end = start + step * trailing_zeros(cells) > 0;
    bool at_high_end = start + step * (63 - leading_zeros(cells)) > 0;
    if (at_low_end == at_high_end) {
        return at_low_end ? cells : 0;
    }
    return cells & (at_low_end ? bits_below((start - 1) / -step + 1) : ~bits_below(-start / step + 1));
}

/* Those of `cells` in a row that are more than `margin` inside all three. */
static ALWAYS_INLINE uint64_t cells_within(uint64_t cells, const half_plane sides[3], uint32_t row, int64_t margin)
{
    for (int i = 0; i < 3 && cells; i++) {
        cells = cells_above(cells, sides[i].at_first + sides[i].per_row * row - margin, sides[i].per_column);
    }
    return cells;
}

/* How far from one of an edge's three lines a cell can be and still get another answer from the exact test. That is
 * what rounding the directions can do, and the skin of a corner, whose shadow widens with the distance. */
static iron_fix doubt_of(const shading *shade, vec2 a, vec2 b, const half_plane *behind)
{
    iron_fix range = shade->looking->range;
    iron_fix rounding = (range + fix_abs(a.x) + fix_abs(a.y)) >> (DIRECTION_BITS - 2);
    aabb box = aabb_between(a, b);
    vec2 nearest = aabb_clamp(&box, (vec2){0, 0});
    iron_fix least_distance = fix_max(fix_max(fix_abs(nearest.x), fix_abs(nearest.y)),
                                      (fix_abs(behind->at_eye) >> (DIRECTION_BITS + 1)) - rounding);
    if (least_distance <= 4 * WALL_SKIN) {
        return -1;
    }
    return rounding + 2 * WALL_SKIN * (range / least_distance + 1);
}

static void doubt_all(shading *shade)
{
    for (uint32_t row = shade->gain->first_row; row < shade->gain->end_row; row++) {
        shade->doubtful.rows[row] = UINT64_MAX;
    }
}

/* `b` is not to the right of `a`, as the eye sees them. Unless the edge `hides`, its whole shadow is only in doubt. */
static void cast_edge(shading *shade, vec2 a, vec2 b, bool hides)
{
    const vec2 origin = {0, 0};
    half_plane sides[3];
    sides[0] = left_of(shade, a, vec2_minus(a, b));
    iron_fix doubt = doubt_of(shade, a, b, &sides[0]);
    if (doubt < 0) {
        doubt_all(shade);
        return;
    }
    sides[1] = left_of(shade, origin, a);
    sides[2] = left_of(shade, origin, vec2_minus(origin, b));
    int64_t margin = doubt << (DIRECTION_BITS + 1);
    fog_gain *gain = shade->gain;
    for (uint32_t row = gain->first_row; row < gain->end_row; row++) {
        uint64_t near_shadow = cells_within(gain->cells.rows[row], sides, row, -margin);
        if (near_shadow) {
            shade->doubtful.rows[row] |= near_shadow;
            gain->cells.rows[row] &= hides ? ~cells_within(near_shadow, sides, row, margin) : UINT64_MAX;
        }
    }
}

/* ---- One wall */

static bool cast_if_facing(void *context, const edge *side)
{
    shading *shade = context;
    vec2 a = vec2_minus(side->a, shade->looking->at);
    vec2 b = vec2_minus(side->b, shade->looking->at);
    if (exact_sign(exact_cross(a, b)) <= 0) {
        cast_edge(shade, b, a, true);
    }
    return false;
}

/* Its diameter hides all that is behind that. The rest of its shadow is behind a like segment that touches its front.
 */
static void cast_circle(shading *shade, const wall *round)
{
    vec2 centre = vec2_minus(round->corners[0], shade->looking->at);
    iron_fix outer = round->radius + 2 * WALL_SKIN;
    if (is_in_range(centre, outer + 2 * WALL_SKIN)) {
        doubt_all(shade);
        return;
    }
    bearing ahead = bearing_of(centre);
    vec2 front = vec2_minus(centre, bearing_times(ahead, outer));
    vec2 aside = bearing_times(bearing_left(ahead), round->radius);
    cast_edge(shade, vec2_minus(centre, aside), vec2_plus(centre, aside), true);
    aside = bearing_times(bearing_left(ahead), outer);
    cast_edge(shade, vec2_minus(front, aside), vec2_plus(front, aside), false);
}

static bool cast_wall(void *context, const wall *found)
{
    shading *shade = context;
    shade->gain->met_placed_wall = shade->gain->met_placed_wall || found->unit != 0;
    if (found->count == 1) {
        cast_circle(shade, found);
    } else if (wall_overlaps(found, shade->looking->at, WALL_SKIN)) {
        doubt_all(shade);
    } else {
        wall_search_edges(found, &shade->searched, cast_if_facing, shade);
    }
    return false;
}

/* ---- Tiles, which come row after row */

static void cast_slabs(shading *shade)
{
    for (uint32_t i = 0; i < shade->slab_count; i++) {
        aabb box = shade->slabs[i];
        vec2 corners[4];
        aabb_corners(&box, corners);
        cast_wall(shade, &(wall){.box = box, .corners = corners, .count = 4});
    }
    shade->slab_count = 0;
}

/* Joins the newest slab to one as wide that lies under it. */
static void stack_newest_slab(shading *shade)
{
    for (uint32_t i = 0; i + 1 < shade->slab_count; i++) {
        const aabb *newest = &shade->slabs[shade->slab_count - 1];
        aabb *under = &shade->slabs[i];
        if (under->high.y == newest->low.y && under->low.x == newest->low.x && under->high.x == newest->high.x) {
            under->high.y = newest->high.y;
            shade->slab_count--;
            return;
        }
    }
}

static bool add_tile(void *context, const wall *tile)
{
    shading *shade = context;
    aabb *newest = shade->slab_count ? &shade->slabs[shade->slab_count - 1] : NULL;
    if (newest && newest->low.y == tile->box.low.y && newest->high.y == tile->box.high.y &&
        newest->high.x == tile->box.low.x) {
        newest->high.x = tile->box.high.x;
        return false;
    }
    stack_newest_slab(shade);
    if (shade->slab_count == MAX_SLABS) {
        cast_slabs(shade);
    }
    shade->slabs[shade->slab_count++] = tile->box;
    return false;
}

/* ---- All of them */

static vec2 centre_on_map(const shading *shade, uint32_t column, uint32_t row)
{
    vec2 first = vec2_plus(shade->looking->at, shade->first);
    return (vec2){first.x + shade->cell_size * column, first.y + shade->cell_size * row};
}

/* Holds every line from the eye to a cell that is asked about, with its skin. */
static aabb box_of_lines(const shading *shade)
{
    const fog_gain *gain = shade->gain;
    uint64_t columns = 0;
    for (uint32_t row = gain->first_row; row < gain->end_row; row++) {
        columns |= gain->cells.rows[row];
    }
    aabb cells = {centre_on_map(shade, trailing_zeros(columns), gain->first_row),
                  centre_on_map(shade, 63 - leading_zeros(columns), gain->end_row - 1)};
    return aabb_grown(aabb_union(cells, aabb_around(shade->looking->at, 0)), 2 * WALL_SKIN);
}

void shadows_remove(const walls *obstacles, const eye *looking, vec2 first, iron_fix cell_size, fog_gain *gain)
{
    shading shade; /* member by member, since most of it is never read */
    shade.looking = looking;
    shade.first = first;
    shade.cell_size = cell_size;
    shade.gain = gain;
    shade.slab_count = 0;
    shade.searched = probe_in(box_of_lines(&shade));
    for (uint32_t row = gain->first_row; row < gain->end_row; row++) {
        shade.doubtful.rows[row] = 0;
    }
    wall_filter counted = {BLOCKS_SIGHT, {looking->unit, 0}};
    walls_search(obstacles, &shade.searched, counted, WALLS_TILES, add_tile, &shade);
    stack_newest_slab(&shade);
    cast_slabs(&shade);
    walls_search(obstacles, &shade.searched, counted, WALLS_PERMANENT | WALLS_PLACED, cast_wall, &shade);
    for (uint32_t row = gain->first_row; row < gain->end_row; row++) {
        for (uint64_t left = gain->cells.rows[row] & shade.doubtful.rows[row]; left; left &= left - 1) {
            if (!walls_visible(obstacles, looking->at, centre_on_map(&shade, trailing_zeros(left), row), counted)) {
                gain->cells.rows[row] &= ~(left & (0 - left));
            }
        }
    }
}
