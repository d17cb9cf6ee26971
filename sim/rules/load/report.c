/* Errors, warnings and suggestions. */
#include "sim/rules/load/report.h"

#include "base/edit_distance.h"
#include "base/error.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/suggestion.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

/* A message quotes the user's text, and must stay one line of whole characters. */
static void tidy(char *message)
{
    for (char *c = message; *c; c++) {
        size_t length = character_length(c);
        if (length == 0) {
            *c = '\0';
            return;
        }
        if ((unsigned char)*c < ' ' || *c == 0x7f) {
            *c = ' ';
        }
        c += length - 1;
    }
}

/* U+0300 to U+033F, or a kana's voicing mark, as in text from a file name on macOS. */
static bool has_separate_accent(const char *text)
{
    return strchr(text, '\xcc') || strstr(text, "\xe3\x82\x99") || strstr(text, "\xe3\x82\x9a");
}

static void report(loader *l, const node *at, bool is_error, const char *format, va_list arguments) PRINTF_LIKE(4, 0);

static void report(loader *l, const node *at, bool is_error, const char *format, va_list arguments)
{
    enum { MESSAGE_SIZE = 640, HINT_SIZE = 100 };
    char message[MESSAGE_SIZE + HINT_SIZE];
    /* With no memory, what is missing would be blamed on the rules. */
    if (loader_stopped(l) || (at && at->reported) || (!is_error && ++l->warning_count > MAX_ERRORS)) {
        return;
    }
    l->error_count += is_error;
    if (l->error_count > MAX_ERRORS) {
        deliver(l, at, true, "too many errors: the rest are not shown");
        /* Every reader gives up when it gets no memory. */
        l->memory->failed = l->scratch.failed = true;
        return;
    }
    (void)vsnprintf(message, MESSAGE_SIZE, format, arguments);
    tidy(message);
    uint32_t odd = is_error && at && at->text ? first_lookalike(at->text) : 0;
    if (odd) {
        (void)snprintf(message + strlen(message), HINT_SIZE,
                       "; it holds U+%04X, where spaces, signs and quotes must be ASCII", (unsigned)odd);
    } else if (is_error && at && at->text && has_separate_accent(at->text)) {
        (void)snprintf(message + strlen(message), HINT_SIZE,
                       "; it spells an accent as a separate character, so it may only look like another name");
    }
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

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

suggestion suggestion_for(const char *wanted, size_t length)
{
    return (suggestion){.wanted = wanted, .length = length, .distance = smaller(length / 3 + 2, smaller(length, 4))};
}

void suggest(suggestion *s, const char *candidate)
{
    size_t length = strlen(candidate);
    size_t distance = edit_distance(s->wanted, s->length, candidate, length, s->distance);
    if (length <= MAX_NAME_LENGTH && distance < s->distance) {
        s->distance = distance;
        s->best = candidate;
    }
}

void suggest_kind(suggestion *s, const loader *l, int kind)
{
    for (uint32_t i = 0; i < l->rules->defs[kind].count && !loader_stopped(l); i++) {
        suggest(s, l->rules->defs[kind].at[i]->text);
    }
}

const char *suggestion_text(suggestion *s)
{
    if (s->best) {
        (void)snprintf(s->text, sizeof s->text, "; did you mean '%s'?", s->best);
    }
    return s->text;
}
