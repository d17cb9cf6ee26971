/* Wildcards in paths, for Windows, whose shells leave them to each program. */
#ifndef BASE_OS_PROGRAM_WILDCARDS_H
#define BASE_OS_PROGRAM_WILDCARDS_H

#include "base/private_names.h"

/* Visits each existing path that the pattern matches, in no order. The pattern has forward slashes. In any of its
 * names,
 * * stands for any characters and ? for one, and neither for a dot that starts a name. */
void os_wildcards_expand(const char *pattern, void (*visit)(void *user, const char *path), void *user);

#endif
