#include "cli/files/document.h"

#include "base/os/path.h"
#include "cli/files/input.h"

#include <ironstep/fix.h>

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum { MOST_MIB = 64, MOST_VALUES = 4000000, MOST_DEPTH = 64, MOST_KEYS = 256, MOST_FILES = 1024 };

void reader_fail(map_reader *reader, const json_value *at, const char *format, ...)
{
    if (!reader_ok(reader)) {
        return;
    }
    text_buffer cause = {0};
    va_list values;
    va_start(values, format);
    text_format_list(&cause, format, values);
    va_end(values);
    error_set(&reader->error, IRON_ERROR_ARGUMENT, "%s:%u:%u: %s", at->file, (unsigned)at->line, (unsigned)at->column,
              text_string(&cause));
    text_release(&cause);
}

void reader_release(map_reader *reader)
{
    pool_release(&reader->memory);
}

void *reader_take(map_reader *reader, size_t count, size_t size)
{
    void *taken = pool_take(&reader->memory, count > 0 ? count : 1, size);
    if (!taken) {
        out_of_memory();
    }
    return taken;
}

static const char *keep_text(map_reader *reader, const void *text, size_t size)
{
    return memcpy(reader_take(reader, size + 1, 1), text, size);
}

/* ---- Parsing */

typedef struct parsing {
    map_reader *reader;
    yaml_parser_t parser;
    yaml_event_t event;
    json_value place; /* of the event */
} parsing;

/* JSON spells a character past U+FFFF as two escapes, and YAML as one. Here 10 bytes replace 12. */
static void join_surrogates(text_buffer *text)
{
    char *to = text->bytes;
    for (const char *at = text->bytes, *end = at + text->size; at < end;) {
        bool is_pair = at[0] == '\\' && at[1] == 'u' && strspn(at + 2, "0123456789abcdefABCDEF") == 4 &&
                       at[6] == '\\' && at[7] == 'u' && strspn(at + 8, "0123456789abcdefABCDEF") >= 4;
        char second[5] = {0};
        unsigned long high = is_pair ? strtoul(at + 2, NULL, 16) : 0;
        unsigned long low = is_pair ? strtoul(memcpy(second, at + 8, 4), NULL, 16) : 0;
        if (high >> 10 == 0xd800 >> 10 && low >> 10 == 0xdc00 >> 10) {
            to += snprintf(to, 11, "\\U%08lX", 0x10000 + ((high & 0x3ff) << 10) + (low & 0x3ff));
            at += 12;
            continue;
        }
        if (*at == '\\' && at + 1 < end) {
            *to++ = *at++;
        }
        *to++ = *at++;
    }
    text->size = (size_t)(to - text->bytes);
}

static bool next_event(parsing *in)
{
    yaml_event_delete(&in->event);
    bool parsed = reader_ok(in->reader) && yaml_parser_parse(&in->parser, &in->event);
    yaml_mark_t mark = parsed ? in->event.start_mark : in->parser.problem_mark;
    in->place.line = (uint32_t)mark.line + 1;
    in->place.column = (uint32_t)mark.column + 1;
    if (in->parser.error == YAML_MEMORY_ERROR) {
        out_of_memory();
    }
    if (!parsed && reader_ok(in->reader)) {
        reader_fail(in->reader, &in->place, "this is not JSON, or it is cut short: %s", in->parser.problem);
    }
    return parsed;
}

static void parse_cells(parsing *in, json_value *list)
{
    text_buffer cells = {0};
    while (next_event(in) && in->event.type != YAML_SEQUENCE_END_EVENT) {
        const char *digits = in->event.type == YAML_SCALAR_EVENT ? (const char *)in->event.data.scalar.value : "";
        char *end = NULL;
        unsigned long long cell = strtoull(digits, &end, 10);
        if (*digits < '0' || *digits > '9' || *end || cell > UINT32_MAX) {
            reader_fail(in->reader, &in->place, "a tile is a whole number from 0 to 4294967295");
        }
        const uint8_t bytes[] = {(uint8_t)cell, (uint8_t)(cell >> 8), (uint8_t)(cell >> 16), (uint8_t)(cell >> 24)};
        text_add_bytes(&cells, bytes, sizeof bytes);
    }
    list->kind = VALUE_CELLS;
    list->text = keep_text(in->reader, text_string(&cells), cells.size);
    list->count = (uint32_t)cells.size;
    text_release(&cells);
}

static json_value *parse_value(parsing *in, const char *key, int depth);

static void parse_members(parsing *in, json_value *parent, int depth)
{
    json_value **last = &parent->first;
    while (next_event(in) && in->event.type != YAML_SEQUENCE_END_EVENT && in->event.type != YAML_MAPPING_END_EVENT) {
        const char *key = "";
        if (parent->kind == VALUE_OBJECT && in->event.type != YAML_SCALAR_EVENT) {
            reader_fail(in->reader, &in->place, "this is not JSON: a key must be text");
        } else if (parent->kind == VALUE_OBJECT && parent->count == MOST_KEYS) {
            reader_fail(in->reader, &in->place, "an object may have at most %d keys", MOST_KEYS);
        } else if (parent->kind == VALUE_OBJECT) {
            key = keep_text(in->reader, in->event.data.scalar.value, in->event.data.scalar.length);
            next_event(in);
        }
        *last = parse_value(in, key, depth + 1);
        last = &(*last)->next;
        parent->count++;
    }
}

/* Reads the value that starts with the latest event. */
static json_value *parse_value(parsing *in, const char *key, int depth)
{
    yaml_event_type_t type = in->event.type;
    json_value *value = reader_take(in->reader, 1, sizeof *value);
    *value = in->place;
    value->key = key;
    if (depth > MOST_DEPTH) {
        reader_fail(in->reader, value, "values are nested more than %d deep", MOST_DEPTH);
    } else if (++in->reader->values_read > MOST_VALUES) {
        reader_fail(in->reader, value, "a map may have at most %d values besides its tiles", MOST_VALUES);
    } else if (type == YAML_SCALAR_EVENT) {
        value->kind = in->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE ? VALUE_WORD : VALUE_TEXT;
        value->count = (uint32_t)in->event.data.scalar.length;
        value->text = keep_text(in->reader, in->event.data.scalar.value, value->count);
    } else if (type == YAML_SEQUENCE_START_EVENT && strcmp(key, "data") == 0) {
        parse_cells(in, value);
    } else if (type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT) {
        value->kind = type == YAML_MAPPING_START_EVENT ? VALUE_OBJECT : VALUE_LIST;
        parse_members(in, value, depth);
    } else {
        reader_fail(in->reader, value, "this is not JSON: a value is expected");
    }
    return value;
}

/* The first character that is not a space, a byte order mark or the zero of UTF-16. */
static char first_sign(const text_buffer *text)
{
    for (size_t i = 0; i < text->size; i++) {
        if (!strchr(" \t\r\n\xef\xbb\xbf\xfe\xff", text->bytes[i])) {
            return text->bytes[i];
        }
    }
    return '\0';
}

static const char *advice_for_xml(const char *name)
{
    if (string_ends_with(name, ".tsx")) {
        return "Open this tileset in Tiled, and use File > Save As to save it as JSON (.tsj) for the map to use. Or "
               "embed it: tiled --embed-tilesets --export-map json map.tmj embedded.tmj";
    }
    if (string_ends_with(name, ".tx")) {
        return "Save this template as JSON (.tj) in Tiled. Or detach it: tiled --detach-templates --export-map json "
               "map.tmj detached.tmj";
    }
    return "In Tiled, use File > Save As and choose JSON map files (.tmj). Or run: tiled --embed-tilesets "
           "--detach-templates --export-map json map.tmx map.tmj";
}

const json_value *reader_parse(map_reader *reader, const char *name, text_buffer *text)
{
    parsing in = {reader, .place = {.file = keep_text(reader, name, strlen(name)), .text = ""}};
    char sign = first_sign(text);
    if (sign != '{') {
        error_set(&reader->error, IRON_ERROR_ARGUMENT, "%s: %s%s", name,
                  sign == '<' ? "this is XML, and only JSON is read. "
                  : sign      ? "this is not a JSON file from Tiled, which would start with {"
                              : "the file is empty",
                  sign == '<' ? advice_for_xml(name) : "");
        return NULL;
    }
    if (!yaml_parser_initialize(&in.parser)) {
        out_of_memory();
    }
    join_surrogates(text);
    yaml_parser_set_input_string(&in.parser, text->data, text->size);
    next_event(&in); /* the stream starts */
    next_event(&in); /* the document starts */
    const json_value *root = next_event(&in) ? parse_value(&in, "", 0) : NULL;
    next_event(&in); /* the document ends */
    if (next_event(&in) && (in.event.type != YAML_STREAM_END_EVENT || !root || root->kind != VALUE_OBJECT)) {
        reader_fail(reader, &in.place, "this is not JSON: something follows the closing }");
    }
    yaml_event_delete(&in.event);
    yaml_parser_delete(&in.parser);
    return reader_ok(reader) ? root : NULL;
}

/* ---- Files */

const json_value *reader_open(map_reader *reader, const char *path)
{
    text_buffer text = {0};
    const json_value *root = NULL;
    iron_result result = file_read(path, ((size_t)MOST_MIB << 20) - reader->bytes_read, &text, &reader->error);
    if (result == IRON_OK) {
        reader->bytes_read += text.size;
        root = reader_parse(reader, path, &text);
    } else if (result == IRON_ERROR_LIMIT) {
        error_set(&reader->error, IRON_ERROR_ARGUMENT,
                  "%s: a map with its tilesets may be at most %d MiB. In Tiled's Map Properties, choose a compressed "
                  "Tile Layer Format",
                  path, MOST_MIB);
    }
    text_release(&text);
    return root;
}

static const json_value *read_linked(map_reader *reader, const json_value *link, const char *path)
{
    for (uint32_t i = 0; i < reader->files.count; i++) {
        if (strcmp(reader->files.at[i]->file, path) == 0) {
            return reader->files.at[i];
        }
    }
    bool is_xml = string_ends_with(path, ".tsx") || string_ends_with(path, ".tx");
    if (is_xml) {
        reader_fail(reader, link, "%s is XML, and only JSON is read. %s", link->text, advice_for_xml(path));
    } else if (reader->files.count == MOST_FILES) {
        reader_fail(reader, link, "a map may use at most %d other files", MOST_FILES);
    } else if (reader->reads_no_files || os_path_kind(path) != OS_FILE) {
        reader_fail(reader, link, "the map needs %s, and there is no such file", path);
        reader->error.result = IRON_ERROR_IO;
    }
    const json_value *root = reader_ok(reader) ? reader_open(reader, path) : NULL;
    if (root && !APPEND(&reader->memory, reader->files, &root)) {
        out_of_memory();
    }
    return root;
}

const json_value *reader_follow(map_reader *reader, const json_value *link)
{
    if (link->kind != VALUE_TEXT || link->count >= OS_PATH_SIZE) {
        reader_fail(reader, link, "'%s' must be the name of a file", link->key);
    }
    if (!reader_ok(reader)) {
        return NULL;
    }
    bool is_absolute = link->text[0] == '/' || os_path_has_drive(link->text);
    char *path = string_format("%.*s%s", is_absolute ? 0 : (int)os_path_name_start(link->file), link->file, link->text);
    const json_value *root = read_linked(reader, link, path);
    free(path);
    return root;
}

/* ---- Members */

const json_value *member(const json_value *object, const char *key)
{
    const json_value *found = object ? object->first : NULL;
    while (found && strcmp(found->key, key) != 0) {
        found = found->next;
    }
    return found && found->kind == VALUE_WORD && strcmp(found->text, "null") == 0 ? NULL : found;
}

const json_value *member_objects(map_reader *reader, const json_value *object, const char *key)
{
    const json_value *list = member(object, key);
    const json_value *wrong = list && list->kind != VALUE_LIST ? list : NULL;
    for (const json_value *element = list ? list->first : NULL; element && !wrong; element = element->next) {
        wrong = element->kind == VALUE_OBJECT ? NULL : element;
    }
    if (wrong) {
        reader_fail(reader, wrong, "'%s' must be a list of objects, as Tiled 1.2 and later save it", key);
    }
    return list && reader_ok(reader) ? list->first : NULL;
}

const char *member_text(map_reader *reader, const json_value *object, const char *key, const char *fallback)
{
    const json_value *value = member(object, key);
    if (value && value->kind != VALUE_TEXT) {
        reader_fail(reader, value, "'%s' must be text", key);
    }
    return value && reader_ok(reader) ? value->text : fallback;
}

bool member_is_true(const json_value *object, const char *key)
{
    const json_value *value = member(object, key);
    return value && value->kind == VALUE_WORD && strcmp(value->text, "true") == 0;
}

/* Tiled writes numbers such as 1e-05, which iron_fix_parse does not read. */
iron_fix member_number(map_reader *reader, const json_value *object, const char *key, iron_fix fallback)
{
    const json_value *value = member(object, key);
    if (!value) {
        return fallback;
    }
    char *end = NULL;
    double number = strtod(value->kind == VALUE_WORD && value->count <= 64 ? value->text : "?", &end);
    if (*end || value->count == 0 || !(number >= -(double)UINT32_MAX && number <= (double)UINT32_MAX)) {
        reader_fail(reader, value, "'%s' must be a number from -4294967295 to 4294967295", key);
        return fallback;
    }
    return (iron_fix)(number * IRON_FIX_ONE + (number < 0 ? -0.5 : 0.5));
}

int64_t member_whole(map_reader *reader, const json_value *object, const char *key, int64_t least, int64_t most)
{
    iron_fix number = member_number(reader, object, key, 0);
    if (number % IRON_FIX_ONE != 0 || number < IRON_FIX(least) || number > IRON_FIX(most)) {
        const json_value *value = member(object, key);
        reader_fail(reader, value ? value : object, "'%s' must be a whole number from %lld to %lld", key,
                    (long long)least, (long long)most);
        return least;
    }
    return number / IRON_FIX_ONE;
}
