#include "replay/blob.h"

#include "base/memory.h"

#include <string.h>

/* Each block of a budget starts with its size, in as much room as keeps malloc's alignment. */
enum { SIZE_PREFIX = 16 };

bool blob_reserve(blob *self, const iron_allocator *allocator, size_t capacity)
{
    if (self->data && capacity <= self->capacity) {
        return true;
    }
    if (self->capacity < SIZE_MAX / 2 && capacity < self->capacity + self->capacity / 2) {
        capacity = self->capacity + self->capacity / 2;
    }
    void *data = memory_take(allocator, capacity);
    if (!data) {
        return false;
    }
    if (self->data) {
        memcpy(data, self->data, self->size);
    }
    memory_release(allocator, self->data);
    self->data = data;
    self->capacity = capacity;
    return true;
}

bool blob_append(blob *self, const iron_allocator *allocator, const void *bytes, size_t size)
{
    if (size > SIZE_MAX - self->size || !blob_reserve(self, allocator, self->size + size)) {
        return false;
    }
    if (size > 0) {
        memcpy((char *)self->data + self->size, bytes, size);
    }
    self->size += size;
    return true;
}

void blob_release(blob *self, const iron_allocator *allocator)
{
    memory_release(allocator, self->data);
    *self = (blob){0};
}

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
