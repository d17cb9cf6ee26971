#include "net/udp/invite.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

static const char scheme[] = "ironstep://";
static const char hex_digits[] = "0123456789abcdef";

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static const char *skip_prefix(const char *text, const char *prefix)
{
    size_t matched = 0;
    while (prefix[matched] && lower(text[matched]) == prefix[matched]) {
        matched++;
    }
    return prefix[matched] ? text : text + matched;
}

const char *key_parse(uint8_t key[KEY_SIZE], const char *text, const char *end)
{
    if (end - text != (ptrdiff_t)KEY_SIZE * 2) {
        return "its key is not 32 characters long: was all of it copied?";
    }
    for (int i = 0; i < KEY_SIZE * 2; i++) {
        const char *digit = strchr(hex_digits, lower(text[i]));
        if (!digit || !*digit) {
            return "its key has a character that is not a hex digit";
        }
        key[i / 2] = (uint8_t)(key[i / 2] << 4 | (digit - hex_digits));
    }
    return NULL;
}

void key_format(const uint8_t key[KEY_SIZE], char text[KEY_SIZE * 2])
{
    for (int i = 0; i < KEY_SIZE * 2; i++) {
        text[i] = hex_digits[(key[i / 2] >> (i % 2 ? 0 : 4)) & 15];
    }
}

static const char *parts_parse(invite *self, const char *text, const char *end)
{
    const char *slash = memchr(text, '/', (size_t)(end - text));
    if (!slash) {
        return "it has no key";
    }
    const char *problem = endpoint_parse(&self->place, text, (size_t)(slash - text));
    if (!problem && (self->place.host[0] == '\0' || self->place.port == 0)) {
        return "it lacks a host or a port";
    }
    return problem ? problem : key_parse(self->key, slash + 1, end);
}

iron_result invite_parse(invite *self, const char *text, iron_error *error)
{
    static const char wrapping[] = " \t\r\n\"'`<>";
    memset(self, 0, sizeof *self);
    text = skip_prefix(text, "\xef\xbb\xbf");
    text = skip_prefix(text + strspn(text, wrapping), scheme);
    const char *end = text + strlen(text);
    while (end > text && strchr(wrapping, end[-1])) {
        end--;
    }
    const char *problem = parts_parse(self, text, end);
    if (problem) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the invite is not of the form %sHOST:PORT/KEY: %s", scheme,
                         problem);
    }
    return IRON_OK;
}

void invite_format(const invite *self, char text[INVITE_TEXT_SIZE])
{
    char place[ADDRESS_TEXT_SIZE];
    char key[KEY_SIZE * 2 + 1] = "";
    endpoint_format(&self->place, place);
    key_format(self->key, key);
    (void)snprintf(text, INVITE_TEXT_SIZE, "%s%s/%s", scheme, place, key);
}
