#include "cli/files/input.h"
#include "cli/files/junit.h"
#include "cli/files/paths.h"
#include "cli/loading/load.h"
#include "cli/match/scenario_replays.h"
#include "cli/text/console.h"
#include "cli/text/json.h"

#include <ironstep/scenario.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_SNIFFED_BYTES = 64 << 20 };

/* What is to be printed of one scenario, all but the path of its replay. */
typedef struct test_result {
    json_writer line;
    text_buffer lines;
    bool has_replay;
} test_result;

typedef struct test_run {
    bool json, verbose;
    const char *path;
    junit_report junit;
    scenario_replays replays;
    text_buffer details;  /* the failures of the scenario that is running, as lines */
    json_writer failures; /* and as the elements of an array */
    uint64_t passed, failed, broken;
    test_result *waiting; /* from the first that has a replay on, until it is known which were written */
    size_t waiting_count, waiting_capacity;
} test_run;

/* Rules that scenarios include lie beside them, and are told apart by having no expectations. A near miss such as
 * `Expects` counts, so that it is reported and not passed over. */
static bool is_scenario(const char *path)
{
    if (!string_ends_with(path, ".yaml") && !string_ends_with(path, ".yml")) {
        return false;
    }
    text_buffer text = {0};
    iron_error error;
    bool found = file_read(path, MOST_SNIFFED_BYTES, &text, &error) != IRON_OK; /* running it will say why */
    size_t kept = 0;
    for (size_t i = 0; i < text.size; i++) { /* which leaves the ASCII of UTF-16 */
        text.bytes[kept] = ascii_lower(text.bytes[i]);
        kept += text.bytes[i] != '\0';
    }
    text.size = kept;
    text_add(&text, "");
    for (const char *at = strstr(text.bytes, "expect"); at && !found; at = strstr(at + 1, "expect")) {
        const char *after = at + strlen("expect");
        after += strncmp(after, "ation", strlen("ation")) == 0 ? strlen("ation") : 0;
        after += *after == 's';
        found = after[strspn(after, "\"' ")] == ':';
    }
    text_release(&text);
    return found;
}

static void on_failure(void *user, const char *scenario, const iron_scenario_failure *failure)
{
    (void)scenario;
    test_run *run = user;
    text_line(&run->details, "%s:%u:%u: at tick %lld, expected %s", failure->file, (unsigned)failure->line,
              (unsigned)failure->column, (long long)failure->tick, failure->formula);
    if (failure->values[0]) {
        text_line(&run->details, "    but %s", failure->values);
    }
    json_object(&run->failures, NULL);
    json_string(&run->failures, "file", failure->file);
    json_integer(&run->failures, "line", failure->line);
    json_integer(&run->failures, "column", failure->column);
    json_integer(&run->failures, "tick", failure->tick);
    json_string(&run->failures, "formula", failure->formula);
    json_string(&run->failures, "values", failure->values);
    json_object_end(&run->failures);
}

static json_writer as_json(const test_run *run, const iron_scenario_report *report, const char *verdict)
{
    json_writer line = json_line();
    json_string(&line, "file", run->path);
    json_string(&line, "name", report->name);
    json_integer(&line, "line", report->line);
    json_string(&line, "verdict", verdict);
    json_integer(&line, "checks", report->checks);
    json_array(&line, "failures");
    json_raw(&line, NULL, text_string(&run->failures.text));
    json_array_end(&line);
    return line;
}

static void print_waiting(test_run *run)
{
    size_t next_replay = 0;
    for (size_t i = 0; i < run->waiting_count; i++) {
        test_result *result = &run->waiting[i];
        const scenario_replay *replay = result->has_replay ? &run->replays.all[next_replay++] : NULL;
        if (replay && replay->is_written && run->json) {
            json_string(&result->line, "replay", replay->path);
        } else if (replay && replay->is_written) {
            text_line(&result->lines, "    its replay is %s", replay->path);
        }
        if (run->json) {
            json_print(&result->line);
        } else {
            print_text(&result->lines);
        }
        text_release(&result->lines);
    }
    run->waiting_count = 0;
}

static void on_finish(void *user, const iron_scenario_report *report)
{
    test_run *run = user;
    int status = status_of(report->result);
    char *name =
        report->name[0] ? string_copy(report->name) : string_format("scenario %u", (unsigned)report->index + 1);
    const char *verdict = "ok";
    if (status != STATUS_OK) {
        verdict = status == STATUS_DIVERGED ? "failed" : "error";
    }
    run->passed += status == STATUS_OK;
    run->failed += status == STATUS_DIVERGED;
    run->broken += status > STATUS_DIVERGED;
    junit_add(&run->junit, run->path, name, status, status == STATUS_DIVERGED ? "failed" : "it does not load",
              text_string(&run->details));
    bool wants_replay = status == STATUS_DIVERGED && run->replays.folder;
    test_result result = {.has_replay = wants_replay && scenario_replays_add(&run->replays, run->path, report)};
    if (run->json) {
        result.line = as_json(run, report, verdict);
    } else if (status != STATUS_OK || run->verbose) {
        text_line(&result.lines, "%s: %s (%s)", verdict, name, run->path);
        text_add(&result.lines, text_string(&run->details));
    }
    run->waiting = grow(run->waiting, &run->waiting_capacity, run->waiting_count, sizeof result);
    run->waiting[run->waiting_count++] = result;
    if (run->replays.count == 0) {
        print_waiting(run);
    }
    text_release(&run->details);
    text_release(&run->failures.text);
    run->failures = (json_writer){0};
    free(name);
}

static int run_file(test_run *run, uint64_t seed)
{
    iron_rules_options rules;
    iron_scenario_options options;
    rules_options_prepare(&rules);
    iron_scenario_options_init(&options, sizeof options);
    options.rules = &rules;
    options.seed = seed;
    options.failed = on_failure;
    options.finished = on_finish;
    options.user = run;
    uint64_t broken_before = run->broken;
    iron_error error;
    char *name = rules_name_of(run->path);
    iron_result result = iron_scenarios_run(name, &options, &error);
    free(name);
    if (result == IRON_OK || result == IRON_ERROR_DIVERGED) {
        return status_of(result);
    }
    int status = rules_failure(&error);
    if (run->broken == broken_before) {
        on_finish(run, &(iron_scenario_report){.name = "the file", .result = result});
    }
    return status;
}

static void print_summary(const test_run *run)
{
    text_buffer line = {0};
    text_format(&line, "%llu scenario%s passed", (unsigned long long)run->passed, plural((int64_t)run->passed));
    if (run->failed > 0) {
        text_format(&line, ", %llu failed", (unsigned long long)run->failed);
    }
    if (run->broken > 0) {
        text_format(&line, ", %llu did not load", (unsigned long long)run->broken);
    }
    print_line("%s", text_string(&line));
    text_release(&line);
}

static int run_tests(const cli_arguments *arguments)
{
    test_run run = {.json = argument_given(arguments, "json"), .verbose = argument_given(arguments, "verbose")};
    run.replays.folder = argument_text(arguments, "replays", NULL);
    int status = junit_open(&run.junit, argument_text(arguments, "junit", NULL), "ironstep test");
    if (status != STATUS_OK) {
        return status;
    }
    path_list files = paths_collect(arguments, is_scenario, "scenario (a .yaml file with 'expect')");
    status = files.status;
    for (size_t i = 0; i < files.count; i++) {
        run.path = files.paths[i];
        progress_show("files", i, files.count);
        status = status_worse(status, run_file(&run, argument_seed(arguments, "seed", 0)));
    }
    status = status_worse(status, scenario_replays_write(&run.replays));
    print_waiting(&run);
    free(run.waiting);
    scenario_replays_release(&run.replays);
    if (!run.json && files.count > 0) {
        print_summary(&run);
    }
    status = status_worse(status, junit_close(&run.junit, files.status));
    paths_release(&files);
    return status;
}

static const cli_option options[] = {
    {.name = "seed", .type = OPTION_SEED, .value = "S", .help = "the seed of every scenario's world (default 0)"},
    {.name = "verbose", .letter = 'v', .type = OPTION_FLAG, .help = "also list the scenarios that pass"},
    {.name = "junit",
     .type = OPTION_FILE,
     .value = "FILE",
     .help = "also write the results as JUnit XML",
     .writes = true},
    {.name = "replays",
     .type = OPTION_FOLDER,
     .value = "DIR",
     .help = "write a replay of each scenario that fails, to view",
     .writes = true},
    {0},
};

const cli_command test_command = {
    .name = "test",
    .operands = "FILE...",
    .summary = "Run scenarios",
    .details =
        "A scenario is rules with 'inputs' and 'expect'. A failure shows the scenario, the tick, the formula and "
        "the values in it. A folder stands for the .yaml files in it that have an 'expect'.",
    .example = "ironstep test scenarios/poison.yaml\nironstep test scenarios --junit results.xml --replays failed",
    .options = options,
    .run = run_tests,
};
