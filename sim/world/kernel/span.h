/* Scratch lists. A walk whose hooks may change what it walks first copies that into a span, on the world's one
 * stack. */
#ifndef SIM_WORLD_KERNEL_SPAN_H
#define SIM_WORLD_KERNEL_SPAN_H

#include "sim/core/lists.h"
#include "sim/world/kernel/events.h"

/* A list on w->stack. Only the newest may grow, and they are dropped newest first. */
typedef struct span {
    sortable *at;
    uint32_t count;
} span;

static inline span span_begin(const iron_world *w)
{
    return (span){w->stack + w->stack_used, 0};
}

static inline void span_drop(iron_world *w, span dropped)
{
    w->stack_used = (uint32_t)(dropped.at - w->stack);
}

/* If the stack is full the item is lost, with a fault. */
static inline void span_push(iron_world *w, const context *c, span *onto, sortable added)
{
    if (w->stack_used == w->stack_room) {
        fault(w, c, IRON_FAULT_TOO_DEEP);
        return;
    }
    onto->at[onto->count++] = added;
    w->stack_used++;
}

static inline void span_sort(iron_world *w, span sorted)
{
    if (sorted.count > 1) {
        sort_by_key(sorted.at, sorted.count, w->spare);
    }
}

/* For one that was filled from an index. If some did not fit, which would depend on its order, so none count. */
static inline span span_finish_unordered(iron_world *w, span filled)
{
    filled.count = w->stack_used == w->stack_room ? 0 : filled.count;
    span_sort(w, filled);
    return filled;
}

/* A copy of a player's list, since a unit may change hands while it is walked. */
static inline span span_of_player(iron_world *w, const context *c, const player *p)
{
    span units = span_begin(w);
    EACH(&w->s, unit, u, p->units, of_player) {
        span_push(w, c, &units, (sortable){.at = row_link_of(&w->s, u)});
    }
    return units;
}

/* The live records of a table, oldest first. */
span span_of_table(iron_world *w, const context *c, uint32_t from_table);

#endif
