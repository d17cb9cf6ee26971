/* The one growable buffer. It grows by half at a time, in memory from an allocator that each call is given, so the
 * struct stays three words and all zero is an empty buffer. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/private_names.h"

#include <ironstep/base.h>

typedef struct byte_buffer {
    union {
        void *data;  /* to read as an array of any type */
        char *bytes; /* the same memory, to index by byte */
    };
    size_t size, capacity; /* in bytes */
} byte_buffer;

/* Makes room for `capacity` bytes in all, keeping the first `size`. The first call takes exactly that much. False, with
 * the buffer as it was, if the allocator refuses. */
bool buffer_reserve(byte_buffer *self, const iron_allocator *allocator, size_t capacity);
bool buffer_append(byte_buffer *self, const iron_allocator *allocator, const void *bytes, size_t size);

/* Leaves it empty and ready for use. */
void buffer_release(byte_buffer *self, const iron_allocator *allocator);

#endif
