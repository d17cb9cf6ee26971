/* Maps of tiles for the workloads that find paths, and the trips to make on them. A map is generated, or read from the
 * two files in which pathfinding benchmarks are published. */
#ifndef CLI_BENCH_TERRAIN_H
#define CLI_BENCH_TERRAIN_H

#include "cli/bench/bench.h"

/* From the centre of one tile to that of another. */
typedef struct terrain_trip {
    int32_t from_x, from_y, to_x, to_y;
    iron_fix shortest; /* 0 if it is not known */
} terrain_trip;

/* Starts as {0}. */
typedef struct terrain {
    int32_t columns, rows;
    bool *is_wall; /* row by row */
    terrain_trip *trips;
    size_t trip_count, trip_capacity;
} terrain;

/* Rooms of 64 tiles, with doors and rocks, and trips that can all be made. The first and last rooms have no rocks. */
void terrain_generate(terrain *made, int32_t side, size_t trips);

/* Reads NAME.map, and the trips of NAME.paths beside it. */
iron_result terrain_read(terrain *made, const char *map_path, iron_error *error);

void terrain_release(terrain *map);

/* Adds the `space` of rules. */
void terrain_add_rules(const terrain *map, text_buffer *rules);

/* Whether a line enters a wall, or passes between two that touch. Its ends are centres or corners of tiles. */
bool terrain_is_cut(const terrain *map, iron_vec from, iron_vec to);

#endif
