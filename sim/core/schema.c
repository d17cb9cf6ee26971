#include "sim/core/schema.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void schema_add_table(schema *shape, pool *memory, const char *name, uint32_t capacity, symbol limit)
{
    table_shape added = {.name = name, .capacity = capacity, .limit = limit, .layout = UINT32_MAX};
    APPEND(memory, shape->tables, &added);
}

void schema_widen(schema *shape, pool *memory, uint32_t width)
{
    if (memory->failed) {
        return;
    }
    layout *newest = &shape->layouts.at[shape->layouts.count - 1];
    table_shape *table = &shape->tables.at[newest->table];
    column index = {0};
    while (newest->columns.count < width && APPEND(memory, newest->columns, &index)) {
        table->width = table->width > newest->columns.count ? table->width : newest->columns.count;
    }
}

uint32_t schema_add_layout(schema *shape, pool *memory, uint32_t table, uint32_t width)
{
    layout added = {.table = table};
    if (memory->failed || !APPEND(memory, shape->layouts, &added)) {
        return 0;
    }
    if (shape->tables.at[table].layout == UINT32_MAX) {
        shape->tables.at[table].layout = shape->layouts.count - 1;
    }
    schema_widen(shape, memory, width);
    return shape->layouts.count - 1;
}

bool schema_add_field(schema *shape, pool *memory, uint32_t place, const field *description)
{
    schema_widen(shape, memory, place + 1);
    if (memory->failed) {
        return true;
    }
    field_use use = {shape->layouts.count - 1, place};
    layout *newest = &shape->layouts.at[use.layout];
    char name[MAX_FIELD_NAME + 1];
    (void)snprintf(name, sizeof name, "%s.%s", shape->tables.at[newest->table].name, description->name);
    uint32_t number = names_intern(&shape->field_names, memory, name, strlen(name));
    if (!number) {
        return true;
    }
    field added = *description;
    added.name = shape->field_names.entries.at[number].text;
    added.table = newest->table;
    while (shape->fields.count <= number) {
        if (!APPEND(memory, shape->fields, &added)) {
            return true;
        }
    }
    bool is_new = schema_column(&shape->fields.at[number], use.layout) == 0;
    APPEND(memory, shape->fields.at[number].uses, &use);
    bool is_name = description->type == IRON_FIELD_NAME && !description->holds_hash;
    newest->columns.at[place] = (column){shape->field_names.entries.at[number].hash, number, is_name, !is_name};
    return is_new;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(const field *const *)a)->name, (*(const field *const *)b)->name);
}

void schema_finish(schema *shape, pool *memory)
{
    const field **sorted = pool_take(memory, shape->fields.count, sizeof(const field *));
    shape->by_name = pool_take(memory, shape->fields.count, sizeof *shape->by_name);
    if (!sorted || !shape->by_name) {
        return;
    }
    for (uint32_t i = 1; i < shape->fields.count; i++) {
        sorted[i - 1] = &shape->fields.at[i];
    }
    /* No two names are equal, so every qsort gives the same order. */
    qsort((void *)sorted, shape->fields.count - 1, sizeof(const field *), compare_names);
    for (uint32_t i = 0; i + 1 < shape->fields.count; i++) {
        shape->by_name[i] = (uint32_t)(sorted[i] - shape->fields.at);
    }
}

uint32_t schema_column(const field *wanted, uint32_t in_layout)
{
    uint32_t low = 0;
    for (uint32_t high = wanted->uses.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (wanted->uses.at[middle].layout < in_layout) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < wanted->uses.count && wanted->uses.at[low].layout == in_layout ? wanted->uses.at[low].column : 0;
}
