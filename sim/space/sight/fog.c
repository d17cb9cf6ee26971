#include "sim/space/sight/fog.h"

#include "base/invariant.h"
#include "sim/space/sight/range.h"
#include "sim/space/sight/shadows.h"

/* ---- The grid */

bool fog_grid_make(fog_grid *grid, pool *memory, aabb covered, iron_fix cell_size)
{
    fog_grid made = {.corner = covered.low, .cell_size = cell_size};
    made.columns = (uint32_t)fog_cells_along(covered.high.x - covered.low.x, cell_size);
    made.rows = (uint32_t)fog_cells_along(covered.high.y - covered.low.y, cell_size);
    INVARIANT(made.columns <= MAX_FOG_SIDE && made.rows <= MAX_FOG_SIDE);
    made.blocks_across = (made.columns + FOG_BLOCK - 1) / FOG_BLOCK;
    made.blocks = made.blocks_across * ((made.rows + FOG_BLOCK - 1) / FOG_BLOCK);
    made.walled = pool_take(memory, made.blocks, sizeof *made.walled);
    if (made.walled) {
        *grid = made;
    }
    return made.walled != NULL;
}

static uint64_t *walled_word(const fog_grid *grid, uint32_t column, uint32_t row)
{
    return &grid->walled[row / FOG_BLOCK * grid->blocks_across + column / FOG_BLOCK].rows[row % FOG_BLOCK];
}

static bool touches_point(void *context, const wall *found)
{
    return wall_overlaps(found, *(const vec2 *)context, WALL_SKIN);
}

void fog_mark_walls(fog_grid *grid, const wall_map *map, uint32_t row)
{
    const walls permanent = {.map = map};
    for (uint32_t column = 0; column < grid->columns; column++) {
        vec2 centre = fog_centre(grid, column, row);
        probe around = probe_in(aabb_around(centre, WALL_SKIN));
        if (walls_search(&permanent, &around, (wall_filter){BLOCKS_SIGHT, {0, 0}}, WALLS_EVERY, touches_point,
                         &centre)) {
            *walled_word(grid, column, row) |= UINT64_C(1) << column % FOG_BLOCK;
        }
    }
}

/* How many of `count` centres, which are `size` apart, lie before a point that is `along` from the first. */
static uint32_t centres_before(iron_fix along, iron_fix size, uint32_t count)
{
    return along <= 0 ? 0 : (uint32_t)fix_min((along - 1) / size + 1, count);
}

cell_box fog_cells_near(const fog_grid *grid, const eye *looking)
{
    vec2 at = vec2_minus(looking->at, fog_centre(grid, 0, 0));
    return (cell_box){centres_before(at.x - looking->range, grid->cell_size, grid->columns),
                      centres_before(at.x + looking->range + 1, grid->cell_size, grid->columns),
                      centres_before(at.y - looking->range, grid->cell_size, grid->rows),
                      centres_before(at.y + looking->range + 1, grid->cell_size, grid->rows)};
}

/* ---- Looking */

/* A column or a row of the grid, as one of the block that starts at `start`. */
static uint32_t into_block(uint32_t line, uint32_t start)
{
    return line <= start ? 0 : (uint32_t)fix_min(line - start, FOG_BLOCK);
}

/* The cells of a row that are in range lie together, so only those at its ends need a test. `first` is the centre of
 * its first cell, from the eye. */
static uint64_t cells_in_range(uint64_t cells, vec2 first, iron_fix size, iron_fix range)
{
    if (fix_abs(first.y) > range) {
        return 0;
    }
    while (cells && !is_in_range((vec2){first.x + size * trailing_zeros(cells), first.y}, range)) {
        cells &= cells - 1;
    }
    while (cells && !is_in_range((vec2){first.x + size * (63 - leading_zeros(cells)), first.y}, range)) {
        cells &= ~(UINT64_C(1) << (63 - leading_zeros(cells)));
    }
    return cells;
}

void fog_reveal(const fog_look *look, uint32_t across, uint32_t up, const fog_block *known, fog_gain *gain)
{
    const fog_grid *grid = look->grid;
    const fog_block *walled = &grid->walled[up * grid->blocks_across + across];
    uint64_t columns = bits_below(into_block(look->near_cells.end_column, across * FOG_BLOCK)) &
                       ~bits_below(into_block(look->near_cells.first_column, across * FOG_BLOCK));
    vec2 first = vec2_minus(fog_centre(grid, across * FOG_BLOCK, up * FOG_BLOCK), look->looking->at);
    uint32_t end_row = into_block(look->near_cells.end_row, up * FOG_BLOCK);
    uint64_t rows = 0;
    gain->met_unknown = false;
    for (uint32_t row = into_block(look->near_cells.first_row, up * FOG_BLOCK); row < end_row; row++) {
        uint64_t cells = columns & ~(known->rows[row] | walled->rows[row]);
        if (cells) {
            gain->met_unknown = true;
            vec2 start = {first.x, first.y + grid->cell_size * row};
            cells = cells_in_range(cells, start, grid->cell_size, look->looking->range);
            rows |= (uint64_t)(cells != 0) << row;
        }
        gain->cells.rows[row] = cells;
    }
    gain->first_row = rows ? trailing_zeros(rows) : 0;
    gain->end_row = rows ? 64 - leading_zeros(rows) : 0;
    gain->met_placed_wall = false;
    if (rows) {
        shadows_remove(look->obstacles, look->looking, first, grid->cell_size, gain);
    }
}

/* ---- Walls */

static uint8_t level_beside(const fog_grid *grid, const uint8_t *levels, uint32_t column, uint32_t row)
{
    uint8_t highest = 0;
    for (uint32_t y = row - (row > 0); y <= row + 1 && y < grid->rows; y++) {
        for (uint32_t x = column - (column > 0); x <= column + 1 && x < grid->columns; x++) {
            uint8_t level = levels[y * grid->columns + x];
            if (level > highest && !(*walled_word(grid, x, y) >> x % FOG_BLOCK & 1)) {
                highest = level;
            }
        }
    }
    return highest;
}

void fog_light_walls(const fog_grid *grid, uint8_t *levels)
{
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t first = 0; first < grid->columns; first += FOG_BLOCK) {
            for (uint64_t cells = *walled_word(grid, first, row); cells; cells &= cells - 1) {
                uint32_t column = first + trailing_zeros(cells);
                levels[row * grid->columns + column] = level_beside(grid, levels, column, row);
            }
        }
    }
}
