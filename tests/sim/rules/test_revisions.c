/* The two revisions of the format: what each reads, who chooses, what an author is told, and the limits of each. */
#include "base/hash.h"
#include "tests/support/replay_rig.h"
#include "tests/support/rules_rig.h"

/* Of the local `x`, after tick 0 of a script that does `actions`. */
static iron_fix result_of(int revision, const char *actions)
{
    rig_text text = {NULL, 0, 0};
    iron_world *world = NULL;
    rig_add(&text, "script: {at: 0, unit: world, do: [%s, {change: x, override: x}]}\n", actions);
    rig_add(&text, "attributes: {x: {}}\nworld: {attributes: {x: 0}}\nlimits: {units: 1}\nironstep: %d\n", revision);
    iron_rules *rules = rig_rules(text.at);
    assert_int_equal(iron_world_create(rules, NULL, &world, NULL), IRON_OK);
    iron_world_step(world, NULL);
    iron_fix result = iron_unit_attribute(world, (iron_unit){IRON_WORLD_UNIT_ID}, iron_name_of("x"));
    iron_world_destroy(world);
    iron_rules_destroy(rules);
    rig_clear(&text);
    return result;
}

typedef struct reading {
    const char *actions;
    iron_fix in_1, in_2;
} reading;

static void assert_readings(const reading *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (result_of(1, cases[i].actions) != cases[i].in_1 || result_of(2, cases[i].actions) != cases[i].in_2) {
            fail_msg("%s is misread", cases[i].actions);
        }
    }
}

static void a_percent_sign_that_touches_a_number_is_a_percentage_from_revision_2(void **state)
{
    static const reading cases[] = {
        {"{let: {x: 20% + 5}}", 0, 5200000},
        {"{let: {x: 200 * 12.5%-7}}", IRON_FIX(-6), IRON_FIX(18)},
        {"{let: {x: 20 % + 3}}", IRON_FIX(2), IRON_FIX(2)},
        {"{let: {y: 3, 三: 3, x: 20%3 + 20%y + 20%三 + 20%(3) + (20)% 3}}", IRON_FIX(10), IRON_FIX(10)},
    };
    (void)state;
    assert_readings(cases, COUNT_OF(cases));
    assert_int_equal(result_of(2, "{let: {x: 'min(50%, 1) * -10% + 50% % 30%'}}"), 150000);
    rig_assert_refused("{ironstep: 2, effects: {e: {chance: 7% 2}}}", "a remainder is written 7 % 2");
    rig_assert_refused("{ironstep: 1, effects: {e: {chance: 50% * 2}}}", "50% is written 0.5");
    rig_assert_refused("{ironstep: 2, effects: {e: {duration: 50%}}}", "bare number");
}

static void a_space_before_a_percent_sign_counts_in_the_identity_where_it_has_a_meaning(void **state)
{
    (void)state;
    assert_int_equal(rig_identity("{ironstep: 1, effects: {e: {chance: 20% + 5}}}"),
                     rig_identity("{ironstep: 1, effects: {e: {chance: 20 % + 5}}}"));
    assert_int_not_equal(rig_identity("{ironstep: 2, effects: {e: {chance: 20% + 5}}}"),
                         rig_identity("{ironstep: 2, effects: {e: {chance: 20 % + 5}}}"));
    assert_int_equal(rig_identity("{ironstep: 2, effects: {e: {chance: 20% + 5 % 2}}}"),
                     rig_identity("{ironstep: 2, effects: {e: {chance: 20%+5%2}}}"));
}

static void a_merge_stands_where_it_is_written_from_revision_2(void **state)
{
    static const reading cases[] = {
        {"{let: {a: 1}}, {let: {<<: {a: 2}, x: 10 * a}}", IRON_FIX(10), IRON_FIX(20)},
        {"{let: {a: 1}}, {let: {b: a, <<: [{a: 2}, {a: 3, c: 4}], x: 10 * a + b}}", IRON_FIX(11), IRON_FIX(21)},
        {"{let: {a: 1}}, {let: {<<: {<<: {a: 2}, x: a}}}", IRON_FIX(1), IRON_FIX(2)},
        {"{let: {a: 1}}, {let: &m {<<: {a: 2 * a}, x: a}}, {let: *m}", IRON_FIX(2), IRON_FIX(4)},
        {"{let: {a: 1}}, {let: {<<: {a: 2, x: a}, a: 3}}", IRON_FIX(3), IRON_FIX(1)},
    };
    (void)state;
    assert_readings(cases, COUNT_OF(cases));
    assert_int_equal(rig_identity("{ironstep: 2, procedures: {p: {do: {let: {a: 1, <<: {b: 2}, c: 3}}}}}"),
                     rig_identity("{ironstep: 2, procedures: {p: {do: {let: {a: 1, b: 2, c: 3}}}}}"));
}

#define READS_DIFFERENTLY                                                                                              \
    "effects: {e: {chance: 20% + 5}}\n"                                                                                \
    "areas: {halo: {circle: 1, attached: true}}\n"                                                                     \
    "procedures: {p: {do: [{let: {a: 1}}, {let: {<<: {a: 2}, b: a}},\n"                                                \
    "  {area: halo, angle: 5}]}}\n"

static rig_load load_with_part(const char *main, const char *part)
{
    return rig_load_files((const iron_source[]){{"main.yaml", main, 0}, {"part.yaml", part, 0}}, 2);
}

static void the_main_file_chooses_for_all_that_it_includes(void **state)
{
    static const char MAIN[] = "{ironstep: 2, include: part.yaml}";
    rig_load stated = load_with_part(MAIN, "ironstep: 1\n" READS_DIFFERENTLY);
    rig_load silent = load_with_part(MAIN, READS_DIFFERENTLY);
    rig_load alike = load_with_part(MAIN, "{ironstep: 1, effects: {e: {chance: 20 % 3}}}");
    (void)state;
    assert_int_equal(iron_rules_describe(stated.rules)->revision, 2);
    assert_int_equal(iron_rules_describe(stated.rules)->identity, rig_identity("ironstep: 2\n" READS_DIFFERENTLY));
    assert_int_equal(stated.warnings, 3);
    rig_assert_said(&stated, "part.yaml:2:25: this file says `ironstep: 1`, but the main file chooses revision 2");
    rig_assert_said(&stated, "part.yaml:4:45: ");
    rig_assert_said(&stated, "part.yaml:5:3: ");
    assert_string_equal(silent.said.at, "");
    assert_string_equal(alike.said.at, "");
    rig_unload(&stated);
    rig_unload(&silent);
    rig_unload(&alike);
}

static void an_included_file_cannot_be_of_a_later_revision(void **state)
{
    rig_load later = load_with_part("{ironstep: 1, include: part.yaml}", "{ironstep: 2, effects: {e: {chance: 5%}}}");
    rig_load unknown = load_with_part("{ironstep: 2, include: part.yaml}", "ironstep: 3");
    (void)state;
    assert_int_equal(later.result, IRON_ERROR_RULES);
    assert_int_equal(later.errors, 1);
    rig_assert_said(&later,
                    "part.yaml:1:12: this file is of revision 2, and the main file, main.yaml, chooses revision 1");
    assert_int_equal(unknown.result, IRON_ERROR_UNSUPPORTED);
    rig_unload(&later);
    rig_unload(&unknown);
}

static void keep_note(void *notes, const iron_diagnostic *diagnostic)
{
    assert_false(diagnostic->is_error);
    if (diagnostic->is_note) {
        rig_add(notes, "%s\n", diagnostic->message);
    }
}

static rig_text notes_on(int revision, const char *body, bool asked)
{
    rig_text text = {NULL, 0, 0};
    rig_text notes = {NULL, 0, 0};
    iron_rules *rules = NULL;
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.report = keep_note;
    options.user = &notes;
    options.notes = asked;
    rig_add(&notes, "%s", "");
    rig_add(&text, "ironstep: %d\n%s\n", revision, body);
    assert_int_equal(
        iron_rules_load_sources(&(iron_source){"main.yaml", text.at, text.size}, 1, &options, &rules, NULL), IRON_OK);
    iron_rules_destroy(rules);
    rig_clear(&text);
    return notes;
}

#define DO(actions) "procedures: {p: {do: [" actions "]}}\n"
#define ROCK "{circle: 1, at: [0, 0]}"
#define WALL "space: {obstacles: {box: {length: 2, width: 1}, at: [0, 0]}}\n"
#define BOLT "projectiles: {b: {speed: 1, range: 1}}\n"

static void each_correction_that_rules_use_gets_one_note(void **state)
{
    static const char *const cases[][3] = {
        {"space: {obstacles: [" ROCK ", " ROCK ", " ROCK "]}", "seam"},
        {"space: {obstacles: {box: {length: 2, width: 0}, at: [0, 0]}}", "no width"},
        {WALL "units: {u: {radius: 1}}", "corner"},
        {BOLT DO("{launch: b}, {dash: 1}"), "projectile"},
        {"effects: {e: {duration: 1s}}\nareas: {a: {circle: 1, aura: e}}", "aura"},
        {DO("{push: 1}, {push: 2}"), "`push`"},
        {"areas: {a: {circle: 1, attached: true}}\n" DO("{area: a, angle: 1}"), "attached"},
        {"sweeps: {s: {circle: 1, turn: 200 * elapsed}}\n" DO("{sweep: s}"), "180 degrees", "trade"},
        {"sweeps: {s: {circle: 1, turn: -20}}\n" DO("{sweep: s}"), "trade"},
        {DO("{let: {d: 'distance(self, target)'}}"), "`distance`"},
        {DO("{let: {d: 'visible(self, target)'}}"), "`visible`"},
        {WALL DO("{teleport: [1, 1]}"), "`teleport`"},
        {WALL "units: {u: {}}\n" DO("{spawn: u}"), "`spawn`"},
        {DO("{seek: [1, 1]}"), "`seek`"},
        {DO("{let: {x: 20% + 5}}"), "percentage"},
        {DO("{let: {a: 1}}, {let: {<<: {a: 2}, b: a}}"), "`<<`"},
        {WALL},
        {"space: {obstacles: [" ROCK ", {circle: 1, at: [3, 0]}]}"},
        {BOLT DO("{launch: b}")},
        {"units: {u: {radius: 1}}\n" DO("{spawn: u}, {teleport: [1, 1]}, {push: 1, angle: 0}")},
        {"effects: {aura: {display: {seek: 1}}}\n" DO("{let: {seek: 1, push: 2, distance: 3}}")},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_text notes[] = {notes_on(1, cases[i][0], true), notes_on(1, cases[i][0], false),
                            notes_on(2, cases[i][0], true)};
        const char *rest = notes[0].at;
        for (size_t j = 1; rest && j < 3 && cases[i][j]; j++) {
            const char *word = strstr(rest, cases[i][j]);
            rest = word && word < strchr(rest, '\n') ? strchr(rest, '\n') + 1 : NULL;
        }
        if (!rest || *rest || notes[1].size || notes[2].size) {
            fail_msg("%s\ngave:\n%s", cases[i][0], notes[0].at);
        }
        for (size_t j = 0; j < COUNT_OF(notes); j++) {
            rig_clear(&notes[j]);
        }
    }
}

static void a_replay_holds_its_revision_and_cannot_claim_another(void **state)
{
    static const char NAME_AND_REVISION[] = "named\0\2";
    iron_rules *rules = rig_rules("{ironstep: 2, name: named, limits: {units: 4}, input: {buttons: [a, b], axes: x}}");
    take match = take_of(rules, IRON_DETAIL_COMPACT, 5);
    tape file = take_record(&match);
    iron_replay *replay = tape_open(&file);
    static parts pieces;
    (void)state;
    assert_int_equal(iron_replay_describe(replay)->rules->revision, 2);
    expect_ok(tape_verify(&file, NULL));
    parts_split(&pieces, &file);
    uint8_t *header = pieces.contents[0].data;
    size_t size = sizeof NAME_AND_REVISION - 1;
    for (size_t at = 0; at + size <= pieces.contents[0].size; at++) {
        if (memcmp(header + at, NAME_AND_REVISION, size) == 0) {
            header[at + size - 1] = 1;
        }
    }
    tape forged = parts_join(&pieces, true);
    expect_failure(tape_verify(&forged, NULL), IRON_ERROR_DAMAGED, "says revision 1");
    tape_free(&forged);
    parts_free(&pieces);
    iron_replay_destroy(replay);
    tape_free(&file);
    iron_rules_destroy(rules);
}

static uint64_t identity_with_limit(int revision, const iron_rules *rules, const iron_param *limit, iron_fix more)
{
    rig_text text = {NULL, 0, 0};
    rig_add(&text, "{ironstep: %d, limits: {%s: %d}}", revision, iron_rules_text(rules, limit->name),
            (int)((limit->value + more) / IRON_FIX_ONE));
    uint64_t identity = rig_identity(text.at);
    rig_clear(&text);
    return identity;
}

/* The identity of an empty game is worked out here from the ten limits of release 0.1.0, so it fails if a later limit
 * counts while it is at its default, or if a default changes. */
static void a_later_limit_changes_no_identity_until_it_is_set(void **state)
{
    static const struct {
        const char *name;
        uint64_t defaults[2];
    } first_ten[] = {{"work_per_tick", {100000, 100000}},
                     {"units", {4096, 512}},
                     {"effects", {16384, 1536}},
                     {"grants", {16384, 1536}},
                     {"runs", {4096, 512}},
                     {"volumes", {2048, 512}},
                     {"cues", {2048, 256}},
                     {"entries", {16384, 2048}},
                     {"ties", {8192, 1024}},
                     {"parts", {4096, 1024}}};
    (void)state;
    for (int revision = 1; revision <= 2; revision++) {
        iron_rules *rules = rig_rules(revision == 1 ? "ironstep: 1" : "ironstep: 2");
        uint64_t expected = XXH3_64bits_withSeed("ironstep", 8, UINT64_C(60) << 32 | (uint64_t)revision);
        for (size_t i = 0; i < COUNT_OF(first_ten); i++) {
            const char *name = first_ten[i].name;
            expected += XXH3_64bits_withSeed(name, strlen(name), first_ten[i].defaults[revision - 1]);
        }
        assert_int_equal(iron_rules_describe(rules)->identity, expected);
        for (uint32_t i = 0; iron_rules_limit(rules, i); i++) {
            assert_int_equal(identity_with_limit(revision, rules, iron_rules_limit(rules, i), 0), expected);
            assert_int_not_equal(identity_with_limit(revision, rules, iron_rules_limit(rules, i), IRON_FIX_ONE),
                                 expected);
        }
        iron_rules_destroy(rules);
    }
}

/* Ten heroes and 400 minions, which all walk, shoot, and have a passive effect and a poison at once. */
static const char SMALL_GAME[] =
    "ironstep: 2\n"
    "tags: [state.stunned, state.dead, debuff.poison, cue.hit]\n"
    "attributes: {max_health: {default: 100}, health: {default: 100, max: max_health}, power: {}, armour: {}}\n"
    "effects:\n"
    "  drill: {duration: infinite, modifiers: {attribute: armour, add: 1}}\n"
    "  poison: {duration: 1s, period: 0.5s, stacking: {}, grants: {tags: debuff.poison}}\n"
    "projectiles: {dart: {speed: 9, range: 2, radius: 0.1, on_hit: {apply: poison}}}\n"
    "abilities:\n"
    "  shoot: {activation: on_grant, cooldown: 1s, duration: 1s, timeline: {at: 2t, launch: dart}}\n"
    "  q: {cooldown: 5s}\n  w: {cooldown: 5s}\n  e: {cooldown: 5s}\n  r: {cooldown: 60s}\n"
    "units:\n"
    "  minion: &unit {radius: 0.4, move: {speed: 3}, effects: drill, abilities: [shoot, q],\n"
    "    attributes: {max_health: default, health: default, power: 1, armour: 1}}\n"
    "  hero: {<<: *unit, abilities: [shoot, q, w, e, r]}\n"
    "script:\n"
    "  - {at: 0, repeat: 10, as: i, do: {spawn: hero, position: [i, -2]}}\n"
    "  - {at: 0, repeat: 400, as: i, do: {spawn: minion, position: [i % 20, floor(i / 20)]}}\n";

static void a_small_game_fits_the_default_limits_in_24_mib(void **state)
{
    iron_rules *rules = rig_rules(SMALL_GAME);
    iron_world *world = NULL;
    uint32_t hits = 0;
    (void)state;
    assert_in_range(iron_world_memory(rules, NULL), 1, 24 << 20);
    assert_int_equal(iron_world_create(rules, NULL, &world, NULL), IRON_OK);
    for (int tick = 0; tick < 30; tick++) {
        iron_world_step(world, NULL);
        for (uint32_t i = 0; iron_world_event(world, i); i++) {
            assert_int_not_equal(iron_world_event(world, i)->kind, IRON_EVENT_FAULT);
            hits += iron_world_event(world, i)->kind == IRON_EVENT_HIT;
        }
    }
    assert_true(hits >= 19 * 20);
    iron_world_destroy(world);
    iron_rules_destroy(rules);
}

/* A replay is refused if its world passes a ceiling, so one that 0.1.0 could just open must not need more now. */
static void a_world_of_revision_1_takes_no_more_memory_than_in_the_first_release(void **state)
{
    static const struct {
        const char *limit;
        uint64_t bytes_then;
    } cases[] = {{"units", 740149632}, {"effects", 245200576}, {"runs", 257489472},  {"entries", 155845376},
                 {"cues", 176533568},  {"ties", 145565888},    {"grants", 179603776}};
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[200];
        (void)snprintf(text, sizeof text,
                       "{ironstep: 1, attributes: {h: {}}, units: {u: {attributes: {h: 1}}}, limits: {%s: 200000}}",
                       cases[i].limit);
        iron_rules *rules = rig_rules(text);
        assert_in_range(iron_world_memory(rules, NULL), 1, cases[i].bytes_then);
        iron_rules_destroy(rules);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_percent_sign_that_touches_a_number_is_a_percentage_from_revision_2),
        cmocka_unit_test(a_space_before_a_percent_sign_counts_in_the_identity_where_it_has_a_meaning),
        cmocka_unit_test(a_merge_stands_where_it_is_written_from_revision_2),
        cmocka_unit_test(the_main_file_chooses_for_all_that_it_includes),
        cmocka_unit_test(an_included_file_cannot_be_of_a_later_revision),
        cmocka_unit_test(each_correction_that_rules_use_gets_one_note),
        cmocka_unit_test(a_replay_holds_its_revision_and_cannot_claim_another),
        cmocka_unit_test(a_later_limit_changes_no_identity_until_it_is_set),
        cmocka_unit_test(a_small_game_fits_the_default_limits_in_24_mib),
        cmocka_unit_test(a_world_of_revision_1_takes_no_more_memory_than_in_the_first_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
