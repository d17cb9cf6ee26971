/* An iron_report, in words and as JSON. `rules` give the names, and may be NULL. */
#ifndef CLI_DESCRIBE_REPORT_H
#define CLI_DESCRIBE_REPORT_H

#include "cli/text/json.h"

#include <ironstep/replay.h>

/* What the two runs are called, in text and as JSON keys. */
typedef struct report_sides {
    const char *first, *second;
} report_sides;

/* Each adds indented lines, already printable. */
void report_add_frame(text_buffer *text, const iron_rules *rules, const char *title, const iron_frame *frame);

/* How certain the tick is, then its fields, input and events. */
void report_add_details(text_buffer *text, const iron_rules *rules, const iron_report *report, report_sides sides);

/* Adds `tick`, `causes`, `fields`, `inputs` and `events` to an open object, as far as they are known. */
void json_report_members(json_writer *json, const iron_rules *rules, const iron_report *report, report_sides sides);

/* Adds only `fields`, which is empty if `report` is NULL. */
void json_field_list(json_writer *json, const iron_report *report, report_sides sides);

/* A number if the field is one, or else `text`. */
void json_field_value(json_writer *json, const char *key, iron_field_type type, int64_t value, const char *text);

#endif
