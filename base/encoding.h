/* Text encodings, a character at a time. Inside the project all text is UTF-8; UTF-16 is read because Windows editors
 * and spreadsheets save it. Each reader of files decides for itself how to tell the two apart. */
#ifndef BASE_ENCODING_H
#define BASE_ENCODING_H

#include "base/private_names.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF_LONGEST_CHARACTER = 4 }; /* in bytes, in either encoding */

/* The length of the UTF-8 character at the start of `string`, or 0 if it is malformed or the terminator. */
size_t utf8_read(const char *string, uint32_t *code);

/* Writes up to UTF_LONGEST_CHARACTER bytes and no terminator, and returns how many. */
size_t utf8_write(char *text, uint32_t code);

/* Reads one character from `size` bytes, at least one, and returns how many it took. Where there is only half of a
 * character, `code` is a surrogate, which no valid text holds. */
size_t utf16_read(const unsigned char *bytes, size_t size, bool big_endian, uint32_t *code);

static inline bool is_surrogate(uint32_t code)
{
    return code >= 0xd800 && code <= 0xdfff;
}

/* Unlike tolower, it does not depend on the locale. */
static inline char ascii_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

#endif
