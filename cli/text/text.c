#include "cli/text/text.h"

#include "base/edit_distance.h"
#include "cli/files/output.h"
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

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (!memory) {
        out_of_memory();
    }
    return memory;
}

static void text_reserve(text_buffer *text, size_t capacity)
{
    static const iron_allocator from_malloc = {0};
    enum { LEAST_CAPACITY = 64 };
    if (!buffer_reserve(text, &from_malloc, capacity > LEAST_CAPACITY ? capacity : LEAST_CAPACITY)) {
        out_of_memory();
    }
}

void *grow(void *elements, size_t *capacity, size_t index, size_t size)
{
    if (index < *capacity) {
        return elements;
    }
    if (index >= SIZE_MAX / 4 / size) {
        out_of_memory();
    }
    byte_buffer array = {.data = elements, .size = *capacity * size, .capacity = *capacity * size};
    text_reserve(&array, (index + 1) * size);
    *capacity = array.capacity / size;
    return array.data;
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
    text_reserve(text, text->size + size + 1);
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
        text_reserve(text, text->size + length + 1);
        va_list copy;
        va_copy(copy, values);
        int written = vsnprintf(text->bytes + text->size, text->capacity - text->size, format, copy);
        va_end(copy);
        length = written > 0 ? (size_t)written : 0;
    } while (length >= text->capacity - text->size);
    text->size += length;
    text->bytes[text->size] = '\0';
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

bool string_matches(const char *first, const char *second)
{
    while (*first && ascii_lower(*first) == ascii_lower(*second)) {
        first++;
        second++;
    }
    return *first == *second;
}

enum { LONGEST_SUGGESTION = 48 };

void suggestion_offer(suggestion *search, const char *candidate)
{
    size_t length = strlen(search->word);
    if (length > LONGEST_SUGGESTION || strlen(candidate) > LONGEST_SUGGESTION) {
        return;
    }
    size_t distance = edit_distance(search->word, length, candidate, strlen(candidate), LONGEST_SUGGESTION);
    bool near = distance <= (length + 2) / 4 || (length >= 3 && strncmp(search->word, candidate, length) == 0);
    if (near && (!search->best || distance < search->distance)) {
        search->best = candidate;
        search->distance = distance;
    }
}
