/* A snapshot of an owned state, under a later version of its extension. */
#include "tests/sim/game/support.h"

typedef struct old_farm {
    int32_t coins, eggs;
    float rain;
    int32_t hens[4];
    uint8_t hen_count;
} old_farm;

typedef struct new_farm {
    double rain;
    uint64_t coins;
    int32_t eggs, ducks[3], hens[8];
    float gravity;
    uint8_t hen_count, number_of_ducks;
} new_farm;

static const iron_member OLD[] = {IRON_MEMBER(old_farm, coins, IRON_AS_INT), IRON_MEMBER(old_farm, eggs, IRON_AS_INT),
                                  IRON_MEMBER(old_farm, rain, IRON_AS_FLOAT),
                                  IRON_LIST(old_farm, hens, hen_count, IRON_AS_INT), IRON_TABLE_END};
static const iron_member NEW[] = {IRON_MEMBER(new_farm, coins, IRON_AS_UINT),
                                  IRON_MEMBER(new_farm, eggs, IRON_AS_INT),
                                  IRON_MEMBER(new_farm, rain, IRON_AS_DOUBLE),
                                  IRON_MEMBER(new_farm, gravity, IRON_AS_FLOAT),
                                  IRON_LIST(new_farm, hens, hen_count, IRON_AS_INT),
                                  IRON_LIST(new_farm, ducks, number_of_ducks, IRON_AS_INT),
                                  IRON_TABLE_END};

static bool start_old(void *instance, const iron_start_info *match)
{
    (void)match;
    *(old_farm *)instance = (old_farm){.coins = 40, .eggs = 0, .rain = 0.5F, .hens = {7, 8}, .hen_count = 2};
    return true;
}

static bool start_new(void *instance, const iron_start_info *match)
{
    *(new_farm *)instance = (new_farm){.coins = 1,
                                       .eggs = 12,
                                       .rain = 0.25,
                                       .gravity = 9.5F,
                                       .hen_count = 5,
                                       .ducks = {3, (int32_t)match->seed},
                                       .number_of_ducks = 2};
    return true;
}

static bool stand_still(void *instance, const iron_frame *frame, iron_call *call)
{
    (void)instance;
    (void)frame;
    (void)call;
    return true;
}

/* Both have the same version, as if their author had forgotten to raise it. */
static iron_world *open_farm(toy_rig *rig, bool is_new, const char *rules, uint64_t seed)
{
    toy_rig_prepare(rig, TOY_FLAT);
    rig->state = (iron_state){.size = sizeof rig->state,
                              .instance_size = is_new ? sizeof(new_farm) : sizeof(old_farm),
                              .members = is_new ? NEW : OLD,
                              .start = is_new ? start_new : start_old,
                              .step = stand_still};
    assert_int_equal(load_with(rig, rules, NULL), IRON_OK);
    return toy_world(rig->rules, seed);
}

static saved save_and_close(toy_rig *rig, iron_world *world)
{
    toy_run(world, 5);
    saved snapshot = saved_from(world);
    close_rig(rig, world);
    return snapshot;
}

static const char FARM[] = "{ironstep: 2, extensions: [toy]}";

TEST(members_that_stay_keep_their_values_and_new_ones_get_those_of_start)
{
    static const char *const revisions[] = {"{ironstep: 1, extensions: [toy]}", FARM};
    for (int i = 0; i < 2; i++) {
        toy_rig rig;
        saved snapshot = save_and_close(&rig, open_farm(&rig, false, revisions[i], 77));
        iron_world *world = open_farm(&rig, true, revisions[i], 1);
        assert_int_equal(iron_world_load(world, snapshot.at, snapshot.size, NULL), IRON_ERROR_RULES);
        assert_int_equal(iron_world_migrate(world, snapshot.at, snapshot.size, NULL, NULL, NULL), IRON_OK);
        const new_farm *farm = iron_world_state(world, "toy");
        assert_true(farm->coins == 40 && farm->eggs == 0 && farm->hen_count == 2 && farm->hens[1] == 8);
        assert_true(farm->gravity == 9.5F && farm->rain == 0.25);
        assert_true(farm->number_of_ducks == 2 && farm->ducks[0] == 3 && farm->ducks[1] == 77);
        free(snapshot.at);
        close_rig(&rig, world);
    }
}

TEST(a_flat_state_that_a_patch_adds_is_started)
{
    toy_rig rig;
    saved snapshot = save_and_close(&rig, open_farm(&rig, false, "{ironstep: 2}", 0));
    iron_world *world = open_farm(&rig, true, FARM, 0);
    assert_int_equal(iron_world_migrate(world, snapshot.at, snapshot.size, NULL, NULL, NULL), IRON_OK);
    const new_farm *farm = iron_world_state(world, "toy");
    assert_true(farm->eggs == 12 && farm->hen_count == 5 && farm->ducks[0] == 3);
    free(snapshot.at);
    close_rig(&rig, world);
}

TEST(a_list_with_too_little_room_fails_and_changes_nothing)
{
    toy_rig rig;
    iron_error error;
    saved snapshot = save_and_close(&rig, open_farm(&rig, true, FARM, 0));
    iron_world *world = open_farm(&rig, false, FARM, 0);
    uint64_t before = hash_of(world);
    assert_int_equal(iron_world_migrate(world, snapshot.at, snapshot.size, NULL, NULL, &error), IRON_ERROR_LIMIT);
    assert_has(error.message, "the list hens longer than its capacity");
    assert_true(hash_of(world) == before);
    free(snapshot.at);
    close_rig(&rig, world);
}

TEST(another_version_is_refused_by_a_load_and_taken_up_by_a_migration)
{
    for (toy_tier tier = TOY_SAVED; tier <= TOY_FLAT; tier++) {
        toy_rig rig;
        iron_error error;
        toy_rig_open(&rig, tier);
        iron_world *world = toy_world(rig.rules, 7);
        toy_run(world, 20);
        saved snapshot = saved_from(world);
        toy_run(world, 20);
        uint64_t future = hash_of(world);
        close_rig(&rig, world);

        toy_rig_prepare(&rig, tier);
        rig.extension.version++;
        assert_int_equal(iron_rules_load_extension(&rig.extension, NULL, &rig.rules, NULL), IRON_OK);
        world = toy_world(rig.rules, 0);
        assert_int_equal(iron_world_load(world, snapshot.at, snapshot.size, &error), IRON_ERROR_RULES);
        assert_has(error.message, "another version of the extension 'toy'");
        assert_int_equal(iron_world_migrate(world, snapshot.at, snapshot.size, NULL, NULL, NULL), IRON_OK);
        toy_run(world, 20);
        assert_true(hash_of(world) == future);
        free(snapshot.at);
        close_rig(&rig, world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_that_stay_keep_their_values_and_new_ones_get_those_of_start),
        cmocka_unit_test(a_flat_state_that_a_patch_adds_is_started),
        cmocka_unit_test(a_list_with_too_little_room_fails_and_changes_nothing),
        cmocka_unit_test(another_version_is_refused_by_a_load_and_taken_up_by_a_migration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
