/* The floor plan that is taken from a map: blocked cells, obstacles and named points. It is measured in pixels from the
 * map's top left corner, in fixed point, so every platform writes the same rules from it. */
#ifndef CLI_COMMANDS_IMPORT_PLAN_H
#define CLI_COMMANDS_IMPORT_PLAN_H

#include "cli/commands/import/tilesets.h"

typedef enum obstacle_kind { OBSTACLE_BOX, OBSTACLE_CIRCLE, OBSTACLE_POLYGON } obstacle_kind;

typedef struct plan_obstacle {
    obstacle_kind kind;
    int blocks;
    const json_value *source; /* what a mistake in it is blamed on */
    const char *name;
    map_vector low, high; /* the box round a box or a circle */
    ARRAY(map_vector) corners;
} plan_obstacle;

typedef struct plan_point {
    const char *name;
    map_vector at;
} plan_point;

typedef struct floor_plan {
    map_reader *reader;
    map_vector cell;                 /* the size of one */
    int64_t first_column, first_row; /* Tiled's numbers for the top left cell */
    uint32_t columns, rows;
    uint8_t *cells; /* what each blocks, row after row */
    size_t blocked_cells;
    ARRAY(plan_obstacle) obstacles;
    ARRAY(plan_point) points;
    size_t corners_placed;
    const char *guessed_walls; /* the name of a layer that was taken for walls though nothing said so, or NULL */
} floor_plan;

/* Takes (x, y) to origin + x * across + y * down. */
typedef struct placement {
    map_vector origin, across, down;
} placement;

placement placement_at(map_vector origin);
map_vector placement_apply(const placement *where, map_vector point);

/* The object's own frame, which is moved and turned within `outer`. */
placement placement_of_object(const placement *outer, const tiled_object *object);

/* The frame of a tile's picture, when it is flipped as `cell` says and stretched to fill `size` from `corner`. */
placement placement_of_tile(const placement *outer, const used_tile *used, map_vector corner, map_vector size);

void plan_block_cell(floor_plan *plan, size_t column, size_t row, int blocks);

/* Adds a rectangle, an ellipse, a polygon or a polyline. A box that continues the last one to the right joins it. */
void plan_add_shape(floor_plan *plan, const placement *outer, const tiled_object *shape, int blocks);
void plan_add_point(floor_plan *plan, const tiled_object *object, map_vector at);

#endif
