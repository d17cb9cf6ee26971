/* Loading a shared library by its path. A build with IRON_NO_PLUGINS lacks this. */
#ifndef BASE_OS_PROGRAM_SHARED_LIBRARY_H
#define BASE_OS_PROGRAM_SHARED_LIBRARY_H

#include "base/private_names.h"

#include <ironstep/base.h>

typedef void os_function(void);

/* A function of the library, which stays loaded. If it is NULL, `error` says why. */
os_function *os_library_function(const char *path, const char *name, iron_error *error);

#endif
