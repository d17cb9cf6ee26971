/* `extends`. A child must be the definition that a designer would have written out, so the two have one identity. */
#include "tests/support/rules_rig.h"

#define GAME                                                                                                           \
    "ironstep: 2\ntags: [a, b, c]\nattributes: {hp: {}, mp: {}}\n"                                                     \
    "attribute_sets: {living: {hp: 1}, magic: {mp: 1}}\n"
#define UNITS(parent, child)                                                                                           \
    GAME "effects: {e: {}, f: {}}\nabilities: {x: {}, y: {}}\nunits: {p: " parent ", q: " child "}"

static void assert_written_out(const char *section, const char *parent, const char *child, const char *in_full)
{
    const char *const children[] = {child, in_full};
    uint64_t identities[2];
    for (int i = 0; i < 2; i++) {
        rig_text text = {NULL, 0, 0};
        rig_add(&text, GAME "%s:\n  q: {%s%s}\n  p: {%s}\n", section, i ? "" : "extends: p, ", children[i], parent);
        rig_add(&text, "%s",
                strcmp(section, "units") == 0
                    ? "constants: {first: x}\neffects: {e: {}, f: {}}\nabilities: {x: {}, y: {}}"
                    : "");
        identities[i] = rig_identity(text.at);
        rig_clear(&text);
    }
    if (identities[0] != identities[1]) {
        fail_msg("{%s} on top of {%s} is not {%s}", child, parent, in_full);
    }
}

static void groups_of_settings_merge_key_by_key(void **state)
{
    (void)state;
    assert_written_out("units", "attributes: {hp: 1, mp: 2}", "attributes: {hp: 3}", "attributes: {hp: 3, mp: 2}");
    assert_written_out("units", "move: {speed: 1}", "move: {full_tilt: 9}", "move: {speed: 1, full_tilt: 9}");
    assert_written_out("units", "params: {m: 1, n: 2}", "params: {o: 4, m: 3}", "params: {m: 3, n: 2, o: 4}");
    assert_written_out("units", "slots: {s: {type: t}}", "slots: {s: {default: x}}",
                       "slots: {s: {type: t, default: x}}");
    assert_written_out("effects", "duration: 1s, stacking: {limit: 3}", "stacking: {by: source}",
                       "duration: 1s, stacking: {limit: 3, by: source}");
    assert_written_out("abilities", "cost: {hp: 1}, vars: {v: 1}", "cost: {mp: 2}, vars: {w: v}",
                       "cost: {hp: 1, mp: 2}, vars: {v: 1, w: v}");
    assert_written_out("curves", "1: 10, 2: 20", "2: 25, 3: 30", "1: 10, 2: 25, 3: 30");
}

static void a_group_with_no_keys_changes_nothing_however_it_is_written(void **state)
{
    (void)state;
    assert_written_out("units", "attributes: {hp: 1}", "attributes: {}", "attributes: {hp: 1}");
    assert_written_out("units", "attributes: {hp: 1}", "attributes: ~", "attributes: {hp: 1}");
    assert_written_out("units", "solid: {mass: 3}", "solid: true", "solid: {mass: 3}");
    assert_written_out("units", "solid: {mass: 3}", "solid: false", "solid: false");
}

static void lists_of_what_it_has_are_joined_however_they_are_written(void **state)
{
    (void)state;
    assert_written_out("units", "tags: a", "tags: b", "tags: [a, b]");
    assert_written_out("units", "tags: [a, b]", "tags: [c, b]", "tags: [a, b, c]");
    assert_written_out("units", "abilities: x", "abilities: [first, y]", "abilities: [x, y]");
    assert_written_out("units", "tags: a", "tags: []", "tags: a");
    assert_written_out("units", "abilities: [x], effects: e, attribute_sets: living",
                       "abilities: y, effects: [f], attribute_sets: magic",
                       "abilities: [x, y], effects: [e, f], attribute_sets: [living, magic]");
    assert_written_out("effects", "duration: 1s, grants: {tags: a}", "grants: {tags: b}",
                       "duration: 1s, grants: {tags: [a, b]}");
}

static void actions_modifiers_conditions_and_shapes_are_replaced(void **state)
{
    static const char *const cases[][3] = {
        {"units", "on_spawn: {change: hp, add: 1}", "on_spawn: {add_tag: a}"},
        {"units", "obstacle: {circle: 1}", "obstacle: {polygon: [[0, 0], [1, 0], [0, 1]]}"},
        {"units", "bot: {home: {x: 1}}", "bot: {home: {y: 1}}"},
        {"units", "bot: {target: {nearest: true}}", "bot: {target: {lowest: target.hp}}"},
        {"effects", "modifiers: {attribute: hp, add: 1}", "modifiers: {attribute: mp, multiply: 2}"},
        {"effects", "require: {all: a}", "require: {none: b}"},
        {"abilities", "owns: a", "owns: b"},
        {"abilities", "timeline: {at: 1t, add_tag: a}", "stages: {duration: 1s}"},
        {"sweeps", "circle: 1", "box: {length: 1, width: 2}"},
    };
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_written_out(cases[i][0], cases[i][1], cases[i][2], cases[i][2]);
    }
    rig_assert_refused("ironstep: 2\nareas: {p: {box: {length: 1, width: 1}}, q: {extends: p, box: {width: 2}}}",
                       "'length' is missing");
}

static void without_takes_out_a_key_or_a_name(void **state)
{
    (void)state;
    assert_written_out("units", "tags: [a, b], move: {speed: 1}", "without: [move, {tags: a}]", "tags: b");
    assert_written_out("units", "tags: a", "without: tags, tags: b", "tags: b");
    assert_written_out("units", "attributes: {hp: 1, mp: 2}", "without: {attributes: hp}", "attributes: {mp: 2}");
    assert_written_out("effects", "duration: 1s, grants: {tags: [a, b]}", "without: {grants: {tags: b}}",
                       "duration: 1s, grants: {tags: a}");
    rig_assert_refused(UNITS("{tags: a}", "{extends: p, without: {tags: b}}"), "'b' is not inherited from 'p'");
    rig_assert_refused(UNITS("{tags: a}", "{extends: p, without: tag}"), "did you mean 'tags'?");
    rig_assert_refused(UNITS("{radius: 1}", "{extends: p, without: {radius: 1}}"), "whole or not at all");
    rig_assert_refused(UNITS("{}", "{without: tags}"), "`without` needs `extends`");
}

static void a_parent_may_be_in_any_file_and_its_display_is_merged(void **state)
{
    const iron_source files[] = {
        {"main.yaml", "ironstep: 2\ninclude: kin.yaml\nunits: {p: {display: {name: P, icons: {big: b, small: s}}}}", 0},
        {"kin.yaml", "units: {r: {extends: q}, q: {extends: p, display: {icons: {big: c}}}}", 0}};
    rig_load loaded = rig_load_files(files, 2);
    (void)state;
    assert_int_equal(loaded.result, IRON_OK);
    assert_string_equal(iron_rules_display(loaded.rules, IRON_KIND_UNIT, iron_name_of("r"), "icons.big"), "c");
    assert_string_equal(iron_rules_display(loaded.rules, IRON_KIND_UNIT, iron_name_of("r"), "icons.small"), "s");
    assert_string_equal(iron_rules_display(loaded.rules, IRON_KIND_UNIT, iron_name_of("p"), "icons.big"), "b");
    rig_unload(&loaded);
}

static void assert_one_error(const char *text, const char *part)
{
    rig_load loaded = rig_load_text(text);
    rig_assert_said(&loaded, part);
    assert_int_equal(loaded.errors, 1);
    rig_unload(&loaded);
}

static void each_mistake_is_reported_once_where_its_text_stands(void **state)
{
    (void)state;
    assert_one_error("ironstep: 2\nunits:\n  p: {tags: nope}\n  q: {extends: p}\n  r: {extends: q}", "main.yaml:3:13:");
    assert_one_error("ironstep: 2\nprojectiles: {a: {extends: b}, b: {extends: c}, c: {extends: a}, d: {extends: a}}",
                     "c -> a -> b -> c");
    assert_one_error("ironstep: 2\nunits: {a: {extends: a}}", "a -> a");
    assert_one_error("ironstep: 2\nunits: {soldier: {}, a: {extends: solder}}", "did you mean 'soldier'?");
    assert_one_error("ironstep: 2\nunits: {p: {}, a: {extend: p}}", "did you mean 'extends'?");
    assert_one_error("ironstep: 2\nunits: {p: {}, a: {extends: [p, p]}}", "the name of one definition");
    assert_one_error("ironstep: 2\nitems: {p: {}}\nunits: {a: {extends: p}}", "no 'p' under `units`");
    assert_one_error("ironstep: 1\nunits: {p: {}, a: {extends: p}}", "needs `ironstep: 2`");
    assert_one_error("ironstep: 2\neffects: {p: {duration: 1s, period: 1s}, q: {extends: p, without: duration}}",
                     "(inherited by 'q')");
}

static void a_chain_has_at_most_32_ancestors_in_either_order(void **state)
{
    (void)state;
    for (int round = 0; round < 4; round++) {
        int ancestors = 32 + round / 2;
        rig_text text = {NULL, 0, 0};
        rig_add(&text, "ironstep: 2\nunits:\n  u0: {}\n");
        for (int i = 1; i <= ancestors; i++) {
            int number = round % 2 ? i : ancestors + 1 - i;
            rig_add(&text, "  u%d: {extends: u%d}\n", number, number - 1);
        }
        if (ancestors == 32) {
            iron_rules_destroy(rig_rules(text.at));
        } else {
            assert_one_error(text.at, "more than 32 deep");
        }
        rig_clear(&text);
    }
}

static void many_copies_of_a_large_parent_are_refused(void **state)
{
    rig_text text = {NULL, 0, 0};
    (void)state;
    rig_add(&text, "ironstep: 2\nunits:\n  p: {display: {story: %0*d}}\n", 160000, 0);
    for (int i = 0; i < 101; i++) {
        rig_add(&text, "  u%d: {extends: p}\n", i);
    }
    assert_one_error(text.at, "`extends` copies more than 1000000 values");
    rig_clear(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(groups_of_settings_merge_key_by_key),
        cmocka_unit_test(a_group_with_no_keys_changes_nothing_however_it_is_written),
        cmocka_unit_test(lists_of_what_it_has_are_joined_however_they_are_written),
        cmocka_unit_test(actions_modifiers_conditions_and_shapes_are_replaced),
        cmocka_unit_test(without_takes_out_a_key_or_a_name),
        cmocka_unit_test(a_parent_may_be_in_any_file_and_its_display_is_merged),
        cmocka_unit_test(each_mistake_is_reported_once_where_its_text_stands),
        cmocka_unit_test(a_chain_has_at_most_32_ancestors_in_either_order),
        cmocka_unit_test(many_copies_of_a_large_parent_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
