/* A number over time, stored as straight pieces: one that holds, regenerates or walks costs nothing a tick. */
#ifndef CLI_COMMANDS_VIEW_SERIES_H
#define CLI_COMMANDS_VIEW_SERIES_H

#include "pack.h"

/* A piece is a count (its ticks times 2, plus 1 if it slopes), its first value less what the piece before would have
 * given, and its slope if it has one. The last piece has 0 ticks and lasts for ever. */
typedef struct view_series {
    text_buffer pieces;
    int64_t tolerance;
    int64_t expected;
    int64_t start, end; /* the ticks of the open piece */
    int64_t first, last;
    int64_t least_slope, most_slope;
} view_series;

/* What is read back is within `tolerance` of what was set. Values stay below 2 to the 51st in size. */
void view_series_open(view_series *series, int64_t tick, int64_t value, int64_t tolerance);

/* Ticks rise. Those left out hold the value before. */
void view_series_set(view_series *series, int64_t tick, int64_t value);

/* Moves the series, which lasted through `tick`, to `out`. */
void view_series_close(view_series *series, int64_t tick, text_buffer *out);

#endif
