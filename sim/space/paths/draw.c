#include "sim/space/paths/draw.h"

#include "sim/space/walls/edge.h"

#define CELL_ONE (INT64_C(1) << CELL_BITS)

typedef struct drawing {
    grid *cells;
    const scene *around;
    cell_box box;
    aabb near;       /* a wall outside this blocks no cell of `box`, and nor does a gap that it has */
    iron_fix widest; /* of the gaps that are closed */
} drawing;

static drawing drawing_on(grid *cells, const scene *around, cell_box box)
{
    iron_fix diameter = 2 * cells->radius;
    iron_fix reach = diameter + 2 * frame_cell_size(&cells->frame);
    return (drawing){cells, around, box, aabb_grown(frame_area(&cells->frame, box), reach), diameter + 2};
}

/* ---- Lines and discs. Places are in cells, with CELL_BITS bits of fraction. */

static int64_t cell_below(int64_t place)
{
    return place >= 0 ? place / CELL_ONE : -((-place + CELL_ONE - 1) / CELL_ONE);
}

/* The cells whose insides lie between two places. If those are the same border, `higher` picks a side of it. */
static void cells_between(int64_t a, int64_t b, bool higher, int64_t *first, int64_t *last)
{
    *first = cell_below(fix_min(a, b));
    *last = cell_below(fix_max(a, b) - 1);
    if (*last < *first) {
        *first = *last = higher ? *first : *last;
    }
}

static void block_in_row(const drawing *on, int64_t y, int64_t first, int64_t last)
{
    first = fix_max(first, on->box.low.x);
    last = fix_min(last, on->box.high.x);
    if (first <= last) {
        grid_block(on->cells, (cell_box){{(int32_t)first, (int32_t)y}, {(int32_t)last, (int32_t)y}});
    }
}

static int64_t x_on_line(vec2 low, vec2 high, int64_t y)
{
    return y <= low.y ? low.x : y >= high.y ? high.x : low.x + fix_muldiv(high.x - low.x, y - low.y, high.y - low.y);
}

/* A line along a border blocks the cells on its left, which for the edge of a polygon are those inside it. */
static void draw_line(const drawing *on, vec2 from, vec2 to)
{
    vec2 a = frame_locate(&on->cells->frame, from);
    vec2 b = frame_locate(&on->cells->frame, to);
    vec2 low = a.y <= b.y ? a : b;
    vec2 high = a.y <= b.y ? b : a;
    int64_t bottom = 0;
    int64_t top = 0;
    cells_between(a.y, b.y, b.x > a.x, &bottom, &top);
    bottom = fix_max(bottom, on->box.low.y);
    int64_t enters = x_on_line(low, high, bottom * CELL_ONE);
    enters = a.y == b.y ? low.x : enters;
    for (int64_t y = bottom; y <= fix_min(top, on->box.high.y); y++) {
        int64_t leaves = a.y == b.y ? high.x : x_on_line(low, high, (y + 1) * CELL_ONE);
        int64_t first = 0;
        int64_t last = 0;
        cells_between(enters, leaves, b.y < a.y, &first, &last);
        block_in_row(on, y, first, last);
        enters = leaves;
    }
}

/* Half the chord of a circle, at some distance from its centre. It is never too short. */
static int64_t half_chord(int64_t radius, int64_t distance)
{
    unsigned dropped = radius >> 31 ? 33 - leading_zeros((uint64_t)radius) : 0;
    uint64_t whole = (uint64_t)((radius - 1) >> dropped) + 1;
    uint64_t part = (uint64_t)(distance >> dropped);
    return distance == 0 ? radius : (int64_t)(root_floor(whole * whole - part * part) + 1) << dropped;
}

static void draw_disc(const drawing *on, vec2 centre, iron_fix radius)
{
    vec2 middle = frame_locate(&on->cells->frame, centre);
    int64_t reach = fix_max(1, frame_locate(&on->cells->frame, (vec2){centre.x + radius, centre.y}).x - middle.x);
    int64_t top = fix_min(cell_below(middle.y + reach - 1), on->box.high.y);
    for (int64_t y = fix_max(cell_below(middle.y - reach), on->box.low.y); y <= top; y++) {
        int64_t half = half_chord(reach, fix_max(0, fix_max(y * CELL_ONE - middle.y, middle.y - (y + 1) * CELL_ONE)));
        block_in_row(on, y, cell_below(middle.x - half), cell_below(middle.x + half - 1));
    }
}

/* ---- Gaps */

/* `filled` is how much of the line between the two points is inside round walls. */
static void close_if_narrow(const drawing *on, vec2 from, vec2 to, iron_fix filled)
{
    vec2 across = {to.x - from.x, to.y - from.y};
    /* Along an axis nothing is rounded, so the walker passes a gap of just its own width. */
    iron_fix widest = across.x == 0 || across.y == 0 ? on->widest - 3 : on->widest;
    /* A gap that is narrower than a cell has no open cell in it. */
    if (vec2_in_circle(across, widest + filled) &&
        !vec2_in_circle(across, frame_cell_size(&on->cells->frame) / 2 + filled)) {
        draw_line(on, from, to);
    }
}

static void close_gaps_to_bounds(const drawing *on, vec2 from, iron_fix radius)
{
    const wall_map *map = on->around->all->map;
    iron_fix narrow = 2 * on->cells->radius + radius + (on->cells->radius < WALL_SKIN ? WALL_SKIN : 0);
    /* The bounds may go through a cell that is open, so the line goes on beyond them. */
    aabb beyond = aabb_grown(map->bounds, 2 * frame_cell_size(&on->cells->frame));
    vec2 ends[] = {{beyond.low.x, from.y}, {beyond.high.x, from.y}, {from.x, beyond.low.y}, {from.x, beyond.high.y}};
    iron_fix gaps[] = {from.x - map->bounds.low.x, map->bounds.high.x - from.x, from.y - map->bounds.low.y,
                       map->bounds.high.y - from.y};
    for (unsigned i = 0; map->bounded && i < COUNT_OF(ends); i++) {
        if (gaps[i] < narrow && gaps[i] > -frame_cell_size(&on->cells->frame)) {
            draw_line(on, from, ends[i]);
        }
    }
}

static void close_gap_from_corner(const drawing *on, const edge *starting, const edge *other)
{
    iron_fix filled = starting->thickness + other->thickness;
    aabb box = aabb_between(other->a, other->b);
    aabb near = aabb_grown(box, on->widest + filled);
    if (aabb_holds(&near, starting->a)) {
        bool slants = other->a.x != other->b.x && other->a.y != other->b.y;
        vec2 nearest = slants ? segment_nearest(other->a, other->b, starting->a) : aabb_clamp(&box, starting->a);
        close_if_narrow(on, starting->a, nearest, filled);
    }
}

typedef struct gap_search {
    const drawing *on;
    const edge *own;
} gap_search;

static bool close_gaps_to_edge(void *context, const edge *other)
{
    const gap_search *search = context;
    close_gap_from_corner(search->on, search->own, other);
    close_gap_from_corner(search->on, other, search->own);
    return false;
}

/* ---- Walls */

static bool draw_edge(void *context, const edge *own)
{
    const drawing *on = context;
    if (vec2_equal(own->a, own->b)) {
        draw_disc(on, own->a, own->thickness);
    } else {
        draw_line(on, own->a, own->b);
    }
    close_gaps_to_bounds(on, own->a, own->thickness);
    if (on->widest > frame_cell_size(&on->cells->frame) / 2) {
        probe near = probe_along(own->a, own->b, on->widest + own->thickness);
        near.box = (aabb){aabb_clamp(&on->near, near.box.low), aabb_clamp(&on->near, near.box.high)};
        walls_search_edges(on->around->all, &near, on->around->counted, close_gaps_to_edge, &(gap_search){on, own});
    }
    return false;
}

static bool draw_wall(void *context, const wall *shape)
{
    const drawing *on = context;
    probe near = probe_in(on->near);
    return wall_search_edges(shape, &near, draw_edge, context);
}

/* ---- Tiles */

static const uint64_t *tile_row(const tile_map *tiles, int64_t row)
{
    return tiles->bits[0] + (size_t)row * tiles->words;
}

static void draw_rectangle(const drawing *on, aabb box)
{
    vec2 low = frame_locate(&on->cells->frame, box.low);
    vec2 high = frame_locate(&on->cells->frame, box.high);
    int64_t top = fix_min(cell_below(high.y - 1), on->box.high.y);
    for (int64_t y = fix_max(cell_below(low.y), on->box.low.y); y <= top; y++) {
        block_in_row(on, y, cell_below(low.x), cell_below(high.x - 1));
    }
}

static void draw_tiles(const drawing *on, const tile_map *tiles)
{
    if (tiles->rows == 0 || on->near.high.x < 0 || on->near.high.y < 0) {
        return;
    }
    iron_fix size = tiles->size;
    int32_t left = (int32_t)fix_min(fix_max(on->near.low.x, 0) / size, tiles->columns);
    int32_t right = (int32_t)fix_min(on->near.high.x / size, tiles->columns - 1);
    int64_t top = fix_min(on->near.high.y / size, tiles->rows - 1);
    for (int64_t row = fix_max(on->near.low.y, 0) / size; row <= top; row++) {
        const uint64_t *line = tile_row(tiles, row);
        for (int32_t first = bits_first(line, left, right); first >= 0;) {
            int32_t end = first + 1;
            while (end <= right && bit_at(line, end)) {
                end++;
            }
            draw_rectangle(on, (aabb){{first * size, row * size}, {end * size, (row + 1) * size}});
            first = bits_first(line, end, right);
        }
    }
}

/* How many tiles lie between a corner and the nearest wall of a row, going `way` from it. -1 if over `most`. */
static int32_t tiles_to_wall(const tile_map *tiles, int64_t row, int32_t x, int32_t way, int32_t most)
{
    if (row < 0 || row >= tiles->rows) {
        return -1;
    }
    const uint64_t *line = tile_row(tiles, row);
    int32_t found = way > 0 ? bits_first(line, x, (int32_t)fix_min(x + most, tiles->columns - 1))
                            : bits_last(line, (int32_t)fix_max(x - 1 - most, 0), x - 1);
    return found < 0 ? -1 : way > 0 ? found - x : x - 1 - found;
}

/* Only the quarter that the corner points into can hold the other end of its narrowest gaps. A wall there that is
 * further along both axes than another is behind it, and is left out. */
static void close_gaps_from_tile(const drawing *on, const tile_map *tiles, cell at, cell way)
{
    vec2 from = {at.x * tiles->size, at.y * tiles->size};
    int32_t reach = (int32_t)fix_min(on->widest / tiles->size, MAX_TILES_A_SIDE);
    /* A wall in the row or the column of the corner's own tile touches that quarter too. */
    for (int32_t rows = -1, most = reach; rows <= reach && most >= 0; rows++) {
        int32_t behind = rows < 0 ? 0 : 1;
        int64_t row = way.y > 0 ? at.y + rows : at.y - 1 - rows;
        int32_t columns = tiles_to_wall(tiles, row, at.x - behind * way.x, way.x, most + behind);
        if (columns >= 0) {
            columns = (int32_t)fix_max(columns - behind, 0);
            vec2 to = {from.x + way.x * columns * tiles->size, from.y + way.y * fix_max(rows, 0) * tiles->size};
            close_if_narrow(on, from, to, 0);
            most = columns - 1;
        }
    }
}

static void close_gaps_from_tile_corner(void *context, const corner *found)
{
    const drawing *on = context;
    const tile_map *tiles = &on->around->all->map->tiles;
    cell at = {(int32_t)(found->at.x / tiles->size), (int32_t)(found->at.y / tiles->size)};
    bool wall_left = (tile_blocks(tiles, at.x - 1, at.y) | tile_blocks(tiles, at.x - 1, at.y - 1)) & BLOCKS_WALK;
    bool wall_below = (tile_blocks(tiles, at.x, at.y - 1) | tile_blocks(tiles, at.x - 1, at.y - 1)) & BLOCKS_WALK;
    close_gaps_to_bounds(on, found->at, 0);
    if (2 * on->cells->radius > tiles->size) {
        close_gaps_from_tile(on, tiles, at, (cell){wall_left ? 1 : -1, wall_below ? 1 : -1});
    }
}

void draw_walls(grid *cells, const scene *around, unsigned sorts, cell_box box)
{
    drawing on = drawing_on(cells, around, box);
    probe near = probe_in(on.near);
    if (sorts & WALLS_TILES) {
        draw_tiles(&on, &around->all->map->tiles);
        tile_corners_visit(around->tile_corners, &near, close_gaps_from_tile_corner, &on);
    }
    walls_search(around->all, &near, around->counted, sorts & (WALLS_PERMANENT | WALLS_PLACED), draw_wall, &on);
}
