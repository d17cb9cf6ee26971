/* Decimal fixed point: the same arithmetic as the world's, for hosts and extensions. */
#ifndef IRONSTEP_FIX_H
#define IRONSTEP_FIX_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define IRON_FIX_ONE INT64_C(1000000)
#define IRON_FIX_MAX INT64_MAX
#define IRON_FIX_MIN (-INT64_MAX)

/* A whole number as an iron_fix. It does not saturate. */
#define IRON_FIX(whole) ((iron_fix)(whole)*IRON_FIX_ONE)

/* Room for any number as text, with its terminator. */
#define IRON_FIX_TEXT_SIZE 24

/* Results round to the nearest millionth, halves away from zero, and saturate at IRON_FIX_MIN and IRON_FIX_MAX.
 * Outside its domain (a divisor of 0, the root of a negative number) a function gives 0. Angles are in degrees. */
IRON_API iron_fix iron_fix_add(iron_fix a, iron_fix b);
IRON_API iron_fix iron_fix_sub(iron_fix a, iron_fix b);
IRON_API iron_fix iron_fix_mul(iron_fix a, iron_fix b);
IRON_API iron_fix iron_fix_div(iron_fix a, iron_fix b);
IRON_API iron_fix iron_fix_sqrt(iron_fix a);
IRON_API iron_fix iron_fix_pow(iron_fix base, iron_fix exponent);
IRON_API iron_fix iron_fix_sin(iron_fix degrees);
IRON_API iron_fix iron_fix_cos(iron_fix degrees);

/* The direction of (x, y), above -180 and up to 180. 0 for (0, 0). */
IRON_API iron_fix iron_fix_atan2(iron_fix y, iron_fix x);

/* Reads all of `text` as a decimal such as -1.25, under any locale. False if it is not one, or is out of range. */
IRON_API bool iron_fix_parse(const char *text, iron_fix *value);

/* Writes the exact decimal with no trailing zeros, and returns `text`. */
IRON_API char *iron_fix_format(iron_fix value, char text[IRON_FIX_TEXT_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
