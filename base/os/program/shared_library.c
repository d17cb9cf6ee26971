#include "base/os/program/shared_library.h"

#ifndef IRON_NO_PLUGINS

#include "base/error.h"
#include "base/os/wide_path.h"

#include <stdio.h>
#include <string.h>

#ifdef _WIN32

static void *library_load(const char *path, iron_error *error)
{
    wchar_t wide[OS_PATH_SIZE];
    wchar_t whole[OS_PATH_SIZE];
    HMODULE library = os_path_widen(path, wide) && _wfullpath(whole, wide, OS_PATH_SIZE) ? LoadLibraryW(whole) : NULL;
    if (!library) {
        (void)error_set(error, IRON_ERROR_UNSUPPORTED, "Windows error %lu", GetLastError());
    }
    return library;
}

static os_function *library_find(void *library, const char *name)
{
    return (os_function *)GetProcAddress(library, name);
}

#else

#include <dlfcn.h>

static void *library_load(const char *path, iron_error *error)
{
    /* Without a slash, dlopen would search the system's folders instead of this one. */
    char exact[OS_PATH_SIZE + 2];
    (void)snprintf(exact, sizeof exact, "%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = dlopen(exact, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        (void)error_set(error, IRON_ERROR_UNSUPPORTED, "%s", dlerror());
    }
    return library;
}

static os_function *library_find(void *library, const char *name)
{
    void *symbol = dlsym(library, name);
    os_function *function = NULL;
    memcpy((void *)&function, (const void *)&symbol, sizeof function);
    return function;
}

#endif

os_function *os_library_function(const char *path, const char *name, iron_error *error)
{
    void *library = library_load(path, error);
    os_function *function = library ? library_find(library, name) : NULL;
    if (library && !function) {
        (void)error_set(error, IRON_ERROR_UNSUPPORTED, "it does not export the function %s", name);
    }
    return function;
}

#endif
