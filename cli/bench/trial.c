/* Timing a workload, and checking its result. */
#include "base/os/clock.h"
#include "cli/bench/bench.h"
#include "cli/text/console.h"

#include <stdlib.h>
#include <string.h>

void stopwatch_lap(stopwatch *watch, void (*work)(void *user), void *user)
{
    if (watch->next == watch->laps) {
        watch->least_ns = grow(watch->least_ns, &watch->capacity, watch->laps, sizeof *watch->least_ns);
        watch->least_ns[watch->laps++] = UINT64_MAX;
    }
    uint64_t start = os_clock_ns();
    work(user);
    uint64_t taken = os_clock_ns() - start;
    uint64_t *least = &watch->least_ns[watch->next++];
    *least = taken < *least ? taken : *least;
}

iron_fix stopwatch_ns_per_operation(const stopwatch *watch)
{
    uint64_t total = 0;
    for (size_t i = 0; i < watch->laps; i++) {
        total += watch->least_ns[i];
    }
    return (int64_t)total * 1000 / watch->operations * (IRON_FIX_ONE / 1000);
}

static int compare_times(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

int64_t stopwatch_percentile_ns(const stopwatch *watch, size_t percent)
{
    uint64_t *sorted = allocate(watch->laps, sizeof *sorted);
    memcpy(sorted, watch->least_ns, watch->laps * sizeof *sorted);
    qsort(sorted, watch->laps, sizeof *sorted, compare_times);
    uint64_t found = sorted[(watch->laps * percent + 99) / 100 - 1];
    free(sorted);
    return (int64_t)found;
}

bool trial_result(trial *t, iron_result result, const iron_error *error)
{
    if (t->status == STATUS_OK && result != IRON_OK) {
        t->status = fail(status_of(result), "%s: %s", t->name, error->message);
    }
    return t->status == STATUS_OK;
}

bool trial_expect(trial *t, const char *what, int64_t actual, int64_t expected)
{
    if (t->status == STATUS_OK && actual != expected) {
        t->status = fail(STATUS_DIVERGED, "%s: %s is %lld, and should be %lld", t->name, what, (long long)actual,
                         (long long)expected);
    }
    return t->status == STATUS_OK;
}

bool trial_expect_some(trial *t, const char *what, int64_t actual)
{
    if (t->status == STATUS_OK && actual <= 0) {
        t->status = fail(STATUS_DIVERGED, "%s: there were no %s", t->name, what);
    }
    return t->status == STATUS_OK;
}

void trial_add_figure(trial *t, const char *key, const char *words, int64_t value)
{
    if (t->figure_count < COUNT_OF(t->figures)) {
        t->figures[t->figure_count++] = (figure){key, words, value};
    }
}

int64_t events_count(trial *t, const iron_world *world, iron_event_kind kind, const char *name)
{
    const iron_world_info *info = iron_world_describe(world);
    iron_name wanted = iron_name_of(name);
    int64_t count = 0;
    int64_t faults = 0;
    for (uint32_t i = 0; i < info->event_count; i++) {
        const iron_event *event = iron_world_event(world, i);
        count += event->kind == kind && event->name == wanted;
        faults += event->kind == IRON_EVENT_FAULT;
    }
    trial_expect(t, "the number of faults", faults, 0);
    trial_expect(t, "the number of dropped events", info->events_dropped, 0);
    return count;
}
