/* Sight and fog as a host gets them: against a model that looks at every pair and every cell, and through rewinds,
 * snapshots, seeks and late joins. SEED and GAMES choose the games. tests/scenarios/parts/sight.yaml has each rule. */
#include "sim/space/walls/exact.h"
#include "sim/world/motion/obstacles.h"
#include "tests/support/forgery.h"
#include "tests/support/replay_rig.h"
#include "tests/support/rules_rig.h"
#include "tests/support/star.h"

/* As in fog_of_war.yaml. */
enum { TEAMS = 3, COLUMNS = 70, ROWS = 24, CELLS = COLUMNS * ROWS, MOST = 64 };

enum { TICKS = 150, IDS = 256 };

static uint64_t setting(const char *name, uint64_t fallback)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : fallback;
}

static int load_game(void **game)
{
    return iron_rules_load_file("tests/sim/world/fog_of_war.yaml", NULL, (iron_rules **)game, NULL) != IRON_OK;
}

static int unload_game(void **game)
{
    iron_rules_destroy(*game);
    return 0;
}

static iron_world *world_of(const iron_rules *rules, uint64_t seed)
{
    iron_world_options options;
    iron_world *world = NULL;
    iron_world_options_init(&options, sizeof options);
    options.seed = seed;
    expect_ok(iron_world_create(rules, &options, &world, &rig_error));
    return world;
}

static iron_fix value_of(const iron_world *world, const char *text, iron_unit self, iron_unit target)
{
    iron_formula *compiled = NULL;
    expect_ok(iron_formula_compile(iron_world_describe(world)->rules, text, &compiled, &rig_error));
    iron_fix value = iron_formula_value(compiled, world, self, target);
    iron_formula_destroy(compiled);
    return value;
}

/* ---- The model */

typedef struct actor {
    iron_unit_info info;
    vec2 at;
    iron_fix vision, nose;
    bool sneaking;
    uint64_t bushes; /* a bit for each that it is in */
} actor;

typedef struct model {
    iron_world *world;
    iron_formula *sees;
    actor actors[MOST];
    uint32_t count, bushes;
    uint64_t told[IDS]; /* the teams that see each unit, by the events alone */
    bool explored[TEAMS][CELLS];
    int64_t sightings, teamless_sightings;
} model;

static void add_actor(void *user, const iron_unit_info *info)
{
    model *m = user;
    actor *added = &m->actors[m->count++];
    *added = (actor){.info = *info, .at = {info->position.x, info->position.y}};
    added->vision = value_of(m->world, "self.vision", info->unit, info->unit);
    added->nose = value_of(m->world, "self.nose", info->unit, info->unit);
    added->sneaking = value_of(m->world, "self.sneaking", info->unit, info->unit) != 0;
}

static bool is_within(vec2 a, vec2 b, iron_fix reach)
{
    return reach > 0 && !wide_less(exact_product(reach, reach), exact_dot(vec2_minus(a, b), vec2_minus(a, b)));
}

static const wall *shape_of(const model *m, const actor *a)
{
    return unit_wall(m->world, unit_find(m->world, a->info.unit.id));
}

static void add_bush(void *user, const iron_volume_info *info)
{
    model *m = user;
    region covered = region_of(info->shape);
    for (actor *a = m->actors; a < m->actors + m->count; a++) {
        bool inside = shape_of(m, a) ? wall_in_region(shape_of(m, a), &covered)
                                     : is_within(a->at, (vec2){info->shape.position.x, info->shape.position.y},
                                                 info->shape.length + a->info.radius);
        a->bushes |= (uint64_t)inside << m->bushes;
    }
    m->bushes++;
}

static bool should_see(const model *m, const actor *a, const actor *b)
{
    bool is_exposed = !b->sneaking && (!b->bushes || (a->bushes & b->bushes));
    iron_fix reach = is_exposed ? a->vision : fix_min(a->vision, a->nose);
    wall_filter counted = {BLOCKS_SIGHT, {a->info.unit.id, b->info.unit.id}};
    const wall *shape = shape_of(m, b);
    if (shape) {
        return reach > 0 && wall_distance(shape, a->at) <= reach && walls_show(&m->world->walls, a->at, shape, counted);
    }
    return is_within(a->at, b->at, reach) && walls_visible(&m->world->walls, a->at, b->at, counted);
}

static uint64_t bit_of(int64_t team)
{
    return team >= 0 ? UINT64_C(1) << team : 0;
}

static void expect_true(const model *m, bool holds, const char *what, int64_t number)
{
    const iron_world_info *info = iron_world_describe(m->world);
    if (!holds) {
        fail_msg("SEED=%llu, tick %d: %s %d", (unsigned long long)info->seed, (int)info->tick, what, (int)number);
    }
}

static void check_actor(model *m, const actor *b)
{
    int32_t id = b->info.unit.id;
    uint64_t teams = bit_of(b->info.team);
    for (const actor *a = m->actors; a < m->actors + m->count; a++) {
        bool sees = a == b || should_see(m, a, b);
        teams |= sees ? bit_of(a->info.team) : 0;
        if (a->info.team < 0) {
            expect_true(m, sees == (iron_formula_value(m->sees, m->world, a->info.unit, b->info.unit) != 0),
                        "one without a team is wrong about unit", id);
            m->teamless_sightings += sees && a != b;
        }
    }
    expect_true(m, iron_unit_seen_by(m->world, b->info.unit) == teams, "the wrong teams see unit", id);
    expect_true(m, m->told[id] == teams, "the events do not add up for unit", id);
    m->sightings += teams != bit_of(b->info.team);
}

/* As a host would keep its own list. A team gains only what it lacks, and loses only what it has. */
static void follow_events(model *m)
{
    const iron_event *event = NULL;
    for (uint32_t i = 0; (event = iron_world_event(m->world, i)) != NULL; i++) {
        assert_int_not_equal(event->kind, IRON_EVENT_FAULT);
        if (event->kind == IRON_EVENT_SPAWNED) {
            m->told[event->unit.id] = bit_of(value_of(m->world, "self.team", event->unit, event->unit) / FIX_ONE);
        } else if (event->kind == IRON_EVENT_SIGHT_GAINED || event->kind == IRON_EVENT_SIGHT_LOST) {
            uint64_t team = bit_of(event->value / FIX_ONE);
            expect_true(m, ((m->told[event->unit.id] & team) != 0) == (event->kind == IRON_EVENT_SIGHT_LOST),
                        "an event changes nothing for unit", event->unit.id);
            m->told[event->unit.id] ^= team;
        }
    }
}

static vec2 centre_of(int cell)
{
    return (vec2){-17250000 + cell % COLUMNS * (FIX_ONE / 2), -5750000 + cell / COLUMNS * (FIX_ONE / 2)};
}

static bool is_in_wall(const model *m, int cell)
{
    return !walls_free(&(walls){.map = m->world->walls.map}, centre_of(cell), 0, (wall_filter){BLOCKS_SIGHT, {0, 0}});
}

static int level_of_open_cell(model *m, int team, int cell)
{
    for (const actor *a = m->actors; a < m->actors + m->count; a++) {
        if (a->info.team == team && is_within(a->at, centre_of(cell), a->vision) &&
            walls_visible(&m->world->walls, a->at, centre_of(cell),
                          (wall_filter){BLOCKS_SIGHT, {a->info.unit.id, 0}})) {
            m->explored[team][cell] = true;
            return IRON_FOG_SEEN;
        }
    }
    return m->explored[team][cell] ? IRON_FOG_EXPLORED : IRON_FOG_UNEXPLORED;
}

static void check_fog(model *m, int team)
{
    uint8_t levels[CELLS];
    assert_int_equal(iron_world_fog(m->world, (uint32_t)team, levels, CELLS), CELLS);
    for (int cell = 0; cell < CELLS; cell++) {
        int level = is_in_wall(m, cell) ? 0 : level_of_open_cell(m, team, cell);
        /* No wall is at the edge of the map. */
        for (int i = is_in_wall(m, cell) ? 0 : 9; i < 9; i++) {
            int beside = cell + (i / 3 - 1) * COLUMNS + i % 3 - 1;
            level = (int)fix_max(level, is_in_wall(m, beside) ? 0 : level_of_open_cell(m, team, beside));
        }
        expect_true(m, levels[cell] == level, "the fog is wrong in cell", cell);
    }
}

static void check_tick(model *m)
{
    m->count = m->bushes = 0;
    iron_world_units(m->world, add_actor, m);
    iron_world_volumes(m->world, add_bush, m);
    follow_events(m);
    for (uint32_t i = 0; i < m->count; i++) {
        check_actor(m, &m->actors[i]);
    }
    for (int team = 0; team < TEAMS; team++) {
        check_fog(m, team);
    }
}

static void sight_events_and_fog_agree_with_looking_at_everything(void **game)
{
    uint64_t first = setting("SEED", 1);
    for (uint64_t seed = first; seed < first + setting("GAMES", 3); seed++) {
        model m = {.world = world_of(*game, seed)};
        expect_ok(iron_formula_compile(*game, "sees(self, target)", &m.sees, &rig_error));
        for (int tick = 0; tick < TICKS; tick++) {
            iron_world_step(m.world, NULL);
            check_tick(&m);
        }
        assert_true(m.sightings > 0 && m.teamless_sightings > 0);
        require_sound(m.world);
        iron_formula_destroy(m.sees);
        iron_world_destroy(m.world);
    }
}

/* ---- History */

typedef struct view {
    uint8_t levels[TEAMS][CELLS];
    uint64_t seen_by[IDS];
    uint64_t hash;
} view;

static view view_of(const iron_world *world)
{
    view seen = {.hash = iron_world_describe(world)->hash};
    for (uint32_t team = 0; team < TEAMS; team++) {
        iron_world_fog(world, team, seen.levels[team], CELLS);
    }
    for (int32_t id = 0; id < IDS; id++) {
        seen.seen_by[id] = iron_unit_seen_by(world, (iron_unit){id});
    }
    return seen;
}

static void expect_view(const iron_world *world, const view *expected)
{
    view seen = view_of(world);
    assert_memory_equal(&seen, expected, sizeof seen);
}

static void a_rewind_and_a_snapshot_give_the_same_view_and_the_same_future(void **game)
{
    iron_world *straight = world_of(*game, 1);
    iron_world *rewound = world_of(*game, 1);
    iron_world *loaded = world_of(*game, 2);
    iron_world_step(straight, NULL);
    iron_world_step(rewound, NULL);
    for (iron_tick tick = 0; tick < TICKS; tick++) {
        view before = view_of(straight);
        saved snapshot = saved_from(straight);
        for (iron_tick ahead = 0; ahead <= tick % 7; ahead++) {
            iron_world_step(rewound, NULL);
            iron_world_step(loaded, NULL);
        }
        expect_ok(iron_world_rewind(rewound, tick, &rig_error));
        expect_ok(iron_world_load(loaded, snapshot.at, snapshot.size, &rig_error));
        free(snapshot.at);
        expect_view(rewound, &before);
        expect_view(loaded, &before);
        iron_world_step(straight, NULL);
        iron_world_step(rewound, NULL);
        iron_world_step(loaded, NULL);
        view after = view_of(straight);
        expect_view(rewound, &after);
        expect_view(loaded, &after);
    }
    iron_world_destroy(straight);
    iron_world_destroy(rewound);
    iron_world_destroy(loaded);
}

static void a_seek_brings_back_what_was_explored_then(void **game)
{
    take recorded = take_of(*game, IRON_DETAIL_FULL, 100);
    tape bytes = take_record(&recorded);
    iron_replay *replay = tape_open(&bytes);
    iron_player *played = NULL;
    expect_ok(iron_player_create(replay, NULL, &played, &rig_error));
    const iron_world *world = iron_player_describe(played)->world;
    view *views = calloc(100, sizeof *views);
    for (int tick = 0; tick < 100; tick++) {
        expect_ok(iron_player_step(played, &rig_error));
        views[tick] = view_of(world);
    }
    assert_memory_not_equal(views[20].levels, views[99].levels, sizeof views->levels);
    for (int i = 0; i < 20; i++) {
        expect_ok(iron_player_seek(played, i * 37 % 100, &rig_error));
        expect_view(iron_player_describe(played)->world, &views[i * 37 % 100]);
    }
    free(views);
    iron_player_destroy(played);
    iron_replay_destroy(replay);
    tape_free(&bytes);
}

static void a_player_who_joins_late_has_the_same_fog(void **game)
{
    star *match = star_create(1, IRON_ROLE_HOST, 2, 1);
    match->rules = *game;
    match->nodes[0].options.ticks = 400;
    match->nodes[0].options.seats = 3;
    star_set_links(match, star_conditions(100, 5));
    star_start_players(match);
    star_run_to(match, 0, 200);
    star_start(match, 2);
    star_finish(match);
    view hosts = view_of(match->nodes[0].info->world);
    assert_non_null(memchr(hosts.levels[0], IRON_FOG_EXPLORED, CELLS));
    expect_view(match->nodes[2].info->world, &hosts);
    star_conclude(match, 0, 0);
}

static void an_altered_snapshot_is_refused_or_plays_on(void **game)
{
    iron_world *world = world_of(*game, 1);
    uint8_t alteration[FORGERY_EDIT_SIZE];
    uint32_t random = 1;
    uint32_t accepted = 0;
    for (int tick = 0; tick < 12; tick++) {
        iron_world_step(world, NULL);
    }
    saved original = saved_from(world);
    for (int i = 0; i < 400; i++) {
        for (size_t j = 0; j < sizeof alteration; j++) {
            random = random * 1664525U + 1013904223U;
            alteration[j] = (uint8_t)(random >> 24);
        }
        saved altered = forge(original, alteration, sizeof alteration);
        accepted += load_and_play(world, altered);
        free(altered.at);
    }
    assert_in_range(accepted, 1, 399);
    free(original.at);
    iron_world_destroy(world);
}

/* ---- Rules */

#define CORRIDOR "ironstep: 2\nspace: {bounds: {length: 4, width: 1}, fog: {cell_size: 1}}\n"

static void expect_corridor(const iron_world *world, uint32_t team, const char *expected)
{
    uint8_t levels[4];
    assert_int_equal(iron_world_fog(world, team, levels, sizeof levels), 4);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(levels[i], expected[i] - '0');
    }
}

static void a_unit_that_stands_still_explores_again_after_a_rewind_and_when_a_wall_falls(void **unused)
{
    iron_rules *rules =
        rig_rules(CORRIDOR "units: {ward: {sight: 9}, ice: {obstacle: {box: {length: 0.1, width: 2}}}}\n"
                           "script:\n"
                           "  - {at: 0, spawn: ice, position: [0, 0], angle: 0, lifetime: 3t}\n"
                           "  - {at: 1t, spawn: ward, team: 63, position: [-1.5, 0], lifetime: 4t}\n");
    iron_world *world = world_of(rules, 1);
    const char *const by_tick[] = {"0000", "2200", "2200", "2222", "2222", "1111"};
    (void)unused;
    for (iron_tick from = 0; from < 5; from++) {
        for (iron_tick tick = from; tick <= 5; tick++) {
            iron_world_step(world, NULL);
            expect_corridor(world, 63, by_tick[tick]);
            expect_corridor(world, 0, "0000");
            expect_corridor(world, UINT32_MAX, "0000");
        }
        expect_ok(iron_world_rewind(world, from, &rig_error));
    }
    iron_world_destroy(world);
    iron_rules_destroy(rules);
}

static void the_grid_covers_the_map_and_is_written_only_if_it_fits(void **unused)
{
    iron_rules *rules =
        rig_rules("ironstep: 2\nspace: {tiles: {size: 2, rows: ['....', '....']}, fog: {cell_size: 3}}");
    iron_rules *plain = rig_rules("ironstep: 2");
    iron_world *world = world_of(rules, 1);
    iron_world *fogless = world_of(plain, 1);
    const iron_fog_info expected = {0, 0, IRON_FIX(3), 3, 2};
    uint8_t levels[6] = {9};
    (void)unused;
    assert_memory_equal(iron_rules_fog(rules), &expected, sizeof expected);
    assert_null(iron_rules_fog(plain));
    assert_int_equal(iron_world_fog(fogless, 0, levels, 6), 0);
    assert_int_equal(iron_world_fog(world, 0, NULL, 0), 6);
    assert_int_equal(iron_world_fog(world, 0, levels, 5), 6);
    assert_int_equal(levels[0], 9);
    iron_world_destroy(world);
    iron_world_destroy(fogless);
    iron_rules_destroy(rules);
    iron_rules_destroy(plain);
}

static void mistakes_are_named(void **unused)
{
    static const char *const cases[][2] = {
        {"ironstep: 1\nunits: {a: {sight: 1}}", "'sight' needs `ironstep: 2`"},
        {"ironstep: 1\nunits: {a: {hidden: true}}", "'hidden' needs `ironstep: 2`"},
        {"ironstep: 1\nunits: {a: {detects: 1}}", "'detects' needs `ironstep: 2`"},
        {"ironstep: 1\nareas: {a: {circle: 1, conceals: true}}", "'conceals' needs `ironstep: 2`"},
        {"ironstep: 1\nareas: {a: {circle: 1, seen: true}}", "'seen' needs `ironstep: 2`"},
        {"ironstep: 1\nareas: {a: {circle: 1, where: 'sees(self, target)'}}", "'sees' needs `ironstep: 2`"},
        {"ironstep: 1\nspace: {fog: {cell_size: 1}}", "'fog' needs `ironstep: 2`"},
        {"ironstep: 2\nunits: {a: {sight: '1 + max(2, random(0, 1))'}}", "2:20: `sight` cannot call random"},
        {"ironstep: 2\nunits: {a: {sight: 1, detects: 'sees(self, self)'}}", "`detects` cannot call sees"},
        {"ironstep: 2\nunits: {a: {hidden: {none: [1 > tick, 'sees(team(1), self)']}}}", "`hidden` cannot call sees"},
        {"ironstep: 2\nunits: {a: {move: {speed: &r 'random(0, 1)'}, sight: *r}}", "`sight` cannot call random"},
        {"ironstep: 2\nformulas: {luck: 'random(0, 1)', far: 9 * luck}\nunits: {a: {sight: far}}",
         "cannot call random"},
        {"ironstep: 2\nformulas: {safe: 'not sees(team(1), self)'}\nunits: {a: {hidden: safe}}", "cannot call sees"},
        {"ironstep: 2\nunits: {a: {sight: 'team(random(0, 2)).level'}}", "`sight` cannot call random"},
        {"ironstep: 2\nspace: {fog: {cell_size: 1}}", "2:14: fog covers the whole map, so `space` needs `bounds`"},
        {"ironstep: 2\nspace: {fog: {}}", "'cell_size' is missing"},
        {"ironstep: 2\nspace: {fog: {cell_size: 0}}", "more than 0"},
        {"ironstep: 2\nspace: {bounds: {length: 9, width: 2049}, fog: {cell_size: 2}}", "is at least 2.000977"},
    };
    (void)unused;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_assert_refused(cases[i][0], cases[i][1]);
    }
    rig_load loaded = rig_load_text("ironstep: 2\nunits: {a: {detects: 5}}");
    rig_assert_said(&loaded, "detects no further than it sees");
    rig_unload(&loaded);
}

static void step_alike(const char *first, const char *second)
{
    iron_rules *rules[] = {rig_rules(first), rig_rules(second)};
    iron_world *worlds[] = {world_of(rules[0], 1), world_of(rules[1], 1)};
    const iron_world_info *a = iron_world_describe(worlds[0]);
    const iron_world_info *b = iron_world_describe(worlds[1]);
    for (int tick = 0; tick < 4; tick++) {
        iron_world_step(worlds[0], NULL);
        iron_world_step(worlds[1], NULL);
        assert_int_equal(a->hash, b->hash);
        assert_int_equal(a->work, b->work);
        assert_int_equal(a->event_count, b->event_count);
    }
    for (int i = 0; i < 2; i++) {
        iron_world_destroy(worlds[i]);
        iron_rules_destroy(rules[i]);
    }
}

#define CROWD                                                                                                          \
    "ironstep: 2\n"                                                                                                    \
    "script:\n"                                                                                                        \
    "  - {at: 0, repeat: 40, do: {spawn: man, team: 0, position: [0, 0]}}\n"                                           \
    "  - {at: 1t, spawn: man, as: a, team: 0, position: [0, 0]}\n"                                                     \
    "  - {at: 2t, unit: a, set_team: 1}\n"

static void unused_definitions_change_no_hash_work_or_event(void **unused)
{
    (void)unused;
    step_alike(CROWD "units: {man: {hidden: 1 / tick}}", CROWD "units: {man: {hidden: 1 / tick}, owl: {sight: 900}}");
    step_alike(CROWD "units: {man: {sight: 1}}",
               CROWD "units: {man: {sight: 1}, owl: {sight: 900}}\nareas: {bush: {circle: 1, conceals: true}}");
}

/* 32 units, of which 16 see, are 3. Each of those explores a square of 33 by 33 cells, which is 1 + 2. */
static void work_follows_what_was_asked_even_when_nothing_is_left_to_explore(void **unused)
{
    iron_rules *rules = rig_rules("ironstep: 2\nspace: {bounds: {length: 100, width: 100}, fog: {cell_size: 1}}\n"
                                  "units: {owl: {sight: 16}, rock: {}}\n"
                                  "script: {at: 0, repeat: 16, do: [{spawn: owl, team: 0, position: [0, 0]},\n"
                                  "                                 {spawn: rock, team: 1, position: [1, 0]}]}");
    iron_world *world = world_of(rules, 1);
    (void)unused;
    iron_world_step(world, NULL);
    iron_world_step(world, NULL);
    assert_int_equal(iron_world_describe(world)->work, 3 + 16 * 3);
    iron_world_destroy(world);
    iron_rules_destroy(rules);
}

/* The script takes 2, and the first owl the rest. */
static void a_unit_for_which_no_work_is_left_sees_but_does_not_explore(void **unused)
{
    iron_rules *rules = rig_rules(CORRIDOR "limits: {work_per_tick: 3}\n"
                                           "units: {owl: {sight: 1}}\n"
                                           "script:\n"
                                           "  - {at: 0, spawn: owl, team: 0, position: [-1.5, 0]}\n"
                                           "  - {at: 0, spawn: owl, as: b, team: 1, position: [-0.5, 0]}\n"
                                           "  - {at: 1t, unit: b, teleport: [2, 0]}\n");
    iron_world *world = world_of(rules, 1);
    (void)unused;
    iron_world_step(world, NULL);
    assert_int_equal(iron_unit_seen_by(world, (iron_unit){1}), 3);
    expect_corridor(world, 1, "2220");
    iron_world_step(world, NULL);
    expect_corridor(world, 1, "0002");
    iron_world_destroy(world);
    iron_rules_destroy(rules);
}

static void declare_fog(iron_extension_builder *builder)
{
    static const char *const fields[] = {"density"};
    iron_declare_record(builder, "fog", fields, 1, 4);
}

static void an_extension_may_still_call_its_record_fog(void **unused)
{
    static const char text[] = CORRIDOR "extensions: [weather]";
    const iron_extension weather = {.size = sizeof weather, .name = "weather", .declare = declare_fog};
    const iron_extension *offered = &weather;
    iron_rules_options options;
    iron_rules *rules = NULL;
    (void)unused;
    iron_rules_options_init(&options, sizeof options);
    options.extensions = &offered;
    options.extension_count = 1;
    expect_ok(
        iron_rules_load_sources(&(iron_source){"main.yaml", text, sizeof text - 1}, 1, &options, &rules, &rig_error));
    iron_rules_destroy(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_events_and_fog_agree_with_looking_at_everything),
        cmocka_unit_test(a_rewind_and_a_snapshot_give_the_same_view_and_the_same_future),
        cmocka_unit_test(a_seek_brings_back_what_was_explored_then),
        cmocka_unit_test(a_player_who_joins_late_has_the_same_fog),
        cmocka_unit_test(an_altered_snapshot_is_refused_or_plays_on),
        cmocka_unit_test(a_unit_that_stands_still_explores_again_after_a_rewind_and_when_a_wall_falls),
        cmocka_unit_test(the_grid_covers_the_map_and_is_written_only_if_it_fits),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(unused_definitions_change_no_hash_work_or_event),
        cmocka_unit_test(work_follows_what_was_asked_even_when_nothing_is_left_to_explore),
        cmocka_unit_test(a_unit_for_which_no_work_is_left_sees_but_does_not_explore),
        cmocka_unit_test(an_extension_may_still_call_its_record_fog),
    };
    return cmocka_run_group_tests(tests, load_game, unload_game);
}
