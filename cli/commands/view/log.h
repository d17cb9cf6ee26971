/* The combat log: each event as a pattern, which many events share, and a few numbers stored column by column. */
#ifndef CLI_COMMANDS_VIEW_LOG_H
#define CLI_COMMANDS_VIEW_LOG_H

#include "glossary.h"
#include "refusals.h"

#include <ironstep/world.h>

enum { VIEW_LOG_COLUMNS = 7 };

/* All zero but for `glossary` and the start of `refusals` is empty. */
typedef struct view_log {
    view_glossary *glossary;
    view_refusals refusals; /* which the player must be told to fill */
    key_index pattern_keys;
    json_writer patterns;
    text_buffer columns[VIEW_LOG_COLUMNS];
    uint64_t count, dropped;
    iron_tick tick; /* these three of the last event */
    iron_unit unit, source;
} view_log;

/* Adds the events of the world's last step. */
void view_log_add(view_log *log, const iron_world *world);

/* The bytes that it has stored so far. */
size_t view_log_size(const view_log *log);

/* Adds its members to an open object and a block for each column to `out`, and releases the log. */
void view_log_close(view_log *log, json_writer *json, text_buffer *out);

#endif
