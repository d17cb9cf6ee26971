#include "sim/space/paths/search.h"

#include "base/compiler.h"

#include <string.h>

/* An entry of the heap is a total cost, then the estimate that is part of it, then a node. So of two ways that seem
 * equally short, the one that has come further is tried first. */
enum { NODE_BITS = 21, ESTIMATE_BITS = 16, TOTAL_BITS = 64 - NODE_BITS - ESTIMATE_BITS };

static const cell headings[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

void search_lay_out(search *s, bump_allocator *memory, uint32_t room)
{
    *s = (search){.room = room, .table_bits = (uint32_t)highest_bit(room + room / 2) + 1};
    s->nodes = bump_take(memory, room, sizeof *s->nodes);
    s->open = bump_take(memory, room, sizeof *s->open);
    s->table = bump_take(memory, UINT64_C(1) << s->table_bits, sizeof *s->table);
}

void search_init(search *s)
{
    memset(s->table, 0, sizeof *s->table << s->table_bits);
    s->node_count = 0;
}

/* ---- Nodes */

/* A cell has a node for each heading that reaches it, so that no cost can hide a way that only one of them goes on to.
 */
static inline uint32_t *table_entry(const search *s, cell at, unsigned heading)
{
    uint32_t place = (uint32_t)(((uint32_t)at.y << 16 | (uint32_t)at.x) * UINT32_C(2654435769)) >> (32 - s->table_bits);
    for (;; place = (place + 1) & ((UINT32_C(1) << s->table_bits) - 1)) {
        uint32_t entry = s->table[place];
        if (entry == 0 || (s->nodes[entry - 1].x == at.x && s->nodes[entry - 1].y == at.y &&
                           s->nodes[entry - 1].heading == heading)) {
            return &s->table[place];
        }
    }
}

static inline uint32_t apart(int32_t a, int32_t b)
{
    return (uint32_t)(a < b ? b - a : a - b);
}

/* A leg that is partly diagonal and partly straight will be pulled shorter than those moves are. A small discount for
 * that settles ties the right way. The true length would be no better, and would blunt the landmarks. */
static inline uint32_t cost_in_the_open(cell a, cell b)
{
    uint32_t x = apart(a.x, b.x);
    uint32_t y = apart(a.y, b.y);
    uint32_t diagonal = x < y ? x : y;
    uint32_t straight = x + y - 2 * diagonal;
    uint32_t discount = diagonal < straight ? diagonal : straight;
    return ((straight * COST_STRAIGHT + diagonal * COST_DIAGONAL) << SEARCH_COST_BITS) - discount;
}

static uint32_t estimate_from(const search *s, cell at)
{
    uint32_t least = 0;
    if (s->bounds) {
        const uint16_t *costs = landmarks_at(s->bounds, at, s->cells->frame.split);
        for (uint32_t i = 0; i < s->bounds->count; i++) {
            uint32_t difference = apart(costs[i], s->goal_costs[i]);
            least = difference > least ? difference : least;
        }
        least <<= s->cells->frame.split + SEARCH_COST_BITS;
    }
    uint32_t direct = cost_in_the_open(at, s->goal);
    return direct > least ? direct : least;
}

static inline uint64_t open_entry(const search *s, uint32_t number)
{
    const search_node *node = &s->nodes[number];
    uint64_t total = (uint64_t)fix_min((int64_t)node->cost + node->estimate, (1 << TOTAL_BITS) - 1);
    uint64_t estimate = (uint64_t)fix_min(node->estimate, (1 << ESTIMATE_BITS) - 1);
    return (total << ESTIMATE_BITS | estimate) << NODE_BITS | number;
}

static inline void open_rise(search *s, uint32_t place, uint64_t entry)
{
    for (; place > 0 && s->open[(place - 1) / 2] > entry; place = (place - 1) / 2) {
        s->open[place] = s->open[(place - 1) / 2];
    }
    s->open[place] = entry;
}

static uint64_t open_take(search *s)
{
    uint64_t top = s->open[0];
    uint32_t count = --s->open_count;
    uint32_t place = 0;
    for (uint32_t child = 1; child < count; child = 2 * place + 1) {
        child += s->open[child + 1] < s->open[child];
        s->open[place] = s->open[child];
        place = child;
    }
    open_rise(s, place, s->open[count]);
    return top;
}

static void reach(search *s, uint32_t parent, cell at, unsigned heading)
{
    uint32_t cost = s->nodes[parent].cost + cost_in_the_open(search_cell_of(&s->nodes[parent]), at);
    uint32_t *entry = table_entry(s, at, heading);
    if (*entry && s->nodes[*entry - 1].cost <= cost) {
        return;
    }
    if (s->node_count == s->room || s->open_count == s->room) {
        s->full = true;
        return;
    }
    uint32_t estimate = *entry ? s->nodes[*entry - 1].estimate : estimate_from(s, at);
    *entry = *entry ? *entry : ++s->node_count;
    s->nodes[*entry - 1] =
        (search_node){(uint16_t)at.x, (uint16_t)at.y, cost, parent, estimate & 0x3FFFFFFF, heading & 3};
    open_rise(s, s->open_count++, open_entry(s, *entry - 1));
}

/* ---- Scans. Each gives the first cell after `from` that is blocked, or beside which a wall has just ended. */

static ALWAYS_INLINE int32_t scan_up(const uint64_t *line, ptrdiff_t words, int32_t from)
{
    const uint64_t *word = line + (uint32_t)from / 64;
    uint64_t wanted = UINT64_MAX << 1 << ((uint32_t)from % 64);
    for (uint64_t left_before = 0, right_before = 0;; word++, wanted = UINT64_MAX) {
        uint64_t left = word[-words];
        uint64_t right = word[words];
        uint64_t stops =
            (*word | (~left & (left << 1 | left_before)) | (~right & (right << 1 | right_before))) & wanted;
        if (stops) {
            return (int32_t)(word - line) * 64 + lowest_bit(stops);
        }
        left_before = left >> 63;
        right_before = right >> 63;
    }
}

static ALWAYS_INLINE int32_t scan_down(const uint64_t *line, ptrdiff_t words, int32_t from)
{
    const uint64_t *word = line + (uint32_t)from / 64;
    uint64_t wanted = (UINT64_C(1) << ((uint32_t)from % 64)) - 1;
    for (uint64_t left_before = 0, right_before = 0;; word--, wanted = UINT64_MAX) {
        uint64_t left = word[-words];
        uint64_t right = word[words];
        uint64_t stops =
            (*word | (~left & (left >> 1 | left_before)) | (~right & (right >> 1 | right_before))) & wanted;
        if (stops) {
            return (int32_t)(word - line) * 64 + highest_bit(stops);
        }
        left_before = left << 63;
        right_before = right << 63;
    }
}

/* `line` is the row or the column that `from` is in. */
static ALWAYS_INLINE void jump_along(search *s, uint32_t parent, const uint64_t *line, ptrdiff_t words, cell from,
                                     unsigned heading)
{
    bool in_row = heading % 2 == 0;
    bool up = heading < 2;
    int32_t start = in_row ? from.x : from.y;
    int32_t stop = up ? scan_up(line, words, start) : scan_down(line, words, start);
    int32_t goal = in_row ? s->goal.x : s->goal.y;
    if ((in_row ? from.y == s->goal.y : from.x == s->goal.x) &&
        (up ? start < goal && goal <= stop : stop <= goal && goal < start)) {
        reach(s, parent, s->goal, heading);
    } else if (!bit_at(line, stop)) {
        reach(s, parent, in_row ? (cell){stop, from.y} : (cell){from.x, stop}, heading);
    }
}

static void jump_straight(search *s, uint32_t parent, cell from, unsigned heading)
{
    ptrdiff_t words = words_for(heading % 2 ? s->cells->frame.height : s->cells->frame.width);
    const uint64_t *line = heading % 2 ? s->cells->columns + from.x * words : s->cells->rows + from.y * words;
    jump_along(s, parent, line, words, from, heading);
}

static ALWAYS_INLINE void jump_between(search *s, uint32_t parent, cell at, unsigned across, unsigned up)
{
    cell way = {headings[across].x, headings[up].y};
    ptrdiff_t row_words = words_for(s->cells->frame.width);
    ptrdiff_t column_words = words_for(s->cells->frame.height);
    const uint64_t *row = s->cells->rows + at.y * row_words;
    const uint64_t *column = s->cells->columns + at.x * column_words;
    while (!bit_at(row, at.x + way.x)) {
        row += way.y * row_words;
        column += way.x * column_words;
        if (bit_at(row, at.x) || bit_at(row, at.x + way.x)) {
            return;
        }
        at = (cell){at.x + way.x, at.y + way.y};
        if (at.x == s->goal.x && at.y == s->goal.y) {
            reach(s, parent, at, 0);
            return;
        }
        jump_along(s, parent, row, row_words, at, across);
        jump_along(s, parent, column, column_words, at, up);
    }
}

/* Between a heading and the next one to its left. Each direction gets a loop of its own, with no branches on it. */
static void jump_diagonally(search *s, uint32_t parent, cell from, unsigned heading)
{
    switch (heading) {
    case 0:
        jump_between(s, parent, from, 0, 1);
        break;
    case 1:
        jump_between(s, parent, from, 2, 1);
        break;
    case 2:
        jump_between(s, parent, from, 2, 3);
        break;
    default:
        jump_between(s, parent, from, 0, 3);
    }
}

static void expand(search *s, uint32_t number)
{
    cell at = search_cell_of(&s->nodes[number]);
    unsigned heading = s->nodes[number].heading;
    cell behind = {at.x - headings[heading].x, at.y - headings[heading].y};
    jump_straight(s, number, at, heading);
    for (unsigned turn = 1; turn < 4; turn += 2) {
        unsigned aside = (heading + turn) % 4;
        if (grid_blocked(s->cells, (cell){behind.x + headings[aside].x, behind.y + headings[aside].y})) {
            jump_straight(s, number, at, aside);
            jump_diagonally(s, number, at, turn == 1 ? heading : aside);
        }
    }
}

void search_begin(search *s, const grid *cells, const landmarks *bounds, cell start, cell goal)
{
    /* Newest first, so that each is still found past those that were in its way. */
    while (s->node_count > 0) {
        const search_node *node = &s->nodes[--s->node_count];
        *table_entry(s, search_cell_of(node), node->heading) = 0;
    }
    s->cells = cells;
    s->bounds = bounds;
    s->goal = goal;
    s->open_count = s->last = 0;
    s->full = false;
    if (bounds) {
        memcpy(s->goal_costs, landmarks_at(bounds, goal, cells->frame.split), bounds->count * sizeof *s->goal_costs);
    }
    s->nodes[0] = (search_node){(uint16_t)start.x, (uint16_t)start.y, 0, 0, estimate_from(s, start) & 0x3FFFFFFF, 0};
    *table_entry(s, start, 0) = s->node_count = 1;
    for (unsigned heading = 0; heading < 4 && s->nodes[0].estimate > 0; heading++) {
        jump_straight(s, 0, start, heading);
        jump_diagonally(s, 0, start, heading);
    }
}

search_outcome search_run(search *s, uint32_t most_nodes)
{
    while (s->nodes[s->last].estimate > 0) {
        if (s->full || s->open_count == 0 || s->node_count > most_nodes) {
            return s->full ? SEARCH_FULL : s->open_count == 0 ? SEARCH_NO_WAY : SEARCH_PAUSED;
        }
        uint64_t entry = open_take(s);
        uint32_t number = (uint32_t)entry & (SEARCH_MOST_NODES - 1);
        /* A node that was reached again by a shorter way has left its old entry behind. */
        if (entry != open_entry(s, number)) {
            continue;
        }
        s->last = s->nodes[number].estimate < s->nodes[s->last].estimate ? number : s->last;
        if (s->nodes[number].estimate > 0) {
            expand(s, number);
        }
    }
    return SEARCH_FOUND;
}

cell search_elbow(const search *s, const search_node *node)
{
    const search_node *parent = &s->nodes[node->parent];
    int32_t steps = (int32_t)fix_min(apart(node->x, parent->x), apart(node->y, parent->y));
    return (cell){parent->x + (node->x > parent->x ? steps : -steps),
                  parent->y + (node->y > parent->y ? steps : -steps)};
}
