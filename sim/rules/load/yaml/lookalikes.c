#include "sim/rules/load/yaml/lookalikes.h"

#include "base/compiler.h"
#include "base/encoding.h"
#include "sim/rules/load/formulas/token.h"

#include <stdio.h>
#include <string.h>

/* Unicode's full-width forms are ASCII's, in the same order. */
enum { FIRST_FULL_WIDTH = 0xff01, LAST_FULL_WIDTH = 0xff5e };

static const struct {
    uint16_t first, last;
    char meant;
    const char *name;
} KNOWN[] = {
    {0x00a0, 0x00a0, ' ', "a no-break space"},
    {0x00d7, 0x00d7, '*', "a multiplication sign"},
    {0x00f7, 0x00f7, '/', "a division sign"},
    {0x060c, 0x060c, ',', "an Arabic comma"},
    {0x2000, 0x200a, ' ', "a typographic space"},
    {0x200b, 0x200b, ' ', "a space of no width"},
    {0x200e, 0x200f, ' ', "an invisible mark of direction"},
    {0x2010, 0x2015, '-', "a dash"},
    {0x2018, 0x201f, '"', "a curly quote"},
    {0x202f, 0x202f, ' ', "a narrow space"},
    {0x2060, 0x2060, ' ', "an invisible joiner"},
    {0x2212, 0x2212, '-', "a typographic minus"},
    {0x2236, 0x2236, ':', "a ratio sign"},
    {0x3000, 0x3000, ' ', "a full-width space"},
    {0x3001, 0x3001, ',', "a full-width comma for lists"},
    {0x3002, 0x3002, '.', "a full-width full stop"},
    {0x300c, 0x300f, '"', "a full-width quote"},
    {0x3010, 0x3010, '[', "a full-width bracket"},
    {0x3011, 0x3011, ']', "a full-width bracket"},
    {0xfe30, 0xfe30, ':', "a full-width colon"},
    {0xfe50, 0xfe51, ',', "a full-width comma"},
    {0xfe55, 0xfe55, ':', "a full-width colon"},
    {0xfeff, 0xfeff, ' ', "a byte order mark, as when files are joined"},
    {0xff0c, 0xff0c, ',', "a full-width comma"},
    {0xff1a, 0xff1a, ':', "a full-width colon"},
};

lookalike lookalike_at(const char *text)
{
    uint32_t code = 0;
    size_t length = (unsigned char)*text >= 0x80 ? utf8_read(text, &code) : 0;
    if (length == 0) {
        return (lookalike){0};
    }
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (code >= KNOWN[i].first && code <= KNOWN[i].last) {
            return (lookalike){code, KNOWN[i].meant, KNOWN[i].name, length};
        }
    }
    if (code >= FIRST_FULL_WIDTH && code <= LAST_FULL_WIDTH) {
        return (lookalike){code, (char)(code - FIRST_FULL_WIDTH + '!'), "a full-width character", length};
    }
    return is_letter(text) ? (lookalike){0} : (lookalike){code, 0, "a sign that is not ASCII", length};
}

const char *lookalike_explain(lookalike found, char text[LOOKALIKE_TEXT_SIZE])
{
    char shown[UTF_LONGEST_CHARACTER + 1] = "";
    unsigned code = (unsigned)found.code;
    utf8_write(shown, found.code);
    if (found.meant == ' ') {
        (void)snprintf(text, LOOKALIKE_TEXT_SIZE, "U+%04X, %s: spaces must be ASCII", code, found.name);
    } else if (found.meant) {
        (void)snprintf(text, LOOKALIKE_TEXT_SIZE, "'%s', %s (U+%04X): write the ASCII '%c'%s", shown, found.name, code,
                       found.meant, found.meant == ':' ? " and a space" : "");
    } else {
        (void)snprintf(text, LOOKALIKE_TEXT_SIZE, "U+%04X, where spaces, signs and quotes must be ASCII", code);
    }
    return text;
}

const char *failed_colon(const char *text)
{
    const char *end = text;
    while (is_letter(end) ? !lookalike_at(end).code : (*end >= '0' && *end <= '9') || *end == '.') {
        end += character_length(end) ? character_length(end) : 1;
    }
    bool has_name = end > text;
    end += strspn(end, " ");
    bool fails = *end == ':' ? !strchr(" \t\r\n", end[1]) : lookalike_at(end).meant == ':';
    return has_name && fails ? end : NULL;
}
