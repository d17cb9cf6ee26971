/* The two ways to come by a study's outcomes: playing its matches (play.c), and reading the lines that shards of it
 * wrote (merge.c). Each is opened, which checks all that can be checked, and then gives its outcomes in the study's
 * order. Every function that returns an int returns an exit status, having said what is wrong. */
#ifndef CLI_COMMANDS_SIMULATE_SOURCE_H
#define CLI_COMMANDS_SIMULATE_SOURCE_H

#include "cli/commands/simulate/outcome.h"

/* Called one at a time. It returns false if there is no point in going on. */
typedef bool outcome_taker(void *user, const outcome *match);

/* Each open fills in `plan`, which the caller releases after closing. Close whatever the status. */
typedef struct play_source play_source;
int play_open(const cli_arguments *arguments, study *plan, play_source **source);
int play_matches(play_source *source, outcome_taker *take, void *user);
void play_close(play_source *source);

typedef struct merge_source merge_source;
int merge_open(const cli_arguments *arguments, study *plan, merge_source **source);
int merge_matches(merge_source *source, outcome_taker *take, void *user);
void merge_close(merge_source *source);

#endif
