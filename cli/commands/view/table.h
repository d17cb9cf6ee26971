/* Numbers each distinct 64-bit key, in the order first seen. */
#ifndef CLI_COMMANDS_VIEW_TABLE_H
#define CLI_COMMANDS_VIEW_TABLE_H

#include "cli/text/text.h"

/* All zero is empty. */
typedef struct view_table {
    uint64_t *keys;
    uint32_t *slots; /* an index plus 1, or 0 */
    size_t key_capacity, slot_count;
    uint32_t count;
} view_table;

void view_table_release(view_table *table);

/* Adds the key if it is new. */
uint32_t view_table_index(view_table *table, uint64_t key);

#endif
