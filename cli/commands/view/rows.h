/* What the queries say about a unit or the scene in one tick, as the rows of a sheet. */
#ifndef CLI_COMMANDS_VIEW_ROWS_H
#define CLI_COMMANDS_VIEW_ROWS_H

#include "glossary.h"
#include "sheet.h"

#include <ironstep/obstacle.h>
#include <ironstep/query.h>

typedef struct view_rows {
    const iron_world *world;
    view_glossary *glossary;
    iron_fix length_step;
    iron_tick tick;
    view_sheet *sheet;
    iron_unit unit;
} view_rows;

/* `seen_by` is as from iron_unit_seen_by. */
void view_rows_unit(const view_rows *rows, const iron_unit_info *info, uint64_t seen_by);
void view_rows_path(const view_rows *rows);
void view_rows_obstacle(const view_rows *rows, const iron_obstacle_info *info);

/* For one that the unit has. Returns whether it holds a modifier. */
bool view_rows_attribute(const view_rows *rows, iron_name name);

void view_rows_tags(const view_rows *rows);
void view_rows_effects(const view_rows *rows);
void view_rows_abilities(const view_rows *rows);
void view_rows_input(const view_rows *rows, const iron_input *input);
void view_rows_holdings(const view_rows *rows);

/* The commands of a frame that the rules define, each as a track of one tick. */
void view_rows_commands(const view_rows *rows, const iron_frame *frame);

/* Projectiles, sweeps, areas, and the shapes that the tick's queries looked in. */
void view_rows_scene(const view_rows *rows);

#endif
