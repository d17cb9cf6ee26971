/* What a path leads to. Throughout base/os/ a path is UTF-8 on every platform, a failure sets errno, and a function
 * that is given no allocator takes no memory. */
#ifndef BASE_OS_PATH_H
#define BASE_OS_PATH_H

#include "base/private_names.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { OS_PATH_SIZE = 4096 };

#ifdef _WIN32
#define OS_IS_WINDOWS true
#else
#define OS_IS_WINDOWS false
#endif

/* A pipe or a socket counts as a device. */
typedef enum os_kind { OS_MISSING, OS_FILE, OS_FOLDER, OS_DEVICE } os_kind;

/* Of what the path leads to, through any links. */
os_kind os_path_kind(const char *path);
bool os_path_is_link(const char *path);

/* Whether the file's own permissions let nobody write it. The superuser could all the same. */
bool os_path_is_read_only(const char *path);

/* The same for every name of a file or a folder: a link of either kind, or another letter case. */
typedef struct os_identity {
    uint64_t volume, number;
} os_identity;

/* False if nothing is there. */
bool os_path_identity(const char *path, os_identity *identity);

static inline bool os_identity_equal(os_identity first, os_identity second)
{
    return first.volume == second.volume && first.number == second.number;
}

/* Whether two paths lead to one plain file, or would once it was made. */
bool os_path_same_file(const char *first, const char *second);

/* Where a file written at `path` belongs: the end of its chain of symbolic links, which need not exist. If the chain
 * reaches one of the process's descriptors, as /dev/stdout does, `descriptor` is that; otherwise it is -1. */
bool os_path_follow(const char *path, char target[OS_PATH_SIZE], int *descriptor);

/* The whole path without links and dots, as far as the system can tell, with forward slashes. */
bool os_path_real(const char *path, char real[OS_PATH_SIZE]);

/* Where the last name in the path starts. */
size_t os_path_name_start(const char *path);

/* A character as names are compared: on Windows and a Mac, where letter case does not count, A to Z are a to z. */
char os_path_fold(char character);

/* Makes forward slashes of backslashes, on a system where both separate folders. */
void os_path_use_slashes(char *path);

/* Whether a relative name would leave its folder: by "C:", or on Windows by any colon, which names a stream. */
bool os_path_has_drive(const char *name);

#endif
