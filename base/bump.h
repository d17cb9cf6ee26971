/* A bump allocator: it hands out pieces of one block in turn, and they are freed with the block. With no block it
 * only adds up their sizes, so the same code first measures a world and then lays it out. */
#ifndef BASE_BUMP_H
#define BASE_BUMP_H

#include <stddef.h>
#include <stdint.h>

typedef struct bump_allocator {
    char *block;
    uint64_t size;
} bump_allocator;

/* Not zeroed, and a whole number of cache lines. NULL while it only measures. */
static inline void *bump_take(bump_allocator *from, uint64_t count, size_t size)
{
    void *piece = from->block ? from->block + from->size : NULL;
    from->size += (count * size + 63) / 64 * 64;
    return piece;
}

#endif
