#include "cli/support/system.h"

#ifdef _WIN32

#include <windows.h>

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static wchar_t *widen(const char *text)
{
    int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = allocate((size_t)length + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

static char *narrow(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = allocate((size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

void system_prepare_streams(void)
{
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
}

bool system_stderr_is_terminal(void)
{
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

char **system_arguments(char **words)
{
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    if (!wide) {
        return words;
    }
    char **converted = allocate((size_t)count + 1, sizeof *converted);
    for (int i = 0; i < count; i++) {
        converted[i] = narrow(wide[i]);
    }
    LocalFree(wide);
    return converted;
}

static DWORD attributes_of(const char *path)
{
    wchar_t *wide = widen(path);
    DWORD attributes = GetFileAttributesW(wide);
    free(wide);
    return attributes;
}

path_kind system_path_kind(const char *path)
{
    if (string_matches(path, "nul") || strncmp(path, "\\\\.\\", 4) == 0) {
        return PATH_DEVICE;
    }
    DWORD attributes = attributes_of(path);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        errno = ENOENT;
        return PATH_MISSING;
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

bool system_is_link(const char *path)
{
    DWORD attributes = attributes_of(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT);
}

char *system_real_path(const char *path)
{
    wchar_t *wide = widen(path);
    wchar_t *full = _wfullpath(NULL, wide, 0);
    char *real = narrow(full ? full : wide);
    for (char *slash = strchr(real, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    free(full);
    free(wide);
    return real;
}

FILE *system_open(const char *path, open_mode mode)
{
    static const int flags[] = {_O_RDONLY, _O_WRONLY | _O_CREAT | _O_TRUNC, _O_WRONLY | _O_CREAT | _O_EXCL};
    wchar_t *wide = widen(path);
    int descriptor = _wopen(wide, flags[mode] | _O_BINARY, _S_IREAD | _S_IWRITE);
    free(wide);
    return descriptor < 0 ? NULL : _fdopen(descriptor, mode == OPEN_READ ? "rb" : "wb");
}

bool system_sync(FILE *file)
{
    return _commit(_fileno(file)) == 0;
}

bool system_replace(const char *from, const char *to)
{
    wchar_t *wide_from = widen(from);
    wchar_t *wide_to = widen(to);
    bool moved = MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
    free(wide_from);
    free(wide_to);
    errno = moved ? 0 : EACCES;
    return moved;
}

void system_remove(const char *path)
{
    wchar_t *wide = widen(path);
    (void)_wremove(wide);
    free(wide);
}

bool system_make_folder(const char *path)
{
    wchar_t *wide = widen(path);
    bool made = _wmkdir(wide) == 0;
    free(wide);
    return made;
}

bool system_list(const char *folder, void (*visit)(void *user, const char *name), void *user)
{
    char *pattern = string_format("%s/*", folder);
    wchar_t *wide = widen(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide, &entry);
    free(wide);
    free(pattern);
    if (listing == INVALID_HANDLE_VALUE) {
        errno = EACCES;
        return false;
    }
    do {
        char *name = narrow(entry.cFileName);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            visit(user, name);
        }
        free(name);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return true;
}

uint32_t system_processors(void)
{
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return info.dwNumberOfProcessors;
}

uint64_t system_clock_ns(void)
{
    LARGE_INTEGER now;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(now.QuadPart / rate.QuadPart * 1000000000 +
                      now.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart);
}

#ifndef IRON_NO_PLUGINS
system_function *system_library_function(const char *path, const char *name, text_buffer *reason)
{
    wchar_t *wide = widen(path);
    wchar_t *full = _wfullpath(NULL, wide, 0);
    HMODULE library = LoadLibraryW(full ? full : wide);
    if (!library) {
        text_format(reason, "Windows error %lu", GetLastError());
    }
    free(full);
    free(wide);
    return library ? (system_function *)GetProcAddress(library, name) : NULL;
}
#endif

#endif
