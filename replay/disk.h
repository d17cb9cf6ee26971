/* Files by UTF-8 path. A failure's message says only why; the caller adds the path. */
#ifndef REPLAY_DISK_H
#define REPLAY_DISK_H

#include <ironstep/base.h>

enum { DISK_PATH_SIZE = 4096, DISK_CLOSED = -1 };

/* Refuses a folder. */
iron_result disk_open(const char *path, int *file, iron_error *error);
iron_result disk_seek(int file, uint64_t offset, iron_error *error);

/* `got` is below `size` only at the end of the file. */
iron_result disk_read(int file, void *bytes, size_t size, size_t *got, iron_error *error);
void disk_close(int file);

/* A file being written. One that exists already is replaced only by disk_output_commit. */
typedef struct disk_output {
    int file;
    bool created;   /* `written` did not exist before */
    bool replacing; /* `written` is to take the place of `target` */
    char target[DISK_PATH_SIZE], written[DISK_PATH_SIZE];
} disk_output;

/* These three name the path in their messages. The second is an iron_write_function. */
iron_result disk_output_open(disk_output *output, const char *path, iron_error *error);
iron_result disk_output_write(void *output, const void *bytes, size_t size, iron_error *error);
iron_result disk_output_commit(disk_output *output, iron_error *error);

/* Closes without committing. A replacement is removed, and so is a new file unless `keep_new`. */
void disk_output_abandon(disk_output *output, bool keep_new);

#endif
