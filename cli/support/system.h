/* What differs between POSIX, WASI and Windows. Paths are UTF-8, and failures set errno. */
#ifndef CLI_SUPPORT_SYSTEM_H
#define CLI_SUPPORT_SYSTEM_H

#include "cli/text/text.h"

#include <stdio.h>

/* Makes the standard streams carry bytes unchanged, and a closed pipe an error of the write. */
void system_prepare_streams(void);
bool system_stderr_is_terminal(void);

/* The words of main in UTF-8, then NULL. */
char **system_arguments(char **words);

typedef enum path_kind { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_DEVICE } path_kind;

/* Of what the path leads to. */
path_kind system_path_kind(const char *path);
bool system_is_link(const char *path);

/* The path without links and dots, as far as the system can tell, with forward slashes. The caller frees it. */
char *system_real_path(const char *path);

typedef enum open_mode { OPEN_READ, OPEN_WRITE, OPEN_NEW } open_mode;

/* OPEN_NEW fails with EEXIST if anything has the name. This, replacing and removing never call out_of_memory. */
FILE *system_open(const char *path, open_mode mode);

/* Waits until the file's bytes are on the disk. */
bool system_sync(FILE *file);

/* Renames a file over another, whose permissions it takes. */
bool system_replace(const char *from, const char *to);
void system_remove(const char *path);
bool system_make_folder(const char *path);

/* Visits the name of each entry but . and .., in no order. */
bool system_list(const char *folder, void (*visit)(void *user, const char *name), void *user);

uint32_t system_processors(void);

/* The most bytes that the process may reserve, used or not. */
uint64_t system_address_space(void);

typedef enum system_lock { LOCK_JOBS, LOCK_OUTPUTS, LOCK_COUNT } system_lock;

/* Takes a lock, or gives it back. */
void system_hold(system_lock lock, bool held);

/* A clock that never goes back. */
uint64_t system_clock_ns(void);

typedef void system_function(void);

/* A function of a shared library, which stays loaded. If it is NULL, `reason` says why, or is empty if the library
 * lacks only the function. */
system_function *system_library_function(const char *path, const char *name, text_buffer *reason);

#endif
