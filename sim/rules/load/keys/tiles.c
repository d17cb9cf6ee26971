#include "sim/rules/load/keys/tiles.h"

#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"

#include <string.h>

/* In the order of their bits, and then the word for none of them. */
static const char *const BLOCKED_WORDS[] = {"walk", "shots", "sight", "nothing", NULL};
static const form BLOCKED = {WORDS(BLOCKED_WORDS)};

static void read_blocks(loader *l, const form *as, node *value, void *out)
{
    unsigned blocks = 0;
    if (value->kind == NODE_MAP || node_is_null(value)) {
        report_error(l, value, "what it blocks is expected here: walk, shots or sight, a list of them, or nothing");
        return;
    }
    for (uint32_t i = 0; i < node_elements(value); i++) {
        int word = 0;
        read_word(l, as->element, node_element(value, i), &word);
        blocks |= 1U << word;
    }
    *(unsigned *)out = blocks & BLOCKS_ALL;
}

const form FORM_BLOCKS = {.read = read_blocks, .name = "blocks", .element = &BLOCKED};

enum { CHARACTERS = 256, UNKNOWN_TILE = 255 };

typedef struct tiles_read {
    iron_fix size;
    uint8_t legend[CHARACTERS]; /* what each character blocks */
} tiles_read;

static void read_legend(loader *l, const form *as, node *value, void *out)
{
    uint32_t count = need_map(l, value) ? node_pairs(value) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const node *name = node_key(value, i);
        unsigned blocks = 0;
        read_blocks(l, as->element, node_value(value, i), &blocks);
        if (name->length == 1) {
            ((uint8_t *)out)[(uint8_t)name->text[0]] = (uint8_t)blocks;
        } else {
            report_error(l, name, "a tile is one character of ASCII, and '%s' is not", name->text);
        }
    }
}

/* One row, which is an element of a list or a line of a block of text. */
typedef struct row_text {
    const node *in;
    const char *text;
    size_t length;
} row_text;

typedef ARRAY(row_text) row_list;

static bool split_rows(loader *l, node *written, row_list *rows)
{
    for (uint32_t i = 0; i < node_elements(written) && rows->count <= MAX_TILES_A_SIDE; i++) {
        const node *lines = node_element(written, i);
        if (lines->length == 0) {
            report_error(l, lines, "a row of tiles is text such as \"..#\"; without quotes, a # begins a comment");
            return false;
        }
        for (const char *at = lines->text; *at && rows->count <= MAX_TILES_A_SIDE;) {
            row_text row = {lines, at, strcspn(at, "\n")};
            if (!APPEND(&l->scratch, *rows, &row)) {
                return false;
            }
            at += row.length + (at[row.length] == '\n');
        }
    }
    if (rows->count == 0 || rows->count > MAX_TILES_A_SIDE) {
        report_error(l, written, "a map has from 1 to %d rows of tiles", MAX_TILES_A_SIDE);
    }
    return rows->count > 0 && rows->count <= MAX_TILES_A_SIDE;
}

static bool check_row(loader *l, const tiles_read *read, const row_list *rows, uint32_t number)
{
    const row_text *row = &rows->at[number];
    ceiling_count(l, row->length);
    for (size_t x = 0; x < row->length; x++) {
        const char *tile = &row->text[x];
        if (read->legend[(uint8_t)*tile] == UNKNOWN_TILE) {
            report_error(l, row->in, "the tile '%.*s' in column %zu of row %u is not # or ., and %s",
                         (int)character_length(tile), tile, x, (unsigned)number,
                         *tile & 0x80 ? "a `legend` can name only characters of ASCII" : "is not in the `legend`");
            return false;
        }
    }
    if (row->length == 0 || row->length > MAX_TILES_A_SIDE) {
        report_error(l, row->in, "row %u has %zu tiles, and a row has from 1 to %d", (unsigned)number, row->length,
                     MAX_TILES_A_SIDE);
        return false;
    }
    if (row->length != rows->at[0].length) {
        report_error(l, row->in, "row %u has %zu tiles, and row 0 has %zu: all must be as long", (unsigned)number,
                     row->length, rows->at[0].length);
    }
    return row->length == rows->at[0].length;
}

static void fill_tiles(wall_map *map, const tiles_read *read, const row_list *rows)
{
    for (uint32_t row = 0; row < rows->count; row++) {
        for (uint32_t x = 0; x < map->tiles.columns; x++) {
            unsigned blocks = read->legend[(uint8_t)rows->at[row].text[x]];
            if (blocks) {
                wall_map_set_tile(map, x, row, blocks);
            }
        }
    }
}

static void read_tiles(loader *l, const form *as, node *value, void *out)
{
    tiles_read read = {.size = FIX_ONE};
    row_list rows = {NULL, 0};
    memset(read.legend, UNKNOWN_TILE, sizeof read.legend);
    read.legend['#'] = BLOCKS_ALL;
    read.legend['.'] = 0;
    read_in_place(l, as, value, &read);
    if (!node_get(value, "rows") || !split_rows(l, node_get(value, "rows"), &rows)) {
        return;
    }
    for (uint32_t i = 0; i < rows.count; i++) {
        if (!check_row(l, &read, &rows, i)) {
            return;
        }
    }
    uint32_t columns = (uint32_t)rows.at[0].length;
    if (read.size < FIX_ONE / 1000 || read.size > MAX_COORDINATE ||
        read.size * fix_max(columns, rows.count) > MAX_COORDINATE) {
        report_error(l, node_get(value, "size"),
                     "a tile's size is at least 0.001, and the map is at most 1000000 across");
    } else if (wall_map_make_tiles(out, l->memory, read.size, columns, rows.count)) {
        fill_tiles(out, &read, &rows);
    }
}

static const form ROW = {.read = read_nothing, .json = JSON_TEXT};
static const form ROWS = {.read = read_nothing, .element = &ROW};
static const form LEGEND = {.read = read_legend, .element = &FORM_BLOCKS, .is_map = true};
static const key TILE_KEYS[] = {
    KEY(tiles_read, "size", FORM_CONSTANT, size, "The side of a square; 1 by default"),
    KEY(tiles_read, "legend", LEGEND, legend, "What the tiles of other characters block"),
    FLAGGED(KEY_REQUIRED, tiles_read, "rows", ROWS, size, "From y = 0 upward: # blocks, and . does not"),
    END_OF_KEYS,
};
const form FORM_TILES = {.read = read_tiles, .keys = TILE_KEYS};
