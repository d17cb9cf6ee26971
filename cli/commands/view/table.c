#include "table.h"

#include <stdlib.h>

void view_table_release(view_table *table)
{
    free(table->keys);
    free(table->slots);
    *table = (view_table){0};
}

static uint32_t *find_slot(const view_table *table, uint64_t key)
{
    for (uint32_t at = (uint32_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> 32);; at++) {
        uint32_t *slot = &table->slots[at & (table->slot_count - 1)];
        if (*slot == 0 || table->keys[*slot - 1] == key) {
            return slot;
        }
    }
}

static void double_slots(view_table *table)
{
    free(table->slots);
    table->slot_count = table->slot_count ? table->slot_count * 2 : 64;
    table->slots = allocate(table->slot_count, sizeof *table->slots);
    for (uint32_t index = 0; index < table->count; index++) {
        *find_slot(table, table->keys[index]) = index + 1;
    }
}

uint32_t view_table_index(view_table *table, uint64_t key)
{
    if (table->count >= table->slot_count / 2) {
        double_slots(table);
    }
    uint32_t *slot = find_slot(table, key);
    if (*slot == 0) {
        table->keys = grow(table->keys, &table->key_capacity, table->count, sizeof *table->keys);
        table->keys[table->count] = key;
        *slot = ++table->count;
    }
    return *slot - 1;
}
