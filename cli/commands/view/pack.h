/* Numbers as few bytes. reader.js reads them. */
#ifndef CLI_COMMANDS_VIEW_PACK_H
#define CLI_COMMANDS_VIEW_PACK_H

#include "cli/text/text.h"

/* Seven bits a byte, lowest first. */
void pack_count(text_buffer *out, uint64_t count);

/* A count with the sign in its lowest bit. */
void pack_signed(text_buffer *out, int64_t value);

/* The size of `block`, then its bytes. It releases `block`. */
void pack_block(text_buffer *out, text_buffer *block);

#endif
