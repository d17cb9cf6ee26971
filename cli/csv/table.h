/* Rows of cells, from a text file as spreadsheets and editors save it: UTF-8 or UTF-16, any line ends, quotes. It reads
 * a line at a time, so a file of any length takes little memory. The caller tries separators on the header's line. */
#ifndef CLI_CSV_TABLE_H
#define CLI_CSV_TABLE_H

#include "cli/text/text.h"

#include <stdio.h>

enum { TABLE_MOST_CELLS = 256, TABLE_LONGEST_LINE = 65536 };

typedef enum table_encoding { TABLE_UTF8, TABLE_UTF16_LITTLE, TABLE_UTF16_BIG } table_encoding;

typedef struct table_reader {
    const char *name;
    uint64_t line;                 /* where the row begins, from 1 */
    char *cells[TABLE_MOST_CELLS]; /* without quotes and surrounding space */
    size_t cell_count;             /* up to the last that is not empty */
    char separator;
    iron_error error; /* the first failure, after which nothing more is read */

    FILE *file;
    table_encoding encoding;
    unsigned char block[16384];
    size_t block_size, block_at;
    bool after_return;
    uint64_t lines_read;
    text_buffer text, split;
} table_reader;

/* Reads from where `file` stands. */
void table_open(table_reader *table, FILE *file, const char *name);
void table_close(table_reader *table);

/* Reads a line that is not blank, and leaves it unsplit. False at the end and on failure. */
bool table_next_line(table_reader *table);

/* Splits that line, as often as it takes to find the separator. False if its quotes or its length make no row. */
bool table_split(table_reader *table, char separator);

/* Splits that line with the separator that was tried last, reading on while a quote is open. False on failure. */
bool table_split_row(table_reader *table);

/* Whether the line starts as a comment does, with "# ". So may a row whose first cell is free text. */
bool table_at_comment(const table_reader *table);

/* "" past the last. */
const char *table_cell(const table_reader *table, size_t index);

/* Fails with "name:line: message", and returns false. */
bool table_fail(table_reader *table, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
