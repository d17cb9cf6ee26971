/* A sheet's file into its columns and sorted rows. The header is the first line that names every key and something
 * more. A message has the line in the file as its place, and says the row and the column as a spreadsheet shows them.
 */
#ifndef SIM_RULES_LOAD_SHEETS_FILE_H
#define SIM_RULES_LOAD_SHEETS_FILE_H

#include "sim/rules/load/loader.h"
#include "sim/rules/model/sheets.h"

/* `depth` is that of the formula that is waiting for the sheet, or 0. False after an error. */
bool sheet_file_read(loader *l, sheet_def *sheet, uint32_t depth);

#endif
