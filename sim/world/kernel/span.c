#include "sim/world/kernel/span.h"

span span_of_table(iron_world *w, const context *c, uint32_t from_table)
{
    span all = span_begin(w);
    if (w->s.tables[from_table].index->live > w->stack_room - w->stack_used) {
        fault(w, c, IRON_FAULT_TOO_DEEP);
        return all;
    }
    all.count = table_collect(&w->s, from_table, all.at, w->spare);
    w->stack_used += all.count;
    return all;
}
