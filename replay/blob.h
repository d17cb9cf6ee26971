/* Memory that grows, and an allocator with a ceiling. */
#ifndef REPLAY_BLOB_H
#define REPLAY_BLOB_H

#include "base/error.h"

/* All zero is empty. */
typedef struct blob {
    void *data;
    size_t size, capacity;
} blob;

/* Makes room for `capacity` bytes in all, keeping the first `size`. False if the allocator refuses. */
bool blob_reserve(blob *self, const iron_allocator *allocator, size_t capacity);
bool blob_append(blob *self, const iron_allocator *allocator, const void *bytes, size_t size);
void blob_release(blob *self, const iron_allocator *allocator);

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
