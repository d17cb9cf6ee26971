/* Opening and playing replays, the same way in every subcommand. */
#ifndef CLI_LOADING_REPLAYS_H
#define CLI_LOADING_REPLAYS_H

#include "cli/arguments/command.h"

#include <ironstep/replay.h>

bool path_is_replay(const char *path);

/* What --jobs asks for, or fewer, so that no replay runs out of memory for the others' sake. */
uint32_t replays_at_once(const cli_arguments *arguments);

/* What --max-seconds leaves of one replay's time. */
typedef struct replay_timer {
    iron_fix seconds;
    uint64_t started_ns;
} replay_timer;

/* With the plugins and the CEILING_OPTIONS. It starts `timer`, which must outlive the replay, and prints nothing. */
iron_result replay_open(const cli_arguments *arguments, const char *path, replay_timer *timer, iron_replay **replay,
                        iron_error *error);

/* For a caller that steps a world of its own: fails once --max-seconds is up, or `work` is past --max-work. */
iron_result replay_check_ceilings(const cli_arguments *arguments, replay_timer *timer, uint64_t work,
                                  iron_error *error);

/* Makes the message name the file, and returns the exit status. */
int replay_explain(const char *path, iron_error *error);

/* The same, and prints the message. */
int replay_failure(const char *path, iron_error *error);

/* The exit status for a replay whose readable part has been used: says so if it is cut or damaged. */
int replay_ending(const char *path, const iron_replay *replay);

/* The recorded rules, for their names, or NULL if they do not load here. Like the command's own memory, it exits if
 * there is none. */
const iron_rules *replay_names(iron_replay *replay);

/* Opens the first operand, and calls `use`. Returns an exit status. */
int with_replay(const cli_arguments *arguments, int (*use)(const cli_arguments *arguments, iron_replay *replay));

/* Plays the first operand, under --rules if given, and calls `show` after each tick from `first` to `last`, as far as
 * the replay goes. Unless `seek`, it runs from the start. `show` returns an exit status, and so does this. */
typedef struct playback {
    iron_tick first, last; /* PLAYBACK_END for the last tick */
    bool seek;
    int (*show)(const cli_arguments *arguments, const iron_world *world);
} playback;

#define PLAYBACK_END INT64_MAX

int playback_run(const cli_arguments *arguments, playback wanted);

/* An iron_progress_function that draws a bar. */
bool show_tick_progress(void *unused, int64_t done, int64_t ticks);

/* Prints "12 replays: 11 ok, 1 diverged". */
void print_tally(const size_t *counts, const char *const *words, size_t kinds);

/* The options that playback commands share. */
#define OTHER_RULES_OPTION                                                                                             \
    {                                                                                                                  \
        .name = "rules", .type = OPTION_FILE, .value = "RULES", .help = "play the inputs under these rules instead"    \
    }
#define TICK_OPTION(option_name, option_help)                                                                          \
    {                                                                                                                  \
        .name = (option_name), .type = OPTION_INTEGER, .value = "T", .help = (option_help), .max = INT64_MAX - 1       \
    }
#define JOBS_OPTION                                                                                                    \
    {                                                                                                                  \
        .name = "jobs", .letter = 'j', .type = OPTION_INTEGER, .value = "N",                                           \
        .help = "replays at once (default: one a processor)", .min = 1, .max = 1024                                    \
    }

/* Every command that calls replay_open has these. */
/* clang-format off */
#define CEILING_OPTION(option_name, kind, unit, least, option_help) \
    {.name = (option_name), .type = (kind), .value = (unit), .help = (option_help), .min = (least), \
     .max = INT64_C(1000000000000)}
#define CEILING_OPTIONS \
    CEILING_OPTION("max-memory", OPTION_INTEGER, "MIB", 1, "refuse a replay that needs more memory (default 768)"), \
    CEILING_OPTION("max-size", OPTION_INTEGER, "MIB", 1, "refuse one that is larger uncompressed (default 4096)"), \
    CEILING_OPTION("max-ticks", OPTION_INTEGER, "N", 1, "refuse one that is longer (default 100000000)"), \
    CEILING_OPTION("max-work", OPTION_INTEGER, "N", 1, "stop one whose rules do more work, as limits.work_per_tick counts it"), \
    CEILING_OPTION("max-seconds", OPTION_NUMBER, "S", 0, "stop one that takes this long to read and run")
/* clang-format on */

#endif
