#include "cli/text/json.h"

#include "cli/text/console.h"

#include <ironstep/fix.h>
#include <ironstep/frame.h>

static bool needs_escape(const json_writer *json, uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (json->inside_html && (code == '<' || code == '>' || code == '&'));
}

static void add_quoted(json_writer *json, const char *string)
{
    text_add(&json->text, "\"");
    while (*string) {
        uint32_t code = 0;
        size_t length = utf8_read(string, &code);
        if (length == 0) {
            text_add(&json->text, "\\ufffd");
        } else if (code == '"' || code == '\\') {
            text_format(&json->text, "\\%c", *string);
        } else if (needs_escape(json, code)) {
            text_format(&json->text, "\\u%04x", (unsigned)code);
        } else {
            text_add_bytes(&json->text, string, length);
        }
        string += length ? length : 1;
    }
    text_add(&json->text, "\"");
}

static void begin_value(json_writer *json, const char *key)
{
    if (json->needs_comma) {
        text_add(&json->text, ",");
    }
    if (key) {
        add_quoted(json, key);
        text_add(&json->text, ":");
    }
    json->needs_comma = true;
}

void json_seats(json_writer *json, const char *key, uint64_t seats)
{
    json_array(json, key);
    for (int seat = 0; seat < IRON_MAX_PLAYERS; seat++) {
        if (seats >> seat & 1) {
            json_integer(json, NULL, seat);
        }
    }
    json_array_end(json);
}

void json_raw(json_writer *json, const char *key, const char *value)
{
    begin_value(json, key);
    text_add(&json->text, value);
}

void json_object(json_writer *json, const char *key)
{
    json_raw(json, key, "{");
    json->needs_comma = false;
}

void json_object_end(json_writer *json)
{
    text_add(&json->text, "}");
    json->needs_comma = true;
}

void json_array(json_writer *json, const char *key)
{
    json_raw(json, key, "[");
    json->needs_comma = false;
}

void json_array_end(json_writer *json)
{
    text_add(&json->text, "]");
    json->needs_comma = true;
}

void json_string(json_writer *json, const char *key, const char *value)
{
    begin_value(json, key);
    if (value) {
        add_quoted(json, value);
    } else {
        text_add(&json->text, "null");
    }
}

void json_bool(json_writer *json, const char *key, bool value)
{
    json_raw(json, key, value ? "true" : "false");
}

void json_integer(json_writer *json, const char *key, int64_t value)
{
    begin_value(json, key);
    text_format(&json->text, "%lld", (long long)value);
}

void json_unsigned(json_writer *json, const char *key, uint64_t value)
{
    begin_value(json, key);
    text_format(&json->text, "%llu", (unsigned long long)value);
}

void json_fix(json_writer *json, const char *key, iron_fix value)
{
    char digits[IRON_FIX_TEXT_SIZE];
    json_raw(json, key, iron_fix_format(value, digits));
}

void json_hash(json_writer *json, const char *key, uint64_t value)
{
    begin_value(json, key);
    text_format(&json->text, "\"%016llx\"", (unsigned long long)value);
}

json_writer json_line(void)
{
    json_writer json = {0};
    json_object(&json, NULL);
    return json;
}

void json_print(json_writer *json)
{
    text_add(&json->text, "}\n");
    print_text(&json->text);
    text_release(&json->text);
}

void json_add_line(json_writer *json, text_buffer *lines)
{
    text_format(lines, "%s}\n", text_string(&json->text));
    text_release(&json->text);
}
