/* Numbers each distinct 64-bit key, in the order first seen. */
#ifndef CLI_COMMANDS_VIEW_KEY_INDEX_H
#define CLI_COMMANDS_VIEW_KEY_INDEX_H

#include "cli/text/text.h"

/* All zero is empty. */
typedef struct key_index {
    uint64_t *keys;
    uint32_t *buckets; /* an index plus 1, or 0 */
    size_t key_capacity, bucket_count;
    uint32_t count;
} key_index;

void key_index_release(key_index *table);

/* Adds the key if it is new. */
uint32_t key_index_index(key_index *table, uint64_t key);

#define KEY_INDEX_NONE UINT32_MAX
uint32_t key_index_find(const key_index *table, uint64_t key);

#endif
