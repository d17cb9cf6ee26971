#include "cli/commands/network/match.h"
#include "cli/commands/network/options.h"

static int run(const cli_arguments *arguments)
{
    bool simulates = argument_given(arguments, "simulate") || argument_given(arguments, "output") ||
                     argument_given(arguments, "local-players");
    return match_run(arguments, simulates ? IRON_ROLE_REFEREE : IRON_ROLE_RELAY);
}

static const cli_option options[] = {
    SEQUENCER_OPTIONS,
    {"simulate", OPTION_FLAG, .help = "run the match too, and so decide who is at fault in a desync; -o implies it"},
    {"local-players", OPTION_INTEGER, "N", "run bots in the first N seats; implies --simulate", .min = 1,
     .max = IRON_MAX_PLAYERS},
    PEER_OPTIONS,
    {0},
};

const cli_command relay_command = {
    .name = "relay",
    .operands = "RULES",
    .summary = "Sequence a match over UDP without playing in it",
    .details = "Prints an invite, and turns the inputs of those who join into one stream of frames. Without --listen, "
               "only this machine can reach the match. It serves one match, and Ctrl-C ends that for everyone, "
               "or with --takeover hands it to a player.",
    .example = "ironstep relay arena.yaml --players 4 --invite-file invite.txt\n"
               "ironstep relay arena.yaml --listen [::]:7777 --public-address play.example.org -o match.replay",
    .options = options,
    .run = run,
};
