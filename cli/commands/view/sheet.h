/* A sheet is the history of one unit, or of the scene. It is made of tracks: each follows one thing, such as an
 * attribute or an instance of an effect, for as long as it lasts, as a few series. */
#ifndef CLI_COMMANDS_VIEW_SHEET_H
#define CLI_COMMANDS_VIEW_SHEET_H

#include "base/compiler.h"
#include "cli/commands/view/key_index.h"
#include "glossary.h"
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
    VIEW_TRACK_COMMAND = 13,
    VIEW_TRACK_KINDS
} view_track_kind;

enum { VIEW_MOST_COLUMNS = 13 };

/* One tick of a track. Kind, name and instance together say which. Names and values are as the world gives them: most
 * rows repeat the last, so they go through the glossary only when they change. An attribute's values have been through
 * view_number already, since one is a difference. */
typedef struct view_row {
    view_track_kind kind;
    iron_name name;
    uint32_t instance, column_count;
    const int64_t *values;
    const int64_t *tolerances; /* NULL if every column is exact */
    uint32_t name_columns;     /* a bit for each value that is an iron_name */
} view_row;

typedef struct view_track {
    iron_name name;
    uint32_t instance, column_count;
    int64_t start, seen;
    view_series *columns;
    int64_t values[VIEW_MOST_COLUMNS]; /* of its last row */
} view_track;

/* The open tracks of one kind. */
typedef struct view_tracks {
    view_track *at;
    size_t count, capacity;
    size_t cursor;    /* after the last that was set */
    size_t set_count; /* how many were set since the last sweep */
    key_index places; /* made only when there are many and one is not at the cursor */
} view_tracks;

/* All zero but for `glossary` and `start` is empty. A closed track is its kind, its name, its start less that of the
 * track before (or the sheet), its ticks (0 if it ends with the sheet), and its series. */
typedef struct view_sheet {
    view_glossary *glossary;
    int64_t start, last_start;
    size_t size;         /* about how many bytes its tracks take so far */
    uint32_t kinds_open; /* a bit for each kind that has had a track */
    view_tracks open[VIEW_TRACK_KINDS];
    text_buffer closed;
} view_sheet;

/* Rows come in the same order in every tick, so a row's track is usually at the cursor. */
static inline bool view_track_is_next(const view_tracks *open, const view_row *row)
{
    return open->cursor < open->count && open->at[open->cursor].name == row->name &&
           open->at[open->cursor].instance == row->instance;
}

/* For view_sheet_set: a row's track, wherever it is. If there is none, it opens one with the row's values. */
view_track *view_sheet_track(view_sheet *sheet, int64_t tick, const view_row *row);

/* For view_sheet_set: gives a column of a track a value other than its last. */
void view_sheet_change_column(view_sheet *sheet, view_track *changed, uint32_t column, int64_t stored);

/* What a series holds for a column of a row. */
static ALWAYS_INLINE int64_t view_row_stored(const view_sheet *sheet, const view_row *row, uint32_t column)
{
    int64_t value = row->values[column];
    if (row->kind == VIEW_TRACK_ATTRIBUTE) {
        return value;
    }
    return row->name_columns >> column & 1 ? view_name(sheet->glossary, (iron_name)value)
                                           : view_number(sheet->glossary, value);
}

/* Adds a row to its track. It is inline, since most rows repeat the last or differ in one column. */
static ALWAYS_INLINE void view_sheet_set(view_sheet *sheet, int64_t tick, const view_row *given)
{
    const view_row row = *given; /* a copy, which can stay in registers */
    view_tracks *open = &sheet->open[row.kind];
    view_track *track;
    if (USUALLY(view_track_is_next(open, &row))) {
        track = &open->at[open->cursor++];
    } else {
        view_row copy = row;
        track = view_sheet_track(sheet, tick, &copy);
    }
    open->set_count += track->seen != tick;
    track->seen = tick;
    UNROLLED
    for (uint32_t column = 0; column < row.column_count; column++) {
        if (!USUALLY(row.values[column] == track->values[column])) {
            track->values[column] = row.values[column];
            view_sheet_change_column(sheet, track, column, view_row_stored(sheet, &row, column));
        }
    }
}

/* Asks the processor for the tracks of a sheet that will soon be set. Thousands of sheets do not fit in its cache. */
void view_sheet_prefetch(const view_sheet *sheet);

/* Closes the tracks that were not set in `tick`, but for those whose kind has its bit in `spared_kinds`. */
void view_sheet_sweep(view_sheet *sheet, int64_t tick, uint32_t spared_kinds);

/* Moves the sheet, which lasted through `tick`, to `out`: its start, its ticks and a block of tracks. */
void view_sheet_close(view_sheet *sheet, int64_t tick, text_buffer *out);

#endif
