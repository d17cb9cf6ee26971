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
    bool is_valid = os_path_widen(path, wide) && _wfullpath(whole, wide, OS_PATH_SIZE);
    /* The flag finds the DLLs that it needs beside it. */
    HMODULE library = is_valid ? LoadLibraryExW(whole, NULL, LOAD_WITH_ALTERED_SEARCH_PATH) : NULL;
    if (!library) {
        char reason[256];
        DWORD code = GetLastError();
        os_windows_reason(code, reason, sizeof reason);
        (void)error_set(error, IRON_ERROR_UNSUPPORTED, "%s",
                        code == ERROR_MOD_NOT_FOUND
                            ? "a DLL that it needs is missing, or the command is not named ironstep.exe"
                            : reason);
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
