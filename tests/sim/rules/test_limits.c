/* Rules at each limit of the loader load, and one past it they are refused by name. */
#include "tests/support/rules_rig.h"

#include <stdio.h>

typedef struct limit_case {
    const char *before, *each, *middle, *closing, *after;
    uint32_t most;
    const char *said;
} limit_case;

static rig_text written(const limit_case *limit, uint32_t count)
{
    rig_text text = {NULL, 0, 0};
    rig_add(&text, "ironstep: 1\n%s", limit->before);
    rig_repeat(&text, limit->each, count);
    rig_add(&text, "%s", limit->middle);
    rig_repeat(&text, limit->closing, count);
    rig_add(&text, "%s\n", limit->after);
    return text;
}

#define LISTED(before, each, after, most, said)                                                                        \
    {                                                                                                                  \
        before, each, "", "", after, most, said                                                                        \
    }

static void each_limit_is_exact(void **state)
{
    static const limit_case cases[] = {
        /* `input` and `input.blocked` are built in. */
        LISTED("tags: [", "t#, ", "]", 4094, "at most 4096 tags"),
        LISTED("attributes: {", "a#: {}, ", "}", 1024, "at most 1024 attributes"),
        LISTED("vars: {", "v#: 0, ", "}", 1024, "at most 1024 variables"),
        LISTED("curves: {", "c#: {0: 0}, ", "}", 16384, "at most 16384 curves"),
        LISTED("abilities: {", "a#: , ", "}", 16384, "at most 16384 abilities"),
        LISTED("input: {buttons: [", "b#, ", "]}", 32, "at most 32 buttons"),
        LISTED("input: {axes: [", "a#, ", "]}", 8, "at most 8 axes"),
        LISTED("init_states: [", "s#, ", "]", 64, "at most 64 init states"),
        LISTED("cause_params: [", "p#, ", "]", 26, "at most 26"),
        LISTED("tags: ", "x", "", 100, "at most 100 bytes"),
        LISTED("effects: {e: {vars: {", "v#: 0, ", "}}}", 64, "at most 64 params"),
        LISTED("effects: {e: {on_apply: {apply: e, params: {", "p#: 0, ", "}}}}", 32, "at most 32 params"),
        LISTED("effects: {e: {on_apply: {let: {", "v#: 0, ", "}}}}", 32, "at most 32 locals"),
        LISTED("abilities: {a: {phases: {", "p#: {}, ", "}}}", 64, "at most 64 phases"),
        LISTED("commands: {c: {do: [], args: {", "a#: number, ", "}}}", 4, "at most 4 arguments"),
        LISTED("procedures: {p: {do: [], args: [", "a#, ", "]}}", 8, "at most 8 arguments"),
        LISTED("relationships: [", "{tag: input}, ", "]", 1024, "at most 1024 rows"),
        LISTED("space: {obstacles: [", "{circle: 1, at: [#, 0]}, ", "]}", 4096, "at most 4096 obstacles"),
        LISTED("attributes: {x: {}}\neffects: {e: {duration: 1s, modifiers: [", "{attribute: x, add: 1, channel: #}, ",
               "]}}", 32, "more than 32 groups or channels"),
        LISTED("attributes: {x: {}}\neffects: {e: {duration: 1s, modifiers: [", "{attribute: x, add: 1, group: g#}, ",
               "]}}", 32, "more than 32 groups or channels"),
        LISTED("effects: {e: {chance: 'min(0", ", #", ")'}}", 7, "from 2 to 8 arguments"),
        LISTED("effects: {e: {chance: level", " + 1", "}}", 128, "more than 128 operators"),
        LISTED("effects: {e: {chance: '1", " ", "'}}", 4095, "at most 4096 bytes"),
        {"effects: {e: {chance: ", "(", "1", ")", "}}", 47, "nested more than 48 deep"},
        {"display: ", "{a: ", "1", "}", "", 63, "nested more than 64 deep"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_text text = written(&cases[i], cases[i].most);
        iron_rules_destroy(rig_rules(text.at));
        rig_clear(&text);
        text = written(&cases[i], cases[i].most + 1);
        rig_assert_refused(text.at, cases[i].said);
        rig_clear(&text);
    }
}

static void assert_refused_with(const limit_case *limit)
{
    rig_text text = written(limit, limit->most);
    rig_assert_refused(text.at, limit->said);
    rig_clear(&text);
}

static void floods_are_cut_short(void **state)
{
    static const limit_case cases[] = {
        LISTED("display: ", "[", "", 1000000, "nested more than 64 deep"),
        LISTED("---\n...\n", "%TAG !a#! x\n", "---", 100000, "%TAG"),
        LISTED("name: ", "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef", "", 1 << 18, "16 MiB"),
        LISTED("", "--- {}\n", "", 10000, "at most 10000 scenarios"),
        LISTED("limits: {units: 1", "0", "}", 8, "from 1 to 10000000"),
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused_with(&cases[i]);
    }
}

static void aliases_cannot_multiply_without_bound(void **state)
{
    rig_text text = {NULL, 0, 0};
    (void)state;
    rig_add(&text, "ironstep: 1\ndisplay:\n  a0: &a0 ");
    rig_repeat(&text, "x", 1000);
    for (int i = 1; i < 30; i++) {
        rig_add(&text, "\n  a%d: &a%d [*a%d, *a%d, *a%d]", i, i, i - 1, i - 1, i - 1);
    }
    rig_assert_refused(text.at, "aliases repeat more than 16 MiB");
    rig_clear(&text);
}

static void after_a_hundred_errors_the_rest_are_not_looked_for(void **state)
{
    static const limit_case flood = LISTED("", "key#: 1\n", "", 5000, "");
    rig_text text = written(&flood, flood.most);
    rig_load loaded = rig_load_text(text.at);
    (void)state;
    assert_int_equal(loaded.result, IRON_ERROR_RULES);
    assert_int_equal(loaded.errors, 101);
    rig_assert_said(&loaded, "too many errors");
    rig_unload(&loaded);
    rig_clear(&text);
}

/* Each file includes the next, or the first includes all. */
static rig_load load_many(uint32_t count, bool nested)
{
    static char names[1100][16];
    static char texts[1100][48];
    static iron_source files[1100];
    rig_text all = {NULL, 0, 0};
    rig_add(&all, "ironstep: 1\ninclude: [");
    rig_repeat(&all, "f#, ", nested ? 2 : count);
    rig_add(&all, "]");
    for (uint32_t i = 0; i < count; i++) {
        snprintf(names[i], sizeof names[i], "f%u", i);
        snprintf(texts[i], sizeof texts[i], "include: f%u", i + 1);
        files[i] = (iron_source){names[i], nested && i + 1 < count ? texts[i] : "{}", 0};
    }
    files[0].text = all.at;
    rig_load loaded = rig_load_files(files, count);
    rig_clear(&all);
    return loaded;
}

static void includes_are_limited_in_depth_and_number(void **state)
{
    rig_load loads[] = {load_many(33, true), load_many(34, true), load_many(1024, false), load_many(1025, false)};
    (void)state;
    assert_string_equal(loads[0].said.at, "");
    rig_assert_said(&loads[1], "nested more than 32 deep");
    assert_string_equal(loads[2].said.at, "");
    rig_assert_said(&loads[3], "at most 1024 files");
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        rig_unload(&loads[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_limit_is_exact),
        cmocka_unit_test(floods_are_cut_short),
        cmocka_unit_test(aliases_cannot_multiply_without_bound),
        cmocka_unit_test(after_a_hundred_errors_the_rest_are_not_looked_for),
        cmocka_unit_test(includes_are_limited_in_depth_and_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
