/* Option structs begin with their size, so that a program and a library from different releases can share one. */
#ifndef BASE_OPTIONS_H
#define BASE_OPTIONS_H

#include "base/private_names.h"

#include <ironstep/base.h>

/* Copies `defaults` into a caller's option struct of `size` bytes, and sets its leading size member. */
void options_fill(void *options, size_t size, const void *defaults, size_t defaults_size);

/* Lays a caller's option struct, which may be NULL or from an older header, over one that holds the defaults. */
iron_result options_take(void *ours, size_t our_size, const void *theirs, iron_error *error);

#endif
