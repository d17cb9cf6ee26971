/* What the loader says of rules that are wrong, and where. */
#include "tests/support/rules_rig.h"

/* Five lines, so that what a case adds begins on line 6. */
#define PRELUDE                                                                                                        \
    "ironstep: 1\n"                                                                                                    \
    "tags: [state.stunned, 状态.中毒]\n"                                                                           \
    "input: {buttons: [attack]}\n"                                                                                     \
    "attributes: {cap: {}, health: {max: cap}, damage: {meta: immediate}}\n"                                           \
    "units: {dummy: {}}\n"

typedef struct mistake {
    const char *text, *said;
} mistake;

/* One mistake gets one message. */
static void assert_each_is_said(const mistake *cases, size_t count, bool is_error)
{
    for (size_t i = 0; i < count; i++) {
        rig_text text = {NULL, 0, 0};
        rig_add(&text, PRELUDE "%s\n", cases[i].text);
        rig_load loaded = rig_load_text(text.at);
        if (!strstr(loaded.said.at, cases[i].said) || loaded.errors != is_error || loaded.warnings == is_error) {
            fail_msg("%s\nshould give only \"%s\", and gave:\n%s", cases[i].text, cases[i].said, loaded.said.at);
        }
        assert_int_equal(loaded.result, is_error ? IRON_ERROR_RULES : IRON_OK);
        rig_unload(&loaded);
        rig_clear(&text);
    }
}

static void misspelt_names_get_a_place_and_a_suggestion(void **state)
{
    static const mistake cases[] = {
        {"efects: {}", "main.yaml:6:1: unknown key 'efects'; did you mean 'effects'?"},
        {"effects: {e: {Duration: 1s}}", ":6:15: unknown key 'Duration'; did you mean 'duration'?"},
        {"effects: {e: {on-apply: []}}", "did you mean 'on_apply'?"},
        {"effects: {e: {tags: state.stuned}}", ":6:21: unknown tag 'state.stuned'; did you mean 'state.stunned'?"},
        {"effects: {e: {require: state.stuned}}", "did you mean 'state.stunned'?"},
        {"effects: {e: {require: {none: color.red}}}", "unknown tag 'color.red'; declare it under `tags`"},
        {"effects: {e: {modifiers: {attribute: helath, add: 1}}}", ":6:38: unknown attribute 'helath'; did you mean"},
        {"effects: {e: {chance: 1 + self.helth}}", ":6:32: unknown attribute 'helth'; did you mean 'health'?"},
        {"effects: {e: {chance: \"1 + sorce.cap\"}}", ":6:28: unknown name 'sorce'; did you mean 'source'?"},
        {"effects: {e: {chance: \"has(self, 状态.中毒) + flor(1)\"}}", ":6:43: unknown function 'flor'; did you mean"},
        {"effects: {e: {chance: health}}", "as in self.health"},
        {"effects: {poison: {on_apply: {apply: posion}}}", "unknown effect 'posion'; did you mean 'poison'?"},
        {"effects: {e: {on_apply: {aply: e}}}", "unknown action 'aply'; did you mean 'apply'?"},
        {"effects: {e: {on_apply: {apply: e, stack: 2}}}", "unknown key 'stack'; did you mean 'stacks'?"},
        {"abilities: {a: {group: blokcing}}", "did you mean 'blocking'?"},
        {"abilities: {a: {button: atack}}", "unknown button 'atack'; did you mean 'attack'?"},
        {"script: {at: 0, spawn: dumy}", "unknown unit type 'dumy'; did you mean 'dummy'?"},
        {"limits: {work_per_tik: 5}", "did you mean 'work_per_tick'?"},
        {"effects: {e: {require: {zzzzzzzz: 1}}}", "unknown key 'zzzzzzzz'; the keys here are all, any, none\n"},
        {"zzzzzzzz: 1", "unknown key 'zzzzzzzz'\n"},
    };
    (void)state;
    assert_each_is_said(cases, COUNT_OF(cases), true);
}

#define SWORD "items: {sword: {params: {price: 5}}, long.bow: {}}\n"
#define BUY(keys) SWORD "commands: {buy: {args: {what: item, n: number}, " keys "}}"

static void a_name_that_exists_is_never_called_unknown(void **state)
{
    static const mistake cases[] = {
        {BUY("if: sword.price > 1, do: []"), ":7:53: 'sword' cannot stand here, since it is an item"},
        {BUY("if: long.bow, do: []"), "'long.bow' cannot stand here, since it is an item"},
        {BUY("if: self.sword, do: []"), "can ask for carries(self, sword)"},
        {BUY("if: price, do: []"), "it is an item param: a formula can ask for item.price"},
        {BUY("if: what.price, do: []"), "it is an argument that holds the name of an item"},
        {BUY("if: \"carries(self, what)\", do: []"), "a declared item is expected here, and 'what' is an argument"},
        {BUY("if: caused_by(what), do: []"), "it is an argument that holds the name of an item"},
        {BUY("do: {apply: what}"), "a declared effect is expected here, and 'what' is an argument"},
        {BUY("do: {equip: n}"), "'n' is an argument or a local, which holds a number or a unit"},
        {BUY("do: {apply: sword}"), "a declared effect is expected here, and 'sword' is an item"},
        {BUY("do: {call: p}") "\nprocedures: {p: {do: {equip: what}}}", "an argument of the command 'buy'"},
        {"procedures: {p: {args: [hit], do: []}}\neffects: {e: {chance: hit}}", "an argument of the procedure 'p'"},
        {"abilities: {a: {vars: {n: 1}, cost: {cap: n}}}", "this key is evaluated outside the run"},
        {"effects: {e: {vars: {n: 1}, chance: self.n}}", "read by its bare name"},
        {"effects: {e: {chance: attack}}", "it is a button: a formula can ask for pressed(self, attack)"},
    };
    (void)state;
    assert_each_is_said(cases, COUNT_OF(cases), true);
}

static void what_the_format_forbids_is_an_error(void **state)
{
    static const mistake cases[] = {
        {"effects: {e: {duration: 5}}", ":6:25: '5' is a bare number"},
        {"effects: {e: {duration: 2 * 3}}", "bare number"},
        {"abilities: {a: {cooldown: 0.5}}", "bare number"},
        {"abilities: {a: {timeline: {at: 1, end: true}}}", "bare number"},
        {"script: {at: 3, spawn: dummy}", "bare number"},
        {"script: {at: tick, spawn: dummy}", "not a constant"},
        {"script: {at: -1s, spawn: dummy}", "negative"},
        {"script: {spawn: dummy}", "'at' is missing"},
        {"script: {at: 0, spawn: dummy, player: tick}", "not a constant"},
        {"script: {at: 0, spawn: dummy, player: 64}", "from 0 to 63"},
        {"commands: {c: {args: {n: number}, do: []}}\ninputs: {at: 0, player: 0, commands: {command: c, with: {n: 1}}}",
         "`with` is a list of the arguments in their order"},
        {"tick_rate: 0", "from 1 to 10000"},
        {"tick_rate: tick", "not a constant"},
        {"curves: {c: {1: level}}", "not a constant"},
        {"curves: {c: {1: 1, 1.0: 2}}", "two points"},
        {"curves: {c: {}}", "at least one point"},
        {"effects: {e: {duration: 1s, modifiers: {attribute: cap, add: 1, channel: level}}}", "not a constant"},
        {"effects: {e: {period: 1s}}", ":6:15: 'period' needs a `duration`"},
        {"effects: {e: {grants: {}}}", "'grants' needs a `duration`"},
        {"effects: {e: {stacking: {}}}", "'stacking' needs a `duration`"},
        {"effects: {e: {ongoing: state}}", "'ongoing' needs a `duration`"},
        {"effects: {e: {immune_to: state}}", "'immune_to' needs a `duration`"},
        {"effects: {e: {on_expire: []}}", "'on_expire' needs a `duration`"},
        {"effects: {e: {on_remove: []}}", "'on_remove' needs a `duration`"},
        {"effects: {e: {on_end: []}}", "'on_end' needs a `duration`"},
        {"effects: {e: {duration: 1s, modifiers: {attribute: damage, add: 1}}}", "meta attribute"},
        {"effects: {e: {duration: 1s, modifiers: {attribute: cap, add: \"random(1, 2)\"}}}", "random cannot"},
        {"effects: {e: {duration: 1s, modifiers: {attribute: cap, add: 1, if: \"random(1, 2)\"}}}", "random cannot"},
        {"effects: {e: {duration: 1s, ongoing: \"random(0, 1) < 0.5\"}}", "random cannot"},
        {"abilities: {a: {on_start: {change: cap, add: snapshot(self.cap)}}}", "only inside an effect"},
        {"effects: {e: {modifiers: {attribute: cap}}}", "an operation is expected"},
        {"effects: {e: {modifiers: {attribute: cap, add: 1, multiply: 2}}}", "only one operation"},
        {"effects: {e: {on_apply: {apply: e, add_tag: state}}}", "one verb"},
        {"effects: {e: {on_apply: {if: 1}}}", "an action is expected"},
        {"effects: {e: {on_apply: {commit: true}}}", "only inside a running ability"},
        {"script: {at: 0, end: true}", "only inside a running ability"},
        {"effects: {e: {}, e: {}}", ":6:18: 'e' is written twice here; the first is on line 6"},
        {"effects: {e: {execute_on_apply: yes}}", "true or false"},
        {"effects: {2fast: {}}", "cannot be a name"},
        {"expect: {at: infinite, that: 1}", "at most to tick 10000000"},
        {"effects: {e: {chance: state.stunned}}", "has(self, state.stunned)"},
        {"items: {i: {params: {power: 1}, level: item.power + item.powre}}", "did you mean 'power'?"},
        {"effects: [e]", "a map of keys is expected"},
        {"space: {bounds: [20, 14]}", "such as {key: value}; the keys here are length, width, at"},
        {"abilities: {a: {on_start: {spawn: dummy, as: pet}, on_end: {destroy: pet}}}", "unknown name 'pet'"},
    };
    (void)state;
    assert_each_is_said(cases, COUNT_OF(cases), true);
}

static void a_wrong_formula_is_explained(void **state)
{
    static const mistake cases[] = {
        {"effects: {e: {chance: 1 < 2 < 3}}", ":6:29: comparisons cannot be chained"},
        {"effects: {e: {chance: level = 1}}", "write =="},
        {"effects: {e: {chance: level && 1}}", "write `and`"},
        {"effects: {e: {chance: !level }}", "write `not`"},
        {"effects: {e: {chance: 2 ^ 3}}", "pow(a, b)"},
        {"effects: {e: {chance: 50%}}", "written 0.5"},
        {"effects: {e: {chance: (1 + 2}}", "ends where ')' is expected"},
        {"effects: {e: {chance: min(1)}}", "min takes from 2"},
        {"effects: {e: {chance: min(1; 2)}}", "separated by commas"},
        {"effects: {e: {chance: 1.2.3}}", "not a number"},
        {"effects: {e: {chance: 99999999999999}}", "too large"},
        {"effects: {e: {chance: base(level)}}", "base takes an attribute"},
        {"effects: {e: {chance: level.cap}}", "not a unit"},
        {"effects: {e: {chance: self == team(0)}}", ":6:23: 'self' is a unit, and 'team(0)' the number of a team"},
        {"effects: {e: {chance: player != source}}", "did you mean source.player?"},
        {"effects: {e: {chance: }}", "a number or a formula is expected"},
        {"effects: {e: {chance: [1, 2]}}", "not a list"},
        {"effects: {e: {duration: 2sec}}", "a time ends in s, ms or t"},
        {"effects: {e: {duration: 2 s}}", "no space before its unit"},
        {"effects: {e: {chance: \"1 +\\n\\e\"}}", "' ' stands where a value is expected"},
    };
    (void)state;
    assert_each_is_said(cases, COUNT_OF(cases), true);
}

static void traps_are_warned_of_and_still_load(void **state)
{
    static const mistake cases[] = {
        {"effects: {e: {duration: 1s, modifiers: {attribute: health, add: 5}}}", ":6:40: a held modifier on the pool"},
        {"effects: {e: {duration: 1s, stacking: {}, modifiers: {attribute: cap, add: 2 * stacks}}}", "`stacks`"},
        {"effects: {e: {duration: 1s, on_execute: {add_tag: state}}}", "never runs"},
        {"effects: {e: {display: {text: Hits hard, then stuns}}}", "quote text that has a comma"},
    };
    (void)state;
    assert_each_is_said(cases, COUNT_OF(cases), false);
}

static void what_only_looks_like_a_trap_is_not_warned_of(void **state)
{
    rig_load loaded =
        rig_load_text(PRELUDE "effects:\n"
                              "  heal: {duration: 1s, period: 1s, modifiers: {attribute: health, add: 5}}\n"
                              "  roll: {modifiers: {attribute: damage, add: \"random(1, 2)\"}}\n"
                              "  own: {duration: 0, scale_with_stacks: false, modifiers: {attribute: cap, "
                              "add: stacks}}\n");
    (void)state;
    assert_string_equal(loaded.said.at, "");
    rig_unload(&loaded);
}

static void every_error_is_reported_and_the_first_is_returned(void **state)
{
    rig_load loaded = rig_load_text(PRELUDE "effects:\n"
                                            "  burn: {duration: 3}\n"
                                            "  chill: {tags: [cold], chance: 1 +}\n"
                                            "abilities:\n"
                                            "  cast: {on_start: [{apply: brun}, {apply: chill}]}\n");
    (void)state;
    assert_int_equal(loaded.errors, 4);
    rig_assert_said(&loaded, "main.yaml:8:18: unknown tag 'cold'");
    rig_assert_said(&loaded, "main.yaml:8:36: ");
    rig_assert_said(&loaded, "main.yaml:10:29: unknown effect 'brun'");
    assert_memory_equal(loaded.error.message, "main.yaml:7:20: '3' is a bare", strlen("main.yaml:7:20: '3' is a bare"));
    rig_unload(&loaded);
}

static void a_file_that_is_not_rules_says_what_is_missing(void **state)
{
    (void)state;
    rig_assert_refused("", "main.yaml:1:1: the file is empty");
    rig_assert_refused("# Nothing yet\n---\n", "the file is empty");
    rig_assert_refused("{ironstep: 1, attributes: {cooldown: }, abilities: {bonus: {cooldown: 1s}}, "
                       "units: {u: {attributes: {cooldown: 1}}}}",
                       "both be called 'cooldown.bonus'");
    rig_assert_refused("name: game\n", "the key 'ironstep' is missing");
    rig_assert_refused("- ironstep: 1\n", "rules are a map");
    rig_assert_refused("ironstep: 1\neffects: {e: {}\n", "that begins on line 2");
    rig_assert_refused("ironstep: 1\n---\nironstep: 1\n", "main.yaml:3:1: a file of rules holds one document");
    rig_assert_refused("ironstep: 1\n---\nironstep: 1\nexpect: {at: 0, that: nonsense}\n", "main.yaml:4:23: unknown");
}

static void a_newer_revision_is_unsupported_and_nothing_else_is_judged(void **state)
{
    rig_load loaded = rig_load_text("ironstep: 3\nteleporters: {}\n");
    (void)state;
    assert_int_equal(loaded.result, IRON_ERROR_UNSUPPORTED);
    assert_int_equal(loaded.errors, 1);
    rig_unload(&loaded);
}

static void a_long_message_is_cut_between_characters(void **state)
{
    (void)state;
    for (uint32_t shift = 0; shift < 3; shift++) {
        rig_text text = {NULL, 0, 0};
        rig_add(&text, "ironstep: 1\n");
        rig_repeat(&text, "x", shift);
        rig_repeat(&text, "火", 300);
        rig_add(&text, ": 1\n");
        rig_load loaded = rig_load_text(text.at);
        assert_string_equal(loaded.said.at + loaded.said.size - strlen("火\n"), "火\n");
        rig_unload(&loaded);
        rig_clear(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(misspelt_names_get_a_place_and_a_suggestion),
        cmocka_unit_test(a_name_that_exists_is_never_called_unknown),
        cmocka_unit_test(what_the_format_forbids_is_an_error),
        cmocka_unit_test(a_wrong_formula_is_explained),
        cmocka_unit_test(traps_are_warned_of_and_still_load),
        cmocka_unit_test(what_only_looks_like_a_trap_is_not_warned_of),
        cmocka_unit_test(every_error_is_reported_and_the_first_is_returned),
        cmocka_unit_test(a_file_that_is_not_rules_says_what_is_missing),
        cmocka_unit_test(a_newer_revision_is_unsupported_and_nothing_else_is_judged),
        cmocka_unit_test(a_long_message_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
