/* Sheets: how their files are read, what is refused, and what of them counts in the rules' identity. */
#include "tests/support/rules_rig.h"

#define GAME                                                                                                           \
    "ironstep: 2\nunits: {knight: {}, rogue: {}}\nitems: {sword: {}}\n"                                                \
    "sheets: {stats: {file: data/stats.csv, keys: [hero, level]}}\n"
#define HEADER "hero,level,max_health,swing\n"
#define CLEAN HEADER "knight,1,0.25,0.5s\nrogue,1,-12,30t\n"
#define READING(formula) GAME "procedures: {p: {do: {let: {x: \"" formula "\"}}}}"

static rig_load load_sized(const char *rules, const char *sheet, size_t size)
{
    const iron_source files[] = {{"main.yaml", rules, 0}, {"data/stats.csv", sheet, size}};
    return rig_load_files(files, 2);
}

static uint64_t identity_of(rig_load loaded)
{
    if (loaded.result != IRON_OK) {
        fail_msg("%s", loaded.error.message);
    }
    uint64_t identity = iron_rules_describe(loaded.rules)->identity;
    rig_unload(&loaded);
    return identity;
}

static void assert_refused(const char *rules, const char *sheet, const char *part)
{
    rig_load loaded = load_sized(rules, sheet, 0);
    rig_assert_said(&loaded, part);
    assert_int_equal(loaded.errors, 1);
    rig_unload(&loaded);
}

static void a_sheet_means_the_same_however_it_was_saved(void **state)
{
    static const char *const saved[] = {
        "\xef\xbb\xbfHero,LEVEL,Max Health,Swing\r\nknight,1,25%,500ms\r\nrogue,1,-12,0.5s\r\n",
        "sep=;\nStats by hero, level;;\n\nhero;level;max-health;swing\n;;;\nrogue;1.0;-12.00;30t\nknight;+1;25 %;.5 s",
        "swing\tlevel\thero\tmax_health\r0.5s\t1\tknight\t2.5E-01\r0.5s\t0x1\trogue\t\xe2\x88\x92"
        "12\r",
        "# of the heroes\nhero level max_health swing\nknight 1 0.25 0.5s\n# rogue 1 5 1s\nrogue  1  -12  30t\n",
        ",hero,level,max_health,swing,Notes\n0, \"knight\" ,'1,0.25,0.5s,\"a,\n\"\"b\"\"\"\n1,rogue,1,-12,30t,\n",
        "note,hero,level,max_health,swing,#old\n# best,knight,1,0.25,0.5s,x\n# a comment\n,rogue,1,-12,30t,\n",
        CLEAN CLEAN,
    };
    uint64_t clean = identity_of(load_sized(GAME, CLEAN, 0));
    (void)state;
    for (size_t i = 0; i < sizeof saved / sizeof *saved; i++) {
        if (identity_of(load_sized(GAME, saved[i], 0)) != clean) {
            fail_msg("misread:\n%s", saved[i]);
        }
    }
}

static void utf16_is_read_and_kept_as_utf8(void **state)
{
    (void)state;
    for (size_t big = 0; big < 2; big++) {
        char wide[2 * sizeof CLEAN] = {0};
        wide[big] = '\xff';
        wide[1 - big] = '\xfe';
        for (size_t i = 0; CLEAN[i]; i++) {
            wide[2 + 2 * i + big] = CLEAN[i];
        }
        rig_load loaded = load_sized(GAME, wide, sizeof wide);
        assert_int_equal(loaded.result, IRON_OK);
        assert_string_equal(iron_rules_source(loaded.rules, 1)->text, "\xef\xbb\xbf" CLEAN);
        assert_int_equal(identity_of(loaded), identity_of(load_sized(GAME, CLEAN, 0)));
    }
}

static void every_cell_and_heading_counts_in_the_identity(void **state)
{
    static const char *const changed[] = {HEADER "knight,1,0.26,0.5s\nrogue,1,-12,30t\n",
                                          HEADER "knight,2,0.25,0.5s\nrogue,1,-12,30t\n",
                                          HEADER "rogue,1,0.25,0.5s\nknight,1,-12,30t\n", HEADER "knight,1,0.25,0.5s\n",
                                          "hero,level,swing,max_health\nknight,1,0.25,0.5s\nrogue,1,-12,30t\n"};
    (void)state;
    for (size_t i = 0; i < sizeof changed / sizeof *changed; i++) {
        assert_int_not_equal(identity_of(load_sized(GAME, changed[i], 0)), identity_of(load_sized(GAME, CLEAN, 0)));
    }
}

static void a_file_is_found_beside_the_text_that_names_it_and_kept_once(void **state)
{
    const iron_source files[] = {
        {"game/main.yaml", "ironstep: 2\ninclude: parts/a.yaml\nsheets: {by_cost: {extends: s, keys: cost}}", 0},
        {"game/parts/a.yaml", "sheets: {s: {file: ../../data/s.csv, keys: rank}}", 0},
        {"data/s.csv", "rank,cost\n1,5\n", 0}};
    iron_source kept[3];
    rig_load loaded = rig_load_files(files, 3);
    (void)state;
    assert_int_equal(loaded.result, IRON_OK);
    assert_null(iron_rules_source(loaded.rules, 3));
    for (uint32_t i = 0; i < 3; i++) {
        kept[i] = *iron_rules_source(loaded.rules, i);
        assert_string_equal(kept[i].name, files[i].name);
    }
    assert_int_equal(identity_of(rig_load_files(kept, 3)), iron_rules_describe(loaded.rules)->identity);
    rig_unload(&loaded);
}

static void an_error_gives_the_row_and_the_column(void **state)
{
    (void)state;
    assert_refused(GAME, HEADER "knight,1,,1s", "data/stats.csv:2:3: row 2, column C: 'max_health' is empty");
    assert_refused(GAME, HEADER "\nKnight,1,1,1s", "row 3, column A: 'hero' is 'Knight', which names no item");
    assert_refused(GAME, HEADER "knigt,1,1,1s", "did you mean 'knight'?");
    assert_refused(GAME, HEADER "knight,1,#REF!,1s", "row 2, column C: 'max_health' is '#REF!'");
    assert_refused(GAME, HEADER "knight,1,1,5,1s", "row 2, column E: cell 5 ('1s') is under no column");
    assert_refused(GAME, HEADER "knight,1,\"1,5\",1s", "decimal comma");
    assert_refused(GAME, "hero;level;cost\nknight;1;1.000", "decimal point or separate thousands");
    assert_refused(GAME, HEADER "knight,1,99999999999999,1s", "too large");
    assert_refused(GAME, CLEAN "knight,1,0.25,1s", "row 4, column D: row 2 has the same keys, and another 'swing'");
    assert_refused(GAME, "hero,level,a,note\nknight,1,1,\"x\ny\"\nrogue,1,?", "stats.csv:4:3: row 3, column C");
    assert_refused(GAME, "hero,level,,,,,,,,,,,,,,,,,,,,,,,,,a\nknight,1", "column AA: 'a' is empty");
    assert_refused(GAME, CLEAN "\"rogue,2,1,1s\n", "row 4: a quote opens here");
}

static void a_header_that_will_not_do_is_explained(void **state)
{
    (void)state;
    assert_refused(GAME, "title\nhero,lvl,a\nknight,1,1", "row 2: the header has no column 'level'");
    assert_refused(GAME, "\n", "has no column 'hero'");
    assert_refused(GAME, "hero,level\nknight,1", "no column besides the keys");
    assert_refused(GAME, "hero,level,a,A\nknight,1,1,1", "row 1, column D: the column 'A' is there twice");
    assert_refused(GAME, "hero,level,Range (m)\nknight,1,1", "could not name the column 'Range (m)'");
    assert_refused(GAME, HEADER, "no rows");
    assert_refused(GAME, "PK\x03\x04", "save the sheet as CSV");
    assert_refused("ironstep: 2\nsheets: {s: {file: gone.csv, keys: a}}", CLEAN,
                   "main.yaml:2:20: cannot read the sheet");
    assert_refused("ironstep: 2\nsheets: {s: {file: /s.csv, keys: a}}", CLEAN, "a path relative to this file");
    assert_refused("ironstep: 2\nsheets: {s: {file: data/stats.csv}}", CLEAN, "'keys' is missing");
    assert_refused("ironstep: 2\nsheets: {s: {file: data/stats.csv, keys: [a, A]}}", CLEAN, "another column");
}

static void a_read_that_can_never_work_is_refused(void **state)
{
    (void)state;
    assert_refused(READING("stats[knight, 2].swing"), CLEAN, "the sheet 'stats' has no row for [knight, 2]");
    assert_refused(READING("stats[knight, 1].swng"), CLEAN, "did you mean 'swing'?");
    assert_refused(READING("stats[knight].swing"), CLEAN, "is read as stats[hero, level].COLUMN");
    assert_refused(READING("stats[knight, 1]"), CLEAN, "is read as stats[hero, level].COLUMN");
    assert_refused(READING("stats"), CLEAN, "it is a sheet");
    assert_refused(READING("stats[self, 1].swing"), CLEAN, "a unit's name is its .type");
    assert_refused(READING("stats[level, self.type].swing"), CLEAN, "'level' is never under 'hero'");
    assert_refused(READING("stats[self.type, 1].hero + 1"), CLEAN, "has no arithmetic");
    assert_refused(GAME "effects: {e: {duration: \"stats[knight, 1].max_health\"}}", CLEAN, "a time needs its unit");
    assert_refused(GAME "constants: {c: \"stats[knight, level].swing\"}", CLEAN, "is not a constant");
}

static void a_circle_through_a_sheet_is_named(void **state)
{
    (void)state;
    assert_refused(GAME "constants: {c: \"stats[knight, 1].swing\"}", HEADER "knight,1,1,c", "c -> stats -> c");
}

static void a_sheet_has_at_most_65536_rows(void **state)
{
    rig_text text = {NULL, 0, 0};
    (void)state;
    rig_add(&text, "hero,level,a\n");
    for (int i = 0; i <= 65536; i++) {
        rig_add(&text, "0,%d,0\n", i);
    }
    assert_refused(GAME, text.at, "row 65538: a sheet has at most 65536 rows");
    rig_clear(&text);
}

static void a_header_that_is_too_wide_or_too_far_down_names_the_limit(void **state)
{
    rig_text text = {NULL, 0, 0};
    (void)state;
    rig_add(&text, "title\nhero,level");
    for (int i = 2; i <= 256; i++) {
        rig_add(&text, ",c%d", i);
    }
    assert_refused(GAME, text.at, "row 2: the row has more than the limit of 256 cells");
    rig_clear(&text);
    for (int i = 0; i < 100; i++) {
        rig_add(&text, "title\n");
    }
    rig_add(&text, "%s", CLEAN);
    assert_refused(GAME, text.at, "within the limit of 100 lines, the file has no column 'hero'");
    rig_clear(&text);
}

static void sheets_that_share_a_file_each_count_their_cells(void **state)
{
    rig_text rules = {NULL, 0, 0};
    rig_text sheet = {NULL, 0, 0};
    (void)state;
    for (int row = 0; row <= 40; row++) {
        for (int i = 0; i < 250; i++) {
            rig_add(&sheet, "%s%d%c", row ? "" : "c", row ? row : i, i < 249 ? ',' : '\n');
        }
    }
    rig_add(&rules, "ironstep: 2\nsheets:\n");
    for (int i = 0; i < 110; i++) {
        rig_add(&rules, "  s%d: {file: data/stats.csv, keys: c0}\n", i);
    }
    assert_refused(rules.at, sheet.at, "row 2: the sheets have more than 1000000 cells in all");
    rig_clear(&rules);
    rig_clear(&sheet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_means_the_same_however_it_was_saved),
        cmocka_unit_test(utf16_is_read_and_kept_as_utf8),
        cmocka_unit_test(every_cell_and_heading_counts_in_the_identity),
        cmocka_unit_test(a_file_is_found_beside_the_text_that_names_it_and_kept_once),
        cmocka_unit_test(an_error_gives_the_row_and_the_column),
        cmocka_unit_test(a_header_that_will_not_do_is_explained),
        cmocka_unit_test(a_read_that_can_never_work_is_refused),
        cmocka_unit_test(a_circle_through_a_sheet_is_named),
        cmocka_unit_test(a_header_that_is_too_wide_or_too_far_down_names_the_limit),
        cmocka_unit_test(a_sheet_has_at_most_65536_rows),
        cmocka_unit_test(sheets_that_share_a_file_each_count_their_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
