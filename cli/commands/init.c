#include "cli/arguments/command.h"
#include "cli/files/unpack.h"
#include "cli/text/console.h"

static const unsigned char game[] = {
#include "cli/commands/starter/game.yaml.inc"
};

static const unsigned char scenario[] = {
#include "cli/commands/starter/scenarios/strike.yaml.inc"
};

static int run(const cli_arguments *arguments)
{
    const char *folder = argument_operand(arguments, 0);
    const iron_source files[] = {
        {"game.yaml", (const char *)game, sizeof game - 1},
        {"scenarios/strike.yaml", (const char *)scenario, sizeof scenario - 1},
    };
    bool json = argument_given(arguments, "json");
    int status = unpack_sources(folder, files, COUNT_OF(files), argument_given(arguments, "force"), json);
    if (status == STATUS_OK && !json) {
        message("%s", "");
        message("Next, in %s:", folder);
        message("  ironstep test scenarios");
        message("  ironstep record game.yaml -o match.replay");
        message("  ironstep view match.replay -o match.html");
    }
    return status;
}

static const cli_option options[] = {
    {.name = "force", .type = OPTION_FLAG, .help = "replace files that are there with other contents"},
    {0},
};

const cli_command init_command = {
    .name = "init",
    .operands = "DIR",
    .summary = "Write a small starter game, with a scenario",
    .details = "The game is ready to test, record and view, and its comments say what to change first.",
    .example = "ironstep init duel",
    .options = options,
    .run = run,
};
