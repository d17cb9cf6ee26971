#include "base/integers.h"

static unsigned digit_value(char digit)
{
    if (digit >= '0' && digit <= '9') {
        return (unsigned)(digit - '0');
    }
    unsigned letter = (unsigned char)digit | 0x20U;
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : 16;
}

bool parse_unsigned(const char *text, uint64_t *value)
{
    unsigned base = 10;
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X')) {
        base = 16;
        text += 2;
    }
    *value = 0;
    for (const char *at = text; *at; at++) {
        unsigned digit = digit_value(*at);
        if (digit >= base || *value > (UINT64_MAX - digit) / base) {
            return false;
        }
        *value = *value * base + digit;
    }
    return text[0] != '\0';
}

bool parse_integer(const char *text, int64_t *value)
{
    bool negative = text[0] == '-';
    uint64_t magnitude = 0;
    if (!parse_unsigned(text + (negative || text[0] == '+'), &magnitude) ||
        magnitude > (uint64_t)INT64_MAX + negative) {
        return false;
    }
    *value = negative && magnitude > 0 ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
    return true;
}
