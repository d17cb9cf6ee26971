/* Files, by UTF-8 path on every platform. Errors name the path and the cause. */
#ifndef CLI_FILES_FILES_H
#define CLI_FILES_FILES_H

#include "base/error.h"
#include "cli/text/text.h"

#include <stdio.h>

/* Adds a whole file to `text`; "-" is stdin. More than `most` bytes is IRON_ERROR_LIMIT. */
iron_result file_read(const char *path, size_t most, text_buffer *text, iron_error *error);

/* Writes a whole file through an output_file. */
iron_result file_write(const char *path, const void *bytes, size_t size, iron_error *error);

/* Writes `text` to a file, or to stdout if `path` is NULL, and releases it. Returns an exit status. */
int text_deliver(text_buffer *text, const char *path);

/* Whether `first` is a file, and `second` leads to it too. */
bool is_same_file(const char *first, const char *second);

/* Makes a folder and its parents. One that is there already is fine. */
iron_result folder_create(const char *path, iron_error *error);

/* A file that replaces the one at its path only once it is whole. A device or a pipe is written directly. */
typedef struct output_file output_file;

iron_result output_open(const char *path, output_file **output, iron_error *error);

/* For a recording. Where there is no file to protect it is written in place, so it can be read while it grows and is
 * there after a crash. Each write reaches the system at once. */
iron_result output_open_live(const char *path, output_file **output, iron_error *error);

/* `output` is an output_file. A failure is also remembered, so a caller may write on and check only the commit. */
iron_result output_write(void *output, const void *bytes, size_t size, iron_error *error);

/* Each of these releases `output`. A commit that fails leaves the old file as it was. Discarding NULL does nothing. */
iron_result output_commit(output_file *output, iron_error *error);
void output_discard(output_file *output);

/* For a command that is about to exit: removes the file of every open output, and lets no thread make another. */
void outputs_abandon(void);

#endif
