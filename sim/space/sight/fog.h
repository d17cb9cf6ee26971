/* Fog: which cells of a grid an eye sees. It sees a cell if the cell's centre is in range and walls_visible() from it.
 * A cell whose centre is in a permanent wall is never seen in that way: see fog_light_walls().
 *
 * The grid is cut into blocks of 64 by 64 cells, so that a row of a block is one word. An eye looks only for the cells
 * that its team does not know yet, which in a crowd or on explored ground are few. shadows.h takes away those that
 * walls hide. */
#ifndef SIM_SPACE_SIGHT_FOG_H
#define SIM_SPACE_SIGHT_FOG_H

#include "sim/space/sight/eyes.h"

enum { FOG_BLOCK = 64, MAX_FOG_SIDE = 1024 };

/* Column c of row r is bit c of word r. */
typedef struct fog_block {
    uint64_t rows[FOG_BLOCK];
} fog_block;

/* Columns and rows, each from its first up to but not including its end. */
typedef struct cell_box {
    uint32_t first_column, end_column, first_row, end_row;
} cell_box;

typedef struct fog_grid {
    vec2 corner; /* where the first cell starts */
    iron_fix cell_size;
    uint32_t columns, rows; /* 0 without fog */
    uint32_t blocks_across, blocks;
    fog_block
        *walled; /* by block, row after row: the cells whose centre is in or on a permanent wall that blocks sight */
} fog_grid;

/* How many cells it takes to cover a length. */
static inline int64_t fog_cells_along(iron_fix length, iron_fix cell_size)
{
    return fix_max(1, (length + cell_size - 1) / cell_size);
}

/* A grid that covers the box, in at most MAX_FOG_SIDE cells a side. False without memory. Then mark each row's walls.
 */
bool fog_grid_make(fog_grid *grid, pool *memory, aabb covered, iron_fix cell_size);
void fog_mark_walls(fog_grid *grid, const wall_map *map, uint32_t row);

/* Of the cell in column x and row y. */
static inline vec2 fog_centre(const fog_grid *grid, uint32_t x, uint32_t y)
{
    iron_fix half = grid->cell_size / 2;
    return (vec2){grid->corner.x + grid->cell_size * x + half, grid->corner.y + grid->cell_size * y + half};
}

/* The cells whose centres are within the eye's range along both axes. There may be none. */
cell_box fog_cells_near(const fog_grid *grid, const eye *looking);

/* The columns and rows of the blocks that hold those cells. */
static inline cell_box fog_blocks_of(cell_box cells)
{
    return (cell_box){cells.first_column / FOG_BLOCK, (cells.end_column + FOG_BLOCK - 1) / FOG_BLOCK,
                      cells.first_row / FOG_BLOCK, (cells.end_row + FOG_BLOCK - 1) / FOG_BLOCK};
}

/* What an eye adds to one block. Only the rows from `first_row` up to `end_row` of `cells` mean anything. */
typedef struct fog_gain {
    fog_block cells;
    uint32_t first_row, end_row;
    bool met_placed_wall; /* so it might see more from the same place, when that wall has gone */
    bool met_unknown;     /* among the near cells, whether in range or not */
} fog_gain;

typedef struct fog_look {
    const fog_grid *grid;
    const walls *obstacles;
    const eye *looking;
    cell_box near_cells; /* from fog_cells_near(), or more */
} fog_look;

/* The cells that the eye sees in the block at that column and row of blocks, and that are not `known`. */
void fog_reveal(const fog_look *look, uint32_t across, uint32_t up, const fog_block *known, fog_gain *gain);

/* `levels` has a byte for each cell, row after row. Gives each walled cell the highest level among its eight neighbours
 * that are not walled, so that the face of a wall is lit with the ground before it. */
void fog_light_walls(const fog_grid *grid, uint8_t *levels);

#endif
