/* The state that --resume names: a snapshot, or a tick of a replay. */
#ifndef CLI_COMMANDS_NETWORK_RESUME_H
#define CLI_COMMANDS_NETWORK_RESUME_H

#include "cli/loading/replays.h"

typedef struct saved_match {
    iron_world *world;   /* NULL without --resume */
    iron_replay *replay; /* which owns the world's rules, if it came from one */
    replay_timer timer;
} saved_match;

/* Returns an exit status, having said what is wrong. Close it either way. */
int saved_match_open(saved_match *self, const cli_arguments *arguments, const iron_rules *rules);
void saved_match_close(saved_match *self);

#endif
