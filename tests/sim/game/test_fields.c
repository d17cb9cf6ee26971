/* What the members of an owned state become: fields, hashes and markers; and the errors of a wrong table. */
#include "base/floats.h"
#include "tests/sim/game/support.h"

static toy wanted;

static void become_wanted(toy *game, iron_call *call)
{
    (void)call;
    memcpy(game, &wanted, sizeof wanted);
}

enum { DUMP_SIZE = 2048 };

static bool add_line(void *text, const iron_field *field)
{
    char path[IRON_FIELD_TEXT_SIZE];
    char value[IRON_FIELD_TEXT_SIZE];
    size_t used = strlen(text);
    if (field->name[0] == '~') {
        (void)snprintf((char *)text + used, DUMP_SIZE - used, "%s=%s;", iron_field_path(field, path),
                       iron_field_value(field, NULL, value));
    }
    return true;
}

static void add_marker(void *text, const iron_marker_info *info)
{
    size_t used = strlen(text);
    (void)snprintf((char *)text + used, DUMP_SIZE - used, "%s at %d;", info->path, (int)info->position.x);
}

/* The hash of a world whose game is `wanted` after tick 0. */
static uint64_t look_at_wanted(toy_tier tier, char text[DUMP_SIZE])
{
    toy_rig rig;
    toy_rig_open(&rig, tier);
    rig.also = become_wanted;
    iron_world *world = toy_world(rig.rules, 1);
    iron_world_step(world, NULL);
    uint64_t hash = hash_of(world);
    text[0] = '\0';
    iron_world_fields(world, add_line, text);
    iron_world_markers(world, add_marker, text);
    iron_world_destroy(world);
    iron_rules_destroy(rig.rules);
    return hash;
}

TEST(every_type_has_its_path_and_text_in_every_tier)
{
    wanted = (toy){.small = -128,
                   .medium = 65535,
                   .ticks = -7,
                   .large = INT64_MIN,
                   .random = UINT64_MAX,
                   .speed = 0.1F,
                   .mass = -1e300,
                   .gold = 1500000,
                   .flags = 0x80000001,
                   .squad_count = 2};
    memcpy(wanted.blob + 8, "AB", 2);
    wanted.blob[18] = 'C';
    wanted.grid[2][1] = 200;
    wanted.squads[1] = (toy_squad){2, {{0, 0}, {-2.5F, 100}}};
    char text[DUMP_SIZE];
    uint64_t flat = look_at_wanted(TOY_FLAT, text);
    for (int tier = 0; tier < TOY_TIERS; tier++) {
        assert_true(look_at_wanted((toy_tier)tier, text) == flat);
        assert_string_equal(text, "small=-128;medium=65535;ticks=-7;large=-9223372036854775808;"
                                  "random=18446744073709551615;speed=0.1;mass=-1e+300;gold=1.5;flags=0x80000001;"
                                  "blob[+8]=41 42;blob[+16]=00 00 43;grid[2][1]=200;squads[1].count=2;"
                                  "squads[1].units[1].x=-2.5;squads[1].units[1].y=100;squad_count=2;"
                                  "squads[1].units[0] at 0;squads[1].units[1] at -2500000;");
    }
}

TEST(the_hash_is_of_the_described_fields_alone)
{
    char text[DUMP_SIZE];
    memset(&wanted, 0, sizeof wanted);
    uint64_t empty = look_at_wanted(TOY_FLAT, text);
    ((char *)&wanted)[1] = 9; /* padding */
    wanted.hidden = 5;
    wanted.squads[0] = (toy_squad){1, {{3, 4}}};
    assert_true(look_at_wanted(TOY_FLAT, text) == empty);

    /* As formats.md has it: two indexes take 30 bits each, and 3.0f is 0x40400000. */
    wanted.squads[0] = (toy_squad){0};
    wanted.squad_count = 2;
    wanted.squads[1] = (toy_squad){3, {{0, 0}, {0, 0}, {3, 0}}};
    uint64_t added =
        history_field_hash(&(iron_field){"~squad_count", IRON_FIELD_UNSIGNED, 0, 2}) +
        history_field_hash(&(iron_field){"~squads[].count", IRON_FIELD_UNSIGNED, 1, 3}) +
        history_field_hash(&(iron_field){"~squads[].units[].x", IRON_FIELD_FLOAT, (1 << 30) + 2, 0x40400000});
    assert_true(look_at_wanted(TOY_FLAT, text) == empty + added);
}

static uint64_t hash_with_bits(uint32_t speed, uint64_t mass, char text[DUMP_SIZE])
{
    memset(&wanted, 0, sizeof wanted);
    memcpy(&wanted.speed, &speed, sizeof speed);
    memcpy(&wanted.mass, &mass, sizeof mass);
    return look_at_wanted(TOY_FLAT, text);
}

TEST(all_nans_hash_alike_and_the_zeros_do_not)
{
    char text[DUMP_SIZE];
    uint64_t nan = hash_with_bits(0x7fc00000, 0x7ff8000000000000, text);
    assert_true(hash_with_bits(0xffc00000, 0xfff8000000000000, text) == nan);
    assert_true(hash_with_bits(0x7f800001, 0x7ff0000000000001, text) == nan);
    assert_string_equal(text, "speed=nan;mass=nan;");
    assert_true(hash_with_bits(0x7f800000, 0xfff0000000000000, text) != nan);
    assert_string_equal(text, "speed=inf;mass=-inf;");
    assert_true(hash_with_bits(0, 0, text) != hash_with_bits(0x80000000, 0, text));
}

TEST(floats_are_shown_exactly_and_measured_in_last_places)
{
    char text[FLOAT_TEXT_SIZE];
    assert_string_equal(float_format(0x40490fdb, 4, text), "3.1415927");
    assert_string_equal(float_format(0x3f800001, 4, text), "1.0000001");
    assert_string_equal(float_format(1, 4, text), "1e-45");
    assert_string_equal(float_format(0x80000000, 4, text), "-0");
    assert_string_equal(float_format(0x3ff0000000000001, 8, text), "1.0000000000000002");
    assert_int_equal(float_distance(0x3f800000, 0x3f7fffff, 4), 1);
    assert_int_equal(float_distance(0x80000002, 1, 4), 4);
    assert_int_equal(float_distance(0x7fc00000, 1, 4), 0);
    assert_true(float_distance(0xfff0000000000000, 0x7ff0000000000000, 8) == 0xffe0000000000001);
}

static void expect_refusal(toy_rig *rig, const char *rules, const char *words)
{
    iron_error error;
    assert_int_equal(load_with(rig, rules, &error), IRON_ERROR_RULES);
    assert_has(error.message, words);
}

static const char BARE[] = "{ironstep: 2, extensions: [toy]}";

TEST(a_wrong_table_is_refused_by_the_name_of_its_member)
{
    static const iron_member endless[] = {{"next", 0, 8, 0, NULL, 0, 0, IRON_AS_STRUCT(endless)}, IRON_TABLE_END};
    static const iron_member nested[] = {{"n", 0, 8, 1, NULL, 0, 0, IRON_AS_STRUCT(nested)}, IRON_TABLE_END};
    static const iron_member of_a_toy[] = {IRON_MEMBER(toy, gold, IRON_AS_FIX), IRON_TABLE_END};
    static const struct {
        iron_member rows[3];
        const char *words;
    } cases[] = {
        {{IRON_MEMBER(toy, mass, IRON_AS_FLOAT), IRON_TABLE_END}, "'mass' does not have the size"},
        {{IRON_MEMBER(toy, grid, IRON_AS_INT), IRON_TABLE_END}, "'grid' does not have the size"},
        {{IRON_MEMBER(toy, gold, IRON_AS_FIX), IRON_MEMBER(toy, gold, IRON_AS_INT), IRON_TABLE_END}, "overlaps 'gold'"},
        {{IRON_MEMBER(toy, mass, IRON_AS_STRUCT(of_a_toy)), IRON_TABLE_END}, "'mass.gold' lies outside its struct"},
        {{IRON_MEMBER(toy, grid[0][0], IRON_AS_UINT), IRON_TABLE_END}, "'grid[0][0]' needs a name"},
        {{IRON_LIST(toy, blob, grid, IRON_AS_INT), IRON_TABLE_END}, "'blob' is a list"},
        {{IRON_MEMBER(toy, mass, IRON_AS_STRUCT(endless)), IRON_TABLE_END}, "16 structs deep"},
        {{IRON_MEMBER(toy, mass, IRON_AS_STRUCT(nested)), IRON_TABLE_END}, "too many arrays"},
        {{{"a", 0, 1, 0, NULL, 0, 0, IRON_AS_INT}, {"a", 1, 1, 0, NULL, 0, 0, IRON_AS_INT}, IRON_TABLE_END},
         "name of another"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        toy_rig rig;
        toy_rig_prepare(&rig, TOY_FLAT);
        rig.state.members = cases[i].rows;
        expect_refusal(&rig, BARE, cases[i].words);
    }
}

TEST(fields_are_counted_with_every_list_full_and_limited)
{
    iron_member rows[] = {{"cells", 8, 1, (1 << 21) - 1, "count", 0, 4, IRON_AS_UINT}, IRON_TABLE_END};
    toy_rig rig;
    toy_rig_prepare(&rig, TOY_FLAT);
    rig.state.instance_size = 4 << 20;
    rig.state.members = rows;
    rig.state.markers = NULL;
    assert_int_equal(load_with(&rig, BARE, NULL), IRON_OK);
    iron_rules_destroy(rig.rules);
    rows[0].capacity += 2;
    expect_refusal(&rig, BARE, "'cells[]' is past the limit of 2,097,152 fields");
}

static void declare_again(iron_extension_builder *builder)
{
    static const iron_member others[] = {IRON_MEMBER(toy, hidden, IRON_AS_INT), IRON_TABLE_END};
    iron_state second = ((const toy_rig *)iron_extension_builder_user(builder))->state;
    second.members = others;
    iron_declare_state(builder, &second);
}

TEST(an_extension_has_one_state)
{
    toy_rig rig;
    toy_rig_prepare(&rig, TOY_FLAT);
    rig.also_declares = declare_again;
    expect_refusal(&rig, BARE, "'toy'");
}

TEST(a_state_that_lacks_a_part_is_refused)
{
    toy_rig rig;
    toy_rig_prepare(&rig, TOY_SAVED);
    rig.state.load = NULL;
    expect_refusal(&rig, BARE, "the state of 'toy' needs all of `save`, `load`");
    rig.state.described_size = 0;
    expect_refusal(&rig, BARE, "needs both `describe` and a `described_size`");
    rig.state.instance_size = (64 << 20) + 1;
    expect_refusal(&rig, BARE, "1 byte to 64 MiB");
    rig.state.size = 0;
    expect_refusal(&rig, BARE, "needs its `size`");
    toy_rig_prepare(&rig, TOY_FLAT);
    rig.state.tick_rate = 30;
    expect_refusal(&rig, "{ironstep: 2, tick_rate: 60, extensions: [toy]}", "needs a tick rate of 30");
    rig.state.markers = "squads[]";
    expect_refusal(&rig, BARE, "the marker 'squads[]'");
}

TEST(a_game_names_its_input_and_tick_rate_without_yaml)
{
    toy_rig rig;
    toy_rig_prepare(&rig, TOY_FLAT);
    rig.state.tick_rate = 30;
    assert_int_equal(iron_rules_load_extension(&rig.extension, NULL, &rig.rules, NULL), IRON_OK);
    assert_int_equal(iron_rules_describe(rig.rules)->tick_rate, 30);
    assert_true(iron_rules_definition(rig.rules, IRON_KIND_BUTTON, 1) == iron_name_of("duck"));
    assert_true(iron_rules_definition(rig.rules, IRON_KIND_AXIS, 0) == iron_name_of("lean"));
    iron_rules_destroy(rig.rules);
    rig.extension.name = "a]\nb";
    assert_int_equal(iron_rules_load_extension(&rig.extension, NULL, &rig.rules, NULL), IRON_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_has_its_path_and_text_in_every_tier),
        cmocka_unit_test(the_hash_is_of_the_described_fields_alone),
        cmocka_unit_test(all_nans_hash_alike_and_the_zeros_do_not),
        cmocka_unit_test(floats_are_shown_exactly_and_measured_in_last_places),
        cmocka_unit_test(a_wrong_table_is_refused_by_the_name_of_its_member),
        cmocka_unit_test(fields_are_counted_with_every_list_full_and_limited),
        cmocka_unit_test(an_extension_has_one_state),
        cmocka_unit_test(a_state_that_lacks_a_part_is_refused),
        cmocka_unit_test(a_game_names_its_input_and_tick_rate_without_yaml),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
