/* Tells how two runs of the same input differ in play, from their events. */
#ifndef CLI_COMMANDS_BLESS_STORY_H
#define CLI_COMMANDS_BLESS_STORY_H

#include "cli/text/text.h"

#include <ironstep/replay.h>

/* Later changes mostly follow from earlier ones, so only the first few kinds are told. */
enum { STORY_MOST_CHANGES = 5, STORY_MOST_LINES = STORY_MOST_CHANGES + 4 };

/* Starts as {0}. */
typedef struct story {
    text_buffer lines[STORY_MOST_LINES];
    size_t line_count;
    iron_event told[STORY_MOST_CHANGES];
    size_t told_count;
    iron_tick first_tick; /* of the first change told */
} story;

/* Compares the events of the tick that both worlds have just run. False once the story has all it will take. */
bool story_compare(story *changes, const iron_world *before, const iron_world *after);

/* Puts first the fields that differed before any event did. */
void story_add_fields(story *changes, const iron_report *report);

/* Tells how the end of the match changed. `old_rules` may be NULL. */
void story_add_outcome(story *changes, const iron_replay_info *before, const iron_rules *old_rules,
                       const iron_world_info *after);

void story_release(story *changes);

#endif
