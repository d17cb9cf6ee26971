#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif

#include "base/os/path.h"

#include "base/encoding.h"
#include "base/os/wide_path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

static bool copy_path(char *to, size_t room, const char *from)
{
    if (strlen(from) >= room) {
        errno = ENAMETOOLONG;
        return false;
    }
    memmove(to, from, strlen(from) + 1);
    return true;
}

/* `path` is shorter than OS_PATH_SIZE. */
static bool folder_identity(const char *path, os_identity *identity)
{
    char folder[OS_PATH_SIZE];
    size_t length = os_path_name_start(path);
    memcpy(folder, path, length);
    folder[length] = '\0';
    return os_path_identity(length > 0 ? folder : ".", identity);
}

#ifdef _WIN32

bool os_path_widen(const char *path, wchar_t wide[OS_PATH_SIZE])
{
    errno = EILSEQ;
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, OS_PATH_SIZE) > 0;
}

bool os_path_narrow(const wchar_t *wide, char path[OS_PATH_SIZE])
{
    errno = EILSEQ;
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, OS_PATH_SIZE, NULL, NULL) > 0;
}

bool os_windows_failed(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        errno = ENOENT;
        break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_INVALID_NAME:
        errno = EINVAL;
        break;
    default:
        errno = EACCES;
    }
    return false;
}

void os_windows_reason(DWORD code, char *text, size_t capacity)
{
    wchar_t wide[OS_PATH_SIZE];
    char whole[OS_PATH_SIZE];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, code, 0, wide,
                                  OS_PATH_SIZE, NULL);
    while (length > 0 && wcschr(L". \r\n", wide[length - 1])) {
        wide[--length] = L'\0';
    }
    if (length > 0 && os_path_narrow(wide, whole) && strlen(whole) < capacity) {
        memcpy(text, whole, strlen(whole) + 1);
    } else {
        (void)snprintf(text, capacity, "Windows error %lu", code);
    }
}

static bool has_attribute(const char *path, DWORD attribute)
{
    wchar_t wide[OS_PATH_SIZE];
    DWORD attributes = os_path_widen(path, wide) ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute);
}

/* A handle that can only be asked about, and so gets in nobody's way. */
static HANDLE open_to_ask(const char *path)
{
    wchar_t wide[OS_PATH_SIZE];
    if (!os_path_widen(path, wide)) {
        return INVALID_HANDLE_VALUE;
    }
    HANDLE handle = CreateFileW(wide, FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        (void)os_windows_failed();
    }
    return handle;
}

/* The whole path of a device, such as NUL or CON, starts with \\.\ however it was spelt. */
static bool names_device(const char *path)
{
    wchar_t wide[OS_PATH_SIZE];
    wchar_t whole[OS_PATH_SIZE];
    return os_path_widen(path, wide) && _wfullpath(whole, wide, OS_PATH_SIZE) && wcsncmp(whole, L"\\\\.\\", 4) == 0 &&
           !wcschr(whole, L':');
}

os_kind os_path_kind(const char *path)
{
    if (names_device(path)) {
        return OS_DEVICE;
    }
    HANDLE handle = open_to_ask(path);
    if (handle == INVALID_HANDLE_VALUE) {
        return OS_MISSING;
    }
    bool on_disk = GetFileType(handle) == FILE_TYPE_DISK;
    CloseHandle(handle);
    return !on_disk ? OS_DEVICE : has_attribute(path, FILE_ATTRIBUTE_DIRECTORY) ? OS_FOLDER : OS_FILE;
}

bool os_path_is_link(const char *path)
{
    return has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT);
}

bool os_path_is_read_only(const char *path)
{
    return has_attribute(path, FILE_ATTRIBUTE_READONLY);
}

bool os_handle_identity(HANDLE handle, os_identity *identity)
{
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &about)) {
        return false;
    }
    *identity = (os_identity){about.dwVolumeSerialNumber, (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow};
    return true;
}

bool os_path_identity(const char *path, os_identity *identity)
{
    HANDLE handle = names_device(path) ? INVALID_HANDLE_VALUE : open_to_ask(path);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    bool found = os_handle_identity(handle, identity);
    CloseHandle(handle);
    return found;
}

/* Windows follows a link only by opening it. One that dangles is opened so that its file is made, and then removed. */
bool os_path_follow(const char *path, char target[OS_PATH_SIZE], int *descriptor)
{
    wchar_t wide[OS_PATH_SIZE];
    *descriptor = -1;
    if (!os_path_is_link(path) || !os_path_widen(path, wide)) {
        return copy_path(target, OS_PATH_SIZE, path);
    }
    HANDLE handle = CreateFileW(wide, FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                NULL, OPEN_ALWAYS, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return os_windows_failed();
    }
    bool made = GetLastError() != ERROR_ALREADY_EXISTS;
    DWORD length = GetFinalPathNameByHandleW(handle, wide, OS_PATH_SIZE, 0);
    CloseHandle(handle);
    if (length == 0 || length >= OS_PATH_SIZE || (made && !DeleteFileW(wide))) {
        return os_windows_failed();
    }
    return os_path_narrow(wide, target);
}

bool os_path_real(const char *path, char real[OS_PATH_SIZE])
{
    wchar_t wide[OS_PATH_SIZE];
    wchar_t whole[OS_PATH_SIZE];
    if (!os_path_widen(path, wide) || !_wfullpath(whole, wide, OS_PATH_SIZE) || !os_path_narrow(whole, real)) {
        return false;
    }
    os_path_use_slashes(real);
    return true;
}

#else

os_kind os_path_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return OS_MISSING;
    }
    return S_ISDIR(status.st_mode) ? OS_FOLDER : S_ISREG(status.st_mode) ? OS_FILE : OS_DEVICE;
}

bool os_path_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool os_path_is_read_only(const char *path)
{
#ifdef __wasi__
    (void)path; /* WASI has no permissions */
    return false;
#else
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & 0222) == 0;
#endif
}

bool os_path_identity(const char *path, os_identity *identity)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    *identity = (os_identity){(uint64_t)status.st_dev, (uint64_t)status.st_ino};
    return true;
}

/* The N of /dev/fd/N, by whatever way the path reaches that folder, or -1. */
static int descriptor_named(const char *path)
{
    enum { MOST_DIGITS = 9 };
    const char *name = path + os_path_name_start(path);
    size_t digits = strspn(name, "0123456789");
    os_identity folder;
    os_identity descriptors;
    bool named = digits > 0 && digits <= MOST_DIGITS && name[digits] == '\0' && folder_identity(path, &folder) &&
                 os_path_identity("/dev/fd", &descriptors) && os_identity_equal(folder, descriptors);
    return named ? (int)strtol(name, NULL, 10) : -1;
}

bool os_path_follow(const char *path, char target[OS_PATH_SIZE], int *descriptor)
{
    enum { MOST_LINKS = 40 };
    *descriptor = -1;
    if (!copy_path(target, OS_PATH_SIZE, path)) {
        return false;
    }
    for (int links = 0; links <= MOST_LINKS; links++) {
        *descriptor = descriptor_named(target);
        if (*descriptor >= 0 || !os_path_is_link(target)) {
            return true;
        }
        char next[OS_PATH_SIZE + 1];
        ssize_t length = readlink(target, next, OS_PATH_SIZE);
        if (length < 0) {
            return false;
        }
        next[length] = '\0';
        size_t kept = next[0] == '/' ? 0 : os_path_name_start(target);
        if (!copy_path(target + kept, OS_PATH_SIZE - kept, next)) {
            return false;
        }
    }
    errno = ELOOP;
    return false;
}

bool os_path_real(const char *path, char real[OS_PATH_SIZE])
{
#ifdef __wasi__
    return copy_path(real, OS_PATH_SIZE, path);
#else
    return realpath(path, real) != NULL;
#endif
}

#endif

char os_path_fold(char character)
{
#if defined(_WIN32) || defined(__APPLE__)
    return ascii_lower(character);
#else
    return character;
#endif
}

static bool same_name(const char *first, const char *second)
{
    while (*first && os_path_fold(*first) == os_path_fold(*second)) {
        first++;
        second++;
    }
    return *first == *second;
}

/* A file that is not there yet is known by its folder and its name. */
static bool same_place(const char *first, const char *second)
{
    char targets[2][OS_PATH_SIZE];
    os_identity folders[2];
    int descriptor = -1;
    return os_path_follow(first, targets[0], &descriptor) && os_path_follow(second, targets[1], &descriptor) &&
           same_name(targets[0] + os_path_name_start(targets[0]), targets[1] + os_path_name_start(targets[1])) &&
           folder_identity(targets[0], &folders[0]) && folder_identity(targets[1], &folders[1]) &&
           os_identity_equal(folders[0], folders[1]);
}

bool os_path_same_file(const char *first, const char *second)
{
    os_identity identities[2];
    os_kind kind = os_path_kind(first);
    if (kind == OS_MISSING) {
        return same_place(first, second);
    }
    return kind == OS_FILE && os_path_identity(first, &identities[0]) && os_path_identity(second, &identities[1]) &&
           os_identity_equal(identities[0], identities[1]);
}

size_t os_path_name_start(const char *path)
{
    size_t start = 0;
    for (size_t i = 0; path[i]; i++) {
        if (path[i] == '/' || (OS_IS_WINDOWS && (path[i] == '\\' || (i == 1 && path[i] == ':')))) {
            start = i + 1;
        }
    }
    return start;
}

void os_path_use_slashes(char *path)
{
    for (; *path; path++) {
        if (OS_IS_WINDOWS && *path == '\\') {
            *path = '/';
        }
    }
}

bool os_path_has_drive(const char *name)
{
    return OS_IS_WINDOWS ? strchr(name, ':') != NULL : name[0] != '\0' && name[1] == ':';
}
