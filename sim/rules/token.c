#include "sim/rules/token.h"

#include <string.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* The bytes of white space at `text`. Web pages and input methods bring no-break and ideographic spaces. */
static size_t space_length(const char *text)
{
    if (*text == ' ' || *text == '\t' || *text == '\n' || *text == '\r') {
        return 1;
    }
    if (strncmp(text, "\xc2\xa0", 2) == 0) {
        return 2;
    }
    return strncmp(text, "\xe3\x80\x80", 3) == 0 ? 3 : 0;
}

static bool is_letter(const char *text)
{
    unsigned char c = (unsigned char)*text;
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c >= 0x80 && !space_length(text));
}

static const char *skip_word(const char *text)
{
    while (is_letter(text) || is_digit(*text)) {
        text++;
    }
    return text;
}

static const char *skip_number(const char *text)
{
    while (is_digit(*text) || *text == '.') {
        text++;
    }
    if ((text[0] == 'e' || text[0] == 'E') && (text[1] == '-' || text[1] == '+') && is_digit(text[2])) {
        text += 2;
    }
    return skip_word(text);
}

token token_at(const char *text)
{
    for (size_t space = space_length(text); space; space = space_length(text)) {
        text += space;
    }
    if (!*text) {
        return (token){TOKEN_END, text, 0};
    }
    if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]))) {
        return (token){TOKEN_NUMBER, text, (size_t)(skip_number(text) - text)};
    }
    if (is_letter(text)) {
        return (token){TOKEN_NAME, text, (size_t)(skip_word(text) - text)};
    }
    return (token){TOKEN_SIGN, text, strchr("=!<>", text[0]) && text[1] == '=' ? 2 : 1};
}

bool token_is(token word, const char *text)
{
    return strlen(text) == word.length && memcmp(word.text, text, word.length) == 0;
}

bool is_name(const char *text, bool dotted)
{
    if (!is_letter(text)) {
        return false;
    }
    text = skip_word(text);
    /* A later part of a tag may be a number: combo.2 */
    while (dotted && *text == '.' && skip_word(text + 1) != text + 1) {
        text = skip_word(text + 1);
    }
    return *text == '\0';
}
