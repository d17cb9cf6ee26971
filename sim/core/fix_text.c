/* Numbers as decimal text, without the C library's locale. */
#include "sim/core/fix.h"

#include <string.h>

#define PLACES 6

static size_t skip_digits(const char *text, size_t length, size_t at)
{
    while (at < length && text[at] >= '0' && text[at] <= '9') {
        at++;
    }
    return at;
}

/* Reads an exponent such as e-3 if one is at `at`, and returns where the number ends. */
static size_t read_exponent(const char *text, size_t length, size_t at, int64_t *exponent)
{
    if (at + 1 >= length || (text[at] != 'e' && text[at] != 'E')) {
        return at;
    }
    size_t first = at + 1 + (text[at + 1] == '-' || text[at + 1] == '+');
    size_t end = skip_digits(text, length, first);
    int64_t magnitude = 0;
    for (size_t i = first; i < end; i++) {
        /* No text has enough digits to offset an exponent as large as this cap. */
        magnitude = fix_min(magnitude * 10 + (text[i] - '0'), INT64_C(1) << 56);
    }
    *exponent = text[at + 1] == '-' ? -magnitude : magnitude;
    return end > first ? end : at;
}

/* The first `count` digits as a whole number, padded with zeros and rounded by the next. Over FIX_MAX if too large. */
static uint64_t leading_digits(const char *text, size_t length, int64_t count)
{
    uint64_t value = 0;
    for (size_t at = 0; count >= 0 && (at < length || value != 0); at++) {
        if (at < length && text[at] == '.') {
            continue;
        }
        unsigned digit = at < length ? (unsigned)(text[at] - '0') : 0;
        if (count-- == 0) {
            return value + (digit >= 5);
        }
        if (value > FIX_MAX / 10) {
            return UINT64_MAX;
        }
        value = value * 10 + digit;
    }
    return value;
}

size_t fix_parse(const char *text, size_t length, iron_fix *out)
{
    size_t point = skip_digits(text, length, 0);
    size_t digits_end = point < length && text[point] == '.' ? skip_digits(text, length, point + 1) : point;
    if (point == 0 && digits_end <= 1) {
        return 0;
    }
    int64_t exponent = 0;
    size_t end = read_exponent(text, length, digits_end, &exponent);
    uint64_t value = leading_digits(text, digits_end, (int64_t)point + exponent + PLACES);
    if (value > FIX_MAX) {
        return 0;
    }
    *out = (iron_fix)value;
    return end;
}

bool iron_fix_parse(const char *text, iron_fix *value)
{
    if (!text || !value) {
        return false;
    }
    const char *digits = text + (text[0] == '-' || text[0] == '+');
    size_t length = strlen(digits);
    iron_fix magnitude = 0;
    if (length == 0 || fix_parse(digits, length, &magnitude) != length) {
        return false;
    }
    *value = text[0] == '-' ? -magnitude : magnitude;
    return true;
}

char *iron_fix_format(iron_fix value, char text[IRON_FIX_TEXT_SIZE])
{
    char backwards[IRON_FIX_TEXT_SIZE];
    size_t count = 0;
    uint64_t rest = fix_magnitude(value);
    for (int place = 0; place <= PLACES || rest > 0; place++, rest /= 10) {
        if (place == PLACES && count > 0) {
            backwards[count++] = '.';
        }
        if (place >= PLACES || count > 0 || rest % 10 != 0) {
            backwards[count++] = (char)('0' + rest % 10);
        }
    }
    if (value < 0) {
        backwards[count++] = '-';
    }
    for (size_t i = 0; i < count; i++) {
        text[i] = backwards[count - 1 - i];
    }
    text[count] = '\0';
    return text;
}
