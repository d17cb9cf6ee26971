#include "tests/net/support.h"

enum { SENT = 20000, GAP_US = 1000 };

typedef struct tally {
    uint32_t arrived, overtaken, longest_gap;
    uint64_t least_us, most_us, digest;
} tally;

static iron_netsim *create(uint64_t seed, iron_netsim_conditions conditions)
{
    iron_netsim *links = NULL;
    iron_netsim_options options;
    iron_netsim_options_init(&options, sizeof options);
    options.seed = seed;
    assert_int_equal(iron_netsim_create(&options, &links, NULL), IRON_OK);
    assert_int_equal(iron_netsim_configure(links, 0, &conditions, NULL), IRON_OK);
    return links;
}

/* Sends a numbered datagram every millisecond. */
static tally measure(uint64_t seed, iron_netsim_conditions conditions)
{
    iron_netsim *links = create(seed, conditions);
    tally seen = {.least_us = UINT64_MAX};
    uint8_t datagram[IRON_MAX_DATAGRAM];
    uint32_t link = 0;
    uint32_t latest = 0;
    bool to_sequencer = false;
    for (uint32_t number = 0; number < SENT + 200; number++) {
        iron_netsim_send(links, 0, true, &number, number < SENT ? sizeof number : 0);
        uint64_t now_us = iron_netsim_advance(links, GAP_US);
        while (iron_netsim_receive(links, &link, &to_sequencer, datagram) > 0) {
            uint32_t got = 0;
            memcpy(&got, datagram, sizeof got);
            uint64_t took_us = now_us - (uint64_t)got * GAP_US;
            seen.arrived++;
            seen.overtaken += got < latest;
            seen.longest_gap = got > latest + seen.longest_gap ? got - latest : seen.longest_gap;
            seen.least_us = took_us < seen.least_us ? took_us : seen.least_us;
            seen.most_us = took_us > seen.most_us ? took_us : seen.most_us;
            seen.digest = seen.digest * 31 + got;
            latest = got > latest ? got : latest;
        }
    }
    iron_netsim_destroy(links);
    return seen;
}

TEST(a_clean_link_delivers_everything_in_order_and_on_time)
{
    tally seen = measure(1, star_conditions(100, 0));
    assert_int_equal(seen.arrived, SENT);
    assert_int_equal(seen.overtaken, 0);
    assert_int_equal(seen.least_us, 50000);
    assert_int_equal(seen.most_us, 50000);
}

TEST(each_fault_comes_at_its_rate)
{
    iron_netsim_conditions faulty[5];
    for (size_t i = 0; i < 5; i++) {
        faulty[i] = star_conditions(100, 0);
    }
    assert_in_range(measure(1, star_conditions(100, 25)).arrived, 14750, 15250);
    faulty[0].duplication = IRON_FIX(1) / 10;
    assert_in_range(measure(1, faulty[0]).arrived, 21800, 22200);
    faulty[1].reordering = IRON_FIX(1) / 10;
    assert_in_range(measure(1, faulty[1]).overtaken, 1750, 2150);
    faulty[2].jitter_us = 20000;
    assert_in_range(measure(1, faulty[2]).least_us, 30000, 31000);
    assert_int_equal(measure(1, faulty[2]).most_us, 70000);
    faulty[3].burst = IRON_FIX(1) / 1000;
    faulty[3].burst_us = 100000;
    assert_in_range(measure(1, faulty[3]).longest_gap, 101, 201);
    faulty[4].partitioned = true;
    assert_int_equal(measure(1, faulty[4]).arrived, 0);
}

TEST(the_seed_decides_everything)
{
    assert_int_equal(measure(5, star_conditions(100, 25)).digest, measure(5, star_conditions(100, 25)).digest);
    assert_int_not_equal(measure(5, star_conditions(100, 25)).digest, measure(6, star_conditions(100, 25)).digest);
}

TEST(a_skewed_clock_drifts_exactly)
{
    iron_netsim_conditions conditions = star_conditions(0, 0);
    conditions.skew_ppm = -150;
    iron_netsim *links = create(1, conditions);
    for (int i = 0; i < 1000; i++) {
        iron_netsim_advance(links, 1000);
    }
    assert_int_equal(iron_netsim_clock(links, 0), 999850);
    iron_netsim_destroy(links);
}

TEST(what_is_too_long_or_too_much_is_lost)
{
    iron_netsim *links = create(1, star_conditions(0, 0));
    uint8_t datagram[IRON_MAX_DATAGRAM + 1] = {0};
    uint32_t link = 0;
    uint32_t arrived = 0;
    bool to_sequencer = false;
    iron_netsim_send(links, 0, true, datagram, IRON_MAX_DATAGRAM + 1);
    for (int i = 0; i < 300; i++) {
        iron_netsim_send(links, 0, true, datagram, IRON_MAX_DATAGRAM);
    }
    while (iron_netsim_receive(links, &link, &to_sequencer, datagram) == IRON_MAX_DATAGRAM) {
        arrived++;
    }
    assert_int_equal(arrived, 256);
    iron_netsim_conditions wrong = star_conditions(0, 101);
    assert_int_equal(iron_netsim_configure(links, 0, &wrong, NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_netsim_configure(links, 1, NULL, NULL), IRON_ERROR_ARGUMENT);
    iron_netsim_destroy(links);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clean_link_delivers_everything_in_order_and_on_time),
        cmocka_unit_test(each_fault_comes_at_its_rate),
        cmocka_unit_test(the_seed_decides_everything),
        cmocka_unit_test(a_skewed_clock_drifts_exactly),
        cmocka_unit_test(what_is_too_long_or_too_much_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
