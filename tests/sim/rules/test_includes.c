/* Includes, the bundle that a replay stores, and the rules' identity. */
#include "tests/support/rules_rig.h"

static uint32_t count_of(const iron_rules *rules, iron_kind kind)
{
    uint32_t count = 0;
    while (iron_rules_definition(rules, kind, count)) {
        count++;
    }
    return count;
}

/* Loads the files, checks that their bundle loads to the same rules, and gives its names. */
static void assert_bundle(const iron_source *files, uint32_t count, uint32_t effects, const char *names)
{
    rig_load loaded = rig_load_files(files, count);
    assert_string_equal(loaded.said.at, "");
    assert_int_equal(count_of(loaded.rules, IRON_KIND_EFFECT), effects);
    iron_source bundle[8];
    rig_text stored = {NULL, 0, 0};
    uint32_t size = 0;
    for (; iron_rules_source(loaded.rules, size); size++) {
        bundle[size] = *iron_rules_source(loaded.rules, size);
        rig_add(&stored, "%s%s", size ? " " : "", bundle[size].name);
    }
    assert_string_equal(stored.at, names);
    iron_rules *again = NULL;
    iron_error error;
    if (iron_rules_load_sources(bundle, size, NULL, &again, &error) != IRON_OK) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(iron_rules_describe(again)->identity, iron_rules_describe(loaded.rules)->identity);
    for (uint32_t i = 0; i < size; i++) {
        assert_string_equal(iron_rules_source(again, i)->name, bundle[i].name);
    }
    iron_rules_destroy(again);
    rig_clear(&stored);
    rig_unload(&loaded);
}

static void a_file_is_read_once_however_often_it_is_included(void **state)
{
    static const iron_source files[] = {
        {"/games/火/main.yaml", "{ironstep: 1, include: [a.yaml, sub/b.yaml, ./a.yaml, 'sub\\b.yaml']}", 0},
        {"/games/火/a.yaml", "{include: main.yaml, effects: {a: {}}}", 0},
        {"/games/火/sub/b.yaml", "{include: [../a.yaml, b.yaml], effects: {b: {}}}", 0},
    };
    (void)state;
    assert_bundle(files, COUNT_OF(files), 2, "main.yaml a.yaml sub/b.yaml");
}

static void stored_names_never_leave_their_folder(void **state)
{
    static const iron_source files[] = {
        {"main.yaml", "{ironstep: 1, include: ../../common/a.yaml}", 0},
        {"../../common/a.yaml", "effects: {a: {}}", 0},
    };
    (void)state;
    assert_bundle(files, COUNT_OF(files), 1, "_/_/main.yaml common/a.yaml");
}

static void a_path_that_leaves_its_folder_and_comes_back_loads_from_the_bundle(void **state)
{
    static const iron_source files[] = {
        {"home/game/main.yaml", "{ironstep: 1, include: ../game/a.yaml}", 0},
        {"home/game/a.yaml", "effects: {a: {}}", 0},
    };
    (void)state;
    assert_bundle(files, COUNT_OF(files), 1, "game/main.yaml game/a.yaml");
}

static void a_file_is_known_again_by_a_path_through_the_working_folder(void **state)
{
    static const iron_source files[] = {
        {"main.yaml", "{ironstep: 1, include: [a.yaml, ../game/a.yaml]}", 0},
        {"a.yaml", "effects: {a: {}}", 0},
        {"../game/a.yaml", "effects: {a: {}}", 0},
    };
    (void)state;
    assert_bundle(files, COUNT_OF(files), 1, "_/main.yaml _/a.yaml game/a.yaml");
}

static void equal_files_in_two_folders_are_two_files(void **state)
{
    static const iron_source files[] = {
        {"main.yaml", "{ironstep: 1, include: [mage/all.yaml, thief/all.yaml]}", 0},
        {"mage/all.yaml", "include: effects.yaml", 0},
        {"thief/all.yaml", "include: effects.yaml", 0},
        {"mage/effects.yaml", "effects: {burn: {}}", 0},
        {"thief/effects.yaml", "effects: {bleed: {}}", 0},
    };
    (void)state;
    assert_bundle(files, COUNT_OF(files), 2,
                  "main.yaml mage/all.yaml mage/effects.yaml thief/all.yaml thief/effects.yaml");
}

static void includes_come_first_and_the_including_file_has_the_last_word(void **state)
{
    static const iron_source files[] = {
        {"main.yaml", "{ironstep: 1, name: ours, input: {buttons: dash}, include: a.yaml, tick_rate: 30}", 0},
        {"a.yaml", "{name: theirs, tick_rate: 20, input: {buttons: attack}}", 0},
    };
    rig_load loaded = rig_load_files(files, COUNT_OF(files));
    (void)state;
    assert_string_equal(iron_rules_describe(loaded.rules)->name, "ours");
    assert_int_equal(iron_rules_describe(loaded.rules)->tick_rate, 30);
    assert_int_equal(iron_rules_definition(loaded.rules, IRON_KIND_BUTTON, 0), iron_name_of("attack"));
    assert_int_equal(iron_rules_definition(loaded.rules, IRON_KIND_BUTTON, 1), iron_name_of("dash"));
    rig_unload(&loaded);
}

static void errors_name_the_file_that_has_them(void **state)
{
    static const iron_source files[] = {
        {"game/main.yaml", "ironstep: 1\ninclude: a.yaml\neffects:\n  burn: {}\n", 0},
        {"game/a.yaml", "effects:\n  burn: {}\n  chill: {period: 1s}\n", 0},
    };
    rig_load loaded = rig_load_files(files, COUNT_OF(files));
    (void)state;
    rig_assert_said(&loaded, "game/main.yaml:4:3: the effect 'burn' is defined twice; the first is at game/a.yaml:2");
    rig_assert_said(&loaded, "game/a.yaml:3:11: 'period' needs");
    rig_unload(&loaded);
    rig_assert_refused("ironstep: 1\ninclude: gone.yaml\n", "main.yaml:2:10: cannot include 'gone.yaml': no such file");
    rig_assert_refused("ironstep: 1\ninclude: /a.yaml\n", "relative to this file");
}

static const char GAME[] = "ironstep: 1\n"
                           "tags: [hot]\n"
                           "attributes: {health: {default: 10}, mana: {}}\n"
                           "effects:\n"
                           "  burn: {tags: [hot], modifiers: [{attribute: health, add: -2 * level}]}\n"
                           "  rest: {}\n"
                           "abilities: {cast: {on_start: [{apply: burn}, {apply: rest}]}, wait: {}}\n";

static void identity_ignores_comments_layout_display_and_which_file_has_what(void **state)
{
    static const iron_source files[] = {
        {"main.yaml",
         "# A game\n"
         "abilities:\n"
         "  wait: {display: {name: Wait}}\n"
         "  cast:\n"
         "    on_start:\n"
         "      - apply: burn # first\n"
         "      - apply: 'rest'\n"
         "attributes: {mana: {display: {icon: drop.png}}}\n"
         "effects: {burn: {modifiers: {add: \"-2*level\", attribute: health}, tags: hot}}\n"
         "include: a.yaml\n"
         "ironstep: 1\n",
         0},
        {"a.yaml", "{tags: hot, attributes: {health: {default: 10}}, effects: {rest: }}", 0},
    };
    rig_load loaded = rig_load_files(files, COUNT_OF(files));
    (void)state;
    assert_int_equal(iron_rules_describe(loaded.rules)->identity, rig_identity(GAME));
    assert_string_equal(iron_rules_display(loaded.rules, IRON_KIND_ABILITY, iron_name_of("wait"), "name"), "Wait");
    rig_unload(&loaded);
}

static void identity_follows_whatever_can_change_a_match(void **state)
{
    static const char *const edits[][2] = {
        {"-2", "-3"},
        {"add", "multiply"},
        {"tags: [hot], ", ""},
        {"{apply: burn}, {apply: rest}", "{apply: rest}, {apply: burn}"},
        {"health: {default: 10}, mana: {}", "mana: {}, health: {default: 10}"},
        {"rest: {}", "rest: {duration: 1s}"},
        {"\ntags", "\ntick_rate: 30\ntags"},
        {"\ntags", "\nlimits: {units: 5}\ntags"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        const char *at = strstr(GAME, edits[i][0]);
        rig_text text = {NULL, 0, 0};
        rig_add(&text, "%.*s%s%s", (int)(at - GAME), GAME, edits[i][1], at + strlen(edits[i][0]));
        assert_int_not_equal(rig_identity(text.at), rig_identity(GAME));
        rig_clear(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_read_once_however_often_it_is_included),
        cmocka_unit_test(stored_names_never_leave_their_folder),
        cmocka_unit_test(a_path_that_leaves_its_folder_and_comes_back_loads_from_the_bundle),
        cmocka_unit_test(a_file_is_known_again_by_a_path_through_the_working_folder),
        cmocka_unit_test(equal_files_in_two_folders_are_two_files),
        cmocka_unit_test(includes_come_first_and_the_including_file_has_the_last_word),
        cmocka_unit_test(errors_name_the_file_that_has_them),
        cmocka_unit_test(identity_ignores_comments_layout_display_and_which_file_has_what),
        cmocka_unit_test(identity_follows_whatever_can_change_a_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
