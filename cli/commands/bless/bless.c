/* `ironstep bless`: hands each golden to rerecord.h, several at a time, and prints what changed. */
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
    rerecording *done;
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
    for (char *at = rooted; *at; at++) {
        *at = os_path_fold(*at);
    }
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
    result->done = allocate(1, sizeof *result->done);
    iron_error error;
    if (is_compat(path)) {
        result->outcome = OUTCOME_SKIPPED;
    } else if (rerecord(self->arguments, path, self->rules, result->done, &error) == IRON_OK) {
        result->outcome = result->done->changed ? OUTCOME_BLESSED : OUTCOME_UNCHANGED;
    } else {
        result->outcome = OUTCOME_FAILED;
        result->status = replay_explain(path, &error);
        result->reason = string_copy(error.message);
        story_release(&result->done->changes);
    }
}

static const char *outcome_word(const blessing *self, size_t which)
{
    return which == OUTCOME_BLESSED && argument_given(self->arguments, "dry-run") ? "stale" : outcome_words[which];
}

static void json_losses(json_writer *json, const input_losses *losses)
{
    static const char *const kinds[] = {"button", "axis", "command", "argument", "name"};
    json_array(json, "losses");
    for (size_t i = 0; i < losses->count; i++) {
        json_object(json, NULL);
        json_string(json, "kind", kinds[losses->all[i].kind]);
        json_string(json, "name", losses->all[i].name);
        json_unsigned(json, "count", losses->all[i].count);
        json_integer(json, "tick", losses->all[i].first_tick);
        json_object_end(json);
    }
    json_array_end(json);
}

static void print_as_json(const char *path, const char *word, const file_blessing *result)
{
    json_writer line = json_line();
    json_string(&line, "file", path);
    json_string(&line, "outcome", word);
    json_array(&line, "changes");
    for (size_t i = 0; i < result->done->changes.line_count; i++) {
        json_string(&line, NULL, text_string(&result->done->changes.lines[i]));
    }
    json_array_end(&line);
    if (result->done->losses.count > 0) {
        json_losses(&line, &result->done->losses);
    }
    if (result->reason) {
        json_string(&line, "message", result->reason);
    }
    json_print(&line);
}

static void print_as_text(const char *path, const char *word, const file_blessing *result)
{
    const char *remark = result->outcome == OUTCOME_SKIPPED ? ", since replays in compat are never recorded again" : "";
    if (result->outcome == OUTCOME_BLESSED && result->done->changes.line_count == 0) {
        remark = "; the rules changed, but the play is the same";
    }
    print_line("%s: %s%s", path, word, remark);
    for (size_t i = 0; result->outcome == OUTCOME_BLESSED && i < result->done->losses.count; i++) {
        text_buffer loss = {0};
        input_loss_describe(&loss, &result->done->losses.all[i]);
        print_line("  dropped: %s", text_string(&loss));
        text_release(&loss);
    }
    for (size_t i = 0; i < result->done->changes.line_count; i++) {
        print_line("  %s", text_string(&result->done->changes.lines[i]));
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
    story_release(&result->done->changes);
    input_losses_release(&result->done->losses);
    free(result->done);
}

static int run(const cli_arguments *arguments)
{
    blessing self = {.arguments = arguments};
    int status = load_other_rules(arguments, &self.rules);
    status = status == STATUS_OK ? carry_check_renames(arguments, self.rules) : status;
    if (status != STATUS_OK) {
        iron_rules_destroy(self.rules);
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
    {.name = "rename",
     .type = OPTION_TEXT,
     .value = "OLD=NEW",
     .help = "carry the input of a renamed button, axis, command, argument or item over",
     .repeats = true},
    {.name = "drop",
     .type = OPTION_TEXT,
     .value = "NAME",
     .help = "let the input of one that is gone be lost",
     .repeats = true},
    {.name = "dry-run", .letter = 'n', .type = OPTION_FLAG, .help = "say what would change, and write nothing"},
    JOBS_OPTION,
    CEILING_OPTIONS,
    {0},
};

const cli_command bless_command = {
    .name = "bless",
    .operands = "PATH...",
    .summary = "Record goldens again from their inputs, and say what changed in play",
    .details =
        "A replay keeps its seed, detail and metadata. It is replaced atomically, and only if it or its rules "
        "changed. Replays in a folder named compat are never touched.\n"
        "A replay with input that the rules have no place for is refused, unless --rename or --drop says what to do.",
    .example = "ironstep bless replays --rules game.yaml\nironstep bless replays --rules game.yaml --rename jab=punch "
               "--drop taunt",
    .options = options,
    .run = run,
};
