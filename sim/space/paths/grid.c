#include "sim/space/paths/grid.h"

#include "base/compiler.h"

#include <string.h>

bool frame_equals(const grid_frame *a, const grid_frame *b)
{
    return a->origin.x == b->origin.x && a->origin.y == b->origin.y && a->span == b->span && a->split == b->split &&
           a->width == b->width && a->height == b->height;
}

cell_box frame_inside(const grid_frame *frame)
{
    return (cell_box){{1, 1}, {frame->width - 2, frame->height - 2}};
}

/* How far from the origin so many half cells reach. */
static iron_fix half_cells(const grid_frame *frame, int64_t count)
{
    return count < 0 ? -((-count * frame->span) >> (frame->split + 1)) : (count * frame->span) >> (frame->split + 1);
}

aabb frame_area(const grid_frame *frame, cell_box cells)
{
    vec2 origin = frame->origin;
    return (aabb){
        {origin.x + half_cells(frame, 2 * cells.low.x - 2), origin.y + half_cells(frame, 2 * cells.low.y - 2)},
        {origin.x + half_cells(frame, 2 * cells.high.x), origin.y + half_cells(frame, 2 * cells.high.y)}};
}

vec2 frame_centre_of(const grid_frame *frame, cell of)
{
    return (vec2){frame->origin.x + half_cells(frame, 2 * of.x - 1), frame->origin.y + half_cells(frame, 2 * of.y - 1)};
}

static int64_t locate(const grid_frame *frame, iron_fix from_origin)
{
    const int64_t furthest = INT64_C(1) << 60;
    int64_t place = fix_muldiv(from_origin, INT64_C(1) << (CELL_BITS + frame->split), frame->span);
    return fix_max(-furthest, fix_min(place, furthest)) + (1 << CELL_BITS);
}

vec2 frame_locate(const grid_frame *frame, vec2 at)
{
    return (vec2){locate(frame, at.x - frame->origin.x), locate(frame, at.y - frame->origin.y)};
}

static int32_t inner_cell(const grid_frame *frame, iron_fix from_origin, int32_t cells)
{
    return (int32_t)fix_max(1, fix_min(from_origin * (1 << frame->split) / frame->span + 1, cells - 2));
}

cell frame_cell_at(const grid_frame *frame, vec2 at)
{
    return (cell){inner_cell(frame, at.x - frame->origin.x, frame->width),
                  inner_cell(frame, at.y - frame->origin.y, frame->height)};
}

/* The bits of one word of a line that are from `low` to `high`. */
static uint64_t bits_within(int32_t word, int32_t low, int32_t high)
{
    uint64_t from_low = word == low / 64 ? UINT64_MAX << (low % 64) : UINT64_MAX;
    return word == high / 64 ? from_low & UINT64_MAX >> (63 - high % 64) : from_low;
}

int32_t bits_first(const uint64_t *line, int32_t low, int32_t high)
{
    for (int32_t word = low / 64; low <= high && word <= high / 64; word++) {
        uint64_t bits = line[word] & bits_within(word, low, high);
        if (bits) {
            return word * 64 + lowest_bit(bits);
        }
    }
    return -1;
}

int32_t bits_last(const uint64_t *line, int32_t low, int32_t high)
{
    for (int32_t word = high / 64; low <= high && word >= low / 64; word--) {
        uint64_t bits = line[word] & bits_within(word, low, high);
        if (bits) {
            return word * 64 + highest_bit(bits);
        }
    }
    return -1;
}

/* Along lines of `words` each. The y of a cell is its line, and the line goes further along x than along y. */
static bool is_clear_along(const uint64_t *lines, ptrdiff_t words, cell from, cell to)
{
    if (from.x > to.x) {
        return is_clear_along(lines, words, to, from);
    }
    int32_t count = to.y > from.y ? to.y - from.y : from.y - to.y;
    const uint64_t *line = lines + from.y * words;
    /* With 32 bits of fraction. `doubt` is more than rounding adds up to. */
    const int64_t doubt = INT64_C(1) << 16;
    int64_t enters = ((int64_t)from.x << 32) + (INT64_C(1) << 31);
    int64_t slope = count ? ((int64_t)(to.x - from.x) << 32) / count : 0;
    int64_t leaves = enters + slope / 2;
    for (; count > 0; count--, line += to.y > from.y ? words : -words, enters = leaves, leaves += slope) {
        if (bits_first(line, (int32_t)((enters - doubt) >> 32), (int32_t)((leaves + doubt) >> 32)) >= 0) {
            return false;
        }
    }
    return bits_first(line, (int32_t)((enters - doubt) >> 32), to.x) < 0;
}

bool grid_is_clear(const grid *cells, cell from, cell to)
{
    if (fix_abs(to.x - from.x) >= fix_abs(to.y - from.y)) {
        return is_clear_along(cells->rows, words_for(cells->frame.width), from, to);
    }
    return is_clear_along(cells->columns, words_for(cells->frame.height), (cell){from.y, from.x}, (cell){to.y, to.x});
}

void grid_block(grid *cells, cell_box box)
{
    for (int32_t y = box.low.y; y <= box.high.y && box.low.x <= box.high.x; y++) {
        uint64_t *row = grid_row(cells, y);
        for (int32_t word = box.low.x / 64; word <= box.high.x / 64; word++) {
            row[word] |= bits_within(word, box.low.x, box.high.x);
        }
    }
}

static void block_outermost(grid *cells, int32_t low_y, int32_t high_y)
{
    int32_t right = cells->frame.width - 1;
    int32_t top = cells->frame.height - 1;
    int32_t last_word = right / 64;
    for (int32_t y = low_y; y <= high_y; y++) {
        grid_row(cells, y)[0] |= 1;
        grid_row(cells, y)[last_word] |= UINT64_MAX << (right % 64);
    }
    grid_block(cells, (cell_box){{0, 0}, {right, 0}});
    grid_block(cells, (cell_box){{0, top}, {right, top}});
}

void grid_clear(grid *cells)
{
    memset(cells->rows, 0, frame_words(&cells->frame) * sizeof *cells->rows);
    block_outermost(cells, 0, cells->frame.height - 1);
}

void grid_reset(grid *cells, const grid *plain, cell_box *box)
{
    int32_t first = box->low.x / 64;
    int32_t last = box->high.x / 64;
    for (int32_t y = box->low.y; y <= box->high.y; y++) {
        for (int32_t word = first; word <= last; word++) {
            grid_row(cells, y)[word] = plain ? grid_row(plain, y)[word] : 0;
        }
    }
    block_outermost(cells, box->low.y, box->high.y);
    box->low.x = first * 64;
    box->high.x = (int32_t)fix_min(last * 64 + 63, cells->frame.width - 1);
}

/* Mirrors a square of bits in its diagonal, by swapping two quarters of it, then two of each quarter, and so on. */
static void transpose(uint64_t square[64])
{
    uint64_t mask = UINT32_MAX;
    UNROLLED
    for (unsigned side = 32; side > 0; side /= 2) {
        for (unsigned first = 0; first < 64; first += 2 * side) {
            for (unsigned i = first; i < first + side; i++) {
                uint64_t differing = (square[i] >> side ^ square[i + side]) & mask;
                square[i] ^= differing << side;
                square[i + side] ^= differing;
            }
        }
        mask ^= mask << (side / 2);
    }
}

void grid_finish(grid *cells, cell_box changed)
{
    size_t across = (size_t)words_for(cells->frame.width);
    size_t up = (size_t)words_for(cells->frame.height);
    for (size_t y = (size_t)changed.low.y / 64; y <= (size_t)changed.high.y / 64; y++) {
        for (size_t x = (size_t)changed.low.x / 64; x <= (size_t)changed.high.x / 64; x++) {
            uint64_t square[64];
            uint64_t any = 0;
            for (size_t i = 0; i < 64; i++) {
                square[i] = cells->rows[(y * 64 + i) * across + x];
                any |= square[i];
            }
            if (any) {
                transpose(square);
            }
            for (size_t i = 0; i < 64; i++) {
                cells->columns[(x * 64 + i) * up + y] = square[i];
            }
        }
    }
}
