/* Seeded text from a grammar. In a pattern, `$name$` stands for one of the choices of the production with that name,
 * and `$name?` does so one time in three. A production that uses itself must end with its first choice. */
#ifndef TESTS_SUPPORT_GRAMMAR_H
#define TESTS_SUPPORT_GRAMMAR_H

#include "tests/support/rig_text.h"

typedef struct production {
    const char *name;
    const char *choices; /* patterns, between bars */
} production;

/* A generator of its own, so that a change to the library's cannot change what is tested. */
typedef struct dice {
    uint64_t state;
} dice;

/* From 0 to sides - 1. */
uint32_t roll(dice *d, uint32_t sides);

/* Adds the pattern to `out`. The grammar ends with a production whose name is NULL. */
void grammar_expand(const production *grammar, dice *d, const char *pattern, rig_text *out);

#endif
