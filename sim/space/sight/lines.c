#include "sim/space/sight/lines.h"

#include "base/invariant.h"

enum { MOST_TILES_JOINED = 16 }; /* on each side */

/* Moves the end of a tile's edge on by `step` for as long as there is another tile that blocks sight along it. The
 * tiles are to the left of the step if `leftward` is 1, and to its right if it is -1. */
static vec2 end_of_run(const tile_map *tiles, vec2 end, vec2 step, int64_t leftward)
{
    vec2 way = {step.x / tiles->size, step.y / tiles->size};
    vec2 diagonal = {way.x - way.y * leftward, way.y + way.x * leftward};
    vec2 tile = {end.x / tiles->size - (diagonal.x < 0), end.y / tiles->size - (diagonal.y < 0)};
    for (int i = 0; i < MOST_TILES_JOINED && (tile_blocks(tiles, tile.x, tile.y) & BLOCKS_SIGHT); i++) {
        tile = vec2_plus(tile, way);
        end = vec2_plus(end, step);
    }
    return end;
}

/* A line that crosses a straight run of edges crosses one of them, or goes through a corner. */
static line_hint hint_of(const tile_map *tiles, const edge *hider)
{
    vec2 step = vec2_minus(hider->b, hider->a);
    bool fits_tiles = tiles->rows > 0 && (step.x == 0 || step.y == 0) && fix_abs(step.x + step.y) == tiles->size &&
                      hider->a.x % tiles->size == 0 && hider->a.y % tiles->size == 0;
    if (!fits_tiles) {
        return (line_hint){hider->a, hider->b, hider->thickness};
    }
    return (line_hint){end_of_run(tiles, hider->a, vec2_minus(hider->a, hider->b), -1),
                       end_of_run(tiles, hider->b, step, 1), 0};
}

bool line_is_clear(const walls *all, vec2 from, vec2 to, wall_filter counted, line_hint *hint)
{
    INVARIANT(counted.blocks == BLOCKS_SIGHT);
    aabb around = aabb_grown(aabb_between(from, to), WALL_SKIN);
    aabb hinted = aabb_grown(aabb_between(hint->a, hint->b), hint->thickness);
    if (aabb_overlaps(&around, &hinted) && (hint->thickness > 0 ? segment_is_near(from, to, hint->a, hint->thickness)
                                                                : segments_cross(from, to, hint->a, hint->b))) {
        return false;
    }
    edge hider = {.unit = -1};
    if (!walls_may_meet(all, &around, BLOCKS_SIGHT) || !walls_hide(all, from, to, counted, &hider)) {
        return true;
    }
    if (hider.unit == 0) {
        *hint = hint_of(&all->map->tiles, &hider);
    }
    return false;
}
