/* The process: its arguments, its standard streams and its limits. base/os/program/ is for a program of our own, and is
 * no part of the core library, which lives in someone else's process and so has no threads and takes no signals. */
#ifndef BASE_OS_PROGRAM_PROCESS_H
#define BASE_OS_PROGRAM_PROCESS_H

#include "base/private_names.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* The words of main in UTF-8, then NULL. They last as long as the process. NULL if memory runs out. */
char **os_arguments(char **words);

/* Makes the standard streams carry bytes unchanged, and a closed pipe an error of the write. */
void os_prepare_streams(void);
bool os_stderr_is_terminal(void);

/* A file to read through stdio, or NULL. */
FILE *os_open_stream(const char *path);

/* How many processors the process may use: no more than its affinity has, nor than its cgroup's quota pays for. */
uint32_t os_processors(void);

/* The most bytes that the process may reserve, used or not. */
uint64_t os_address_space(void);

#endif
