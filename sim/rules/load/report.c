#include "sim/rules/load/report.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/hash.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/yaml/lookalikes.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_SIZE = 640, HINT_SIZE = LOOKALIKE_TEXT_SIZE + 16 };

typedef enum severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_WARNING_WITH_HINT } severity;

static void deliver(loader *l, const node *at, bool is_error, const char *message)
{
    iron_diagnostic diagnostic = {is_error, at ? at->file : "", at ? at->line : 0, at ? at->column : 0, message, false};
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
        uint32_t code = 0;
        size_t length = utf8_read(c, &code);
        if (character_length(c) == 0) { /* the message was cut short inside it */
            *c = '\0';
            return;
        }
        if (length == 0) {
            *c = '?';
        } else if (code < ' ' || code == 0x7f) {
            *c = ' ';
        } else {
            c += length - 1;
        }
    }
}

/* U+0300 to U+033F, or a kana's voicing mark, as in text from a file name on macOS. */
static bool has_separate_accent(const char *text)
{
    return strchr(text, '\xcc') || strstr(text, "\xe3\x82\x99") || strstr(text, "\xe3\x82\x9a");
}

/* A formula may hold any kind of space, unless that was to begin a comment. */
static lookalike first_lookalike(const node *at)
{
    for (const char *c = at->text; *c; c++) {
        lookalike found = lookalike_at(c);
        bool is_allowed = at->is_formula && found.code && token_at(c).text != c && *token_at(c).text != '#';
        if (found.code && !is_allowed) {
            return found;
        }
        c += character_length(c) ? character_length(c) - 1 : 0;
    }
    return (lookalike){0};
}

/* What is easily overlooked in the text of a node, and probably caused the error. */
static void write_hint(const node *at, char *hint, size_t size)
{
    char explained[LOOKALIKE_TEXT_SIZE];
    for (uint32_t i = 0; at->kind == NODE_LIST && i < at->items.count; i++) {
        if (!at->items.at[i]->quoted && first_lookalike(at->items.at[i]).meant == ',') {
            at = at->items.at[i];
        }
    }
    const char *colon = at->quoted ? NULL : failed_colon(at->text);
    lookalike odd = colon ? lookalike_at(colon + (*colon == ':')) : first_lookalike(at);
    if (colon && *colon == ':' && odd.meant != ' ') {
        (void)snprintf(hint, size, "; a colon needs a space after it");
    } else if (odd.code) {
        (void)snprintf(hint, size, "; it holds %s", lookalike_explain(odd, explained));
    } else if (has_separate_accent(at->text)) {
        (void)snprintf(hint, size,
                       "; it spells an accent as a separate character, so it may only look like another name");
    } else if (at->comment && at->length == 0) {
        (void)snprintf(hint, size, "; '#' begins a comment, so the value is empty");
    }
}

/* Aliases and `extends` repeat their places too. */
static bool is_repeat(loader *l, const node *at, const char *message)
{
    char text[MESSAGE_SIZE + HINT_SIZE + 64];
    uint64_t file = at ? XXH3_64bits(at->file, strlen(at->file)) : 0;
    (void)snprintf(text, sizeof text, "%" PRIx64 ":%" PRIu32 ":%" PRIu32 ":%s", file, at ? at->line : 0,
                   at ? at->column : 0, message);
    return names_find_text(&l->warned, text, strlen(text)) ||
           !names_intern(&l->warned, &l->scratch, text, strlen(text));
}

static void report(loader *l, const node *at, severity level, const char *format, va_list arguments) PRINTF_LIKE(4, 0);

static void report(loader *l, const node *at, severity level, const char *format, va_list arguments)
{
    bool is_error = level == SEVERITY_ERROR;
    char message[MESSAGE_SIZE + HINT_SIZE];
    /* With no memory, what is missing would be blamed on the rules. */
    if (loader_stopped(l) || (at && (at->reported || (at->lost_to_key && l->error_count))) ||
        (!is_error && (!l->options->report || l->warning_count == MAX_ERRORS))) {
        return;
    }
    (void)vsnprintf(message, MESSAGE_SIZE, format, arguments);
    tidy(message);
    if ((!is_error || l->inherited) && is_repeat(l, at, message)) {
        return;
    }
    l->error_count += is_error;
    if (l->error_count > MAX_ERRORS) {
        deliver(l, at, true, "too many errors: the rest are not shown");
        /* Every reader gives up when it gets no memory. */
        l->memory->failed = l->scratch.failed = true;
        return;
    }
    l->warning_count += !is_error;
    if (level != SEVERITY_WARNING && at && at->text) {
        write_hint(at, message + strlen(message), HINT_SIZE);
    }
    if (at && at->heir) {
        size_t used = strlen(message);
        (void)snprintf(message + used, sizeof message - used, " (inherited by '%s')", at->heir);
        tidy(message);
    }
    deliver(l, at, is_error, message);
}

void report_error(loader *l, const node *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(l, at, SEVERITY_ERROR, format, arguments);
    va_end(arguments);
}

void report_warning(loader *l, const node *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(l, at, SEVERITY_WARNING, format, arguments);
    va_end(arguments);
}

void report_warning_with_hint(loader *l, const node *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(l, at, SEVERITY_WARNING_WITH_HINT, format, arguments);
    va_end(arguments);
}

void report_note(loader *l, const node *at, const char *message)
{
    iron_diagnostic diagnostic = {false, at->file, at->line, at->column, message, true};
    if (l->options->notes && l->options->report && !loader_stopped(l)) {
        l->options->report(l->options->user, &diagnostic);
    }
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
