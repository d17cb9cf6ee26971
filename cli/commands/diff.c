#include "cli/describe/report.h"
#include "cli/loading/replays.h"
#include "cli/text/console.h"

#include <stdlib.h>
#include <string.h>

static const report_sides letters = {"A", "B"};

static const iron_source *find_source(const iron_replay *replay, const char *name)
{
    uint32_t i = 0;
    while (iron_replay_source(replay, i) && strcmp(iron_replay_source(replay, i)->name, name) != 0) {
        i++;
    }
    return iron_replay_source(replay, i);
}

/* The first line in which two texts differ, or 0. */
static size_t differing_line(const iron_source *first, const iron_source *second)
{
    size_t line = 1;
    size_t at = 0;
    for (; at < first->size && at < second->size && first->text[at] == second->text[at]; at++) {
        line += first->text[at] == '\n';
    }
    return at == first->size && at == second->size ? 0 : line;
}

static void add_rules(text_buffer *text, iron_replay *const replays[2])
{
    size_t start = text->size;
    for (uint32_t i = 0; iron_replay_source(replays[0], i); i++) {
        const iron_source *source = iron_replay_source(replays[0], i);
        const iron_source *other = i == 0 ? iron_replay_source(replays[1], 0) : find_source(replays[1], source->name);
        if (!other) {
            text_line(text, "  other rules: only A has %s", source->name);
        } else if (differing_line(source, other) > 0) {
            text_line(text, "  other rules: %s differs from line %llu", source->name,
                      (unsigned long long)differing_line(source, other));
        }
    }
    if (text->size == start) {
        text_line(text, "  other rules: the texts are the same, but a limit or an extension is not");
    }
}

static void add_inputs(text_buffer *text, iron_replay *const replays[2], const iron_report *report)
{
    text_line(text, "  other inputs, first at tick %lld", (long long)report->input_tick);
    if (report->frame && report->second_frame) {
        report_add_frame(text, replay_names(replays[0]), "input of A", report->frame);
        report_add_frame(text, replay_names(replays[1]), "input of B", report->second_frame);
    }
}

static void add_causes(text_buffer *text, iron_replay *const replays[2], const iron_report *report)
{
    const iron_replay_info *a = iron_replay_describe(replays[0]);
    const iron_replay_info *b = iron_replay_describe(replays[1]);
    if (report->causes & IRON_CAUSE_RULES) {
        add_rules(text, replays);
    }
    if (report->causes & IRON_CAUSE_SEED) {
        text_line(text, "  another seed: A %llu, B %llu", (unsigned long long)a->seed, (unsigned long long)b->seed);
    }
    if (report->causes & IRON_CAUSE_PLAYERS) {
        text_line(text, "  other players: A starts with %u, B with %u", (unsigned)a->players, (unsigned)b->players);
    }
    if (report->causes & IRON_CAUSE_LENGTH) {
        text_line(text, "  another length: A has ticks %lld to %lld, B %lld to %lld", (long long)a->first_tick,
                  (long long)a->last_tick, (long long)b->first_tick, (long long)b->last_tick);
    }
    if (report->causes & IRON_CAUSE_INPUTS) {
        add_inputs(text, replays, report);
    }
    if (report->causes & IRON_CAUSE_STATE) {
        text_line(text, "  the same inputs gave other state: a desync, or builds that behave differently");
    }
}

static void print_as_text(const cli_arguments *arguments, iron_replay *const replays[2], const iron_report *report)
{
    text_buffer text = {0};
    char *both = string_format("%s (A) and %s (B)", argument_operand(arguments, 0), argument_operand(arguments, 1));
    if (report->tick >= 0) {
        text_line(&text, "%s differ at tick %lld", both, (long long)report->tick);
    } else {
        text_line(&text, "%s agree in all %lld tick%s%s", both, (long long)report->ticks_checked,
                  plural(report->ticks_checked), report->causes ? " that both hold, but have" : "");
    }
    add_causes(&text, replays, report);
    if (report->tick >= 0) {
        report_add_details(&text, replay_names(replays[0]), report, letters);
    }
    print_text(&text);
    text_release(&text);
    free(both);
}

static void print_as_json(const cli_arguments *arguments, iron_replay *first, const iron_report *report)
{
    json_writer line = json_line();
    json_string(&line, "first", argument_operand(arguments, 0));
    json_string(&line, "second", argument_operand(arguments, 1));
    json_bool(&line, "same", report->causes == 0);
    json_integer(&line, "ticks_checked", report->ticks_checked);
    json_report_members(&line, report->frame ? replay_names(first) : NULL, report, (report_sides){"first", "second"});
    json_print(&line);
}

static int compare(const cli_arguments *arguments, iron_replay *const replays[2])
{
    iron_report *report = NULL;
    iron_error error;
    iron_result result = iron_replay_diff(replays[0], replays[1], &report, &error);
    bool cut = iron_replay_status(replays[0], NULL) == result || iron_replay_status(replays[1], NULL) == result;
    if (!report || (result != IRON_OK && result != IRON_ERROR_DIVERGED && !cut)) {
        iron_report_destroy(report);
        return fail_with(&error);
    }
    if (argument_given(arguments, "json")) {
        print_as_json(arguments, replays[0], report);
    } else {
        print_as_text(arguments, replays, report);
    }
    int ending = replay_ending(argument_operand(arguments, 0), replays[0]);
    ending = status_worse(ending, replay_ending(argument_operand(arguments, 1), replays[1]));
    /* A cut explains a difference in length, and nothing else. */
    bool differ = (report->causes & ~(uint32_t)(ending == STATUS_OK ? 0 : IRON_CAUSE_LENGTH)) != 0;
    iron_report_destroy(report);
    return differ ? STATUS_DIVERGED : ending;
}

static int run(const cli_arguments *arguments)
{
    replay_timer timers[2];
    iron_replay *replays[2] = {NULL, NULL};
    int status = STATUS_OK;
    for (size_t i = 0; i < COUNT_OF(replays); i++) {
        iron_error error;
        if (replay_open(arguments, argument_operand(arguments, i), &timers[i], &replays[i], &error) != IRON_OK) {
            status = status_worse(status, replay_failure(argument_operand(arguments, i), &error));
        }
    }
    status = status == STATUS_OK ? compare(arguments, replays) : status;
    iron_replay_destroy(replays[0]);
    iron_replay_destroy(replays[1]);
    return status;
}

static const cli_option options[] = {CEILING_OPTIONS, {0}};

const cli_command diff_command = {
    .name = "diff",
    .operands = "A B",
    .summary = "Find the first tick where two replays differ, and why",
    .details = "It tells apart other rules, another seed, other inputs, and the same inputs with other state, which is "
               "a desync. The exit status is 1 if they differ in any way.",
    .example = "ironstep diff player0.replay player1.replay",
    .options = options,
    .run = run,
};
