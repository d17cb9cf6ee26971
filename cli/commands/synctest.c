#include "cli/describe/report.h"
#include "cli/loading/load.h"
#include "cli/loading/replays.h"
#include "cli/match/plan.h"
#include "cli/text/console.h"

static void give_input(void *source, const iron_world *world, iron_frame *frame)
{
    *frame = *input_source_frame(source, world);
}

static const char *likely_fault(uint32_t causes)
{
    if (causes & IRON_CAUSE_BYPASS) {
        return "something wrote to the state without going through the API; use iron_call_record_set";
    }
    if (causes & IRON_CAUSE_ROLLBACK) {
        return "the tick gave another result after a rollback; look for a static variable, a clock or libc's rand";
    }
    return "the tick gave another result after a snapshot was loaded; look for state kept outside the world's records";
}

static void print_result(const cli_arguments *arguments, const iron_rules *rules, const iron_report *report)
{
    const char *path = argument_operand(arguments, 0);
    if (argument_given(arguments, "json")) {
        json_writer line = json_line();
        json_string(&line, "file", path);
        json_string(&line, "verdict", report->causes ? "diverged" : "ok");
        json_integer(&line, "ticks_checked", report->ticks_checked);
        json_hash(&line, "final_hash", report->final_hash);
        json_report_members(&line, rules, report, (report_sides){"first", "second"});
        if (report->left_out) {
            json_string(&line, "left_out", report->left_out);
        }
        json_print(&line);
    } else if (report->causes == 0) {
        print_line("%s: ok, %lld tick%s gave the same state after every rollback and restore", path,
                   (long long)report->ticks_checked, plural(report->ticks_checked));
    } else {
        text_buffer text = {0};
        text_line(&text, "%s: diverged at tick %lld", path, (long long)report->tick);
        text_line(&text, "  %s", report->left_out ? report->left_out : likely_fault(report->causes));
        report_add_details(&text, rules, report, (report_sides){"first", "then"});
        print_text(&text);
        text_release(&text);
    }
}

static int test_plan(const cli_arguments *arguments, const iron_rules *rules, const match_plan *plan)
{
    iron_synctest_options options;
    iron_synctest_options_init(&options, sizeof options);
    options.seed = plan->seed;
    options.players = plan->players;
    options.ticks = plan->ticks ? plan->ticks : options.ticks;
    options.rollback_ticks = (uint32_t)argument_integer(arguments, "window", options.rollback_ticks);
    options.input = give_input;
    options.progress = show_tick_progress;
    options.user = plan->inputs;
    iron_report *report = NULL;
    iron_error error;
    iron_result result = iron_synctest(rules, &options, &report, &error);
    if (report && (result == IRON_OK || result == IRON_ERROR_DIVERGED)) {
        print_result(arguments, rules, report);
    } else if (result != IRON_OK) {
        (void)fail_with(&error);
    }
    iron_report_destroy(report);
    return status_worse(status_of(result), input_source_status(plan->inputs));
}

static int test_rules(const cli_arguments *arguments, const iron_rules *rules)
{
    match_plan plan;
    int status = match_plan_read(arguments, rules, &plan);
    status = status == STATUS_OK ? test_plan(arguments, rules, &plan) : status;
    input_source_close(plan.inputs);
    return status;
}

static int run(const cli_arguments *arguments)
{
    return with_rules(arguments, test_rules);
}

static const cli_option options[] = {
    MATCH_OPTIONS("how many ticks to try (default: as in the CSV, or 600)"),
    {.name = "window",
     .type = OPTION_INTEGER,
     .value = "N",
     .help = "how many ticks to roll back (default 8)",
     .min = 1,
     .max = 128},
    {0},
};

const cli_command synctest_command = {
    .name = "synctest",
    .operands = "RULES",
    .summary = "Find hidden state in a game's own code",
    .details = "It plays a match, and at every tick rolls back, saves and restores. An extension that keeps state "
               "outside the world then gives two results for one tick, as it would desync a networked match.",
    .example = "ironstep synctest game.yaml --plugin ./libgame.so --players 4 --ticks 3600",
    .options = options,
    .run = run,
};
