#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif

#include "base/os/file.h"

#include "base/os/wide_path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32

#include <io.h>

/* Unlike _wopen, CreateFileW can let a file be replaced or removed while it is open. */
static int open_descriptor(const char *path, os_open_mode mode)
{
    static const struct {
        DWORD access, disposition;
    } ways[] = {[OS_OPEN_READ] = {GENERIC_READ, OPEN_EXISTING},
                [OS_OPEN_WRITE] = {GENERIC_WRITE, OPEN_EXISTING},
                [OS_OPEN_NEW] = {GENERIC_WRITE, CREATE_NEW},
                [OS_OPEN_NEW_SECRET] = {GENERIC_WRITE, CREATE_NEW},
                [OS_OPEN_SECRET] = {GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS}};
    wchar_t wide[OS_PATH_SIZE];
    if (!os_path_widen(path, wide)) {
        return OS_NO_FILE;
    }
    HANDLE handle = CreateFileW(wide, ways[mode].access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                ways[mode].disposition, FILE_ATTRIBUTE_NORMAL, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        (void)os_windows_failed();
        errno = errno == EINVAL && mode == OS_OPEN_READ ? ENOENT : errno; /* such as a wildcard that matched nothing */
        return OS_NO_FILE;
    }
    int file = _open_osfhandle((intptr_t)handle, _O_NOINHERIT);
    if (file < 0) {
        CloseHandle(handle);
    }
    return file;
}

int os_duplicate(int file)
{
    return _dup(file);
}

static int64_t move_to(int file, uint64_t offset, int from)
{
    return _lseeki64(file, (int64_t)offset, from);
}

bool os_sync(int file)
{
    return _commit(file) == 0;
}

bool os_file_identity(int file, os_identity *identity)
{
    return os_handle_identity((HANDLE)_get_osfhandle(file), identity);
}

bool os_rename(const char *from, const char *to)
{
    wchar_t wide_from[OS_PATH_SIZE];
    wchar_t wide_to[OS_PATH_SIZE];
    /* Only the second way works while someone has the old file open. */
    return os_path_widen(from, wide_from) && os_path_widen(to, wide_to) &&
           (MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
            ReplaceFileW(wide_to, wide_from, NULL, 0, NULL, NULL) || os_windows_failed());
}

void os_remove(const char *path)
{
    wchar_t wide[OS_PATH_SIZE];
    if (os_path_widen(path, wide)) {
        (void)DeleteFileW(wide);
    }
}

typedef unsigned transfer_count;

#else

#include <unistd.h>

static int open_descriptor(const char *path, os_open_mode mode)
{
    static const int flags[] = {[OS_OPEN_READ] = O_RDONLY,
                                [OS_OPEN_WRITE] = O_WRONLY,
                                [OS_OPEN_NEW] = O_WRONLY | O_CREAT | O_EXCL,
                                [OS_OPEN_NEW_SECRET] = O_WRONLY | O_CREAT | O_EXCL,
                                [OS_OPEN_SECRET] = O_RDWR | O_CREAT | O_NONBLOCK};
    return open(path, flags[mode] | O_CLOEXEC, mode == OS_OPEN_NEW ? 0666 : 0600);
}

int os_duplicate(int file)
{
#ifdef __wasi__
    (void)file;
    errno = ENOTSUP;
    return OS_NO_FILE;
#else
    return fcntl(file, F_DUPFD_CLOEXEC, 0);
#endif
}

static int64_t move_to(int file, uint64_t offset, int from)
{
    /* The parentheses avoid a macro of WASI that is not standard C. */
    return (lseek)(file, (off_t)offset, from);
}

bool os_sync(int file)
{
    /* Some file systems cannot sync, which is no fault of the file. */
    return fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool os_file_identity(int file, os_identity *identity)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        return false;
    }
    *identity = (os_identity){(uint64_t)status.st_dev, (uint64_t)status.st_ino};
    return true;
}

bool os_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void os_remove(const char *path)
{
    (void)unlink(path);
}

typedef size_t transfer_count;

#endif

void os_copy_permissions(const char *from, int file)
{
#if defined(_WIN32) || defined(__wasi__)
    (void)from, (void)file;
#else
    struct stat status;
    if (stat(from, &status) == 0) {
        (void)fchmod(file, status.st_mode & 0777);
    }
#endif
}

int os_open(const char *path, os_open_mode mode)
{
    if (mode == OS_OPEN_READ && os_path_kind(path) == OS_FOLDER) {
        errno = EISDIR;
        return OS_NO_FILE;
    }
    int file = open_descriptor(path, mode);
    if (file >= 0 || mode != OS_OPEN_SECRET || errno != EACCES) {
        return file;
    }
    file = open_descriptor(path, OS_OPEN_READ);
    errno = EACCES;
    return file;
}

bool os_close(int file)
{
    return file == OS_NO_FILE || close(file) == 0;
}

bool os_seek(int file, uint64_t offset)
{
    return move_to(file, offset, SEEK_SET) >= 0;
}

bool os_size(int file, uint64_t *size)
{
    int64_t end = move_to(file, 0, SEEK_END);
    *size = (uint64_t)end;
    return end >= 0;
}

static transfer_count at_once(size_t size)
{
    enum { LARGEST_TRANSFER = 1 << 30 };
    return (transfer_count)(size < LARGEST_TRANSFER ? size : LARGEST_TRANSFER);
}

bool os_read(int file, void *bytes, size_t size, size_t *got)
{
    for (*got = 0; *got < size;) {
        intptr_t count = read(file, (char *)bytes + *got, at_once(size - *got));
        if (count > 0) {
            *got += (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            return count == 0;
        }
    }
    return true;
}

bool os_read_all(int file, size_t most, byte_buffer *bytes, const iron_allocator *allocator)
{
    enum { READ_SIZE = 32 << 10 };
    for (size_t got = READ_SIZE; got == READ_SIZE;) {
        if (!buffer_reserve(bytes, allocator, bytes->size + READ_SIZE)) {
            errno = ENOMEM;
            return false;
        }
        if (!os_read(file, bytes->bytes + bytes->size, READ_SIZE, &got)) {
            return false;
        }
        bytes->size += got;
        if (bytes->size > most) {
            errno = EFBIG;
            return false;
        }
    }
    return true;
}

bool os_write(int file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        intptr_t count = write(file, (const char *)bytes + done, at_once(size - done));
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            errno = count == 0 ? ENOSPC : errno;
            return false;
        }
    }
    return true;
}

const char *os_reason(int code)
{
    switch (code) {
    case EISDIR:
        return "it is a folder, not a file";
    case EILSEQ:
        return "the path is not UTF-8, or is too long";
    default:
        return strerror(code);
    }
}
