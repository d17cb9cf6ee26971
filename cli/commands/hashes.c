#include "cli/loading/replays.h"
#include "cli/text/console.h"
#include "cli/text/json.h"

static int show(const cli_arguments *arguments, const iron_world *world)
{
    const iron_world_info *info = iron_world_describe(world);
    if (argument_given(arguments, "json")) {
        json_writer line = json_line();
        json_integer(&line, "tick", info->tick);
        json_hash(&line, "hash", info->hash);
        json_print(&line);
    } else {
        print_line("%lld %016llx", (long long)info->tick, (unsigned long long)info->hash);
    }
    return STATUS_OK;
}

static int run(const cli_arguments *arguments)
{
    return playback_run(arguments, (playback){.first = argument_integer(arguments, "from", 0),
                                              .last = argument_integer(arguments, "to", PLAYBACK_END),
                                              .show = show});
}

static const cli_option options[] = {
    TICK_OPTION("from", "the first tick to list"),
    TICK_OPTION("to", "the last tick to list"),
    OTHER_RULES_OPTION,
    CEILING_OPTIONS,
    {0},
};

const cli_command hashes_command = {
    .name = "hashes",
    .operands = "REPLAY",
    .summary = "Re-run a replay, and list each tick's state hash",
    .details = "The lines are 'TICK HASH', as this build computes them. It always runs from the start.",
    .example = "ironstep hashes match.replay > here.txt",
    .options = options,
    .run = run,
};
