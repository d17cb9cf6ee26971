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

enum { PATH_SIZE = 4096 };

/* A path that does not fit becomes empty, which names no file. */
static const wchar_t *widen(const char *path, wchar_t wide[PATH_SIZE])
{
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, PATH_SIZE) > 0 ? wide : L"";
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
    wchar_t wide[PATH_SIZE];
    return GetFileAttributesW(widen(path, wide));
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
    wchar_t wide[PATH_SIZE];
    wchar_t full[PATH_SIZE];
    char *real = _wfullpath(full, widen(path, wide), PATH_SIZE) ? narrow(full) : string_copy(path);
    for (char *slash = strchr(real, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return real;
}

FILE *system_open(const char *path, open_mode mode)
{
    static const int flags[] = {_O_RDONLY, _O_WRONLY | _O_CREAT | _O_TRUNC, _O_WRONLY | _O_CREAT | _O_EXCL};
    wchar_t wide[PATH_SIZE];
    int descriptor = _wopen(widen(path, wide), flags[mode] | _O_BINARY, _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? NULL : _fdopen(descriptor, mode == OPEN_READ ? "rb" : "wb");
}

bool system_sync(FILE *file)
{
    return _commit(_fileno(file)) == 0;
}

bool system_replace(const char *from, const char *to)
{
    wchar_t wide_from[PATH_SIZE];
    wchar_t wide_to[PATH_SIZE];
    DWORD how = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    bool moved = MoveFileExW(widen(from, wide_from), widen(to, wide_to), how) != 0;
    errno = moved ? 0 : EACCES;
    return moved;
}

void system_remove(const char *path)
{
    wchar_t wide[PATH_SIZE];
    (void)_wremove(widen(path, wide));
}

bool system_make_folder(const char *path)
{
    wchar_t wide[PATH_SIZE];
    return _wmkdir(widen(path, wide)) == 0;
}

bool system_list(const char *folder, void (*visit)(void *user, const char *name), void *user)
{
    char *pattern = string_format("%s/*", folder);
    wchar_t wide[PATH_SIZE];
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(widen(pattern, wide), &entry);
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

uint64_t system_address_space(void)
{
    return SIZE_MAX;
}

void system_hold(system_lock lock, bool held)
{
    static SRWLOCK locks[LOCK_COUNT] = {SRWLOCK_INIT, SRWLOCK_INIT};
    if (held) {
        AcquireSRWLockExclusive(&locks[lock]);
    } else {
        ReleaseSRWLockExclusive(&locks[lock]);
    }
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
    wchar_t wide[PATH_SIZE];
    wchar_t full[PATH_SIZE];
    HMODULE library = _wfullpath(full, widen(path, wide), PATH_SIZE) ? LoadLibraryW(full) : NULL;
    if (!library) {
        text_format(reason, "Windows error %lu", GetLastError());
    }
    return library ? (system_function *)GetProcAddress(library, name) : NULL;
}
#endif

#endif
