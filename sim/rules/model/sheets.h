/* A sheet: the rows of a spreadsheet, sorted by their keys so that a formula finds one by halving. */
#ifndef SIM_RULES_MODEL_SHEETS_H
#define SIM_RULES_MODEL_SHEETS_H

#include "sim/rules/model/definition.h"
#include "sim/rules/model/formula.h"

enum {
    MAX_SHEETS = 256,
    MAX_SHEET_KEYS = MAX_OPERANDS,
    MAX_SHEET_ROWS = 65536,
    MAX_SHEET_CELLS = 1000000 /* of all sheets together */
};

typedef struct sheet_cell {
    iron_fix value;
    kind_set kinds; /* what a name is the name of; 0 for a number */
    bool is_time;
} sheet_cell;

typedef struct sheet_column {
    const char *name; /* in lower case, with _ for a space */
    value_type type;  /* TYPE_ANY if it has both numbers and names */
    kind_set kinds;
} sheet_column;

typedef struct sheet_def {
    def id;
    ARRAY(sheet_column) columns; /* the keys first, in the order that a formula gives them */
    uint32_t key_count;
    ARRAY(const sheet_cell *) rows;
    enum { SHEET_UNREAD, SHEET_READ, SHEET_WRONG } state;
} sheet_def;

/* The cells of the row with these keys, or NULL. */
static inline const sheet_cell *sheet_row(const sheet_def *sheet, const iron_fix *keys)
{
    uint32_t low = 0;
    uint32_t high = sheet->rows.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const sheet_cell *row = sheet->rows.at[middle];
        uint32_t same = 0;
        while (same < sheet->key_count && row[same].value == keys[same]) {
            same++;
        }
        if (same == sheet->key_count) {
            return row;
        }
        if (row[same].value < keys[same]) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

#endif
