/* What a host sends, and what becomes of a match when its link is thin. */
#include "tests/net/support.h"

#include "base/hash.h"

enum { PLAYERS = 10, UPLINK_KBITS = 2000, QUEUE_MS = 300, BURST_BYTES = 75000 };

/* Four axes, which all change every `hold_ticks`. */
static void move_sticks(void *user, iron_session *session, iron_tick tick)
{
    const star_node *node = user;
    const uint8_t moment[] = {(uint8_t)node->info->seat};
    uint64_t bits = XXH3_64bits_withSeed(moment, 1, (uint64_t)(tick + node->info->seat) / node->match->hold_ticks);
    iron_input input = {0};
    for (unsigned axis = 0; axis < 4; axis++) {
        input.axes[axis] = (int16_t)((int)((bits >> 16 * axis & 0xffff) % 255) - 127);
    }
    iron_session_set_input(session, &input);
}

static iron_rules *sticks;

static int load_rules(void **unused __attribute__((unused)))
{
    static const char text[] = "ironstep: 1\ninput: {axes: [a, b, c, d]}\nlimits: {units: 1}\n";
    return iron_rules_load_sources(&(iron_source){"sticks.yaml", text, sizeof text - 1}, 1, NULL, &sticks, NULL) !=
           IRON_OK;
}

static int release_rules(void **unused __attribute__((unused)))
{
    iron_rules_destroy(sticks);
    return 0;
}

static star *ten_players(uint32_t hold_ticks, int64_t ticks, iron_netsim_conditions links)
{
    star *match = hosted(1, PLAYERS, 0, ticks, links);
    match->rules = sticks;
    match->records = false;
    match->hold_ticks = hold_ticks;
    for (uint32_t node = 0; node < PLAYERS; node++) {
        match->nodes[node].options.sample = move_sticks;
    }
    star_start_players(match);
    return match;
}

static uint64_t host_bytes(const star *match)
{
    return match->nodes[0].info->sent_bytes + IRON_DATAGRAM_OVERHEAD * match->nodes[0].info->sent_datagrams;
}

static uint64_t host_bytes_in(star *match, uint32_t turns)
{
    uint64_t before = host_bytes(match);
    star_run(match, turns);
    return host_bytes(match) - before;
}

static uint64_t all_stalls(const star *match)
{
    uint64_t stalls = 0;
    for (uint32_t node = 0; node < match->node_count; node++) {
        stalls += match->nodes[node].info->stalls;
    }
    return stalls;
}

/* `most_stalls` is the worst of ten seeds when every datagram repeats all that is unacknowledged. One loss that had to
 * wait a round trip for its repair would go past it. */
static void check_bandwidth(uint32_t rtt_ms, uint64_t most_stalls)
{
    star *match = ten_players(1, 3600, star_conditions(rtt_ms, 5));
    star_finish(match);
    assert_int_equal(match->nodes[PLAYERS - 1].info->confirmed_tick, 3599);
    assert_in_range(host_bytes(match) / 3600, 1, 2500);
    assert_in_range(all_stalls(match), 0, most_stalls);
    star_destroy(match);
}

TEST(ten_players_who_move_four_axes_in_every_tick_cost_2500_bytes_a_tick_whatever_the_round_trip)
{
    check_bandwidth(100, 20);
    check_bandwidth(250, 66);
}

static void check_burst(uint32_t hold_ticks)
{
    star *match = ten_players(hold_ticks, 3600, star_conditions(100, 0));
    iron_netsim_limit_uplink(match->links, UPLINK_KBITS, QUEUE_MS);
    star_run_to(match, 0, 60);
    uint64_t usual = host_bytes_in(match, STAR_SECOND);
    assert_int_equal(all_stalls(match), 0);

    send_other_traffic(match, BURST_BYTES);
    assert_in_range(host_bytes_in(match, STAR_SECOND), 1, usual);
    assert_true(all_stalls(match) > 0);
    star_run(match, STAR_SECOND);
    uint64_t stalls = all_stalls(match);
    assert_in_range(ticks_in(match, PLAYERS - 1, 2 * STAR_SECOND), 118, 132);
    assert_int_equal(all_stalls(match), stalls);
    star_destroy(match);
}

TEST(two_seconds_after_a_burst_on_a_thin_uplink_the_match_is_at_full_speed)
{
    check_burst(10);
    check_burst(1);
}

/* With its usual repeats this match takes 1,090 kbit/s. */
TEST(on_an_uplink_too_thin_for_its_repeats_a_match_backs_off_and_keeps_its_speed)
{
    star *match = ten_players(1, 3600, star_conditions(100, 0));
    iron_netsim_limit_uplink(match->links, 800, 1000);
    star_run_to(match, 0, 180);
    assert_in_range(ticks_in(match, PLAYERS - 1, 10 * STAR_SECOND), 570, 630);
    assert_in_range(iron_session_link(match->nodes[0].session, 0)->rtt_us, 100000, 300000);
    star_destroy(match);
}

TEST(the_simulators_uplink_queues_and_then_loses)
{
    star *match = hosted(3, 2, 0, 1, star_conditions(0, 0));
    uint8_t datagram[IRON_MAX_DATAGRAM];
    uint32_t link = 0;
    bool to_sequencer = false;
    /* 1,000 bytes take 10 ms, so eleven find a wait of 100 ms or less. */
    iron_netsim_limit_uplink(match->links, 800, 100);
    send_other_traffic(match, 20000);
    iron_netsim_send(match->links, 0, true, "up", 2);
    assert_int_equal(iron_netsim_receive(match->links, &link, &to_sequencer, datagram), 2);
    for (int ms = 1; ms <= 200; ms++) {
        iron_netsim_advance(match->links, 1000);
        assert_int_equal(iron_netsim_receive(match->links, &link, &to_sequencer, datagram) > 0,
                         ms % 10 == 0 && ms <= 110);
    }
    star_destroy(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_players_who_move_four_axes_in_every_tick_cost_2500_bytes_a_tick_whatever_the_round_trip),
        cmocka_unit_test(two_seconds_after_a_burst_on_a_thin_uplink_the_match_is_at_full_speed),
        cmocka_unit_test(on_an_uplink_too_thin_for_its_repeats_a_match_backs_off_and_keeps_its_speed),
        cmocka_unit_test(the_simulators_uplink_queues_and_then_loses),
    };
    return cmocka_run_group_tests(tests, load_rules, release_rules);
}
