/* A file's bytes, as editors save them, made into text that libyaml reads as the author meant it. */
#include "sim/rules/load/yaml/encoding.h"

#include "base/encoding.h"
#include "sim/rules/load/report.h"

#include <string.h>

node source_place(const iron_source *source, size_t offset)
{
    node place = {.file = source->name, .line = 1, .column = 1};
    for (size_t i = 0; i < offset && i < source->size; i++) {
        char c = source->text[i];
        bool breaks = c == '\n' || (c == '\r' && source->text[i + 1] != '\n');
        place.line += breaks;
        place.column = breaks ? 1 : place.column + ((c & 0xc0) != 0x80);
    }
    return place;
}

/* Half a character is passed on, for libyaml to refuse in its place. */
static size_t from_utf16(const unsigned char *bytes, size_t size, bool big_endian, char *text)
{
    size_t length = 0;
    for (size_t at = 0; at < size;) {
        uint32_t code = 0;
        at += utf16_read(bytes + at, size - at, big_endian, &code);
        length += utf8_write(text + length, code);
    }
    return length;
}

bool source_decode(loader *l, const char *bytes, size_t size, iron_source *out)
{
    /* With no byte order mark, UTF-16 shows by the 0 in its first character. */
    const unsigned char *start = (const unsigned char *)bytes;
    bool little = size >= 2 && ((start[0] == 0xff && start[1] == 0xfe) || (start[0] != 0 && start[1] == 0));
    bool big = size >= 2 && ((start[0] == 0xfe && start[1] == 0xff) || (start[0] == 0 && start[1] != 0));
    if (little || big) {
        char *text = pool_take(&l->scratch, size / 2 + 1, 3);
        if (!text) {
            return false;
        }
        size = from_utf16(start, size, !little, text);
        bytes = text;
    }
    while (size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0) {
        bytes += 3;
        size -= 3;
    }
    out->text = pool_text(l->memory, bytes, size);
    out->size = size;
    return out->text != NULL;
}

bool source_copy_as_utf8(loader *l, iron_source *source, bool is_utf16, bool big_endian)
{
    char *text =
        is_utf16 ? pool_take(l->memory, source->size / 2 + 2, 3) : pool_text(l->memory, source->text, source->size);
    if (text && is_utf16) {
        source->size = from_utf16((const unsigned char *)source->text, source->size, big_endian, text);
    }
    source->text = text;
    return text != NULL;
}

static bool ends_line(char c)
{
    return c == '\n' || c == '\r' || c == '\0';
}

/* libyaml takes time in the square of the number of these. */
static bool refuse_tag_directive(loader *l, const iron_source *source)
{
    for (const char *at = strstr(source->text, "%TAG"); at; at = strstr(at + 1, "%TAG")) {
        if (at == source->text || ends_line(at[-1]) || (at[-1] & 0x80)) {
            node place = source_place(source, (size_t)(at - source->text));
            report_error(l, &place, "YAML's %%TAG directive is not supported");
            return true;
        }
    }
    return false;
}

const char *source_for_parser(loader *l, const iron_source *source)
{
    if (refuse_tag_directive(l, source)) {
        return NULL;
    }
    if (!strchr(source->text, '\t')) {
        return source->text;
    }
    /* libyaml refuses a tab even on a line that is empty or only a comment, where it indents nothing. */
    char *text = pool_text(&l->scratch, source->text, source->size);
    for (char *line = text; line && *line; line += strspn(line, "\r\n")) {
        size_t blank = strspn(line, " \t");
        if (ends_line(line[blank]) || line[blank] == '#') {
            memset(line, ' ', blank);
        }
        line += strcspn(line, "\r\n");
    }
    return text;
}
