/* Building a map in a test, and finding paths on it. */
#ifndef TESTS_SIM_SPACE_PATH_RIG_H
#define TESTS_SIM_SPACE_PATH_RIG_H

#include "base/compiler.h"
#include "sim/core/random.h"
#include "sim/space/paths/paths.h"
#include "sim/space/walls/edge.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { PLACED = 12 };

typedef struct rig {
    pool memory;
    wall_map map;
    walls all;
    pathfinder *finder;
    uint64_t random;
    unsigned seed;
} rig;

static inline iron_fix fix(double value)
{
    return (iron_fix)llround(value * 1e6);
}

static inline vec2 at(double x, double y)
{
    return (vec2){fix(x), fix(y)};
}

static inline double between(rig *r, double low, double high)
{
    return low + (high - low) * pcg32_next(&r->random, 0) / 4294967296.0;
}

static inline unsigned map_count(unsigned by_default)
{
    const char *asked = getenv("PATH_MAPS");
    return asked ? (unsigned)strtoul(asked, NULL, 10) : by_default;
}

static inline void begin(rig *r, unsigned seed)
{
    *r = (rig){.random = pcg32_seed(seed, 0), .seed = seed};
}

static inline void bound(rig *r, vec2 low, vec2 high)
{
    r->map.bounded = true;
    r->map.bounds = (aabb){low, high};
}

static inline void lay_tiles(rig *r, double size, uint32_t columns, uint32_t rows)
{
    assert_true(wall_map_make_tiles(&r->map, &r->memory, fix(size), columns, rows));
    bound(r, at(0, 0), (vec2){fix(size) * columns, fix(size) * rows});
}

static inline outline box(double length, double width)
{
    return (outline){.kind = IRON_SHAPE_BOX, .length = fix(length), .width = fix(width), .blocks = BLOCKS_ALL};
}

static inline outline circle(double radius)
{
    return (outline){.kind = IRON_SHAPE_CIRCLE, .length = fix(radius), .blocks = BLOCKS_ALL};
}

static inline void add(rig *r, outline shape, vec2 place, double degrees)
{
    assert_true(wall_map_add(&r->map, &r->memory, &shape, place, fix(degrees)));
}

static inline char *aligned_block(rig *r, uint64_t size)
{
    char *block = pool_take(&r->memory, (size_t)size, 1);
    assert_non_null(block);
    memset(block, 0xA5, (size_t)size); /* a world's memory is not zeroed */
    return block;
}

static inline pathfinder *make_finder(rig *r, const iron_fix *radii, uint32_t count)
{
    const path_atlas *atlas = path_atlas_make(&r->memory, &r->map, radii, count, NULL, NULL);
    bump_allocator measured = {NULL, 0};
    pathfinder_lay_out(&measured, atlas, PLACED);
    return pathfinder_lay_out(&(bump_allocator){aligned_block(r, measured.size), 0}, atlas, PLACED);
}

static inline void finish(rig *r, iron_fix radius)
{
    bump_allocator measured = {NULL, 0};
    assert_true(wall_map_index(&r->map, &r->memory));
    walls_lay_out(&r->all, &r->map, &measured, PLACED, 8);
    walls_lay_out(&r->all, &r->map, &(bump_allocator){aligned_block(r, measured.size), 0}, PLACED, 8);
    walls_remove_all(&r->all);
    r->finder = make_finder(r, &radius, 1);
}

static inline found_path find(rig *r, vec2 from, vec2 to, iron_fix radius)
{
    return pathfinder_find(r->finder, &r->all, &(path_request){from, to, radius, NULL});
}

static inline void assert_length(found_path found, double expected, double tolerance)
{
    assert_true(found.arrives);
    double length = (double)fix_add(bends_length(found.bends, found.count), found.rest) / 1e6;
    if (fabs(length - expected) > tolerance) {
        fail_msg("the path is %f long, not %f", length, expected);
    }
}

static inline vec2 end_of(found_path found)
{
    return found.bends[found.count - 1].centre;
}

#endif
