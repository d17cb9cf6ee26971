#include "replay/budget.h"

#include "base/memory.h"

#include <string.h>

/* Each block of a budget starts with its size, in as much room as keeps malloc's alignment. */
enum { SIZE_PREFIX = 16 };

static void *budget_allocate(void *user, size_t size)
{
    memory_budget *self = user;
    self->exceeded = size > self->ceiling - self->used || size > SIZE_MAX - SIZE_PREFIX;
    char *block = self->exceeded ? NULL : memory_take(&self->base, size + SIZE_PREFIX);
    if (!block) {
        return NULL;
    }
    memcpy(block, &size, sizeof size);
    self->used += size;
    return block + SIZE_PREFIX;
}

static void budget_release(void *user, void *memory)
{
    memory_budget *self = user;
    char *block = (char *)memory - SIZE_PREFIX;
    size_t size = 0;
    memcpy(&size, block, sizeof size);
    self->used -= size;
    memory_release(&self->base, block);
}

void memory_budget_init(memory_budget *self, const iron_allocator *base, uint64_t ceiling)
{
    *self = (memory_budget){.allocator = {budget_allocate, budget_release, self}, .base = *base, .ceiling = ceiling};
}
