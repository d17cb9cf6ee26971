/* What geometry needs beyond fix.h, where rounding to a millionth on the way would be too coarse. */
#ifndef SIM_CORE_FIX_FINE_H
#define SIM_CORE_FIX_FINE_H

#include "sim/core/fix.h"

/* The sine in units of 1 / FIX_FINE_ONE, right to a few of them. */
#define FIX_FINE_ONE (INT64_C(1) << 32)
int64_t fix_fine_sin(iron_fix degrees);

/* The third side of a right triangle: the root of hypotenuse^2 - leg^2, for 0 <= leg <= hypotenuse. */
iron_fix fix_leg(iron_fix hypotenuse, iron_fix leg);

#endif
