#include "sim/rules/load/sheets/file.h"

#include "base/csv/columns.h"
#include "base/sort.h"
#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/sheets/cells.h"
#include "sim/rules/load/yaml/encoding.h"
#include "sim/rules/load/yaml/sources.h"

#include <stdio.h>
#include <string.h>

typedef struct written_row {
    const sheet_cell *cells;
    uint32_t line, number; /* which differ after a cell of several lines */
} written_row;

typedef struct sheet_file {
    loader *l;
    sheet_def *sheet;
    uint32_t depth;
    iron_source source;
    size_t offset; /* of the reader in it */
    csv_columns columns;
    uint32_t places[CSV_MOST_CELLS]; /* of each of the sheet's columns among the cells */
    uint32_t lines_inside_cells;
    ARRAY(written_row) rows;
    bool is_wrong;
    csv_reader table;
} sheet_file;

/* ---- Messages */

static written_row current_row(const sheet_file *f)
{
    uint32_t line = (uint32_t)f->table.line;
    return (written_row){NULL, line, line - f->lines_inside_cells};
}

/* `across` counts from 1, and is 0 for a whole row. */
static bool report_at(sheet_file *f, written_row row, uint32_t across, const char *message)
{
    node place = {.file = f->source.name, .line = row.line, .column = across ? across : 1};
    char letters[] = {(char)('A' + (across + 25) / 26 - 2), (char)('A' + (across + 25) % 26), '\0'};
    if (across) {
        report_error(f->l, &place, "row %u, column %s: %s", row.number, letters + (across <= 26), message);
    } else if (row.line) {
        report_error(f->l, &place, "row %u: %s", row.number, message);
    } else {
        report_error(f->l, &place, "%s", message);
    }
    f->is_wrong = true;
    return false;
}

/* Reports the reader's error, if it has one, and lets it go on. */
static bool report_failure(sheet_file *f, uint32_t across)
{
    if (f->table.error.result != IRON_OK) {
        report_at(f, current_row(f), across, f->table.error.message);
    }
    f->table.error.result = IRON_OK;
    f->is_wrong = true;
    return false;
}

/* ---- The file */

static size_t fill_from_source(csv_reader *table, void *bytes, size_t size)
{
    sheet_file *f = table->file;
    size_t count = f->source.size - f->offset < size ? f->source.size - f->offset : size;
    memcpy(bytes, f->source.text + f->offset, count);
    f->offset += count;
    ceiling_count(f->l, count);
    return loader_stopped(f->l) ? 0 : count;
}

static void start_reading(sheet_file *f)
{
    f->offset = 0;
    csv_open(&f->table, fill_from_source, f, NULL);
}

/* The rules keep it as UTF-8, like their other texts. */
static bool fetch(sheet_file *f, const node *path)
{
    if (!source_read_sheet(f->l, path, &f->source)) {
        return false;
    }
    start_reading(f);
    if (f->table.error.result != IRON_OK) {
        return report_failure(f, 0);
    }
    return source_copy_as_utf8(f->l, &f->source, f->table.encoding != CSV_UTF8, f->table.encoding == CSV_UTF16_BIG) &&
           source_keep_sheet(f->l, path, &f->source);
}

/* ---- The header */

/* The sheet's column that a header's cell names, or the count of them. */
static uint32_t column_named(const sheet_def *sheet, const char *cell)
{
    uint32_t across = 0;
    while (across < sheet->columns.count && !csv_spells(cell, sheet->columns.at[across].name)) {
        across++;
    }
    return across;
}

/* False if it cannot be a name. */
static bool add_column(sheet_file *f, const char *written)
{
    char *name = strlen(written) <= MAX_NAME_LENGTH ? pool_text(f->l->memory, written, strlen(written)) : NULL;
    for (char *letter = name; letter && *letter; letter++) {
        *letter = csv_plain_letter(*letter);
    }
    sheet_column added = {.name = name};
    return name && is_name(name, false) && APPEND(f->l->memory, f->sheet->columns, &added);
}

static bool add_keys(sheet_file *f, node *keys)
{
    sheet_def *sheet = f->sheet;
    if (node_elements(keys) == 0 || node_elements(keys) > MAX_SHEET_KEYS) {
        report_error(f->l, keys, "a sheet has from 1 to %d keys", MAX_SHEET_KEYS);
        return false;
    }
    for (; sheet->key_count < node_elements(keys); sheet->key_count++) {
        const node *name = node_element(keys, sheet->key_count);
        if (column_named(sheet, name->text) < sheet->key_count || !add_column(f, name->text)) {
            report_error(f->l, name, "each key is the name of another column");
            return false;
        }
    }
    return true;
}

/* A bit for each key that the line, as it is split, names. */
static uint32_t keys_named(const sheet_file *f)
{
    uint32_t found = 0;
    for (size_t i = 0; i < f->table.cell_count; i++) {
        uint32_t across = column_named(f->sheet, csv_header_cell(&f->table, i));
        found |= across < f->sheet->key_count ? UINT32_C(1) << across : 0;
    }
    return found;
}

/* The first line that has some keys but not all, for the message if there is no header. */
typedef struct likely_header {
    written_row row;
    uint32_t keys;
    bool is_past_titles; /* the search stopped at the limit on the lines above a header */
} likely_header;

static bool find_header_with(sheet_file *f, const char *separators, likely_header *likely)
{
    start_reading(f);
    int lines = 0;
    for (; lines < CSV_MOST_TITLE_LINES && csv_next_line(&f->table); lines++) {
        for (const char *separator = separators; *separator; separator++) {
            uint32_t found = csv_split(&f->table, *separator) && f->table.cell_count > 1 ? keys_named(f) : 0;
            if (found + 1 == UINT32_C(1) << f->sheet->key_count && f->table.cell_count > f->sheet->key_count) {
                return true;
            }
            *likely = found && !likely->keys ? (likely_header){current_row(f), found, false} : *likely;
        }
    }
    likely->is_past_titles = lines == CSV_MOST_TITLE_LINES;
    return false;
}

static bool find_header(sheet_file *f)
{
    char message[MAX_NAME_LENGTH * 2 + 128];
    likely_header likely = {{NULL, 0, 0}, 0, false};
    likely_header among_words = likely;
    if (find_header_with(f, CSV_SEPARATORS, &likely)) {
        return true;
    }
    uint64_t wide_line = f->table.first_wide_line;
    /* Words with spaces between are more likely a title, so they come second. */
    if (find_header_with(f, " ", &among_words)) {
        return true;
    }
    f->table.first_wide_line = wide_line ? wide_line : f->table.first_wide_line;
    if (f->table.error.result != IRON_OK || (!likely.keys && !csv_check_widths(&f->table))) {
        return report_failure(f, 0);
    }
    uint32_t missing = 0;
    while (likely.keys & (UINT32_C(1) << missing)) {
        missing++;
    }
    if (missing == f->sheet->key_count) {
        return report_at(f, likely.row, 0, "the header has no column besides the keys");
    }
    char start[64] = "the file";
    if (likely.is_past_titles) {
        (void)snprintf(start, sizeof start, "within the limit of %d lines, the file", CSV_MOST_TITLE_LINES);
    }
    (void)snprintf(message, sizeof message, "%s has no column '%s', which is one of the keys of the sheet '%s'",
                   likely.keys ? "the header" : start, f->sheet->columns.at[missing].name, f->sheet->id.text);
    return report_at(f, likely.row, 0, message);
}

static bool place_columns(sheet_file *f)
{
    bool is_placed[CSV_MOST_CELLS] = {false};
    for (uint32_t i = 0; i < f->table.cell_count; i++) {
        const char *cell = csv_header_cell(&f->table, i);
        uint32_t across = column_named(f->sheet, cell);
        /* The `#` of the first cell is that of a header written as a comment only if the cell is a key. */
        bool is_read = across < f->sheet->key_count || (cell[0] && !csv_is_remark(csv_cell(&f->table, i)));
        csv_place_column(&f->table, &f->columns, i, is_read);
        if (!is_read) {
            continue;
        }
        if (is_placed[across]) {
            csv_fail(&f->table, "the column '%s' is there twice", cell);
            return report_failure(f, i + 1);
        }
        if (across == f->sheet->columns.count && !add_column(f, cell)) {
            csv_fail(&f->table,
                     "a formula could not name the column '%.100s': use letters, digits and spaces, or start it "
                     "with '#' to have it ignored",
                     cell);
            return report_failure(f, i + 1);
        }
        is_placed[across] = true;
        f->places[across] = i;
    }
    return true;
}

/* ---- Rows */

static bool at_comment(sheet_file *f)
{
    return csv_at_comment(&f->table) &&
           !(csv_may_be_noted_row(&f->table, &f->columns) && csv_cell(&f->table, f->places[0])[0]);
}

/* Files that are joined end to end repeat it. */
static bool at_header(const sheet_file *f)
{
    bool same = true;
    for (uint32_t i = 0; same && i < f->sheet->columns.count; i++) {
        same = csv_spells(csv_header_cell(&f->table, f->places[i]), f->sheet->columns.at[i].name);
    }
    return same;
}

static bool has_room(sheet_file *f)
{
    f->l->sheet_cells += f->sheet->columns.count;
    if (f->rows.count == MAX_SHEET_ROWS) {
        return csv_fail(&f->table, "a sheet has at most %d rows", MAX_SHEET_ROWS);
    }
    return f->l->sheet_cells <= MAX_SHEET_CELLS ||
           csv_fail(&f->table, "the sheets have more than %d cells in all", MAX_SHEET_CELLS);
}

static void read_row(sheet_file *f)
{
    written_row row = current_row(f);
    sheet_cell *cells = pool_take(f->l->memory, f->sheet->columns.count, sizeof *cells);
    for (uint32_t i = 0; cells && i < f->sheet->columns.count && !loader_stopped(f->l); i++) {
        const char *text = csv_cell(&f->table, f->places[i]);
        node at = {.text = text,
                   .length = (uint32_t)strlen(text),
                   .file = f->source.name,
                   .line = row.line,
                   .column = f->places[i] + 1};
        ceiling_count(f->l, 8);
        if (!sheet_cell_read(f->l, &f->table, f->sheet->columns.at[i].name, &at, f->depth, &cells[i])) {
            report_failure(f, at.column);
        }
    }
    row.cells = cells;
    APPEND(&f->l->scratch, f->rows, &row);
}

static uint32_t first_stray_cell(const sheet_file *f)
{
    for (uint32_t i = 0; i < f->table.cell_count; i++) {
        if (!f->columns.expected[i] && f->table.cells[i][0]) {
            return i + 1;
        }
    }
    return 0;
}

static bool read_rows(sheet_file *f)
{
    csv_reader *table = &f->table;
    while (!loader_stopped(f->l) && table->error.result == IRON_OK && csv_next_line(table)) {
        if (at_comment(f) || !csv_split_row(table)) {
            continue;
        }
        bool is_row = table->cell_count > 0 && !at_header(f);
        if (is_row && !csv_check_cells(table, &f->columns)) {
            report_failure(f, first_stray_cell(f));
        } else if (is_row && has_room(f)) {
            read_row(f);
        }
        /* Such a row has been split again for each of its lines. */
        ceiling_count(f->l, (size_t)(table->lines_read - table->line) * table->text_size);
        f->lines_inside_cells += (uint32_t)(table->lines_read - table->line);
    }
    if (table->error.result != IRON_OK) {
        return report_failure(f, 0);
    }
    if (f->rows.count == 0 && !f->is_wrong) {
        return report_at(f, (written_row){NULL, 0, 0}, 0, "the sheet has a header and no rows");
    }
    return !f->is_wrong && !loader_stopped(f->l);
}

/* How many cells are alike before the first that differs. */
static uint32_t cells_alike(const sheet_def *sheet, const sheet_cell *first, const sheet_cell *second)
{
    uint32_t count = 0;
    while (count < sheet->columns.count && first[count].value == second[count].value) {
        count++;
    }
    return count;
}

static void keep_row(sheet_file *f, const written_row *row, const written_row *before)
{
    char message[MAX_NAME_LENGTH + 80];
    uint32_t alike = before ? cells_alike(f->sheet, row->cells, before->cells) : 0;
    if (alike < f->sheet->key_count) {
        APPEND(f->l->memory, f->sheet->rows, (const void *)&row->cells);
    } else if (before && alike < f->sheet->columns.count) {
        (void)snprintf(message, sizeof message, "row %u has the same keys, and another '%s'", before->number,
                       f->sheet->columns.at[alike].name);
        report_at(f, *row, f->places[alike] + 1, message);
    }
}

static bool sort_rows(sheet_file *f)
{
    uint32_t count = f->rows.count;
    sortable *order = pool_take(&f->l->scratch, (size_t)2 * count, sizeof *order);
    if (!order) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        order[i].at = i;
    }
    /* The sort is stable, so the key that is sorted by last counts most. */
    for (uint32_t across = f->sheet->key_count; across-- > 0;) {
        for (uint32_t i = 0; i < count; i++) {
            order[i].key = f->rows.at[order[i].at].cells[across].value;
        }
        sort_by_key(order, count, order + count);
        ceiling_count(f->l, count);
    }
    for (uint32_t i = 0; i < count && !loader_stopped(f->l); i++) {
        keep_row(f, &f->rows.at[order[i].at], i > 0 ? &f->rows.at[order[i - 1].at] : NULL);
    }
    return !f->is_wrong && !loader_stopped(f->l);
}

/* If all of a column's names are of one kind, it is of that kind, whatever else some of them name. */
static void settle_type(sheet_def *sheet, uint32_t across)
{
    kind_set of_any = 0;
    kind_set of_all = VALUE_KINDS;
    bool has_number = false;
    for (uint32_t i = 0; i < sheet->rows.count; i++) {
        kind_set kinds = sheet->rows.at[i][across].kinds;
        of_any |= kinds;
        of_all &= kinds;
        has_number = has_number || !kinds;
    }
    sheet->columns.at[across].kinds = of_all ? of_all : of_any;
    sheet->columns.at[across].type = of_any ? TYPE_NAME : TYPE_NUMBER;
    if (of_any && has_number) {
        sheet->columns.at[across].type = TYPE_ANY;
    }
}

bool sheet_file_read(loader *l, sheet_def *sheet, uint32_t depth)
{
    const node *path = node_get(sheet->id.body, "file");
    node *keys = node_get(sheet->id.body, "keys");
    /* A key that is missing is reported with the definition, and the limit by the sheet that passed it. */
    sheet_file *f = path && keys && l->sheet_cells <= MAX_SHEET_CELLS ? pool_take(&l->scratch, 1, sizeof *f) : NULL;
    if (!f) {
        return false;
    }
    f->l = l;
    f->sheet = sheet;
    f->depth = depth;
    if (!add_keys(f, keys) || !fetch(f, path) || !find_header(f) || !place_columns(f) || !read_rows(f) ||
        !sort_rows(f)) {
        return false;
    }
    for (uint32_t across = 0; across < sheet->columns.count; across++) {
        settle_type(sheet, across);
    }
    return true;
}
