#include "base/csv/reader.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { END = -1, MOST_LINES_IN_A_ROW = 100, DOS_END_OF_FILE = 0x1a };

bool csv_fail(csv_reader *table, const char *format, ...)
{
    char message[sizeof table->error.message];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    if (table->error.result != IRON_OK) {
        return false;
    }
    if (!table->name) {
        (void)error_set(&table->error, IRON_ERROR_ARGUMENT, "%s", message);
    } else if (!table->line) {
        (void)error_set(&table->error, IRON_ERROR_ARGUMENT, "%s: %s", table->name, message);
    } else {
        (void)error_set(&table->error, IRON_ERROR_ARGUMENT, "%s:%" PRIu64 ": %s", table->name, table->line, message);
    }
    return false;
}

/* What is still unread moves to the front, so that no character is split between two blocks. */
static void fill_block(csv_reader *table)
{
    size_t unread = table->block_size - table->block_at;
    memmove(table->block, table->block + table->block_at, unread);
    table->block_at = 0;
    table->block_size = unread + table->fill(table, table->block + unread, sizeof table->block - unread);
    if (table->error.result != IRON_OK) {
        table->block_size = 0;
    }
}

static bool starts_with(const csv_reader *table, const char *bytes, size_t size)
{
    return table->block_size >= size && memcmp(table->block, bytes, size) == 0;
}

/* With no byte order mark, UTF-16 shows by the zero that goes with each ASCII character, even under a title with none.
 */
static csv_encoding unmarked_encoding(const csv_reader *table)
{
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i + 1 < table->block_size; i += 2) {
        zeros[0] += table->block[i] == 0 && table->block[i + 1] != 0;
        zeros[1] += table->block[i] != 0 && table->block[i + 1] == 0;
    }
    if (zeros[0] <= table->block_size / 8 && zeros[1] <= table->block_size / 8) {
        return CSV_UTF8;
    }
    return zeros[1] > zeros[0] ? CSV_UTF16_LITTLE : CSV_UTF16_BIG;
}

void csv_open(csv_reader *table, csv_fill *fill, void *file, const char *name)
{
    memset(table, 0, offsetof(csv_reader, text) + 1);
    table->fill = fill;
    table->file = file;
    table->name = name;
    fill_block(table);
    if (starts_with(table, "PK\x03\x04", 4) || starts_with(table, "\xd0\xcf\x11\xe0", 4)) {
        (void)csv_fail(table, "this is a workbook or an archive; save the sheet as CSV");
    } else if (starts_with(table, "\xff\xfe\0\0", 4) || starts_with(table, "\0\0\xfe\xff", 4)) {
        (void)csv_fail(table, "this is UTF-32; save it as UTF-8");
    } else if (starts_with(table, "\xff\xfe", 2)) {
        table->encoding = CSV_UTF16_LITTLE;
    } else if (starts_with(table, "\xfe\xff", 2)) {
        table->encoding = CSV_UTF16_BIG;
    } else {
        table->encoding = unmarked_encoding(table);
    }
}

/* The next byte of UTF-8, or the next character of UTF-16, or END. */
static int32_t next_unit(csv_reader *table)
{
    if (table->block_size - table->block_at < UTF_LONGEST_CHARACTER && table->block_size == sizeof table->block) {
        fill_block(table);
    }
    size_t unread = table->block_size - table->block_at;
    if (unread == 0 || table->encoding == CSV_UTF8) {
        return unread > 0 ? table->block[table->block_at++] : END;
    }
    uint32_t code = 0;
    table->block_at += utf16_read(table->block + table->block_at, unread, table->encoding == CSV_UTF16_BIG, &code);
    if (is_surrogate(code)) {
        (void)csv_fail(table, "%s",
                       unread == 1 || unread == 3 ? "the file ends in the middle of a UTF-16 character"
                                                  : "this line is not valid UTF-16");
        return END;
    }
    return (int32_t)code;
}

static void add_unit(csv_reader *table, int32_t unit)
{
    char *end = table->text + table->text_size;
    *end = (char)unit;
    table->text_size += table->encoding == CSV_UTF8 ? 1 : utf8_write(end, (uint32_t)unit);
    table->text[table->text_size] = '\0';
}

/* Adds one line of the file to the text. False if there is none. */
static bool read_line(csv_reader *table)
{
    size_t start = table->text_size;
    table->lines_read++;
    while (table->error.result == IRON_OK) {
        int32_t unit = next_unit(table);
        bool completes_line_end = unit == '\n' && table->after_return;
        table->after_return = unit == '\r';
        if (unit == END) {
            return table->text_size > start && table->error.result == IRON_OK;
        }
        if (unit == 0) {
            return csv_fail(table, "a zero byte: this is not a text file");
        }
        if (table->text_size > CSV_LONGEST_LINE) {
            return csv_fail(table, "the row is longer than the limit of %d bytes", CSV_LONGEST_LINE);
        }
        if (unit != '\r' && unit != '\n') {
            add_unit(table, unit);
        } else if (!completes_line_end) {
            return true;
        }
    }
    return false;
}

/* The length of the space at `at`: ASCII, no-break, ideographic, zero-width or a byte order mark. */
static size_t space_length(const char *at)
{
    static const char *const wide[] = {"\xc2\xa0", "\xe3\x80\x80", "\xe2\x80\x8b", "\xef\xbb\xbf"};
    for (size_t i = 0; (unsigned char)*at >= 0x80 && i < COUNT_OF(wide); i++) {
        if (strncmp(at, wide[i], strlen(wide[i])) == 0) {
            return strlen(wide[i]);
        }
    }
    return *at == ' ' || *at == '\t' || *at == DOS_END_OF_FILE;
}

static char *skip_space(const char *at, char separator)
{
    while (space_length(at) > 0 && (*at != separator || separator == ' ')) {
        at += space_length(at);
    }
    return (char *)at;
}

char *csv_trim(char *cell)
{
    char *start = skip_space(cell, '\0');
    char *end = start;
    for (char *at = start; *at; at = skip_space(end, '\0')) {
        end = at + 1;
    }
    *end = '\0';
    return start;
}

bool csv_next_line(csv_reader *table)
{
    do {
        table->text_size = 0;
        table->text[0] = '\0';
        table->line = table->lines_read + 1;
        if (!read_line(table)) {
            return false;
        }
    } while (table->text_size == 0 || *skip_space(table->text, '\0') == '\0');
    return true;
}

/* Moves the inside of the quoted cell at `at` to its start, and returns what follows it. NULL if it never closes. */
static char *unquote(char *at)
{
    char *to = at++;
    while (*at != '"' || at[1] == '"') {
        if (*at == '\0') {
            return NULL;
        }
        *to++ = *at;
        at += *at == '"' ? 2 : 1;
    }
    *to = '\0';
    return at + 1;
}

typedef enum split_result { SPLIT_DONE, SPLIT_OPEN_QUOTE, SPLIT_AFTER_QUOTE, SPLIT_TOO_WIDE } split_result;

static split_result split_cells(csv_reader *table)
{
    const char stops[] = {table->separator, '\0'};
    memcpy(table->split, table->text, table->text_size + 1);
    table->cell_count = 0;
    char *at = table->split;
    for (size_t index = 0; *at; index++) {
        char *cell = skip_space(at, table->separator);
        bool quoted = *cell == '"';
        char *end = quoted ? unquote(cell) : cell + strcspn(cell, stops);
        if (!end) {
            return SPLIT_OPEN_QUOTE;
        }
        at = skip_space(end, table->separator);
        if (*at && *at != table->separator && (at == end || table->separator != ' ')) {
            return SPLIT_AFTER_QUOTE;
        }
        at += *at == table->separator;
        *end = '\0';
        cell = csv_trim(cell);
        if (index < CSV_MOST_CELLS) {
            table->cells[index] = cell;
            table->cell_count = *cell ? index + 1 : table->cell_count;
        } else if (*cell) {
            return SPLIT_TOO_WIDE;
        }
    }
    return SPLIT_DONE;
}

bool csv_split(csv_reader *table, char separator)
{
    table->separator = separator;
    split_result result = split_cells(table);
    if (result == SPLIT_TOO_WIDE && table->first_wide_line == 0) {
        table->first_wide_line = table->line;
    }
    return result == SPLIT_DONE;
}

static bool fail_as_too_wide(csv_reader *table)
{
    return csv_fail(table, "the row has more than the limit of %d cells", CSV_MOST_CELLS);
}

bool csv_check_widths(csv_reader *table)
{
    if (table->first_wide_line == 0) {
        return true;
    }
    table->line = table->first_wide_line;
    return fail_as_too_wide(table);
}

bool csv_split_row(csv_reader *table)
{
    split_result result = split_cells(table);
    for (int lines = 1; result == SPLIT_OPEN_QUOTE && lines < MOST_LINES_IN_A_ROW; lines++) {
        add_unit(table, '\n');
        if (!read_line(table)) {
            break;
        }
        result = split_cells(table);
    }
    switch (result) {
    case SPLIT_OPEN_QUOTE:
        return csv_fail(table, "a quote opens here and never closes");
    case SPLIT_AFTER_QUOTE:
        return csv_fail(table, "text follows a closing quote; write a quote inside a cell as \"\"");
    case SPLIT_TOO_WIDE:
        return fail_as_too_wide(table);
    default:
        return true;
    }
}

/* The space tells a comment from a spreadsheet's error value, such as #REF!. */
bool csv_at_comment(const csv_reader *table)
{
    const char *start = skip_space(table->text, table->separator);
    return start[0] == '#' && (start[1] == '\0' || start[1] == ' ');
}

const char *csv_cell(const csv_reader *table, size_t index)
{
    return index < table->cell_count ? table->cells[index] : "";
}
