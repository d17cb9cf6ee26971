#include "sim/rules/load/yaml/syntax.h"

#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/yaml/encoding.h"
#include "sim/rules/load/yaml/lookalikes.h"

#include <string.h>

void syntax_follow(syntax_progress *progress, const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT) {
        /* A plain scalar can run on over lines that were meant as keys. */
        bool is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
        progress->sound_until_line = is_plain ? event->start_mark.line : event->end_mark.line;
    }
}

/* The bytes of the line break at `text`, or 0. YAML has three that are not ASCII. */
static size_t break_length(const char *text)
{
    if (*text == '\n' || *text == '\r') {
        return text[0] == '\r' && text[1] == '\n' ? 2 : 1;
    }
    if (text[0] == '\xc2' && text[1] == '\x85') {
        return 2;
    }
    return text[0] == '\xe2' && text[1] == '\x80' && (text[2] == '\xa8' || text[2] == '\xa9') ? 3 : 0;
}

static bool ends_line(const char *text)
{
    return !*text || break_length(text);
}

static const char *next_character(const char *text)
{
    return text + (character_length(text) ? character_length(text) : 1);
}

static const char *move_to(syntax_progress *progress, const iron_source *source, yaml_mark_t wanted)
{
    yaml_mark_t *mark = &progress->mark;
    const char *at = source->text + progress->offset;
    while (*at && (mark->line < wanted.line || (mark->column < wanted.column && !ends_line(at)))) {
        size_t breaks = break_length(at);
        mark->line += breaks > 0;
        mark->column = breaks ? 0 : mark->column + 1;
        at = breaks ? at + breaks : next_character(at);
    }
    progress->offset = (size_t)(at - source->text);
    return at;
}

static node_comment comment_at(const char *text)
{
    if (*text != '#' || strchr(" \t\r\n#", text[1])) {
        return COMMENT_NONE;
    }
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    bool is_colour = (digits == 3 || digits == 4 || digits == 6 || digits == 8) && !is_letter(text + 1 + digits);
    return is_colour ? COMMENT_LIKE_COLOUR : COMMENT_LIKE_WORD;
}

syntax_progress syntax_start(const iron_source *source)
{
    const char *sign = strchr(source->text, '#');
    while (sign && !(sign > source->text && strchr(" \t", sign[-1]) && comment_at(sign))) {
        sign = strchr(sign + 1, '#');
    }
    return (syntax_progress){.has_odd_comment = sign != NULL};
}

static node_comment comment_past_spaces(const char *text)
{
    return comment_at(text + strspn(text, " \t"));
}

/* Between braces, libyaml places an empty value at whatever follows it, so its comment is found from its key. */
node_comment syntax_comment_after(syntax_progress *progress, const iron_source *source, const yaml_event_t *scalar)
{
    if (!progress->has_odd_comment) {
        return COMMENT_NONE;
    }
    const char *after = move_to(progress, source, scalar->end_mark);
    node_comment of_key = scalar->data.scalar.length == 0 ? progress->after_colon : COMMENT_NONE;
    progress->after_colon = *after == ':' ? comment_past_spaces(after + 1) : COMMENT_NONE;
    if (scalar->data.scalar.style != YAML_PLAIN_SCALAR_STYLE) {
        return COMMENT_NONE;
    }
    return of_key ? of_key : comment_past_spaces(after);
}

/* A rough reading of one line, which knows only as much YAML as it takes to tell keys from free text. */
typedef struct line_reader {
    const char *at;
    uint32_t brackets;
    bool expects_key;
    bool after_value; /* a closing bracket or quote, after which no text can stand */
} line_reader;

static bool is_separating_colon(const char *text)
{
    return *text == ':' && (text[1] == ' ' || text[1] == '\t' || ends_line(text + 1));
}

static bool ends_plain_text(const line_reader *line)
{
    const char *at = line->at;
    return ends_line(at) || is_separating_colon(at) || (at[0] == ' ' && at[1] == '#') ||
           (line->brackets && strchr(",[]{}", *at));
}

/* Reads plain text to its end, and returns the slip in it, or NULL. */
static const char *slip_in_plain_text(line_reader *line)
{
    const char *start = line->at;
    char opening = lookalike_at(start).meant;
    if ((line->after_value && lookalike_at(start).code) || (line->expects_key && opening && strchr(" #-", opening))) {
        return start;
    }
    if (line->expects_key && failed_colon(start)) {
        return failed_colon(start);
    }
    const char *separator = lookalike_at(start).code ? start : NULL;
    const char *closing = NULL;
    do {
        char meant = lookalike_at(line->at).meant;
        separator = meant && strchr(",;", meant) && separator != start ? line->at : separator;
        closing = meant && strchr("]}", meant) ? line->at : closing;
        line->at = next_character(line->at);
    } while (!ends_plain_text(line));
    if (*line->at == ':' ? !line->expects_key || opening == '{' : *line->at == '{' || *line->at == '[') {
        return separator;
    }
    return line->brackets && ends_line(line->at) ? closing : NULL;
}

static void skip_quoted(line_reader *line)
{
    char quote = *line->at++;
    while (!ends_line(line->at) && *line->at != quote) {
        line->at += quote == '"' && line->at[0] == '\\' && !ends_line(line->at + 1) ? 2 : 1;
    }
    line->at += *line->at == quote;
}

/* Passes a space, a sign of YAML's or a quoted text. False if none is next. */
static bool skip_punctuation(line_reader *line)
{
    char next = *line->at;
    if (next == '"' || next == '\'') {
        skip_quoted(line);
        line->after_value = true;
        return true;
    }
    if (next == '{' || next == '[' || next == ',' || next == ':') {
        line->brackets += next == '{' || next == '[';
        line->expects_key = next != ':';
        line->after_value = false;
    } else if (next == '}' || next == ']') {
        line->brackets -= line->brackets > 0;
        line->after_value = true;
    } else if (next == '&') {
        line->at += strcspn(line->at, " \t\r\n") - 1;
    } else if (next != ' ' && next != '\t' &&
               (next != '-' || (line->at[1] != ' ' && lookalike_at(line->at + 1).meant != ' '))) {
        return false;
    }
    line->at++;
    return true;
}

static const char *slip_in_line(line_reader *line)
{
    const char *slip = NULL;
    line->expects_key = true;
    line->after_value = false;
    while (!slip && !ends_line(line->at)) {
        if (*line->at == '#') {
            return line->brackets && comment_at(line->at) == COMMENT_LIKE_COLOUR ? line->at : NULL;
        }
        slip = skip_punctuation(line) ? NULL : slip_in_plain_text(line);
    }
    return slip;
}

static const char *find_slip(const iron_source *source, size_t first_line, size_t last_line, uint32_t brackets)
{
    syntax_progress reading = {0};
    line_reader line = {.brackets = brackets};
    const char *slip = NULL;
    for (size_t number = first_line; !slip && number <= last_line; number++) {
        line.at = move_to(&reading, source, (yaml_mark_t){.line = number});
        slip = slip_in_line(&line);
    }
    return slip;
}

/* A colour's comment takes the closing bracket with it, and the parser may then make sense of more lines. */
static const char *find_lost_bracket(const iron_source *source, const yaml_parser_t *parser)
{
    bool is_in_brackets = parser->context && strstr(parser->context, "flow");
    const char *slip =
        is_in_brackets ? find_slip(source, parser->context_mark.line, parser->problem_mark.line, 0) : NULL;
    return slip && *slip == '#' && strcspn(slip, ",]}") < strcspn(slip, "\r\n") ? slip : NULL;
}

static void report_slip(loader *l, const iron_source *source, const char *slip)
{
    char explained[LOOKALIKE_TEXT_SIZE];
    node place = source_place(source, (size_t)(slip - source->text));
    lookalike found = lookalike_at(*slip == ':' ? slip + 1 : slip);
    if (*slip == '#') {
        report_error(l, &place, "'#' begins a comment, which takes the rest of this line: put a colour in quotes");
    } else if (*slip == ':' && found.meant != ' ') {
        report_error(l, &place, "a colon needs a space after it");
    } else {
        const char *before = slip;
        while (before > source->text && before[-1] == ' ') {
            before--;
        }
        bool indents = found.meant == ' ' && (before == source->text || ends_line(before - 1));
        report_error(l, &place, "this line %s %s", indents ? "is indented with" : "holds",
                     lookalike_explain(found, explained));
    }
}

/* For the faults that show at the very place where the parser stopped. */
static const char *certain_hint(const yaml_parser_t *parser)
{
    int next = parser->buffer.pointer < parser->buffer.last ? parser->buffer.pointer[0] : 0;
    if (next == '`') {
        return "; take out the ``` lines of Markdown";
    }
    if (next == '\t' || strstr(parser->problem, "tab character")) {
        return "; YAML is indented with spaces, never with a tab";
    }
    return NULL;
}

static const char *likely_hint(const char *text, const yaml_parser_t *parser)
{
    if (strstr(text, "\xc2\x85") || strstr(text, "\xe2\x80\xa8") || strstr(text, "\xe2\x80\xa9")) {
        return "; this file holds U+0085, U+2028 or U+2029, which ends a line in YAML, even in a comment";
    }
    if (strstr(parser->problem, "<document start>")) {
        return "; a title or other text above the rules needs a # before it";
    }
    if (parser->context && strstr(parser->context, "flow")) {
        return "; look for a missing bracket, and quote a formula that has a comma or square brackets";
    }
    if (strstr(parser->problem, "mapping values")) {
        return "; check the indentation, and quote text that has a colon";
    }
    return "";
}

static void report_as_parser_does(loader *l, const iron_source *source, const yaml_parser_t *parser)
{
    const char *hint = certain_hint(parser) ? certain_hint(parser) : likely_hint(source->text, parser);
    node place = {.file = source->name,
                  .line = (uint32_t)parser->problem_mark.line + 1,
                  .column = (uint32_t)parser->problem_mark.column + 1};
    if (parser->context) {
        report_error(l, &place, "%s, %s that begins on line %u%s", parser->problem, parser->context,
                     (unsigned)parser->context_mark.line + 1, hint);
    } else {
        report_error(l, &place, "%s%s", parser->problem, hint);
    }
}

static void report_bytes(loader *l, const iron_source *source, const yaml_parser_t *parser)
{
    node place = source_place(source, parser->problem_offset);
    if (parser->problem_offset < source->size && (unsigned char)source->text[parser->problem_offset] < ' ') {
        report_error(l, &place, "%s: take it out, or save the file as UTF-8", parser->problem);
    } else {
        report_error(l, &place,
                     "this line is not UTF-8, so the file is probably in an older encoding, such as GBK, Big5, "
                     "Shift JIS or Windows-1252: save the file as UTF-8");
    }
}

void syntax_report(loader *l, const iron_source *source, const yaml_parser_t *parser, const syntax_progress *progress,
                   uint32_t brackets)
{
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) {
        l->scratch.failed = true;
        return;
    }
    if (parser->error == YAML_READER_ERROR) {
        report_bytes(l, source, parser);
        return;
    }
    const node *odd = progress->odd_indent;
    size_t first_line = odd ? odd->line - 1 : progress->sound_until_line;
    bool is_in_quotes = parser->context && strstr(parser->context, "quoted");
    const char *slip = certain_hint(parser) || is_in_quotes
                           ? NULL
                           : find_slip(source, first_line, parser->problem_mark.line, odd ? 0 : brackets);
    slip = slip ? slip : find_lost_bracket(source, parser);
    if (slip) {
        report_slip(l, source, slip);
    } else {
        report_as_parser_does(l, source, parser);
    }
}
