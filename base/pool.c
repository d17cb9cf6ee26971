#include "base/pool.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { ALIGNMENT = 16 };

/* AddressSanitizer sees an overrun only if each thing has a block of its own. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define BLOCK_SIZE ALIGNMENT
#endif
#endif
#ifndef BLOCK_SIZE
#define BLOCK_SIZE 32768
#endif

struct pool_block {
    struct pool_block *older;
};

typedef ARRAY(void) any_array;

void *pool_take(pool *from, size_t count, size_t size)
{
    if (from->failed || (size > 0 && count > SIZE_MAX / 4 / size)) {
        from->failed = true;
        return NULL;
    }
    size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!from->block || bytes > from->room - from->used) {
        size_t room = ALIGNMENT + (bytes > BLOCK_SIZE ? bytes : BLOCK_SIZE);
        from->full = from->most && room > from->most - from->taken;
        struct pool_block *block = from->full ? NULL : memory_take(&from->allocator, room);
        if (!block) {
            from->failed = true;
            return NULL;
        }
        block->older = from->block;
        from->block = block;
        from->used = ALIGNMENT;
        from->room = room;
        from->taken += room;
    }
    from->used += bytes;
    return memset((char *)from->block + from->used - bytes, 0, bytes);
}

char *pool_text(pool *from, const char *text, size_t length)
{
    char *copy = pool_take(from, length + 1, 1);
    return copy && length > 0 ? memcpy(copy, text, length) : copy;
}

char *pool_format(pool *from, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = pool_take(from, length < 0 ? 1 : (size_t)length + 1, 1);
    if (text && length > 0) {
        va_start(arguments, format);
        (void)vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

void array_set(void *array, void *elements, uint32_t count)
{
    any_array value = {elements, count};
    memcpy(array, &value, sizeof value);
}

void *pool_append(pool *from, void *array, const void *element, size_t size)
{
    any_array old;
    memcpy(&old, array, sizeof old);
    char *elements = old.at;
    /* The capacity is the count rounded up to a power of two, so it need not be stored. */
    if ((old.count & (old.count - 1)) == 0) {
        elements = pool_take(from, old.count ? (size_t)old.count * 2 : 1, size);
        if (!elements) {
            return NULL;
        }
        if (old.count > 0) {
            memcpy(elements, old.at, old.count * size);
        }
    }
    array_set(array, elements, old.count + 1);
    return memcpy(elements + old.count * size, element, size);
}

void pool_release(pool *all)
{
    /* The pool may live in one of its own blocks. */
    iron_allocator allocator = all->allocator;
    struct pool_block *block = all->block;
    all->block = NULL;
    while (block) {
        struct pool_block *older = block->older;
        memory_release(&allocator, block);
        block = older;
    }
}
