/* Errors, memory and option structs, as every layer handles them. */
#ifndef BASE_SUPPORT_H
#define BASE_SUPPORT_H

#include <ironstep/base.h>

#if defined(__MINGW32__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

/* For the few functions that every hit goes through, and for loops over more records than the cache holds. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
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

/* Writes `error`, if there is one, and returns `result`. */
iron_result error_set(iron_error *error, iron_result result, const char *format, ...) PRINTF_LIKE(3, 4);

/* Not zeroed. NULL if the allocator refuses. */
void *memory_take(const iron_allocator *allocator, size_t size);
void *memory_take_zeroed(const iron_allocator *allocator, size_t size);
void memory_release(const iron_allocator *allocator, void *memory);

/* Copies `defaults` into a caller's option struct of `size` bytes, and sets its leading size member. */
void options_fill(void *options, size_t size, const void *defaults, size_t defaults_size);

/* Lays a caller's option struct, which may be NULL or from an older header, over one that holds the defaults. */
iron_result options_take(void *ours, size_t our_size, const void *theirs, iron_error *error);

#endif
