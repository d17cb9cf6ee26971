#include "base/encoding.h"

enum { HIGH_SURROGATES = 0xd800, LOW_SURROGATES = 0xdc00, SURROGATE_BITS = 0x3ff };

size_t utf8_read(const char *string, uint32_t *code)
{
    static const uint32_t least[] = {0, 1, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)string;
    *code = bytes[0];
    if (bytes[0] < 0x80) {
        return bytes[0] != 0;
    }
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4) {
        return 0;
    }
    size_t length = 2 + (size_t)(bytes[0] >= 0xe0) + (size_t)(bytes[0] >= 0xf0);
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    return *code < least[length] || *code > 0x10ffff || is_surrogate(*code) ? 0 : length;
}

size_t utf8_write(char *text, uint32_t code)
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    size_t more = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text[0] = (char)(leads[more] | code >> (6 * more));
    for (size_t i = 1; i <= more; i++) {
        text[i] = (char)(0x80 | (code >> (6 * (more - i)) & 0x3f));
    }
    return more + 1;
}

static uint32_t utf16_unit(const unsigned char *bytes, bool big_endian)
{
    return big_endian ? (uint32_t)bytes[0] << 8 | bytes[1] : (uint32_t)bytes[1] << 8 | bytes[0];
}

size_t utf16_read(const unsigned char *bytes, size_t size, bool big_endian, uint32_t *code)
{
    if (size < 2) {
        *code = HIGH_SURROGATES;
        return size;
    }
    *code = utf16_unit(bytes, big_endian);
    uint32_t next = size >= 4 ? utf16_unit(bytes + 2, big_endian) : 0;
    if ((*code | SURROGATE_BITS) != (HIGH_SURROGATES | SURROGATE_BITS) ||
        (next | SURROGATE_BITS) != (LOW_SURROGATES | SURROGATE_BITS)) {
        return 2;
    }
    *code = 0x10000 + ((*code & SURROGATE_BITS) << 10 | (next & SURROGATE_BITS));
    return 4;
}
