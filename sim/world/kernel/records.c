#include "sim/world/kernel/records.h"

#include "sim/world/kernel/record_kind.h"

void *world_add(iron_world *w, const context *c, uint32_t in_table, uint32_t with_layout, symbol name)
{
    const table_shape *shape = &w->rules->shape.tables.at[in_table];
    void *row = record_create(&w->s, with_layout ? with_layout : shape->layout, name);
    if (!row) {
        context blamed = *c;
        blamed.rule = in_table < TABLE_TOTAL && record_kind_of(in_table)->blames_maker ? c->rule : name;
        fault_full(w, &blamed, shape->limit);
    }
    return row;
}
