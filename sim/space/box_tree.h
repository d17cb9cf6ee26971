/* An index of boxes: a tree in which each node is the union of its four children. It is packed level by level into one
 * array, so it has no links. It is quick when neighbouring leaves are near each other, which box_tree_order() arranges.
 * A search finds the same leaves however they are arranged, but in another order. */
#ifndef SIM_SPACE_BOX_TREE_H
#define SIM_SPACE_BOX_TREE_H

#include "base/pool.h"
#include "base/sort.h"
#include "sim/space/aabb.h"

enum { BOX_TREE_LEVELS = 13 }; /* enough for 2^24 leaves */

typedef struct box_tree {
    aabb *nodes;                     /* the leaves come first */
    uint32_t start[BOX_TREE_LEVELS]; /* of each level in `nodes` */
    uint32_t leaves, top;            /* `top` is the level of the root */
} box_tree;

/* How many nodes a tree of so many leaves needs. */
uint32_t box_tree_size(uint32_t leaves);

/* Makes the tree over the first `leaves` of its `nodes`, which the caller has filled. */
void box_tree_build(box_tree *tree, uint32_t leaves);

/* Changes one leaf. */
void box_tree_set(box_tree *tree, uint32_t leaf, aabb box);

/* An entry for box_tree_order(), which stands for a box by its centre. */
static inline sortable box_tree_entry(const aabb *box, uint32_t at)
{
    return (sortable){(box->low.x + box->high.x) / 2, (box->low.y + box->high.y) / 2, at, 0};
}

/* Sorts entries along a space-filling curve. `spare` has room for `count`. */
void box_tree_order(sortable *entries, uint32_t count, sortable *spare);

/* What a search looks in: a box, and within it a band along a line. */
typedef struct probe {
    aabb box;
    vec2 from, across;  /* a point of the line, and a short vector at right angles to it, or zero for the whole box */
    int64_t half_width; /* times the length of `across` */
} probe;

static inline probe probe_in(aabb box)
{
    return (probe){box, {0, 0}, {0, 0}, 0};
}

/* Covers at least all that is within `reach` of a segment. */
probe probe_along(vec2 from, vec2 to, iron_fix reach);

static inline bool probe_meets(const probe *searched, const aabb *box)
{
    if (!aabb_overlaps(&searched->box, box)) {
        return false;
    }
    if (searched->half_width == 0) {
        return true;
    }
    int64_t left = (box->low.x - searched->from.x) * searched->across.x;
    int64_t right = (box->high.x - searched->from.x) * searched->across.x;
    int64_t bottom = (box->low.y - searched->from.y) * searched->across.y;
    int64_t top = (box->high.y - searched->from.y) * searched->across.y;
    return fix_min(left, right) + fix_min(bottom, top) <= searched->half_width &&
           fix_max(left, right) + fix_max(bottom, top) >= -searched->half_width;
}

/* Returns true to end the search. */
typedef bool leaf_visitor(void *context, uint32_t leaf);

/* Visits the leaves that the probe meets, lowest first. The visitor may shrink the probe. True if it ended the search.
 */
bool box_tree_search(const box_tree *tree, const probe *searched, leaf_visitor *visit, void *context);

/* False if the search would find nothing, at the cost of one test. */
static inline bool box_tree_may_meet(const box_tree *tree, const aabb *box)
{
    return tree->leaves > 0 && aabb_overlaps(&tree->nodes[tree->start[tree->top]], box);
}

enum { INDEX_CELLS = 256 }; /* a side */

/* A tree over a list of things that never change; and a coarse grid over its root, which answers for open ground. */
typedef struct box_index {
    box_tree tree;
    uint32_t *number_at_leaf; /* in the list */
    aabb extent;
    unsigned cell_shift; /* a cell is 2 to this power wide */
    uint8_t *cluttered;  /* a bit a cell: a box touches it, or the next to its right, above it, or both */
} box_index;

/* False if a search would find nothing. */
static inline bool box_index_may_meet(const box_index *index, const aabb *box)
{
    if (index->tree.leaves == 0 || !aabb_overlaps(&index->extent, box)) {
        return false;
    }
    if (((box->high.x - box->low.x) | (box->high.y - box->low.y)) >> index->cell_shift != 0) {
        return true;
    }
    size_t x = (size_t)(fix_max(0, box->low.x - index->extent.low.x) >> index->cell_shift);
    size_t y = (size_t)(fix_max(0, box->low.y - index->extent.low.y) >> index->cell_shift);
    return index->cluttered[(y * INDEX_CELLS + x) / 8] >> x % 8 & 1;
}

typedef aabb box_reader(const void *list, uint32_t number);

/* False without memory. */
bool box_index_make(box_index *index, pool *memory, const void *list, uint32_t count, box_reader *box_of);

#endif
