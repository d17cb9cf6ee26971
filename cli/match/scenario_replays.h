/* The replays of scenarios that failed, to look at. Each is recorded in memory while its rules last, and all are
 * written at the end, when it is known which files the run has read. */
#ifndef CLI_MATCH_SCENARIO_REPLAYS_H
#define CLI_MATCH_SCENARIO_REPLAYS_H

#include "cli/text/text.h"

#include <ironstep/scenario.h>

typedef struct scenario_replay {
    char *path;
    text_buffer bytes;
    bool is_written;
} scenario_replay;

/* Starts as {0}, but for `folder`. */
typedef struct scenario_replays {
    const char *folder;
    scenario_replay *all;
    size_t count, capacity;
    int status;
} scenario_replays;

/* Plays a scenario of `file` again, as far as it ran, and adds its replay to `all`: DIR/NAME-N.replay for the Nth
 * scenario of NAME.yaml. False, after a message, if it cannot be recorded. */
bool scenario_replays_add(scenario_replays *self, const char *file, const iron_scenario_report *report);

/* Returns an exit status. */
int scenario_replays_write(scenario_replays *self);
void scenario_replays_release(scenario_replays *self);

#endif
