#include "sim/rules/load/formulas/token.h"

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

size_t character_length(const char *text)
{
    unsigned char lead = (unsigned char)*text;
    size_t length = (size_t)1 + (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    for (size_t i = 1; i < length; i++) {
        if (!text[i]) {
            return 0;
        }
    }
    return length;
}

/* Word processors and input methods put these for what was typed. The joiners U+200C and U+200D are parts of words. */
static bool is_foreign_sign(const char *text)
{
    static const uint16_t ranges[][2] = {{0x80, 0xa9},     {0xab, 0xb4},     {0xbb, 0xbf},     {0xd7, 0xd7},
                                         {0xf7, 0xf7},     {0x60c, 0x60c},   {0x2000, 0x200b}, {0x200e, 0x206f},
                                         {0x2190, 0x22ff}, {0x3000, 0x3002}, {0x3008, 0x3011}, {0xfeff, 0xff0f},
                                         {0xff1a, 0xff20}, {0xff3b, 0xff40}, {0xff5b, 0xff64}};
    size_t length = character_length(text);
    uint32_t point = length == 2 || length == 3 ? (unsigned char)*text & (0x7fU >> length) : 0;
    for (size_t i = 1; i < length && length < 4; i++) {
        point = point << 6 | ((unsigned char)text[i] & 0x3fU);
    }
    for (size_t i = 0; point && i < sizeof ranges / sizeof *ranges; i++) {
        if (point >= ranges[i][0] && point <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

bool is_letter(const char *text)
{
    unsigned char c = (unsigned char)*text;
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c >= 0x80 && !is_foreign_sign(text));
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
    return (token){TOKEN_SIGN, text, strchr("=!<>", text[0]) && text[1] == '=' ? 2 : character_length(text)};
}

bool token_is(token word, const char *text)
{
    return (!word.length || word.text[0] == text[0]) && strlen(text) == word.length &&
           memcmp(word.text, text, word.length) == 0;
}

bool token_has_percent_sign(token word)
{
    const char *sign = word.text + word.length;
    return word.kind == TOKEN_NUMBER && *sign == '%' && !is_digit(sign[1]) && !is_letter(sign + 1) && sign[1] != '(';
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
