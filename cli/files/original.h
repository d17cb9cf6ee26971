/* A replay that is about to be repaired: how much of it would go, and a copy for when that is more than a cut tail. */
#ifndef CLI_FILES_ORIGINAL_H
#define CLI_FILES_ORIGINAL_H

#include <ironstep/replay.h>

typedef struct repair_loss {
    uint64_t file_bytes, lost_bytes;
    bool only_a_tail; /* what goes is no more than a crash leaves: an unfinished chunk, and nothing after it */
} repair_loss;

/* `replay` is the one at `path`. */
iron_result original_measure_loss(const char *path, const iron_replay *replay, repair_loss *loss, iron_error *error);

/* Copies the file to PATH.damaged, or a numbered name if that is taken. The caller frees `copy`. */
iron_result original_keep(const char *path, char **copy, iron_error *error);

#endif
