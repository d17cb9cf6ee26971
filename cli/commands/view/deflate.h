/* Raw DEFLATE (RFC 1951), the one compression that every browser lets a script undo. They offer no zstd. */
#ifndef CLI_COMMANDS_VIEW_DEFLATE_H
#define CLI_COMMANDS_VIEW_DEFLATE_H

#include "cli/text/text.h"

/* Appends the compressed form of `data`, which is under 4 GiB, to `out`. */
void view_deflate(const uint8_t *data, size_t size, text_buffer *out);

#endif
