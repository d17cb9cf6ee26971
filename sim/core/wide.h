/* Unsigned 128-bit products and quotients. Compilers that have __int128 and GCC's builtins use them; the others, and
 * any build with IRON_PORTABLE_ARITHMETIC, get the same results from 64-bit operations. */
#ifndef SIM_CORE_WIDE_H
#define SIM_CORE_WIDE_H

#include "base/private_names.h"

#include <stdbool.h>
#include <stdint.h>

#if defined(__SIZEOF_INT128__) && defined(__GNUC__) && !defined(IRON_PORTABLE_ARITHMETIC)
#define WIDE_NATIVE 1
__extension__ typedef unsigned __int128 wide_native;
#else
#define WIDE_NATIVE 0
#endif

typedef struct wide {
    uint64_t high, low;
} wide;

/* `value` is not 0. */
static inline unsigned leading_zeros(uint64_t value)
{
#if WIDE_NATIVE
    return (unsigned)__builtin_clzll(value);
#else
    unsigned count = 0;
    for (unsigned width = 32; width > 0; width /= 2) {
        if (value >> (64 - width) == 0) {
            value <<= width;
            count += width;
        }
    }
    return count;
#endif
}

/* `value` is not 0. */
static inline unsigned trailing_zeros(uint64_t value)
{
#if WIDE_NATIVE
    return (unsigned)__builtin_ctzll(value);
#else
    return 63 - leading_zeros(value & (0 - value));
#endif
}

static inline wide wide_product(uint64_t a, uint64_t b)
{
#if WIDE_NATIVE
    wide_native product = (wide_native)a * b;
    return (wide){(uint64_t)(product >> 64), (uint64_t)product};
#else
    uint64_t bottom = (a & UINT32_MAX) * (b & UINT32_MAX);
    uint64_t first_cross = (a >> 32) * (b & UINT32_MAX) + (bottom >> 32);
    uint64_t second_cross = (a & UINT32_MAX) * (b >> 32) + (first_cross & UINT32_MAX);
    return (wide){(a >> 32) * (b >> 32) + (first_cross >> 32) + (second_cross >> 32), a * b};
#endif
}

static inline wide wide_add(wide a, wide b)
{
    uint64_t low = a.low + b.low;
    return (wide){a.high + b.high + (low < a.low), low};
}

static inline bool wide_less(wide a, wide b)
{
    return a.high < b.high || (a.high == b.high && a.low < b.low);
}

/* The low 64 bits of `value` shifted down by 1 to 127 places. */
static inline uint64_t wide_shift_down(wide value, unsigned places)
{
    return places < 64 ? value.high << (64 - places) | value.low >> places : value.high >> (places - 64);
}

#if !WIDE_NATIVE
/* One step of schoolbook division in base 2^32. The divisor's top bit is set, so a guess from its upper half is at most
 * two too large. */
static inline uint64_t wide_quotient_digit(uint64_t *remainder, uint64_t next_digit, uint64_t divisor)
{
    wide dividend = {*remainder >> 32, *remainder << 32 | next_digit};
    uint64_t digit = *remainder / (divisor >> 32);
    while (wide_less(dividend, wide_product(digit, divisor))) {
        digit--;
    }
    *remainder = dividend.low - digit * divisor;
    return digit;
}
#endif

/* Rounded down. `dividend.high` is less than `divisor`, so that the quotient fits. */
static inline uint64_t wide_quotient(wide dividend, uint64_t divisor)
{
#if WIDE_NATIVE
    return (uint64_t)(((wide_native)dividend.high << 64 | dividend.low) / divisor);
#else
    unsigned shift = leading_zeros(divisor);
    uint64_t remainder = shift > 0 ? wide_shift_down(dividend, 64 - shift) : dividend.high;
    uint64_t low = dividend.low << shift;
    uint64_t upper = wide_quotient_digit(&remainder, low >> 32, divisor << shift);
    return upper << 32 | wide_quotient_digit(&remainder, low & UINT32_MAX, divisor << shift);
#endif
}

#endif
