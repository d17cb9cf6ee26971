/* An allocator whose blocks can all be put back as they once were. A fuzzer plays its way to a deep state once, marks
 * it, and returns to it before each run. The blocks are malloc's own, so AddressSanitizer still guards their ends.
 *
 * Going back copies only what had been written by the time of the mark. The rest was uninitialised, and may hold
 * anything. */
#ifndef TESTS_SUPPORT_REWINDABLE_HEAP_H
#define TESTS_SUPPORT_REWINDABLE_HEAP_H

#include "base/buffer.h"

typedef struct rewindable_heap {
    bool marked;
    byte_buffer blocks, stretches;
    size_t marked_blocks; /* the first of `blocks`. The rest are large ones that were taken later, kept to use again */
} rewindable_heap;

/* `heap` starts as all zero, and lasts as long as the process. */
iron_allocator rewindable_heap_allocator(rewindable_heap *heap);

void rewindable_heap_mark(rewindable_heap *heap);

/* Whether every block has been released, but for small ones taken since the mark, which are left to LeakSanitizer. */
bool rewindable_heap_is_empty(const rewindable_heap *heap);
void rewindable_heap_rewind(rewindable_heap *heap);

#endif
