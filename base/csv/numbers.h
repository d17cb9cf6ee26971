/* Numbers in the cells of a table. Each function fails with a message that names the line, `column` and the cause. */
#ifndef BASE_CSV_NUMBERS_H
#define BASE_CSV_NUMBERS_H

#include "base/csv/reader.h"

/* Takes 12, +12, 12.0, 1.2e1 and 0xc. */
bool csv_integer(csv_reader *table, const char *column, const char *cell, int64_t min, int64_t max, int64_t *value);

enum { CSV_PLAIN_SIZE = 80 };

/* Writes the number as a sign and digits, with a point only before a fraction, as iron_fix_parse takes it. */
bool csv_plain_number(csv_reader *table, const char *column, const char *cell, char plain[CSV_PLAIN_SIZE]);

#endif
