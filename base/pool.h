/* Memory for things that are made together and freed together. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "base/compiler.h"
#include "base/memory.h"

/* An array in a pool. */
#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        type *at;                                                                                                      \
        uint32_t count;                                                                                                \
    }

typedef struct pool {
    iron_allocator allocator;
    struct pool_block *block;
    size_t used, room;
    size_t taken, most; /* from the allocator; a `most` of 0 is no limit */
    bool failed;        /* once the allocator has refused, nothing more is given */
    bool full;          /* it failed because of `most` */
} pool;

/* Zeroed, or NULL. */
void *pool_take(pool *from, size_t count, size_t size);

/* A terminated copy, or NULL. */
char *pool_text(pool *from, const char *text, size_t length);
char *pool_format(pool *from, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds a copy of `element` to an ARRAY that only this function has grown, and returns it, or NULL. Earlier elements
 * may move. */
void *pool_append(pool *from, void *array, const void *element, size_t size);
/* NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may be pointers */
#define APPEND(from, array, element) pool_append(from, &(array), element, sizeof *(array).at)

/* Sets an ARRAY of any type. */
void array_set(void *array, void *elements, uint32_t count);

void pool_release(pool *all);

#endif
