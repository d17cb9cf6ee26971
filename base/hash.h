/* xxHash, inlined: a field's hash is a dozen instructions once its length is known. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#define XXH_INLINE_ALL
#ifndef XXH_VECTOR
/* The vector paths pay only on long inputs, and their headers triple the time to compile a file. */
#define XXH_VECTOR 0
#endif
#include <xxhash.h>

#endif
