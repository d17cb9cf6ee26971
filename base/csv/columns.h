/* What a header says of the columns under it, as people write one: names in any letter case, columns of notes, and a
 * first column with no name. */
#ifndef BASE_CSV_COLUMNS_H
#define BASE_CSV_COLUMNS_H

#include "base/csv/reader.h"

/* To try on each line that may be the header, in this order. A space may separate cells too. */
#define CSV_SEPARATORS ",;\t|"
enum { CSV_MOST_TITLE_LINES = 100 };

/* It starts as {0}. */
typedef struct csv_columns {
    bool expected[CSV_MOST_CELLS]; /* whether a row may have something there */
    bool has_named_one;
    enum { CSV_FIRST_IS_READ, CSV_FIRST_IS_NOTE, CSV_FIRST_IS_NAMELESS } first;
} csv_columns;

/* A cell of the header, which some tools write as a comment. */
const char *csv_header_cell(const csv_reader *table, size_t index);

/* "Move X" and "move-x" spell move_x. */
bool csv_spells(const char *cell, const char *name);

/* A character of a header as it counts for csv_spells. */
static inline char csv_plain_letter(char letter)
{
    return (char)(letter == ' ' || letter == '-' ? '_' : ascii_lower(letter));
}

/* Whether a header names a column of notes, which is ignored. */
bool csv_is_remark(const char *cell);

/* Call it for each cell of the header, in order. `is_read` is false for a column that is ignored. */
void csv_place_column(const csv_reader *table, csv_columns *columns, size_t index, bool is_read);

/* Fails if the row that was just split has a cell under no column, or another separator than the header. */
bool csv_check_cells(csv_reader *table, const csv_columns *columns);

/* Whether a line that starts as a comment may be a row whose first cell is a note. If so it has been split, for the
 * caller to look at the other cells. */
bool csv_may_be_noted_row(csv_reader *table, const csv_columns *columns);

bool csv_looks_like_number(const char *cell);

#endif
