#include "sim/rules/load/sheets/cells.h"

#include "base/csv/columns.h"
#include "base/csv/numbers.h"
#include "base/integers.h"
#include "sim/rules/load/formulas/name_values.h"
#include "sim/rules/load/formulas/named.h"
#include "sim/rules/load/symbols.h"

#include <ironstep/fix.h>
#include <string.h>

typedef struct number_unit {
    const char *sign;
    bool is_time, is_in_seconds;
    iron_fix divisor;
} number_unit;

/* The last matches any cell. */
static const number_unit UNITS[] = {{"ms", true, true, 1000},
                                    {"s", true, true, 1},
                                    {"t", true, false, 1},
                                    {"%", false, false, 100},
                                    {"", false, false, 1}};

static bool ends_with(const node *cell, const char *sign)
{
    size_t length = strlen(sign);
    return length == 0 || (cell->length > length && strcmp(cell->text + cell->length - length, sign) == 0);
}

static bool read_digits(csv_reader *table, const char *heading, const char *digits, iron_fix *value)
{
    char plain[CSV_PLAIN_SIZE] = "";
    int64_t whole = 0;
    if (parse_integer(digits, &whole) && whole >= -(FIX_MAX / FIX_ONE) && whole <= FIX_MAX / FIX_ONE) {
        *value = whole * FIX_ONE;
        return true;
    }
    return csv_plain_number(table, heading, digits, plain) &&
           (iron_fix_parse(plain, value) ||
            csv_fail(table, "'%s' is '%s', which is too large for a number", heading, digits));
}

static bool read_quantity(const loader *l, csv_reader *table, const char *heading, const node *cell, sheet_cell *out)
{
    char digits[CSV_PLAIN_SIZE] = "";
    const number_unit *unit = UNITS;
    while (!ends_with(cell, unit->sign)) {
        unit++;
    }
    bool has_digit = strpbrk(cell->text, "0123456789") != NULL;
    if (cell->length >= sizeof digits || (cell->length > 0 && !has_digit)) {
        return csv_fail(table,
                        "'%s' is '%.60s', which is no number, time, percentage or name; a column of free text "
                        "is ignored if its header is 'note' or starts with '#'",
                        heading, cell->text);
    }
    memcpy(digits, cell->text, cell->length - strlen(unit->sign));
    if (!read_digits(table, heading, csv_trim(digits), &out->value)) {
        return false;
    }
    out->value = fix_muldiv(out->value, unit->is_in_seconds ? l->rules->info.tick_rate : 1, unit->divisor);
    out->is_time = unit->is_time;
    return true;
}

/* A spreadsheet writes TRUE and FALSE in capitals. */
static bool read_built_in(const node *cell, sheet_cell *out)
{
    static const struct {
        const char *word;
        sheet_cell meaning;
    } words[] = {{"true", {FIX_ONE, 0, false}},
                 {"false", {0, 0, false}},
                 {"infinite", {FIX_MAX, 0, true}},
                 {"none", {0, VALUE_KINDS, false}}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (csv_spells(cell->text, words[i].word)) {
            *out = words[i].meaning;
            return true;
        }
    }
    return false;
}

static bool read_definition(const loader *l, const node *cell, sheet_cell *out)
{
    for (kind_set left = VALUE_KINDS; left; left &= left - 1) {
        const def *named = find_def(l, first_kind(left), cell->text, cell->length);
        if (named) {
            out->value = (iron_fix)named->hash;
            out->kinds |= KIND_BIT(named->kind);
        }
    }
    return out->kinds != 0;
}

static bool fail_name(loader *l, csv_reader *table, const char *heading, const node *cell)
{
    suggestion closest = suggestion_for(cell->text, cell->length);
    for (kind_set left = VALUE_KINDS; left; left &= left - 1) {
        suggest_kind(&closest, l, first_kind(left));
    }
    suggest_kind(&closest, l, KIND_CONSTANT);
    const char *hint = suggestion_text(&closest);
    return csv_fail(table, "'%s' is '%.100s', which names no item, unit type, ability, effect or constant%s", heading,
                    cell->text,
                    *hint ? hint : "; a column of free text is ignored if its header is 'note' or starts with '#'");
}

bool sheet_cell_read(loader *l, csv_reader *table, const char *heading, const node *at, uint32_t depth, sheet_cell *out)
{
    if (!is_name(at->text, true)) {
        return read_quantity(l, table, heading, at, out);
    }
    constant_def *constant = find_def(l, KIND_CONSTANT, at->text, at->length);
    if (!constant) {
        return read_definition(l, at, out) || read_built_in(at, out) || fail_name(l, table, heading, at);
    }
    if (constant->id.params.count > 0) {
        return csv_fail(table, "'%s' is '%s', which is a point, and a cell holds one value", heading, at->text);
    }
    const formula *value = constant_value(l, at, &constant->value, NULL, depth);
    if (value) {
        *out = (sheet_cell){value->value, value->kinds, (value->reads & HAS_TIME_LITERAL) != 0};
    }
    return value != NULL;
}
