#include "cli/commands/view/series.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { TICKS = 2000 };

static uint64_t read_count(const char **at)
{
    uint64_t count = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = (uint8_t) * (*at)++;
        count |= (uint64_t)(byte & 127) << shift;
        if (byte < 128) {
            return count;
        }
    }
}

static int64_t read_signed(const char **at)
{
    uint64_t count = read_count(at);
    return count & 1 ? -(int64_t)(count / 2) - 1 : (int64_t)(count / 2);
}

/* Stores the values, leaving out those that hold, and checks what comes back. Returns the bytes that they took. */
static size_t round_trip(const int64_t values[TICKS], int64_t tolerance, uint32_t seed)
{
    view_series series;
    text_buffer packed = {0};
    view_series_open(&series, 0, values[0], tolerance);
    for (int tick = 1; tick < TICKS; tick++) {
        if (values[tick] != values[tick - 1]) {
            view_series_set(&series, tick, values[tick]);
        }
    }
    view_series_close(&series, TICKS - 1, &packed);

    const char *at = packed.bytes;
    int64_t value = 0;
    for (int64_t tick = 0; tick < TICKS;) {
        uint64_t head = read_count(&at);
        value += read_signed(&at);
        int64_t slope = head & 1 ? read_signed(&at) : 0;
        for (int64_t end = head > 1 ? tick + (int64_t)(head / 2) : TICKS; tick < end; tick++, value += slope) {
            if (llabs(value - values[tick]) > tolerance) {
                fail_msg("seed %u, tick %d: off by %lld", (unsigned)seed, (int)tick, (long long)(value - values[tick]));
            }
        }
    }
    size_t size = packed.size;
    assert_ptr_equal(at, packed.bytes + size);
    text_release(&packed);
    return size;
}

static int64_t draw(uint32_t *state, int64_t below)
{
    *state = *state * 1664525U + 1013904223U;
    return (*state >> 8) % below;
}

static void random_walks_come_back_within_the_tolerance(void **unused)
{
    (void)unused;
    for (uint32_t seed = 0; seed < 300; seed++) {
        uint32_t state = seed;
        int64_t scale = seed % 3 == 0 ? INT64_C(1) << 32 : 1;
        int64_t values[TICKS] = {0};
        int64_t speed = 0;
        for (int tick = 1; tick < TICKS; tick++) {
            speed = draw(&state, 20) ? speed : draw(&state, 2) * (draw(&state, 41) - 20);
            values[tick] = values[tick - 1] + scale * (speed + (draw(&state, 50) ? 0 : draw(&state, 201) - 100));
        }
        round_trip(values, seed % 2 ? 20 : 0, seed);
    }
}

static void a_steady_walk_is_one_piece_though_its_steps_are_rounded(void **unused)
{
    (void)unused;
    int64_t values[TICKS];
    for (int tick = 0; tick < TICKS; tick++) {
        values[tick] = tick * 50 + tick % 2;
    }
    assert_int_equal(round_trip(values, 1, 0), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_walks_come_back_within_the_tolerance),
        cmocka_unit_test(a_steady_walk_is_one_piece_though_its_steps_are_rounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
