/* Errors, warnings and suggestions. */
#include "sim/rules/loader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_ERRORS = 100 };

static void deliver(loader *l, const node *at, bool is_error, const char *message)
{
    iron_diagnostic diagnostic = {is_error, at ? at->file : "", at ? at->line : 0, at ? at->column : 0, message};
    if (l->options->report) {
        l->options->report(l->options->user, &diagnostic);
    }
    if (!is_error || l->result != IRON_OK) {
        return;
    }
    if (diagnostic.line) {
        l->result = error_set(l->error, IRON_ERROR_RULES, "%s:%u:%u: %s", diagnostic.file, diagnostic.line,
                              diagnostic.column, message);
    } else {
        l->result =
            error_set(l->error, IRON_ERROR_RULES, "%s%s%s", diagnostic.file, *diagnostic.file ? ": " : "", message);
    }
}

static void report(loader *l, const node *at, bool is_error, const char *format, va_list arguments) PRINTF_LIKE(4, 0);

static void report(loader *l, const node *at, bool is_error, const char *format, va_list arguments)
{
    char message[640];
    /* With no memory, what is missing would be blamed on the rules. */
    if (l->memory->failed || l->scratch.failed || l->error_count > MAX_ERRORS) {
        return;
    }
    l->error_count += is_error;
    if (l->error_count > MAX_ERRORS) {
        deliver(l, at, true, "too many errors: the rest are not shown");
        return;
    }
    (void)vsnprintf(message, sizeof message, format, arguments);
    deliver(l, at, is_error, message);
}

void report_error(loader *l, const node *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(l, at, true, format, arguments);
    va_end(arguments);
}

void report_warning(loader *l, const node *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(l, at, false, format, arguments);
    va_end(arguments);
}

void report_as(loader *l, iron_result result)
{
    if (l->error_count == 1) {
        l->result = result;
        if (l->error) {
            l->error->result = result;
        }
    }
}

static char folded(char c)
{
    if (c == '-' || c == ' ') {
        return '_';
    }
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edit distance, with swapping two neighbours as one edit, and letter case as none. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][MAX_NAME_LENGTH + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1, above[j - 1] + (folded(a[i - 1]) != folded(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

suggestion suggestion_for(const char *wanted, size_t length)
{
    return (suggestion){.wanted = wanted, .length = length, .distance = smaller(length / 3 + 2, smaller(length, 4))};
}

void suggest(suggestion *s, const char *candidate)
{
    size_t length = strlen(candidate);
    if (length > MAX_NAME_LENGTH || s->length > MAX_NAME_LENGTH || length >= s->length + s->distance ||
        s->length >= length + s->distance) {
        return;
    }
    size_t distance = edit_distance(s->wanted, s->length, candidate, length);
    if (distance < s->distance) {
        s->distance = distance;
        s->best = candidate;
    }
}

void suggest_kind(suggestion *s, const iron_rules *rules, int kind)
{
    for (uint32_t i = 0; i < rules->defs[kind].count; i++) {
        suggest(s, rules->defs[kind].at[i]->text);
    }
}

const char *suggestion_text(suggestion *s)
{
    if (s->best) {
        (void)snprintf(s->text, sizeof s->text, "; did you mean '%s'?", s->best);
    }
    return s->text;
}
