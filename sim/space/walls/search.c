/* Finding the walls and edges that a probe meets: tiles a word at a time, and the rest through their indexes. */
#include "sim/space/walls/edge.h"

typedef struct wall_search {
    const walls *all;
    const probe *searched;
    wall_filter counted;
    wall_visitor *visit;
    void *context;
    bool only_bare;
} wall_search;

/* ---- Tiles */

/* Columns or rows, from `first` up to but not including `end`. */
typedef struct tile_span {
    uint32_t first, end;
} tile_span;

/* For a coordinate that is on the map. */
static inline uint32_t tile_at(const tile_map *tiles, iron_fix coordinate)
{
    uint64_t guess = wide_product((uint64_t)coordinate, tiles->per_size).high;
    return (uint32_t)guess + ((iron_fix)(guess + 1) * tiles->size <= coordinate);
}

/* Those of `count` columns or rows that touch an interval. */
static inline tile_span tiles_touching(const tile_map *tiles, uint32_t count, iron_fix low, iron_fix high)
{
    iron_fix extent = tiles->size * count;
    if (high < 0 || low > extent || low > high) {
        return (tile_span){0, 0};
    }
    return (tile_span){low <= 0 ? 0 : tile_at(tiles, low - 1), high >= extent ? count : tile_at(tiles, high) + 1};
}

static inline uint64_t blocking_bits(const tile_map *tiles, unsigned blocks, uint32_t word)
{
    return (blocks & BLOCKS_WALK ? tiles->bits[0][word] : 0) | (blocks & BLOCKS_SHOTS ? tiles->bits[1][word] : 0) |
           (blocks & BLOCKS_SIGHT ? tiles->bits[2][word] : 0);
}

/* Of one word. Its first and last tiles never count as enclosed, which saves looking at the words beside it. */
static uint64_t enclosed_bits(const tile_map *tiles, unsigned blocks, uint32_t row, uint32_t word)
{
    if (row == 0 || row + 1 == tiles->rows) {
        return 0;
    }
    uint32_t at = row * tiles->words + word;
    uint64_t here = blocking_bits(tiles, blocks, at);
    return here << 1 & here >> 1 & blocking_bits(tiles, blocks, at - tiles->words) &
           blocking_bits(tiles, blocks, at + tiles->words);
}

static NEVER_INLINE bool visit_tiles(const wall_search *search, uint32_t row, uint32_t first_column, uint64_t bits)
{
    const tile_map *tiles = &search->all->map->tiles;
    if (search->only_bare) {
        bits &= ~(enclosed_bits(tiles, search->counted.blocks, row, first_column / 64) >> first_column % 64);
    }
    for (; bits != 0; bits &= bits - 1) {
        uint32_t column = first_column + 63 - leading_zeros(bits & (0 - bits));
        aabb box = {{tiles->size * column, tiles->size * row}, {tiles->size * (column + 1), tiles->size * (row + 1)}};
        vec2 corners[4];
        aabb_corners(&box, corners);
        wall square = {.box = box, .corners = corners, .count = 4, .blocks = tile_blocks(tiles, column, row)};
        if (probe_meets(search->searched, &box) && search->visit(search->context, &square)) {
            return true;
        }
    }
    return false;
}

static inline bool search_row(const wall_search *search, const tile_map *tiles, uint32_t row, tile_span columns)
{
    for (uint32_t column = columns.first; column < columns.end; column = (column | 63) + 1) {
        uint64_t bits = blocking_bits(tiles, search->counted.blocks, row * tiles->words + column / 64) >> column % 64;
        if (columns.end - column < 64) {
            bits &= (UINT64_C(1) << (columns.end - column)) - 1;
        }
        if (bits != 0 && visit_tiles(search, row, column, bits)) {
            return true;
        }
    }
    return false;
}

/* A band that slants covers only part of each row, and that part moves by the same amount from row to row. */
static bool search_band(const wall_search *search, const tile_map *tiles, tile_span rows)
{
    const probe *band = search->searched;
    iron_fix shift = fix_muldiv(-band->across.y, tiles->size, band->across.x);
    iron_fix middle =
        band->from.x + fix_muldiv(-band->across.y, tiles->size * rows.first - band->from.y, band->across.x);
    iron_fix rounding = rows.end - rows.first + 2;
    iron_fix half = band->half_width / fix_abs(band->across.x) + rounding;
    for (uint32_t row = rows.first; row < rows.end; row++, middle += shift) {
        iron_fix low = fix_max(band->box.low.x, middle + fix_min(shift, 0) - half);
        iron_fix high = fix_min(band->box.high.x, middle + fix_max(shift, 0) + half);
        if (search_row(search, tiles, row, tiles_touching(tiles, tiles->columns, low, high))) {
            return true;
        }
    }
    return false;
}

static bool search_tiles(const wall_search *search)
{
    const tile_map *tiles = &search->all->map->tiles;
    const aabb *box = &search->searched->box;
    tile_span rows = tiles_touching(tiles, tiles->rows, box->low.y, box->high.y);
    tile_span columns = tiles_touching(tiles, tiles->columns, box->low.x, box->high.x);
    if (search->searched->across.x != 0 && columns.end - columns.first > 4 && rows.end - rows.first > 1) {
        return search_band(search, tiles, rows);
    }
    for (uint32_t row = rows.first; row < rows.end; row++) {
        if (search_row(search, tiles, row, columns)) {
            return true;
        }
    }
    return false;
}

/* Exact for a box within one word of each row. */
static bool tiles_may_meet(const tile_map *tiles, const aabb *box, unsigned blocks)
{
    tile_span rows = tiles_touching(tiles, tiles->rows, box->low.y, box->high.y);
    tile_span columns = tiles_touching(tiles, tiles->columns, box->low.x, box->high.x);
    if (columns.first == columns.end || columns.first / 64 != (columns.end - 1) / 64) {
        return columns.first != columns.end;
    }
    uint64_t bits = 0;
    for (uint32_t row = rows.first; row < rows.end; row++) {
        bits |= blocking_bits(tiles, blocks, row * tiles->words + columns.first / 64);
    }
    return bits >> columns.first % 64 << (64 - (columns.end - columns.first)) != 0;
}

bool walls_may_meet(const walls *all, const aabb *box, unsigned blocks)
{
    return box_index_may_meet(&all->map->index, box) || box_tree_may_meet(&all->placed.index, box) ||
           (all->map->tiles.rows > 0 && tiles_may_meet(&all->map->tiles, box, blocks));
}

/* ---- Walls */

static bool visit_permanent(void *context, uint32_t leaf)
{
    const wall_search *search = context;
    const wall_map *map = search->all->map;
    const wall *found = &map->walls.at[map->index.number_at_leaf[leaf]];
    return (found->blocks & search->counted.blocks) && search->visit(search->context, found);
}

static bool visit_placed(void *context, uint32_t leaf)
{
    const wall_search *search = context;
    const placed_walls *placed = &search->all->placed;
    const wall *found = &placed->at[placed->number_at_leaf[leaf]];
    return (found->blocks & search->counted.blocks) && !filter_ignores(search->counted, found->unit) &&
           search->visit(search->context, found);
}

bool walls_search(const walls *all, const probe *searched, wall_filter counted, unsigned sorts, wall_visitor *visit,
                  void *context)
{
    wall_search search = {all, searched, counted, visit, context, (sorts & WALLS_BARE_TILES) != 0};
    return ((sorts & (WALLS_TILES | WALLS_BARE_TILES)) && all->map->tiles.rows > 0 && search_tiles(&search)) ||
           ((sorts & WALLS_PERMANENT) && box_index_may_meet(&all->map->index, &searched->box) &&
            box_tree_search(&all->map->index.tree, searched, visit_permanent, &search)) ||
           ((sorts & WALLS_PLACED) && box_tree_may_meet(&all->placed.index, &searched->box) &&
            box_tree_search(&all->placed.index, searched, visit_placed, &search));
}

static bool visit_any_placed(void *context, uint32_t leaf)
{
    const wall_search *search = context;
    const placed_walls *placed = &search->all->placed;
    return search->visit(search->context, &placed->at[placed->number_at_leaf[leaf]]);
}

bool walls_search_placed(const walls *all, const probe *searched, wall_visitor *visit, void *context)
{
    wall_search search = {.all = all, .visit = visit, .context = context};
    return box_tree_search(&all->placed.index, searched, visit_any_placed, &search);
}

/* ---- Edges */

typedef struct edges_search {
    const probe *searched;
    edge_visitor *visit;
    void *context;
} edges_search;

static bool visit_edges(void *context, const wall *found)
{
    const edges_search *search = context;
    return wall_search_edges(found, search->searched, search->visit, search->context);
}

bool walls_search_edges(const walls *all, const probe *searched, wall_filter counted, edge_visitor *visit,
                        void *context)
{
    edges_search search = {searched, visit, context};
    return walls_search(all, searched, counted, WALLS_EVERY, visit_edges, &search);
}

static bool any_edge(void *context, const edge *found)
{
    (void)context;
    (void)found;
    return true;
}

bool walls_are_near(const walls *all, const aabb *box, unsigned blocks)
{
    probe around = probe_in(*box);
    return walls_may_meet(all, box, blocks) &&
           walls_search_edges(all, &around, (wall_filter){blocks, {0, 0}}, any_edge, NULL);
}

static bool overfills_patch(void *context, const edge *found)
{
    wall_patch *patch = context;
    if (patch->count == PATCH_EDGES) {
        return true;
    }
    patch->edges[patch->count++] = *found;
    return false;
}

bool wall_patch_fill(wall_patch *patch, const walls *all)
{
    probe around = probe_in(patch->box);
    patch->count = 0;
    return !walls_search_edges(all, &around, stops_walker(0), overfills_patch, patch);
}
