/* Where a test's recorder writes. */
#ifndef TESTS_TAPE_H
#define TESTS_TAPE_H

#include <ironstep/replay.h>

/* A stream in memory. All zero is empty. */
typedef struct tape {
    uint8_t *data;
    size_t size, capacity;
    size_t full_at; /* a write past this size stores what fits and fails; 0 for never */
} tape;

iron_write_function tape_write;
void tape_append(tape *self, const void *bytes, size_t size);
void tape_free(tape *self);

#endif
