/* `ironstep view`. match.h re-runs each replay into packed data, and page.h joins that with the scripts of page/. */
#include "cli/arguments/command.h"
#include "cli/commands/view/difference.h"
#include "cli/commands/view/match.h"
#include "cli/commands/view/pack.h"
#include "cli/commands/view/page.h"
#include "cli/files/output.h"
#include "cli/loading/replays.h"
#include "cli/text/console.h"
#include "cli/text/json.h"

#include <inttypes.h>

typedef struct viewing {
    view_match matches[2];
    replay_timer timers[2];
    size_t count;
    text_buffer packed[2];
    iron_report *report; /* NULL where nothing differs */
} viewing;

static int add_match(viewing *view, const cli_arguments *arguments)
{
    view_match *match = &view->matches[view->count];
    text_buffer *packed = &view->packed[view->count];
    replay_timer *timer = &view->timers[view->count];
    match->path = argument_operand(arguments, view->count++);
    match->from = argument_integer(arguments, "from", 0);
    match->to = argument_integer(arguments, "to", INT64_MAX);

    iron_error error;
    if (replay_open(arguments, match->path, timer, &match->replay, &error) != IRON_OK ||
        view_match_pack(match, packed, &error) != IRON_OK) {
        return replay_failure(match->path, &error);
    }
    return STATUS_OK;
}

/* Two replays are compared with each other. One alone that did not re-run as recorded is compared with its re-run. */
static int find_difference(viewing *view)
{
    iron_error error;
    iron_result result = IRON_OK;
    if (view->count == 2) {
        result = iron_replay_diff(view->matches[0].replay, view->matches[1].replay, &view->report, &error);
    } else if (view->matches[0].diverged_tick >= 0) {
        result = iron_replay_verify(view->matches[0].replay, NULL, &view->report, &error);
    }
    if (result != IRON_ERROR_DIVERGED) {
        iron_report_destroy(view->report);
        view->report = NULL;
    }
    bool expected = result == IRON_ERROR_DIVERGED || result == IRON_ERROR_INCOMPLETE || result == IRON_ERROR_DAMAGED;
    return result == IRON_OK || expected ? STATUS_OK : fail_with(&error);
}

static void print_result(const viewing *view, const char *path, size_t size, bool as_json)
{
    const view_match *first = &view->matches[0];
    const view_match *last = &view->matches[view->count - 1];
    int64_t ticks =
        (first->to > last->to ? first->to : last->to) - (first->from < last->from ? first->from : last->from) + 1;
    iron_tick differs = view_difference_tick(view->report);
    if (as_json) {
        json_writer json = json_line();
        json_string(&json, "file", path);
        json_unsigned(&json, "bytes", size);
        json_integer(&json, "ticks", ticks);
        if (differs >= 0) {
            json_integer(&json, "tick", differs);
        }
        json_print(&json);
    } else if (differs >= 0) {
        print_line("wrote %s, which opens at the first difference, in tick %" PRId64, path, differs);
    } else {
        print_line("wrote %s: %" PRId64 " tick%s; open it in a browser", path, ticks, plural(ticks));
    }
}

static int write_page(viewing *view, const cli_arguments *arguments)
{
    text_buffer data = {0};
    view_difference_pack(view->report, &data);
    for (size_t at = 0; at < view->count; at++) {
        pack_block(&data, &view->packed[at]);
    }
    text_buffer page = {0};
    view_page_build(&data, &page);
    text_release(&data);

    iron_error error;
    const char *path = argument_text(arguments, "output", NULL);
    int status =
        file_write(path, OUTPUT_PLAIN, page.bytes, page.size, &error) == IRON_OK ? STATUS_OK : fail_with(&error);
    if (status == STATUS_OK) {
        print_result(view, path, page.size, argument_given(arguments, "json"));
    }
    text_release(&page);
    return status;
}

/* The page shows what could be read, and the exit status still tells a script that a replay was not sound. */
static int report_flaws(const viewing *view)
{
    int status = STATUS_OK;
    for (size_t at = 0; at < view->count; at++) {
        const view_match *match = &view->matches[at];
        int ending = replay_ending(match->path, match->replay);
        status = ending == STATUS_OK ? status : ending;
        if (match->diverged_tick >= 0) {
            message("%s: from tick %" PRId64 " the re-run, which the page draws, differs from the recording",
                    match->path, match->diverged_tick);
            status = view->count == 1 ? STATUS_DIVERGED : status;
        }
    }
    return status;
}

static int run_view(const cli_arguments *arguments)
{
    const char *output = argument_text(arguments, "output", NULL);
    if (path_is_replay(output)) {
        return fail(STATUS_USAGE, "%s: the page would replace a replay; give -o a name that ends in .html", output);
    }
    viewing view = {0};
    int status = STATUS_OK;
    while (status == STATUS_OK && argument_operand(arguments, view.count)) {
        status = add_match(&view, arguments);
    }
    status = status == STATUS_OK ? find_difference(&view) : status;
    status = status == STATUS_OK ? write_page(&view, arguments) : status;
    status = status == STATUS_OK ? report_flaws(&view) : status;
    iron_report_destroy(view.report);
    for (size_t at = 0; at < view.count; at++) {
        iron_replay_destroy(view.matches[at].replay);
        text_release(&view.packed[at]);
    }
    return status;
}

static const cli_option options[] = {
    REQUIRED_OUTPUT_OPTION(OPTION_FILE, "PAGE.html", "the page to write"),
    TICK_OPTION("from", "the first tick to show (default: the first)"),
    TICK_OPTION("to", "the last tick to show (default: the last)"),
    CEILING_OPTIONS,
    {0},
};

const cli_command view_command = {
    .name = "view",
    .operands = "REPLAY [OTHER]",
    .summary = "Write a page to watch a replay in",
    .details = "The page is one HTML file that needs no network. With two replays, such as the two sides of a desync, "
               "it opens at their first difference.",
    .example = "ironstep view match.replay -o match.html\nironstep view ours.replay theirs.replay -o desync.html",
    .options = options,
    .run = run_view};
