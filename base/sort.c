#include "base/sort.h"

#include <string.h>

static void insertion_sort(sortable *entries, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        if (entries[i - 1].key <= entries[i].key) {
            continue;
        }
        sortable moved = entries[i];
        uint32_t place = i;
        for (; place > 0 && entries[place - 1].key > moved.key; place--) {
            entries[place] = entries[place - 1];
        }
        entries[place] = moved;
    }
}

void sort_by_key(sortable *entries, uint32_t count, sortable *spare)
{
    uint32_t sorted = 1;
    while (sorted < count && entries[sorted - 1].key <= entries[sorted].key) {
        sorted++;
    }
    if (sorted >= count) {
        return;
    }
    if (count <= 24) {
        insertion_sort(entries, count);
        return;
    }
    uint32_t half = count / 2;
    sort_by_key(entries, half, spare);
    sort_by_key(entries + half, count - half, spare);
    if (entries[half - 1].key <= entries[half].key) {
        return;
    }
    memcpy(spare, entries, half * sizeof *entries);
    for (uint32_t left = 0, right = half, out = 0; left < half; out++) {
        entries[out] = right < count && entries[right].key < spare[left].key ? entries[right++] : spare[left++];
    }
}

void sort_reverse(sortable *entries, uint32_t count)
{
    for (uint32_t i = 0; i < count / 2; i++) {
        sortable swapped = entries[i];
        entries[i] = entries[count - 1 - i];
        entries[count - 1 - i] = swapped;
    }
}

uint32_t sorted_count_below(const sortable *entries, uint32_t count, int64_t key)
{
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (entries[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const sortable *sorted_find(const sortable *entries, uint32_t count, int64_t key)
{
    uint32_t at = sorted_count_below(entries, count, key);
    return at < count && entries[at].key == key ? &entries[at] : NULL;
}

void heap_push(sortable *heap, uint32_t *count, sortable added)
{
    uint32_t place = (*count)++;
    for (; place > 0 && heap[(place - 1) / 2].key > added.key; place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = added;
}

sortable heap_pop(sortable *heap, uint32_t *count)
{
    sortable top = heap[0];
    sortable last = heap[--*count];
    uint32_t place = 0;
    for (uint32_t child = 1; child < *count; child = 2 * place + 1) {
        child += child + 1 < *count && heap[child + 1].key < heap[child].key;
        if (last.key <= heap[child].key) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = last;
    return top;
}
