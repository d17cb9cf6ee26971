/* Files of JSON as trees of values, each of which knows its place. JSON is a subset of YAML, so libyaml parses it.
 *
 * The first mistake is kept in the reader. After it, and for a NULL value, every function gives its fallback, so a
 * caller may read on and look at `error` once at the end. */
#ifndef CLI_FILES_DOCUMENT_H
#define CLI_FILES_DOCUMENT_H

#include "base/pool.h"
#include "cli/text/text.h"

/* VALUE_CELLS is a list under the key "data", as in a map from Tiled. It may be millions long, so it is kept as base64
 * would hold it: in `text`, four bytes a number, lowest first. */
typedef enum value_kind { VALUE_WORD, VALUE_TEXT, VALUE_LIST, VALUE_OBJECT, VALUE_CELLS } value_kind;

typedef struct json_value {
    value_kind kind;
    uint32_t line, column;
    uint32_t count; /* of its members, or of the bytes of `text` */
    const char *file, *key, *text;
    struct json_value *first, *next; /* its first member; the member after it */
} json_value;

/* Starts as {0}. */
typedef struct map_reader {
    pool memory;
    size_t bytes_read, values_read;
    ARRAY(const json_value *) files;
    bool reads_no_files; /* a tileset or a template in a file of its own is then an error */
    iron_error error;
} map_reader;

void reader_fail(map_reader *reader, const json_value *at, const char *format, ...) PRINTF_LIKE(3, 4);
void reader_release(map_reader *reader);

static inline bool reader_ok(const map_reader *reader)
{
    return reader->error.result == IRON_OK;
}

/* Zeroed memory that lasts as long as the reader. */
void *reader_take(map_reader *reader, size_t count, size_t size);

/* Each gives an object, or NULL. Parsing alters `text`. A linked file is named by `link`, relative to the file that
 * `link` is in, and is read only once. */
const json_value *reader_parse(map_reader *reader, const char *name, text_buffer *text);
const json_value *reader_open(map_reader *reader, const char *path);
const json_value *reader_follow(map_reader *reader, const json_value *link);

/* NULL if `object` has no such key. */
const json_value *member(const json_value *object, const char *key);

/* The first element of a list of objects, or NULL. */
const json_value *member_objects(map_reader *reader, const json_value *object, const char *key);
const char *member_text(map_reader *reader, const json_value *object, const char *key, const char *fallback);
bool member_is_true(const json_value *object, const char *key);
iron_fix member_number(map_reader *reader, const json_value *object, const char *key, iron_fix fallback);

/* A missing one counts as 0. Gives `least` if it is out of range. */
int64_t member_whole(map_reader *reader, const json_value *object, const char *key, int64_t least, int64_t most);

#endif
