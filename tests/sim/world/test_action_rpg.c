/* What only the C API shows of equipment, skills, cues and the lifecycle. The rest is in tests/scenarios/action_rpg. */
#include <ironstep/ironstep.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define NAME(text) iron_name_of(text)

enum { ATTACK = 1, FUTURE_TICKS = 100, MOST_FOUND = 8 };

typedef struct match {
    iron_rules *rules;
    iron_world *world;
} match;

static iron_world *world_of(const iron_rules *rules, uint32_t players)
{
    iron_world_options options;
    iron_world *world = NULL;
    iron_world_options_init(&options, sizeof options);
    options.players = players;
    assert_int_equal(iron_world_create(rules, &options, &world, NULL), IRON_OK);
    return world;
}

static match match_of_text(const char *text, const iron_extension *extension)
{
    iron_source source = {"rules.yaml", text, strlen(text)};
    iron_rules_options options;
    iron_error error;
    match made = {NULL, NULL};
    iron_rules_options_init(&options, sizeof options);
    options.extensions = &extension;
    options.extension_count = extension != NULL;
    if (iron_rules_load_sources(&source, 1, &options, &made.rules, &error) != IRON_OK) {
        fail_msg("%s", error.message);
    }
    made.world = world_of(made.rules, 1);
    return made;
}

/* The swordsman, player 0, stands within reach of the archer, player 1. Both are ready from tick 30. */
static match duel(void)
{
    iron_error error;
    match made = {NULL, NULL};
    if (iron_rules_load_file("tests/sim/world/face_to_face.yaml", NULL, &made.rules, &error) != IRON_OK) {
        fail_msg("%s", error.message);
    }
    made.world = world_of(made.rules, 2);
    return made;
}

static void match_destroy(match ended)
{
    iron_world_destroy(ended.world);
    iron_rules_destroy(ended.rules);
}

/* Player 0 presses attack in ticks 40, 60 and 80. */
static void run_through(iron_world *world, iron_tick last)
{
    static iron_frame frame;
    for (iron_tick tick = iron_world_describe(world)->tick + 1; tick <= last; tick++) {
        frame.inputs[0].buttons = tick == 40 || tick == 60 || tick == 80 ? ATTACK : 0;
        iron_world_step(world, &frame);
    }
}

static iron_world *copy_of(const iron_world *world)
{
    size_t size = 0;
    iron_world *copy = world_of(iron_world_describe(world)->rules, iron_world_describe(world)->players);
    assert_int_equal(iron_world_save(world, NULL, 0, &size, NULL), IRON_ERROR_LIMIT);
    void *snapshot = test_malloc(size);
    assert_int_equal(iron_world_save(world, snapshot, size, &size, NULL), IRON_OK);
    assert_int_equal(iron_world_load(copy, snapshot, size, NULL), IRON_OK);
    test_free(snapshot);
    return copy;
}

typedef struct found {
    uint32_t count;
    iron_name names[MOST_FOUND];
    uint32_t handles[MOST_FOUND];
    iron_fix first_param;
    iron_ability_info ability;
    iron_wait_info waits[MOST_FOUND];
} found;

static void find_cue(void *user, const iron_event *start)
{
    found *cues = user;
    assert_true(cues->count < MOST_FOUND);
    assert_int_equal(start->kind, IRON_EVENT_CUE_STARTED);
    cues->first_param = start->param_count > 0 ? start->params[0].value : cues->first_param;
    cues->names[cues->count] = start->name;
    cues->handles[cues->count++] = start->handle;
}

static void find_ability(void *user, const iron_ability_info *ability)
{
    found *abilities = user;
    assert_true(abilities->count < MOST_FOUND);
    abilities->ability = *ability;
    abilities->names[abilities->count++] = ability->ability;
}

static void find_wait(void *user, const iron_wait_info *wait)
{
    found *waits = user;
    assert_true(waits->count < MOST_FOUND);
    waits->waits[waits->count++] = *wait;
}

static void find_volume(void *user, const iron_volume_info *volume)
{
    found *volumes = user;
    assert_true(volumes->count < MOST_FOUND);
    volumes->names[volumes->count++] = volume->volume;
}

static found cues_of(const iron_world *world)
{
    found cues = {0};
    iron_world_cues(world, find_cue, &cues);
    return cues;
}

static found abilities_of(const iron_world *world, const char *tag)
{
    found abilities = {0};
    iron_unit_abilities(world, iron_world_player_unit(world, 0), NAME(tag), find_ability, &abilities);
    return abilities;
}

static iron_fix attribute_of(const iron_world *world, uint32_t player, const char *attribute)
{
    return iron_unit_attribute(world, iron_world_player_unit(world, player), NAME(attribute));
}

static const iron_event *first_event(const iron_world *world, iron_event_kind kind)
{
    const iron_event *event = NULL;
    for (uint32_t i = 0; (event = iron_world_event(world, i)) && event->kind != kind; i++) {
    }
    assert_non_null(event);
    return event;
}

static void a_host_that_joins_or_seeks_finds_the_loops_that_are_on(void **state)
{
    (void)state;
    match test = match_of_text("ironstep: 1\n"
                               "tags: [flame, hum, bang, wet]\n"
                               "effects: {burn: {duration: 20t, cues: flame, ongoing: {none: wet}}}\n"
                               "units: {torch: {}}\n"
                               "script:\n"
                               "  - {at: 0, spawn: torch, as: t}\n"
                               "  - {at: 0, unit: t, do: [{apply: burn}, {cue: bang, delay: 9t}]}\n"
                               "  - {at: 1t, cue: hum, loop: true, params: {pitch: 440}, unit: t}\n"
                               "  - {at: 5t, add_tag: wet, unit: t}\n",
                               NULL);
    run_through(test.world, 0);
    uint32_t flame = first_event(test.world, IRON_EVENT_CUE_STARTED)->handle;
    run_through(test.world, 2);
    iron_world *joiner = copy_of(test.world);
    found cues = cues_of(joiner);
    assert_int_equal(cues.count, 2);
    assert_int_equal(cues.names[0], NAME("flame"));
    assert_int_equal(cues.handles[0], flame);
    assert_int_equal(cues.names[1], NAME("hum"));
    assert_int_not_equal(cues.handles[1], flame);
    assert_int_equal(cues.first_param, IRON_FIX(440));

    run_through(joiner, 5);
    assert_int_equal(first_event(joiner, IRON_EVENT_CUE_STOPPED)->handle, flame);
    assert_int_equal(cues_of(joiner).count, 1);
    assert_int_equal(iron_world_rewind(joiner, 4, NULL), IRON_OK);
    assert_int_equal(cues_of(joiner).count, 2);
    iron_world_destroy(joiner);
    match_destroy(test);
}

/* Whatever ends a loop in a real fight, the starts less the stops are always the loops that the world lists. */
static void count_cue(void *user, const iron_event *start)
{
    *(int64_t *)user += start->handle;
}

static void every_loop_in_a_fight_of_bots_stops_exactly_once(void **state)
{
    (void)state;
    static iron_frame frame;
    match test = duel();
    iron_world *world = world_of(test.rules, 6);
    int64_t handles_on = 0;
    uint32_t stops = 0;
    for (int tick = 0; tick < 3600; tick++) {
        const iron_event *event = NULL;
        int64_t handles_listed = 0;
        frame.command_count = 0;
        for (uint32_t player = 0; player < 6; player++) {
            iron_world_bot(world, player, 1, &frame);
        }
        iron_world_step(world, &frame);
        for (uint32_t i = 0; (event = iron_world_event(world, i)); i++) {
            assert_int_not_equal(event->kind, IRON_EVENT_FAULT);
            handles_on += event->kind == IRON_EVENT_CUE_STARTED ? event->handle : 0;
            handles_on -= event->kind == IRON_EVENT_CUE_STOPPED ? event->handle : 0;
            stops += event->kind == IRON_EVENT_CUE_STOPPED;
        }
        iron_world_cues(world, count_cue, &handles_listed);
        assert_int_equal(handles_listed, handles_on);
    }
    assert_true(stops > 50);
    iron_world_destroy(world);
    match_destroy(test);
}

static void a_stuck_unit_says_what_it_waits_for(void **state)
{
    (void)state;
    match test = duel();
    found stuck = {0};
    run_through(test.world, 29);
    iron_unit_waits(test.world, iron_world_player_unit(test.world, 0), find_wait, &stuck);
    assert_int_equal(stuck.count, 2);
    assert_int_equal(stuck.waits[0].component, NAME("profile"));
    assert_int_equal(stuck.waits[0].state, NAME("data_available"));
    assert_int_equal(stuck.waits[0].other_component, 0);
    assert_string_equal(stuck.waits[0].guard, "not has(self, state.arriving)");
    assert_int_equal(stuck.waits[1].component, NAME("equipment"));
    assert_int_equal(stuck.waits[1].state, NAME("data_initialised"));
    assert_int_equal(stuck.waits[1].other_component, NAME("profile"));
    assert_int_equal(stuck.waits[1].other_state, NAME("data_available"));

    found ready = {0};
    run_through(test.world, 30);
    iron_unit_waits(test.world, iron_world_player_unit(test.world, 0), find_wait, &ready);
    assert_int_equal(ready.count, 0);
    match_destroy(test);
}

static void abilities_are_found_by_tag_with_their_slot_cost_and_refusal(void **state)
{
    (void)state;
    match test = duel();
    iron_param cost = {0, 0};
    run_through(test.world, 65);
    found skills = abilities_of(test.world, "ability.skill");
    assert_int_equal(skills.count, 2);
    assert_int_equal(skills.names[0], NAME("whirlwind"));
    assert_int_equal(skills.names[1], NAME("berserk"));

    found attacks = abilities_of(test.world, "ability.attack");
    iron_unit hero = iron_world_player_unit(test.world, 0);
    assert_int_equal(attacks.count, 1);
    assert_int_equal(attacks.ability.ability, NAME("combo"));
    assert_int_equal(attacks.ability.slot, NAME("weapon"));
    assert_int_equal(attacks.ability.item, NAME("longsword"));
    assert_int_equal(attacks.ability.button, NAME("attack"));
    assert_int_equal(attacks.ability.stage, 3);
    assert_int_equal(attacks.ability.refusal, IRON_REFUSED_GROUP | IRON_REFUSED_ACTIVE);
    assert_int_equal(iron_unit_cost(test.world, hero, NAME("combo"), &cost, 1), 1);
    assert_int_equal(cost.name, NAME("stamina"));
    assert_int_equal(cost.value, IRON_FIX(9));
    assert_int_equal(iron_unit_refusal(test.world, hero, NAME("firebolt"), (iron_unit){0}) & IRON_REFUSED_NOT_GRANTED,
                     IRON_REFUSED_NOT_GRANTED);
    match_destroy(test);
}

static void display_data_reaches_the_host(void **state)
{
    (void)state;
    match test = match_of_text("ironstep: 1\n"
                               "abilities:\n"
                               "  nova: {display: {name: Nova, icons: {small: nova.png}, ranks: [Cold, Colder]}}\n",
                               NULL);
    assert_string_equal(iron_rules_display(test.rules, IRON_KIND_ABILITY, NAME("nova"), "name"), "Nova");
    assert_string_equal(iron_rules_display(test.rules, IRON_KIND_ABILITY, NAME("nova"), "icons.small"), "nova.png");
    assert_string_equal(iron_rules_display(test.rules, IRON_KIND_ABILITY, NAME("nova"), "ranks.1"), "Colder");
    assert_null(iron_rules_display(test.rules, IRON_KIND_ABILITY, NAME("nova"), "video"));
    match_destroy(test);
}

/* A price that doubles with each purchase. */
static iron_fix price_of(const iron_call_info *call)
{
    return iron_fix_pow(IRON_FIX(2), iron_unit_attribute(call->world, call->self, NAME("bought")));
}

static iron_fix can_afford(iron_call *call, const iron_fix *arguments)
{
    const iron_call_info *info = iron_call_describe(call);
    (void)arguments;
    return iron_unit_attribute(info->world, info->self, NAME("gold")) >= price_of(info) ? IRON_FIX_ONE : 0;
}

static iron_fix pay_price(iron_call *call, const iron_fix *arguments)
{
    const iron_call_info *info = iron_call_describe(call);
    (void)arguments;
    iron_call_add(call, info->self, NAME("gold"), -price_of(info));
    return 0;
}

static void declare_shop(iron_extension_builder *builder)
{
    iron_declare_function(builder, "can_afford", 0, can_afford);
    iron_declare_action(builder, "pay_price", 0, pay_price);
}

static void a_c_function_checks_and_pays_a_cost(void **state)
{
    (void)state;
    static const iron_extension shop = {.size = sizeof shop, .name = "shop", .version = 1, .declare = declare_shop};
    match test = match_of_text("ironstep: 1\n"
                               "extensions: shop\n"
                               "attributes: {gold: {}, bought: {}}\n"
                               "abilities:\n"
                               "  buy:\n"
                               "    custom_costs: {if: can_afford(), pay: {call: pay_price}}\n"
                               "    on_start: {change: bought, add: 1}\n"
                               "units: {buyer: {attributes: {gold: 10, bought: 0}, abilities: buy}}\n"
                               "script:\n"
                               "  - {at: 0, spawn: buyer, as: b, player: 0}\n"
                               "  - {at: 0, every: 1t, activate: buy, unit: b}\n",
                               &shop);
    run_through(test.world, 3);
    assert_int_equal(attribute_of(test.world, 0, "bought"), IRON_FIX(3));
    assert_int_equal(attribute_of(test.world, 0, "gold"), IRON_FIX(10 - 1 - 2 - 4));
    assert_int_equal(first_event(test.world, IRON_EVENT_ABILITY_FAILED)->flags, IRON_REFUSED_COST);
    match_destroy(test);
}

/* Both futures must be the one in which all three cuts land, once each: 130 - 16 - 16 - 28. */
static void assert_same_future(iron_world *world)
{
    iron_tick start = iron_world_describe(world)->tick;
    iron_world *loaded = copy_of(world);
    uint64_t hashes[FUTURE_TICKS];
    for (int i = 0; i < FUTURE_TICKS; i++) {
        run_through(world, start + 1 + i);
        hashes[i] = iron_world_describe(world)->hash;
    }
    assert_int_equal(iron_world_rewind(world, start, NULL), IRON_OK);
    for (int i = 0; i < FUTURE_TICKS; i++) {
        run_through(world, start + 1 + i);
        run_through(loaded, start + 1 + i);
        assert_int_equal(iron_world_describe(world)->hash, hashes[i]);
        assert_int_equal(iron_world_describe(loaded)->hash, hashes[i]);
    }
    assert_int_equal(attribute_of(world, 1, "health"), IRON_FIX(70));
    assert_int_equal(attribute_of(loaded, 1, "health"), IRON_FIX(70));
    iron_world_destroy(loaded);
}

static void a_snapshot_or_rewind_mid_initialisation_gives_the_same_future(void **state)
{
    (void)state;
    match test = duel();
    run_through(test.world, 15);
    assert_int_equal(abilities_of(test.world, "ability.attack").ability.ability, NAME("punch"));
    assert_same_future(test.world);
    match_destroy(test);
}

static void a_snapshot_or_rewind_mid_combo_gives_the_same_future(void **state)
{
    (void)state;
    match test = duel();
    run_through(test.world, 62);
    assert_int_equal(abilities_of(test.world, "ability.attack").ability.stage, 3);
    assert_same_future(test.world);
    match_destroy(test);
}

/* The blade has hit and still overlaps its target, so a lost list of hits would show as a second wound. */
static void a_snapshot_or_rewind_mid_sweep_gives_the_same_future(void **state)
{
    (void)state;
    match test = duel();
    found volumes = {0};
    run_through(test.world, 48);
    iron_world_volumes(test.world, find_volume, &volumes);
    assert_int_equal(volumes.count, 1);
    assert_int_equal(volumes.names[0], NAME("cut"));
    assert_int_equal(attribute_of(test.world, 1, "health"), IRON_FIX(114));
    assert_same_future(test.world);
    match_destroy(test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_that_joins_or_seeks_finds_the_loops_that_are_on),
        cmocka_unit_test(every_loop_in_a_fight_of_bots_stops_exactly_once),
        cmocka_unit_test(a_stuck_unit_says_what_it_waits_for),
        cmocka_unit_test(abilities_are_found_by_tag_with_their_slot_cost_and_refusal),
        cmocka_unit_test(display_data_reaches_the_host),
        cmocka_unit_test(a_c_function_checks_and_pays_a_cost),
        cmocka_unit_test(a_snapshot_or_rewind_mid_initialisation_gives_the_same_future),
        cmocka_unit_test(a_snapshot_or_rewind_mid_combo_gives_the_same_future),
        cmocka_unit_test(a_snapshot_or_rewind_mid_sweep_gives_the_same_future),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
