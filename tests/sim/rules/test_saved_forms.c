/* Rules as editors save them and people type them: the same rules, or a message that names the cause. */
#include "tests/support/rules_rig.h"

static const char CLEAN[] = "ironstep: 1\n"
                            "name: Épée 🗡\n"
                            "tags: [状态.中毒]\n"
                            "attributes:\n"
                            "  здоровье: {default: 1.5}\n"
                            "effects:\n"
                            "  می‌سوزد:\n"
                            "    chance: has(self, 状态.中毒) * self.здоровье\n";

static void assert_same_as_clean(const char *bytes, size_t size)
{
    rig_load loaded = rig_load_files(&(iron_source){"main.yaml", bytes, size}, 1);
    assert_string_equal(loaded.said.at, "");
    assert_int_equal(iron_rules_describe(loaded.rules)->identity, rig_identity(CLEAN));
    assert_string_equal(iron_rules_describe(loaded.rules)->name, "Épée 🗡");
    rig_unload(&loaded);
}

static void marks_line_ends_and_idle_tabs_change_nothing(void **state)
{
    static const char *const forms[][2] = {
        {"\xef\xbb\xbf", "\n"}, {"\xef\xbb\xbf\xef\xbb\xbf", "\r\n"}, {"", "\r"},        {"", "\r\r\n"},
        {"\n\n---\n", " \t\n"}, {"%YAML 1.2\n---\n", "\n\t\n"},       {"", "\n\t# x\n"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        rig_text text = {NULL, 0, 0};
        rig_add(&text, "%s", forms[i][0]);
        for (const char *line = CLEAN; *line; line = strchr(line, '\n') + 1) {
            rig_add(&text, "%.*s%s", (int)strcspn(line, "\n"), line, forms[i][1]);
        }
        assert_same_as_clean(text.at, text.size);
        rig_clear(&text);
    }
}

static size_t to_utf16(const char *text, size_t high, char *out)
{
    size_t size = 0;
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        uint32_t more = (uint32_t)(*c >= 0xc0) + (*c >= 0xe0) + (*c >= 0xf0);
        uint32_t point = *c++ & (more ? 0x3fU >> more : 0x7f);
        for (; more > 0; more--) {
            point = point << 6 | (*c++ & 0x3fU);
        }
        uint32_t halves[] = {0xd7c0 + (point >> 10), point > 0xffff ? 0xdc00 + (point & 0x3ff) : point};
        for (size_t i = point <= 0xffff; i < 2; i++, size += 2) {
            out[size + high] = (char)(halves[i] >> 8);
            out[size + 1 - high] = (char)halves[i];
        }
    }
    return size;
}

static void utf16_is_read_in_either_order_with_or_without_its_mark(void **state)
{
    char bytes[2 * sizeof CLEAN + 2];
    (void)state;
    for (size_t high = 0; high < 2; high++) {
        size_t size = to_utf16("\xef\xbb\xbf", high, bytes);
        size += to_utf16(CLEAN, high, bytes + size);
        assert_same_as_clean(bytes, size);
        assert_same_as_clean(bytes + 2, size - 2);
        rig_load cut = rig_load_files(&(iron_source){"main.yaml", bytes, size - 3}, 1);
        rig_assert_said(&cut, "main.yaml:8:");
        rig_assert_said(&cut, "save the file as UTF-8");
        rig_unload(&cut);
    }
}

static void another_encoding_is_named_with_its_line(void **state)
{
    (void)state;
    rig_assert_refused("ironstep: 1\r\nname: \xc9p\xe9\x65\r\n", "main.yaml:2:");
    rig_assert_refused("ironstep: 1\rname: \xc9p\xe9\x65\r", "main.yaml:2:");
    rig_assert_refused("ironstep: 1\n# \xb6\xbe\n", "save the file as UTF-8");
    rig_assert_refused("ironstep: 1\n\nname: \xb6\xbe\xd2\xa9\n", "main.yaml:3:7: this line is not UTF-8");
    rig_assert_refused("ironstep: 1\n\nname: \xb6\xbe\xd2\xa9\n", "GBK");
}

static void a_tab_that_indents_is_named(void **state)
{
    (void)state;
    rig_assert_refused("ironstep: 1\neffects:\n\tburn: {}\n", "main.yaml:3:1: ");
    rig_assert_refused("ironstep: 1\neffects:\n\tburn: {}\n", "never with a tab");
    rig_assert_refused("ironstep: 1\neffects:\n  burn:\n    duration: 1s\n\tperiod: 1s\n", "never with a tab");
    rig_assert_refused("ironstep: 1\ntags:\n  \t- hot\n", "never with a tab");
}

static void assert_only_error(const char *rest, const char *part)
{
    rig_text text = {NULL, 0, 0};
    rig_add(&text, "ironstep: 1\nattributes: {x: {}}\n%s\n", rest);
    rig_load loaded = rig_load_text(text.at);
    rig_assert_said(&loaded, part);
    if (loaded.errors != 1) {
        fail_msg("one mistake gave:\n%s", loaded.said.at);
    }
    rig_unload(&loaded);
    rig_clear(&text);
}

static void a_formula_cut_by_a_comma_is_named(void **state)
{
    (void)state;
    assert_only_error("effects: {e: {chance: min(1, 2)}}",
                      "main.yaml:3:23: a comma ends the value 'min(1' here: quote");
    assert_only_error("effects: {e: {chance: clamp(level, 0, max(1,2)) / 2, duration: 1s}}", "'clamp(level'");
    assert_only_error("effects: {e: {require: [max(level, stacks), level > 0]}}", "'max(level'");
    assert_only_error("expect: {at: 0, that: [min(1, 2) == 1]}", "'min(1'");
    assert_only_error("effects: {e: {display: {text: Burns (fire, ice)}}}", "'Burns (fire'");
}

static void a_decimal_comma_is_never_misread(void **state)
{
    (void)state;
    assert_only_error("effects: {e: {chance: 0,5}}",
                      "main.yaml:3:23: the comma in '0,5' ends the value: write decimals");
    assert_only_error("effects: {e: {duration: 1,5s}}", "'1,5s'");
    assert_only_error("effects:\n  e:\n    chance: 0,5", "main.yaml:5:14: ',' stands where");
    assert_only_error("effects: {e: {chance: '0,5'}}", "decimals are written with a point");
    assert_only_error("effects: {e: {require: [level > 1,5]}}", "'level > 1,5'");
    assert_only_error("expect: {at: 0, that: [1 == 1,5]}", "'1 == 1,5'");
    assert_only_error("curves: {c: {1: 2,5, 3: 4}}", "'2,5'");
    assert_only_error("curves: {c: {1: 1,000,000}}", "'1,000'");
    assert_only_error("units: {u: {attributes: {x: 1,5}}}", "'1,5'");
    assert_only_error("script: {at: 0, teleport: [1,5, 2]}", "'1,5'");
    assert_int_equal(rig_identity("{ironstep: 1, curves: {c: {1: 2,3: 4}}, script: {at: 0,teleport: [1,5]}}"),
                     rig_identity("{ironstep: 1, curves: {c: {1: 2, 3: 4}}, script: {at: 0, teleport: [1, 5]}}"));
}

static void characters_that_pass_for_ascii_are_named(void **state)
{
    (void)state;
    assert_only_error("tags: [火，冰]", "U+FF0C");
    assert_only_error("effects: {e: {chance: 1 − level}}", "U+2212");
    assert_only_error("effects: {e: {chance: “level”}}", "U+201C");
    assert_only_error("effects: {e: {chance: abs（level）}}", "U+FF08");
    assert_only_error("effects:\n\xc2\xa0\xc2\xa0"
                      "burn: {}",
                      "U+00A0");
    assert_only_error("effects: {burn\xe2\x80\x8b: {}}", "U+200B");
    assert_only_error("name:\xc2\xa0game\ntags: hot", "U+00A0");
    assert_only_error("effects:\n\u00a0\u00a0sting: {}\n  stun: {}", "indented with U+00A0");
    assert_only_error("effects: {}\n\ufefftags: hot", "byte order mark");
    assert_only_error("effects: {}\n# one\u2028 two\ntags: hot", "U+2028");
    assert_only_error("effects: {\u00e9: {}}\nunits: {u: {effects: e\u0301}}", "an accent as a separate character");
    assert_only_error("effects: {e: {chance: １}}", "U+FF11");
    assert_only_error("units: {u: {attributes: {x:1}}}", "a colon needs a space");
    assert_only_error("display: {color: #ff0000}", "main.yaml:3:18: '#' begins a comment");
    assert_only_error("units:\n  a:\n    display: {color: #ff0000}\n  b: {}", "main.yaml:5:22: '#' begins a comment");
    assert_only_error("display: {colors: [#f00, #0f0]}\ntags: hot", "main.yaml:3:20: '#' begins a comment");
    assert_only_error("effects:\n  e:\n    chance: #ff0000", "'#' begins a comment, so the value is empty");
    assert_only_error("```", "Markdown");
    assert_only_error("effects: {e: {chance:1}}", "a colon needs a space");
    assert_int_equal(rig_identity("{ironstep: 1, effects: {e: {chance: 1\xc2\xa0+\xe3\x80\x80level}}}"),
                     rig_identity("{ironstep: 1, effects: {e: {chance: 1 + level}}}"));
}

/* Every colon, comma and bracket here is YAML's own, and every line is needed. */
static const char TYPED[] = "ironstep: 1\n"
                            "name: 游戏：第一章，序\n"
                            "tags: [状态.中毒, hot]\n"
                            "attributes:\n"
                            "  生命: {default: 100, min: 0}\n"
                            "  mana:\n"
                            "    default: 5\n"
                            "effects:\n"
                            "  燃烧:\n"
                            "    duration: 2s\n"
                            "    period: 1s\n"
                            "    modifiers: [{attribute: 生命, add: -1}, {attribute: mana, add: \"1\"}]\n"
                            "    grants:\n"
                            "      tags: hot\n"
                            "units:\n"
                            "  hero: {attributes: {生命: 5, mana: 1},\n"
                            "         radius: 1}\n"
                            "script:\n"
                            "  - at: 0\n"
                            "    spawn: hero\n"
                            "    position: [1, 2]\n"
                            "  - {at: 1t, spawn: hero}\n";

static void assert_each_slip_is_placed(const char *right, const char *wrong, const char *cause)
{
    uint32_t tried = 0;
    for (const char *at = strstr(TYPED, right); at; at = strstr(at + strlen(right), right), tried++) {
        rig_text text = {NULL, 0, 0};
        rig_text place = {NULL, 0, 0};
        uint32_t line = 1;
        for (const char *c = TYPED; c <= at; c++) {
            line += *c == '\n' && (c < at || right[1]);
        }
        rig_add(&text, "%.*s%s%s", (int)(at - TYPED), TYPED, wrong, at + strlen(right));
        rig_add(&place, "main.yaml:%u:", line);
        rig_load loaded = rig_load_text(text.at);
        const char *said = strstr(loaded.said.at, place.at);
        if (!said || !strstr(said, cause)) {
            fail_msg("%s\nshould give \"%s\" at %s, and gave:\n%s", text.at, cause, place.at, loaded.said.at);
        }
        rig_unload(&loaded);
        rig_clear(&place);
        rig_clear(&text);
    }
    assert_true(tried > 0);
}

static void a_slip_of_typing_anywhere_is_named_on_its_own_line(void **state)
{
    static const char *const slips[][3] = {
        {": ", "：", "full-width colon"},      {": ", "： ", "full-width colon"},
        {":\n", "：\n", "full-width colon"},   {": ", ":", "colon needs a space"},
        {", ", "，", "full-width comma"},      {", ", "， ", "full-width comma"},
        {", ", "、", "full-width comma"},      {": ", ":\u3000", "full-width space"},
        {": ", ":\u00a0", "no-break space"},   {"\n  ", "\n\u3000", "full-width space"},
        {"- ", "-\u3000", "full-width space"}, {"[", "【", "full-width bracket"},
        {"]", "】", "full-width bracket"},     {"{", "｛", "U+FF5B"},
    };
    (void)state;
    (void)rig_identity(TYPED);
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        assert_each_slip_is_placed(slips[i][0], slips[i][1], slips[i][2]);
    }
}

static void chinese_text_is_not_blamed_for_another_mistake(void **state)
{
    (void)state;
    assert_only_error("name: 游戏：一，二\n- a", "main.yaml:4:1: did not find expected key");
    assert_only_error("display:\n  text: |\n    \u3000\u3000效果：灼烧\n tags: a",
                      "main.yaml:6:2: did not find expected key");
    assert_only_error("display: {text: \"火，冰: 1\", # 注释：一\n  more: [}",
                      "main.yaml:4:10: did not find expected node");
}

static void json_and_other_spellings_of_a_whole_number_load(void **state)
{
    iron_rules *rules = rig_rules("{\"ironstep\":1.0,\n\t\"tick_rate\":\"3e1\",\n\t\"name\":\"\\u706b\"}");
    (void)state;
    assert_int_equal(iron_rules_describe(rules)->tick_rate, 30);
    assert_string_equal(iron_rules_describe(rules)->name, "火");
    iron_rules_destroy(rules);
}

static void aliases_and_merges_are_as_if_written_out(void **state)
{
    (void)state;
    assert_int_equal(rig_identity("ironstep: 1\n"
                                  "effects:\n"
                                  "  a: &slow {duration: &long 9s, period: 1s}\n"
                                  "  b: *slow\n"
                                  "  c: {<<: [*slow, {period: 3s, chance: 1}], duration: 2s}\n"
                                  "  d: {duration: *long}\n"),
                     rig_identity("ironstep: 1\n"
                                  "effects:\n"
                                  "  a: {duration: 9s, period: 1s}\n"
                                  "  b: {duration: 9s, period: 1s}\n"
                                  "  c: {duration: 2s, period: 1s, chance: 1}\n"
                                  "  d: {duration: 9s}\n"));
    assert_only_error("effects: {a: *slow}", "'*slow' is a YAML alias");
    assert_only_error("effects: &all {a: *all}", "'*all' is a YAML alias");
    assert_only_error("effects: {a: {<<: 1}}", "<< takes a map");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_line_ends_and_idle_tabs_change_nothing),
        cmocka_unit_test(utf16_is_read_in_either_order_with_or_without_its_mark),
        cmocka_unit_test(another_encoding_is_named_with_its_line),
        cmocka_unit_test(a_tab_that_indents_is_named),
        cmocka_unit_test(a_formula_cut_by_a_comma_is_named),
        cmocka_unit_test(a_decimal_comma_is_never_misread),
        cmocka_unit_test(characters_that_pass_for_ascii_are_named),
        cmocka_unit_test(a_slip_of_typing_anywhere_is_named_on_its_own_line),
        cmocka_unit_test(chinese_text_is_not_blamed_for_another_mistake),
        cmocka_unit_test(json_and_other_spellings_of_a_whole_number_load),
        cmocka_unit_test(aliases_and_merges_are_as_if_written_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
