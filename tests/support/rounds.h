/* How many seeds a random test tries. */
#ifndef TESTS_ROUNDS_H
#define TESTS_ROUNDS_H

#include <stdlib.h>

/* `usual`, unless the environment has another number: ROUNDS=100 makes a long sweep. */
static inline int rounds(int usual)
{
    const char *text = getenv("ROUNDS");
    return text ? (int)strtol(text, NULL, 10) : usual;
}

#endif
