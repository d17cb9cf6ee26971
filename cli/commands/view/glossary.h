/* Names and very large numbers, which the page's data refers to by index. */
#ifndef CLI_COMMANDS_VIEW_GLOSSARY_H
#define CLI_COMMANDS_VIEW_GLOSSARY_H

#include "cli/commands/view/key_index.h"
#include "cli/text/json.h"

#include <ironstep/rules.h>

/* All zero but for `rules` is empty. */
typedef struct view_glossary {
    const iron_rules *rules;
    key_index names, wide_numbers;
    key_index other_names; /* that the rules do not know */
    char **other_texts;
    size_t other_capacity;
} view_glossary;

/* 0 is no name. */
uint32_t view_name(view_glossary *glossary, iron_name name);

/* Makes a name of a text that the rules do not know. */
iron_name view_text(view_glossary *glossary, const char *text);

/* A script's numbers have 53 bits, so one of 2 to the 49th or more in size becomes that plus an index. */
int64_t view_number(view_glossary *glossary, int64_t value);

/* What a field of a game's own state can hold and no iron_fix can. match.js has their words, in this order. */
typedef enum view_unusual { VIEW_NAN, VIEW_INFINITY, VIEW_MINUS_INFINITY, VIEW_TOO_HIGH, VIEW_TOO_LOW } view_unusual;

/* Below all that view_number gives. */
int64_t view_unusual_number(view_unusual which);

/* Adds the members `names` and `wideNumbers` to an open object, and releases the glossary. */
void view_glossary_close(view_glossary *glossary, json_writer *json);

#endif
