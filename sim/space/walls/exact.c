#include "sim/space/walls/exact.h"

#include "base/invariant.h"

typedef struct double_wide {
    wide high, low;
} double_wide;

/* Both are below 2^127, so the two middle products add up without a carry. */
static double_wide long_product(wide a, wide b)
{
    wide bottom = wide_product(a.low, b.low);
    wide middle = wide_add(wide_product(a.high, b.low), wide_product(a.low, b.high));
    middle = wide_add(middle, (wide){0, bottom.high});
    return (double_wide){wide_add(wide_product(a.high, b.high), (wide){0, middle.high}), {middle.low, bottom.low}};
}

bool exact_products_less(wide a, wide b, wide c, wide d)
{
    if ((a.high | b.high | c.high | d.high) == 0) {
        return wide_less(wide_product(a.low, b.low), wide_product(c.low, d.low));
    }
    double_wide left = long_product(a, b);
    double_wide right = long_product(c, d);
    return wide_less(left.high, right.high) || (!wide_less(right.high, left.high) && wide_less(left.low, right.low));
}

int64_t exact_quotient(wide dividend, int64_t divisor)
{
    wide rounded = wide_add(exact_abs(dividend), (wide){0, (uint64_t)divisor / 2});
    INVARIANT(divisor > 0 && rounded.high < (uint64_t)divisor);
    return fix_with_sign(wide_quotient(rounded, (uint64_t)divisor), exact_sign(dividend) < 0);
}

int64_t exact_fraction(wide part, wide whole)
{
    if (exact_sign(part) <= 0) {
        return 0;
    }
    if (!wide_less(part, whole)) {
        return WHOLE_WAY;
    }
    if (whole.high != 0) {
        unsigned excess = 64 - leading_zeros(whole.high);
        part.low = wide_shift_down(part, excess);
        whole.low = wide_shift_down(whole, excess);
    }
    return (int64_t)wide_quotient(wide_product(part.low, WHOLE_WAY), whole.low);
}

static iron_fix fraction_of(iron_fix length, int64_t fraction)
{
    wide scaled = wide_add(wide_product(fix_magnitude(length), (uint64_t)fraction), (wide){0, WHOLE_WAY / 2});
    return fix_with_sign(wide_shift_down(scaled, 60), length < 0);
}

vec2 point_between(vec2 from, vec2 to, int64_t fraction)
{
    return (vec2){from.x + fraction_of(to.x - from.x, fraction), from.y + fraction_of(to.y - from.y, fraction)};
}

bearing bearing_of(vec2 v)
{
    uint64_t bits = fix_magnitude(v.x) | fix_magnitude(v.y);
    if (bits == 0) {
        return (bearing){{1, 0}, 1};
    }
    INVARIANT(bits >> 45 == 0);
    int64_t scale = INT64_C(1) << (leading_zeros(bits) - (64 - 45));
    vec2 way = {v.x * scale, v.y * scale};
    return (bearing){way, fix_hypot(way.x, way.y)};
}
