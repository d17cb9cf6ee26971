/* The numbers that a designer would check by hand. arithmetic.py covers the whole range. */
#include "base/compiler.h"
#include "sim/core/fix.h"
#include "sim/core/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static iron_fix number(const char *text)
{
    iron_fix value = 0;
    assert_true(iron_fix_parse(text, &value));
    return value;
}

static void what_a_designer_types_is_exact(void **state)
{
    (void)state;
    assert_int_equal(fix_mul(number("500"), number("1.1")), IRON_FIX(550));
    assert_int_equal(fix_div(number("-2"), number("3")), -666667);
    assert_int_equal(fix_hypot(number("-3"), number("4")), IRON_FIX(5));
    assert_int_equal(fix_sin(number("30")), number("0.5"));
    assert_int_equal(fix_cos(number("-540")), -FIX_ONE);
    assert_int_equal(fix_cos(number("90")), 0);
    assert_int_equal(fix_atan2(FIX_ONE, -FIX_ONE), IRON_FIX(135));
    assert_int_equal(fix_atan2(-1, FIX_MIN), IRON_FIX(180));
}

static void powers_that_are_round_numbers_come_out_round(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"1.1", "2", "1.21"},   {"-2", "3", "-8"},     {"2", "-2", "0.25"},
        {"0.5", "-10", "1024"}, {"27", "0", "1"},      {"1e12", "0.5", "1e6"},
        {"100", "1.5", "1000"}, {"16", "-0.25", ".5"}, {"-1", "9000000000001", "-1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(iron_fix_pow(number(cases[i][0]), number(cases[i][1])), number(cases[i][2]));
    }
}

static void powers_outside_the_domain_are_refused(void **state)
{
    (void)state;
    iron_fix power = 1;
    assert_false(fix_pow(0, -FIX_ONE, &power));
    assert_false(fix_pow(-FIX_ONE, FIX_ONE / 2, &power));
    assert_int_equal(power, 0);
    assert_true(fix_pow(0, 0, &power));
    assert_int_equal(power, FIX_ONE);
}

static void parsing_stops_where_the_number_does(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        size_t used;
        iron_fix value;
    } cases[] = {{"1.5s", 3, 1500000},
                 {"2else", 1, 2000000},
                 {"2e+", 1, 2000000},
                 {"1E-3ms", 4, 1000},
                 {"1.2.3", 3, 1200000},
                 {".0000005", 8, 1},
                 {"0e99999999999999999999", 22, 0},
                 {"7e-99999999999999999999", 23, 0},
                 {"9223372036854.7758074", 21, FIX_MAX}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        iron_fix value = -1;
        assert_int_equal(fix_parse(cases[i].text, strlen(cases[i].text), &value), cases[i].used);
        assert_int_equal(value, cases[i].value);
    }
    iron_fix value = 0;
    assert_int_equal(fix_parse("123", 2, &value), 2);
    assert_int_equal(value, IRON_FIX(12));
}

static void what_is_not_a_number_is_refused(void **state)
{
    (void)state;
    static const char *const texts[] = {NULL,
                                        "",
                                        "-",
                                        ".",
                                        "e3",
                                        "1,5",
                                        " 1",
                                        "1 ",
                                        "--1",
                                        "0x10",
                                        "nan",
                                        "1e13",
                                        "1e99999999999999999999",
                                        "9223372036854.7758075"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        iron_fix value = 7;
        assert_false(iron_fix_parse(texts[i], &value));
        assert_int_equal(value, 7);
    }
}

static void pcg32_gives_the_published_sequence(void **state)
{
    (void)state;
    uint64_t generator = pcg32_seed(42, 54);
    assert_int_equal(pcg32_next(&generator, 54), 0xa15c02b7);
    assert_int_equal(pcg32_next(&generator, 54), 0x7b47f409);
    assert_int_equal(pcg32_next(&generator, 54), 0xba1d3330);
}

/* With a range of three quarters of a draw, a plain remainder would give the first third half of the results. */
static void random_numbers_favour_no_part_of_the_range(void **state)
{
    (void)state;
    static const iron_fix thirds[] = {1, INT64_C(1) << 30, INT64_C(1) << 62};
    uint64_t generator = pcg32_seed(1, 2);
    for (size_t i = 0; i < COUNT_OF(thirds); i++) {
        int counts[3] = {0};
        for (int draw = 0; draw < 9000; draw++) {
            iron_fix value = random_fix(&generator, 2, -2 * thirds[i], thirds[i]);
            assert_true(value >= -2 * thirds[i] && value < thirds[i]);
            counts[(value >= -thirds[i]) + (value >= 0)]++;
        }
        for (int third = 0; third < 3; third++) {
            assert_in_range(counts[third], 2800, 3200);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_a_designer_types_is_exact),
        cmocka_unit_test(powers_that_are_round_numbers_come_out_round),
        cmocka_unit_test(powers_outside_the_domain_are_refused),
        cmocka_unit_test(parsing_stops_where_the_number_does),
        cmocka_unit_test(what_is_not_a_number_is_refused),
        cmocka_unit_test(pcg32_gives_the_published_sequence),
        cmocka_unit_test(random_numbers_favour_no_part_of_the_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
