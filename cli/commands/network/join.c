#include "cli/commands/network/match.h"
#include "cli/commands/network/options.h"
#include "cli/text/console.h"

static int run(const cli_arguments *arguments)
{
    static const char *const for_players[] = {"seat", "token", "inputs", "local-players"};
    if (!argument_given(arguments, "spectate")) {
        return match_run(arguments, IRON_ROLE_PLAYER);
    }
    for (size_t i = 0; i < COUNT_OF(for_players); i++) {
        if (argument_given(arguments, for_players[i])) {
            return fail(STATUS_USAGE, "--%s is for a player, and --spectate takes no seat", for_players[i]);
        }
    }
    return match_run(arguments, IRON_ROLE_SPECTATOR);
}

static const cli_option options[] = {
    {"seat", OPTION_INTEGER, "N", "the first seat wanted (default: any that is free)", .max = IRON_MAX_PLAYERS - 1},
    {"spectate", OPTION_FLAG, .help = "watch without a seat"},
    {"token", OPTION_FILE, "FILE", .help = "keeps the seat across a restart; made if missing (default: OUT.token)",
     .writes = true},
    {"seed", OPTION_SEED, "S", .help = "the bot's seed (default 0)"},
    {"takeover", OPTION_FLAG, .help = "warn if the match cannot be taken over; if it can, join always takes part"},
    {"listen", OPTION_TEXT, "HOST:PORT",
     .help = "where the others reach this peer in a takeover (default: where it reaches the host from, a free port)"},
    {"public-address", OPTION_TEXT, "HOST:PORT", .help = "what they are told, if not where it listens"},
    {"invite-file", OPTION_FILE, "FILE", .help = "if this peer takes over, write the new invite here", .writes = true},
    PLAYER_OPTIONS,
    PEER_OPTIONS,
    {0},
};

const cli_command join_command = {
    .name = "join",
    .operands = "RULES INVITE",
    .summary = "Play or watch a match over UDP",
    .details = "INVITE is what host or relay printed, or a file that holds it, or - for stdin. A file keeps it from "
               "other users of this machine, who can see a command line.\n"
               "With -o or --token, the same command run again after a crash takes the same seat. The earlier replay "
               "is kept, and the rest of the match goes to a numbered one beside it. Ctrl-C leaves the match, and the "
               "replay is whole.",
    .example = "ironstep join arena.yaml invite.txt -o mine.replay\n"
               "ironstep join arena.yaml ironstep://127.0.0.1:7777/8f1c0e6ab3d94477a2c5e01b9d6f3a58 --spectate",
    .options = options,
    .run = run,
};
