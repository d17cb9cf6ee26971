#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif

#include "replay/disk.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_TRANSFER = 1 << 30, PARTIAL_NAMES = 1000, SUFFIX_ROOM = 16 };

typedef enum path_kind { PATH_ABSENT, PATH_FILE, PATH_FOLDER, PATH_DEVICE } path_kind;

/* Each system_ function fails as its POSIX counterpart does, with -1 and errno. */
#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

static bool widen(const char *path, wchar_t wide[DISK_PATH_SIZE])
{
    errno = EILSEQ;
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, DISK_PATH_SIZE) > 0;
}

static path_kind system_kind(const char *path)
{
    wchar_t wide[DISK_PATH_SIZE];
    struct _stat64 status;
    if (!widen(path, wide) || _wstat64(wide, &status) != 0) {
        return PATH_ABSENT;
    }
    return S_ISDIR(status.st_mode) ? PATH_FOLDER : S_ISREG(status.st_mode) ? PATH_FILE : PATH_DEVICE;
}

static int system_open_to_read(const char *path)
{
    wchar_t wide[DISK_PATH_SIZE];
    if (!widen(path, wide)) {
        return -1;
    }
    /* Unlike _wopen, this lets the file be replaced while it is open. */
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE handle = CreateFileW(wide, GENERIC_READ, sharing, NULL, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        DWORD code = GetLastError();
        errno = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
        return -1;
    }
    int file = _open_osfhandle((intptr_t)handle, _O_RDONLY);
    if (file < 0) {
        CloseHandle(handle);
    }
    return file;
}

static int system_open_to_write(const char *path, int flags)
{
    wchar_t wide[DISK_PATH_SIZE];
    return widen(path, wide) ? _wopen(wide, flags | _O_WRONLY | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE) : -1;
}

static int system_replace(const char *from, const char *to)
{
    wchar_t wide_from[DISK_PATH_SIZE];
    wchar_t wide_to[DISK_PATH_SIZE];
    if (!widen(from, wide_from) || !widen(to, wide_to)) {
        return -1;
    }
    /* Only the second works while someone has the old file open. */
    if (MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
        ReplaceFileW(wide_to, wide_from, NULL, 0, NULL, NULL)) {
        return 0;
    }
    errno = EACCES;
    return -1;
}

static int system_remove(const char *path)
{
    wchar_t wide[DISK_PATH_SIZE];
    return widen(path, wide) ? _wunlink(wide) : -1;
}

#define system_sync _commit
#define TRANSFER_SIZE unsigned

#else

static path_kind system_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return PATH_ABSENT;
    }
    return S_ISDIR(status.st_mode) ? PATH_FOLDER : S_ISREG(status.st_mode) ? PATH_FILE : PATH_DEVICE;
}

static int system_open_to_read(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC);
}

static int system_open_to_write(const char *path, int flags)
{
    return open(path, flags | O_WRONLY | O_CLOEXEC, 0666);
}

#define system_replace rename
#define system_remove unlink
#define system_sync fsync
#define TRANSFER_SIZE size_t

#endif

#if defined(_WIN32) || defined(__wasi__)

static bool follow_links(disk_output *output)
{
    (void)output;
    return true;
}

static void copy_permissions(const disk_output *output)
{
    (void)output;
}

#else

/* Renaming onto a symbolic link would replace the link, and leave the file that it names. */
static bool follow_links(disk_output *output)
{
    char *resolved = realpath(output->target, NULL);
    if (!resolved) {
        return errno != ENOMEM;
    }
    if (strlen(resolved) < DISK_PATH_SIZE - SUFFIX_ROOM) {
        memcpy(output->target, resolved, strlen(resolved) + 1);
    }
    free(resolved);
    return true;
}

static void copy_permissions(const disk_output *output)
{
    struct stat status;
    if (stat(output->target, &status) == 0) {
        (void)fchmod(output->file, status.st_mode & 0777);
    }
}

#endif

static const char *reason(int code)
{
    switch (code) {
    case EISDIR:
        return "it is a folder, not a file";
    case ESPIPE:
        return "it is a pipe, and a replay is read more than once";
    case EILSEQ:
        return "the path is not UTF-8, or is too long";
    default:
        return strerror(code);
    }
}

static iron_result failure(int code, iron_error *error)
{
    return error_set(error, IRON_ERROR_IO, "%s", reason(code));
}

static iron_result output_failure(const char *path, int code, iron_error *error)
{
    return error_set(error, IRON_ERROR_IO, "cannot write %s: %s", path, reason(code));
}

static TRANSFER_SIZE transfer_size(size_t size)
{
    return (TRANSFER_SIZE)(size < LARGEST_TRANSFER ? size : LARGEST_TRANSFER);
}

iron_result disk_open(const char *path, int *file, iron_error *error)
{
    *file = DISK_CLOSED;
    if (system_kind(path) == PATH_FOLDER) {
        return failure(EISDIR, error);
    }
    *file = system_open_to_read(path);
    return *file < 0 ? failure(errno, error) : IRON_OK;
}

iron_result disk_seek(int file, uint64_t offset, iron_error *error)
{
    /* The parentheses avoid a macro of WASI that is not standard C. */
    return (lseek)(file, (off_t)offset, SEEK_SET) < 0 ? failure(errno, error) : IRON_OK;
}

iron_result disk_read(int file, void *bytes, size_t size, size_t *got, iron_error *error)
{
    for (*got = 0; *got < size;) {
        ssize_t count = read(file, (char *)bytes + *got, transfer_size(size - *got));
        if (count > 0) {
            *got += (size_t)count;
        } else if (count == 0) {
            break;
        } else if (errno != EINTR) {
            return failure(errno, error);
        }
    }
    return IRON_OK;
}

void disk_close(int file)
{
    if (file != DISK_CLOSED) {
        (void)close(file);
    }
}

/* Another recorder, alive or killed, may own PATH.partial. */
static int open_replacement(disk_output *output)
{
    /* Renaming would get round a file's being read-only. */
    int file = system_open_to_write(output->target, 0);
    if (file < 0) {
        return file;
    }
    disk_close(file);
    if (!follow_links(output)) {
        return -1;
    }
    size_t length = strlen(output->target);
    memcpy(output->written, output->target, length);
    for (int attempt = 0; attempt < PARTIAL_NAMES; attempt++) {
        (void)snprintf(output->written + length, SUFFIX_ROOM, ".partial%.0d", attempt);
        file = system_open_to_write(output->written, O_CREAT | O_EXCL);
        if (file >= 0 || errno != EEXIST) {
            break;
        }
    }
    return file;
}

iron_result disk_output_open(disk_output *output, const char *path, iron_error *error)
{
    output->file = DISK_CLOSED;
    output->created = output->replacing = false;
    if (strlen(path) >= DISK_PATH_SIZE - SUFFIX_ROOM) {
        return output_failure("the file", ENAMETOOLONG, error);
    }
    memcpy(output->target, path, strlen(path) + 1);
    memcpy(output->written, path, strlen(path) + 1);
    path_kind kind = system_kind(path);
    if (kind == PATH_FOLDER) {
        return output_failure(path, EISDIR, error);
    }
    int file = kind == PATH_FILE ? open_replacement(output)
                                 : system_open_to_write(path, kind == PATH_ABSENT ? O_CREAT | O_EXCL : 0);
    if (file < 0) {
        return output_failure(output->written, errno, error);
    }
    output->file = file;
    output->created = kind != PATH_DEVICE;
    output->replacing = kind == PATH_FILE;
    if (output->replacing) {
        copy_permissions(output);
    }
    return IRON_OK;
}

iron_result disk_output_write(void *output, const void *bytes, size_t size, iron_error *error)
{
    const disk_output *self = output;
    for (size_t done = 0; done < size;) {
        ssize_t count = write(self->file, (const char *)bytes + done, transfer_size(size - done));
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            return output_failure(self->target, count == 0 ? ENOSPC : errno, error);
        }
    }
    return IRON_OK;
}

iron_result disk_output_commit(disk_output *output, iron_error *error)
{
    /* Without the sync, a power cut after the rename could leave neither file's contents. */
    if (output->replacing && system_sync(output->file) != 0) {
        return output_failure(output->target, errno, error);
    }
    int closed = close(output->file);
    output->file = DISK_CLOSED;
    if (closed != 0 || (output->replacing && system_replace(output->written, output->target) != 0)) {
        return output_failure(output->target, errno, error);
    }
    output->created = false;
    return IRON_OK;
}

void disk_output_abandon(disk_output *output, bool keep_new)
{
    disk_close(output->file);
    if (output->created && (output->replacing || !keep_new)) {
        (void)system_remove(output->written);
    }
    output->file = DISK_CLOSED;
    output->created = false;
}
