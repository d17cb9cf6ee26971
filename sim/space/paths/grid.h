/* The map as a search sees it, for walkers of one radius: square cells, each open or blocked, one bit a cell.
 *
 * Walls are not grown by the radius, as that would need cells far finer than any gap. Instead a cell is blocked if the
 * edge of a wall goes through it, and a line is drawn across each gap that is too narrow for the walker. A point can
 * then go wherever the walker can, and nowhere else. So the cells decide only on which side of each wall a path goes,
 * and its exact shape comes from the walls themselves (band.h). */
#ifndef SIM_SPACE_PATHS_GRID_H
#define SIM_SPACE_PATHS_GRID_H

#include "sim/space/walls/walls.h"

typedef struct cell {
    int32_t x, y;
} cell;

/* Both corners belong to it. */
typedef struct cell_box {
    cell low, high;
} cell_box;

/* Where the cells lie. The outermost are always blocked, so that no scan needs to test for the end. */
typedef struct grid_frame {
    vec2 origin;           /* the low corner of the cell (1, 1) */
    iron_fix span;         /* 2^split cells are this long together */
    unsigned split;        /* so that cells can divide a tile of any size exactly */
    int32_t width, height; /* with the outermost cells */
} grid_frame;

/* A set bit is a blocked cell. The cells are kept twice, so that a scan along either axis reads 64 at a time. */
typedef struct grid {
    grid_frame frame;
    iron_fix radius;
    uint64_t *rows, *columns;
} grid;

/* Positions within a cell have this many bits. */
enum { CELL_BITS = 20 };

static inline int32_t words_for(int32_t cells)
{
    return (cells + 63) / 64;
}

/* In `rows`, and also in `columns`. */
static inline size_t frame_words(const grid_frame *frame)
{
    return (size_t)words_for(frame->width) * (size_t)words_for(frame->height) * 64;
}

static inline iron_fix frame_cell_size(const grid_frame *frame)
{
    return fix_max(1, frame->span >> frame->split);
}

bool frame_equals(const grid_frame *a, const grid_frame *b);

/* All but the outermost cells. */
cell_box frame_inside(const grid_frame *frame);
aabb frame_area(const grid_frame *frame, cell_box cells);

/* A point, in cells with CELL_BITS bits of fraction. */
vec2 frame_locate(const grid_frame *frame, vec2 at);

/* The nearest cell that is not one of the outermost. */
cell frame_cell_at(const grid_frame *frame, vec2 at);
vec2 frame_centre_of(const grid_frame *frame, cell of);

/* `word` is not 0. */
static inline int32_t highest_bit(uint64_t word)
{
    return 63 - (int32_t)leading_zeros(word);
}

static inline int32_t lowest_bit(uint64_t word)
{
    return (int32_t)trailing_zeros(word);
}

/* The first and last set bits of a line from `low` to `high`, or -1. */
int32_t bits_first(const uint64_t *line, int32_t low, int32_t high);
int32_t bits_last(const uint64_t *line, int32_t low, int32_t high);

static inline bool bit_at(const uint64_t *line, int32_t place)
{
    return line[(uint32_t)place / 64] >> ((uint32_t)place % 64) & 1;
}

static inline uint64_t *grid_row(const grid *cells, int32_t y)
{
    return cells->rows + (size_t)y * (size_t)words_for(cells->frame.width);
}

static inline bool grid_blocked(const grid *cells, cell at)
{
    return bit_at(grid_row(cells, at.y), at.x);
}

/* Whether the line between the centres of two cells touches no cell that is blocked. */
bool grid_is_clear(const grid *cells, cell from, cell to);

/* These write only `rows`. grid_finish() then brings `columns` up to date. */
void grid_clear(grid *cells);
void grid_block(grid *cells, cell_box box);
void grid_finish(grid *cells, cell_box changed);

/* Widens `box` to whole words, and makes the cells there those of `plain`, or open if that is NULL. */
void grid_reset(grid *cells, const grid *plain, cell_box *box);

#endif
