#include "base/csv/numbers.h"

#include "base/integers.h"

#include <string.h>

#define DIGITS "0123456789"
#define TYPOGRAPHIC_MINUS "\xe2\x88\x92"

enum { LONGEST_NUMBER = 48, LARGEST_EXPONENT = 24 };

typedef struct written_number {
    bool negative;
    const char *whole, *fraction;
    size_t whole_length, fraction_length;
    int64_t exponent;
    bool has_exponent;
} written_number;

static bool split_decimal(const char *cell, written_number *number)
{
    const char *at = cell + (*cell == '\''); /* a spreadsheet's mark for a number kept as text */
    *number = (written_number){.negative = *at == '-' || strncmp(at, TYPOGRAPHIC_MINUS, 3) == 0};
    if (*at == '-' || *at == '+') {
        at++;
    } else if (number->negative) {
        at += 3;
    }
    number->whole = at;
    number->whole_length = strspn(at, DIGITS);
    at += number->whole_length;
    at += *at == '.';
    number->fraction = at;
    number->fraction_length = strspn(at, DIGITS);
    at += number->fraction_length;
    number->has_exponent = *at == 'e' || *at == 'E';
    bool ends = number->has_exponent ? parse_integer(at + 1, &number->exponent) : *at == '\0';
    return ends && number->whole_length + number->fraction_length > 0 && strlen(cell) <= LONGEST_NUMBER &&
           number->exponent >= -LARGEST_EXPONENT && number->exponent <= LARGEST_EXPONENT;
}

/* Writes the number with no exponent, and with no point unless it has a fraction. */
static void write_plain(const written_number *number, char plain[CSV_PLAIN_SIZE])
{
    int64_t whole = (int64_t)number->whole_length;
    int64_t count = whole + (int64_t)number->fraction_length;
    int64_t point = whole + number->exponent;
    char *to = plain;
    char *end = plain;
    *to++ = number->negative ? '-' : '+';
    for (int64_t i = point > 0 ? 0 : point - 1; i < count || i < point; i++) {
        if (i == point) {
            *to++ = '.';
        }
        *to = '0';
        if (i >= 0 && i < count) {
            *to = *(i < whole ? number->whole + i : number->fraction + (i - whole));
        }
        end = i < point || *to != '0' ? to + 1 : end;
        to++;
    }
    *end = '\0';
}

bool csv_plain_number(csv_reader *table, const char *column, const char *cell, char plain[CSV_PLAIN_SIZE])
{
    written_number number;
    if (cell[0] == '\0') {
        return csv_fail(table, "'%s' is empty; write its value, even if it is 0 or has not changed", column);
    }
    if (strchr(cell, ',') && cell[strspn(cell, DIGITS "+-,. ")] == '\0') {
        return csv_fail(table,
                        "'%s' is '%s', whose comma could be a decimal comma or separate thousands; "
                        "write the number without it",
                        column, cell);
    }
    if (!split_decimal(cell, &number)) {
        return csv_fail(table, "'%s' is '%.60s', which is not a number", column, cell);
    }
    /* Where commas do not separate the cells, the file may come from a place where 1.000 is a thousand. */
    if (table->separator != ',' && !number.has_exponent && number.fraction_length == 3 && number.whole_length >= 1 &&
        number.whole_length <= 3 && number.whole[0] != '0') {
        return csv_fail(table,
                        "'%s' is '%s', whose point could be a decimal point or separate thousands; "
                        "write the number without it, or with another count of decimals",
                        column, cell);
    }
    if (number.exponent > (int64_t)number.fraction_length && number.fraction_length > 0) {
        return csv_fail(table, "'%s' is '%s', which may have been rounded; write all its digits", column, cell);
    }
    write_plain(&number, plain);
    return true;
}

bool csv_integer(csv_reader *table, const char *column, const char *cell, int64_t min, int64_t max, int64_t *value)
{
    bool parsed = parse_integer(cell, value);
    if (!parsed) {
        char plain[CSV_PLAIN_SIZE] = "";
        if (!csv_plain_number(table, column, cell, plain)) {
            return false;
        }
        if (strchr(plain, '.')) {
            return csv_fail(table, "'%s' is '%s', and must be a whole number", column, cell);
        }
        parsed = parse_integer(plain, value);
    }
    return (parsed && *value >= min && *value <= max) ||
           csv_fail(table, "'%s' is '%s', and must be from %lld to %lld", column, cell, (long long)min, (long long)max);
}
