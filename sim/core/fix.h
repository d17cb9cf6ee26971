/* Decimal fixed point. Results round to nearest, halves away from zero, and saturate at FIX_MIN and FIX_MAX. Any
 * operand is safe, INT64_MIN too. Stored replays depend on every result here, to the last bit. */
#ifndef SIM_CORE_FIX_H
#define SIM_CORE_FIX_H

#include "sim/core/wide.h"

#include <ironstep/fix.h>

#define FIX_ONE IRON_FIX_ONE
#define FIX_MAX IRON_FIX_MAX
#define FIX_MIN IRON_FIX_MIN

/* a * b / c on the raw integers, with one rounding. 0 if c is 0. */
iron_fix fix_muldiv(iron_fix a, iron_fix b, iron_fix c);

/* The root of a positive whole number, rounded down. */
uint64_t root_floor(uint64_t square);

/* 0 for a negative number. */
iron_fix fix_sqrt(iron_fix a);
iron_fix fix_hypot(iron_fix x, iron_fix y);

/* A whole power is that many rounded multiplications, and a negative one is 1 divided by their product. Three cases
 * give the real power instead, to within a millionth or a part in 10^9: an exponent that is not whole, a negative one
 * for a base between -1 and 1, and a product that is still changing after FIX_POW_STEPS multiplications.
 * False, with 0 in `out`, for a negative power of 0 and for a fractional power of a negative number. */
#define FIX_POW_STEPS 10000
bool fix_pow(iron_fix base, iron_fix exponent, iron_fix *out);

/* In degrees. Within a millionth, and exact wherever the true result is a whole count of millionths. */
iron_fix fix_sin(iron_fix degrees);
iron_fix fix_cos(iron_fix degrees);
iron_fix fix_atan2(iron_fix y, iron_fix x);

/* Reads an unsigned decimal such as 12, 1.5, .5 or 1e3 from the start of `text`, and returns the bytes used: 0 if there
 * is no number, or it is out of range. */
size_t fix_parse(const char *text, size_t length, iron_fix *out);

static inline uint64_t fix_magnitude(iron_fix a)
{
    return a < 0 ? 0 - (uint64_t)a : (uint64_t)a;
}

static inline iron_fix fix_with_sign(uint64_t magnitude, bool negative)
{
    iron_fix held = magnitude > (uint64_t)FIX_MAX ? FIX_MAX : (iron_fix)magnitude;
    return negative ? -held : held;
}

static inline iron_fix fix_abs(iron_fix a)
{
    return fix_with_sign(fix_magnitude(a), false);
}

static inline iron_fix fix_truth(bool condition)
{
    return condition ? FIX_ONE : 0;
}

static inline iron_fix fix_min(iron_fix a, iron_fix b)
{
    return a < b ? a : b;
}

static inline iron_fix fix_max(iron_fix a, iron_fix b)
{
    return a > b ? a : b;
}

/* False if the sum is no int64_t. */
static inline bool fix_add_fits(iron_fix a, iron_fix b, int64_t *sum)
{
#if WIDE_NATIVE
    return !__builtin_add_overflow(a, b, sum);
#else
    bool fits = b < 0 ? a >= INT64_MIN - b : a <= INT64_MAX - b;
    *sum = fits ? a + b : 0;
    return fits;
#endif
}

static inline iron_fix fix_add(iron_fix a, iron_fix b)
{
    int64_t sum = 0;
    if (fix_add_fits(a, b, &sum)) {
        return fix_max(sum, FIX_MIN);
    }
    return b < 0 ? FIX_MIN : FIX_MAX;
}

static inline iron_fix fix_sub(iron_fix a, iron_fix b)
{
#if WIDE_NATIVE
    iron_fix difference = 0;
    if (!__builtin_sub_overflow(a, b, &difference)) {
        return fix_max(difference, FIX_MIN);
    }
#else
    if (b < 0 ? a <= INT64_MAX + b : a >= INT64_MIN + b) {
        return fix_max(a - b, FIX_MIN);
    }
#endif
    return b < 0 ? FIX_MAX : FIX_MIN;
}

/* The nearest whole number. */
static inline int64_t fix_to_int(iron_fix a)
{
    int64_t whole = (int64_t)((fix_magnitude(a) + FIX_ONE / 2) / FIX_ONE);
    return a < 0 ? -whole : whole;
}

static inline iron_fix fix_from_int(int64_t whole)
{
    if (fix_magnitude(whole) > FIX_MAX / FIX_ONE) {
        return whole < 0 ? FIX_MIN : FIX_MAX;
    }
    return whole * FIX_ONE;
}

static inline iron_fix fix_mul(iron_fix a, iron_fix b)
{
#if WIDE_NATIVE
    int64_t product = 0;
    if (!__builtin_mul_overflow(a, b, &product)) {
        return fix_to_int(product);
    }
#else
    if ((fix_magnitude(a) | fix_magnitude(b)) <= INT32_MAX) {
        return fix_to_int(a * b);
    }
#endif
    return fix_muldiv(a, b, FIX_ONE);
}

/* 0 for a divisor of 0. */
static inline iron_fix fix_div(iron_fix a, iron_fix b)
{
    if (b == 0 || fix_magnitude(a) > FIX_MAX / FIX_ONE) {
        return fix_muldiv(a, FIX_ONE, b);
    }
    uint64_t divisor = fix_magnitude(b);
    return fix_with_sign((fix_magnitude(a) * FIX_ONE + divisor / 2) / divisor, (a < 0) != (b < 0));
}

/* With the divisor's sign. 0 for a divisor of 0. */
static inline iron_fix fix_mod(iron_fix a, iron_fix b)
{
    if (b == 0 || b == -1) {
        return 0; /* INT64_MIN % -1 traps */
    }
    iron_fix rest = a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static inline iron_fix fix_floor(iron_fix a)
{
    return fix_from_int(a / FIX_ONE - (a % FIX_ONE < 0));
}

static inline iron_fix fix_ceil(iron_fix a)
{
    return fix_from_int(a / FIX_ONE + (a % FIX_ONE > 0));
}

static inline iron_fix fix_round(iron_fix a)
{
    return fix_from_int(fix_to_int(a));
}

#endif
