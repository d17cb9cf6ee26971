/* Goes through a map's layers, and decides what in them blocks. docs/reference/maps.md gives the rules. */
#ifndef CLI_COMMANDS_IMPORT_LAYERS_H
#define CLI_COMMANDS_IMPORT_LAYERS_H

#include "cli/commands/import/plan.h"

/* `walls` names the layers that block whatever they say themselves, and ends with NULL. The plan lasts as long as the
 * reader, and is whole only if that has no error. */
floor_plan layers_read(map_reader *reader, const json_value *map, const char *const *walls);

#endif
