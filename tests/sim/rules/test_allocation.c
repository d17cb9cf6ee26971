/* Whichever allocation fails, the result is IRON_ERROR_MEMORY, no blame falls on the rules, and nothing leaks.
 * Under AddressSanitizer each thing that is loaded is an allocation of its own. */
#include "tests/support/random_game.h"

#include <stdlib.h>

static const char SCENARIOS[] = "ironstep: 1\n"
                                "include: ../common/units.yaml\n"
                                "\t\n"
                                "effects: {a: &long {duration: 1s, display: {ranks: [1, 2]}}, b: {<<: *long}}\n"
                                "commands: {wave: {args: {n: number}, do: []}}\n"
                                "inputs: {at: 0, player: 0, commands: {command: wave, with: 1}}\n"
                                "expect: {at: 1t, that: a.x == 1}\n"
                                "---\n"
                                "ironstep: 1\n"
                                "include: ../common/units.yaml\n"
                                "expect: {at: 0, events: {kind: spawned, name: dummy}}\n";
static const char UNITS[] =
    "attributes: {x: {default: 1}}\n"
    "units: {dummy: {attributes: {x: default}}}\n"
    "script: {at: 0, spawn: dummy, as: a}\n"
    "limits: {units: 4, effects: 4, grants: 4, runs: 4, volumes: 4, cues: 4, entries: 4, ties: 4}\n";

static iron_result read_file(void *user, const char *name, const char **text, size_t *size, iron_error *error)
{
    (void)error;
    *text = strcmp(name, "main.yaml") == 0 ? user : UNITS;
    *size = strlen(*text);
    return IRON_OK;
}

static void refuse_errors(void *user, const iron_diagnostic *diagnostic)
{
    (void)user;
    if (diagnostic->is_error && !strstr(diagnostic->message, "memory")) {
        fail_msg("%s:%u: %s", diagnostic->file, diagnostic->line, diagnostic->message);
    }
}

static iron_rules_options options_for(const char *text, rig_heap *heap)
{
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.allocator = rig_allocator(heap);
    options.read = read_file;
    options.report = refuse_errors;
    options.user = (void *)text;
    return options;
}

typedef iron_result attempt(const void *given, rig_heap *heap, iron_error *error);

/* Of thousands, only some hundreds are tried, unless EVERY_ALLOCATION is set. */
static void fail_each_allocation(attempt *run, const void *given)
{
    rig_heap whole = {0};
    assert_int_equal(run(given, &whole, NULL), IRON_OK);
    assert_int_equal(whole.live, 0);
    assert_true(whole.asked > 0);
    uint32_t step = whole.asked < 2000 || getenv("EVERY_ALLOCATION") ? 1 : whole.asked / 200;
    for (uint32_t refused = 1; refused <= whole.asked; refused += step) {
        rig_heap heap = {.refuse = refused};
        iron_error error = {IRON_OK, ""};
        assert_int_equal(run(given, &heap, &error), IRON_ERROR_MEMORY);
        assert_non_null(strstr(error.message, "memory"));
        assert_int_equal(heap.live, 0);
    }
}

static iron_result load(const void *text, rig_heap *heap, iron_error *error)
{
    iron_rules_options options = options_for(text, heap);
    iron_rules *rules = NULL;
    iron_result result = iron_rules_load("main.yaml", &options, &rules, error);
    assert_true((rules != NULL) == (result == IRON_OK));
    iron_rules_destroy(rules);
    return result;
}

static void loading_rules(void **state)
{
    rig_text text = random_game_text(1, false);
    (void)state;
    fail_each_allocation(load, SCENARIOS);
    fail_each_allocation(load, text.at);
    rig_clear(&text);
}

static iron_result load_file(const void *path, rig_heap *heap, iron_error *error)
{
    iron_rules_options options = options_for(NULL, heap);
    iron_rules *rules = NULL;
    options.read = NULL;
    iron_result result = iron_rules_load_file(path, &options, &rules, error);
    iron_rules_destroy(rules);
    return result;
}

static void loading_files(void **state)
{
    (void)state;
    fail_each_allocation(load_file, "tests/scenarios/manual/prelude.yaml");
}

static iron_result run_scenarios(const void *text, rig_heap *heap, iron_error *error)
{
    iron_rules_options rules = options_for(text, heap);
    iron_scenario_options options;
    iron_scenario_options_init(&options, sizeof options);
    options.rules = &rules;
    return iron_scenarios_run("main.yaml", &options, error);
}

static void running_scenarios(void **state)
{
    (void)state;
    fail_each_allocation(run_scenarios, SCENARIOS);
}

static iron_result create_world(const void *rules, rig_heap *heap, iron_error *error)
{
    iron_world_options options;
    iron_world *world = NULL;
    iron_world_options_init(&options, sizeof options);
    options.allocator = rig_allocator(heap);
    iron_result result = iron_world_create(rules, &options, &world, error);
    if (result == IRON_OK) {
        assert_int_equal(heap->bytes, iron_world_memory(rules, &options));
    }
    iron_world_destroy(world);
    return result;
}

static void creating_a_world(void **state)
{
    iron_rules *rules = random_game_rules(1, false);
    (void)state;
    fail_each_allocation(create_world, rules);
    iron_rules_destroy(rules);
}

/* A formula takes its memory where its rules did. */
static iron_result compile(const void *text, rig_heap *heap, iron_error *error)
{
    uint32_t refuse = heap->refuse;
    iron_rules_options options = options_for(SCENARIOS, heap);
    iron_rules *rules = NULL;
    iron_formula *formula = NULL;
    heap->refuse = 0;
    assert_int_equal(iron_rules_load("main.yaml", &options, &rules, NULL), IRON_OK);
    heap->asked = 0;
    heap->refuse = refuse;
    iron_result result = iron_formula_compile(rules, text, &formula, error);
    iron_formula_destroy(formula);
    iron_rules_destroy(rules);
    return result;
}

static void compiling_a_formula(void **state)
{
    (void)state;
    fail_each_allocation(compile, "min(self.x, 2) + stacks_of(a, b) * param.n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_rules),    cmocka_unit_test(loading_files),       cmocka_unit_test(running_scenarios),
        cmocka_unit_test(creating_a_world), cmocka_unit_test(compiling_a_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
