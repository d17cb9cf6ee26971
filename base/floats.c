#include "base/floats.h"

#include <ironstep/fix.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 17 };

static double number_of(uint64_t bits, size_t size)
{
    uint32_t low = (uint32_t)bits;
    float narrow = 0;
    double wide = 0;
    memcpy(&narrow, &low, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return size == sizeof narrow ? (double)narrow : wide;
}

/* Rises by 1 from each number to the next. */
static uint64_t rank_of(uint64_t bits, size_t size)
{
    uint64_t sign = float_sign(size);
    uint64_t magnitude = bits & (sign - 1);
    return bits & sign ? sign - 1 - magnitude : sign + magnitude;
}

uint64_t float_distance(uint64_t first, uint64_t second, size_t size)
{
    uint64_t a = rank_of(first, size);
    uint64_t b = rank_of(second, size);
    if (float_is_nan(first, size) || float_is_nan(second, size)) {
        return 0;
    }
    return a > b ? a - b : b - a;
}

static bool reads_as(const char *text, double number, size_t size)
{
    return (size == sizeof(float) ? (double)strtof(text, NULL) : strtod(text, NULL)) == number;
}

/* The locale's decimal point may take several bytes. */
static void use_a_dot(char *text)
{
    char *point = text + strspn(text, "-0123456789");
    size_t length = strcspn(point, "0123456789e");
    if (length > 0) {
        *point = '.';
        memmove(point + 1, point + length, strlen(point + length) + 1);
    }
}

char *float_format(uint64_t bits, size_t size, char text[FLOAT_TEXT_SIZE])
{
    if ((bits & float_infinity(size)) == float_infinity(size)) {
        const char *infinity = bits & float_sign(size) ? "-inf" : "inf";
        (void)snprintf(text, FLOAT_TEXT_SIZE, "%s", float_is_nan(bits, size) ? "nan" : infinity);
        return text;
    }
    double number = number_of(bits, size);
    /* With too few digits, 100 would be written as 1e+02. */
    bool is_modest = number > -1e9 && number < 1e9;
    for (int digits = 1; digits <= MOST_DIGITS; digits++) {
        (void)snprintf(text, FLOAT_TEXT_SIZE, "%.*g", digits, number);
        if (reads_as(text, number, size) && !(is_modest && strchr(text, '+'))) {
            break;
        }
    }
    use_a_dot(text);
    return text;
}

iron_fix float_to_fix(uint64_t bits, size_t size)
{
    double scaled = float_is_nan(bits, size) ? 0 : number_of(bits, size) * (double)IRON_FIX_ONE;
    if (scaled <= (double)IRON_FIX_MIN || scaled >= (double)IRON_FIX_MAX) {
        return scaled < 0 ? IRON_FIX_MIN : IRON_FIX_MAX;
    }
    return (iron_fix)(scaled < 0 ? scaled - 0.5 : scaled + 0.5);
}
