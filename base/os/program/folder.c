#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif

#include "base/os/program/folder.h"

#include "base/os/wide_path.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool is_entry(const char *name)
{
    return strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
}

#ifdef _WIN32

bool os_folder_make(const char *path)
{
    wchar_t wide[OS_PATH_SIZE];
    return os_path_widen(path, wide) && (CreateDirectoryW(wide, NULL) || os_windows_failed());
}

bool os_folder_list(const char *folder, void (*visit)(void *user, const char *name), void *user)
{
    char text[OS_PATH_SIZE + 1]; /* so that a pattern that was cut short cannot be widened */
    wchar_t pattern[OS_PATH_SIZE];
    WIN32_FIND_DATAW entry;
    (void)snprintf(text, sizeof text, "%s%s*", folder, folder[os_path_name_start(folder)] ? "/" : "");
    if (!os_path_widen(text, pattern)) {
        return false;
    }
    HANDLE listing = FindFirstFileW(pattern, &entry);
    if (listing == INVALID_HANDLE_VALUE) {
        return os_windows_failed();
    }
    do {
        if (os_path_narrow(entry.cFileName, text) && is_entry(text)) {
            visit(user, text);
        }
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return true;
}

#else

#include <dirent.h>
#include <sys/stat.h>

bool os_folder_make(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool os_folder_list(const char *folder, void (*visit)(void *user, const char *name), void *user)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return false;
    }
    errno = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (is_entry(entry->d_name)) {
            visit(user, entry->d_name);
        }
        errno = 0;
    }
    int cause = errno;
    (void)closedir(listing);
    errno = cause;
    return cause == 0;
}

#endif
