/* Whole numbers as people type them, under any locale. Each function reads all of its text, or returns false. */
#ifndef BASE_INTEGERS_H
#define BASE_INTEGERS_H

#include "base/private_names.h"

#include <ironstep/base.h>

/* Decimal, or hex after 0x. */
bool parse_unsigned(const char *text, uint64_t *value);

/* The same, with an optional sign. */
bool parse_integer(const char *text, int64_t *value);

#endif
