#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void *memory_take(const iron_allocator *allocator, size_t size)
{
    size = size ? size : 1;
    return allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
}

void *memory_take_zeroed(const iron_allocator *allocator, size_t size)
{
    void *memory = memory_take(allocator, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void memory_release(const iron_allocator *allocator, void *memory)
{
    if (!allocator->allocate) {
        free(memory);
    } else if (memory && allocator->release) {
        allocator->release(allocator->user, memory);
    }
}
