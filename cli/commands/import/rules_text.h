/* Writes a floor plan as rules of revision 2. Names from the map appear only in quotes, or cut down to letters, digits
 * and underscores. */
#ifndef CLI_COMMANDS_IMPORT_RULES_TEXT_H
#define CLI_COMMANDS_IMPORT_RULES_TEXT_H

#include "cli/commands/import/plan.h"

typedef struct plan_scale {
    iron_fix tile_size; /* a cell's width in the world */
    bool flip_y;        /* y = 0 is the map's bottom edge instead of its top */
} plan_scale;

/* The rules are then loaded, to be sure of them. A mistake, such as a polygon that crosses itself, becomes the reader's
 * error, at the object that caused it. `map` is blamed for any other. */
void rules_text_write(const floor_plan *plan, const json_value *map, plan_scale scale, text_buffer *yaml);

#endif
