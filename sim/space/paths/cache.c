#include "sim/space/paths/cache.h"

#include "base/invariant.h"
#include "sim/space/paths/draw.h"
#include "sim/space/paths/frames.h"

#include <string.h>

/* One for each radius and one to spare, or four windows. On the largest maps, fewer. */
static uint32_t grids_to_cache(const path_atlas *atlas, uint32_t placed, size_t words)
{
    const size_t most_words = 1 << 21;
    grid_frame frame;
    bool has_windows = !frame_of_tiles(atlas->map, &frame) && atlas->grids.count < atlas->radii;
    uint32_t wanted = 1 + atlas->radii - (placed ? 0 : atlas->grids.count);
    wanted = (uint32_t)fix_min(fix_max(wanted, has_windows ? 4 : 1), MOST_CACHED_GRIDS);
    return (uint32_t)fix_max(1, fix_min(wanted, (int64_t)(most_words / (2 * words))));
}

void cache_lay_out(grid_cache *cache, bump_allocator *memory, const path_atlas *atlas, uint32_t placed)
{
    size_t words = frames_most_words(atlas->map);
    *cache = (grid_cache){.atlas = atlas, .capacity = placed, .extent = aabb_empty()};
    cache->grid_count = grids_to_cache(atlas, placed, words);
    for (uint32_t i = 0; i < cache->grid_count; i++) {
        cache->grids[i].cells.rows = bump_take(memory, words, sizeof(uint64_t));
        cache->grids[i].cells.columns = bump_take(memory, words, sizeof(uint64_t));
    }
    for (uint32_t i = 0; i < CACHED_REACHES; i++) {
        cache->reaches[i].cells.rows = bump_take(memory, words, sizeof(uint64_t));
    }
    cache->queue.words = bump_take(memory, words, sizeof *cache->queue.words);
    cache->queue.is_waiting = bump_take(memory, words, sizeof *cache->queue.is_waiting);
    cache->seen = bump_take(memory, placed, sizeof *cache->seen);
}

void cache_init(grid_cache *cache)
{
    memset(cache->seen, 0, cache->capacity * sizeof *cache->seen);
}

static void note_change(grid_cache *cache, const seen_wall *changed)
{
    for (uint32_t i = 0; changed->digest && i < cache->grid_count; i++) {
        cached_grid *kept = &cache->grids[i];
        if (kept->patch_count < MOST_PATCHES) {
            kept->patches[kept->patch_count++] = changed->box;
        } else {
            kept->patches[0] = aabb_union(kept->patches[0], changed->box);
        }
    }
}

void cache_catch_up(grid_cache *cache, const walls *all, const wall *own)
{
    uint64_t digest = path_walls_digest(all, own);
    if (digest == cache->digest) {
        return;
    }
    cache->digest = digest;
    cache->extent = aabb_empty();
    for (uint32_t number = 0; number < cache->capacity; number++) {
        const wall *now = walls_placed(all, number);
        seen_wall seen = {0};
        if (now && now != own && now->blocks & BLOCKS_WALK) {
            seen = (seen_wall){wall_digest(now) | 1, now->box};
            cache->extent = aabb_union(cache->extent, now->box);
        }
        if (seen.digest != cache->seen[number].digest) {
            note_change(cache, &cache->seen[number]);
            note_change(cache, &seen);
            cache->seen[number] = seen;
        }
    }
    for (uint32_t i = 0; i < CACHED_REACHES; i++) {
        cache->reaches[i].used = 0;
    }
}

/* `plain` has the permanent walls, or is NULL. */
static void draw_patch(grid *cells, const grid *plain, const scene *around, aabb patch)
{
    aabb frame = frame_area(&cells->frame, frame_inside(&cells->frame));
    patch = aabb_grown(patch, 2 * cells->radius + 3 * frame_cell_size(&cells->frame) + 2 * WALL_SKIN);
    if (!aabb_overlaps(&patch, &frame)) {
        return;
    }
    cell_box box = {frame_cell_at(&cells->frame, patch.low), frame_cell_at(&cells->frame, patch.high)};
    grid_reset(cells, plain, &box);
    draw_walls(cells, around, plain ? WALLS_PLACED : WALLS_EVERY, box);
    grid_finish(cells, box);
}

static void draw_afresh(grid *cells, const grid *plain, const scene *around, aabb placed)
{
    if (!plain) {
        atlas_draw(cells, around, WALLS_EVERY);
        return;
    }
    memcpy(cells->rows, plain->rows, frame_words(&cells->frame) * sizeof *cells->rows);
    memcpy(cells->columns, plain->columns, frame_words(&cells->frame) * sizeof *cells->columns);
    draw_patch(cells, plain, around, placed);
}

const grid *cache_grid(grid_cache *cache, const scene *around, const grid_frame *frame, iron_fix radius)
{
    const grid *plain = atlas_grid(cache->atlas, radius);
    INVARIANT(!plain || frame_equals(&plain->frame, frame));
    INVARIANT(frame_words(frame) <= frames_most_words(cache->atlas->map));
    if (plain && cache->digest == 0) {
        return plain;
    }
    cached_grid *chosen = &cache->grids[0];
    bool is_kept = false;
    for (uint32_t i = 0; i < cache->grid_count && !is_kept; i++) {
        cached_grid *kept = &cache->grids[i];
        is_kept = kept->used && kept->cells.radius == radius && frame_equals(&kept->cells.frame, frame);
        chosen = is_kept || kept->used < chosen->used ? kept : chosen;
    }
    if (!is_kept) {
        chosen->cells.frame = *frame;
        chosen->cells.radius = radius;
        draw_afresh(&chosen->cells, plain, around, cache->extent);
    }
    for (uint32_t i = 0; is_kept && i < chosen->patch_count; i++) {
        draw_patch(&chosen->cells, plain, around, chosen->patches[i]);
    }
    chosen->patch_count = 0;
    chosen->used = ++cache->uses;
    return &chosen->cells;
}

const reach *cache_reach(grid_cache *cache, const grid *cells, cell from, bool must_have)
{
    cached_reach *oldest = &cache->reaches[0];
    for (uint32_t i = 0; i < CACHED_REACHES; i++) {
        cached_reach *kept = &cache->reaches[i];
        if (kept->used && kept->radius == cells->radius && frame_equals(&kept->cells.frame, &cells->frame) &&
            reach_holds(&kept->cells, from)) {
            kept->used = ++cache->uses;
            return &kept->cells;
        }
        oldest = kept->used < oldest->used ? kept : oldest;
    }
    if (!must_have) {
        return NULL;
    }
    reach_flood(&oldest->cells, cells, from, &cache->queue);
    oldest->radius = cells->radius;
    oldest->used = ++cache->uses;
    return &oldest->cells;
}
