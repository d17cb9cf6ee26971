/* Assertions. Tests and fuzzers are built with IRON_ASSERTIONS. A release is not, since the library lives in someone
 * else's process and must never abort it. So an INVARIANT states what no input can break: bad input gets an error. */
#ifndef BASE_INVARIANT_H
#define BASE_INVARIANT_H

#ifdef IRON_ASSERTIONS
#undef NDEBUG
#include <assert.h>
#define ASSERTIONS_ARE_ON 1
#define INVARIANT(condition) assert(condition)
#else
#define ASSERTIONS_ARE_ON 0
/* The condition is still compiled, so that it cannot rot, but it is not evaluated. */
#define INVARIANT(condition) ((void)sizeof(!(condition)))
#endif

#endif
