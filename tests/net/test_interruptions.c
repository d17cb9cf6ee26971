/* Who learns what, and how soon, when a match stops for someone. */
#include "tests/net/support.h"

static star *running_match(uint32_t rtt_ms, uint32_t deadline_ms)
{
    star *match = hosted(1, 3, 0, 240, star_conditions(rtt_ms, 5));
    match->nodes[0].options.deadline_ms = deadline_ms;
    star_start_players(match);
    while (match->nodes[0].info->confirmed_tick < 60) {
        star_run(match, 1);
        for (uint32_t node = 0; node < 3; node++) {
            assert_false(match->nodes[node].info->interrupted);
        }
    }
    return match;
}

static void check_node(const star *match, uint32_t node, bool interrupted, uint64_t by)
{
    assert_int_equal(match->nodes[node].info->interrupted, interrupted);
    assert_int_equal(match->nodes[node].info->interrupted_by, by);
}

static void check_resumes(star *match, uint64_t exact)
{
    star_run(match, 2 * STAR_SECOND);
    for (uint32_t node = 0; node < 3; node++) {
        check_node(match, node, false, 0);
    }
    star_conclude(match, 0, exact);
}

TEST(within_a_second_the_others_name_a_player_who_is_cut_off_and_it_names_the_sequencer)
{
    for (uint32_t rtt_ms = 0; rtt_ms <= 300; rtt_ms += 150) {
        star *match = running_match(rtt_ms, 0);
        cut_link(match, 2);
        star_run(match, STAR_SECOND);
        check_node(match, 0, true, 4);
        check_node(match, 1, true, 4);
        check_node(match, 2, true, 0);
        star_set_link(match, 2, star_conditions(rtt_ms, 5));
        check_resumes(match, 7);
    }
}

static bool lose_what_player_2_sends(star *match, star_node *node, uint32_t link, const uint8_t *datagram, size_t size)
{
    (void)datagram;
    (void)size;
    return node != match->nodes || link != 1;
}

TEST(a_player_who_hears_and_is_not_heard_is_told_that_it_is_the_one)
{
    star *match = running_match(100, 0);
    match->tap = lose_what_player_2_sends;
    star_run(match, STAR_SECOND);
    check_node(match, 2, true, 4);
    match->tap = NULL;
    check_resumes(match, 7);
}

TEST(a_host_that_freezes_is_named_by_all)
{
    star *match = running_match(100, 0);
    match->nodes[0].suspended = true;
    star_run(match, STAR_SECOND);
    check_node(match, 1, true, 0);
    check_node(match, 2, true, 0);
    match->nodes[0].suspended = false;
    check_resumes(match, 7);
}

TEST(neither_a_pause_nor_a_player_past_the_deadline_interrupts_the_others)
{
    star *match = running_match(100, 50);
    cut_link(match, 2);
    for (int paused = 0; paused < 2; paused++) {
        iron_session_pause(match->nodes[0].session, paused, NULL);
        star_run(match, STAR_SECOND);
        check_node(match, 0, false, 0);
        check_node(match, 1, false, 0);
        check_node(match, 2, true, 0);
    }
    iron_session_pause(match->nodes[0].session, false, NULL);
    star_set_link(match, 2, star_conditions(100, 5));
    check_resumes(match, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(within_a_second_the_others_name_a_player_who_is_cut_off_and_it_names_the_sequencer),
        cmocka_unit_test(a_player_who_hears_and_is_not_heard_is_told_that_it_is_the_one),
        cmocka_unit_test(a_host_that_freezes_is_named_by_all),
        cmocka_unit_test(neither_a_pause_nor_a_player_past_the_deadline_interrupts_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
