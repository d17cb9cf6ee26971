#include "sim/rules/load/sheets/sheets.h"

#include "base/bytes.h"
#include "base/csv/columns.h"
#include "base/hash.h"
#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/formulas/name_values.h"
#include "sim/rules/load/formulas/named.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/sheets/file.h"
#include "sim/rules/load/symbols.h"

#include <stdio.h>
#include <string.h>

/* False after an error, which is reported only once. */
static bool need_rows(loader *l, const node *used, sheet_def *sheet, uint32_t depth)
{
    expansion link = {.subject = sheet, .owner = "", .name = sheet->id.text};
    if (sheet->state == SHEET_UNREAD && expansion_enter(l, used, &link)) {
        sheet->state = sheet_file_read(l, sheet, depth) ? SHEET_READ : SHEET_WRONG;
        l->expanding = link.outer;
    }
    return sheet->state == SHEET_READ;
}

static void check_sheet(loader *l, node *map, void *out)
{
    need_rows(l, map, out, 0);
}

static const form TEXT = {.read = read_nothing, .json = JSON_TEXT};
static const form TEXTS = {.read = read_nothing, .element = &TEXT};
static const key SHEET_KEYS[] = {
    KEY(sheet_def, "display", FORM_DISPLAY, id, "For the reader"),
    FLAGGED(KEY_REQUIRED, sheet_def, "file", TEXT, id, "A CSV file, relative to this one"),
    FLAGGED(KEY_REQUIRED, sheet_def, "keys", TEXTS, id,
            "The columns that pick a row, in the order that a formula gives them"),
    END_OF_KEYS,
};
const form FORM_SHEET = {IN_PLACE(sheet_def, SHEET_KEYS), .check = check_sheet};

/* ---- Reads in formulas */

bool begins_sheet_read(const parser *p, token name)
{
    return token_is(p->next, "[") && find_def(p->l, KIND_SHEET, name.text, name.length);
}

bool is_sheet_read(const loader *l, node *written)
{
    token first = token_at(constant_written(l, written)->text);
    return token_is(token_at(first.text + first.length), "[") && find_def(l, KIND_SHEET, first.text, first.length);
}

static formula *fail_usage(parser *p, const sheet_def *sheet)
{
    char keys[MAX_SHEET_KEYS * (MAX_NAME_LENGTH + 2)] = "";
    for (uint32_t i = 0; i < sheet->key_count; i++) {
        size_t used = strlen(keys);
        (void)snprintf(keys + used, sizeof keys - used, "%s%s", i ? ", " : "", sheet->columns.at[i].name);
    }
    return parser_fail(p, p->next.text, "a cell of this sheet is read as %s[%s].COLUMN", sheet->id.text, keys);
}

static bool can_be_key(const sheet_column *under, const formula *given)
{
    if (given->type == TYPE_UNIT || given->type == TYPE_TABLE || given->type == TYPE_LIST) {
        return false;
    }
    if (given->type == TYPE_NAME) {
        return (given->kinds & under->kinds) != 0;
    }
    return given->type == TYPE_ANY || under->type != TYPE_NAME;
}

static bool parse_keys(parser *p, const sheet_def *sheet, const formula *keys[MAX_SHEET_KEYS])
{
    uint32_t i = 0;
    do {
        const sheet_column *under = &sheet->columns.at[i];
        const formula *given = keys[i] = parse_value(p);
        if (!given) {
            return false;
        }
        if (!parser_accept(p, i + 1 < sheet->key_count ? "," : "]")) {
            return fail_usage(p, sheet) != NULL;
        }
        if (!can_be_key(under, given)) {
            return parser_fail(p, given->text, "'%.*s' is never under '%s' in the sheet '%s', which has %s there%s",
                               (int)given->length, given->text, under->name, sheet->id.text,
                               under->kinds ? "names" : "numbers",
                               given->type == TYPE_UNIT && under->kinds ? "; a unit's name is its .type" : "") != NULL;
        }
    } while (++i < sheet->key_count);
    return true;
}

/* Its number, or the count of columns after an error. */
static uint32_t parse_column(parser *p, const sheet_def *sheet)
{
    char name[MAX_NAME_LENGTH + 2] = "";
    if (!parser_accept(p, ".") || p->next.kind != TOKEN_NAME) {
        fail_usage(p, sheet);
        return sheet->columns.count;
    }
    token word = parser_take(p);
    memcpy(name, word.text, word.length < sizeof name ? word.length : sizeof name - 1);
    for (uint32_t i = 0; i < sheet->columns.count; i++) {
        if (csv_spells(name, sheet->columns.at[i].name)) {
            return i;
        }
    }
    suggestion closest = suggestion_for(word.text, word.length);
    for (uint32_t i = 0; i < sheet->columns.count; i++) {
        suggest(&closest, sheet->columns.at[i].name);
    }
    parser_fail(p, word.text, "the sheet '%s' has no column '%s'%s", sheet->id.text, name,
                csv_is_remark(name) ? ": one of that name holds notes, and is ignored" : suggestion_text(&closest));
    return sheet->columns.count;
}

static formula *constant_cell(parser *p, const sheet_def *sheet, const formula *const *keys, const char *keys_end,
                              uint32_t across)
{
    iron_fix values[MAX_SHEET_KEYS] = {0};
    for (uint32_t i = 0; i < sheet->key_count; i++) {
        values[i] = keys[i]->value;
    }
    const sheet_cell *row = sheet_row(sheet, values);
    if (!row) {
        const char *start = keys[0]->text;
        return parser_fail(p, start, "the sheet '%s' has no row for [%.*s]", sheet->id.text, (int)(keys_end - start),
                           start);
    }
    formula *made = formula_constant(p->l, row[across].value);
    if (made) {
        made->type = row[across].kinds ? TYPE_NAME : TYPE_NUMBER;
        made->kinds = row[across].kinds;
        made->reads = row[across].is_time ? HAS_TIME_LITERAL : 0;
    }
    return made;
}

formula *parse_sheet_read(parser *p, token name)
{
    sheet_def *sheet = find_def(p->l, KIND_SHEET, name.text, name.length);
    const formula *keys[MAX_SHEET_KEYS] = {NULL};
    node place = *parser_place(p, name.text);
    if (!need_rows(p->l, &place, sheet, p->depth)) {
        p->failed = true;
        return NULL;
    }
    parser_take(p);
    if (!parse_keys(p, sheet, keys)) {
        return NULL;
    }
    const char *keys_end = p->end - 1;
    uint32_t across = parse_column(p, sheet);
    if (across == sheet->columns.count) {
        return NULL;
    }
    uint32_t constants = 0;
    while (constants < sheet->key_count && keys[constants]->op == OP_CONSTANT) {
        constants++;
    }
    if (constants == sheet->key_count) {
        return constant_cell(p, sheet, keys, keys_end, across);
    }
    const sheet_column *read = &sheet->columns.at[across];
    formula *made = formula_make(p->l, OP_SHEET, read->type, keys, sheet->key_count);
    if (made) {
        made->def = sheet;
        made->value = across;
        made->kinds = read->type == TYPE_NAME ? read->kinds : 0;
    }
    return made;
}

/* ---- Identity */

static uint64_t with_number(uint64_t digest, uint64_t number)
{
    uint8_t bytes[8];
    le64_store(bytes, number);
    return XXH3_64bits_withSeed(bytes, sizeof bytes, digest);
}

/* Rows are sorted already, and the columns after the keys are summed, so the file's order counts for neither. */
uint64_t sheets_identity(const iron_rules *rules)
{
    uint64_t identity = 0;
    for (uint32_t i = 0; i < rules->defs[KIND_SHEET].count; i++) {
        const sheet_def *sheet = rules_def_at(rules, KIND_SHEET, i);
        for (uint32_t across = 0; across < sheet->columns.count; across++) {
            const char *name = sheet->columns.at[across].name;
            uint64_t digest = XXH3_64bits_withSeed(name, strlen(name), sheet->id.hash);
            digest = with_number(digest, across < sheet->key_count ? across + 1 : 0);
            for (uint32_t row = 0; row < sheet->rows.count; row++) {
                digest = with_number(digest, (uint64_t)sheet->rows.at[row][across].value);
            }
            identity += digest;
        }
    }
    return identity;
}
