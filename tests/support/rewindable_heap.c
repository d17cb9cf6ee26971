#include "tests/support/rewindable_heap.h"

#include <stdlib.h>
#include <string.h>

/* Mapping and unmapping a large block takes AddressSanitizer longer than a whole run should. */
enum { UNWRITTEN = 0xa5, GRAIN = 512, LARGE_BLOCK = 32 << 10, MOST_SPARE_BLOCKS = 32 };

typedef struct heap_block {
    uint8_t *bytes;
    size_t size;
    bool released;
} heap_block;

/* Part of a block, and what it held at the mark. */
typedef struct stretch {
    uint8_t *bytes;
    uint8_t *copy; /* NULL for zeros */
    size_t size;
} stretch;

typedef enum grain_kind { GRAIN_UNWRITTEN, GRAIN_ZERO, GRAIN_OTHER } grain_kind;

static const iron_allocator system_allocator;

static void require(bool condition)
{
    if (!condition) {
        abort();
    }
}

static size_t block_count(const rewindable_heap *heap)
{
    return heap->blocks.size / sizeof(heap_block);
}

static void *take_block(void *user, size_t size)
{
    rewindable_heap *heap = user;
    heap_block *blocks = heap->blocks.data;
    if (heap->marked && size < LARGE_BLOCK) {
        return malloc(size);
    }
    for (size_t i = heap->marked_blocks, count = block_count(heap); heap->marked && i < count; i++) {
        if (blocks[i].released && blocks[i].size == size) {
            blocks[i].released = false;
            return blocks[i].bytes;
        }
    }
    heap_block block = {malloc(size), size, false};
    if (block.bytes && (!heap->marked || block_count(heap) < heap->marked_blocks + MOST_SPARE_BLOCKS)) {
        memset(block.bytes, UNWRITTEN, size);
        require(buffer_append(&heap->blocks, &system_allocator, &block, sizeof block));
    }
    return block.bytes;
}

/* Returns `count` if it is not there. A fuzzer has nothing to learn from these comparisons, and tracing them is slow.
 */
#ifdef __clang__
__attribute__((no_sanitize("coverage", "undefined"), noinline))
#endif
static size_t
find_block(const heap_block *blocks, size_t count, const void *bytes)
{
    size_t i = 0;
    while (i < count && blocks[i].bytes != bytes) {
        i++;
    }
    return i;
}

static void release_block(void *user, void *bytes)
{
    rewindable_heap *heap = user;
    heap_block *blocks = heap->blocks.data;
    size_t count = block_count(heap);
    size_t i = find_block(blocks, count, bytes);
    if (i < count && heap->marked) {
        require(!blocks[i].released);
        blocks[i].released = true;
        return;
    }
    free(bytes);
    if (i < count) {
        blocks[i] = blocks[count - 1];
        heap->blocks.size -= sizeof *blocks;
    }
}

iron_allocator rewindable_heap_allocator(rewindable_heap *heap)
{
    return (iron_allocator){take_block, release_block, heap};
}

static grain_kind kind_at(const heap_block *block, size_t at)
{
    const uint8_t *grain = block->bytes + at;
    size_t size = block->size - at < GRAIN ? block->size - at : GRAIN;
    if (memcmp(grain, grain + 1, size - 1) != 0) {
        return GRAIN_OTHER;
    }
    return *grain == UNWRITTEN ? GRAIN_UNWRITTEN : *grain == 0 ? GRAIN_ZERO : GRAIN_OTHER;
}

static void keep_block(rewindable_heap *heap, const heap_block *block)
{
    for (size_t at = 0, end = 0; at < block->size; at = end) {
        grain_kind kind = kind_at(block, at);
        do {
            end = end + GRAIN < block->size ? end + GRAIN : block->size;
        } while (end < block->size && kind_at(block, end) == kind);
        stretch kept = {block->bytes + at, NULL, end - at};
        if (kind == GRAIN_OTHER) {
            kept.copy = malloc(kept.size);
            require(kept.copy);
            memcpy(kept.copy, kept.bytes, kept.size);
        }
        require(kind == GRAIN_UNWRITTEN || buffer_append(&heap->stretches, &system_allocator, &kept, sizeof kept));
    }
}

void rewindable_heap_mark(rewindable_heap *heap)
{
    const heap_block *blocks = heap->blocks.data;
    heap->marked = true;
    heap->marked_blocks = block_count(heap);
    for (size_t i = 0; i < heap->marked_blocks; i++) {
        keep_block(heap, &blocks[i]);
    }
}

bool rewindable_heap_is_empty(const rewindable_heap *heap)
{
    const heap_block *blocks = heap->blocks.data;
    size_t count = block_count(heap);
    while (count > 0 && blocks[count - 1].released) {
        count--;
    }
    return count == 0;
}

void rewindable_heap_rewind(rewindable_heap *heap)
{
    heap_block *blocks = heap->blocks.data;
    const stretch *stretches = heap->stretches.data;
    for (size_t i = 0, count = heap->stretches.size / sizeof *stretches; i < count; i++) {
        if (stretches[i].copy) {
            memcpy(stretches[i].bytes, stretches[i].copy, stretches[i].size);
        } else {
            memset(stretches[i].bytes, 0, stretches[i].size);
        }
    }
    for (size_t i = 0; i < heap->marked_blocks; i++) {
        blocks[i].released = false;
    }
}
