/* An allocator with a ceiling. All the memory of an open replay comes through one, so that a stranger's file cannot
 * take more than max_memory, whatever sizes it claims. */
#ifndef REPLAY_BUDGET_H
#define REPLAY_BUDGET_H

#include "base/error.h"

/* `allocator` points at the budget, which therefore must not move. */
typedef struct memory_budget {
    iron_allocator allocator, base;
    uint64_t ceiling, used;
    bool exceeded; /* the last refusal was the ceiling's */
} memory_budget;

void memory_budget_init(memory_budget *self, const iron_allocator *base, uint64_t ceiling);

static inline iron_result replay_out_of_memory(iron_error *error)
{
    (void)error_set(error, IRON_ERROR_MEMORY, "out of memory");
    return IRON_ERROR_MEMORY;
}

#endif
