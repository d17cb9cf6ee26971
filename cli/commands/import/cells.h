/* The cells of a tile layer, or of one chunk of it, out of any of Tiled's encodings. */
#ifndef CLI_COMMANDS_IMPORT_CELLS_H
#define CLI_COMMANDS_IMPORT_CELLS_H

#include "cli/files/document.h"

/* A cell holds a tile's number among all tilesets, or 0, under these flags. The diagonal flip comes first. */
#define CELL_FLIPPED_X UINT32_C(0x80000000)
#define CELL_FLIPPED_Y UINT32_C(0x40000000)
#define CELL_FLIPPED_DIAGONALLY UINT32_C(0x20000000)
#define CELL_TILE UINT32_C(0x0fffffff)

/* Exactly `count` cells from the `data` of `holder`, or NULL. No more than that is ever decompressed. The caller frees
 * them. */
uint32_t *cells_read(map_reader *reader, const json_value *layer, const json_value *holder, size_t count);

#endif
