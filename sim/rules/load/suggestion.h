/* "Did you mean ...?" Start a suggestion for the unknown name, offer it every name that could stand there, and it keeps
 * the one with the fewest edits, if that is few enough. */
#ifndef SIM_RULES_LOAD_SUGGESTION_H
#define SIM_RULES_LOAD_SUGGESTION_H

#include "sim/rules/load/loader.h"

typedef struct suggestion {
    const char *wanted, *best;
    size_t length, distance;
    char text[MAX_NAME_LENGTH + 24];
} suggestion;

suggestion suggestion_for(const char *wanted, size_t length);
void suggest(suggestion *s, const char *candidate);

/* Offers every definition of a kind. */
void suggest_kind(suggestion *s, loader *l, int kind);

/* "; did you mean 'x'?", or nothing. */
const char *suggestion_text(suggestion *s);

#endif
