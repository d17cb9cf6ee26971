/* Sheets, as the rest of the loader sees them. A sheet's file is read when the sheet is first used, as a constant is
 * worked out, so a constant may read a sheet and a cell may name a constant. file.h finds the header and the rows, and
 * cells.h says what a cell holds. */
#ifndef SIM_RULES_LOAD_SHEETS_SHEETS_H
#define SIM_RULES_LOAD_SHEETS_SHEETS_H

#include "sim/rules/load/forms.h"
#include "sim/rules/load/formulas/parser.h"

extern const form FORM_SHEET;

/* Whether `name`, which has been taken, begins a read of a sheet. */
bool begins_sheet_read(const parser *p, token name);

/* The rest of NAME[KEY, ...].COLUMN. With constant keys it gives a constant. */
formula *parse_sheet_read(parser *p, token name);

/* Whether a value that is no formula, such as a name or `true`, is written as a read of a sheet, or as a constant that
 * is one. */
bool is_sheet_read(const loader *l, node *written);

/* A hash of what the sheets hold, whatever their files are called, and however they order and spell it. */
uint64_t sheets_identity(const iron_rules *rules);

#endif
