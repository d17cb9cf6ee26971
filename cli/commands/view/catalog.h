/* What the page needs to know about a replay and its rules, as opposed to what happened in the match. */
#ifndef CLI_COMMANDS_VIEW_CATALOG_H
#define CLI_COMMANDS_VIEW_CATALOG_H

#include "glossary.h"

#include <ironstep/replay.h>

/* Adds members to an open object. The type MatchHeader in match.js lists them. */
void view_catalog_add(json_writer *json, const iron_replay *replay, view_glossary *glossary);

/* Adds the tiles' size to `json`, and to `out` a block with a byte for each: what it blocks. */
void view_catalog_add_tiles(json_writer *json, const iron_rules *rules, text_buffer *out);

#endif
