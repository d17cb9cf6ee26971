/* The options that host, join and relay share, as rows for their tables. */
#ifndef CLI_COMMANDS_NETWORK_OPTIONS_H
#define CLI_COMMANDS_NETWORK_OPTIONS_H

#include "cli/arguments/command.h"

#include <ironstep/frame.h>

/* clang-format off */
#define SEQUENCER_OPTIONS                                                                                              \
    {"listen", OPTION_TEXT, "HOST:PORT", .help = "where to listen; 0.0.0.0 or :: for other machines (default: "        \
                                                 "127.0.0.1, a free port)"},                                           \
    {"public-address", OPTION_TEXT, "HOST:PORT", .help = "what the invite names, if not where it listens"},            \
    {"invite-file", OPTION_FILE, "FILE", .help = "write the invite here instead of printing it", .writes = true},                      \
    {"players", OPTION_INTEGER, "N", "start when this many are here (default 2)", .min = 1, .max = IRON_MAX_PLAYERS},  \
    {"wait", OPTION_INTEGER, "SECONDS", "or after this long, with whoever is there (default: no limit)", .max = 86400}, \
    {"seats", OPTION_INTEGER, "N", "room for late joiners too (default: --players)", .min = 1,                         \
     .max = IRON_MAX_PLAYERS},                                                                                         \
    {"spectators", OPTION_INTEGER, "N", "how many may watch (default 4)", .max = 64},                                  \
    {"ticks", OPTION_INTEGER, "N", "the match's length (default: until it ends)", .min = 1, .max = INT32_MAX},         \
    {"seed", OPTION_SEED, "S", .help = "the match's seed (default 0)"},                                                \
    {"deadline", OPTION_INTEGER, "MS", "replace an input that is this late (default: wait for it)", .max = 10000},     \
    {"resume", OPTION_FILE, "FILE", .help = "play on from a snapshot or a .replay, when its seats are taken"},         \
    {"resume-tick", OPTION_INTEGER, "T", "from just after this tick of the replay (default: its last)",                \
     .max = INT64_MAX - 1},                                                                                            \
    {"takeover", OPTION_FLAG, .help = "if this process leaves or dies, the players elect a host and play on"},         \
    {"on-desync", OPTION_CHOICE, "stop|drop|resync", .help = "what happens after a desync (default stop)"}

#define PLAYER_OPTIONS                                                                                                 \
    {"inputs", OPTION_FILE, "CSV", .help = "play its seats' rows of an input CSV (default: a bot plays)"},            \
    {"local-players", OPTION_INTEGER, "N", "how many seats to play (default 1)", .min = 1, .max = IRON_MAX_PLAYERS},   \
    {"window", OPTION_INTEGER, "N", "ticks to predict; 0 is lockstep (default 8)", .max = 120},                        \
    {"delay", OPTION_INTEGER, "N", "input delay in ticks (default: automatic)", .max = 120},                           \
    {"corrupt", OPTION_INTEGER, "TICK", "alter an attribute here, to rehearse a desync", .max = INT32_MAX}

#define PEER_OPTIONS                                                                                                   \
    {"output", OPTION_FILE, "OUT", "record the match", .letter = 'o', .writes = true},                                                 \
    {"detail", OPTION_CHOICE, "compact|full", .help = "of the replay (default compact)"},                              \
    {"evidence", OPTION_FILE, "PREFIX", .help = "where a desync's files go (default: beside OUT, or here)", .writes = true},           \
    {"fork", OPTION_FLAG, .help = "in a match with takeover, go on even with no majority; the replay says so"},        \
    {"name", OPTION_TEXT, "NAME", .help = "what the others see in the lobby"},                                         \
    {"chat", OPTION_FLAG, .help = "send each line of stdin to the others; also /who, /to ID TEXT and /start"},         \
    {"timeout", OPTION_INTEGER, "SECONDS", "give up on a silent peer (default 15)", .min = 1, .max = 3600}
/* clang-format on */

#endif
