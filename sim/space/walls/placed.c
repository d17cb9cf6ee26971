/* The walls placed in play. A new one takes the next spare leaf of the index, and one that moves keeps its leaf. Both
 * make searches slower, so the index is put in order again when it is full, and by walls_tidy(). */
#include "sim/space/walls/walls.h"

#include "base/invariant.h"

#include <string.h>

#define NO_LEAF UINT32_MAX

/* With the spare ones, for so many walls. */
static uint32_t leaves_for(uint32_t count)
{
    return count + count / 4 + 4;
}

void walls_lay_out(walls *all, const wall_map *map, bump_allocator *memory, uint32_t capacity, uint32_t most_corners)
{
    *all = (walls){.map = map};
    if (capacity == 0) {
        return;
    }
    placed_walls *placed = &all->placed;
    placed->capacity = capacity;
    placed->most_corners = most_corners;
    placed->at = bump_take(memory, capacity, sizeof(wall));
    placed->corners = bump_take(memory, (uint64_t)capacity * most_corners, sizeof(vec2));
    placed->index.nodes = bump_take(memory, box_tree_size(leaves_for(capacity)), sizeof(aabb));
    placed->leaf_of = bump_take(memory, capacity, sizeof(uint32_t));
    placed->number_at_leaf = bump_take(memory, leaves_for(capacity), sizeof(uint32_t));
    placed->sorting = bump_take(memory, 2 * (uint64_t)capacity, sizeof(sortable));
}

void walls_remove_all(walls *all)
{
    placed_walls *placed = &all->placed;
    if (placed->capacity > 0) {
        memset(placed->leaf_of, 0xff, placed->capacity * sizeof(uint32_t));
    }
    placed->count = placed->leaves_used = placed->additions = placed->moves = placed->index.leaves = 0;
    placed->digest = 0;
}

const wall *walls_placed(const walls *all, uint32_t number)
{
    return number < all->placed.capacity && all->placed.leaf_of[number] != NO_LEAF ? &all->placed.at[number] : NULL;
}

static void put_in_order(placed_walls *placed)
{
    uint32_t count = 0;
    for (uint32_t leaf = 0; leaf < placed->leaves_used; leaf++) {
        uint32_t number = placed->number_at_leaf[leaf];
        if (placed->leaf_of[number] == leaf) {
            placed->sorting[count++] = box_tree_entry(&placed->at[number].box, number);
        }
    }
    INVARIANT(count == placed->count);
    box_tree_order(placed->sorting, count, placed->sorting + count);
    for (uint32_t leaf = 0; leaf < count; leaf++) {
        uint32_t number = placed->sorting[leaf].at;
        placed->leaf_of[number] = leaf;
        placed->number_at_leaf[leaf] = number;
        placed->index.nodes[leaf] = placed->at[number].box;
    }
    for (uint32_t leaf = count; leaf < leaves_for(count); leaf++) {
        placed->index.nodes[leaf] = aabb_empty();
    }
    box_tree_build(&placed->index, leaves_for(count));
    placed->leaves_used = count;
    placed->additions = placed->moves = 0;
}

void walls_tidy(walls *all)
{
    if (all->placed.additions > 16 || all->placed.moves > 16 * all->placed.index.leaves) {
        put_in_order(&all->placed);
    }
}

static uint64_t digest_share(const wall *shape)
{
    return shape->blocks & BLOCKS_WALK ? wall_digest(shape) : 0;
}

void walls_place(walls *all, uint32_t number, int32_t unit, const outline *shape, vec2 at, iron_fix facing)
{
    placed_walls *placed = &all->placed;
    INVARIANT(number < placed->capacity && unit != 0 && outline_corners(shape) <= placed->most_corners);
    bool added = placed->leaf_of[number] == NO_LEAF;
    if (added && placed->leaves_used == placed->index.leaves) {
        put_in_order(placed);
    }
    wall *kept = &placed->at[number];
    if (added) {
        placed->number_at_leaf[placed->leaves_used] = number;
        placed->leaf_of[number] = placed->leaves_used++;
        placed->count++;
        placed->additions++;
    } else {
        placed->moves++;
        placed->digest -= digest_share(kept);
    }
    *kept = wall_of(shape, at, facing, &placed->corners[(size_t)number * placed->most_corners]);
    kept->unit = unit;
    placed->digest += digest_share(kept);
    box_tree_set(&placed->index, placed->leaf_of[number], kept->box);
}

void walls_remove(walls *all, uint32_t number)
{
    placed_walls *placed = &all->placed;
    const wall *removed = walls_placed(all, number);
    if (removed) {
        placed->digest -= digest_share(removed);
        box_tree_set(&placed->index, placed->leaf_of[number], aabb_empty());
        placed->leaf_of[number] = NO_LEAF;
        placed->count--;
    }
}
