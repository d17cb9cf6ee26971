/* All of the library's memory comes through these, from the caller's allocator or else from malloc. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include "base/private_names.h"

#include <ironstep/base.h>

/* Not zeroed. NULL if the allocator refuses. */
void *memory_take(const iron_allocator *allocator, size_t size);
void *memory_take_zeroed(const iron_allocator *allocator, size_t size);
void memory_release(const iron_allocator *allocator, void *memory);

#endif
