#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for sched_setaffinity */

#include "base/os/program/cgroup.h"
#include "base/os/program/process.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#ifdef __linux__
#include <sched.h>
#endif

static void only_the_processors_of_the_affinity_count(void **state)
{
    (void)state;
#ifdef __linux__
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(os_processors(), 1);
#else
    skip();
#endif
}

#define GROUPS "tests/base/cgroups"

static void the_least_quota_above_a_group_holds_rounded_up(void **state)
{
    (void)state;
    assert_int_equal(os_cgroup_processors(GROUPS "/in_version_2", GROUPS), 3); /* 2.5 above it, and none of its own */
    assert_int_equal(os_cgroup_processors(GROUPS "/in_version_1", GROUPS), 1); /* 0.5 */
    assert_int_equal(os_cgroup_processors(GROUPS "/in_version_2", GROUPS "/jobs/one"), UINT32_MAX);
    assert_int_equal(os_cgroup_processors(GROUPS "/absent", GROUPS), UINT32_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_processors_of_the_affinity_count),
        cmocka_unit_test(the_least_quota_above_a_group_holds_rounded_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
