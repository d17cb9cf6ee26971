/* Loading slow rules: aliases repeat no folding, and a ceiling stops what is left. */
#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/load.h"
#include "sim/rules/load/yaml/digest.h"
#include "tests/support/replay_rig.h"
#include "tests/support/rules_rig.h"

/* By the manual: 1 for each 16 of its 9,999 multiplications. */
enum { WORK_OF_A_POWER = 9999 / 16 };

static iron_result load(const rig_text *text, const iron_rules_options *options, iron_error *error)
{
    iron_rules *rules = NULL;
    iron_result result =
        iron_rules_load_sources(&(iron_source){"main.yaml", text->at, text->size}, 1, options, &rules, error);
    assert_true((rules != NULL) == (result == IRON_OK));
    iron_rules_destroy(rules);
    return result;
}

static iron_result load_with_work(const rig_text *text, uint64_t max_work)
{
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.max_work = max_work;
    return load(text, &options, NULL);
}

/* One action, and 110 copies of it. */
static rig_text repeated_by_aliases(const char *written)
{
    rig_text text = {NULL, 0, 0};
    rig_add(&text, "ironstep: 1\nprocedures:\n  p:\n    do:\n    - &a {let: {x: \"%s\"}}\n", written);
    rig_add(&text, "    - &b {do: [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]}\n");
    rig_add(&text, "    - {do: [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]}\n");
    return text;
}

static rig_text different_powers(uint32_t count)
{
    rig_text text = {NULL, 0, 0};
    rig_add(&text, "ironstep: 1\nprocedures:\n  p:\n    do:\n");
    for (uint32_t i = 0; i < count; i++) {
        rig_add(&text, "    - {let: {x: \"pow(1.%06u, 9999)\"}}\n", i + 1);
    }
    return text;
}

static void an_alias_repeats_no_long_power(void **state)
{
    static const char *const formulas[] = {"pow(1.001, 9999) + pow(1.002, 9999)",
                                           "level * pow(1.001, 9999) + pow(1.002, 9999)"};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(formulas); i++) {
        rig_text text = repeated_by_aliases(formulas[i]);
        assert_int_equal(load_with_work(&text, (uint64_t)2 * WORK_OF_A_POWER), IRON_OK);
        assert_int_equal(load_with_work(&text, (uint64_t)2 * WORK_OF_A_POWER - 1), IRON_ERROR_LIMIT);
        rig_clear(&text);
    }
}

static size_t bytes_to_load(const char *written)
{
    rig_text text = repeated_by_aliases(written);
    rig_heap counts = {0};
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.allocator = rig_allocator(&counts);
    assert_int_equal(load(&text, &options, NULL), IRON_OK);
    rig_clear(&text);
    return counts.bytes;
}

static void an_alias_of_a_long_constant_is_not_compiled_again(void **state)
{
    rig_text sum = {NULL, 0, 0};
    (void)state;
    rig_repeat(&sum, "1 + ", 100);
    rig_add(&sum, "1");
    assert_true(bytes_to_load(sum.at) < 2 * bytes_to_load("101"));
    rig_clear(&sum);
}

static void what_is_remembered_keeps_its_meaning(void **state)
{
    iron_rules *rules = rig_rules("ironstep: 1\n"
                                  "attributes: {a: {}, b: {}, c: {}, d: {}}\n"
                                  "world: {attributes: {a: 0, b: 0, c: 0, d: 0}}\n"
                                  "script:\n"
                                  "- &a {at: 0, unit: world, change: a, add: 'pow(1.01, 100)'}\n"
                                  "- *a\n"
                                  "- {at: 0, unit: world, change: b, add: 'pow(1.01, 101)'}\n"
                                  "- {at: 0, unit: world, change: c, add: &sum true + true + true + true + true + 1}\n"
                                  "- {at: 0, do: [{let: {true: 2}}, {unit: world, change: d, add: *sum}]}\n");
    const iron_fix expected[] = {2 * iron_fix_pow(1010000, IRON_FIX(100)), iron_fix_pow(1010000, IRON_FIX(101)),
                                 IRON_FIX(6), IRON_FIX(11)};
    iron_world *world = NULL;
    (void)state;
    expect_ok(iron_world_create(rules, NULL, &world, &rig_error));
    iron_world_step(world, NULL);
    for (uint32_t i = 0; i < COUNT_OF(expected); i++) {
        iron_name attribute = iron_rules_definition(rules, IRON_KIND_ATTRIBUTE, i);
        assert_int_equal(iron_unit_attribute(world, (iron_unit){IRON_WORLD_UNIT_ID}, attribute), expected[i]);
    }
    iron_world_destroy(world);
    iron_rules_destroy(rules);
}

static iron_result count_down(void *user, iron_error *error)
{
    uint32_t *left = user;
    (void)snprintf(error->message, sizeof error->message, "time is up");
    return --*left == 0 ? IRON_ERROR_IO : IRON_OK;
}

static void the_callers_ceiling_stops_a_load_wherever_it_is_asked(void **state)
{
    rig_text text = different_powers(40);
    rig_heap counts = {0};
    uint32_t left = UINT32_MAX;
    iron_rules_options options;
    (void)state;
    for (uint32_t i = 0; i < 400; i++) {
        rig_add(&text, "%s  e%u: {duration: 1s, vars: {v: level}}\n", i ? "" : "effects:\n", i);
    }
    iron_rules_options_init(&options, sizeof options);
    options.allocator = rig_allocator(&counts);
    options.check_ceiling = count_down;
    options.user = &left;
    expect_ok(load(&text, &options, &rig_error));
    uint32_t asked = UINT32_MAX - left;
    assert_true(asked > 10);
    for (uint32_t allowed = 1; allowed <= asked; allowed++) {
        left = allowed;
        expect_failure(load(&text, &options, &rig_error), IRON_ERROR_LIMIT, "time is up");
        assert_int_equal(left, 0);
        assert_int_equal(counts.live, 0);
    }
    rig_clear(&text);
}

static uint32_t times_asked(uint32_t areas, const char *on_hit)
{
    rig_text text = {NULL, 0, 0};
    uint32_t left = UINT32_MAX;
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.check_ceiling = count_down;
    options.user = &left;
    rig_add(&text, "ironstep: 1\neffects: {e: {vars: {v: 1}}}\nprocedures: {idle: {do: []}, busy: {do: [");
    rig_repeat(&text, "{apply: e}, ", 1000);
    rig_add(&text, "]}}\nareas:\n");
    for (uint32_t i = 0; i < areas; i++) {
        rig_add(&text, "  a%u: {circle: 1, on_hit: {call: %s}}\n", i, on_hit);
    }
    expect_ok(load(&text, &options, &rig_error));
    rig_clear(&text);
    return UINT32_MAX - left;
}

/* Each area follows the whole procedure, which is work that the length of the text does not show. */
static void the_ceiling_is_asked_while_definitions_are_linked(void **state)
{
    (void)state;
    assert_true(times_asked(100, "busy") > times_asked(100, "idle") + 100);
}

/* Aliases can make a short file's identity take longer than all the rest of its load. */
static void the_ceiling_stops_the_hashing_of_the_rules(void **state)
{
    static char spaces[EFFORT_BETWEEN_CHECKS];
    node text = {.kind = NODE_SCALAR, .text = memset(spaces, ' ', sizeof spaces), .length = sizeof spaces};
    uint32_t left = 1;
    iron_rules_options options;
    iron_rules *rules = NULL;
    loader l;
    (void)state;
    iron_rules_options_init(&options, sizeof options);
    options.check_ceiling = count_down;
    options.user = &left;
    assert_true(loader_start(&l, &options, &rig_error));
    (void)node_digest_onto(&l, 0, &text);
    expect_failure(loader_finish(&l, &rules), IRON_ERROR_LIMIT, "time is up");
}

static iron_result load_from_replay(const tape *file, const iron_replay_options *options, uint32_t *left)
{
    iron_replay *replay = NULL;
    const iron_rules *rules = NULL;
    *left = UINT32_MAX;
    expect_ok(iron_replay_open_memory(file->data, file->size, options, &replay, &rig_error));
    *left = 3;
    iron_result result = iron_replay_rules(replay, &rules, &rig_error);
    iron_replay_destroy(replay);
    return result;
}

static void no_input(iron_tick tick, iron_frame *frame)
{
    (void)tick;
    (void)frame;
}

static void a_replays_ceilings_stop_its_rules_from_loading(void **state)
{
    rig_text text = different_powers(1000000 / WORK_OF_A_POWER + 1);
    iron_rules *rules = rig_rules(text.at);
    take match = take_of(rules, IRON_DETAIL_COMPACT, 1);
    match.input = no_input;
    tape file = take_record(&match);
    uint32_t left = 0;
    iron_replay_options options;
    (void)state;
    iron_replay_options_init(&options, sizeof options);
    options.max_work = 1;
    expect_failure(load_from_replay(&file, &options, &left), IRON_ERROR_LIMIT, "work ceiling of 1000000");
    options.max_work = 1000000 + WORK_OF_A_POWER;
    expect_ok(load_from_replay(&file, &options, &left));
    options.check_ceiling = count_down;
    options.user = &left;
    expect_failure(load_from_replay(&file, &options, &left), IRON_ERROR_LIMIT, "time is up");
    tape_free(&file);
    iron_rules_destroy(rules);
    rig_clear(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_alias_repeats_no_long_power),
        cmocka_unit_test(an_alias_of_a_long_constant_is_not_compiled_again),
        cmocka_unit_test(what_is_remembered_keeps_its_meaning),
        cmocka_unit_test(the_callers_ceiling_stops_a_load_wherever_it_is_asked),
        cmocka_unit_test(the_ceiling_is_asked_while_definitions_are_linked),
        cmocka_unit_test(the_ceiling_stops_the_hashing_of_the_rules),
        cmocka_unit_test(a_replays_ceilings_stop_its_rules_from_loading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
