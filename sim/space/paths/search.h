/* A short way between two cells of a grid, by moves in eight directions that cut no corner.
 *
 * This is A* with jump points (Harabor and Grastien). Of the many ways that are equally short, it tries only those that
 * go diagonally first and then straight. Such a way needs to turn only just after it has passed a corner, so those
 * cells are the only nodes, and a scan for the next one reads a word of cells at a time. */
#ifndef SIM_SPACE_PATHS_SEARCH_H
#define SIM_SPACE_PATHS_SEARCH_H

#include "sim/space/paths/landmarks.h"

typedef struct search_node {
    uint16_t x, y;
    uint32_t cost, parent;
    uint32_t estimate : 30; /* of the cost from here to the goal */
    uint32_t heading : 2;   /* of the straight move that came here */
} search_node;

typedef struct search {
    search_node *nodes; /* the first is the start */
    uint32_t *table;    /* finds a node: its number plus 1, or 0 */
    uint64_t *open;     /* a heap */
    uint32_t room, table_bits;
    uint32_t node_count, open_count;

    const grid *cells;
    const landmarks *bounds; /* NULL for none */
    cell goal;
    uint16_t goal_costs[MOST_LANDMARKS];
    uint32_t last; /* the node of the goal, or of the place that seemed nearest to it */
    bool full;
} search;

enum {
    SEARCH_MOST_NODES = 1 << 21,
    SEARCH_COST_BITS = 3 /* its costs are those of landmarks.h with so many bits of fraction */
};

void search_lay_out(search *s, bump_allocator *memory, uint32_t room);

/* Once, before its first use. */
void search_init(search *s);

/* Both cells are open. */
void search_begin(search *s, const grid *cells, const landmarks *bounds, cell start, cell goal);

typedef enum search_outcome {
    SEARCH_FOUND,
    SEARCH_NO_WAY,
    SEARCH_FULL,  /* it ran out of nodes, so it has a way only to the place that seemed nearest */
    SEARCH_PAUSED /* it may be run again */
} search_outcome;

search_outcome search_run(search *s, uint32_t most_nodes);

static inline cell search_cell_of(const search_node *node)
{
    return (cell){node->x, node->y};
}

/* Where the way from a node's parent stops going diagonally and goes straight. */
cell search_elbow(const search *s, const search_node *node);

#endif
