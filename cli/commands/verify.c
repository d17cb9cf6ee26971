#include "cli/describe/report.h"
#include "cli/files/junit.h"
#include "cli/files/paths.h"
#include "cli/loading/jobs.h"
#include "cli/loading/load.h"
#include "cli/loading/replays.h"
#include "cli/text/console.h"

#include <stdlib.h>

typedef enum verdict {
    VERDICT_OK,
    VERDICT_DIVERGED,
    VERDICT_INCOMPLETE,
    VERDICT_DAMAGED,
    VERDICT_UNSUPPORTED,
    VERDICT_UNREADABLE,
    VERDICT_COUNT
} verdict;

static const char *const verdict_words[VERDICT_COUNT] = {"ok",      "diverged",    "incomplete",
                                                         "damaged", "unsupported", "unreadable"};

static const report_sides sides = {"recorded", "actual"};

typedef struct file_check {
    const char *path;
    verdict verdict;
    int status;
    char *reason; /* why it could not be judged whole, or NULL */
    text_buffer summary, details, json;
} file_check;

typedef struct verification {
    const cli_arguments *arguments;
    iron_verify_options options;
    file_check *checks;
    size_t count, tally[VERDICT_COUNT];
    junit_report junit;
    int status;
} verification;

static verdict verdict_of(iron_result result)
{
    switch (result) {
    case IRON_OK:
        return VERDICT_OK;
    case IRON_ERROR_DIVERGED:
        return VERDICT_DIVERGED;
    case IRON_ERROR_INCOMPLETE:
        return VERDICT_INCOMPLETE;
    case IRON_ERROR_DAMAGED:
    case IRON_ERROR_RULES:
        return VERDICT_DAMAGED;
    case IRON_ERROR_IO:
        return VERDICT_UNREADABLE;
    default:
        return VERDICT_UNSUPPORTED;
    }
}

static void write_words(file_check *check, const iron_rules *rules, const iron_report *report)
{
    text_add(&check->summary, verdict_words[check->verdict]);
    if (check->verdict == VERDICT_OK) {
        text_format(&check->summary, ", %lld tick%s, final hash %016llx", (long long)report->ticks_checked,
                    plural(report->ticks_checked), (unsigned long long)report->final_hash);
    } else if (check->verdict == VERDICT_DIVERGED) {
        text_format(&check->summary, " at tick %lld", (long long)report->tick);
        if (report->causes & IRON_CAUSE_BYPASS) {
            text_line(&check->details, "  something wrote to the state without going through the API");
        }
        report_add_details(&check->details, rules, report, sides);
    } else if (report->ticks_checked > 0) {
        text_format(&check->summary, ", after %lld good tick%s", (long long)report->ticks_checked,
                    plural(report->ticks_checked));
    }
}

static void write_json(file_check *check, const iron_rules *rules, const iron_report *report)
{
    json_writer line = json_line();
    json_string(&line, "file", check->path);
    /* The verdicts of JSON are a closed set, in which a file that cannot be read is one that cannot be judged. */
    json_string(&line, "verdict",
                verdict_words[check->verdict == VERDICT_UNREADABLE ? VERDICT_UNSUPPORTED : check->verdict]);
    json_integer(&line, "status", check->status);
    json_integer(&line, "ticks_checked", report->ticks_checked);
    json_hash(&line, "final_hash", report->final_hash);
    if (check->verdict == VERDICT_DIVERGED) {
        json_report_members(&line, rules, report, sides);
    }
    if (check->reason) {
        json_string(&line, "message", check->reason);
    }
    json_add_line(&line, &check->json);
}

static void check_file(void *user, size_t index)
{
    static const iron_report no_report = {
        .tick = -1, .earliest_tick = -1, .input_tick = -1, .fields_tick = -1, .healed_tick = -1};
    const verification *self = user;
    file_check *check = &self->checks[index];
    replay_timer timer;
    iron_replay *replay = NULL;
    iron_report *report = NULL;
    iron_error error;
    iron_result result = replay_open(self->arguments, check->path, &timer, &replay, &error);
    if (result == IRON_OK) {
        result = iron_replay_verify(replay, &self->options, &report, &error);
    }
    check->verdict = verdict_of(result);
    check->status = result == IRON_OK ? STATUS_OK : replay_explain(check->path, &error);
    check->reason = check->verdict > VERDICT_DIVERGED ? string_copy(error.message) : NULL;
    const iron_rules *rules = self->options.rules;
    if (!rules && check->verdict == VERDICT_DIVERGED) {
        rules = replay_names(replay);
    }
    write_words(check, rules, report ? report : &no_report);
    if (check->verdict == VERDICT_DIVERGED && self->options.ignore_count > 0 &&
        iron_replay_describe(replay)->detail != IRON_DETAIL_FULL) {
        check->reason = string_format("%s: --ignore did nothing, as it needs a replay of full detail", check->path);
    }
    if (argument_given(self->arguments, "json")) {
        write_json(check, rules, report ? report : &no_report);
    }
    iron_report_destroy(report);
    iron_replay_destroy(replay);
}

static void report_file(void *user, size_t index)
{
    verification *self = user;
    file_check *check = &self->checks[index];
    self->tally[check->verdict]++;
    self->status = status_worse(self->status, check->status);
    junit_add(&self->junit, "replays", check->path, check->status, text_string(&check->summary),
              check->verdict > VERDICT_DIVERGED ? check->reason : text_string(&check->details));
    if (check->json.size > 0) {
        print_text(&check->json);
    } else if (check->verdict != VERDICT_OK || !argument_given(self->arguments, "quiet")) {
        print_line("%s: %s", check->path, text_string(&check->summary));
        print_text(&check->details);
    }
    if (check->reason) {
        (void)fail(check->status, "%s", check->reason);
    }
    free(check->reason);
    text_release(&check->summary);
    text_release(&check->details);
    text_release(&check->json);
}

static int verify_files(verification *self, uint64_t shard, uint64_t shards)
{
    path_list files = paths_collect(self->arguments, path_is_replay, ".replay file");
    self->status = files.status;
    self->checks = allocate(files.count, sizeof *self->checks);
    for (uint64_t i = shard; i < files.count; i += shards) {
        self->checks[self->count++].path = files.paths[i];
    }
    self->options.progress = self->count == 1 ? show_tick_progress : NULL;
    job_list jobs = {.count = self->count, .noun = "replays", .work = check_file, .report = report_file, .user = self};
    jobs_run(&jobs, replays_at_once(self->arguments));
    if (self->count != 1 && files.count > 0 && !argument_given(self->arguments, "json")) {
        print_tally(self->tally, verdict_words, VERDICT_COUNT);
    }
    free(self->checks);
    int status = status_worse(self->status, junit_close(&self->junit, files.status));
    paths_release(&files);
    return status;
}

static int run(const cli_arguments *arguments)
{
    int64_t shard = 0;
    int64_t shards = 0;
    const char *share = argument_text(arguments, "shard", "0/1");
    if (!parse_pair(share, '/', &shard, &shards) || shard >= shards) {
        return usage_error(arguments, "--shard must be I/N, with I from 0 to N - 1, not '%s'", share);
    }
    verification self = {.arguments = arguments};
    iron_verify_options_init(&self.options, sizeof self.options);
    const char **ignored = NULL;
    size_t capacity = 0;
    for (uint32_t i = 0; argument_repeated(arguments, "ignore", i); i++) {
        ignored = grow((void *)ignored, &capacity, i, sizeof(const char *));
        ignored[self.options.ignore_count++] = argument_repeated(arguments, "ignore", i);
    }
    iron_rules *rules = NULL;
    int status = load_other_rules(arguments, &rules);
    self.options.ignore = ignored;
    self.options.rules = rules;
    if (status == STATUS_OK) {
        status = junit_open(&self.junit, argument_text(arguments, "junit", NULL), "ironstep verify");
    }
    if (status == STATUS_OK) {
        status = verify_files(&self, (uint64_t)shard, (uint64_t)shards);
    }
    iron_rules_destroy(rules);
    free((void *)ignored);
    return status;
}

static const cli_option options[] = {
    OTHER_RULES_OPTION,
    {.name = "ignore",
     .type = OPTION_TEXT,
     .value = "FIELD",
     .repeats = true,
     .help = "at full detail, leave out fields such as health, unit[3] or unit[*].max_*"},
    JOBS_OPTION,
    {.name = "shard",
     .type = OPTION_TEXT,
     .value = "I/N",
     .help = "take only every Nth file, from the Ith; I counts from 0"},
    {.name = "junit",
     .type = OPTION_FILE,
     .value = "FILE",
     .help = "also write the results as JUnit XML",
     .writes = true},
    {.name = "quiet", .letter = 'q', .type = OPTION_FLAG, .help = "do not list the replays that are ok"},
    CEILING_OPTIONS,
    {0},
};

const cli_command verify_command = {
    .name = "verify",
    .operands = "PATH...",
    .summary = "Re-run replays, and check every tick",
    .details = "A folder stands for the .replay files in it, at any depth. A divergence is reported with its tick, "
               "input, events and fields. --rules shows what a patch changes, matching the inputs by name.\n"
               "One bad file never stops the rest. The exit status is the highest of any file.\n"
               "By default nothing limits the time, and a stranger's replay can run for hours: give --max-seconds.",
    .example = "ironstep verify replays -j 8 --junit results.xml\n"
               "ironstep verify matches --rules patched.yaml --ignore mana",
    .options = options,
    .run = run,
};
