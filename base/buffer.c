#include "base/buffer.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A caller's allocator cannot resize. The C library's can, often without holding both copies at once. */
static void *moved_to_larger(const byte_buffer *self, const iron_allocator *allocator, size_t capacity)
{
    if (self->data && !allocator->allocate) {
        return realloc(self->data, capacity);
    }
    void *data = memory_take(allocator, capacity);
    if (data && self->data) {
        memcpy(data, self->data, self->size);
        memory_release(allocator, self->data);
    }
    return data;
}

bool buffer_reserve(byte_buffer *self, const iron_allocator *allocator, size_t capacity)
{
    if (self->data && capacity <= self->capacity) {
        return true;
    }
    if (self->capacity < SIZE_MAX / 2 && capacity < self->capacity + self->capacity / 2) {
        capacity = self->capacity + self->capacity / 2;
    }
    void *data = moved_to_larger(self, allocator, capacity);
    if (data) {
        self->data = data;
        self->capacity = capacity;
    }
    return data != NULL;
}

bool buffer_append(byte_buffer *self, const iron_allocator *allocator, const void *bytes, size_t size)
{
    if (size > SIZE_MAX - self->size || !buffer_reserve(self, allocator, self->size + size)) {
        return false;
    }
    if (size > 0) {
        memcpy(self->bytes + self->size, bytes, size);
    }
    self->size += size;
    return true;
}

void buffer_release(byte_buffer *self, const iron_allocator *allocator)
{
    memory_release(allocator, self->data);
    *self = (byte_buffer){0};
}
