/* The one way to write a file. A file that is already there is never opened to be cut: the new contents go to
 * PATH.partial beside it, which is synced and then renamed over it, so a crash or a full disk leaves the old file.
 * A symbolic link is written through, even if it dangles. A device, a pipe or a name such as /dev/stdout is written
 * directly, from where it stands. Errors name the path. */
#ifndef BASE_OS_OUTPUT_H
#define BASE_OS_OUTPUT_H

#include "base/os/file.h"

enum {
    OS_OUTPUT_LIVE = 1,  /* a new file is written under its own name, to be read as it grows and to outlast a crash */
    OS_OUTPUT_SECRET = 2 /* only its owner may read it, whatever the old file allowed */
};

typedef struct os_output {
    int file;
    bool created;            /* `written` was made for this output, and is not committed yet */
    bool replacing;          /* `written` is a partial file, to take the place of `target` */
    char path[OS_PATH_SIZE]; /* as it was given */
    char target[OS_PATH_SIZE], written[OS_PATH_SIZE];
} os_output;

/* `flags` are OS_OUTPUT_ bits. It refuses a file that the process may not write, though a rename would succeed. */
iron_result os_output_open(os_output *output, const char *path, unsigned flags, iron_error *error);

/* Writes to a descriptor that is open already, and stays so. `path` is for messages. */
iron_result os_output_attach(os_output *output, const char *path, int descriptor, iron_error *error);

/* An iron_write_function: `output` is an os_output. */
iron_result os_output_write(void *output, const void *bytes, size_t size, iron_error *error);

/* Syncs and closes the file. This is the slow half of a commit, for a caller that holds a lock over the other. */
iron_result os_output_close(os_output *output, iron_error *error);

/* Closes the file if need be, and gives it its name. */
iron_result os_output_commit(os_output *output, iron_error *error);

/* Ends an output, whether or not it was committed. A partial file is removed, and so is a live one unless `keep_live`.
 */
void os_output_abandon(os_output *output, bool keep_live);

#endif
