/* How far apart two names are, to suggest what a misspelt one was meant to be. An edit adds, drops or changes a byte,
 * or swaps two neighbours. Letter case is no edit, and nor is the choice among '_', '-' and a space. */
#ifndef BASE_EDIT_DISTANCE_H
#define BASE_EDIT_DISTANCE_H

#include "base/private_names.h"

#include <stddef.h>

enum { EDIT_DISTANCE_LONGEST = 127 };

/* The number of edits, or `most` if it is no less, or if a name is longer than EDIT_DISTANCE_LONGEST. The time is in
 * proportion to `most` and to the length. */
size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length, size_t most);

#endif
