/* A sheet is the history of one unit, or of the scene. It is made of tracks: each follows one thing, such as an
 * attribute or an instance of an effect, for as long as it lasts, as a few series. */
#ifndef CLI_COMMANDS_VIEW_SHEET_H
#define CLI_COMMANDS_VIEW_SHEET_H

#include "cli/commands/view/key_index.h"
#include "series.h"

/* sheet.js lists the columns of each. */
typedef enum view_track_kind {
    VIEW_TRACK_UNIT = 0,
    VIEW_TRACK_ATTRIBUTE = 1,
    VIEW_TRACK_TERM = 2,
    VIEW_TRACK_EFFECT = 3,
    VIEW_TRACK_ABILITY = 4,
    VIEW_TRACK_COST = 5,
    VIEW_TRACK_INPUT = 6,
    VIEW_TRACK_VOLUME = 7,
    VIEW_TRACK_QUERY = 8,
    VIEW_TRACK_TAG = 9,
    VIEW_TRACK_CORNER = 10,
    VIEW_TRACK_WAYPOINT = 11,
    VIEW_TRACK_HOLDING = 12,
    VIEW_TRACK_COMMAND = 13
} view_track_kind;

/* One tick of a track. Kind, name and instance together say which. */
typedef struct view_row {
    view_track_kind kind;
    uint32_t name, instance;
    uint32_t column_count;
    const int64_t *values;
    const int64_t *tolerances; /* NULL if every column is exact */
} view_row;

/* All zero but for `start` is empty. A closed track is its kind, its name, its start less that of the track before (or
 * the sheet), its ticks (0 if it ends with the sheet), and its series. */
typedef struct view_sheet {
    int64_t start, last_start;
    struct view_track *open;
    size_t open_count, open_capacity, cursor;
    key_index places; /* of the open tracks, made only when there are many and one is not at the cursor */
    text_buffer closed;
    size_t size; /* about how many bytes its tracks take so far */
} view_sheet;

void view_sheet_set(view_sheet *sheet, int64_t tick, const view_row *row);

/* Closes the tracks that were not set in `tick`, but for those whose kind has its bit in `spared_kinds`. */
void view_sheet_sweep(view_sheet *sheet, int64_t tick, uint32_t spared_kinds);

/* Moves the sheet, which lasted through `tick`, to `out`: its start, its ticks and a block of tracks. */
void view_sheet_close(view_sheet *sheet, int64_t tick, text_buffer *out);

#endif
