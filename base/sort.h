/* A stable sort, so that no result depends on the C library's. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include <stdint.h>

typedef struct item {
    int64_t key;
    int64_t value;
    uint32_t at; /* usually a link to a record */
    uint32_t extra;
} item;

/* Rising by key. `spare` has room for `count`. */
void items_sort(item *items, uint32_t count, item *spare);

void items_reverse(item *items, uint32_t count);

/* One with this key among sorted items, or NULL. */
const item *items_find(const item *items, uint32_t count, int64_t key);

/* A binary heap with the lowest key on top. */
void heap_push(item *heap, uint32_t *count, item added);
item heap_pop(item *heap, uint32_t *count);

#endif
