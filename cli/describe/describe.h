/* Names, events and input, in words and as JSON. The words are not yet escaped for any medium. */
#ifndef CLI_DESCRIBE_DESCRIBE_H
#define CLI_DESCRIBE_DESCRIBE_H

#include "cli/text/json.h"

#include <ironstep/replay.h>

#define NAME_TEXT_SIZE 20

/* The text of a name, or its hex in `spare` if the rules lack it. "" for no name. */
const char *name_text(const iron_rules *rules, iron_name name, char spare[NAME_TEXT_SIZE]);

/* Adds "knight#3", "team 1" or "the world". A unit that went before the last step is "unit#3". */
void describe_unit(text_buffer *text, const iron_world *world, iron_unit unit);

/* Adds an event of the world's last step, such as "knight#2 health -12, now 88 (by archer#1, with shot)". */
void describe_event(text_buffer *text, const iron_world *world, const iron_event *event);

/* The same for an event of a report. `rules` may be NULL. */
void describe_reported_event(text_buffer *text, const iron_rules *rules, const iron_report *report, uint32_t index);

/* Adds the members of an event to an open object. */
void json_event_members(json_writer *json, const iron_world *world, const iron_event *event);

/* In the rest, `rules` may be NULL. Adds "attack+dash move_x=127", or "neutral". */
void describe_input(text_buffer *text, const iron_rules *rules, const iron_input *input);

/* Adds "equip(sword, weapon)". */
void describe_command(text_buffer *text, const iron_rules *rules, const iron_command *command);

void describe_number(text_buffer *text, iron_fix value);

/* Adds "3600 ticks (1:00)". */
void describe_duration(text_buffer *text, int64_t ticks, uint32_t tick_rate);

/* Adds "victory, winner 1". */
void describe_outcome(text_buffer *text, const iron_rules *rules, iron_name result, iron_fix winner);
void json_outcome_members(json_writer *json, const iron_rules *rules, bool ended, iron_name result, iron_fix winner);

#endif
