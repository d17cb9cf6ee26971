#include "cli/describe/describe.h"
#include "cli/loading/replays.h"
#include "cli/text/console.h"

#include <string.h>

static bool names_kind(const cli_arguments *arguments, const char *option, const iron_event *event)
{
    for (size_t i = 0; argument_repeated(arguments, option, i); i++) {
        if (strcmp(argument_repeated(arguments, option, i), iron_event_kind_text(event->kind)) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_wanted(const cli_arguments *arguments, const iron_event *event)
{
    int64_t unit = argument_integer(arguments, "unit", 0);
    if (unit != 0 && event->unit.id != unit && event->source.id != unit) {
        return false;
    }
    return (!argument_given(arguments, "kind") || names_kind(arguments, "kind", event)) &&
           !names_kind(arguments, "exclude", event);
}

static void print_event(const iron_world *world, const iron_event *event, bool json)
{
    iron_tick tick = iron_world_describe(world)->tick;
    text_buffer words = {0};
    describe_event(&words, world, event);
    if (json) {
        json_writer line = json_line();
        json_integer(&line, "tick", tick);
        json_event_members(&line, world, event);
        json_string(&line, "text", text_string(&words));
        json_print(&line);
    } else {
        print_line("%lld %s", (long long)tick, text_string(&words));
    }
    text_release(&words);
}

static int show(const cli_arguments *arguments, const iron_world *world)
{
    const iron_world_info *info = iron_world_describe(world);
    for (uint32_t i = 0; i < info->event_count; i++) {
        if (is_wanted(arguments, iron_world_event(world, i))) {
            print_event(world, iron_world_event(world, i), argument_given(arguments, "json"));
        }
    }
    if (info->events_dropped > 0) {
        message("ironstep: warning: tick %lld had %u more events than a step keeps", (long long)info->tick,
                (unsigned)info->events_dropped);
    }
    return STATUS_OK;
}

static int check_kind(const cli_arguments *arguments, const char *word)
{
    suggestion search = {.word = word};
    text_buffer kinds = {0};
    for (int kind = 1; iron_event_kind_text((iron_event_kind)kind); kind++) {
        suggestion_offer(&search, iron_event_kind_text((iron_event_kind)kind));
        text_format(&kinds, "%s%s", kind > 1 ? ", " : "", iron_event_kind_text((iron_event_kind)kind));
    }
    int status = STATUS_OK;
    if (!search.best) {
        status = usage_error(arguments, "no event is of the kind '%s'; the kinds are %s", word, text_string(&kinds));
    } else if (strcmp(search.best, word) != 0) {
        status = usage_error(arguments, "no event is of the kind '%s'; did you mean '%s'?", word, search.best);
    }
    text_release(&kinds);
    return status;
}

static int check_kinds(const cli_arguments *arguments, const char *option)
{
    int status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && argument_repeated(arguments, option, i); i++) {
        status = check_kind(arguments, argument_repeated(arguments, option, i));
    }
    return status;
}

static int run(const cli_arguments *arguments)
{
    if (check_kinds(arguments, "kind") != STATUS_OK || check_kinds(arguments, "exclude") != STATUS_OK) {
        return STATUS_USAGE;
    }
    return playback_run(arguments, (playback){.first = argument_integer(arguments, "from", 0),
                                              .last = argument_integer(arguments, "to", PLAYBACK_END),
                                              .seek = true,
                                              .show = show});
}

static const cli_option options[] = {
    TICK_OPTION("from", "the first tick to list"),
    TICK_OPTION("to", "the last tick to list"),
    {.name = "unit",
     .type = OPTION_INTEGER,
     .value = "ID",
     .help = "only what this unit did or had done to it",
     .min = 1,
     .max = INT32_MAX},
    {.name = "kind",
     .type = OPTION_TEXT,
     .value = "KIND",
     .help = "only this kind, such as ability_failed or fault",
     .repeats = true},
    {.name = "exclude",
     .type = OPTION_TEXT,
     .value = "KIND",
     .help = "leave this kind out, such as shape, which is a search",
     .repeats = true},
    OTHER_RULES_OPTION,
    CEILING_OPTIONS,
    {0},
};

const cli_command events_command = {
    .name = "events",
    .operands = "REPLAY",
    .summary = "List what happened: the combat log",
    .details =
        "Each line is a tick and an event. A unit is named by its type and id, so knight#3 is unit[3] in a dump.",
    .example = "ironstep events match.replay --from 800 --to 820 --exclude shape\n"
               "ironstep events match.replay --unit 3 --kind ability_failed",
    .options = options,
    .run = run,
};
