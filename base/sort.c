#include "base/sort.h"

#include <string.h>

static void insertion_sort(item *items, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        if (items[i - 1].key <= items[i].key) {
            continue;
        }
        item moved = items[i];
        uint32_t place = i;
        for (; place > 0 && items[place - 1].key > moved.key; place--) {
            items[place] = items[place - 1];
        }
        items[place] = moved;
    }
}

void items_sort(item *items, uint32_t count, item *spare)
{
    uint32_t sorted = 1;
    while (sorted < count && items[sorted - 1].key <= items[sorted].key) {
        sorted++;
    }
    if (sorted >= count) {
        return;
    }
    if (count <= 24) {
        insertion_sort(items, count);
        return;
    }
    uint32_t half = count / 2;
    items_sort(items, half, spare);
    items_sort(items + half, count - half, spare);
    if (items[half - 1].key <= items[half].key) {
        return;
    }
    memcpy(spare, items, half * sizeof *items);
    for (uint32_t left = 0, right = half, out = 0; left < half; out++) {
        items[out] = right < count && items[right].key < spare[left].key ? items[right++] : spare[left++];
    }
}

void items_reverse(item *items, uint32_t count)
{
    for (uint32_t i = 0; i < count / 2; i++) {
        item swapped = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = swapped;
    }
}

const item *items_find(const item *items, uint32_t count, int64_t key)
{
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < count && items[low].key == key ? &items[low] : NULL;
}

void heap_push(item *heap, uint32_t *count, item added)
{
    uint32_t place = (*count)++;
    for (; place > 0 && heap[(place - 1) / 2].key > added.key; place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = added;
}

item heap_pop(item *heap, uint32_t *count)
{
    item top = heap[0];
    item last = heap[--*count];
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
