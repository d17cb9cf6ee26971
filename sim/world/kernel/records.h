/* Making records, writing their fields, finding their definitions, and setting their timers. */
#ifndef SIM_WORLD_KERNEL_RECORDS_H
#define SIM_WORLD_KERNEL_RECORDS_H

#include "sim/core/timers.h"
#include "sim/world/kernel/context.h"

/* For a record whose table has definitions of this kind. */
static inline const void *def_of(const iron_world *w, int kind, const void *row)
{
    return w->rules->meanings.at[((const record *)row)->def].of[kind];
}

static inline iron_name name_of(const iron_world *w, const void *row)
{
    return symbol_hash(w->rules, ((const record *)row)->def);
}

static inline bool is_in(const iron_world *w, const void *row, table_number in_table)
{
    return row && record_table(&w->s, row) == in_table;
}

static inline int64_t last_id(const iron_world *w, table_number in_table)
{
    return *w->s.tables[in_table].last_id;
}

/* Writes the field of `row` that is in `cell`. */
static ALWAYS_INLINE void set(iron_world *w, const void *row, int64_t *cell, int64_t value)
{
    state_set(&w->s, row, cell, value);
}

/* `row` is evaluated twice. */
#define SET(w, row, member, value) set(w, row, &(row)->member, value)

/* A new record in the first layout of its table, or in `with_layout` if that is not 0. NULL, with a fault, if full. */
void *world_add(iron_world *w, const context *c, uint32_t in_table, uint32_t with_layout, symbol name);

/* Writes the records whose timers go off now to w->due, oldest first. */
static inline uint32_t world_due(iron_world *w, table_number in_table)
{
    w->uncollected &= ~(UINT32_C(1) << in_table);
    return timers_may_be_due(&w->s.tables[in_table], w->now) ? timers_due(&w->s, in_table, w->now, w->due, w->spare)
                                                             : 0;
}

/* The last tick whose timers have gone off for a table. */
static inline iron_tick world_timed_through(const iron_world *w, uint32_t in_table)
{
    return w->now - (w->uncollected >> in_table & 1);
}

static inline void world_schedule(iron_world *w, record *row, iron_tick due)
{
    uint32_t in_table = record_table(&w->s, row);
    timer_set(&w->s, in_table, row, world_timed_through(w, in_table), due);
}

/* Which row of its table a record is in, for scratch arrays. No result may depend on it. */
static inline uint32_t row_number(const iron_world *w, table_number in_table, const void *row)
{
    const table *rows = &w->s.tables[in_table];
    return (row_link_of(&w->s, row) - rows->first_row) / rows->width;
}

#endif
