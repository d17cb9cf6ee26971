#include "cli/text/text.h"

#include "cli/files/files.h"
#include "cli/text/console.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void out_of_memory(void)
{
    outputs_abandon();
    (void)fflush(stdout);
    (void)fputs("ironstep: out of memory\n", stderr);
    _Exit(STATUS_IO); /* other threads may still be using what exit would close */
}

static void *or_exit(void *memory)
{
    if (!memory) {
        out_of_memory();
    }
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return or_exit(calloc(count ? count : 1, size ? size : 1));
}

void *grow(void *items, size_t *capacity, size_t index, size_t size)
{
    if (index < *capacity) {
        return items;
    }
    bool fits = index < SIZE_MAX / 4 / size;
    *capacity = index + index / 2 + 16;
    return or_exit(fits ? realloc(items, *capacity * size) : NULL);
}

char *string_copy(const char *string)
{
    size_t size = strlen(string) + 1;
    return memcpy(allocate(size, 1), string, size);
}

char *string_format(const char *format, ...)
{
    text_buffer text = {0};
    va_list values;
    va_start(values, format);
    text_format_list(&text, format, values);
    va_end(values);
    return text.bytes;
}

bool string_ends_with(const char *string, const char *ending)
{
    size_t size = strlen(string);
    return size >= strlen(ending) && string_matches(string + size - strlen(ending), ending);
}

void text_add(text_buffer *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_bytes(text_buffer *text, const void *bytes, size_t size)
{
    text->bytes = grow(text->bytes, &text->capacity, text->size + size, 1);
    if (size > 0) {
        memcpy(text->bytes + text->size, bytes, size);
    }
    text->size += size;
    text->bytes[text->size] = '\0';
}

void text_format(text_buffer *text, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    text_format_list(text, format, values);
    va_end(values);
}

void text_format_list(text_buffer *text, const char *format, va_list values)
{
    size_t length = 64;
    do {
        text->bytes = grow(text->bytes, &text->capacity, text->size + length, 1);
        va_list copy;
        va_copy(copy, values);
        int written = vsnprintf(text->bytes + text->size, text->capacity - text->size, format, copy);
        va_end(copy);
        length = written > 0 ? (size_t)written : 0;
    } while (length >= text->capacity - text->size);
    text->size += length;
    text->bytes[text->size] = '\0';
}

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
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < least[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

/* Controls, the separators and overrides that reorder a line, and the two characters that XML forbids. */
static bool is_printable(uint32_t code)
{
    return code >= 0x20 && !(code >= 0x7f && code <= 0x9f) && !(code >= 0x2028 && code <= 0x202e) &&
           !(code >= 0x2066 && code <= 0x2069) && code != 0xfffe && code != 0xffff;
}

static void add_escaped(text_buffer *text, const char *string, const char *entities)
{
    static const char *const names[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    const char *plain = string;
    while (*string) {
        uint32_t code = 0;
        size_t length = utf8_read(string, &code);
        const char *entity = *entities ? strchr(entities, *string) : NULL;
        if (length > 0 && is_printable(code) && !entity) {
            string += length;
            continue;
        }
        text_add_bytes(text, plain, (size_t)(string - plain));
        if (entity) {
            text_add(text, names[entity - entities]);
        } else {
            text_format(text, "\\x%02x", (unsigned char)*string);
        }
        plain = ++string;
    }
    text_add(text, plain);
}

void text_add_printable(text_buffer *text, const char *string)
{
    add_escaped(text, string, "");
}

void text_add_markup(text_buffer *text, const char *string)
{
    add_escaped(text, string, "&<>\"'");
}

const char *text_string(const text_buffer *text)
{
    return text->bytes ? text->bytes : "";
}

void text_clear(text_buffer *text)
{
    text->size = 0;
    if (text->bytes) {
        text->bytes[0] = '\0';
    }
}

void text_release(text_buffer *text)
{
    free(text->bytes);
    *text = (text_buffer){0};
}

char ascii_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool string_matches(const char *first, const char *second)
{
    while (*first && ascii_lower(*first) == ascii_lower(*second)) {
        first++;
        second++;
    }
    return *first == *second;
}

static size_t smaller(size_t first, size_t second)
{
    return first < second ? first : second;
}

enum { LONGEST_SUGGESTION = 48 };

/* Swapping two neighbours counts as one edit. */
static size_t edit_distance(const char *first, size_t rows, const char *second, size_t columns)
{
    size_t cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + (ascii_lower(first[i - 1]) != ascii_lower(second[j - 1])));
            if (i > 1 && j > 1 && first[i - 1] == second[j - 2] && first[i - 2] == second[j - 1]) {
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[rows][columns];
}

void suggestion_offer(suggestion *search, const char *candidate)
{
    size_t length = strlen(search->word);
    if (length > LONGEST_SUGGESTION || strlen(candidate) > LONGEST_SUGGESTION) {
        return;
    }
    size_t distance = edit_distance(search->word, length, candidate, strlen(candidate));
    bool near = distance <= (length + 2) / 4 || (length >= 3 && strncmp(search->word, candidate, length) == 0);
    if (near && (!search->best || distance < search->distance)) {
        search->best = candidate;
        search->distance = distance;
    }
}
