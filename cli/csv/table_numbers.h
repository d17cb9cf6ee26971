/* Numbers in the cells of a table. Each function fails with a message that names the line, `column` and the cause. */
#ifndef CLI_CSV_TABLE_NUMBERS_H
#define CLI_CSV_TABLE_NUMBERS_H

#include "cli/csv/table.h"

/* Takes 12, +12, 12.0, 1.2e1 and 0xc. */
bool table_integer(table_reader *table, const char *column, const char *cell, int64_t min, int64_t max, int64_t *value);

bool table_decimal(table_reader *table, const char *column, const char *cell, iron_fix *value);

#endif
