/* Re-runs a replay, and packs all that the page shows of it. */
#ifndef CLI_COMMANDS_VIEW_MATCH_H
#define CLI_COMMANDS_VIEW_MATCH_H

#include "cli/text/text.h"

#include <ironstep/replay.h>

typedef struct view_match {
    const char *path;
    iron_replay *replay;
    iron_tick from, to;      /* the ticks to show; packing narrows them to those that the replay has */
    iron_tick diverged_tick; /* set by packing: where the re-run left the recording, or -1 */
} view_match;

/* Appends a block of JSON, the log's columns and the sheets. Errors do not name the path. */
iron_result view_match_pack(view_match *match, text_buffer *out, iron_error *error);

#endif
