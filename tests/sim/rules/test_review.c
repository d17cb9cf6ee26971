/* Warnings of rules that load but are easily misread, and silence for their harmless twins. */
#include "tests/support/rules_rig.h"

/* Four lines, so that what a case adds begins on line 5. */
#define PRELUDE                                                                                                        \
    "ironstep: 1\n"                                                                                                    \
    "tags: [hit.hard, heal]\n"                                                                                         \
    "attributes: {gold: {}, mana: {}}\n"                                                                               \
    "areas: {halo: {circle: 1, attached: true}, pool: {circle: 1}}\n"

/* `said` is NULL where there must be no warning. */
typedef struct trap {
    const char *text, *said;
} trap;

static void assert_warnings(const trap *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        rig_text text = {NULL, 0, 0};
        rig_add(&text, PRELUDE "%s\n", cases[i].text);
        rig_load loaded = rig_load_text(text.at);
        const char *said = cases[i].said;
        if (loaded.result != IRON_OK || loaded.warnings != (said != NULL) || (said && !strstr(loaded.said.at, said))) {
            fail_msg("%s\nshould give only \"%s\", and gave:\n%s", cases[i].text, said ? said : "", loaded.said.at);
        }
        rig_unload(&loaded);
        rig_clear(&text);
    }
}

#define CHANCE(formula) "effects: {e: {chance: " formula "}}"

static void a_percentage_that_is_a_remainder(void **state)
{
    static const trap cases[] = {
        {CHANCE("level * 20% + 5"), ":5:33: this % is a remainder in revision 1, and not a percentage"},
        {CHANCE("20%-5"), "remainder"},
        {CHANCE("'20% level'"), ":5:26: "},
        {CHANCE("20% (1 + 2)"), "remainder"},
        {CHANCE("20 % + 5"), "does not touch its number"},
        {"curves: {c: {20% + 5: 1}}", "remainder"},
        {"effects: {a: &a {chance: 20% + 5}, b: *a, c: *a}", "remainder"},
        {CHANCE("20 % 3 + 20%3 + 20%level + 20%(3) + level% 3 + 20 % -3"), NULL},
        {"effects: {e: {display: {text: 20% + 5}}}", NULL},
    };
    (void)state;
    assert_warnings(cases, COUNT_OF(cases));
}

#define DO(actions) "procedures: {p: {do: [" actions "]}}"

static void a_merge_whose_order_can_change_a_result(void **state)
{
    static const trap cases[] = {
        {DO("{let: {a: 1}}, {let: {<<: {a: 2}, b: 10 * a}}"), ":5:45: revision 1 puts the pairs of this `<<` last"},
        {DO("{let: {<<: {a: b}, b: 1}}"), "`<<`"},
        {DO("{let: {a: 1}}, {let: {<<: {<<: {a: 2}, b: a}}}"), "`<<`"},
        {DO("{cue: heal, params: {<<: {a: 'random(0, 1)'}, b: 'random(0, 1)'}}"), "`<<`"},
        {"abilities: {a: {cost: {<<: {gold: 1}, mana: 1}}}", "`<<`"},
        {"units: {u: {on_event: {<<: {hit: []}, hit.hard: []}}}", "`<<`"},
        {DO("{let: {a: 1}}, {let: {b: 10 * a, <<: {a: 2}}}"), NULL},
        {DO("{let: {<<: {a: 2}, a: 3, b: a}}"), NULL},
        {DO("{let: {<<: {gold: 2}, b: self.gold}}"), NULL},
        {DO("{cue: heal, params: {<<: {a: 1}, b: 'random(0, 1)'}}"), NULL},
        {"units: {u: {on_event: {<<: {hit: []}, heal: []}}}", NULL},
        {"effects: {a: &a {duration: 1s, period: 1s}, b: {<<: *a, chance: 1}}", NULL},
    };
    (void)state;
    assert_warnings(cases, COUNT_OF(cases));
}

#define PLAIN_SWORD "items: {sword: {params: {price: 5}}}\n"
#define SWORD "items: {sword: {params: {price: 5}, ability: slash}}\n"
#define SLASH(actions) SWORD "abilities: {slash: {on_start: " actions "}}\n"
#define PAY "{change: gold, add: item.price}"

static void an_items_param_where_there_is_no_item(void **state)
{
    static const char SAID[] = "a param of `item` always reads 0";
    static const trap cases[] = {
        {PLAIN_SWORD "commands: {buy: {args: {what: item}, if: self.gold > item.price, do: []}}", ":6:42: "},
        {SLASH("[]") "commands: {buy: {do: " PAY "}}", SAID},
        {SLASH("[]") "script: {at: 0, do: " PAY "}", SAID},
        {SLASH("[]") "players: {on_join: " PAY "}", SAID},
        {SLASH("[]") "units: {u: {move: {speed: item.price}}}", SAID},
        {SLASH("[]") "commands: {buy: {do: {call: p}}}\n" DO(PAY), SAID},
        {SWORD "abilities: {slash: {}, punch: {on_start: " PAY "}}", SAID},
        {SWORD "abilities: {slash: {}, punch: {on_start: {apply: e}}}\n" CHANCE("item.price"), SAID},
        {PLAIN_SWORD "units: {u: {on_destroy: " PAY "}}", SAID},
        {"items: {sword: {params: {price: 5}, level: item.price, effects: e}}\n" CHANCE("item.price"), NULL},
        {SLASH(PAY), NULL},
        {SLASH("{call: p}") "commands: {buy: {do: {call: p}}}\n" DO(PAY), NULL},
        {SLASH("{launch: b}") "projectiles: {b: {speed: 1, range: 1, on_hit: {apply: e}}}\n"
                              "script: {at: 0, apply: e}\n" CHANCE("item.price"),
         NULL},
        {SLASH("[]") "units: {u: {on_destroy: " PAY "}}", NULL},
        {SLASH("[]") "script: {at: 0, apply: e}\neffects: {e: {duration: 1s, intercept: {incoming: gold, do: " PAY
                     "}}}",
         NULL},
        {SWORD "abilities: {slash: {}, b: {on_start: " PAY "}}\neffects: {e: {duration: 1s, replaces: {slash: b}}}",
         NULL},
        {PLAIN_SWORD "commands: {c: {args: {item: unit}, if: item.gold, do: []}}", NULL},
    };
    (void)state;
    assert_warnings(cases, COUNT_OF(cases));
}

static void a_place_that_an_attached_area_ignores(void **state)
{
    static const trap cases[] = {
        {DO("{area: halo, position: {ahead: 2}}"), ":5:23: this area is `attached`, so revision 1 ignores"},
        {DO("{area: halo, angle: 90}"), "attached"},
        {DO("{area: halo, toward: target}"), "attached"},
        {DO("{area: halo, away_from: target}"), "attached"},
        {DO("{area: halo}, {area: pool, position: [1, 2], angle: 90}"), NULL},
        {"display: {area: halo, angle: 3}", NULL},
    };
    (void)state;
    assert_warnings(cases, COUNT_OF(cases));
}

static void free_text_that_yaml_cuts_otherwise(void **state)
{
    static const trap cases[] = {
        {"effects:\n  e:\n    display:\n      名字: 火\n      color: #ff0000", ":9:13: '#' begins a comment"},
        {"display:\r\n  颜色: #F00\r\n", ":6:6: '#' begins a comment, so YAML reads this value as empty"},
        {"display:\n  colors:\n  - #ff000080", "empty"},
        {"display: {\n  \"color\": #ff0000\n  }", "empty"},
        {"display:\n  border: 1px #ff0000", "ending before it"},
        {"name: #1 game", "empty"},
        {"display: {name:fire}", "a colon needs a space"},
        {"display: {name：火}", "full-width colon"},
        {"display:\n  \u3000name: 火", "full-width space"},
        {"display:\n  color: '#ff0000' #f00\n  text: 效果：灼烧，两秒 #注释\n  icon: # none yet\n  more: #更多\n    a: "
         "1",
         NULL},
        {"effects:\n  burn: #燃烧", NULL},
    };
    (void)state;
    assert_warnings(cases, COUNT_OF(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_percentage_that_is_a_remainder),
        cmocka_unit_test(a_merge_whose_order_can_change_a_result),
        cmocka_unit_test(an_items_param_where_there_is_no_item),
        cmocka_unit_test(a_place_that_an_attached_area_ignores),
        cmocka_unit_test(free_text_that_yaml_cuts_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
