/* What makes a scenario pass, fail or not load. */
#include "tests/support/rules_rig.h"

#define ROCK "ironstep: 1\nattributes: {x: }\nunits: {rock: {attributes: {x: 3}}}\n"

typedef struct trial {
    const char *text;
    rig_text said;
} trial;

static iron_result read_text(void *user, const char *name, const char **text, size_t *size, iron_error *error)
{
    (void)name;
    (void)error;
    *text = ((const trial *)user)->text;
    *size = strlen(*text);
    return IRON_OK;
}

static void failed(void *user, const char *scenario, const iron_scenario_failure *failure)
{
    (void)scenario;
    rig_add(&((trial *)user)->said, "line %u, tick %d: %s; ", failure->line, (int)failure->tick, failure->values);
}

static void finished(void *user, const iron_scenario_report *report)
{
    const char *verdict = report->result == IRON_ERROR_DIVERGED ? "failed" : "did not load";
    rig_add(&((trial *)user)->said, "%s.", report->result == IRON_OK ? "passed" : verdict);
}

static void assert_outcome(const char *text, iron_result result, const char *said)
{
    trial run = {text, {NULL, 0, 0}};
    iron_rules_options rules;
    iron_scenario_options options;
    iron_rules_options_init(&rules, sizeof rules);
    iron_scenario_options_init(&options, sizeof options);
    rules.read = read_text;
    rules.user = options.user = &run;
    options.rules = &rules;
    options.failed = failed;
    options.finished = finished;
    assert_int_equal(iron_scenarios_run("main.yaml", &options, NULL), result);
    assert_string_equal(run.said.at, said);
    rig_clear(&run.said);
}

static void a_failure_shows_its_place_its_tick_and_what_was_read(void **state)
{
    (void)state;
    assert_outcome(ROCK "script: {at: 0, spawn: rock, as: a}\nexpect: {at: 2t, that: [a.x == 3, a.x + 1 == 3]}",
                   IRON_ERROR_DIVERGED, "line 5, tick 2: a.x = 3; failed.");
}

static void a_unit_not_yet_spawned_fails_and_one_that_is_gone_reads_zero(void **state)
{
    (void)state;
    assert_outcome(ROCK "script: [{at: 1t, spawn: rock, as: a}, {at: 2t, destroy: a}]\n"
                        "expect: [{at: 0, that: a.x == 0}, {at: 2t, that: a.x == 0}]",
                   IRON_ERROR_DIVERGED, "line 5, tick 0: a has not been spawned yet; failed.");
}

static void a_scenario_that_expects_nothing_is_an_error(void **state)
{
    (void)state;
    assert_outcome(ROCK, IRON_ERROR_RULES, "did not load.");
    assert_outcome(ROCK "expect: []", IRON_ERROR_RULES, "did not load.");
    assert_outcome(ROCK "expect: {at: 0, that: []}", IRON_ERROR_RULES, "did not load.");
}

static void each_scenario_stands_alone(void **state)
{
    (void)state;
    assert_outcome(ROCK "tick_rate: 10\nexpect: {at: 0, that: 1s == 10}\n"
                        "---\nironstep: 1\nscript: {at: 0, spawn: rock}\nexpect: {at: 0, that: 1}\n"
                        "---\n" ROCK "expect: {at: 0, that: 1s == 60}\n",
                   IRON_ERROR_RULES, "passed.did not load.passed.");
}

static void a_scenario_with_a_cut_value_or_a_repeated_key_does_not_run(void **state)
{
    (void)state;
    assert_outcome(ROCK "script: {at: 0, spawn: rock, attributes: {x: min(1, 2)}}\nexpect: {at: 0, that: 1}\n"
                        "---\n" ROCK "expect: {at: 0, that: [1 == 1,5]}\n"
                        "---\n" ROCK "expect: {at: 0, that: 1, that: 0}\n"
                        "---\n" ROCK "expect: {at: 0, that: 1}\n",
                   IRON_ERROR_RULES, "did not load.did not load.did not load.passed.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_shows_its_place_its_tick_and_what_was_read),
        cmocka_unit_test(a_unit_not_yet_spawned_fails_and_one_that_is_gone_reads_zero),
        cmocka_unit_test(a_scenario_that_expects_nothing_is_an_error),
        cmocka_unit_test(a_scenario_with_a_cut_value_or_a_repeated_key_does_not_run),
        cmocka_unit_test(each_scenario_stands_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
