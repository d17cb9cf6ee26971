#include "sim/world/kernel/lists.h"

#include "sim/world/kernel/entries.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/work.h"

enum { ELEMENTS_PER_WORK = 16 };

rules_list list_open(const iron_world *w, record *owner, const formula *variable)
{
    rules_list opened = {owner, (symbol)variable->value, variable->kinds != 0, 0};
    int64_t past = 1;
    for (; owner && entry_at(w, owner, opened.name, past); past *= 2) {
        opened.size = past;
    }
    while (past - opened.size > 1) {
        int64_t middle = (opened.size + past) / 2;
        *(entry_at(w, owner, opened.name, middle) ? &opened.size : &past) = middle;
    }
    return opened;
}

/* Only a forged snapshot can leave a gap, but it must do no harm. */
iron_fix list_get(const iron_world *w, const rules_list *of, int64_t index)
{
    const entry *row = entry_at(w, of->owner, of->name, index + 1);
    if (!row) {
        return 0;
    }
    return of->holds_names ? row->name : row->value;
}

void list_set(iron_world *w, const rules_list *of, int64_t index, iron_fix value)
{
    entry *row = entry_at(w, of->owner, of->name, index + 1);
    if (row) {
        set(w, row, of->holds_names ? &row->name : &row->value, value);
    }
}

void list_take(iron_world *w, const rules_list *from, int64_t index, int64_t count)
{
    work_charge(w, (uint32_t)((from->size - index) / ELEMENTS_PER_WORK));
    for (int64_t i = index; i + count < from->size; i++) {
        list_set(w, from, i, list_get(w, from, i + count));
    }
    for (int64_t position = from->size; position > from->size - count; position--) {
        entry *row = entry_at(w, from->owner, from->name, position);
        if (row) {
            owned_remove(w, &row->base);
        }
    }
}

void list_add(iron_world *w, const context *c, const rules_list *to, int64_t index, const iron_fix *values,
              uint32_t count)
{
    const table *entries = &w->s.tables[TABLE_ENTRY];
    if (to->size + count > MAX_LIST_SIZE ||
        entries->index->live + entries->index->removed + count > entries->capacity) {
        fault_full(w, c, w->rules->shape.tables.at[TABLE_ENTRY].limit);
        return;
    }
    work_charge(w, (uint32_t)((to->size - index) / ELEMENTS_PER_WORK));
    for (int64_t position = to->size + 1; position <= to->size + count; position++) {
        if (!entry_at(w, to->owner, to->name, position)) {
            entry_add_at(w, c, to->owner, to->name, position);
        }
    }
    for (int64_t i = to->size - 1; i >= index; i--) {
        list_set(w, to, i + count, list_get(w, to, i));
    }
    for (uint32_t i = 0; i < count; i++) {
        list_set(w, to, index + i, values[i]);
    }
}

span span_of_list(iron_world *w, const context *c, const rules_list *of)
{
    span copy = span_begin(w);
    work_charge(w, (uint32_t)(of->size / ELEMENTS_PER_WORK));
    for (int64_t i = 0; i < of->size; i++) {
        span_push(w, c, &copy, (sortable){.value = list_get(w, of, i)});
    }
    return copy;
}
