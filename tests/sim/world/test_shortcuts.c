/* A shortcut changes no hash, event or work. Each game is played twice: as it loads, and with the marks that choose the
 * shortcuts rubbed out and every unit listening. GAMES in the environment asks for more seeds. */
#include "sim/history.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/upcalls.h"
#include "tests/support/grammar.h"
#include "tests/support/random_game.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TICKS = 40, USUAL_GAMES = 60 };

/* Most of what this makes has a shortcut, and the rest only just lacks one. */
static const production GRAMMAR[] = {
    {"number", "1|-1|3|-7.5|0.333333|40|-90|0"},
    {"read", "level|param.n|self.life|source.might|target.might|source.life|-level|level * level|self.rare"},
    {"term", "$number$|$read$|$read$ * $number$|$number$ * $read$|$read$ / 7|$read$ / -3|$read$ * 9000000000000"},
    {"amount", "$number$|$number$|$term$|$term$ + $term$|-($term$ - $term$)|$term$ - ($term$ + $term$)"},
    {"pool", "life|life|life|might|rare|capped|loud"},
    {"hit", "{attribute: $pool$, add: '$amount$'}"},
    {"hits", "{attribute: $pool$, add: $number$}|$hit$|$hit$|[$hit$, $hit$]|[$hit$, $hit$, $hit$]"},
    {"stat", "might|might|rare|cap|armour"},
    {"operation", "add|add|add|multiply|divide|add_final"},
    {"held_amount", "2|-3|1.01|level|param.n|level / 3"},
    {"odd", ", channel: 1|, if: level > 1|, if: level > 1"},
    {"held", "{attribute: $stat$, $operation$: '$held_amount$'$odd?}"},
    {"unsteady",
     "add: 4000000000000|add: -4000000000000|compound: 1.1|override: 9|add: 1 / (level - 1)|add: 2, group: g"},
    {"stacking", ", stacking: {limit: 3}|, stacking: {by: source, expire: one}"},
    {"upgrade", "self.team.tier|self.team.tier * level + world.tier|self.team.tier + self.life / 100"},
    {"effect", "strike|strike|blast|burn|buff|buff|boon|odd|stance|ward|stun"},
    {"cause", ", cause: {tags: fire}"},
    {"apply", "{apply: $effect$, level: $count$, stacks: $count$, params: {n: $number$}$cause?}"},
    {"apply_plain", "{apply: $effect$, level: $count$, params: {n: $number$}}"},
    {"count", "1|1|2|3"},
    {"deed",
     "$apply_plain$|$apply_plain$|$apply_plain$|{repeat: 9, do: {apply: buff, params: {n: 2}}}|{remove: $effect$, "
     "stacks: 1}|{change: tier, unit: self.team, add: 1}|{add_tag: alert}|{remove_tag: alert}|{grant: charge}|"
     "{activate: brace}|{set_player: $seat$}|{apply: stun}"},
    {"seat", "0|1|none"},
    {"some", "{each: {where: 'random(0, 1) < 0.1'}, do: $deed$}"},
    {"crowd", "4|4|4|130"},
    {"work", "1000000|1000000|1000000|150"},
    {"carried", "      - {each: {where: 'random(0, 1) < 0.1'}, do: $apply$}\n"},
    {"game",
     "limits: {work_per_tick: $work$, effects: 2000, units: 200}\n"
     "extensions: [volley]\n"
     "tags: [fire, alert]\n"
     "input: {buttons: [a, b], axes: [move_x, move_y]}\n"
     "attributes:\n"
     "  life: {default: 100, min: 0, max: 150, on_min: {change: life, add: 60}}\n"
     "  might: {default: 10, min: -20}\n"
     "  cap: {default: 50}\n"
     "  capped: {default: 40, max: cap}\n"
     "  loud: {default: 5, on_change: {cue: fire}}\n"
     "  rare: {default: 1}\n"
     "  armour: {}\n"
     "  tier: {}\n"
     "teams: {attributes: {tier: 1}}\n"
     "world: {attributes: {tier: 1}}\n"
     "effects:\n"
     "  strike: {modifiers: $hits$}\n"
     "  blast: {tags: fire, modifiers: $hits$}\n"
     "  burn: {duration: 6t, period: $count$t, modifiers: $hits$$stacking?}\n"
     "  buff: {duration: 5t, modifiers: [$held$, $held$]}\n"
     "  boon: {duration: 7t, modifiers: $held$$stacking?}\n"
     "  odd: {duration: 3t, modifiers: {attribute: rare, $unsteady$}}\n"
     "  stance: {duration: 20t, ongoing: 'has(self, alert)', modifiers: [$held$, {attribute: armour, add: 1}]}\n"
     "  ward: {duration: 4t, immune_to: fire}\n"
     "  stun: {duration: 3t, grants: {tags: input.blocked}}\n"
     "  forged: {duration: infinite, modifiers: {attribute: $stat$, add: $upgrade$}}\n"
     "abilities:\n"
     "  order: {button: a, on_start: [$some$, $some$]}\n"
     "  charge: {button: b, buffer: 3t, cooldown: 4t, on_start: {hold: 9t}}\n"
     "  brace: {on_start: {hold: 9t}}\n"
     "attribute_sets: {body: {life: default, might: default, cap: default, capped: default, loud: default, armour: "
     "0}}\n"
     "units:\n"
     "  hero: {attribute_sets: body, attributes: {rare: 1}, abilities: order, move: {speed: 3}}\n"
     "  pawn: {attribute_sets: body, attributes: {rare: 1}, abilities: brace}\n"
     "  soldier: {attribute_sets: body, effects: forged}\n"
     "script:\n"
     "  - {at: 0, repeat: 2, as: i, do: {spawn: hero, player: player(i), team: team(i), position: [i, 0]}}\n"
     "  - {at: 0, repeat: 8, as: i, do: {spawn: pawn, player: player(i % 2), team: team(i % 2)}}\n"
     "  - {at: 1t, repeat: $army$, as: i, do: {spawn: soldier, team: team(i % 3)}}\n"
     "  - {at: 20t, each: {where: 'is(target, pawn)', limit: 1}, do: {repeat: $crowd$, do: {apply: buff, params: {n: "
     "1}}}}\n"
     "  - at: 0\n"
     "    every: 1t\n"
     "    do:\n"
     "      - $some$\n"
     "      - $some$\n"
     "      - $some$\n"
     "      - $some$\n"
     "      - $some$\n"
     "$carried?"},
    {"army", "0|0|0|6|6|135"},
    {NULL, NULL},
};

/* Corners that chance seldom reaches. Each goes on from CORNER_RULES. */
static const char CORNER_RULES[] =
    "ironstep: 2\n"
    "tags: [alert]\n"

    "attributes: {might: {default: 10}, armour: {}, tier: {}, life: {default: 9, min: -5}}\n"
    "teams: {attributes: {tier: 1}}\n"

    "units: {u: {attributes: {might: default, armour: default, life: default}}}\n"
    "effects:\n"
    "  forged: {duration: infinite, modifiers: {attribute: might, add: self.team.tier}}\n"
    "  mark: {duration: 9t}\n"
    "  one: {duration: 9t, modifiers: {attribute: might, add: 1}, stacking: {by: source}}\n"
    "  many: {duration: 9t, modifiers: {attribute: might, add: param.n}}\n";
static const char *const CORNERS[] = {
    /* Upgrades that are passed over count as work. */
    "script:\n"
    "  - {at: 0, repeat: 130, do: [{spawn: u, team: 0, as: last}, {apply: forged, unit: last}]}\n",
    /* An effect that switches on notes attributes after the upgrades have, and the events follow that order. */
    "  stance: {duration: 9t, ongoing: 'has(self, alert)', modifiers: {attribute: armour, add: 1}}\n"
    "  rally: {duration: 9t, ongoing: 'has(source, alert)', modifiers: {attribute: might, add: 1}}\n"
    "script:\n"
    "  - {at: 0, spawn: u, team: 0, as: a}\n"
    "  - {at: 0, spawn: u, team: 0, as: b}\n"
    "  - {at: 1t, unit: a, apply: stance}\n"
    "  - {at: 1t, unit: b, do: [{apply: forged}, {apply: rally, source: a}]}\n"
    "  - {at: 2t, unit: a, add_tag: alert}\n",
    /* Reading a team that has many records is work. */
    "script:\n"
    "  - {at: 0, spawn: u, team: 0}\n"
    "  - {at: 0, unit: team(0), repeat: 130, do: {apply: mark}}\n"
    "  - {at: 0, repeat: 3, do: [{spawn: u, team: 0, as: last}, {apply: forged, unit: last}]}\n",
    /* What follows an upgraded attribute is reviewed with it. */
    "  echo: {duration: infinite, modifiers: {attribute: armour, add: self.might}}\n"
    "script: {at: 0, repeat: 70, do: [{spawn: u, team: 0, as: last}, {apply: forged, unit: last}, {apply: echo, unit: "
    "last}]}\n",
    /* Stacks come and go among many held effects. */
    "script:\n"
    "  - {at: 0, spawn: u, as: a}\n"
    "  - {at: 1t, unit: a, do: [{repeat: 20, do: {apply: many, params: {n: 2}}}, {apply: one, stacks: 3}, {apply: "
    "one}]}\n"
    "  - {at: 2t, unit: a, do: [{apply: many, params: {n: 2}}, {remove: one, stacks: 1}]}\n",
    /* A sum of held modifiers saturates on the way. */
    "script:\n"
    "  - {at: 0, spawn: u, as: a}\n"
    "  - {at: 1t, unit: a, repeat: 24, as: i, do: {apply: many, params: {n: 'if(i < 20, 1, -1) * 4000000000000'}}}\n",
    /* So does a simple sum, in its written order. */
    "  vast: {modifiers: {attribute: life, add: param.n + param.n - param.n}}\n"
    "script: [{at: 0, spawn: u, as: a}, {at: 1t, unit: a, apply: vast, params: {n: 6000000000000}}]\n",
};

/* A system has a way of its own to apply one effect to many units. */
static iron_fix strike_several(iron_call *call, const iron_fix *arguments)
{
    (void)arguments;
    for (int32_t id = 1; id <= 12; id++) {
        iron_call_apply(call, (iron_unit){id}, iron_name_of(id == 5 ? "blast" : "strike"), NULL, 0);
    }
    return 0;
}

static void declare_volley(iron_extension_builder *builder)
{
    iron_declare_system(builder, "volley", IRON_PHASE_INPUT, strike_several);
}

static iron_rules *load(const rig_text *text)
{
    static const iron_extension volley = {
        .size = sizeof volley, .name = "volley", .version = 1, .declare = declare_volley};
    const iron_extension *offered = &volley;
    iron_rules *rules = NULL;
    iron_rules_options options;
    iron_error error;
    iron_rules_options_init(&options, sizeof options);
    options.extensions = &offered;
    options.extension_count = 1;
    if (iron_rules_load_sources(&(iron_source){"main.yaml", text->at, text->size}, 1, &options, &rules, &error) !=
        IRON_OK) {
        fail_msg("%s\n%s", error.message, text->at);
    }
    return rules;
}

typedef struct marks {
    uint32_t plain, single, steady, upgrades;
} marks;

static void rub_out_marks(iron_rules *rules, marks *found)
{
    for (uint32_t i = 0; i < rules->defs[IRON_KIND_EFFECT].count; i++) {
        effect_def *d = (effect_def *)rules->defs[IRON_KIND_EFFECT].at[i];
        found->plain += d->is_plain;
        found->single += d->is_single;
        found->upgrades += d->is_upgrade;
        d->is_plain = d->is_single = d->is_upgrade = false;
        for (uint32_t j = 0; j < d->modifiers.count; j++) {
            found->steady += d->modifiers.at[j].is_steady;
            d->modifiers.at[j].is_steady = false;
        }
    }
}

/* These writes are outside any tick, so such a world cannot be rewound. */
static void wake_every_unit(iron_world *w)
{
    uint32_t count = table_collect(&w->s, TABLE_UNIT, w->due, w->spare);
    for (uint32_t i = 0; i < count; i++) {
        listener_wake(w, row_at(&w->s, w->due[i].at));
    }
}

static bool events_are_equal(const iron_event *a, const iron_event *b)
{
    return memcmp(a, b, offsetof(iron_event, params)) == 0 &&
           memcmp(a->params, b->params, a->param_count * sizeof *a->params) == 0;
}

static bool steps_are_equal(const iron_world *one, const iron_world *other)
{
    const iron_world_info *a = iron_world_describe(one);
    const iron_world_info *b = iron_world_describe(other);
    bool equal = a->hash == b->hash && a->work == b->work && a->event_count == b->event_count &&
                 a->events_dropped == b->events_dropped;
    for (uint32_t i = 0; equal && i < a->event_count; i++) {
        equal = events_are_equal(iron_world_event(one, i), iron_world_event(other, i));
    }
    return equal;
}

static void play_both_ways(const rig_text *text, uint64_t seed, marks *found)
{
    static iron_frame frame;
    iron_rules *rules[] = {load(text), load(text)};
    uint32_t max_events = seed % 5 ? 4096 : 9;
    rub_out_marks(rules[1], found);
    iron_world *quick = random_game_world(rules[0], seed, max_events);
    iron_world *general = random_game_world(rules[1], seed, max_events);
    for (iron_tick tick = 0; tick < TICKS; tick++) {
        iron_error error = {0};
        random_game_frame(rules[0], seed, tick, &frame);
        if (tick % 12 > 6) {
            memset(frame.inputs, 0, sizeof frame.inputs);
        }
        wake_every_unit(general);
        iron_world_step(quick, &frame);
        iron_world_step(general, &frame);
        if (!steps_are_equal(quick, general) || (tick % 4 == 3 && history_audit(quick, &error) != IRON_OK)) {
            fail_msg("seed %" PRIu64 " differs in tick %" PRId64 ". %s\n%s", seed, tick, error.message, text->at);
        }
    }
    iron_world_destroy(quick);
    iron_world_destroy(general);
    iron_rules_destroy(rules[0]);
    iron_rules_destroy(rules[1]);
}

static uint64_t game_count(void)
{
    const char *asked = getenv("GAMES");
    return asked ? strtoull(asked, NULL, 10) : USUAL_GAMES;
}

static void games_full_of_shortcuts_play_the_same_without_them(void **unused)
{
    marks found = {0};
    (void)unused;
    for (uint64_t seed = 1; seed <= game_count(); seed++) {
        rig_text text = {0};
        rig_add(&text, "ironstep: %d\n", seed % 2 ? 1 : 2);
        grammar_expand(GRAMMAR, &(dice){seed}, "$game$", &text);
        play_both_ways(&text, seed, &found);
        rig_clear(&text);
    }
    assert_true(found.plain > found.single && found.single > 0 && found.steady > 0 && found.upgrades > 0);
}

static void any_rules_play_the_same_without_shortcuts(void **unused)
{
    marks found = {0};
    (void)unused;
    for (uint64_t seed = 1; seed <= game_count() / 4; seed++) {
        rig_text text = random_game_text(seed, false);
        play_both_ways(&text, seed, &found);
        rig_clear(&text);
    }
}

static void corners_play_the_same_without_shortcuts(void **unused)
{
    marks found = {0};
    (void)unused;
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        rig_text text = {0};
        rig_add(&text, "%s%s", CORNER_RULES, CORNERS[i]);
        play_both_ways(&text, 1, &found);
        rig_clear(&text);
    }
}

static bool is_plain(const char *modifier_keys)
{
    rig_text text = {0};
    rig_add(&text,
            "ironstep: 2\nattributes: {life: {min: 0}, might: {}}\neffects: {e: {modifiers: {attribute: life, %s}}}\n",
            modifier_keys);
    iron_rules *rules = rig_rules(text.at);
    bool found = ((const effect_def *)rules_def_at(rules, IRON_KIND_EFFECT, 0))->is_plain;
    iron_rules_destroy(rules);
    rig_clear(&text);
    return found;
}

static void sums_of_scaled_readings_are_plain(void **unused)
{
    (void)unused;
    assert_true(is_plain("add: -param.amount"));
    assert_true(is_plain("add: -(30 + 10 * level + source.might / 2)"));
    assert_true(is_plain("add: self.might * 10%"));
    assert_false(is_plain("add: level * source.might"));
    assert_false(is_plain("add: 1, if: level > 1"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_full_of_shortcuts_play_the_same_without_them),
        cmocka_unit_test(any_rules_play_the_same_without_shortcuts),
        cmocka_unit_test(corners_play_the_same_without_shortcuts),
        cmocka_unit_test(sums_of_scaled_readings_are_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
