#include "base/csv/columns.h"

#include <string.h>

const char *csv_header_cell(const csv_reader *table, size_t index)
{
    const char *cell = csv_cell(table, index);
    return index == 0 ? cell + strspn(cell, "# ") : cell;
}

bool csv_spells(const char *cell, const char *name)
{
    while (*cell && csv_plain_letter(*cell) == ascii_lower(*name)) {
        cell++;
        name++;
    }
    return *cell == *name;
}

bool csv_is_remark(const char *cell)
{
    static const char *const words[] = {"note",    "notes", "comment", "comments",   "remark",
                                        "remarks", "memo",  "label",   "description"};
    bool found = cell[0] == '#';
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        found = found || csv_spells(cell, words[i]);
    }
    return found;
}

void csv_place_column(const csv_reader *table, csv_columns *columns, size_t index, bool is_read)
{
    bool is_named = csv_header_cell(table, index)[0] != '\0';
    if (index == 0 && !is_read) {
        columns->first = csv_cell(table, 0)[0] ? CSV_FIRST_IS_NOTE : CSV_FIRST_IS_NAMELESS;
    }
    /* A nameless first column numbers the rows. A later one may be catching half of a split value. */
    columns->has_named_one = columns->has_named_one || is_named;
    columns->expected[index] = is_named || !columns->has_named_one;
}

bool csv_check_cells(csv_reader *table, const csv_columns *columns)
{
    for (size_t i = 0; i < table->cell_count; i++) {
        if (!columns->expected[i] && table->cells[i][0]) {
            return csv_fail(table, "cell %u ('%.60s') is under no column of the header%s", (unsigned)i + 1,
                            table->cells[i], table->separator == ',' ? "; is there a comma inside a number?" : "");
        }
    }
    if (table->cell_count == 1 && strpbrk(table->cells[0], ",;\t")) {
        return csv_fail(table, "this row does not use the header's separator, '%c'", table->separator);
    }
    return true;
}

bool csv_looks_like_number(const char *cell)
{
    return strpbrk(cell, "0123456789") && cell[strspn(cell, "0123456789+-.eExX")] == '\0';
}

bool csv_may_be_noted_row(csv_reader *table, const csv_columns *columns)
{
    if (columns->first == CSV_FIRST_IS_READ || table->separator == ' ') {
        return false;
    }
    (void)csv_split(table, table->separator);
    /* A first column with no name numbers the rows, so there "# 3" is a row that was commented out. */
    const char *note = csv_cell(table, 0);
    return columns->first == CSV_FIRST_IS_NOTE || !csv_looks_like_number(note + strspn(note, "# "));
}
