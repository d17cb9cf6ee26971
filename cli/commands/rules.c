#include "cli/files/unpack.h"
#include "cli/loading/replays.h"
#include "cli/text/console.h"

#include <stdlib.h>

static int extract(const cli_arguments *arguments, iron_replay *replay)
{
    iron_source *sources = NULL;
    size_t capacity = 0;
    uint32_t count = 0;
    for (; iron_replay_source(replay, count); count++) {
        sources = grow(sources, &capacity, count, sizeof *sources);
        sources[count] = *iron_replay_source(replay, count);
    }
    int status = unpack_sources(argument_text(arguments, "output", ""), sources, count,
                                argument_given(arguments, "force"), argument_given(arguments, "json"));
    free(sources);
    return status == STATUS_OK ? replay_ending(argument_operand(arguments, 0), replay) : status;
}

static int run(const cli_arguments *arguments)
{
    return with_replay(arguments, extract);
}

static const cli_option options[] = {
    REQUIRED_OUTPUT_OPTION(OPTION_FOLDER, "DIR", "the folder to write them in"),
    {.name = "force", .type = OPTION_FLAG, .help = "replace files that are there with other contents"},
    CEILING_OPTIONS,
    {0},
};

const cli_command rules_command = {
    .name = "rules",
    .operands = "REPLAY",
    .summary = "Extract the rules that a replay was played under",
    .details = "It lists the files, the main one first. Nothing is written outside DIR, or through a link in it.",
    .example = "ironstep rules match.replay -o old-rules",
    .options = options,
    .run = run,
};
