/* Hints for the compilers that take them. None changes what a program computes. */
#ifndef BASE_COMPILER_H
#define BASE_COMPILER_H

#if defined(__MINGW32__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

/* For the few functions that every hit goes through, and for loops over more records than the cache holds. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define ALWAYS_INLINE __attribute__((always_inline)) inline
#define NEVER_INLINE __attribute__((noinline))
#define SELDOM __attribute__((cold))
#define USUALLY(condition) __builtin_expect(!!(condition), 1)
#define ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#define PREFETCH(place) __builtin_prefetch(place)
#else
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define SELDOM
#define USUALLY(condition) (condition)
#define ASSUME(condition) ((void)0)
#define PREFETCH(place) ((void)(place))
#endif

/* Before a short loop of a known length. Clang needs no telling. */
#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__clang__)
#define UNROLLED _Pragma("GCC unroll 16")
#else
#define UNROLLED
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
