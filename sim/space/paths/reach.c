#include "sim/space/paths/reach.h"

#include "base/compiler.h"

#include <string.h>

/* The runs of `open` that hold a bit of `seeds`. */
static uint64_t whole_runs(uint64_t seeds, uint64_t open)
{
    seeds |= ((open + seeds) ^ open) & open; /* a carry goes up to the end of its run */
    UNROLLED
    for (unsigned places = 1; places < 64; places *= 2) {
        seeds |= open & seeds >> places;
        open &= open >> places;
    }
    return seeds;
}

typedef struct flood {
    const uint64_t *blocked;
    uint64_t *reached;
    const flood_queue *queue;
    uint32_t waiting;
} flood;

static inline void wet(flood *water, size_t word, uint64_t bits)
{
    bits &= ~(water->blocked[word] | water->reached[word]);
    if (bits) {
        water->reached[word] |= bits;
        if (!water->queue->is_waiting[word]) {
            water->queue->is_waiting[word] = true;
            water->queue->words[water->waiting++] = (uint32_t)word;
        }
    }
}

void reach_flood(reach *found, const grid *cells, cell from, const flood_queue *queue)
{
    size_t across = (size_t)words_for(cells->frame.width);
    size_t words = across * (size_t)cells->frame.height;
    found->frame = cells->frame;
    memset(found->rows, 0, words * sizeof *found->rows);
    memset(queue->is_waiting, 0, words * sizeof *queue->is_waiting);
    flood water = {cells->rows, found->rows, queue, 0};
    wet(&water, (size_t)from.y * across + (size_t)from.x / 64, UINT64_C(1) << (from.x % 64));
    while (water.waiting > 0) {
        size_t word = queue->words[--water.waiting];
        uint64_t bits = found->rows[word] = whole_runs(found->rows[word], ~cells->rows[word]);
        queue->is_waiting[word] = false;
        wet(&water, word - 1, bits << 63);
        wet(&water, word + 1, bits >> 63);
        wet(&water, word - across, bits);
        wet(&water, word + across, bits);
    }
}

cell_box reach_box(const reach *cells)
{
    int32_t right = cells->frame.width - 1;
    cell_box box = {{right, cells->frame.height}, {0, 0}};
    for (int32_t y = 0; y < cells->frame.height; y++) {
        int32_t first = bits_first(reach_row(cells, y), 0, right);
        if (first >= 0) {
            box.low = (cell){(int32_t)fix_min(box.low.x, first), (int32_t)fix_min(box.low.y, y)};
            box.high = (cell){(int32_t)fix_max(box.high.x, bits_last(reach_row(cells, y), 0, right)), y};
        }
    }
    return box;
}

static int64_t squared_distance(cell a, cell b)
{
    return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.y - b.y) * (a.y - b.y);
}

bool reach_nearest(const reach *cells, cell goal, int32_t least, cell *found)
{
    const cell preferred = *found;
    const unsigned tie_bits = 28;
    int64_t best = INT64_MAX;
    for (int32_t turn = 0; turn < 2 * cells->frame.height; turn++) {
        int64_t rows = (turn + 1) / 2;
        int32_t y = goal.y + (int32_t)(turn % 2 ? rows : -rows);
        if (rows * rows > best >> tie_bits) {
            break;
        }
        if (y < 0 || y >= cells->frame.height) {
            continue;
        }
        int32_t skipped = rows < least ? (int32_t)root_floor((uint64_t)((int64_t)least * least - rows * rows)) : 0;
        const int32_t either[] = {bits_last(reach_row(cells, y), 0, goal.x - skipped),
                                  bits_first(reach_row(cells, y), goal.x + skipped, cells->frame.width - 1)};
        for (unsigned side = 0; side < 2; side++) {
            cell at = {either[side], y};
            int64_t score = squared_distance(at, goal) << tie_bits | squared_distance(at, preferred);
            if (at.x >= 0 && score < best) {
                best = score;
                *found = at;
            }
        }
    }
    return best != INT64_MAX;
}
