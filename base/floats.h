/* IEEE 754 numbers of 4 or 8 bytes, held as their bits, so that code which computes with none can still show them. */
#ifndef BASE_FLOATS_H
#define BASE_FLOATS_H

#include "base/private_names.h"

#include <ironstep/base.h>

static inline uint64_t float_sign(size_t size)
{
    return size == sizeof(uint32_t) ? UINT64_C(1) << 31 : UINT64_C(1) << 63;
}

static inline uint64_t float_infinity(size_t size)
{
    return size == sizeof(uint32_t) ? UINT64_C(0x7f800000) : UINT64_C(0x7ff0000000000000);
}

static inline bool float_is_nan(uint64_t bits, size_t size)
{
    return (bits & (float_sign(size) - 1)) > float_infinity(size);
}

/* Processors differ in which NaN they make, so all become the positive quiet one. */
static inline uint64_t float_canonical(uint64_t bits, size_t size)
{
    return float_is_nan(bits, size) ? float_infinity(size) | float_infinity(size) >> 1 : bits;
}

/* How many steps from one number to the next lead from the first to the second, counting one from -0 to 0. It is 0 if
 * either is a NaN. */
uint64_t float_distance(uint64_t first, uint64_t second, size_t size);

/* The fewest digits that read back as the same number, whatever the locale: "0.1", "-0", "1e+30", "inf", "nan". */
enum { FLOAT_TEXT_SIZE = 40 };
char *float_format(uint64_t bits, size_t size, char text[FLOAT_TEXT_SIZE]);

/* For showing only. It saturates, and a NaN is 0. */
iron_fix float_to_fix(uint64_t bits, size_t size);

#endif
