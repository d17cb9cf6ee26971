/* Writes JSON. `key` is NULL for the outermost value and for the elements of an array. */
#ifndef CLI_TEXT_JSON_H
#define CLI_TEXT_JSON_H

#include "cli/text/text.h"

/* Starts as {0}. A long document may be taken out of `text` and cleared at any point. */
typedef struct json_writer {
    text_buffer text;
    bool inside_html; /* also escapes < > and &, so that no string can end a script element */
    bool needs_comma;
} json_writer;

void json_object(json_writer *json, const char *key);
void json_object_end(json_writer *json);
void json_array(json_writer *json, const char *key);
void json_array_end(json_writer *json);

/* NULL is null. Bytes that are not UTF-8 become U+FFFD. */
void json_string(json_writer *json, const char *key, const char *value);
void json_bool(json_writer *json, const char *key, bool value);
void json_integer(json_writer *json, const char *key, int64_t value);
void json_unsigned(json_writer *json, const char *key, uint64_t value);
void json_fix(json_writer *json, const char *key, iron_fix value);

/* A string of 16 hex digits. */
void json_hash(json_writer *json, const char *key, uint64_t value);

/* An array of the seats in a mask. */
void json_seats(json_writer *json, const char *key, uint64_t seats);

/* A value that is JSON already. */
void json_raw(json_writer *json, const char *key, const char *value);

/* A line of --json output: json_line starts an object, and json_print ends, prints and releases it. */
json_writer json_line(void);
void json_print(json_writer *json);

/* The same, into `lines` instead of stdout. */
void json_add_line(json_writer *json, text_buffer *lines);

#endif
