/* Every scenario has one result: played straight, played after a rewind, or played from a snapshot, loaded or migrated.
 */
#define _POSIX_C_SOURCE 200809L

#include "base/bytes.h"
#include "base/hash.h"
#include "sim/history.h"

#include <ironstep/ironstep.h>

#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { SNAPSHOT_BYTES = 1 << 20, QUIET_TICKS_APART = 64, TICKS_BETWEEN_MIGRATIONS = 4 };

/* A second world, which reaches each tick of the scenario's by way of a snapshot and a rewind. */
typedef struct shadow {
    const char *path;
    iron_world *world;
    uint8_t *snapshot;
    int64_t ticks;
} shadow;

static void require(const shadow *twin, iron_result result, const iron_error *error)
{
    if (result != IRON_OK) {
        const iron_world_info *info = iron_world_describe(twin->world);
        fail_msg("%s, '%s', tick %d: %s", twin->path, iron_rules_describe(info->rules)->name, (int)info->tick,
                 error->message);
    }
}

static void step_alike(const shadow *twin, const iron_world_info *expected, const iron_frame *frame)
{
    iron_error error = {IRON_ERROR_DIVERGED, "the state or the number of events differs"};
    const iron_world_info *info = iron_world_describe(twin->world);
    iron_world_step(twin->world, frame);
    require(twin, info->hash == expected->hash && info->event_count == expected->event_count ? IRON_OK : error.result,
            &error);
}

/* It claims to be of other rules, so that nothing is skipped. */
static void migrate(const shadow *twin, size_t size)
{
    enum { IDENTITY = 5, CHECKSUM_SIZE = 8 };
    iron_error error;
    twin->snapshot[IDENTITY] ^= 1;
    le64_store(twin->snapshot + size - CHECKSUM_SIZE, XXH3_64bits(twin->snapshot, size - CHECKSUM_SIZE));
    require(twin, iron_world_migrate(twin->world, twin->snapshot, size, NULL, NULL, &error), &error);
}

static void follow(void *user, const iron_world *world, const iron_frame *frame)
{
    const iron_world_info *expected = iron_world_describe(world);
    shadow *twin = user;
    iron_error error;
    size_t size = 0;
    if (expected->tick == 0) {
        assert_int_equal(iron_world_create(expected->rules, NULL, &twin->world, &error), IRON_OK);
    }
    step_alike(twin, expected, frame);
    require(twin, iron_world_rewind(twin->world, expected->tick - 1, &error), &error);
    step_alike(twin, expected, frame);
    if (expected->event_count > 0 || expected->tick % QUIET_TICKS_APART == 0) {
        require(twin, history_audit(twin->world, &error), &error);
        require(twin, iron_world_save(world, twin->snapshot, SNAPSHOT_BYTES, &size, &error), &error);
        require(twin, iron_world_load(twin->world, twin->snapshot, size, &error), &error);
        if (expected->tick % TICKS_BETWEEN_MIGRATIONS == 1) {
            migrate(twin, size);
        }
    }
    twin->ticks++;
}

/* Saving reads the names of the fields, so it needs the scenario's rules to be there still. */
static void part(void *user, const iron_scenario_report *report)
{
    shadow *twin = user;
    size_t size = 0;
    assert_int_equal(report->world != NULL, twin->world != NULL);
    if (twin->world) {
        assert_int_equal(iron_world_describe(report->world)->hash, iron_world_describe(twin->world)->hash);
        assert_int_equal(iron_world_save(report->world, twin->snapshot, SNAPSHOT_BYTES, &size, NULL), IRON_OK);
    }
    iron_world_destroy(twin->world);
    twin->world = NULL;
}

static void rewinds_and_snapshots_give_the_same_future(void **state)
{
    shadow twin = {.snapshot = malloc(SNAPSHOT_BYTES)};
    iron_scenario_options options;
    glob_t files;
    (void)state;
    iron_scenario_options_init(&options, sizeof options);
    options.stepped = follow;
    options.finished = part;
    options.user = &twin;
    assert_int_equal(glob("tests/scenarios/*/*.yaml", 0, NULL, &files), 0);
    assert_int_equal(glob("examples/*/scenarios/*.yaml", GLOB_APPEND, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        /* Whether it passes is its own test's business, and a file that others include is no scenario. */
        twin.path = files.gl_pathv[i];
        (void)iron_scenarios_run_file(twin.path, &options, NULL);
    }
    assert_true(twin.ticks > 10000);
    globfree(&files);
    free(twin.snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(rewinds_and_snapshots_give_the_same_future)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
