#include "cli/csv/table.h"

#include "base/error.h"

#include <errno.h>
#include <string.h>

enum { END = -1, MOST_LINES_IN_A_ROW = 100, DOS_END_OF_FILE = 0x1a };

bool table_fail(table_reader *table, const char *format, ...)
{
    if (table->error.result == IRON_OK) {
        text_buffer text = {0};
        text_format(&text, table->line ? "%s:%llu: " : "%s: ", table->name, (unsigned long long)table->line);
        va_list values;
        va_start(values, format);
        text_format_list(&text, format, values);
        va_end(values);
        (void)error_set(&table->error, IRON_ERROR_ARGUMENT, "%s", text_string(&text));
        text_release(&text);
    }
    return false;
}

/* What is still unread moves to the front, so that no character is split between two blocks. */
static void fill_block(table_reader *table)
{
    size_t unread = table->block_size - table->block_at;
    memmove(table->block, table->block + table->block_at, unread);
    table->block_at = 0;
    table->block_size = unread + fread(table->block + unread, 1, sizeof table->block - unread, table->file);
    if (ferror(table->file)) {
        (void)error_set(&table->error, IRON_ERROR_IO, "cannot read %s: %s", table->name, strerror(errno));
        table->block_size = 0;
    }
}

static bool starts_with(const table_reader *table, const char *bytes, size_t size)
{
    return table->block_size >= size && memcmp(table->block, bytes, size) == 0;
}

/* With no byte order mark, UTF-16 shows by the zero that goes with each ASCII character, even under a title with none.
 */
static table_encoding unmarked_encoding(const table_reader *table)
{
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i + 1 < table->block_size; i += 2) {
        zeros[0] += table->block[i] == 0 && table->block[i + 1] != 0;
        zeros[1] += table->block[i] != 0 && table->block[i + 1] == 0;
    }
    if (zeros[0] <= table->block_size / 8 && zeros[1] <= table->block_size / 8) {
        return TABLE_UTF8;
    }
    return zeros[1] > zeros[0] ? TABLE_UTF16_LITTLE : TABLE_UTF16_BIG;
}

void table_open(table_reader *table, FILE *file, const char *name)
{
    *table = (table_reader){.file = file, .name = name};
    fill_block(table);
    if (starts_with(table, "PK\x03\x04", 4) || starts_with(table, "\xd0\xcf\x11\xe0", 4)) {
        (void)table_fail(table, "this is a workbook or an archive; save the sheet as CSV");
    } else if (starts_with(table, "\xff\xfe\0\0", 4) || starts_with(table, "\0\0\xfe\xff", 4)) {
        (void)table_fail(table, "this is UTF-32; save it as UTF-8");
    } else if (starts_with(table, "\xff\xfe", 2)) {
        table->encoding = TABLE_UTF16_LITTLE;
    } else if (starts_with(table, "\xfe\xff", 2)) {
        table->encoding = TABLE_UTF16_BIG;
    } else {
        table->encoding = unmarked_encoding(table);
    }
}

void table_close(table_reader *table)
{
    text_release(&table->text);
    text_release(&table->split);
}

/* The next byte of UTF-8, or the next character of UTF-16, or END. */
static int32_t next_unit(table_reader *table)
{
    if (table->block_size - table->block_at < UTF_LONGEST_CHARACTER && table->block_size == sizeof table->block) {
        fill_block(table);
    }
    size_t unread = table->block_size - table->block_at;
    if (unread == 0 || table->encoding == TABLE_UTF8) {
        return unread > 0 ? table->block[table->block_at++] : END;
    }
    uint32_t code = 0;
    table->block_at += utf16_read(table->block + table->block_at, unread, table->encoding == TABLE_UTF16_BIG, &code);
    if (is_surrogate(code)) {
        (void)table_fail(table, "%s",
                         unread == 1 || unread == 3 ? "the file ends in the middle of a UTF-16 character"
                                                    : "this line is not valid UTF-16");
        return END;
    }
    return (int32_t)code;
}

static void add_unit(table_reader *table, int32_t unit)
{
    char bytes[UTF_LONGEST_CHARACTER] = {(char)unit};
    text_add_bytes(&table->text, bytes, table->encoding == TABLE_UTF8 ? 1 : utf8_write(bytes, (uint32_t)unit));
}

/* Adds one line of the file to the text. False if there is none. */
static bool read_line(table_reader *table)
{
    size_t start = table->text.size;
    table->lines_read++;
    while (table->error.result == IRON_OK) {
        int32_t unit = next_unit(table);
        bool completes_line_end = unit == '\n' && table->after_return;
        table->after_return = unit == '\r';
        if (unit == END) {
            return table->text.size > start && table->error.result == IRON_OK;
        }
        if (unit == 0) {
            return table_fail(table, "a zero byte: this is not a text file");
        }
        if (table->text.size > TABLE_LONGEST_LINE) {
            return table_fail(table, "the row is longer than the limit of %d bytes", TABLE_LONGEST_LINE);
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

static char *skip_space(char *at, char separator)
{
    while (space_length(at) > 0 && (*at != separator || separator == ' ')) {
        at += space_length(at);
    }
    return at;
}

static char *trimmed(char *cell)
{
    char *start = skip_space(cell, '\0');
    char *end = start;
    for (char *at = start; *at; at = skip_space(end, '\0')) {
        end = at + 1;
    }
    *end = '\0';
    return start;
}

bool table_next_line(table_reader *table)
{
    do {
        text_clear(&table->text);
        table->line = table->lines_read + 1;
        if (!read_line(table)) {
            return false;
        }
    } while (table->text.size == 0 || *skip_space(table->text.bytes, '\0') == '\0');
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

static split_result split_cells(table_reader *table)
{
    const char stops[] = {table->separator, '\0'};
    text_clear(&table->split);
    text_add(&table->split, text_string(&table->text));
    table->cell_count = 0;
    char *at = table->split.bytes;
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
        cell = trimmed(cell);
        if (index < TABLE_MOST_CELLS) {
            table->cells[index] = cell;
            table->cell_count = *cell ? index + 1 : table->cell_count;
        } else if (*cell) {
            return SPLIT_TOO_WIDE;
        }
    }
    return SPLIT_DONE;
}

bool table_split(table_reader *table, char separator)
{
    table->separator = separator;
    return split_cells(table) == SPLIT_DONE;
}

bool table_split_row(table_reader *table)
{
    split_result result = split_cells(table);
    for (int lines = 1; result == SPLIT_OPEN_QUOTE && lines < MOST_LINES_IN_A_ROW; lines++) {
        text_add(&table->text, "\n");
        if (!read_line(table)) {
            break;
        }
        result = split_cells(table);
    }
    switch (result) {
    case SPLIT_OPEN_QUOTE:
        return table_fail(table, "a quote opens here and never closes");
    case SPLIT_AFTER_QUOTE:
        return table_fail(table, "text follows a closing quote; write a quote inside a cell as \"\"");
    case SPLIT_TOO_WIDE:
        return table_fail(table, "the row has more than the limit of %d cells", TABLE_MOST_CELLS);
    default:
        return true;
    }
}

/* The space tells a comment from a spreadsheet's error value, such as #REF!. */
bool table_at_comment(const table_reader *table)
{
    const char *start = skip_space(table->text.bytes, table->separator);
    return start[0] == '#' && (start[1] == '\0' || start[1] == ' ');
}

const char *table_cell(const table_reader *table, size_t index)
{
    return index < table->cell_count ? table->cells[index] : "";
}
