/* The files that the running command reads. Each is noted by its identity, not its name, and output.h refuses to write
 * over one. command_main notes every operand and every option that names a file to read, and the functions here note
 * what is found on the way, such as included rules. Errors name the path and the cause. */
#ifndef CLI_FILES_INPUT_H
#define CLI_FILES_INPUT_H

#include "base/error.h"
#include "cli/text/text.h"

#include <stdio.h>

/* "-" is stdin. What is no plain file is not noted. */
void input_file_note(const char *path);

/* The name under which the file that `path` leads to was noted, or NULL if it was not. */
const char *input_file_at(const char *path);

/* NULL on failure, with errno set. */
FILE *input_file_open(const char *path);

/* Adds a whole file to `text`; "-" is stdin. More than `most` bytes is IRON_ERROR_LIMIT. */
iron_result file_read(const char *path, size_t most, text_buffer *text, iron_error *error);

/* The same without noting it, to see what an output would replace. */
iron_result file_peek(const char *path, size_t most, text_buffer *text, iron_error *error);

/* The `read` of iron_rules_options, for the main thread. */
iron_result input_rules_read(void *unused, const char *name, const char **text, size_t *size, iron_error *error);

#endif
