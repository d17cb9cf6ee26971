/* Arithmetic that needs 128 bits, and the public names of the basic operations. */
#include "sim/core/fix_fine.h"

iron_fix fix_muldiv(iron_fix a, iron_fix b, iron_fix c)
{
    if (c == 0) {
        return 0;
    }
    bool negative = ((a < 0) != (b < 0)) != (c < 0);
    uint64_t divisor = fix_magnitude(c);
    wide dividend = wide_add(wide_product(fix_magnitude(a), fix_magnitude(b)), (wide){0, divisor / 2});
    if (dividend.high == 0) {
        return fix_with_sign(dividend.low / divisor, negative);
    }
    return fix_with_sign(dividend.high < divisor ? wide_quotient(dividend, divisor) : UINT64_MAX, negative);
}

/* By Newton's method, whose steps in integers never land below the root. */
uint64_t root_floor(uint64_t square)
{
    unsigned shift = leading_zeros(square) / 2;
    uint64_t scaled = square << (2 * shift);

    /* A straight line is within 3% of the top half's root, and each step doubles the digits that are right. */
    uint32_t top = (uint32_t)(scaled >> 32);
    uint32_t guess = 22490 + top / 95470;
    guess = (guess + top / guess) / 2;
    guess = (guess + top / guess) / 2;
    uint64_t root = ((uint64_t)guess << 15) + (scaled >> 17) / guess;

    root = (root > UINT32_MAX ? UINT32_MAX : root) >> shift;
    while (root * root > square) {
        root--;
    }
    return root;
}

/* The same for a square of 2^64 to 2^127. */
static uint64_t wide_root_floor(wide square)
{
    unsigned shift = 32 - leading_zeros(square.high) / 2;
    uint64_t guess = root_floor(wide_shift_down(square, 2 * shift)) << shift;
    uint64_t root = guess + (wide_quotient(square, guess) - guess) / 2;
    while (wide_less(square, wide_product(root, root))) {
        root--;
    }
    return root;
}

static iron_fix root_nearest(wide square)
{
    uint64_t root = square.high == 0 ? root_floor(square.low) : wide_root_floor(square);
    /* (root + 1/2)^2 is root^2 + root + 1/4. */
    bool round_up = wide_less(wide_product(root, root + 1), square);
    return fix_with_sign(root + round_up, false);
}

iron_fix fix_sqrt(iron_fix a)
{
    return a <= 0 ? 0 : root_nearest(wide_product((uint64_t)a, FIX_ONE));
}

iron_fix fix_hypot(iron_fix x, iron_fix y)
{
    uint64_t across = fix_magnitude(x);
    uint64_t up = fix_magnitude(y);
    if (across == 0 || up == 0) {
        return fix_with_sign(across + up, false);
    }
    if ((across | up) <= INT32_MAX) { /* root_nearest, in 64 bits */
        uint64_t square = across * across + up * up;
        uint64_t root = root_floor(square);
        return (iron_fix)(root + (root * (root + 1) < square));
    }
    return root_nearest(wide_add(wide_product(across, across), wide_product(up, up)));
}

iron_fix fix_leg(iron_fix hypotenuse, iron_fix leg)
{
    uint64_t longer = (uint64_t)hypotenuse;
    return leg >= hypotenuse ? 0 : root_nearest(wide_product(longer - (uint64_t)leg, longer + (uint64_t)leg));
}

iron_fix iron_fix_add(iron_fix a, iron_fix b)
{
    return fix_add(a, b);
}

iron_fix iron_fix_sub(iron_fix a, iron_fix b)
{
    return fix_sub(a, b);
}

iron_fix iron_fix_mul(iron_fix a, iron_fix b)
{
    return fix_mul(a, b);
}

iron_fix iron_fix_div(iron_fix a, iron_fix b)
{
    return fix_div(a, b);
}

iron_fix iron_fix_sqrt(iron_fix a)
{
    return fix_sqrt(a);
}
