/* Memory and growing strings for the command. None of it fails: when memory runs out it calls out_of_memory, which ends
 * the process, so callers need no checks. */
#ifndef CLI_TEXT_TEXT_H
#define CLI_TEXT_TEXT_H

#include "base/buffer.h"
#include "base/compiler.h"
#include "base/encoding.h"

#include <ironstep/base.h>

#include <stdarg.h>

/* Removes the files that are half written, says so, and exits. */
_Noreturn void out_of_memory(void);

/* Zeroed, and never NULL. Release it with free. */
void *allocate(size_t count, size_t size);

/* Returns `elements`, moved if need be, with room for the element at `index`. */
void *grow(void *elements, size_t *capacity, size_t index, size_t size);

char *string_copy(const char *string);
char *string_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* These two ignore the case of ASCII letters, under any locale. */
bool string_matches(const char *first, const char *second);
bool string_ends_with(const char *string, const char *ending);

/* A buffer in memory from malloc, which these functions keep terminated. It starts as {0}, and may hold any bytes. */
typedef byte_buffer text_buffer;

void text_add(text_buffer *text, const char *string);
void text_add_bytes(text_buffer *text, const void *bytes, size_t size);
void text_format(text_buffer *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_format_list(text_buffer *text, const char *format, va_list values) PRINTF_LIKE(2, 0);

/* Adds `string` with whatever could steer a terminal, line ends included, and bytes that are not UTF-8, as \xNN. */
void text_add_printable(text_buffer *text, const char *string);

/* The same, with the characters of XML and HTML markup as entities. */
void text_add_markup(text_buffer *text, const char *string);

/* Terminated, and never NULL. */
const char *text_string(const text_buffer *text);
void text_clear(text_buffer *text);
void text_release(text_buffer *text);

/* Finds what a misspelt word was meant to be: offer each candidate, then read `best`, which is NULL if none is near. */
typedef struct suggestion {
    const char *word, *best;
    size_t distance;
} suggestion;

void suggestion_offer(suggestion *search, const char *candidate);

#endif
