/* Rules that run away finish their tick within its work, with a fault event that names the rule. */
#include "tests/support/forgery.h"
#include "tests/support/random_game.h"

enum { WORK = 20000 };

typedef struct runaway {
    const char *rules, *start; /* the action is done to a unit, in tick 0 */
    iron_fault fault;
    const char *blamed, *limit; /* `blamed` is one name, or two with a space between */
} runaway;

static bool names_one_of(const iron_rules *rules, iron_name name, const char *choices)
{
    const char *text = iron_rules_text(rules, name);
    const char *at = text ? strstr(choices, text) : NULL;
    return at && (at == choices || at[-1] == ' ') && (at[strlen(text)] == ' ' || at[strlen(text)] == '\0');
}

static bool is_expected(const iron_rules *rules, const iron_event *event, const runaway *wanted)
{
    if (event->kind != IRON_EVENT_FAULT || event->flags != wanted->fault ||
        !names_one_of(rules, event->name, wanted->blamed)) {
        return false;
    }
    return !wanted->limit || (event->param_count > 0 && event->params[0].name == iron_name_of("limit") &&
                              (iron_name)event->params[0].value == iron_name_of(wanted->limit));
}

static void assert_stopped(const runaway *cases, size_t count)
{
    for (const runaway *wanted = cases; wanted < cases + count; wanted++) {
        rig_text text = {NULL, 0, 0};
        iron_world *world = NULL;
        bool found = false;
        int room = wanted->limit ? 50 : WORK;
        rig_add(&text,
                "ironstep: 1\n%s%s\n%s"
                "limits: {work_per_tick: %d, units: 50, effects: %d, grants: 60, runs: %d, volumes: 50, cues: 50, "
                "entries: 20, ties: 20}\n"
                "script: [{at: 0, spawn: dummy, as: a, position: [0, 0]}, {at: 0, unit: a, %s}]\n",
                strstr(wanted->rules, "\ntags:") ? "" : "tags: [t, u]\n", wanted->rules,
                strstr(wanted->rules, "units:")
                    ? ""
                    : "attributes: {x: , y: }\nunits: {dummy: {attributes: {x: 1, y: 2}}}\n",
                WORK, room, room, wanted->start);
        iron_rules *rules = rig_rules(text.at);
        iron_world_options options;
        iron_world_options_init(&options, sizeof options);
        /* The fault must be there though the buffer was full long before. */
        options.max_events = 8;
        assert_int_equal(iron_world_create(rules, &options, &world, NULL), IRON_OK);
        for (int tick = 0; tick < 4; tick++) {
            iron_world_step(world, NULL);
            assert_in_range(iron_world_describe(world)->work, 0, WORK);
            for (uint32_t i = 0; iron_world_event(world, i); i++) {
                found = found || is_expected(rules, iron_world_event(world, i), wanted);
            }
            require_sound(world);
        }
        if (!found) {
            fail_msg("no %s fault names %s in:\n%s", iron_event_flag_text(IRON_EVENT_FAULT, wanted->fault),
                     wanted->blamed, text.at);
        }
        iron_world_destroy(world);
        iron_rules_destroy(rules);
        rig_clear(&text);
    }
}

#define BOX "units: {dummy: {attributes: {x: 0}}}\n"

static void a_hook_that_fires_itself_twice_runs_out_of_work(void **state)
{
    static const runaway cases[] = {
        {"effects: {fork: {on_apply: [{apply: fork}, {apply: fork}]}}", "apply: fork", IRON_FAULT_OUT_OF_WORK, "fork",
         NULL},
        {BOX "attributes: {x: {on_change: [{change: x, add: 1}, {change: x, add: 1}]}}", "change: x, add: 1",
         IRON_FAULT_OUT_OF_WORK, "x", NULL},
        {BOX "attributes: {x: {meta: immediate, on_resolve: [{change: x, add: 1}, {change: x, add: 1}]}}",
         "change: x, add: 1", IRON_FAULT_OUT_OF_WORK, "x", NULL},
        {"abilities: {echo: {triggers: {event: t}, when_active: overlap, on_start: [{event: t}, {event: t}]}}",
         "do: [{grant: echo}, {event: t}]", IRON_FAULT_OUT_OF_WORK, "echo", NULL},
        {"effects: {pile: {duration: 1s, modifiers: {attribute: x, add: self.y}, on_apply: [{apply: pile}, {apply: "
         "pile}]}}",
         "apply: pile", IRON_FAULT_OUT_OF_WORK, "pile", NULL},
        {"procedures: {fork: {do: [{call: fork}, {call: fork}]}}", "call: fork", IRON_FAULT_OUT_OF_WORK, "fork", NULL},
        {"effects: {spin: {on_apply: {repeat: 1000000000, do: {repeat: 1000000000, do: []}}}}", "apply: spin",
         IRON_FAULT_OUT_OF_WORK, "spin", NULL},
    };
    (void)state;
    assert_stopped(cases, COUNT_OF(cases));
}

static void a_chain_with_no_end_is_cut(void **state)
{
    static const runaway cases[] = {
        {"effects: {weed: {duration: 1s, on_apply: {remove: weed}, on_end: {apply: weed}}}", "apply: weed",
         IRON_FAULT_TOO_DEEP, "weed", NULL},
        {"abilities: {again: {on_end: {activate: again}}}", "do: [{grant: again}, {activate: again}]",
         IRON_FAULT_TOO_DEEP, "again", NULL},
        {"abilities: {again: {when_active: overlap, timeline: {at: 0, activate: again}}}",
         "do: [{grant: again}, {activate: again}]", IRON_FAULT_TOO_DEEP, "again", NULL},
        {"abilities: {blink: {triggers: {tag_added: t}, when_active: restart, owns: t, on_end: {activate: blink}}}",
         "do: [{grant: blink}, {activate: blink}]", IRON_FAULT_TOO_DEEP, "blink", NULL},
        {"abilities: {gift: {activation: on_grant, on_start: [{revoke: gift}], on_revoke: {grant: gift}}}",
         "grant: gift", IRON_FAULT_TOO_DEEP, "gift", NULL},
        {"units: {dummy: {on_destroy: [{spawn: dummy, as: next}, {destroy: next}]}}", "destroy: a", IRON_FAULT_TOO_DEEP,
         "dummy", NULL},
    };
    (void)state;
    assert_stopped(cases, COUNT_OF(cases));
}

static void cycles_and_flickers_settle(void **state)
{
    static const runaway cases[] = {
        {"effects: {loop: {duration: infinite, modifiers: [{attribute: x, add: self.y}, {attribute: y, add: self.x}]}}",
         "apply: loop", IRON_FAULT_CYCLE, "loop x y", NULL},
        {"attributes: {x: {max: y}, y: }\nunits: {dummy: {attributes: {x: 5, y: 9}}}\n"
         "effects: {loop: {duration: infinite, modifiers: {attribute: y, add: -self.x}}}",
         "apply: loop", IRON_FAULT_CYCLE, "loop x y", NULL},
        {"attributes: {x: {max: y, on_max_change: keep_ratio}, y: }\nunits: {dummy: {attributes: {x: 5, y: 9}}}\n"
         "effects: {seesaw: {duration: infinite, modifiers: {attribute: y, compound: 2, if: base(self.x) < 6}}}",
         "apply: seesaw", IRON_FAULT_CYCLE, "seesaw", NULL},
        {"effects: {flicker: {duration: infinite, ongoing: self.x < 2, modifiers: {attribute: x, add: 5}}}",
         "apply: flicker", IRON_FAULT_FLICKER, "flicker", NULL},
        {"effects: {hot: {duration: infinite, ongoing: {none: u}, grants: {tags: t}},\n"
         "  cold: {duration: infinite, ongoing: t, grants: {tags: u}}}",
         "do: [{apply: hot}, {apply: cold}]", IRON_FAULT_FLICKER, "hot cold", NULL},
    };
    (void)state;
    assert_stopped(cases, COUNT_OF(cases));
}

static void a_full_table_refuses_and_names_its_limit(void **state)
{
    static const runaway cases[] = {
        {"effects: {mark: {duration: 1s}}", "repeat: 99, do: {apply: mark}", IRON_FAULT_FULL, "mark", "effects"},
        {"", "repeat: 99, do: {spawn: dummy}", IRON_FAULT_FULL, "dummy", "units"},
        {"abilities: {cast: {duration: 1s, when_active: overlap}}", "repeat: 99, do: [{grant: cast}, {activate: cast}]",
         IRON_FAULT_FULL, "cast", "runs"},
        {"abilities: {p: , q: }\neffects: {gift: {duration: 1s, grants: {abilities: [p, q]}}}",
         "repeat: 40, do: {apply: gift}", IRON_FAULT_FULL, "p q gift", "grants"},
        {"projectiles: {bolt: {speed: 1, range: 9}}", "launch: bolt, count: 1000000000", IRON_FAULT_FULL, "bolt",
         "volumes"},
        {"", "repeat: 99, do: {cue: t, loop: true}", IRON_FAULT_FULL, "t", "cues"},
        {"vars: {threat: table}", "repeat: 40, do: [{spawn: dummy, as: b}, {set: 'a.threat[b]', to: 1}]",
         IRON_FAULT_FULL, "threat script", "entries"},
        {"abilities: {cast: {duration: 1s, on_start: {repeat: 40, do: {apply: mark, tied: true}}}}\n"
         "effects: {mark: {duration: 1s}}",
         "do: [{grant: cast}, {activate: cast}]", IRON_FAULT_FULL, "cast mark tie", "ties"},
    };
    (void)state;
    assert_stopped(cases, COUNT_OF(cases));
}

/* There is room for 4,096 + 4 x 50 of them, so the first without is the 97th tag of the 43rd unit. */
static void a_change_that_turns_too_many_tags_says_so(void **state)
{
    rig_text text = {NULL, 0, 0};
    (void)state;
    rig_add(&text, "units: {dummy: {attributes: {x: 0}, effects: flags}}\nattributes: {x: }\n"
                   "effects: {flags: {duration: infinite, ongoing: a.x > 0, grants: {tags: [");
    rig_repeat(&text, "flag#, ", 100);
    rig_add(&text, "]}}}\ntags: [");
    rig_repeat(&text, "flag#, ", 100);
    rig_add(&text, "]");
    assert_stopped(&(runaway){text.at, "do: [{repeat: 49, do: {spawn: dummy}}, {change: x, add: 1}]", IRON_FAULT_FULL,
                              "flag96", "units"},
                   1);
    rig_clear(&text);
}

static void a_crowd_of_effects_on_one_unit_takes_more_work(void **state)
{
    iron_rules *rules = rig_rules("ironstep: 1\neffects: {mark: {duration: 1s}}\nunits: {dummy: }\nscript:\n"
                                  "- {at: 0, spawn: dummy, as: a}\n"
                                  "- {at: 0, every: 2t, repeat: 192, do: {apply: mark, unit: a}}\n"
                                  "- {at: 1t, every: 2t, set_level: 1, unit: a}\n");
    iron_world *world = NULL;
    (void)state;
    assert_int_equal(iron_world_create(rules, NULL, &world, NULL), IRON_OK);
    for (int tick = 0; tick < 4; tick++) {
        iron_world_step(world, NULL);
        if (tick % 2) {
            assert_int_equal(iron_world_describe(world)->work, tick == 1 ? 1 + 192 / 128 : 1 + 384 / 128);
        }
    }
    iron_world_destroy(world);
    iron_rules_destroy(rules);
}

static uint64_t work_and_hash_of_a_crowd(const char *more_attributes, const char *more_effects)
{
    rig_text text = {NULL, 0, 0};
    iron_world *world = NULL;
    uint64_t digest = 0;
    rig_add(&text,
            "ironstep: 1\nlimits: {work_per_tick: 1000}\nattributes: {a: , b: , c: , %s}\n"
            "effects: {follow: {duration: infinite, modifiers: {attribute: c, add: self.b}}, %s}\n"
            "units: {dummy: {attributes: {a: 0, b: 0, c: 0}}}\nscript:\n"
            "- {at: 0, spawn: dummy, as: one, position: [0, 0]}\n"
            "- {at: 0, repeat: 130, do: {apply: follow, unit: one}}\n"
            "- {at: 1t, change: b, add: 1, unit: one}\n"
            "- {at: 2t, dash: 3, duration: 2t, unit: one}\n"
            "- {at: 5t, repeat: 2000, do: {change: a, add: 1, unit: one}}\n",
            more_attributes, more_effects);
    iron_rules *rules = rig_rules(text.at);
    assert_int_equal(iron_world_create(rules, NULL, &world, NULL), IRON_OK);
    const iron_world_info *info = iron_world_describe(world);
    while (info->tick < 5) {
        iron_world_step(world, NULL);
        digest = (digest * 31 + info->work) * 31 + info->hash;
    }
    assert_int_equal(info->work, 1000);
    iron_world_destroy(world);
    iron_rules_destroy(rules);
    rig_clear(&text);
    return digest;
}

static void unused_definitions_take_no_work(void **state)
{
    uint64_t plain = work_and_hash_of_a_crowd("", "");
    (void)state;
    assert_int_equal(work_and_hash_of_a_crowd("d: {regen: {add: self.a, every: 1s}}", ""), plain);
    assert_int_equal(work_and_hash_of_a_crowd("", "e: {duration: 1s, modifiers: {attribute: c, add: self.a}}"), plain);
    assert_int_equal(work_and_hash_of_a_crowd("", "e: {duration: 1s, modifiers: {attribute: b, add: self.c}}"), plain);
    assert_int_equal(work_and_hash_of_a_crowd("", "e: {duration: 1s, ongoing: 'distance(self, source) > 1'}"), plain);
}

/* The cap is 10 while the pool is under 2, and 1 otherwise. The pool follows it, so the two never agree. */
static uint64_t hash_beside_a_cycle(const char *more_effects)
{
    rig_text text = {NULL, 0, 0};
    iron_world *world = NULL;
    rig_add(&text,
            "ironstep: 1\nattributes: {cap: {default: 1}, pool: {default: 1, max: cap, on_max_change: keep_ratio}}\n"
            "effects: {stretch: {duration: infinite, modifiers: {attribute: cap, add: 9, if: one.pool < 2}}, %s}\n"
            "units: {dummy: {attributes: {cap: default, pool: default}}}\nscript:\n"
            "- {at: 0, spawn: dummy, as: one}\n- {at: 0, spawn: dummy, as: two}\n"
            "- {at: 0, apply: stretch, unit: one}\n- {at: 0, apply: stretch, unit: two}\n",
            more_effects);
    iron_rules *rules = rig_rules(text.at);
    assert_int_equal(iron_world_create(rules, NULL, &world, NULL), IRON_OK);
    iron_world_step(world, NULL);
    iron_world_step(world, NULL);
    assert_int_equal(iron_world_event(world, 0)->flags, IRON_FAULT_CYCLE);
    uint64_t hash = iron_world_describe(world)->hash;
    iron_world_destroy(world);
    iron_rules_destroy(rules);
    rig_clear(&text);
    return hash;
}

static void an_unused_modifier_has_no_say_in_a_cycle(void **state)
{
    (void)state;
    assert_int_equal(hash_beside_a_cycle("e: {duration: 1s, modifiers: {attribute: pool, add: 1}}"),
                     hash_beside_a_cycle(""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hook_that_fires_itself_twice_runs_out_of_work),
        cmocka_unit_test(a_crowd_of_effects_on_one_unit_takes_more_work),
        cmocka_unit_test(unused_definitions_take_no_work),
        cmocka_unit_test(an_unused_modifier_has_no_say_in_a_cycle),
        cmocka_unit_test(a_change_that_turns_too_many_tags_says_so),
        cmocka_unit_test(a_chain_with_no_end_is_cut),
        cmocka_unit_test(cycles_and_flickers_settle),
        cmocka_unit_test(a_full_table_refuses_and_names_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
