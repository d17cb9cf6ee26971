/* Reads the rows of an input CSV. */
#include "cli/csv/input_csv.h"

#include "base/csv/columns.h"
#include "base/csv/numbers.h"
#include "base/integers.h"

#include <ironstep/fix.h>

#include <string.h>

const char *input_seat_text(uint32_t seat)
{
    static const char *const texts[] = {"", "join", "leave", "join+leave", "empty"};
    return seat < COUNT_OF(texts) ? texts[seat] : NULL;
}

static const char *cell_of(const input_csv *csv, size_t column)
{
    return csv_cell(&csv->table, csv->places[column]);
}

static bool read_integer(input_csv *csv, size_t column, int64_t min, int64_t max, int64_t *value)
{
    *value = 0;
    return csv->places[column] == SIZE_MAX ||
           csv_integer(&csv->table, csv->names[column], cell_of(csv, column), min, max, value);
}

static bool read_decimal(csv_reader *table, const char *column, const char *cell, iron_fix *value)
{
    char plain[CSV_PLAIN_SIZE] = "";
    return csv_plain_number(table, column, cell, plain) &&
           (iron_fix_parse(plain + (plain[0] == '+'), value) ||
            csv_fail(table, "'%s' is '%s', which is too large or too fine for a number", column, cell));
}

static bool read_hex(const char *cell, uint64_t *bits)
{
    return cell[0] == '0' && (cell[1] == 'x' || cell[1] == 'X') && parse_unsigned(cell, bits);
}

static bool read_seat(input_csv *csv, input_row *row)
{
    const char *cell = cell_of(csv, COLUMN_SEAT);
    for (row->seat = 0; input_seat_text(row->seat); row->seat++) {
        if (string_matches(cell, input_seat_text(row->seat))) {
            return true;
        }
    }
    return csv_fail(&csv->table, "'seat' is '%.60s', and must be join, leave, join+leave, empty or nothing", cell);
}

/* A name of the kinds from `first` to `last`. */
static bool refuse_name(input_csv *csv, size_t column, iron_kind first, iron_kind last)
{
    suggestion search = {.word = cell_of(csv, column)};
    for (uint32_t kind = first; kind <= last; kind++) {
        for (uint32_t i = 0; iron_rules_definition(csv->rules, (iron_kind)kind, i); i++) {
            suggestion_offer(&search,
                             iron_rules_text(csv->rules, iron_rules_definition(csv->rules, (iron_kind)kind, i)));
        }
    }
    return csv_fail(&csv->table, "'%s' is '%.60s', which the rules do not declare%s%s%s", csv->names[column],
                    search.word, search.best ? "; did you mean '" : "", search.best ? search.best : "",
                    search.best ? "'?" : "");
}

static bool read_argument(input_csv *csv, const iron_command_info *info, uint32_t index, int64_t *value)
{
    size_t column = COLUMN_ARGUMENT + index;
    const char *cell = cell_of(csv, column);
    uint64_t bits = 0;
    if (!read_hex(cell, &bits)) {
        if (!info || index >= info->argument_count) {
            return cell[0] == '\0' || csv_fail(&csv->table, "'%s' is '%.60s', but %s takes no such argument",
                                               csv->names[column], cell, cell_of(csv, COLUMN_COMMAND));
        }
        if (info->argument_types[index] == IRON_ARGUMENT_NUMBER) {
            return read_decimal(&csv->table, csv->names[column], cell, value);
        }
        if (info->argument_types[index] == IRON_ARGUMENT_UNIT) {
            return csv_integer(&csv->table, csv->names[column], cell, INT64_MIN, INT64_MAX, value);
        }
        if (cell[0] == '\0') {
            return csv_fail(&csv->table, "'%s' is empty, but %s takes %s there", csv->names[column],
                            cell_of(csv, COLUMN_COMMAND), info->argument_names[index]);
        }
        bits = iron_name_of(cell);
        if (!iron_rules_text(csv->rules, bits)) {
            return refuse_name(csv, column, IRON_KIND_TAG, IRON_KIND_FEATURE);
        }
    }
    memcpy(value, &bits, sizeof bits);
    return true;
}

static bool read_command(input_csv *csv, input_row *row)
{
    const char *cell = cell_of(csv, COLUMN_COMMAND);
    row->has_command = cell[0] != '\0';
    row->command.player = row->player;
    if (row->has_command && !read_hex(cell, &row->command.name)) {
        row->command.name = iron_name_of(cell);
        if (!iron_rules_command(csv->rules, row->command.name)) {
            return refuse_name(csv, COLUMN_COMMAND, IRON_KIND_COMMAND, IRON_KIND_COMMAND);
        }
    }
    const iron_command_info *info = row->has_command ? iron_rules_command(csv->rules, row->command.name) : NULL;
    for (uint32_t i = 0; i < IRON_MAX_ARGUMENTS; i++) {
        if (!row->has_command && cell_of(csv, COLUMN_ARGUMENT + i)[0]) {
            return csv_fail(&csv->table, "'%s' has a value, but 'command' is empty", csv->names[COLUMN_ARGUMENT + i]);
        }
        if (!read_argument(csv, info, i, &row->command.arguments[i])) {
            return false;
        }
    }
    return true;
}

/* A row that is there for a command or a seat may leave all of its input out, which keeps it as it was. */
static bool read_input(input_csv *csv, input_row *row)
{
    row->has_input = !row->has_command && row->seat == 0 && row->player < IRON_HOST;
    for (size_t column = COLUMN_BUTTONS; column < COLUMN_SEAT; column++) {
        row->has_input = row->has_input || cell_of(csv, column)[0];
    }
    if (row->player >= IRON_HOST && (row->has_input || row->seat != 0)) {
        return csv_fail(&csv->table, "'player' is '%s', but only players 0 to %d have a seat and input",
                        cell_of(csv, COLUMN_PLAYER), IRON_MAX_PLAYERS - 1);
    }
    int64_t value = 0;
    for (size_t axis = 0; row->has_input && axis < IRON_MAX_AXES; axis++) {
        if (!read_integer(csv, COLUMN_AXIS + axis, INT16_MIN, INT16_MAX, &value)) {
            return false;
        }
        row->input.axes[axis] = (int16_t)value;
    }
    if (row->has_input && !read_integer(csv, COLUMN_BUTTONS, 0, UINT32_MAX, &value)) {
        return false;
    }
    row->input.buttons = (uint32_t)value;
    return true;
}

/* A command's sender may be any number at all, which is written in hex if it is no seat. */
static bool read_player(input_csv *csv, input_row *row)
{
    const char *cell = cell_of(csv, COLUMN_PLAYER);
    uint64_t bits = 0;
    int64_t player = IRON_HOST;
    bool read = string_matches(cell, "host") ||
                read_integer(csv, COLUMN_PLAYER, 0, read_hex(cell, &bits) ? UINT32_MAX : IRON_MAX_PLAYERS - 1, &player);
    row->player = (uint32_t)player;
    return read;
}

/* A line that starts with "# " may be a row if it has a tick or a player where they belong. */
static bool at_comment(input_csv *csv)
{
    if (!csv_at_comment(&csv->table)) {
        return false;
    }
    if (!csv_may_be_noted_row(&csv->table, &csv->columns)) {
        return true;
    }
    const char *player = cell_of(csv, COLUMN_PLAYER);
    return !csv_looks_like_number(cell_of(csv, COLUMN_TICK)) && !csv_looks_like_number(player) &&
           !string_matches(player, "host");
}

/* Passes over comments, rows of empty cells, and the header that files repeat when they are joined end to end. */
static bool next_row(input_csv *csv)
{
    while (csv_next_line(&csv->table)) {
        if (at_comment(csv)) {
            continue;
        }
        if (!csv_split_row(&csv->table)) {
            return false;
        }
        if (csv->table.cell_count > 0 && !input_csv_at_header(csv)) {
            return true;
        }
    }
    return false;
}

bool input_csv_read(input_csv *csv, input_row *row)
{
    if (!next_row(csv)) {
        return false;
    }
    *row = (input_row){.line = csv->table.line};
    return csv_check_cells(&csv->table, &csv->columns) &&
           read_integer(csv, COLUMN_TICK, 0, MOST_TICKS - 1, &row->tick) && read_player(csv, row) &&
           read_seat(csv, row) && read_command(csv, row) && read_input(csv, row);
}
