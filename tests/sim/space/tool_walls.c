/* Builds maps and answers questions about them, a line at a time, for exact_walls.py to judge. A line is a word and
 * then whole numbers. Each line gets one line of numbers back. */
#include "sim/space/walls/walls.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CORNERS = 64, MOST_NUMBERS = 16 + 2 * MOST_CORNERS, CAPACITY = 64 };

static pool memory;
static wall_map map;
static walls all;

/* bounded, then the bounds; then the size, columns and rows of the tiles */
static void start_map(const int64_t *n)
{
    pool_release(&memory);
    memory = (pool){0};
    map = (wall_map){.bounded = n[0] != 0, .bounds = {{n[1], n[2]}, {n[3], n[4]}}};
    if (n[5] > 0) {
        wall_map_make_tiles(&map, &memory, n[5], (uint32_t)n[6], (uint32_t)n[7]);
    }
    bump_allocator parts = {NULL, 0};
    walls_lay_out(&all, &map, &parts, CAPACITY, MOST_CORNERS);
    parts = (bump_allocator){pool_take(&memory, (size_t)parts.size, 1), 0};
    walls_lay_out(&all, &map, &parts, CAPACITY, MOST_CORNERS);
    walls_remove_all(&all);
}

/* unit (0 for the map), kind, blocks, x, y, facing, length, width, count, corners. Prints the wall's corners. */
static void add_wall(const int64_t *n)
{
    vec2 corners[MOST_CORNERS];
    outline shape = {(iron_shape_kind)n[1], n[6], n[7], corners, (uint32_t)n[8], (unsigned)n[2]};
    for (uint32_t i = 0; i < shape.count; i++) {
        corners[i] = (vec2){n[9 + 2 * i], n[10 + 2 * i]};
    }
    const wall *made = NULL;
    if (n[0] == 0) {
        wall_map_add(&map, &memory, &shape, (vec2){n[3], n[4]}, n[5]);
        wall_map_index(&map, &memory);
        made = &map.walls.at[map.walls.count - 1];
    } else {
        walls_place(&all, (uint32_t)n[0], (int32_t)n[0], &shape, (vec2){n[3], n[4]}, n[5]);
        made = walls_placed(&all, (uint32_t)n[0]);
    }
    for (uint32_t i = 0; i < made->count; i++) {
        printf("%" PRId64 " %" PRId64 " ", made->corners[i].x, made->corners[i].y);
    }
}

static void print_place(bool flag, vec2 at)
{
    printf("%d %" PRId64 " %" PRId64, flag, at.x, at.y);
}

/* blocks, an ignored unit, a radius, and two points */
static void answer(const char *word, const int64_t *n)
{
    wall_filter counted = {(unsigned)n[0], {(int32_t)n[1], 0}};
    iron_fix radius = n[2];
    vec2 from = {n[3], n[4]};
    vec2 to = {n[5], n[6]};
    if (strcmp(word, "free") == 0) {
        printf("%d", walls_free(&all, from, radius, counted));
    } else if (strcmp(word, "clearance") == 0) {
        printf("%" PRId64, walls_clearance(&all, from, radius, counted));
    } else if (strcmp(word, "visible") == 0) {
        printf("%d", walls_visible(&all, from, to, counted));
    } else if (strcmp(word, "passable") == 0) {
        printf("%d", walls_passable(&all, from, to, radius, counted));
    } else if (strcmp(word, "cast") == 0) {
        wall_hit hit = walls_cast(&all, from, to, radius, counted);
        print_place(hit.blocked, hit.at);
    } else if (strcmp(word, "slide") == 0) {
        print_place(true, walls_slide(&all, from, (vec2){to.x - from.x, to.y - from.y}, radius, counted));
    } else if (strcmp(word, "nearest") == 0) {
        bool found = walls_nearest_free(&all, &from, radius, counted);
        print_place(found, from);
    }
}

int main(void)
{
    static char line[32 * MOST_NUMBERS];
    while (fgets(line, sizeof line, stdin)) {
        int64_t n[MOST_NUMBERS] = {0};
        char *rest = line + strcspn(line, " ");
        *rest++ = 0;
        for (size_t i = 0; i < MOST_NUMBERS; i++) {
            n[i] = strtoll(rest, &rest, 10);
        }
        if (strcmp(line, "map") == 0) {
            start_map(n);
        } else if (strcmp(line, "tile") == 0) {
            wall_map_set_tile(&map, (uint32_t)n[0], (uint32_t)n[1], (unsigned)n[2]);
        } else if (strcmp(line, "wall") == 0) {
            add_wall(n);
        } else if (strcmp(line, "remove") == 0) {
            walls_remove(&all, (uint32_t)n[0]);
        } else {
            answer(line, n);
        }
        printf("\n");
        (void)fflush(stdout);
    }
    pool_release(&memory);
    return 0;
}
