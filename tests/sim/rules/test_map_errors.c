/* Mistakes in a map are refused with a message that names the cause and the place; and its stated limits load. */
#include "base/compiler.h"
#include "tests/support/rules_rig.h"

#include <stdlib.h>

#define SPACE(text) "ironstep: 2\nspace: " text "\n"

static void each_mistake_is_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {SPACE("{obstacles: {polygon: [[0, 0], [4, 4], [4, 0], [0, 4]]}}"),
         "2:47: the polygon crosses or touches itself: its edge from [4, 0] meets that from [0, 0]"},
        {SPACE("{obstacles: {polygon: [[0, 0], [4, 4]]}}"), "a list of 3 to 1024 corners"},
        {SPACE("{obstacles: {polygon: [0, 0, 4, 4, 4, 0]}}"), "each is [x, y]"},
        {SPACE("{obstacles: {polygon: [[1, 1], [1, 1], [1, 1]]}}"), "all the same point"},
        {SPACE("{obstacles: {polygon: [[0, 0], [2000000, 0], [0, 4]]}}"), "constants from -1000000 to 1000000"},
        {SPACE("{obstacles: {polygon: [[0, 0], [tick, 0], [0, 4]]}}"), "constants from -1000000 to 1000000"},
        {SPACE("{obstacles: {polygon: [[0, 0], [4, 0], [0, 4]], circle: 1}}"), "a circle, a box or a polygon"},
        {SPACE("{obstacles: {circle: 1}}"), "the key 'at' is missing"},
        {SPACE("{obstacles: {circle: 1, at: [0, 0], blocks: [walk, shot]}}"), "did you mean 'shots'"},
        {SPACE("{obstacles: {circle: 1, at: [0, 0], blocks: }}"), "what it blocks is expected"},
        {SPACE("{tiles: {size: 1}}"), "the key 'rows' is missing"},
        {SPACE("{tiles: {rows: []}}"), "from 1 to 2048 rows"},
        {SPACE("{tiles: {rows: ['..', '...']}}"), "2:30: row 1 has 3 tiles, and row 0 has 2"},
        {SPACE("{tiles: {rows: ['..', '.T']}}"), "the tile 'T' in column 1 of row 1"},
        {SPACE("{tiles: {rows: ['.\xe2\x96\x88']}}"), "only characters of ASCII"},
        {SPACE("\n  tiles:\n    rows:\n      - ..#\n      - #..\n"), "without quotes, a # begins a comment"},
        {SPACE("{tiles: {rows: ['.'], legend: {water: walk}}}"), "one character of ASCII"},
        {SPACE("{tiles: {rows: ['.'], size: 0}}"), "at least 0.001"},
        {SPACE("{tiles: {rows: ['..'], size: 600000}}"), "at most 1000000 across"},
        {"ironstep: 2\nunits: {a: {obstacle: {blocks: walk}}}", "a circle, a box or a polygon"},
        {"ironstep: 2\nunits: {a: {obstacle: {circle: self.level}}}", "constants from 0"},
        {"ironstep: 2\nexpect: {at: 0, that: 'visible(1, 2, 3)'}", "visible takes 4 arguments"},
        {"ironstep: 2\nscript: {at: 0, dash: 1, range: 1}", "'range' needs `follow`"},
        {"ironstep: 2\nscript: {at: 0, push: 1, follow: self, angle: 0}", "'angle' cannot stand beside `follow`"},
        {"ironstep: 1\nscript: {at: 0, dash: 1, follow: self}", "'follow' needs `ironstep: 2`"},
        {"ironstep: 1\nspace: {obstacles: {polygon: [[0, 0], [4, 0], [0, 4]]}}", "'polygon' needs `ironstep: 2`"},
        {"ironstep: 1\nspace: {obstacles: {circle: 1, at: [0, 0], blocks: walk}}", "'blocks' needs `ironstep: 2`"},
        {"ironstep: 1\nspace: {tiles: {rows: ['.']}}", "'tiles' needs `ironstep: 2`"},
        {"ironstep: 1\nunits: {a: {obstacle: {circle: 1}}}", "'obstacle' needs `ironstep: 2`"},
        {"ironstep: 1\nexpect: {at: 0, that: 'free(1, 2, 3)'}", "'free' needs `ironstep: 2`"},
        {"ironstep: 1\nexpect: {at: 0, that: 'visible(1, 2, 3, 4)'}", "between points needs `ironstep: 2`"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_assert_refused(cases[i][0], cases[i][1]);
    }
}

/* All are open but the last. */
static char *tiles_text(size_t columns, size_t rows)
{
    static const char start[] = "ironstep: 2\nspace:\n  tiles:\n    rows: |\n";
    size_t line = 6 + columns + 1;
    char *text = calloc(sizeof start + rows * line, 1);
    assert_non_null(text);
    char *at = (char *)memcpy(text, start, sizeof start) + sizeof start - 1;
    for (size_t row = 0; row < rows; row++, at += line) {
        memset(at, ' ', 6);
        memset(at + 6, '.', columns);
        at[line - 1] = '\n';
    }
    at[-2] = '#';
    return text;
}

static void a_map_has_up_to_2048_tiles_a_side(void **state)
{
    (void)state;
    char *texts[] = {tiles_text(2048, 2048), tiles_text(2049, 1), tiles_text(1, 2049)};
    iron_rules *rules = rig_rules(texts[0]);
    assert_true(iron_rules_tile(rules, 2047, 2047) && !iron_rules_tile(rules, 2046, 2047));
    iron_rules_destroy(rules);
    rig_assert_refused(texts[1], "a row has from 1 to 2048");
    rig_assert_refused(texts[2], "from 1 to 2048 rows");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        free(texts[i]);
    }
}

static void the_order_of_rows_and_the_legend_count_in_the_identity(void **state)
{
    (void)state;
    assert_int_not_equal(rig_identity(SPACE("{tiles: {rows: ['.#', '#.']}}")),
                         rig_identity(SPACE("{tiles: {rows: ['#.', '.#']}}")));
    assert_int_not_equal(rig_identity(SPACE("{tiles: {rows: ['~'], legend: {'~': walk}}}")),
                         rig_identity(SPACE("{tiles: {rows: ['~'], legend: {'~': sight}}}")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_named),
        cmocka_unit_test(a_map_has_up_to_2048_tiles_a_side),
        cmocka_unit_test(the_order_of_rows_and_the_legend_count_in_the_identity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
