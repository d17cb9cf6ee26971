#include "cli/commands/view/key_index.h"

#include <stdlib.h>

void key_index_release(key_index *table)
{
    free(table->keys);
    free(table->buckets);
    *table = (key_index){0};
}

static uint32_t *find_bucket(const key_index *table, uint64_t key)
{
    for (uint32_t at = (uint32_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> 32);; at++) {
        uint32_t *bucket = &table->buckets[at & (table->bucket_count - 1)];
        if (*bucket == 0 || table->keys[*bucket - 1] == key) {
            return bucket;
        }
    }
}

static void double_buckets(key_index *table)
{
    free(table->buckets);
    table->bucket_count = table->bucket_count ? table->bucket_count * 2 : 64;
    table->buckets = allocate(table->bucket_count, sizeof *table->buckets);
    for (uint32_t index = 0; index < table->count; index++) {
        *find_bucket(table, table->keys[index]) = index + 1;
    }
}

uint32_t key_index_index(key_index *table, uint64_t key)
{
    if (table->count >= table->bucket_count / 2) {
        double_buckets(table);
    }
    uint32_t *bucket = find_bucket(table, key);
    if (*bucket == 0) {
        table->keys = grow(table->keys, &table->key_capacity, table->count, sizeof *table->keys);
        table->keys[table->count] = key;
        *bucket = ++table->count;
    }
    return *bucket - 1;
}

uint32_t key_index_find(const key_index *table, uint64_t key)
{
    uint32_t found = table->count ? *find_bucket(table, key) : 0;
    return found ? found - 1 : KEY_INDEX_NONE;
}
