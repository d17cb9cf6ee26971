/* The simulate command. Outcomes come in order from source.h, and each goes to the summary and to every output. */
#include "cli/commands/simulate/page.h"
#include "cli/commands/simulate/source.h"
#include "cli/commands/simulate/tables.h"
#include "cli/files/output.h"
#include "cli/loading/settings.h"
#include "cli/match/plan.h"
#include "cli/text/console.h"

#include <string.h>

typedef struct simulation {
    const cli_arguments *arguments;
    study plan;
    summary sums;
    output_file *page, *csv;
    match_listing listing;
    size_t faulty, overflowed; /* matches with faults, and with more events in a tick than a world keeps */
    text_buffer first_faulty;  /* the command that records it */
} simulation;

static int open_output(const simulation *self, const char *option, output_file **output)
{
    const char *path = argument_text(self->arguments, option, NULL);
    iron_error error;
    return !path || output_open(path, OUTPUT_PLAIN, output, &error) == IRON_OK ? STATUS_OK : fail_with(&error);
}

/* Releases `text`. An output remembers a failure, and gives it when it is committed. */
static void write_output(output_file *output, text_buffer *text)
{
    iron_error error;
    (void)output_write(output, text_string(text), text->size, &error);
    text_release(text);
}

static int commit_output(output_file **output)
{
    iron_error error;
    iron_result result = *output ? output_commit(*output, &error) : IRON_OK;
    *output = NULL;
    return result == IRON_OK ? STATUS_OK : fail_with(&error);
}

static int start(simulation *self)
{
    int status = open_output(self, "output", &self->page);
    status = status == STATUS_OK ? open_output(self, "csv", &self->csv) : status;
    if (self->csv) {
        text_buffer header = {0};
        outcome_add_csv_header(&self->plan, &header);
        write_output(self->csv, &header);
    }
    self->sums = summary_start(&self->plan);
    return status;
}

static bool take_outcome(void *user, const outcome *match)
{
    simulation *self = user;
    text_buffer line = {0};
    summary_add(&self->sums, match);
    self->overflowed += match->events_dropped > 0;
    if (match->faults > 0 && self->faulty++ == 0) {
        study_add_command(&self->plan, match->variant, match->seed, &self->first_faulty);
    }
    if (self->page) {
        listing_add(&self->listing, &self->plan, match);
    }
    if (argument_given(self->arguments, "json")) {
        outcome_write(&self->plan, match, &line);
        print_text(&line);
    }
    if (self->csv) {
        outcome_add_csv_row(&self->plan, match, &line);
        write_output(self->csv, &line);
    }
    text_release(&line);
    return !print_failed();
}

static void warn(const simulation *self)
{
    if (self->faulty > 0) {
        message("ironstep: warning: there were faults in %llu of the matches; this records the first: %s",
                (unsigned long long)self->faulty, text_string(&self->first_faulty));
    }
    if (self->overflowed > 0) {
        message("ironstep: warning: in %llu of the matches a tick had more events than are kept, so uses and damage "
                "are too low",
                (unsigned long long)self->overflowed);
    }
}

static int finish(simulation *self)
{
    summary_finish(&self->sums);
    (argument_given(self->arguments, "json") ? summary_print_json : tables_print)(&self->sums);
    warn(self);
    if (self->page) {
        text_buffer page = {0};
        page_build(&page, &self->sums, &self->listing);
        write_output(self->page, &page);
    }
    int status = commit_output(&self->csv);
    return status_worse(status, commit_output(&self->page));
}

static int play(simulation *self)
{
    if (argument_operand(self->arguments, 1)) {
        return usage_error(self->arguments, "'%s' is one argument too many; only --merge takes several",
                           argument_operand(self->arguments, 1));
    }
    play_source *source = NULL;
    int status = play_open(self->arguments, &self->plan, &source);
    status = status == STATUS_OK ? start(self) : status;
    status = status == STATUS_OK ? play_matches(source, take_outcome, self) : status;
    play_close(source);
    return status;
}

static int merge(simulation *self)
{
    static const char *const of_playing[] = {"seeds", "inputs", "bots",     "players", "ticks", "set",
                                             "sweep", "report", "group-by", "damage",  "shard"};
    for (size_t i = 0; i < COUNT_OF(of_playing); i++) {
        if (argument_given(self->arguments, of_playing[i])) {
            return usage_error(self->arguments, "--merge plays nothing, so --%s belongs to the shards", of_playing[i]);
        }
    }
    merge_source *source = NULL;
    int status = merge_open(self->arguments, &self->plan, &source);
    status = status == STATUS_OK ? start(self) : status;
    status = status == STATUS_OK ? merge_matches(source, take_outcome, self) : status;
    merge_close(source);
    return status;
}

static int run(const cli_arguments *arguments)
{
    simulation self = {.arguments = arguments};
    int status = argument_given(arguments, "merge") ? merge(&self) : play(&self);
    status = status == STATUS_OK ? finish(&self) : status;
    output_discard(self.page);
    output_discard(self.csv);
    if (self.sums.plan) {
        summary_release(&self.sums);
    }
    text_release(&self.listing.html);
    text_release(&self.first_faulty);
    study_release(&self.plan);
    return status;
}

static const cli_option options[] = {
    {.name = "seeds",
     .type = OPTION_INTEGER,
     .value = "N",
     .min = 1,
     .max = MOST_SEEDS,
     .help = "play seeds 1 to N (default 100)"},
    UNSEEDED_MATCH_OPTIONS("how long each match lasts (default: until it ends)"),
    SET_OPTION,
    {.name = "sweep",
     .type = OPTION_TEXT,
     .value = "NAME=A,B,C",
     .help = "play every seed with each value of a constant"},
    {.name = "report",
     .type = OPTION_TEXT,
     .value = "FORMULA",
     .repeats = true,
     .help = "add a column, read at the end; self is seat 0's unit, and target seat 1's"},
    {.name = "group-by",
     .type = OPTION_TEXT,
     .value = "FORMULA",
     .repeats = true,
     .help = "report it, and give win rates for each of its values"},
    {.name = "damage",
     .type = OPTION_TEXT,
     .value = "ATTRIBUTE",
     .help = "the attribute whose loss is damage, or a mailbox (default: life)"},
    {.name = "output",
     .letter = 'o',
     .type = OPTION_FILE,
     .value = "PAGE",
     .writes = true,
     .help = "also write a page with plots"},
    {.name = "csv", .type = OPTION_FILE, .value = "FILE", .writes = true, .help = "also write a row for each match"},
    {.name = "jobs",
     .letter = 'j',
     .type = OPTION_INTEGER,
     .value = "N",
     .min = 1,
     .max = 1024,
     .help = "matches at once (default: one a processor)"},
    {.name = "shard",
     .type = OPTION_TEXT,
     .value = "I/N",
     .help = "play only every Nth match, from the Ith; I counts from 0"},
    {.name = "merge", .type = OPTION_FLAG, .help = "play nothing, and report on the --json lines that shards wrote"},
    {0},
};

const cli_command simulate_command = {
    .name = "simulate",
    .operands = "RULES|SHARD...",
    .summary = "Play many matches of bots, and report who wins",
    .details = "Each match is the one that record plays with the same options and seed. It gives win rates with 95% "
               "intervals, matchups, lengths, and each ability's uses and damage. The result is the same for any -j.\n"
               "With --merge, each SHARD is a file of the lines that --shard and --json wrote.",
    .example = "ironstep simulate game.yaml --seeds 1000 --sweep slash_damage=8,10,12 -o report.html\n"
               "ironstep simulate game.yaml --group-by self.type --report self.health --csv matches.csv\n"
               "ironstep simulate --merge shard-*.jsonl -o report.html",
    .options = options,
    .run = run,
};
