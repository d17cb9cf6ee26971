/* Making and listing folders. */
#ifndef BASE_OS_PROGRAM_FOLDER_H
#define BASE_OS_PROGRAM_FOLDER_H

#include "base/private_names.h"

#include <stdbool.h>

/* Its parent must exist, and it must not. */
bool os_folder_make(const char *path);

/* Visits the name of each entry but . and .., in no order. */
bool os_folder_list(const char *folder, void (*visit)(void *user, const char *name), void *user);

#endif
