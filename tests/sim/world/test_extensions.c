/* Functions, actions, systems and records that a game writes in C. */
#include "tests/sim/world/small_game.h"

#define PRELUDE                                                                                                        \
    "ironstep: 1\n"                                                                                                    \
    "extensions: [probe]\n"                                                                                            \
    "attributes: {power: {default: 10}, trace: {}}\n"                                                                  \
    "units: {dummy: {attributes: {power: default, trace: 0}}}\n"                                                       \
    "procedures: {note: {args: [digit], do: {change: trace, override: self.trace * 10 + digit}}}\n"
#define SCRIPT "script:\n  - {at: 0, spawn: dummy, as: a}\n  - {at: 0, spawn: dummy, as: b}\n"

enum { CAPACITY = 3 };

static iron_unit unit_in(iron_fix argument)
{
    return UNIT((int32_t)(argument / IRON_FIX_ONE));
}

static iron_fix scaled_power(iron_call *call, const iron_fix *arguments)
{
    const iron_world *world = iron_call_describe(call)->world;
    return iron_fix_mul(iron_unit_attribute(world, unit_in(arguments[0]), NAME("power")), arguments[1]);
}

/* How many of its attempts to change the state went through. */
static iron_fix meddle(iron_call *call, const iron_fix *arguments)
{
    iron_record first = {NAME("token"), 1};
    int done = iron_call_add(call, UNIT(1), NAME("power"), IRON_FIX(1));
    done += iron_call_apply(call, UNIT(1), NAME("boost"), NULL, 0);
    done += iron_call_procedure(call, UNIT(1), NAME("note"), arguments, 1);
    done += iron_call_random(call, UNIT(1), IRON_FIX(1), IRON_FIX(2)) != 0;
    done += iron_call_record_create(call, NAME("token")).id != 0;
    done += iron_call_record_set(call, first, 0, IRON_FIX(1));
    done += iron_call_record_destroy(call, first);
    return IRON_FIX(done);
}

static iron_fix remember(iron_call *call, const iron_fix *arguments)
{
    (void)arguments;
    *(iron_call_info *)iron_call_describe(call)->user = *iron_call_describe(call);
    return 0;
}

static iron_fix empower(iron_call *call, const iron_fix *arguments)
{
    iron_unit unit = iron_call_describe(call)->unit;
    iron_param amount = {NAME("amount"), arguments[1]};
    assert_true(iron_call_add(call, unit, NAME("power"), arguments[0]));
    assert_true(iron_call_apply(call, unit, NAME("boost"), &amount, 1));
    return 0;
}

static iron_fix blunder(iron_call *call, const iron_fix *arguments)
{
    iron_record made = iron_call_record_create(call, NAME("token"));
    assert_false(iron_call_add(call, UNIT(99), NAME("power"), IRON_FIX(1)));
    assert_false(iron_call_add(call, UNIT(1), NAME("note"), IRON_FIX(1)));
    assert_false(iron_call_apply(call, UNIT(1), NAME("nonsense"), NULL, 0));
    assert_false(iron_call_procedure(call, UNIT(1), NAME("nonsense"), arguments, 1));
    assert_false(iron_call_procedure(call, UNIT(1), NAME("note"), arguments, 0));
    assert_int_equal(iron_call_record_create(call, NAME("nonsense")).id, 0);
    assert_false(iron_call_record_set(call, made, 2, IRON_FIX(1)));
    assert_true(iron_call_record_destroy(call, made));
    assert_false(iron_call_record_destroy(call, made));
    assert_false(iron_call_record_set(call, made, 0, IRON_FIX(1)));
    assert_null(iron_record_fields(iron_call_describe(call)->world, made));
    iron_call_procedure(call, UNIT(1), NAME("note"), arguments, 1);
    return 0;
}

static iron_fix mint(iron_call *call, const iron_fix *arguments)
{
    iron_record made = iron_call_record_create(call, NAME("token"));
    iron_call_record_set(call, made, 0, arguments[0]);
    iron_call_record_set(call, made, 1, iron_call_random(call, UNIT(0), IRON_FIX(5), IRON_FIX(6)));
    return 0;
}

static iron_fix melt(iron_call *call, const iron_fix *arguments)
{
    iron_call_record_destroy(call, (iron_record){NAME("token"), arguments[0] / IRON_FIX_ONE});
    return 0;
}

static iron_fix recurse(iron_call *call, const iron_fix *arguments)
{
    iron_call_apply(call, UNIT(1), NAME("echo"), NULL, 0);
    return arguments[0];
}

static void declare_probe(iron_extension_builder *builder)
{
    static const char *const fields[] = {"worth", "luck"};
    iron_declare_record(builder, "token", fields, 2, CAPACITY);
    iron_declare_function(builder, "scaled_power", 2, scaled_power);
    iron_declare_function(builder, "meddle", 1, meddle);
    iron_declare_action(builder, "remember", 0, remember);
    iron_declare_action(builder, "empower", 2, empower);
    iron_declare_action(builder, "blunder", 1, blunder);
    iron_declare_action(builder, "mint", 1, mint);
    iron_declare_action(builder, "melt", 1, melt);
    iron_declare_action(builder, "recurse", 1, recurse);
}

static iron_call_info remembered;
static const iron_extension PROBE = {sizeof PROBE, "probe", 1, 0, &remembered, declare_probe};

static int count_faults(const small_game *game, iron_fault fault)
{
    int count = 0;
    for (uint32_t i = 0; iron_world_event(game->world, i); i++) {
        const iron_event *event = iron_world_event(game->world, i);
        count += event->kind == IRON_EVENT_FAULT && event->flags == (uint32_t)fault;
    }
    return count;
}

static void a_held_modifier_follows_a_function(void **state)
{
    small_game game = small_game_at(
        PRELUDE "effects: {envy: {duration: infinite, modifiers: {attribute: power, add: 'scaled_power(b, 0.5)'}}}\n" //
        SCRIPT "  - {at: 0, apply: envy, unit: a}\n"
                "  - {at: 2t, change: power, unit: b, override: 40}\n",
        &PROBE, 1);
    (void)state;
    assert_formula(&game, "a.power == 15 and scaled_power(self, 2) == 30");
    step_to(&game, 2);
    assert_formula(&game, "a.power == 30");
    small_game_end(&game);
}

static void a_function_can_change_nothing(void **state)
{
    small_game game = small_game_at(PRELUDE "effects: {boost: {modifiers: {attribute: power, add: 1}}}\n" SCRIPT
                                            "  - {at: 0, call: mint, with: 7}\n"
                                            "  - {at: 0, call: note, unit: b, with: 1 + meddle(3)}\n",
                                    &PROBE, 0);
    (void)state;
    assert_formula(&game, "b.trace == 1 and a.power == 10 and a.trace == 0 and meddle(3) == 0");
    assert_int_equal(iron_record_fields(game.world, (iron_record){NAME("token"), 1})[0], IRON_FIX(7));
    small_game_end(&game);
}

static void an_action_sees_its_context(void **state)
{
    small_game game = small_game_at(PRELUDE "effects: {spy: {on_apply: {call: remember, unit: source}}}\n" SCRIPT
                                            "  - {at: 3t, apply: spy, unit: a, source: b, level: 5}\n",
                                    &PROBE, 3);
    (void)state;
    assert_true(remembered.world == game.world && remembered.tick == 3 && remembered.level == IRON_FIX(5));
    assert_true(remembered.self.id == 1 && remembered.source.id == 2 && remembered.target.id == 1);
    assert_int_equal(remembered.unit.id, 2);
    small_game_end(&game);
}

static void an_action_passes_on_its_source_and_cause(void **state)
{
    small_game game =
        small_game_at(PRELUDE "effects: {boost: {modifiers: {attribute: power, multiply: param.amount}}}\n"
                              "abilities: {bless: {on_start: {call: empower, with: [2, 3]}}}\n" SCRIPT
                              "  - {at: 1t, unit: a, do: [{grant: bless}, {activate: bless, target: b}]}\n",
                      &PROBE, 1);
    int changes = 0;
    (void)state;
    assert_formula(&game, "b.power == (10 + 2) * 3");
    for (uint32_t i = 0; iron_world_event(game.world, i); i++) {
        const iron_event *event = iron_world_event(game.world, i);
        changes +=
            event->kind == IRON_EVENT_ATTRIBUTE_CHANGED && event->source.id == 1 && event->ability == NAME("bless");
    }
    assert_int_equal(changes, 2);
    small_game_end(&game);
}

static void wrong_calls_are_refused(void **state)
{
    small_game game = small_game_at(PRELUDE SCRIPT "  - {at: 0, call: blunder, with: 4}\n", &PROBE, 0);
    (void)state;
    assert_formula(&game, "a.trace == 4 and a.power == 10");
    small_game_end(&game);
}

static void an_action_that_calls_itself_is_cut_off(void **state)
{
    small_game game = small_game_at(PRELUDE "effects: {echo: {on_apply: {call: recurse, with: 0}}}\n" SCRIPT
                                            "  - {at: 0, apply: echo, unit: a}\n",
                                    &PROBE, 0);
    (void)state;
    assert_int_equal(count_faults(&game, IRON_FAULT_TOO_DEEP), 1);
    small_game_end(&game);
}

static const char MINTING[] = PRELUDE SCRIPT "  - {at: 1t, every: 1t, until: 4t, call: mint, with: tick * 10}\n"
                                             "  - {at: 5t, call: melt, with: 2}\n"
                                             "  - {at: 6t, call: mint, with: 60}\n";

/* Two digits for each: its id, and the tens of its worth. */
static int64_t tokens(const iron_world *world)
{
    int64_t digits = 0;
    for (iron_record at = iron_record_next(world, (iron_record){NAME("token"), 0}); at.id;
         at = iron_record_next(world, at)) {
        assert_in_range(iron_record_fields(world, at)[1], IRON_FIX(5), IRON_FIX(6) - 1);
        digits = digits * 100 + at.id * 10 + iron_record_fields(world, at)[0] / IRON_FIX(10);
    }
    return digits;
}

static void a_full_table_refuses_and_ids_are_not_reused(void **state)
{
    small_game game = small_game_at(MINTING, &PROBE, 4);
    (void)state;
    assert_int_equal(count_faults(&game, IRON_FAULT_FULL), 1);
    assert_int_equal(tokens(game.world), 112233);
    step_to(&game, 6);
    assert_int_equal(tokens(game.world), 113346);
    assert_int_equal(iron_record_next(game.world, (iron_record){NAME("token"), 2}).id, 3);
    small_game_end(&game);
}

static bool find_worth(void *user, const iron_field *field)
{
    char path[IRON_FIELD_TEXT_SIZE];
    if (strcmp(iron_field_path(field, path), "token[4].worth") == 0) {
        *(int64_t *)user = field->value;
    }
    return true;
}

static void records_are_rewound_saved_and_listed(void **state)
{
    static uint8_t snapshot[1 << 16];
    small_game game = small_game_at(MINTING, &PROBE, 6);
    small_game other = small_game_at(MINTING, &PROBE, -1);
    uint64_t hash = iron_world_describe(game.world)->hash;
    size_t size = 0;
    int64_t worth = 0;
    (void)state;
    assert_int_equal(iron_world_rewind(game.world, 2, NULL), IRON_OK);
    assert_int_equal(tokens(game.world), 1122);
    assert_int_equal(iron_world_save(game.world, snapshot, sizeof snapshot, &size, NULL), IRON_OK);
    assert_int_equal(iron_world_load(other.world, snapshot, size, NULL), IRON_OK);
    step_to(&game, 6);
    step_to(&other, 6);
    assert_int_equal(iron_world_describe(game.world)->hash, hash);
    assert_int_equal(iron_world_describe(other.world)->hash, hash);
    assert_int_equal(tokens(other.world), 113346);
    iron_world_fields(other.world, find_worth, &worth);
    assert_int_equal(worth, IRON_FIX(60));
    small_game_end(&game);
    small_game_end(&other);
}

static iron_fix note_one(iron_call *call, const iron_fix *arguments)
{
    const iron_fix digit = IRON_FIX(1);
    (void)arguments;
    iron_call_procedure(call, UNIT(1), NAME("note"), &digit, 1);
    return 0;
}

static void declare_systems(iron_extension_builder *builder)
{
    iron_declare_system(builder, "last", IRON_PHASE_CLEANUP, note_one);
    iron_declare_system(builder, "middle", IRON_PHASE_SCRIPT, note_one);
    iron_declare_system(builder, "first", IRON_PHASE_EFFECTS, note_one);
}

static void systems_run_before_their_phases(void **state)
{
    static const iron_extension systems = {sizeof systems, "probe", 1, 0, NULL, declare_systems};
    small_game game = small_game_at(PRELUDE "effects: {beat: {duration: 1t, on_expire: {call: note, with: 2}}}\n" SCRIPT
                                            "  - {at: 0, apply: beat, unit: a}\n"
                                            "  - {at: 1t, call: note, unit: a, with: 3}\n",
                                    &systems, 0);
    (void)state;
    assert_formula(&game, "a.trace == 1");
    step_to(&game, 1);
    assert_formula(&game, "a.trace == 112131");
    small_game_end(&game);
}

static void mistakes_are_errors_of_the_load(void **state)
{
    static const struct {
        const char *text, *message;
        iron_result result;
    } cases[] = {
        {"ironstep: 1\nextensions: [prob]\n", "probe", IRON_ERROR_UNSUPPORTED},
        {PRELUDE "script: {at: 0, call: mint}\n", "takes 1 argument", IRON_ERROR_RULES},
        {PRELUDE "script: {at: 0, call: mint, with: scaled_power(1)}\n", "takes 2 arguments", IRON_ERROR_RULES},
        {"ironstep: 1\nscript: {at: 0, call: mint, with: 1}\n", "unknown", IRON_ERROR_RULES},
    };
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        iron_rules *rules = NULL;
        iron_error error;
        assert_int_equal(small_rules(cases[i].text, &PROBE, &rules, &error), cases[i].result);
        assert_non_null(strstr(error.message, cases[i].message));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_modifier_follows_a_function),
        cmocka_unit_test(a_function_can_change_nothing),
        cmocka_unit_test(an_action_sees_its_context),
        cmocka_unit_test(an_action_passes_on_its_source_and_cause),
        cmocka_unit_test(wrong_calls_are_refused),
        cmocka_unit_test(an_action_that_calls_itself_is_cut_off),
        cmocka_unit_test(a_full_table_refuses_and_ids_are_not_reused),
        cmocka_unit_test(records_are_rewound_saved_and_listed),
        cmocka_unit_test(systems_run_before_their_phases),
        cmocka_unit_test(mistakes_are_errors_of_the_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
