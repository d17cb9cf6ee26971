/* The input CSV: its columns, and its rows read one by one. docs/reference/cli.md describes it. */
#ifndef CLI_CSV_INPUT_CSV_H
#define CLI_CSV_INPUT_CSV_H

#include "base/csv/columns.h"
#include "cli/text/text.h"

#include <ironstep/frame.h>
#include <ironstep/rules.h>

#include <stdio.h>

/* The longest match that the command records, which is also the longest that it opens by default. */
#define MOST_TICKS 100000000

typedef enum input_column {
    COLUMN_TICK,
    COLUMN_PLAYER,
    COLUMN_BUTTONS,
    COLUMN_AXIS,
    COLUMN_SEAT = COLUMN_AXIS + IRON_MAX_AXES,
    COLUMN_COMMAND,
    COLUMN_ARGUMENT,
    COLUMN_COUNT = COLUMN_ARGUMENT + IRON_MAX_ARGUMENTS
} input_column;

/* Bits of a row's `seat`. */
enum { SEAT_JOIN = 1, SEAT_LEAVE = 2, SEAT_EMPTY = 4 };

/* The cell for some SEAT_ bits, or NULL if they do not go together. */
const char *input_seat_text(uint32_t seat);

/* `axis_name` is what the rules call the column's axis, or NULL. One that would be misread gives "axis1" and so on. */
const char *input_column_name(input_column column, const char *axis_name);

/* Whether a name is read back from a cell as itself, and is no formula to a spreadsheet. If not, write its hex. */
bool input_name_is_safe(const char *name);

typedef struct input_row {
    iron_tick tick;
    uint64_t line;
    uint32_t player; /* IRON_HOST and above have only commands */
    uint32_t seat;
    bool has_input, has_command;
    iron_input input;
    iron_command command;
} input_row;

typedef struct input_csv {
    csv_reader table;
    const iron_rules *rules;
    const char *names[COLUMN_COUNT];
    size_t places[COLUMN_COUNT]; /* of each column among the cells, or SIZE_MAX */
    csv_columns columns;
} input_csv;

/* Both return false on failure, which table.error describes; reading also does at the end. */
bool input_csv_open(input_csv *csv, FILE *file, const char *name, const iron_rules *rules);
bool input_csv_read(input_csv *csv, input_row *row);

/* Whether the row that was just split names the header's columns, in its order. */
bool input_csv_at_header(const input_csv *csv);

#endif
