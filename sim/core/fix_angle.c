/* Trigonometry in degrees. Symmetry brings an angle into a range where a Taylor series, in units of 2^-32, is far
 * more exact than the result has to be. */
#include "sim/core/fix_fine.h"

#include "base/compiler.h"

#define RIGHT_ANGLE (90 * FIX_ONE)
#define UNIT (UINT64_C(1) << 32)
#define RADIAN_IN_64THS UINT64_C(3666929889) /* of a millionth of a degree */

/* x * (c1 - x^2 * (c3 - x^2 * (c5 - ...))), with the coefficients from the highest power down. x is under 1. */
static ALWAYS_INLINE uint64_t odd_series(uint64_t x, const uint64_t *coefficients, size_t count)
{
    uint64_t square = (x * x) >> 32;
    uint64_t sum = 0;
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        sum = coefficients[i] - ((sum * square) >> 32);
    }
    return ((sum >> 1) * x) >> 31;
}

/* For an angle from 0 to 90, in units of 2^-32. */
static ALWAYS_INLINE uint64_t quarter_sine(iron_fix degrees)
{
    /* (pi / 2)^n / n!, for n = 15, 13 and so on. */
    static const uint64_t coefficients[] = {3, 244, 15457, 689090, 20107981, 342277223, 2774394673, 6746518852};
    if (degrees == RIGHT_ANGLE) {
        return UNIT;
    }
    return odd_series((uint64_t)degrees * UNIT / RIGHT_ANGLE, coefficients, COUNT_OF(coefficients));
}

static ALWAYS_INLINE uint64_t sine_magnitude(iron_fix degrees, bool *negative)
{
    iron_fix angle = fix_mod(degrees, 4 * RIGHT_ANGLE);
    *negative = angle >= 2 * RIGHT_ANGLE;
    angle -= *negative ? 2 * RIGHT_ANGLE : 0;
    return quarter_sine(fix_min(angle, 2 * RIGHT_ANGLE - angle));
}

iron_fix fix_sin(iron_fix degrees)
{
    bool negative = false;
    iron_fix sine = (iron_fix)((sine_magnitude(degrees, &negative) * FIX_ONE + UNIT / 2) >> 32);
    return negative ? -sine : sine;
}

int64_t fix_fine_sin(iron_fix degrees)
{
    bool negative = false;
    int64_t sine = (int64_t)sine_magnitude(degrees, &negative);
    return negative ? -sine : sine;
}

iron_fix fix_cos(iron_fix degrees)
{
    return fix_sin(degrees % (4 * RIGHT_ANGLE) + RIGHT_ANGLE);
}

/* The angle of a slope of at most tan 22.5. `rise` is under 2^32. */
static iron_fix shallow_angle(uint64_t rise, uint64_t run)
{
    static const uint64_t coefficients[] = {UNIT / 21, UNIT / 19, UNIT / 17, UNIT / 15, UNIT / 13, UNIT / 11,
                                            UNIT / 9,  UNIT / 7,  UNIT / 5,  UNIT / 3,  UNIT};
    uint64_t radians = odd_series((rise << 32) / run, coefficients, COUNT_OF(coefficients));
    return (iron_fix)((radians * RADIAN_IN_64THS + 32 * UNIT) >> 38);
}

/* The angle of a slope of at most 1. */
static iron_fix octant_angle(uint64_t rise, uint64_t run)
{
    if (run > UINT32_MAX) {
        unsigned excess = 32 - leading_zeros(run);
        rise >>= excess;
        run >>= excess;
    }
    /* 169 / 408 is tan 22.5. Above that, measure down from the diagonal. */
    if (rise * 408 > run * 169) {
        return RIGHT_ANGLE / 2 - shallow_angle(run - rise, run + rise);
    }
    return rise == 0 ? 0 : shallow_angle(rise, run);
}

iron_fix fix_atan2(iron_fix y, iron_fix x)
{
    uint64_t up = fix_magnitude(y);
    uint64_t across = fix_magnitude(x);
    iron_fix angle = up > across ? RIGHT_ANGLE - octant_angle(across, up) : octant_angle(up, across);
    angle = x < 0 ? 2 * RIGHT_ANGLE - angle : angle;
    return y < 0 && angle != 2 * RIGHT_ANGLE ? -angle : angle;
}

iron_fix iron_fix_sin(iron_fix degrees)
{
    return fix_sin(degrees);
}

iron_fix iron_fix_cos(iron_fix degrees)
{
    return fix_cos(degrees);
}

iron_fix iron_fix_atan2(iron_fix y, iron_fix x)
{
    return fix_atan2(y, x);
}
