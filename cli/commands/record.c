#include "cli/describe/describe.h"
#include "cli/files/output.h"
#include "cli/loading/load.h"
#include "cli/loading/settings.h"
#include "cli/match/plan.h"
#include "cli/text/console.h"

#include <ironstep/replay.h>

#include <stdlib.h>
#include <string.h>

typedef struct recording {
    const cli_arguments *arguments;
    const char *path;
    match_plan plan;
    iron_world *world;
    output_file *output;
    iron_recorder *recorder;
    iron_metadata *metadata;
    uint32_t metadata_count;
    uint64_t bytes, faults;
    iron_tick ticks;
    text_buffer first_fault;
} recording;

static int read_metadata(recording *self)
{
    size_t capacity = 0;
    for (uint32_t i = 0; argument_repeated(self->arguments, "meta", i); i++) {
        const char *pair = argument_repeated(self->arguments, "meta", i);
        const char *equals = strchr(pair, '=');
        if (!equals || equals == pair) {
            return usage_error(self->arguments, "--meta must be KEY=VALUE, not '%s'", pair);
        }
        self->metadata = grow(self->metadata, &capacity, i, sizeof *self->metadata);
        self->metadata[self->metadata_count++] =
            (iron_metadata){string_format("%.*s", (int)(equals - pair), pair), equals + 1};
    }
    return STATUS_OK;
}

static int create_world(recording *self, const iron_rules *rules)
{
    iron_error error;
    if (match_world_create(&self->plan, rules, &self->world, &error) != IRON_OK) {
        return fail_with(&error);
    }
    const char *snapshot = argument_text(self->arguments, "resume", NULL);
    bool migrates = argument_given(self->arguments, "migrate");
    if (migrates && !snapshot) {
        return fail(STATUS_USAGE, "--migrate needs --resume SNAPSHOT");
    }
    int status = snapshot ? load_snapshot(snapshot, migrates, self->world) : STATUS_OK;
    iron_tick done = iron_world_describe(self->world)->tick + 1;
    if (status == STATUS_OK && self->plan.ticks > 0 && self->plan.ticks <= done) {
        return fail(STATUS_USAGE, "the match is to last %lld ticks, but %s is already %lld ticks into it",
                    (long long)self->plan.ticks, snapshot, (long long)done);
    }
    return status;
}

static iron_result write_counted(void *user, const void *bytes, size_t size, iron_error *error)
{
    recording *self = user;
    self->bytes += size;
    return output_write(self->output, bytes, size, error);
}

static int start(recording *self)
{
    iron_recorder_options options;
    iron_recorder_options_init(&options, sizeof options);
    bool full = strcmp(argument_text(self->arguments, "detail", ""), "full") == 0;
    options.detail = full ? IRON_DETAIL_FULL : IRON_DETAIL_COMPACT;
    options.metadata = self->metadata;
    options.metadata_count = self->metadata_count;
    iron_error error;
    bool started = output_open(self->path, OUTPUT_RECORDING, &self->output, &error) == IRON_OK &&
                   iron_recorder_create(self->world, write_counted, self, &options, &self->recorder, &error) == IRON_OK;
    return started ? STATUS_OK : fail_with(&error);
}

static void note_faults(recording *self)
{
    const iron_world_info *info = iron_world_describe(self->world);
    for (uint32_t i = 0; i < info->event_count; i++) {
        const iron_event *event = iron_world_event(self->world, i);
        if (event->kind == IRON_EVENT_FAULT && self->faults++ == 0) {
            text_format(&self->first_fault, "tick %lld: ", (long long)info->tick);
            describe_event(&self->first_fault, self->world, event);
        }
    }
}

static int play(recording *self)
{
    const iron_world_info *info = iron_world_describe(self->world);
    iron_tick length = match_most_ticks(&self->plan, self->world);
    iron_error error;
    for (const iron_frame *frame; (frame = match_step(&self->plan, length, self->world)) != NULL;) {
        if (iron_recorder_add(self->recorder, self->world, frame, &error) != IRON_OK) {
            return fail_with(&error);
        }
        note_faults(self);
        progress_show("ticks", (uint64_t)info->tick, (uint64_t)length);
        self->ticks++;
    }
    return input_source_status(self->plan.inputs);
}

static int finish(recording *self)
{
    iron_error error;
    if (iron_recorder_finish(self->recorder, self->world, &error) != IRON_OK) {
        return fail_with(&error);
    }
    iron_result result = output_commit(self->output, &error);
    self->output = NULL;
    return result == IRON_OK ? STATUS_OK : fail_with(&error);
}

static void print_as_json(const recording *self, const iron_world_info *info)
{
    json_writer line = json_line();
    json_string(&line, "file", self->path);
    json_integer(&line, "ticks", self->ticks);
    json_integer(&line, "players", info->players);
    json_hash(&line, "final_hash", info->hash);
    json_unsigned(&line, "bytes", self->bytes);
    json_unsigned(&line, "faults", self->faults);
    json_outcome_members(&line, info->rules, info->ended, info->result, info->winner);
    json_print(&line);
}

static void print_as_text(const recording *self, const iron_world_info *info)
{
    text_buffer line = {0};
    describe_duration(&line, self->ticks, iron_rules_describe(info->rules)->tick_rate);
    text_format(&line, ", %u player%s, %llu bytes, final hash %016llx", (unsigned)info->players, plural(info->players),
                (unsigned long long)self->bytes, (unsigned long long)info->hash);
    if (info->ended) {
        text_add(&line, "; the match ended: ");
        describe_outcome(&line, info->rules, info->result, info->winner);
    }
    print_line("%s: %s", self->path, text_string(&line));
    text_release(&line);
}

static void report(const recording *self)
{
    const iron_world_info *info = iron_world_describe(self->world);
    (argument_given(self->arguments, "json") ? print_as_json : print_as_text)(self, info);
    if (self->faults > 0) {
        message("ironstep: warning: %llu fault%s, the first at %s", (unsigned long long)self->faults,
                plural((int64_t)self->faults), text_string(&self->first_fault));
    }
    if (self->plan.ticks == 0 && !info->ended) {
        message("ironstep: warning: the match had not ended after an hour of play, so the recording stops there; "
                "--ticks sets its length");
    }
}

static int prepare(recording *self, const iron_rules *rules)
{
    int status = read_metadata(self);
    status = status == STATUS_OK ? match_plan_read(self->arguments, rules, &self->plan) : status;
    return status == STATUS_OK ? create_world(self, rules) : status;
}

static int record(const cli_arguments *arguments, const iron_rules *rules)
{
    recording self = {.arguments = arguments, .path = argument_text(arguments, "output", "")};
    int status = prepare(&self, rules);
    status = status == STATUS_OK ? start(&self) : status;
    status = status == STATUS_OK ? play(&self) : status;
    status = status == STATUS_OK ? finish(&self) : status;
    if (status == STATUS_OK) {
        report(&self);
    }
    iron_recorder_destroy(self.recorder);
    output_discard(self.output);
    iron_world_destroy(self.world);
    input_source_close(self.plan.inputs);
    for (uint32_t i = 0; i < self.metadata_count; i++) {
        free((void *)self.metadata[i].key);
    }
    free(self.metadata);
    text_release(&self.first_fault);
    return status;
}

static int run(const cli_arguments *arguments)
{
    return with_set_rules(arguments, record);
}

static const cli_option options[] = {
    REQUIRED_OUTPUT_OPTION(OPTION_FILE, "OUT", "the replay to write"),
    MATCH_OPTIONS("how long the match lasts"),
    SET_OPTION,
    {.name = "detail",
     .type = OPTION_CHOICE,
     .value = "compact|full",
     .help = "full also stores what each tick changed, as goldens should (default compact)"},
    {.name = "meta",
     .type = OPTION_TEXT,
     .value = "KEY=VALUE",
     .help = "a note to keep in the replay",
     .repeats = true},
    {.name = "resume", .type = OPTION_FILE, .value = "SNAPSHOT", .help = "play on from a state that dump --save wrote"},
    {.name = "migrate", .type = OPTION_FLAG, .help = "take that state up though it was saved under other rules"},
    {0},
};

const cli_command record_command = {
    .name = "record",
    .operands = "RULES",
    .summary = "Run a match and record it",
    .details = "The match lasts for --ticks, or else through the last row of the CSV or of a scenario, or else until "
               "the game ends, but "
               "then for at most an hour of play. A file that is already at OUT is replaced only by a whole replay.",
    .example = "ironstep record game.yaml -o bots.replay --players 4 --ticks 3600 --seed 7\n"
               "ironstep record game.yaml -o replays/duel.replay --inputs duel.csv --detail full",
    .options = options,
    .run = run,
};
