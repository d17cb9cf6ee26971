/* What base.h promises of every function that makes or destroys an object. */
#include "tests/net/support.h"

/* Makes the call with `made` pointing at something, and `bad` as options that were never given a size. */
#define assert_leaves_null(type, options_type, call)                                                                   \
    do {                                                                                                               \
        const options_type bad = {0};                                                                                  \
        type *made = (void *)&error; /* NOLINT(bugprone-macro-parentheses) */                                          \
        (void)bad;                                                                                                     \
        error.message[0] = '\0';                                                                                       \
        assert_int_not_equal(call, IRON_OK);                                                                           \
        assert_null(made);                                                                                             \
        assert_true(error.message[0] != '\0');                                                                         \
    } while (0)

static _Alignas(max_align_t) iron_error error;

TEST(rules_and_worlds_that_are_not_made_are_null)
{
    const iron_source source = {"game.yaml", "ironstep: 1", 11};
    assert_leaves_null(iron_rules, iron_rules_options, iron_rules_load("game.yaml", &bad, &made, &error));
    assert_leaves_null(iron_rules, iron_rules_options, iron_rules_load_file("game.yaml", &bad, &made, &error));
    assert_leaves_null(iron_rules, iron_rules_options, iron_rules_load_sources(&source, 1, &bad, &made, &error));
    assert_leaves_null(iron_world, iron_world_options, iron_world_create(star_rules(), &bad, &made, &error));
    assert_leaves_null(iron_formula, int, iron_formula_compile(star_rules(), "1 +", &made, &error));
}

TEST(replays_and_sessions_that_are_not_made_are_null)
{
    assert_leaves_null(iron_recorder, int, iron_recorder_create_file(NULL, "a.replay", NULL, &made, &error));
    assert_leaves_null(iron_replay, iron_replay_options, iron_replay_open_memory("", 0, &bad, &made, &error));
    assert_leaves_null(iron_player, int, iron_player_create(NULL, NULL, &made, &error));
    assert_leaves_null(iron_session, iron_session_options, iron_session_create(star_rules(), &bad, &made, &error));
    assert_leaves_null(iron_session, int, iron_session_create(star_rules(), NULL, &made, &error));
    assert_leaves_null(iron_netsim, iron_netsim_options, iron_netsim_create(&bad, &made, &error));
}

/* A crash is the failure. */
TEST(destroying_nothing_does_nothing)
{
    iron_rules_destroy(NULL);
    iron_world_destroy(NULL);
    iron_formula_destroy(NULL);
    iron_recorder_destroy(NULL);
    iron_replay_destroy(NULL);
    iron_player_destroy(NULL);
    iron_report_destroy(NULL);
    iron_session_destroy(NULL);
    iron_netsim_destroy(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rules_and_worlds_that_are_not_made_are_null),
        cmocka_unit_test(replays_and_sessions_that_are_not_made_are_null),
        cmocka_unit_test(destroying_nothing_does_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
