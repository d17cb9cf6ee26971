/* Exact products of vectors. A `wide` here is signed, in two's complement. Parts of vectors are below 2^46, so a
 * product is below 2^93, and the square of one takes 256 bits. */
#ifndef SIM_SPACE_WALLS_EXACT_H
#define SIM_SPACE_WALLS_EXACT_H

#include "sim/space/geometry.h"

static inline vec2 vec2_plus(vec2 a, vec2 b)
{
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 vec2_minus(vec2 a, vec2 b)
{
    return (vec2){a.x - b.x, a.y - b.y};
}

static inline bool vec2_equal(vec2 a, vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* Turned a quarter anticlockwise. */
static inline vec2 vec2_left(vec2 v)
{
    return (vec2){-v.y, v.x};
}

static inline wide exact_negated(wide a)
{
    return (wide){0 - a.high - (a.low != 0), 0 - a.low};
}

static inline wide exact_product(int64_t a, int64_t b)
{
#if WIDE_NATIVE
    wide_native product = (wide_native)a * (wide_native)b;
    return (wide){(uint64_t)(product >> 64), (uint64_t)product};
#else
    wide product = wide_product(fix_magnitude(a), fix_magnitude(b));
    return (a < 0) != (b < 0) ? exact_negated(product) : product;
#endif
}

static inline int exact_sign(wide a)
{
    return a.high >> 63 ? -1 : (a.high | a.low) != 0;
}

static inline wide exact_abs(wide a)
{
    return a.high >> 63 ? exact_negated(a) : a;
}

static inline wide exact_dot(vec2 a, vec2 b)
{
    return wide_add(exact_product(a.x, b.x), exact_product(a.y, b.y));
}

/* Positive if `b` points to the left of `a`. */
static inline wide exact_cross(vec2 a, vec2 b)
{
    return exact_dot(vec2_left(a), b);
}

/* 1 if the point is to the left of the line from `a` through `b`, -1 if to the right, and 0 if on it. */
static inline int exact_side(vec2 a, vec2 b, vec2 at)
{
    return exact_sign(exact_cross(vec2_minus(b, a), vec2_minus(at, a)));
}

static inline bool exact_shorter(vec2 v, iron_fix length)
{
    return wide_less(exact_dot(v, v), exact_product(length, length));
}

/* Whether a * b < c * d. None is negative. */
bool exact_products_less(wide a, wide b, wide c, wide d);

/* ---- Rounded results */

/* The nearest whole number. The divisor is positive, and the result fits. */
int64_t exact_quotient(wide dividend, int64_t divisor);

/* A fraction is a count of these. They are so fine that no segment has two points of the lattice in one. */
#define WHOLE_WAY (INT64_C(1) << 60)

/* part / whole, held between 0 and WHOLE_WAY. `whole` is not negative. */
int64_t exact_fraction(wide part, wide whole);

/* That fraction of the way from one point to the other. */
vec2 point_between(vec2 from, vec2 to, int64_t fraction);

/* A direction: a vector scaled up until its length, rounded, is right to a part in 2^44. */
typedef struct bearing {
    vec2 way;
    int64_t length;
} bearing;

/* Along +x for a vector of no length. */
bearing bearing_of(vec2 v);

/* The part of `v` that lies along the bearing. */
static inline iron_fix bearing_part(bearing along, vec2 v)
{
    return exact_quotient(exact_dot(along.way, v), along.length);
}

/* The vector of that length. */
static inline vec2 bearing_times(bearing along, iron_fix length)
{
    return (vec2){fix_muldiv(along.way.x, length, along.length), fix_muldiv(along.way.y, length, along.length)};
}

static inline bearing bearing_left(bearing of)
{
    return (bearing){vec2_left(of.way), of.length};
}

#endif
