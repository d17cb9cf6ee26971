/* What a cell of a sheet holds: a number, a time, a percentage, or a name. A number may be spelt in any way that an
 * input CSV may spell one, and then means what it would in a formula. */
#ifndef SIM_RULES_LOAD_SHEETS_CELLS_H
#define SIM_RULES_LOAD_SHEETS_CELLS_H

#include "base/csv/reader.h"
#include "sim/rules/load/loader.h"
#include "sim/rules/model/sheets.h"

/* `heading` is its column's name, and `at` has the cell's text and its place. `depth` is that of the formula that is
 * waiting for the sheet. On failure the reader has the error, unless it was in a constant and has been reported there.
 */
bool sheet_cell_read(loader *l, csv_reader *table, const char *heading, const node *at, uint32_t depth,
                     sheet_cell *out);

#endif
