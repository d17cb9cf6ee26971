/* Rows of cells, from a text file as spreadsheets and editors save it: UTF-8 or UTF-16, any line ends, quotes. It reads
 * a line at a time, so a file of any length takes little memory. The caller tries separators on the header's line.
 * The command's input CSVs and the sheets of rules are both read with it. It allocates nothing, and so is too large for
 * a stack. */
#ifndef BASE_CSV_READER_H
#define BASE_CSV_READER_H

#include "base/compiler.h"
#include "base/encoding.h"

#include <ironstep/base.h>

enum { CSV_MOST_CELLS = 256, CSV_LONGEST_LINE = 65536 };

typedef enum csv_encoding { CSV_UTF8, CSV_UTF16_LITTLE, CSV_UTF16_BIG } csv_encoding;

typedef struct csv_reader csv_reader;

/* Writes the file's next bytes and returns how many, which is fewer than `size` only at its end. If it fails, it sets
 * the reader's `error`. */
typedef size_t csv_fill(csv_reader *table, void *bytes, size_t size);

/* A row may pass the limit by a character and a line end before it is refused. */
enum { CSV_ROW_SIZE = CSV_LONGEST_LINE + UTF_LONGEST_CHARACTER + 2 };

struct csv_reader {
    const char *name;            /* NULL if messages are to have no place */
    uint64_t line;               /* where the row begins, from 1 */
    char *cells[CSV_MOST_CELLS]; /* without quotes and surrounding space */
    size_t cell_count;           /* up to the last that is not empty */
    char separator;
    iron_error error; /* the first failure, after which nothing more is read */

    csv_fill *fill;
    void *file; /* for `fill` */
    csv_encoding encoding;
    unsigned char block[16384];
    size_t block_size, block_at;
    bool after_return;
    uint64_t lines_read;
    uint64_t first_wide_line; /* the first in which csv_split found too many cells, or 0 */
    size_t text_size;
    char text[CSV_ROW_SIZE], split[CSV_ROW_SIZE];
};

void csv_open(csv_reader *table, csv_fill *fill, void *file, const char *name);

/* Reads a line that is not blank, and leaves it unsplit. False at the end and on failure. */
bool csv_next_line(csv_reader *table);

/* Splits that line, as often as it takes to find the separator. False if its quotes or its length make no row. */
bool csv_split(csv_reader *table, char separator);

/* For a file in which no header was found: fails if a line that was tried had too many cells to be one. */
bool csv_check_widths(csv_reader *table);

/* Splits that line with the separator that was tried last, reading on while a quote is open. False on failure. */
bool csv_split_row(csv_reader *table);

/* Whether the line starts as a comment does, with "# ". So may a row whose first cell is free text. */
bool csv_at_comment(const csv_reader *table);

/* "" past the last. */
const char *csv_cell(const csv_reader *table, size_t index);

/* Cuts the space, of any width, off both ends. */
char *csv_trim(char *cell);

/* Fails with "name:line: message", and returns false. */
bool csv_fail(csv_reader *table, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
