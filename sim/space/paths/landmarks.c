#include "sim/space/paths/landmarks.h"

#include <string.h>

enum { MOST_COSTS = 1 << 23 };

#define BLOCKED 0
#define UNSEEN UINT32_MAX

/* Dijkstra's search. Cells reached by moves of one cost are reached in order, so a queue for each replaces the heap. */
typedef struct flood {
    int32_t width;
    uint32_t cells;
    uint32_t *cost; /* from the source, plus 1; or BLOCKED or UNSEEN */
    struct {
        uint32_t *at;
        uint32_t first, end;
    } queues[2];
    uint32_t furthest;
} flood;

static inline void reach(flood *water, unsigned queue, uint32_t at, uint32_t cost)
{
    if (cost < water->cost[at]) {
        water->cost[at] = cost;
        water->queues[queue].at[water->queues[queue].end++] = at;
    }
}

static void spread_from(flood *water, uint32_t at)
{
    uint32_t cost = water->cost[at];
    const uint32_t beside[] = {at + 1, at + (uint32_t)water->width, at - 1, at - (uint32_t)water->width, at + 1};
    UNROLLED
    for (unsigned i = 0; i < 4; i++) {
        reach(water, 0, beside[i], cost + COST_STRAIGHT);
        if (water->cost[beside[i]] != BLOCKED && water->cost[beside[i + 1]] != BLOCKED) {
            reach(water, 1, beside[i] + beside[i + 1] - at, cost + COST_DIAGONAL);
        }
    }
}

static uint32_t cost_at_front(const flood *water, unsigned queue)
{
    uint32_t first = water->queues[queue].first;
    return first < water->queues[queue].end ? water->cost[water->queues[queue].at[first]] : UNSEEN;
}

/* Returns a measure of how large the source's region is. */
static uint32_t flood_from(flood *water, uint32_t source)
{
    water->queues[0].first = water->queues[0].end = water->queues[1].first = water->queues[1].end = 0;
    reach(water, 0, source, 1);
    for (;;) {
        uint32_t straight = cost_at_front(water, 0);
        uint32_t diagonal = cost_at_front(water, 1);
        if (straight == UNSEEN && diagonal == UNSEEN) {
            return water->queues[0].end + water->queues[1].end;
        }
        unsigned queue = diagonal < straight;
        water->furthest = water->queues[queue].at[water->queues[queue].first++];
        spread_from(water, water->furthest);
    }
}

/* A cell at the far end of the largest region. */
static uint32_t first_landmark(flood *water)
{
    uint32_t largest = 0;
    uint32_t chosen = 0;
    for (uint32_t at = 0; at < water->cells; at++) {
        uint32_t size = water->cost[at] == UNSEEN ? flood_from(water, at) : 0;
        chosen = size > largest ? water->furthest : chosen;
        largest = size > largest ? size : largest;
    }
    return chosen;
}

/* Stores the costs from one landmark, and returns the cell that is now furthest from them all. */
static uint32_t add_landmark(landmarks *table, flood *water, uint32_t number, uint32_t source)
{
    for (uint32_t at = 0; at < water->cells; at++) {
        water->cost[at] = water->cost[at] == BLOCKED ? BLOCKED : UNSEEN;
    }
    flood_from(water, source);
    uint32_t furthest = 0;
    for (uint32_t at = 0; at < water->cells; at++) {
        if (water->cost[at] == BLOCKED || water->cost[at] == UNSEEN) {
            continue;
        }
        uint16_t *costs = table->costs + (size_t)at * table->count;
        uint16_t nearest = costs[number] = (uint16_t)fix_min(water->cost[at], UINT16_MAX);
        for (uint32_t i = 0; i < number; i++) {
            nearest = costs[i] < nearest ? costs[i] : nearest;
        }
        source = nearest > furthest ? at : source;
        furthest = nearest > furthest ? nearest : furthest;
    }
    return source;
}

bool landmarks_make(landmarks *made, pool *memory, const grid *tiles)
{
    int32_t width = tiles->frame.width;
    uint32_t cells = (uint32_t)width * (uint32_t)tiles->frame.height;
    *made = (landmarks){(uint32_t)fix_max(2, fix_min(MOST_COSTS / cells, MOST_LANDMARKS)), width, NULL};
    made->costs = pool_take(memory, (size_t)cells * made->count, sizeof *made->costs);
    uint32_t *scratch = made->costs ? memory_take(&memory->allocator, 3 * sizeof *scratch * cells) : NULL;
    if (!scratch) {
        memory->failed = true;
        return false;
    }
    flood water = {width, cells, scratch, {{scratch + cells, 0, 0}, {scratch + 2 * (size_t)cells, 0, 0}}, 0};
    for (cell at = {0, 0}; at.y < tiles->frame.height; at.y++) {
        for (at.x = 0; at.x < width; at.x++) {
            water.cost[at.y * width + at.x] = grid_blocked(tiles, at) ? BLOCKED : UNSEEN;
        }
    }
    uint32_t source = first_landmark(&water);
    for (uint32_t number = 0; source && number < made->count; number++) {
        source = add_landmark(made, &water, number, source);
    }
    memory_release(&memory->allocator, scratch);
    return true;
}
