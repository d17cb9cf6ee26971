#include "sim/rules/load/yaml/commas.h"

#include "sim/rules/load/report.h"

#include <string.h>

static bool is_plain(const node *value)
{
    return value->kind == NODE_SCALAR && !value->quoted && value->length > 0;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static int32_t open_parentheses(const node *value)
{
    int32_t open = 0;
    for (const char *c = value->text; *c; c++) {
        open += (*c == '(') - (*c == ')');
    }
    return open;
}

/* Whether only a comma stands between two values. */
static bool touches(const node *before, const node *after)
{
    uint32_t end = before->column;
    for (const char *c = before->text; *c; c++) {
        end += (*c & 0xc0) != 0x80;
    }
    return before->line == after->line && end + 1 == after->column;
}

/* [1,5] may be a position. A list that also has a comma with a space, or that compares, is no such thing. */
static bool has_spaced_comma(const node *list)
{
    for (uint32_t i = 1; i < list->items.count; i++) {
        const node *before = list->items.at[i - 1];
        if (is_plain(before) && before->line == list->items.at[i]->line && !touches(before, list->items.at[i])) {
            return true;
        }
    }
    return false;
}

static bool is_decimal_comma(const node *before, const node *after, bool otherwise_wrong)
{
    return is_digit(before->text[before->length - 1]) && is_digit(after->text[0]) && touches(before, after) &&
           (otherwise_wrong || strpbrk(before->text, "=<>"));
}

void commas_check(loader *l, node *bracketed)
{
    node **items = bracketed->items.at;
    uint32_t width = bracketed->kind == NODE_MAP ? 2 : 1;
    bool otherwise_wrong = bracketed->kind == NODE_MAP || has_spaced_comma(bracketed);
    uint32_t kept = bracketed->items.count ? width : 0;
    int32_t open = 0;
    for (uint32_t i = width; i < bracketed->items.count; i += width) {
        node *before = items[kept - 1];
        const node *after = items[i];
        bool stray = is_plain(after) && (width == 1 || (items[i + 1]->kind == NODE_SCALAR && !items[i + 1]->length));
        bool whole = stray && is_plain(before) && !before->reported;
        if (stray && (open > 0 || (width == 2 && before->reported))) {
            open += open_parentheses(after);
        } else if (whole && open_parentheses(before) > 0) {
            report_error(l, before, "a comma ends the value '%s' here: quote a formula or a text that has one",
                         before->text);
            open = open_parentheses(before) + open_parentheses(after);
            before->reported = true;
        } else if (whole && is_decimal_comma(before, after, otherwise_wrong)) {
            report_error(l, before,
                         "the comma in '%s,%s' ends the value: write decimals with a point and thousands with nothing, "
                         "or put a space between two values",
                         before->text, after->text);
            before->reported = true;
        } else {
            memmove((void *)&items[kept], (const void *)&items[i], width * sizeof(node *));
            kept += width;
            open = 0;
        }
    }
    bracketed->items.count = kept;
}
