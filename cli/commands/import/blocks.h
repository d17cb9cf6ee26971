/* What a layer, a tile or an object stops, as its custom properties say. */
#ifndef CLI_COMMANDS_IMPORT_BLOCKS_H
#define CLI_COMMANDS_IMPORT_BLOCKS_H

#include "cli/files/document.h"

enum { STOPS_UNSAID = -1, STOPS_NOTHING = 0, STOPS_WALK = 1, STOPS_SHOTS = 2, STOPS_SIGHT = 4, STOPS_ALL = 7 };

/* The STOPS_ bits that the properties of `owner` give, or `otherwise` if they do not say. */
int blocks_read(map_reader *reader, const json_value *owner, int otherwise);

static inline int blocks_or(int blocks, int otherwise)
{
    return blocks == STOPS_UNSAID ? otherwise : blocks;
}

/* Adds them as the rules spell them: [walk, shots]. */
void blocks_write(text_buffer *yaml, int blocks);

#endif
