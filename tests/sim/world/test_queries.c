/* What a UI can ask a world, and that asking changes nothing. */
#include "tests/sim/world/small_game.h"

static const char RULES[] =
    "ironstep: 1\n"
    "tags: [stunned, spell.fire, glow]\n"
    "input: {buttons: [cast, use]}\n"
    "attributes: {mana: {default: 50}, power: {default: 10, min: 1, max: 500}, luck: {}}\n"
    "items: {wand: {ability: zap, level: 3}, herb: {}}\n"
    "components: {mind: {states: {data_available: {if: self.luck > 0}}},\n"
    "             body: {states: {gameplay_ready: {wait_for: {mind: data_available}}}}}\n"
    "effects:\n"
    "  might: {duration: 2s, stacking: {by: target}, modifiers: {attribute: power, add: 4, group: food}}\n"
    "  snack: {duration: infinite, modifiers: {attribute: power, add: 1, group: food}}\n"
    "  focus: {duration: infinite, ongoing: stunned, modifiers: {attribute: power, multiply: 3}}\n"
    "  lucky: {duration: infinite, modifiers: {attribute: power, compound: 2, if: self.luck > 0, channel: 1}}\n"
    "  dice: {duration: infinite, period: 1t, modifiers: {attribute: luck, override: 'random(0, 1)'}}\n"
    "abilities:\n"
    "  fire: {tags: spell.fire, button: cast, cooldown: 1s, charges: 2, cost: {mana: 10 * level}}\n"
    "  zap: {if: 'exists(target)'}\n"
    "  brew: {cost: {mana: 5}, item_cost: {herb: 2}}\n"
    "  gamble: {if: 'random(0, 1) < 0.5', cost: {mana: 'random(0, 1) / self.luck'}}\n"
    "  storm: {group: blocking, duration: 1s, cooldown: 2s, cost: {mana: 30}, blocks: spell, tags: spell,\n"
    "          require: {none: stunned}, if: self.mana > 20}\n"
    "areas: {ward: {box: {length: 4, width: 2}}}\n"
    "projectiles: {bolt: {speed: 60, range: 50, radius: 0.25}}\n"
    "units:\n"
    "  mage: {attributes: {mana: default, power: default, luck: 0}, abilities: [fire, brew, gamble, storm],\n"
    "         slots: {hand: {item: wand, button: use}}, radius: 0.5}\n"
    "  golem: {attributes: {luck: 0}, components: [mind, body]}\n"
    "script:\n"
    "  - {at: 0, spawn: mage, as: a, player: 0, team: 2, level: 2, position: [1, 2], angle: 90}\n"
    "  - {at: 0, spawn: mage, as: b, owner: a, position: [5, 0], attributes: {mana: 100}}\n"
    "  - {at: 0, spawn: golem}\n"
    "  - {at: 0, apply: might, unit: a, source: b, stacks: 2, level: 4}\n"
    "  - {at: 0, unit: a, do: [{apply: snack}, {apply: focus}, {apply: lucky}, {give: herb}]}\n"
    "  - {at: 0, unit: a, do: [{cue: glow, loop: true, params: {size: 3}}, {area: ward}, {launch: bolt}]}\n"
    "  - {at: 0, unit: b, do: [{apply: dice}, {activate: fire}]}\n"
    "  - {at: 10t, teleport: [7, 7], unit: b}\n"
    "  - {at: 20t, unit: a, do: [{activate: storm}, {add_tag: stunned}]}\n"
    "  - {at: 30t, destroy: b}\n";

enum { MOST_SEEN = 8 };

/* A list, and a visitor that copies into it. */
#define COLLECTOR(name, type)                                                                                          \
    typedef struct name {                                                                                              \
        type at[MOST_SEEN];                                                                                            \
        int count;                                                                                                     \
    } name; /* NOLINT(bugprone-macro-parentheses): it declares the name */                                             \
    static void see_##name(void *user, const type *seen)                                                               \
    {                                                                                                                  \
        struct name *list = user;                                                                                      \
        assert_true(list->count < MOST_SEEN);                                                                          \
        list->at[list->count++] = *seen;                                                                               \
    }

COLLECTOR(units, iron_unit_info)
COLLECTOR(terms, iron_term)
COLLECTOR(effects, iron_effect_info)
COLLECTOR(abilities, iron_ability_info)
COLLECTOR(holdings, iron_holding_info)
COLLECTOR(waits, iron_wait_info)
COLLECTOR(volumes, iron_volume_info)
COLLECTOR(cues, iron_event)

static void units_are_described_oldest_first(void **state)
{
    small_game game = small_game_at(RULES, NULL, 1);
    units seen = {0};
    (void)state;
    iron_world_units(game.world, see_units, &seen);
    assert_int_equal(seen.count, 3);
    const iron_unit_info *mage = &seen.at[0];
    assert_true(mage->unit.id == 1 && mage->type == NAME("mage") && mage->player == 0 && mage->team == 2);
    assert_true(mage->level == IRON_FIX(2) && mage->facing == IRON_FIX(90) && mage->radius == IRON_FIX_ONE / 2);
    assert_true(mage->placed && mage->ready && mage->position.x == IRON_FIX(1) && mage->position.y == IRON_FIX(2));
    assert_true(seen.at[1].owner.id == 1 && seen.at[1].player == -1 && seen.at[1].team == 2);
    assert_true(!seen.at[2].placed && !seen.at[2].ready && seen.at[2].team == -1);
    assert_int_equal(iron_world_player_unit(game.world, 0).id, 1);
    assert_int_equal(iron_world_item_count(game.world, 0, NAME("herb")), 1);
    assert_int_equal(iron_unit_slot_item(game.world, UNIT(1), NAME("hand")), NAME("wand"));
    assert_true(iron_unit_has_attribute(game.world, UNIT(3), NAME("luck")));
    assert_false(iron_unit_has_attribute(game.world, UNIT(3), NAME("mana")));
    small_game_end(&game);
}

static void positions_flag_a_jump_for_one_tick(void **state)
{
    small_game game = small_game_at(RULES, NULL, 0);
    (void)state;
    for (iron_tick tick = 0; tick <= 11; tick++) {
        iron_unit ids[2];
        iron_vec positions[2];
        iron_fix facings[2];
        bool jumped[2];
        step_to(&game, tick);
        assert_int_equal(iron_world_positions(game.world, ids, positions, facings, jumped, 2), 2);
        assert_true(ids[0].id == 1 && ids[1].id == 2 && facings[0] == IRON_FIX(90));
        assert_int_equal(positions[1].x, IRON_FIX(tick < 10 ? 5 : 7));
        assert_int_equal(jumped[0], tick == 0);
        assert_int_equal(jumped[1], tick == 0 || tick == 10);
    }
    iron_unit only_one[2] = {{0}, {-7}};
    assert_int_equal(iron_world_positions(game.world, only_one, NULL, NULL, NULL, 1), 2);
    assert_true(only_one[0].id == 1 && only_one[1].id == -7);
    small_game_end(&game);
}

static void a_breakdown_says_which_modifiers_count(void **state)
{
    static const struct {
        iron_term_kind kind;
        iron_term_status status;
        int value;
    } expected[] = {{IRON_TERM_BASE, IRON_TERM_COUNTS, 10},
                    {IRON_TERM_ADD, IRON_TERM_COUNTS, 8},
                    {IRON_TERM_ADD, IRON_TERM_OUTRANKED, 1},
                    {IRON_TERM_MULTIPLY, IRON_TERM_INHIBITED, 3},
                    {IRON_TERM_COMPOUND, IRON_TERM_CONDITION_FAILS, 2},
                    {IRON_TERM_MIN, IRON_TERM_COUNTS, 1},
                    {IRON_TERM_MAX, IRON_TERM_COUNTS, 500}};
    small_game game = small_game_at(RULES, NULL, 1);
    terms seen = {0};
    (void)state;
    iron_unit_breakdown(game.world, UNIT(1), NAME("power"), see_terms, &seen);
    assert_int_equal(seen.count, 7);
    for (int i = 0; i < 7; i++) {
        assert_int_equal(seen.at[i].kind, expected[i].kind);
        assert_int_equal(seen.at[i].status, expected[i].status);
        assert_int_equal(seen.at[i].value, IRON_FIX(expected[i].value));
    }
    assert_true(seen.at[1].effect == NAME("might") && seen.at[1].source.id == 2 && seen.at[4].channel == 1);
    assert_int_equal(iron_unit_attribute(game.world, UNIT(1), NAME("power")), IRON_FIX(18));
    small_game_end(&game);
}

static void effects_show_their_stacks_and_time(void **state)
{
    small_game game = small_game_at(RULES, NULL, 15);
    effects seen = {0};
    (void)state;
    iron_unit_effects(game.world, UNIT(1), see_effects, &seen);
    assert_int_equal(seen.count, 4);
    const iron_effect_info *might = &seen.at[0];
    assert_true(might->effect == NAME("might") && might->source.id == 2 && might->level == IRON_FIX(4));
    assert_true(might->stacks == 2 && might->remaining == 105 && might->duration == 120 && !might->inhibited);
    assert_true(seen.at[2].inhibited && seen.at[2].remaining == -1 && seen.at[2].duration == -1);
    small_game_end(&game);
}

static void abilities_show_their_slot_button_and_charges(void **state)
{
    small_game game = small_game_at(RULES, NULL, 15);
    abilities all = {0};
    abilities fiery = {0};
    (void)state;
    iron_unit_abilities(game.world, UNIT(2), 0, see_abilities, &all);
    iron_unit_abilities(game.world, UNIT(2), NAME("spell.fire"), see_abilities, &fiery);
    assert_int_equal(all.count, 5);
    assert_int_equal(fiery.count, 1);
    const iron_ability_info *fire = &fiery.at[0];
    assert_true(fire->ability == NAME("fire") && fire->runs_as == NAME("fire") && fire->button == NAME("cast"));
    assert_true(fire->charges == 1 && fire->refusal == 0 && fire->runs == 0 && fire->stage == 1);
    const iron_ability_info *zap = &all.at[4];
    assert_true(zap->slot == NAME("hand") && zap->item == NAME("wand") && zap->button == NAME("use"));
    assert_int_equal(zap->level, IRON_FIX(3));
    small_game_end(&game);
}

static void every_reason_for_a_refusal_is_given(void **state)
{
    small_game game = small_game_at(RULES, NULL, 19);
    (void)state;
    assert_int_equal(iron_unit_refusal(game.world, UNIT(1), NAME("storm"), UNIT(0)), 0);
    assert_int_equal(iron_unit_refusal(game.world, UNIT(1), NAME("zap"), UNIT(2)), 0);
    assert_int_equal(iron_unit_refusal(game.world, UNIT(1), NAME("zap"), UNIT(0)), IRON_REFUSED_CONDITION);
    assert_int_equal(iron_unit_refusal(game.world, UNIT(1), NAME("brew"), UNIT(0)), IRON_REFUSED_COST);
    assert_int_equal(iron_unit_refusal(game.world, UNIT(3), NAME("zap"), UNIT(0)), IRON_REFUSED_NOT_GRANTED);
    step_to(&game, 20);
    assert_int_equal(iron_unit_refusal(game.world, UNIT(1), NAME("storm"), UNIT(0)),
                     IRON_REFUSED_GROUP | IRON_REFUSED_COOLDOWN | IRON_REFUSED_COST | IRON_REFUSED_TAGS |
                         IRON_REFUSED_BLOCKED | IRON_REFUSED_CONDITION | IRON_REFUSED_ACTIVE);
    assert_int_equal(iron_unit_tag_count(game.world, UNIT(1), NAME("stunned")), 1);
    small_game_end(&game);
}

static void a_cost_is_priced_at_the_grants_level(void **state)
{
    small_game game = small_game_at(RULES, NULL, 1);
    iron_param costs[2] = {{0, 0}, {0, -1}};
    (void)state;
    assert_int_equal(iron_unit_cost(game.world, UNIT(1), NAME("fire"), costs, 2), 1);
    assert_true(costs[0].name == NAME("mana") && costs[0].value == IRON_FIX(20));
    assert_int_equal(iron_unit_cost(game.world, UNIT(1), NAME("brew"), costs, 1), 2);
    assert_true(costs[0].value == IRON_FIX(5) && costs[1].value == -1);
    assert_int_equal(iron_unit_cost(game.world, UNIT(1), NAME("brew"), costs, 2), 2);
    assert_true(costs[1].name == NAME("herb") && costs[1].value == IRON_FIX(2));
    assert_int_equal(iron_unit_cost(game.world, UNIT(1), NAME("brew"), NULL, 0), 2);
    small_game_end(&game);
}

static void a_stuck_unit_says_what_it_waits_for(void **state)
{
    small_game game = small_game_at(RULES, NULL, 1);
    waits seen = {0};
    (void)state;
    iron_unit_waits(game.world, UNIT(3), see_waits, &seen);
    assert_int_equal(seen.count, 2);
    assert_true(seen.at[0].component == NAME("mind") && seen.at[0].state == NAME("data_available"));
    assert_string_equal(seen.at[0].guard, "self.luck > 0");
    assert_true(seen.at[1].component == NAME("body") && seen.at[1].state == NAME("gameplay_ready"));
    assert_true(seen.at[1].other_component == NAME("mind") && seen.at[1].other_state == NAME("data_available"));
    small_game_end(&game);
}

static void volumes_and_looping_cues_are_listed(void **state)
{
    small_game game = small_game_at(RULES, NULL, 5);
    volumes shapes = {0};
    cues looping = {0};
    (void)state;
    iron_world_volumes(game.world, see_volumes, &shapes);
    iron_world_cues(game.world, see_cues, &looping);
    assert_int_equal(shapes.count, 2);
    assert_true(shapes.at[0].volume == NAME("ward") && !shapes.at[0].moving && shapes.at[0].source.id == 1);
    assert_true(shapes.at[0].shape.kind == IRON_SHAPE_BOX && shapes.at[0].shape.length == IRON_FIX(4));
    assert_true(shapes.at[1].moving && shapes.at[1].shape.position.y == IRON_FIX(7));
    assert_int_equal(looping.count, 1);
    assert_true(looping.at[0].kind == IRON_EVENT_CUE_STARTED && looping.at[0].name == NAME("glow"));
    assert_true(looping.at[0].unit.id == 1 && looping.at[0].param_count == 1);
    small_game_end(&game);
}

static void a_formula_reads_the_world_or_says_why_it_cannot(void **state)
{
    small_game game = small_game_at(RULES, NULL, 1);
    iron_formula *formula = NULL;
    iron_error error;
    (void)state;
    assert_formula(&game, "source.power * level + target.mana == 18 * 2 + 90");
    assert_formula(&game, "b.owner == self and cooldown(b, storm) == 0");
    assert_int_equal(iron_formula_compile(game.rules, "self.powr", &formula, &error), IRON_ERROR_RULES);
    assert_non_null(strstr(error.message, "power"));
    small_game_end(&game);
}

static void what_is_gone_or_unknown_reads_as_nothing(void **state)
{
    static const int32_t missing[] = {2, 0, 99, -1, INT32_MIN, INT32_MAX};
    small_game game = small_game_at(RULES, NULL, 30);
    terms seen = {0};
    (void)state;
    for (size_t i = 0; i < sizeof missing / sizeof *missing; i++) {
        iron_unit unit = UNIT(missing[i]);
        assert_false(iron_unit_visit(game.world, unit, NULL, NULL));
        assert_int_equal(iron_unit_attribute(game.world, unit, NAME("mana")), 0);
        assert_int_equal(iron_unit_cost(game.world, unit, NAME("fire"), NULL, 0), 0);
        assert_int_equal(iron_unit_refusal(game.world, unit, NAME("fire"), unit), IRON_REFUSED_NOT_GRANTED);
        assert_int_equal(value_of(&game, "self.mana", unit, unit), 0);
        iron_unit_breakdown(game.world, unit, NAME("power"), see_terms, &seen);
    }
    iron_unit_breakdown(game.world, UNIT(1), NAME("fire"), see_terms, &seen);
    assert_int_equal(seen.count, 0);
    assert_int_equal(iron_unit_attribute(game.world, UNIT(1), NAME("nonsense")), 0);
    assert_int_equal(iron_unit_tag_count(game.world, UNIT(1), NAME("mana")), 0);
    assert_int_equal(iron_world_player_unit(game.world, 1000).id, 0);
    assert_int_equal(iron_world_item_count(game.world, 1000, NAME("herb")), 0);
    small_game_end(&game);
}

static const char BOTS[] = "ironstep: 1\n"
                           "input: {buttons: [poke, flee], axes: [move_x, move_y, aim_x, aim_y]}\n"
                           "commands: {taunt: {args: {whom: unit}, do: []}}\n"
                           "units:\n"
                           "  post: {}\n"
                           "  hunter:\n"
                           "    move: {speed: 1}\n"
                           "    bot: {target: {teams: enemies}, range: 2, retreat: self.level > 1, home: [-9, 0],\n"
                           "          think: 10t, buttons: {poke: exists(target), flee: self.level > 1},\n"
                           "          commands: {command: taunt, with: target, if: exists(target)}}\n"
                           "script:\n"
                           "  - {at: 0, spawn: hunter, as: a, player: 0, position: [0, 0]}\n"
                           "  - {at: 10t, spawn: post, position: [0, 9]}\n"
                           "  - {at: 20t, set_level: 2, unit: a}\n";

static void a_bot_goes_home_then_closes_in_then_retreats(void **state)
{
    /* Each stretch is as long as the bot's `think`, so it holds one decision, whenever the seed puts that. */
    static const struct {
        iron_tick first, last;
        int16_t axes[4];
        uint32_t buttons, commands;
    } expected[] = {{0, 9, {-127, 0, 0, 0}, 0, 0}, {10, 19, {0, 127, 0, 127}, 1, 1}, {20, 29, {0, -127, 0, 127}, 3, 1}};
    static iron_frame frame;
    small_game game = small_game_at(BOTS, NULL, 0);
    (void)state;
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        uint32_t buttons = 0;
        frame.command_count = 0;
        for (iron_tick tick = expected[i].first; tick <= expected[i].last; tick++) {
            step_to(&game, tick);
            iron_world_bot(game.world, 0, 1, &frame);
            assert_memory_equal(frame.inputs[0].axes, expected[i].axes, sizeof expected[i].axes);
            buttons |= frame.inputs[0].buttons;
        }
        assert_int_equal(buttons, expected[i].buttons);
        assert_int_equal(frame.command_count, expected[i].commands);
    }
    assert_true(frame.commands[0].name == NAME("taunt") && frame.commands[0].arguments[0] == 2);
    small_game_end(&game);
}

static void ask_about_unit(void *user, const iron_unit_info *info)
{
    const small_game *game = user;
    iron_param costs[2];
    iron_unit_breakdown(game->world, info->unit, NAME("power"), see_terms, &(terms){0});
    iron_unit_effects(game->world, info->unit, see_effects, &(effects){0});
    iron_unit_abilities(game->world, info->unit, 0, see_abilities, &(abilities){0});
    iron_unit_waits(game->world, info->unit, see_waits, &(waits){0});
    iron_unit_refusal(game->world, info->unit, NAME("gamble"), UNIT(1));
    iron_unit_cost(game->world, info->unit, NAME("gamble"), costs, 2);
    value_of(game, "random(0, 9) + 1 / (tick - tick) + param.missing", info->unit, UNIT(1));
}

/* The queries draw random numbers and divide by zero, which in a step would move a generator and add events. */
static void asking_changes_neither_the_state_nor_the_events(void **state)
{
    static iron_frame frame;
    small_game asked = small_game_at(RULES, NULL, -1);
    small_game quiet = small_game_at(RULES, NULL, -1);
    const iron_world_info *info = iron_world_describe(asked.world);
    const iron_world_info *expected = iron_world_describe(quiet.world);
    (void)state;
    for (iron_tick tick = 0; tick < 150; tick++) {
        step_to(&asked, tick);
        step_to(&quiet, tick);
        iron_world_units(asked.world, ask_about_unit, &asked);
        iron_world_volumes(asked.world, see_volumes, &(volumes){0});
        iron_world_cues(asked.world, see_cues, &(cues){0});
        iron_world_bot(asked.world, 0, 1, &frame);
        value_of(&asked, "random(0, 1)", UNIT(0), UNIT(0));
        assert_int_equal(info->hash, expected->hash);
        assert_memory_equal(info->link, expected->link, sizeof info->link);
        assert_int_equal(info->event_count, expected->event_count);
        assert_int_equal(info->work, expected->work);
    }
    small_game_end(&asked);
    small_game_end(&quiet);
}

static void assert_holding(const iron_holding_info *seen, iron_holding_kind kind, const char *name, int64_t key,
                           iron_field_type type, int64_t value)
{
    assert_true(seen->kind == kind && seen->name == NAME(name) && seen->key == key);
    assert_true(seen->type == type && seen->value == value);
}

static void holdings_list_variables_slots_entries_and_items(void **state)
{
    small_game game = small_game_at("ironstep: 2\n"
                                    "vars: {score: 3, unset: 0, marks: table, bag: list of item}\n"
                                    "items: {wand: {}, herb: {}}\n"
                                    "units: {mage: {slots: {hand: {item: wand}}}}\n"
                                    "script:\n"
                                    "  - {at: 0, spawn: mage, as: a, player: 0}\n"
                                    "  - {at: 0, unit: a, give: herb}\n"
                                    "  - {at: 0, set: 'a.marks[a]', to: 7}\n"
                                    "  - {at: 0, append: a.bag, with: herb}\n",
                                    NULL, 0);
    holdings seen = {0};
    (void)state;
    iron_unit_holdings(game.world, UNIT(1), see_holdings, &seen);
    iron_unit_holdings(game.world, UNIT(99), see_holdings, &seen);
    iron_unit_holdings(game.world, UNIT(IRON_PLAYER_UNIT_ID(0)), see_holdings, &seen);
    assert_int_equal(seen.count, 5);
    assert_holding(&seen.at[0], IRON_HOLDING_VARIABLE, "score", 0, IRON_FIELD_FIX, IRON_FIX(3));
    assert_holding(&seen.at[1], IRON_HOLDING_SLOT, "hand", 0, IRON_FIELD_NAME, (int64_t)NAME("wand"));
    assert_holding(&seen.at[2], IRON_HOLDING_TABLE_ENTRY, "marks", 1, IRON_FIELD_FIX, IRON_FIX(7));
    assert_holding(&seen.at[3], IRON_HOLDING_LIST_ELEMENT, "bag", 1, IRON_FIELD_NAME, (int64_t)NAME("herb"));
    assert_holding(&seen.at[4], IRON_HOLDING_ITEM, "herb", 0, IRON_FIELD_INTEGER, 1);
    small_game_end(&game);
}

/* `find` skips the sorting unless it has a `limit`, and in a crowd it searches a copy of the grid. The units stand on
 * whole numbers, so that many tie, and now and then one jumps, changes sides or is replaced between two searches. */
static void find_gives_what_a_sorted_search_puts_first(void **state)
{
    small_game game = small_game_at(
        "ironstep: 2\n"
        "world: {attributes: {wrong: 0, found: 0}}\n"
        "attributes: {wrong: {}, found: {}}\n"
        "formulas: {anywhere: 'floor(random(-20, 20))', side: 'floor(random(0, 3))'}\n"
        "effects:\n"
        "  look:\n"
        "    duration: infinite\n"
        "    period: 1t\n"
        "    execute_on_apply: false\n"
        "    on_execute:\n"
        "      - {find: {circle: 6, teams: enemies, nearest: true}, as: quick}\n"
        "      - {find: {circle: 6, teams: enemies, nearest: true, limit: 1}, as: sorted}\n"
        "      - {find: {circle: 9, highest: target.position.x}, as: quick_east}\n"
        "      - {find: {circle: 9, highest: target.position.x, limit: 1}, as: sorted_east}\n"
        "      - {change: wrong, unit: world, add: 1, if: quick != sorted or quick_east != sorted_east}\n"
        "      - {change: found, unit: world, add: 1, if: exists(quick)}\n"
        "      - {teleport: [anywhere, anywhere], if: 'random(0, 1) < 1%'}\n"
        "      - {set_team: side, if: 'random(0, 1) < 1%'}\n"
        "      - if: random(0, 1) < 1%\n"
        "        do: [{destroy: quick}, {spawn: small, owner: nobody, team: side, position: [anywhere, anywhere]}]\n"
        "units:\n"
        "  small: {radius: 0.25, effects: look}\n"
        "  large: {radius: 0.5, effects: look}\n"
        "  tower: {obstacle: {circle: 0.25}}\n"
        "script:\n"
        "  - {at: 0, repeat: 100, do: {spawn: small, team: side, position: [anywhere, anywhere]}}\n"
        "  - {at: 0, repeat: 100, do: {spawn: large, position: [anywhere, anywhere]}}\n"
        "  - {at: 0, repeat: 10, do: {spawn: tower, team: side, position: [anywhere + 0.5, anywhere + 0.5]}}\n",
        NULL, 20);
    (void)state;
    assert_formula(&game, "world.found > 3000");
    assert_formula(&game, "world.wrong == 0");
    small_game_end(&game);
}

#define TWO_ARMIES(more)                                                                                               \
    "ironstep: 2\n"                                                                                                    \
    "vars: {foe: nobody}\n"                                                                                            \
    "formulas: {anywhere: 'random(0, 14)', side: 'if(random(0, 1) < 2%, 0, 1)'}\n"                                     \
    "effects:\n"                                                                                                       \
    "  look:\n"                                                                                                        \
    "    duration: infinite\n"                                                                                         \
    "    period: 1t\n"                                                                                                 \
    "    execute_on_apply: false\n"                                                                                    \
    "    on_execute:\n"                                                                                                \
    "      - {find: {circle: 'random(4.5, 7)', teams: enemies, highest: target.position.y" more "}, as: found}\n"      \
    "      - {set: self.foe, to: found}\n"                                                                             \
    "units: {small: {radius: 0.1, effects: look}, large: {radius: 0.5, effects: look}}\n"                              \
    "script:\n"                                                                                                        \
    "  - {at: 0, repeat: 300, do: {spawn: small, team: side, position: [anywhere, anywhere]}}\n"                       \
    "  - {at: 0, repeat: 300, do: {spawn: large, team: 1 - side, position: [-anywhere, anywhere]}}\n"                  \
    "  - {at: 2t, spawn: small, team: 0, position: [0, 0]}\n"

/* In a dense crowd, `find` counts the friends in the middle of its circle without looking at each. */
static void find_in_a_dense_crowd_gives_and_costs_what_a_sorted_search_does(void **state)
{
    small_game quick = small_game_at(TWO_ARMIES(""), NULL, 0);
    small_game sorted = small_game_at(TWO_ARMIES(", limit: 1"), NULL, 0);
    (void)state;
    for (iron_tick tick = 1; tick <= 4; tick++) {
        step_to(&quick, tick);
        step_to(&sorted, tick);
        assert_int_equal(iron_world_describe(quick.world)->hash, iron_world_describe(sorted.world)->hash);
        assert_int_equal(iron_world_describe(quick.world)->work, iron_world_describe(sorted.world)->work);
        assert_true(iron_world_describe(quick.world)->work > 600 * 8);
    }
    small_game_end(&quick);
    small_game_end(&sorted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_are_described_oldest_first),
        cmocka_unit_test(positions_flag_a_jump_for_one_tick),
        cmocka_unit_test(a_breakdown_says_which_modifiers_count),
        cmocka_unit_test(effects_show_their_stacks_and_time),
        cmocka_unit_test(abilities_show_their_slot_button_and_charges),
        cmocka_unit_test(every_reason_for_a_refusal_is_given),
        cmocka_unit_test(a_cost_is_priced_at_the_grants_level),
        cmocka_unit_test(holdings_list_variables_slots_entries_and_items),
        cmocka_unit_test(find_gives_what_a_sorted_search_puts_first),
        cmocka_unit_test(find_in_a_dense_crowd_gives_and_costs_what_a_sorted_search_does),
        cmocka_unit_test(a_stuck_unit_says_what_it_waits_for),
        cmocka_unit_test(volumes_and_looping_cues_are_listed),
        cmocka_unit_test(a_formula_reads_the_world_or_says_why_it_cannot),
        cmocka_unit_test(what_is_gone_or_unknown_reads_as_nothing),
        cmocka_unit_test(a_bot_goes_home_then_closes_in_then_retreats),
        cmocka_unit_test(asking_changes_neither_the_state_nor_the_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
