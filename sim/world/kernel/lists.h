/* The rules' lists. Each element is an entry with its position, so a list has no other state: its size is found by a
 * binary search, and taking from the front moves the rest down. Moving many counts as work. */
#ifndef SIM_WORLD_KERNEL_LISTS_H
#define SIM_WORLD_KERNEL_LISTS_H

#include "sim/world/kernel/span.h"

/* A list as it is now. One whose owner is gone is empty. */
typedef struct rules_list {
    record *owner;
    symbol name;
    bool holds_names;
    int64_t size;
} rules_list;

/* `variable` is the list's OP_TABLE, and `owner` may be NULL. */
rules_list list_open(const iron_world *w, record *owner, const formula *variable);

/* These take an index from 0, which the caller has checked. */
iron_fix list_get(const iron_world *w, const rules_list *of, int64_t index);
void list_set(iron_world *w, const rules_list *of, int64_t index, iron_fix value);
void list_take(iron_world *w, const rules_list *from, int64_t index, int64_t count);

/* Adds all of the values or, with a fault, none. */
void list_add(iron_world *w, const context *c, const rules_list *to, int64_t index, const iron_fix *values,
              uint32_t count);

/* A copy, with each element as `value`. */
span span_of_list(iron_world *w, const context *c, const rules_list *of);

#endif
