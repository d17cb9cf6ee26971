/* Scenarios: rules with `inputs` and `expect`, run as tests. */
#ifndef IRONSTEP_SCENARIO_H
#define IRONSTEP_SCENARIO_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct iron_scenario_failure {
    const char *file;
    uint32_t line, column;
    iron_tick tick;
    const char *formula;
    const char *values; /* what was read, such as "b.health = 85" */
} iron_scenario_failure;

typedef struct iron_scenario_report {
    const char *name; /* "" if it has none */
    uint32_t index;   /* in its file, from 0 */
    uint32_t line;
    iron_result result; /* IRON_OK, IRON_ERROR_DIVERGED for a failed expectation, or why it did not load */
    uint32_t checks, failures;
    const iron_world *world; /* after its last tick, or NULL if it did not load */
} iron_scenario_report;

typedef struct iron_scenario_options {
    size_t size;
    const iron_rules_options *rules; /* may be NULL */
    uint64_t seed;

    /* Each may be NULL. A scenario's world and its rules last until `finished` returns, which makes that the place to
     * destroy whatever was made from them, such as a recorder or another world. It is called for every scenario. */
    void (*stepped)(void *user, const iron_world *world, const iron_frame *frame);
    void (*failed)(void *user, const char *scenario, const iron_scenario_failure *failure);
    void (*finished)(void *user, const iron_scenario_report *report);
    void *user;
} iron_scenario_options;

/* Sets the defaults. `size` is sizeof *options. */
IRON_API void iron_scenario_options_init(iron_scenario_options *options, size_t size);

/* Runs every scenario of a file, read through options->rules->read. One that fails does not stop the rest. The result
 * is the first error of loading, or else IRON_ERROR_DIVERGED if an expectation failed. */
IRON_API iron_result iron_scenarios_run(const char *name, const iron_scenario_options *options, iron_error *error);

/* The same, from the file system. `path` is UTF-8, and `options` may be NULL. */
IRON_API iron_result iron_scenarios_run_file(const char *path, const iron_scenario_options *options, iron_error *error);

/* With these two, a program can play a scenario's `inputs` in a world of its own. Load the scenario as any other rules;
 * of a file with several, that takes the first. With the same seed, and no players at the start, the match is the one
 * that a test runs. */

/* The number of ticks up to and including the last row of `inputs` or `expect`, or 0 if the rules have no `inputs`. */
IRON_API int64_t iron_scenario_ticks(const iron_rules *rules);

/* Overwrites `frame` with the input for the world's next tick. It keeps no state, so it works after a rewind too. */
IRON_API void iron_scenario_frame(const iron_world *world, iron_frame *frame);

#ifdef __cplusplus
}
#endif

#endif
