/* A stable sort, so that no result depends on the C library's. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include "base/private_names.h"

#include <stdint.h>

typedef struct sortable {
    int64_t key;
    int64_t value;
    uint32_t at; /* usually a link to a record */
    uint32_t extra;
} sortable;

/* Rising by key. `spare` has room for `count`. */
void sort_by_key(sortable *entries, uint32_t count, sortable *spare);

void sort_reverse(sortable *entries, uint32_t count);

/* How many of the sorted entries have a lower key, which is where this key belongs. */
uint32_t sorted_count_below(const sortable *entries, uint32_t count, int64_t key);

/* One with this key among sorted entries, or NULL. */
const sortable *sorted_find(const sortable *entries, uint32_t count, int64_t key);

/* A binary heap with the lowest key on top. */
void heap_push(sortable *heap, uint32_t *count, sortable added);
sortable heap_pop(sortable *heap, uint32_t *count);

#endif
