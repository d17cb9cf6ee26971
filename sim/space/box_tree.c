#include "sim/space/box_tree.h"

#include "base/invariant.h"

enum { CHILDREN = 4, CURVE_BITS = 28, ACROSS_BITS = 16, CELL_BITS = 8 };
_Static_assert(INDEX_CELLS == 1 << CELL_BITS, "the grid covers the whole extent");

/* Each level but the root's is padded with empty boxes, so that every node has all its children. */
static uint32_t padded(uint32_t count)
{
    return (count + CHILDREN - 1) / CHILDREN * CHILDREN;
}

uint32_t box_tree_size(uint32_t leaves)
{
    uint32_t size = 1;
    for (uint32_t count = leaves; count > 1; count = padded(count) / CHILDREN) {
        size += padded(count);
    }
    return size;
}

static void join_children(box_tree *tree, uint32_t level, uint32_t node)
{
    const aabb *child = &tree->nodes[tree->start[level - 1] + node * CHILDREN];
    tree->nodes[tree->start[level] + node] = aabb_union(aabb_union(child[0], child[1]), aabb_union(child[2], child[3]));
}

void box_tree_build(box_tree *tree, uint32_t leaves)
{
    tree->leaves = leaves;
    tree->top = 0;
    tree->start[0] = 0;
    for (uint32_t count = leaves; count > 1;) {
        INVARIANT(tree->top + 1 < BOX_TREE_LEVELS);
        uint32_t start = tree->start[tree->top];
        for (; count % CHILDREN != 0; count++) {
            tree->nodes[start + count] = aabb_empty();
        }
        tree->start[++tree->top] = start + count;
        count /= CHILDREN;
        for (uint32_t node = 0; node < count; node++) {
            join_children(tree, tree->top, node);
        }
    }
}

void box_tree_set(box_tree *tree, uint32_t leaf, aabb box)
{
    INVARIANT(leaf < tree->leaves);
    tree->nodes[leaf] = box;
    for (uint32_t level = 1, node = leaf / CHILDREN; level <= tree->top; level++, node /= CHILDREN) {
        join_children(tree, level, node);
    }
}

/* How far along Hilbert's curve a cell is. Each quadrant holds the whole curve, turned or mirrored. */
static int64_t curve_distance(uint32_t x, uint32_t y)
{
    int64_t distance = 0;
    for (int bit = CURVE_BITS - 1; bit >= 0; bit--) {
        uint32_t right = x >> bit & 1;
        uint32_t upper = y >> bit & 1;
        distance = distance * 4 + ((3 * right) ^ upper);
        if (!upper) {
            uint32_t old_x = x;
            x = right ? ~y : y;
            y = right ? ~old_x : old_x;
        }
    }
    return distance;
}

/* How many places a number must be shifted down to fit in `bits`. */
static unsigned excess_bits(uint64_t value, unsigned bits)
{
    return value >> bits ? 64 - bits - leading_zeros(value) : 0;
}

void box_tree_order(sortable *entries, uint32_t count, sortable *spare)
{
    aabb all = aabb_empty();
    for (uint32_t i = 0; i < count; i++) {
        all = aabb_union(all, aabb_around((vec2){entries[i].key, entries[i].value}, 0));
    }
    unsigned shift = excess_bits((uint64_t)fix_max(all.high.x - all.low.x, all.high.y - all.low.y), CURVE_BITS);
    for (uint32_t i = 0; i < count; i++) {
        entries[i].key = curve_distance((uint32_t)((entries[i].key - all.low.x) >> shift),
                                        (uint32_t)((entries[i].value - all.low.y) >> shift));
    }
    sort_by_key(entries, count, spare);
}

static void mark_cluttered(box_index *index, const aabb *box)
{
    vec2 origin = index->extent.low;
    int64_t first_x = fix_max(0, ((box->low.x - origin.x) >> index->cell_shift) - 1);
    int64_t last_x = (box->high.x - origin.x) >> index->cell_shift;
    int64_t first_y = fix_max(0, ((box->low.y - origin.y) >> index->cell_shift) - 1);
    for (int64_t y = first_y; y <= (box->high.y - origin.y) >> index->cell_shift; y++) {
        uint8_t *line = &index->cluttered[y * (INDEX_CELLS / 8)];
        for (int64_t x = first_x; x <= last_x; x = (x | 7) + 1) {
            unsigned to_end = (1U << fix_min(last_x - x + 1, 8)) - 1;
            line[x / 8] |= (uint8_t)(to_end << x % 8);
        }
    }
}

static void make_grid(box_index *index)
{
    const box_tree *tree = &index->tree;
    aabb extent = index->extent = tree->nodes[tree->start[tree->top]];
    index->cell_shift =
        excess_bits((uint64_t)((extent.high.x - extent.low.x) | (extent.high.y - extent.low.y)), CELL_BITS);
    for (uint32_t leaf = 0; leaf < tree->leaves; leaf++) {
        mark_cluttered(index, &tree->nodes[leaf]);
    }
}

bool box_index_make(box_index *index, pool *memory, const void *list, uint32_t count, box_reader *box_of)
{
    if (count == 0) {
        return true;
    }
    index->cluttered = pool_take(memory, INDEX_CELLS, INDEX_CELLS / 8);
    sortable *order = pool_take(memory, 2 * (size_t)count, sizeof *order);
    index->tree.nodes = pool_take(memory, box_tree_size(count), sizeof(aabb));
    index->number_at_leaf = pool_take(memory, count, sizeof(uint32_t));
    if (!order || !index->cluttered || !index->tree.nodes || !index->number_at_leaf) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        aabb box = box_of(list, i);
        order[i] = box_tree_entry(&box, i);
    }
    box_tree_order(order, count, order + count);
    for (uint32_t leaf = 0; leaf < count; leaf++) {
        index->number_at_leaf[leaf] = order[leaf].at;
        index->tree.nodes[leaf] = box_of(list, order[leaf].at);
    }
    box_tree_build(&index->tree, count);
    make_grid(index);
    return true;
}

probe probe_along(vec2 from, vec2 to, iron_fix reach)
{
    probe made = probe_in(aabb_grown(aabb_between(from, to), reach));
    uint64_t wide_by = fix_magnitude(to.x - from.x);
    uint64_t high_by = fix_magnitude(to.y - from.y);
    if (wide_by <= (uint64_t)reach || high_by <= (uint64_t)reach) {
        return made; /* the band would hardly be less than the box */
    }
    /* The direction is cut to a few bits, so that its products fit in 64. The band is widened by what that loses. */
    unsigned shift = excess_bits(wide_by | high_by, ACROSS_BITS);
    made.from = from;
    made.across =
        (vec2){fix_with_sign(high_by >> shift, to.y > from.y), fix_with_sign(wide_by >> shift, to.x < from.x)};
    iron_fix longer = fix_max(fix_abs(made.across.x), fix_abs(made.across.y));
    iron_fix shorter = fix_min(fix_abs(made.across.x), fix_abs(made.across.y));
    made.half_width = reach * (longer + shorter / 2 + 1) + (int64_t)(wide_by + high_by);
    return made;
}

typedef struct tree_search {
    const box_tree *tree;
    const probe *searched;
    leaf_visitor *visit;
    void *context;
} tree_search;

static bool search_children(const tree_search *search, uint32_t level, uint32_t first)
{
    const aabb *nodes = &search->tree->nodes[search->tree->start[level]];
    for (uint32_t node = first; node < first + CHILDREN; node++) {
        if (probe_meets(search->searched, &nodes[node]) &&
            (level == 0 ? search->visit(search->context, node) : search_children(search, level - 1, node * CHILDREN))) {
            return true;
        }
    }
    return false;
}

bool box_tree_search(const box_tree *tree, const probe *searched, leaf_visitor *visit, void *context)
{
    if (!box_tree_may_meet(tree, &searched->box)) {
        return false;
    }
    if (tree->top == 0) {
        return probe_meets(searched, tree->nodes) && visit(context, 0);
    }
    tree_search search = {tree, searched, visit, context};
    return search_children(&search, tree->top - 1, 0);
}
