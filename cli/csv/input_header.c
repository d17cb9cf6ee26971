/* Finds the header of an input CSV, and matches its columns to the rules. */
#include "cli/csv/input_csv.h"

#include "base/error.h"

#include <errno.h>
#include <string.h>

#define FULL_WIDTH_COMMA "\xef\xbc\x8c"

static const char *const fixed_names[COLUMN_COUNT] = {
    "tick",  "player", "buttons", "axis1",   "axis2", "axis3", "axis4", "axis5", "axis6",
    "axis7", "axis8",  "seat",    "command", "arg1",  "arg2",  "arg3",  "arg4",
};

bool input_name_is_safe(const char *name)
{
    if (name[0] == '\0' || strchr("=+-@#'0123456789", name[0])) {
        return false;
    }
    text_buffer printable = {0};
    text_add_printable(&printable, name);
    bool safe = printable.size == strlen(name) && !strpbrk(name, " \",;|");
    text_release(&printable);
    return safe;
}

const char *input_column_name(input_column column, const char *axis_name)
{
    bool usable = axis_name && input_name_is_safe(axis_name);
    for (size_t i = 0; usable && i < COLUMN_COUNT; i++) {
        usable = !string_matches(axis_name, fixed_names[i]);
    }
    return usable ? axis_name : fixed_names[column];
}

static bool has_cell(const csv_reader *table, const char *name)
{
    for (size_t i = 0; i < table->cell_count; i++) {
        if (string_matches(csv_header_cell(table, i), name)) {
            return true;
        }
    }
    return false;
}

/* 2 if the line names both columns that every header has, and is left split; 1 if it names one among several. */
static int header_likeness(csv_reader *table)
{
    int best = 0;
    for (const char *separator = CSV_SEPARATORS " "; *separator && best < 2; separator++) {
        /* Words with spaces between are more likely a title, unless they start as a header does. */
        bool split = csv_split(table, *separator) && table->cell_count > 1 &&
                     (*separator != ' ' || strcmp(csv_cell(table, 0), "tick") == 0);
        int found = split ? (int)has_cell(table, "tick") + (int)has_cell(table, "player") : 0;
        best = found > best ? found : best;
    }
    return best;
}

static bool find_header(csv_reader *table)
{
    uint64_t likely_line = 0, full_width_line = 0;
    int lines = 0;
    for (; lines < CSV_MOST_TITLE_LINES && csv_next_line(table); lines++) {
        int likeness = header_likeness(table);
        if (likeness == 2) {
            return true;
        }
        likely_line = likeness > 0 && likely_line == 0 ? table->line : likely_line;
        full_width_line = full_width_line == 0 && strstr(table->text, FULL_WIDTH_COMMA) && strstr(table->text, "tick")
                              ? table->line
                              : full_width_line;
    }
    table->line = full_width_line > 0 ? full_width_line : likely_line;
    if (full_width_line > 0) {
        return csv_fail(table, "the header holds '" FULL_WIDTH_COMMA "', a full-width comma: write the ASCII ','");
    }
    if (likely_line > 0) {
        return csv_fail(table, "the header needs both a 'tick' and a 'player' column");
    }
    if (!csv_check_widths(table)) {
        return false;
    }
    if (lines == CSV_MOST_TITLE_LINES) {
        return csv_fail(table, "there is no header, such as tick,player,buttons, within the limit of %d lines", lines);
    }
    return csv_fail(table, "%s; an input CSV starts with a line such as tick,player,buttons",
                    lines == 0 ? "the file is empty" : "there is no header");
}

static size_t find_column(const input_csv *csv, const char *cell)
{
    size_t found = COLUMN_COUNT;
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        if (strcmp(cell, csv->names[column]) == 0) {
            return column;
        }
        if (csv_spells(cell, csv->names[column]) || string_matches(cell, fixed_names[column])) {
            found = column;
        }
    }
    return found;
}

static bool refuse_column(input_csv *csv, const char *cell)
{
    suggestion search = {.word = cell};
    text_buffer hint = {0};
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        suggestion_offer(&search, csv->names[column]);
        if (csv->names[column] != fixed_names[column]) {
            text_format(&hint, "%s%s", hint.size ? ", " : "", csv->names[column]);
        }
    }
    if (search.best) {
        (void)csv_fail(&csv->table, "unknown column '%.60s'; did you mean '%s'?", cell, search.best);
    } else {
        (void)csv_fail(&csv->table, "unknown column '%.60s': the rules declare %s%s. A column named 'note' is ignored",
                       cell, hint.size ? "the axes " : "no axes", text_string(&hint));
    }
    text_release(&hint);
    return false;
}

static bool place_columns(input_csv *csv)
{
    for (size_t i = 0; i < csv->table.cell_count; i++) {
        const char *cell = csv_header_cell(&csv->table, i);
        size_t column = find_column(csv, cell);
        if (column < COLUMN_COUNT && csv->places[column] != SIZE_MAX) {
            return csv_fail(&csv->table, "the column '%s' is there twice", cell);
        }
        if (column < COLUMN_COUNT) {
            csv->places[column] = i;
        } else if (cell[0] && !csv_is_remark(cell)) {
            return refuse_column(csv, cell);
        }
        csv_place_column(&csv->table, &csv->columns, i, column < COLUMN_COUNT);
    }
    return true;
}

static size_t fill_from_file(csv_reader *table, void *bytes, size_t size)
{
    size_t count = fread(bytes, 1, size, table->file);
    if (ferror(table->file)) {
        (void)error_set(&table->error, IRON_ERROR_IO, "cannot read %s: %s", table->name, strerror(errno));
    }
    return count;
}

bool input_csv_open(input_csv *csv, FILE *file, const char *name, const iron_rules *rules)
{
    csv->rules = rules;
    csv->columns = (csv_columns){0};
    for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
        bool is_axis = column >= COLUMN_AXIS && column < COLUMN_SEAT;
        iron_name axis = is_axis ? iron_rules_definition(rules, IRON_KIND_AXIS, column - COLUMN_AXIS) : 0;
        csv->names[column] = input_column_name((input_column)column, axis ? iron_rules_text(rules, axis) : NULL);
        csv->places[column] = SIZE_MAX;
    }
    csv_open(&csv->table, fill_from_file, file, name);
    return find_header(&csv->table) && place_columns(csv);
}

bool input_csv_at_header(const input_csv *csv)
{
    bool same = string_matches(csv_header_cell(&csv->table, csv->places[COLUMN_TICK]), "tick");
    for (size_t column = 0; same && column < COLUMN_COUNT; column++) {
        same = csv->places[column] == SIZE_MAX ||
               find_column(csv, csv_header_cell(&csv->table, csv->places[column])) == column;
    }
    for (size_t i = 0; same && i < csv->table.cell_count; i++) {
        size_t column = find_column(csv, csv_header_cell(&csv->table, i));
        same = column == COLUMN_COUNT || csv->places[column] == i;
    }
    return same;
}
