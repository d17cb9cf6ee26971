/* Powers: whole ones by multiplying, and the rest through binary logarithms. */
#include "sim/core/fix.h"

#define LOG_BITS 57 /* after a logarithm's point, which leaves room for 64 before it */
#define LOG_ONE (INT64_C(1) << LOG_BITS)
#define MANTISSA_BITS 62
#define MANTISSA_ONE (UINT64_C(1) << MANTISSA_BITS)
#define LN_2 UINT64_C(0xb17217f7d1cf79ac) /* of 2^64 */

/* Squaring the mantissa doubles its logarithm, which brings the next bit in front of the point. */
static int64_t log2_of(uint64_t number)
{
    unsigned zeros = leading_zeros(number);
    uint64_t mantissa = (number << zeros) >> 1;
    uint64_t logarithm = 63 - zeros;
    for (int bit = 0; bit < LOG_BITS; bit++) {
        mantissa = wide_shift_down(wide_product(mantissa, mantissa), MANTISSA_BITS);
        uint64_t carry = mantissa >> (MANTISSA_BITS + 1);
        mantissa >>= carry;
        logarithm = logarithm << 1 | carry;
    }
    return (int64_t)logarithm;
}

/* 2 to a power from 0 to under 1, as a mantissa, by the series of e^x. */
static uint64_t exp2_of(uint64_t fraction)
{
    uint64_t x = wide_product(fraction << (64 - LOG_BITS), LN_2).high;
    uint64_t sum = 0;
    for (uint64_t term = MANTISSA_ONE, n = 1; term > 0; n++) {
        sum += term;
        term = wide_product(term, x).high / n;
    }
    return sum;
}

/* `base` is not 0. */
static iron_fix real_power(uint64_t base, iron_fix exponent)
{
    int64_t logarithm = fix_mul(log2_of(base) - log2_of(FIX_ONE), exponent);
    uint64_t fraction = (uint64_t)logarithm & (LOG_ONE - 1);
    int64_t whole = (logarithm - (int64_t)fraction) / LOG_ONE;
    if (whole > 43) {
        return FIX_MAX;
    }
    unsigned places = (unsigned)(MANTISSA_BITS - whole);
    wide scaled = wide_product(exp2_of(fraction), FIX_ONE);
    if (places < 64 && scaled.high >> (places - 1) != 0) {
        return FIX_MAX;
    }
    uint64_t halves = wide_shift_down(scaled, places - 1);
    return fix_with_sign(halves / 2 + (halves & 1), false);
}

/* False if the product has not settled within FIX_POW_STEPS. `base` is positive. */
static bool multiply_out(iron_fix base, uint64_t count, iron_fix *product)
{
    *product = FIX_ONE;
    for (uint64_t step = 0; step < count; step++) {
        iron_fix next = fix_mul(*product, base);
        if (next == *product) {
            break;
        }
        if (step == FIX_POW_STEPS) {
            return false;
        }
        *product = next;
    }
    return true;
}

static iron_fix positive_power(iron_fix base, iron_fix exponent)
{
    /* A small base's product keeps too few digits to divide by: 0.5^10 is 0.000977. */
    bool multiplies = exponent % FIX_ONE == 0 && (exponent >= 0 || base >= FIX_ONE);
    iron_fix product = 0;
    if (multiplies && multiply_out(base, fix_magnitude(exponent) / FIX_ONE, &product)) {
        return exponent < 0 ? fix_div(FIX_ONE, product) : product;
    }
    return real_power((uint64_t)base, exponent);
}

bool fix_pow(iron_fix base, iron_fix exponent, iron_fix *out)
{
    if (base == 0) {
        *out = exponent == 0 ? FIX_ONE : 0;
        return exponent >= 0;
    }
    if (base < 0 && exponent % FIX_ONE != 0) {
        *out = 0;
        return false;
    }
    iron_fix magnitude = positive_power(fix_abs(base), exponent);
    *out = base < 0 && exponent / FIX_ONE % 2 != 0 ? -magnitude : magnitude;
    return true;
}

iron_fix iron_fix_pow(iron_fix base, iron_fix exponent)
{
    iron_fix power = 0;
    (void)fix_pow(base, exponent, &power);
    return power;
}
