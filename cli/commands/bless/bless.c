#include "base/os/path.h"
#include "cli/commands/bless/rerecord.h"
#include "cli/files/paths.h"
#include "cli/loading/jobs.h"
#include "cli/loading/load.h"
#include "cli/loading/replays.h"
#include "cli/text/console.h"
#include "cli/text/json.h"

#include <stdlib.h>
#include <string.h>

typedef enum outcome { OUTCOME_BLESSED, OUTCOME_UNCHANGED, OUTCOME_SKIPPED, OUTCOME_FAILED, OUTCOME_COUNT } outcome;

static const char *const outcome_words[OUTCOME_COUNT] = {"blessed", "unchanged", "skipped", "failed"};

typedef struct file_blessing {
    outcome outcome;
    int status;
    char *reason;
    story *tale;
} file_blessing;

typedef struct blessing {
    const cli_arguments *arguments;
    iron_rules *rules;
    path_list files;
    file_blessing *results;
    size_t tally[OUTCOME_COUNT];
    int status;
} blessing;

static bool names_compat(const char *path)
{
    char *rooted = string_format("/%s", path);
    const char *folder = strstr(rooted, "/compat/");
    while (folder && strchr(folder + strlen("/compat/"), '/')) {
        folder = strstr(folder + 1, "/compat/");
    }
    bool found = folder || strstr(rooted, "/replays/compat/");
    free(rooted);
    return found;
}

/* Whether it is directly in a folder named compat, or anywhere under replays/compat, however it was reached. */
static bool is_compat(const char *path)
{
    char real[OS_PATH_SIZE];
    return (os_path_real(path, real) && names_compat(real)) || (!strstr(path, "..") && names_compat(path));
}

static void bless_file(void *user, size_t index)
{
    const blessing *self = user;
    const char *path = self->files.paths[index];
    file_blessing *result = &self->results[index];
    result->tale = allocate(1, sizeof *result->tale);
    bool changed = false;
    iron_error error;
    if (is_compat(path)) {
        result->outcome = OUTCOME_SKIPPED;
    } else if (rerecord(self->arguments, path, self->rules, result->tale, &changed, &error) == IRON_OK) {
        result->outcome = changed ? OUTCOME_BLESSED : OUTCOME_UNCHANGED;
    } else {
        result->outcome = OUTCOME_FAILED;
        result->status = replay_explain(path, &error);
        result->reason = string_copy(error.message);
        story_release(result->tale);
    }
}

static const char *outcome_word(const blessing *self, size_t which)
{
    return which == OUTCOME_BLESSED && argument_given(self->arguments, "dry-run") ? "stale" : outcome_words[which];
}

static void print_as_json(const char *path, const char *word, const file_blessing *result)
{
    json_writer line = json_line();
    json_string(&line, "file", path);
    json_string(&line, "outcome", word);
    json_array(&line, "changes");
    for (size_t i = 0; i < result->tale->line_count; i++) {
        json_string(&line, NULL, text_string(&result->tale->lines[i]));
    }
    json_array_end(&line);
    if (result->reason) {
        json_string(&line, "message", result->reason);
    }
    json_print(&line);
}

static void print_as_text(const char *path, const char *word, const file_blessing *result)
{
    const char *remark = result->outcome == OUTCOME_SKIPPED ? ", since replays in compat are never recorded again" : "";
    if (result->outcome == OUTCOME_BLESSED && result->tale->line_count == 0) {
        remark = "; the rules changed, but the play is the same";
    }
    print_line("%s: %s%s", path, word, remark);
    for (size_t i = 0; i < result->tale->line_count; i++) {
        print_line("  %s", text_string(&result->tale->lines[i]));
    }
}

static void report_file(void *user, size_t index)
{
    blessing *self = user;
    file_blessing *result = &self->results[index];
    self->tally[result->outcome]++;
    self->status = status_worse(self->status, result->status);
    (argument_given(self->arguments, "json") ? print_as_json : print_as_text)(
        self->files.paths[index], outcome_word(self, result->outcome), result);
    if (result->reason) {
        (void)fail(result->status, "%s", result->reason);
    }
    free(result->reason);
    story_release(result->tale);
    free(result->tale);
}

static int run(const cli_arguments *arguments)
{
    blessing self = {.arguments = arguments};
    int status = load_other_rules(arguments, &self.rules);
    if (status != STATUS_OK) {
        return status;
    }
    self.files = paths_collect(arguments, path_is_replay, ".replay file");
    self.status = self.files.status;
    self.results = allocate(self.files.count, sizeof *self.results);
    job_list jobs = {
        .count = self.files.count, .noun = "replays", .work = bless_file, .report = report_file, .user = &self};
    jobs_run(&jobs, replays_at_once(arguments));
    if (self.files.count > 1 && !argument_given(arguments, "json")) {
        const char *words[OUTCOME_COUNT];
        for (size_t i = 0; i < OUTCOME_COUNT; i++) {
            words[i] = outcome_word(&self, i);
        }
        print_tally(self.tally, words, OUTCOME_COUNT);
    }
    free(self.results);
    paths_release(&self.files);
    iron_rules_destroy(self.rules);
    return self.status;
}

static const cli_option options[] = {
    {.name = "rules",
     .type = OPTION_FILE,
     .value = "RULES",
     .help = "record under these rules (default: each replay's own)"},
    {.name = "dry-run", .letter = 'n', .type = OPTION_FLAG, .help = "say what would change, and write nothing"},
    JOBS_OPTION,
    CEILING_OPTIONS,
    {0},
};

const cli_command bless_command = {
    .name = "bless",
    .operands = "PATH...",
    .summary = "Record goldens again from their inputs, and say what changed in play",
    .details = "A replay keeps its seed, detail and metadata. It is replaced atomically, and only if it or its rules "
               "changed. Replays in a folder named compat are never touched.",
    .example = "ironstep bless replays --rules game.yaml",
    .options = options,
    .run = run,
};
