#include "cli/commands/network/match.h"
#include "cli/commands/network/options.h"

static int run(const cli_arguments *arguments)
{
    if (argument_given(arguments, "seat") && !argument_given(arguments, "resume")) {
        return usage_error(arguments, "--seat needs --resume: the host of a new match has seat 0");
    }
    if (argument_given(arguments, "token") && !argument_given(arguments, "takeover")) {
        return usage_error(arguments, "--token needs --takeover: without it the match ends with its host");
    }
    return match_run(arguments, IRON_ROLE_HOST);
}

static const cli_option options[] = {
    SEQUENCER_OPTIONS,
    {"seat", OPTION_INTEGER, "N", "with --resume, the seat to play (default: the lowest)", .max = IRON_MAX_PLAYERS - 1},
    {"token", OPTION_FILE, "FILE", .help = "with --takeover, keeps the seat for a later join (default: OUT.token)",
     .writes = true},
    PLAYER_OPTIONS,
    PEER_OPTIONS,
    {0},
};

const cli_command host_command = {
    .name = "host",
    .operands = "RULES",
    .summary = "Host a match over UDP, and play its first seat",
    .details = "Prints an invite, waits for the other players and plays. Whoever has the invite can join, so share it "
               "as you would a password. Without --listen, only this machine can reach the match.\n"
               "With --inputs, the CSV gives the defaults for --players and --ticks. Ctrl-C ends the match for "
               "everyone, or with --takeover hands it over, and every replay is whole.",
    .example = "ironstep host arena.yaml --ticks 3600 -o host.replay\n"
               "ironstep host arena.yaml --listen 0.0.0.0:7777 --players 4 --deadline 200\n"
               "ironstep host arena.yaml --players 8 --local-players 3 --wait 60 --chat --name Ada",
    .options = options,
    .run = run,
};
