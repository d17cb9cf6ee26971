/* What each refused ability met, noted in the middle of its tick: by the end, the tag may be held and the cost covered.
 * Notes wait here until the log reaches their events. */
#ifndef CLI_COMMANDS_VIEW_REFUSALS_H
#define CLI_COMMANDS_VIEW_REFUSALS_H

#include "glossary.h"

#include <ironstep/replay.h>

typedef struct view_refusal_note {
    const iron_event *event;
    text_buffer packed;
} view_refusal_note;

/* All zero but for the first two is empty. */
typedef struct view_refusals {
    const iron_world *world;
    view_glossary *glossary;
    view_refusal_note *notes; /* of this tick, in the order of their events */
    size_t capacity, count;
} view_refusals;

/* The visitor for iron_player_watch_refusals. `user` is a view_refusals. */
void view_refusals_note(void *user, const iron_refusal_info *refusal);

/* Appends a block for each refusal of the last step, and forgets them. A block has the cooldown, and then a block each
 * of costs (name, amount, held), tags and running abilities. Those that explain none of its reasons are empty. */
void view_refusals_flush(view_refusals *refusals, text_buffer *out);

void view_refusals_release(view_refusals *refusals);

#endif
