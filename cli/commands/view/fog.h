/* What each team sees and has explored, over time. fog.js reads it.
 *
 * The grid is looked at ten times a second, or less often if it is large. A frame holds only the cells that have
 * changed since the one before, but now and then all of them, so that the page can jump to any tick. */
#ifndef CLI_COMMANDS_VIEW_FOG_H
#define CLI_COMMANDS_VIEW_FOG_H

#include "cli/text/json.h"

#include <ironstep/sight.h>

enum { VIEW_FOG_TEAMS = 64 };

/* All zero is empty. A frame is its team, its tick, 1 if it is whole, and a block of runs. A run is a count: its cells
 * times 4, plus 0 if they are as before, or else 1 more than their iron_fog_level. */
typedef struct view_fog {
    uint8_t *cells[VIEW_FOG_TEAMS]; /* as in the team's last frame; NULL before its first */
    uint32_t frame_counts[VIEW_FOG_TEAMS];
    uint64_t teams; /* a bit for each that has had a unit */
    iron_tick next_tick;
    text_buffer frames;
} view_fog;

/* Call it after every step. */
void view_fog_add(view_fog *fog, const iron_world *world);

/* Adds the grid's place and size to `json`, and a block of frames to `out`. It releases the fog. */
void view_fog_close(view_fog *fog, const iron_rules *rules, json_writer *json, text_buffer *out);

#endif
