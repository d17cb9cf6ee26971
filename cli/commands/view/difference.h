/* A report of a difference, as the page reads it. `report` is NULL where nothing differs. */
#ifndef CLI_COMMANDS_VIEW_DIFFERENCE_H
#define CLI_COMMANDS_VIEW_DIFFERENCE_H

#include "cli/text/text.h"

#include <ironstep/replay.h>

/* The tick that the page opens at, or -1. */
iron_tick view_difference_tick(const iron_report *report);

/* Appends a block of JSON: the type Difference in difference.js, or null. */
void view_difference_pack(const iron_report *report, text_buffer *out);

#endif
