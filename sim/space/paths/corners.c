#include "sim/space/paths/corners.h"

#include "sim/space/walls/edge.h"

/* Of the tiles in a row, 64 from the column `first`, which is a multiple of 64 or one less. */
static uint64_t tiles_from(const tile_map *tiles, int64_t row, int64_t first)
{
    if (first % 64 != 0) {
        return tiles_from(tiles, row, first + 1) << 1 | tiles_from(tiles, row, first - 63) >> 63;
    }
    bool on_map = row >= 0 && row < tiles->rows && first >= 0 && first / 64 < tiles->words;
    return on_map ? tiles->bits[0][(size_t)row * tiles->words + (size_t)first / 64] : 0;
}

bool tile_corners_make(tile_corners *made, pool *memory, const tile_map *tiles)
{
    *made = (tile_corners){.size = tiles->size};
    if (tiles->rows == 0) {
        return true;
    }
    made->across = tiles->columns / 8 + 1;
    made->up = tiles->rows / 8 + 1;
    made->squares = pool_take(memory, (size_t)made->across * made->up, sizeof *made->squares);
    for (int64_t y = 0; made->squares && y <= tiles->rows; y++) {
        for (int64_t first = 0; first <= tiles->columns; first += 64) {
            uint64_t a = tiles_from(tiles, y, first);
            uint64_t b = tiles_from(tiles, y, first - 1);
            uint64_t c = tiles_from(tiles, y - 1, first);
            uint64_t d = tiles_from(tiles, y - 1, first - 1);
            for (uint64_t lone = (a ^ b ^ c ^ d) & ~(a & b) & ~(c & d); lone; lone &= lone - 1) {
                int64_t x = first + trailing_zeros(lone);
                made->squares[y / 8 * made->across + x / 8] |= UINT64_C(1) << (y % 8 * 8 + x % 8);
                made->count++;
            }
        }
    }
    return made->squares != NULL;
}

/* Narrows a row of squares, which reaches up from `bottom`, to those that a slanting band may meet. */
static void narrow_to_band(const probe *band, iron_fix bottom, iron_fix side, int64_t *left, int64_t *right)
{
    int64_t below = (bottom - band->from.y) * band->across.y;
    int64_t above = below + side * band->across.y;
    iron_fix one = band->from.x + (-band->half_width - fix_max(below, above)) / band->across.x;
    iron_fix other = band->from.x + (band->half_width - fix_min(below, above)) / band->across.x;
    *left = fix_max(*left, (fix_min(one, other) - 1) / side);
    *right = fix_min(*right, (fix_max(one, other) + 1) / side);
}

void tile_corners_visit(const tile_corners *corners, const probe *searched, corner_visitor *visit, void *context)
{
    const aabb *box = &searched->box;
    if (corners->count == 0 || box->high.x < 0 || box->high.y < 0) {
        return;
    }
    iron_fix size = corners->size;
    iron_fix side = 8 * size;
    int64_t left = fix_max(box->low.x, 0) / side;
    int64_t right = fix_min(box->high.x / side, corners->across - 1);
    int64_t top = fix_min(box->high.y / side, corners->up - 1);
    for (int64_t y = fix_max(box->low.y, 0) / side; y <= top; y++) {
        int64_t first = left;
        int64_t last = right;
        if (right - left > 3 && searched->across.x != 0) {
            narrow_to_band(searched, y * side, side, &first, &last);
        }
        for (int64_t x = first; x <= last; x++) {
            uint64_t square = corners->squares[y * corners->across + x];
            aabb covered = {{x * side, y * side}, {x * side + side - size, y * side + side - size}};
            for (square = square && probe_meets(searched, &covered) ? square : 0; square; square &= square - 1) {
                unsigned bit = trailing_zeros(square);
                corner found = {{covered.low.x + bit % 8 * size, covered.low.y + bit / 8 * size}, NULL};
                if (aabb_holds(box, found.at)) {
                    visit(context, &found);
                }
            }
        }
    }
}

typedef struct corner_search {
    const probe *searched;
    bool centres;
    corner_visitor *visit;
    void *context;
} corner_search;

static void visit_if_met(const corner_search *search, corner found)
{
    if (aabb_holds(&search->searched->box, found.at)) {
        search->visit(search->context, &found);
    }
}

static bool visit_polygon_corner(void *context, const edge *side)
{
    visit_if_met(context, (corner){side->a, NULL});
    return false;
}

static void visit_circle_corners(const corner_search *search, const wall *circle)
{
    /* Of 0 to 90 degrees, times DIRECTION_ONE. */
    static const int64_t cosines[CIRCLE_CORNERS / 4 + 1] = {1073741824, 1053110176, 992008094, 892783698, 759250125,
                                                            596538995,  410903207,  209476638, 0};
    vec2 centre = circle->corners[0];
    for (unsigned i = 0; i < CIRCLE_CORNERS / 4; i++) {
        vec2 out = direction_scaled((vec2){cosines[i], cosines[CIRCLE_CORNERS / 4 - i]}, circle->radius);
        for (unsigned quarter = 0; quarter < 4; quarter++) {
            visit_if_met(search, (corner){{centre.x + out.x, centre.y + out.y}, circle});
            out = (vec2){-out.y, out.x};
        }
    }
}

static bool visit_wall_corners(void *context, const wall *shape)
{
    corner_search *search = context;
    if (shape->radius == 0) {
        wall_search_edges(shape, search->searched, visit_polygon_corner, search);
    } else if (search->centres) {
        search->visit(search->context, &(corner){shape->corners[0], shape});
    } else {
        visit_circle_corners(search, shape);
    }
    return false;
}

void corners_visit(const scene *around, const probe *searched, bool centres, corner_visitor *visit, void *context)
{
    tile_corners_visit(around->tile_corners, searched, visit, context);
    if (around->all->map->walls.count > 0 || around->all->placed.count > 0) {
        corner_search search = {searched, centres, visit, context};
        walls_search(around->all, searched, around->counted, WALLS_PERMANENT | WALLS_PLACED, visit_wall_corners,
                     &search);
    }
}
