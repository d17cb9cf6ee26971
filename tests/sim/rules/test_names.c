/* What the loader says of constants, named formulas, names and lists that are misused. */
#include "tests/support/rules_rig.h"

#define GAME                                                                                                           \
    "ironstep: 2\n"                                                                                                    \
    "vars: {count: 0, wish: item, path: list, queue: list of unit_type}\n"                                             \
    "items: {sword: {params: {price: 3}}, torch: {params: {price: 1}}}\n"                                              \
    "abilities: {torch: {params: {price: 2}}}\n"                                                                       \
    "units: {tank: {}}\n"
#define DOING(action) GAME "procedures: {p: {do: " action "}}\n"

static void a_circle_is_named_even_if_nothing_uses_it(void **state)
{
    (void)state;
    rig_assert_refused("ironstep: 2\nconstants: {a: b + 1, b: c, c: a}", "a -> b -> c -> a");
    rig_assert_refused("ironstep: 2\nformulas: {f: g + 1, g: f}", "f -> g -> f");
    rig_assert_refused("ironstep: 2\nconstants: {a: f}\nformulas: {f: a}", "a -> f -> a");
    rig_assert_refused("ironstep: 2\nconstants: {a: x.p}\nitems: {x: {params: {p: a}}}", "a -> x.p -> a");
}

static void formulas_that_double_are_refused_before_they_grow(void **state)
{
    rig_text text = {NULL, 0, 0};
    (void)state;
    rig_add(&text, "ironstep: 2\nprocedures: {p: {do: {let: {x: f28}}}}\nformulas:\n  f0: tick\n");
    for (int i = 1; i <= 28; i++) {
        rig_add(&text, "  f%d: f%d + f%d\n", i, i - 1, i - 1);
    }
    rig_assert_refused(text.at, "written out, this formula would have more than");
    rig_clear(&text);
}

static void a_constant_must_be_one_and_keeps_its_unit(void **state)
{
    (void)state;
    rig_assert_refused("ironstep: 2\nconstants: {a: tick}", "is not a constant");
    rig_assert_refused("ironstep: 2\nconstants: {a: 2}\neffects: {e: {duration: a}}", "a time needs its unit");
    rig_assert_refused("ironstep: 2\nconstants: {a: [1, 2], b: a + 1}", "'a' is a point");
    rig_assert_refused("ironstep: 1\nconstants: {a: 2}", "needs `ironstep: 2`");
}

static void an_error_in_a_named_formula_gives_both_places(void **state)
{
    rig_load loaded = rig_load_text("ironstep: 2\nformulas: {f: stage}\nprocedures: {p: {do: {let: {x: f}}}}");
    (void)state;
    rig_assert_said(&loaded, "main.yaml:2:15: 'stage' can be read only inside");
    rig_assert_said(&loaded, "main.yaml:3:32: the formula 'f' cannot be read here");
    rig_unload(&loaded);
}

static void a_param_that_nothing_has_is_called_a_param(void **state)
{
    (void)state;
    rig_assert_refused(GAME "procedures: {p: {args: what, do: {let: {x: what.weight}}}}",
                       "unknown attribute, variable or param 'weight'");
    rig_assert_refused(GAME "procedures: {p: {args: what, do: {let: {x: what.prise}}}}", "did you mean 'price'?");
    rig_assert_refused(DOING("{let: {x: self.type.price}}"),
                       "no unit type has the param 'price'; at least one must have it under `params`");
}

static void passing_a_holder_is_warned_of(void **state)
{
    rig_load loaded = rig_load_text(GAME "procedures: {p: {args: [a, b], do: []}, q: {do: {call: p, with: [player(1), "
                                         "team(tick)]}}}");
    (void)state;
    rig_assert_said(&loaded, "only the player's number");
    rig_assert_said(&loaded, "only the team's number");
    rig_unload(&loaded);
}

static void a_name_has_no_arithmetic(void **state)
{
    (void)state;
    rig_assert_refused(DOING("{let: {x: sword + 1}}"), "'sword' is a name, and has no arithmetic");
    rig_assert_refused(DOING("{let: {x: -self.type}}"), "has no arithmetic");
    rig_assert_refused(DOING("{let: {x: sword < sword}}"), "has no arithmetic");
    rig_assert_refused(DOING("{let: {x: abs(self.wish)}}"), "has no arithmetic");
    rig_assert_refused(DOING("{let: {x: \"self.path[sword]\"}}"), "has no arithmetic");
    rig_assert_refused(DOING("{set: self.wish, add: 1}"), "has no arithmetic");
    rig_assert_refused(DOING("{set_level: sword}"), "'sword' is a name, and a number is expected");
}

static void a_name_goes_only_where_its_kind_does(void **state)
{
    (void)state;
    rig_assert_refused(DOING("{set: self.count, to: sword}"), "declare it as `item`");
    rig_assert_refused(DOING("{set: self.wish, to: tank}"), "'tank' is not the name of an item");
    rig_assert_refused(DOING("{append: self.path, with: tank}"), "`list of unit_type`");
    rig_assert_refused(DOING("{append: self.queue, with: 3}"), "'3' is not the name of a unit type");
    rig_assert_refused(DOING("{spawn: self.wish}"), "'self.wish' is not the name of a unit type");
    rig_assert_refused(DOING("{let: {x: self.type == sword}}"), "never is");
    rig_assert_refused(DOING("{pop: self.count}"), "'self.count' is not a list");
    rig_assert_refused("ironstep: 2\nvars: {x: list of swords}", "is no kind of list");
}

static void a_param_of_two_kinds_shows_the_qualified_form(void **state)
{
    (void)state;
    rig_assert_refused(DOING("{let: {x: torch.price}}"), "write ability(torch) or item(torch)");
    rig_assert_refused(DOING("{let: {x: sword.prize}}"), "did you mean 'price'?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circle_is_named_even_if_nothing_uses_it),
        cmocka_unit_test(formulas_that_double_are_refused_before_they_grow),
        cmocka_unit_test(a_constant_must_be_one_and_keeps_its_unit),
        cmocka_unit_test(an_error_in_a_named_formula_gives_both_places),
        cmocka_unit_test(a_param_that_nothing_has_is_called_a_param),
        cmocka_unit_test(passing_a_holder_is_warned_of),
        cmocka_unit_test(a_name_has_no_arithmetic),
        cmocka_unit_test(a_name_goes_only_where_its_kind_does),
        cmocka_unit_test(a_param_of_two_kinds_shows_the_qualified_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
