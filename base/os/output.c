#include "base/os/output.h"

#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { PARTIAL_NAMES = 10000, SUFFIX_ROOM = 16, LONGEST_FILE_NAME = 255 };

static iron_result cannot_write(const char *path, int code, iron_error *error)
{
    return error_set(error, IRON_ERROR_IO, "cannot write %s: %s", path, os_reason(code));
}

/* Another writer, alive or killed, may own PATH.partial, so PATH.partial1 and so on are tried next. */
static int create_partial(os_output *output, os_open_mode mode)
{
    size_t length = strlen(output->target);
    size_t longest = os_path_name_start(output->target) + LONGEST_FILE_NAME - SUFFIX_ROOM;
    length = length < longest ? length : longest;
    while ((output->target[length] & 0xc0) == 0x80 && length > longest - 4) { /* no character is cut in two */
        length--;
    }
    if (length >= OS_PATH_SIZE - SUFFIX_ROOM) {
        errno = ENAMETOOLONG;
        return OS_NO_FILE;
    }
    memcpy(output->written, output->target, length);
    int file = OS_NO_FILE;
    errno = EEXIST;
    for (int attempt = 0; attempt < PARTIAL_NAMES && file == OS_NO_FILE && errno == EEXIST; attempt++) {
        (void)snprintf(output->written + length, SUFFIX_ROOM, ".partial%.0d", attempt);
        file = os_open(output->written, mode);
    }
    return file;
}

static bool may_write(const char *path)
{
    int file = os_open(path, OS_OPEN_WRITE);
    return file != OS_NO_FILE && os_close(file);
}

/* If the file is missing, errno says why. */
static int create_written(os_output *output, os_kind kind, unsigned flags)
{
    os_open_mode mode = flags & OS_OUTPUT_SECRET ? OS_OPEN_NEW_SECRET : OS_OPEN_NEW;
    if (kind == OS_MISSING && (errno != ENOENT || output->target[0] == '\0')) {
        return OS_NO_FILE;
    }
    if (kind == OS_MISSING && (flags & OS_OUTPUT_LIVE)) {
        memcpy(output->written, output->target, strlen(output->target) + 1);
        return os_open(output->written, mode);
    }
    output->replacing = true;
    int file = kind == OS_MISSING || may_write(output->target) ? create_partial(output, mode) : OS_NO_FILE;
    if (file != OS_NO_FILE && kind == OS_FILE && !(flags & OS_OUTPUT_SECRET)) {
        os_copy_permissions(output->target, file);
    }
    return file;
}

static bool start_at(os_output *output, const char *path)
{
    output->file = OS_NO_FILE;
    output->created = output->replacing = false;
    errno = ENAMETOOLONG;
    return (size_t)snprintf(output->path, sizeof output->path, "%s", path) < sizeof output->path;
}

iron_result os_output_attach(os_output *output, const char *path, int descriptor, iron_error *error)
{
    if (start_at(output, path)) {
        output->file = os_duplicate(descriptor);
    }
    return output->file == OS_NO_FILE ? cannot_write(path, errno, error) : IRON_OK;
}

iron_result os_output_open(os_output *output, const char *path, unsigned flags, iron_error *error)
{
    int descriptor = OS_NO_FILE;
    if (!start_at(output, path)) {
        return cannot_write("the file", ENAMETOOLONG, error);
    }
    if (!os_path_follow(path, output->target, &descriptor)) {
        return cannot_write(path, errno, error);
    }
    if (descriptor != OS_NO_FILE) {
        return os_output_attach(output, path, descriptor, error);
    }
    os_kind kind = os_path_kind(path);
    if (kind == OS_FOLDER) {
        errno = EISDIR;
    } else if (kind == OS_DEVICE) {
        output->file = os_open(path, OS_OPEN_WRITE);
    } else {
        output->file = create_written(output, kind, flags);
        output->created = output->file != OS_NO_FILE;
    }
    return output->file == OS_NO_FILE ? cannot_write(path, errno, error) : IRON_OK;
}

iron_result os_output_write(void *output, const void *bytes, size_t size, iron_error *error)
{
    const os_output *self = output;
    return os_write(self->file, bytes, size) ? IRON_OK : cannot_write(self->path, errno, error);
}

iron_result os_output_close(os_output *output, iron_error *error)
{
    /* Without the sync, a power cut after the rename could leave neither file's contents. */
    if (output->replacing && output->file != OS_NO_FILE && !os_sync(output->file)) {
        return cannot_write(output->path, errno, error);
    }
    bool closed = os_close(output->file);
    output->file = OS_NO_FILE;
    return closed ? IRON_OK : cannot_write(output->path, errno, error);
}

iron_result os_output_commit(os_output *output, iron_error *error)
{
    iron_result result = os_output_close(output, error);
    if (result == IRON_OK && output->replacing && !os_rename(output->written, output->target)) {
        return cannot_write(output->path, errno, error);
    }
    output->created = output->created && result != IRON_OK;
    return result;
}

void os_output_abandon(os_output *output, bool keep_live)
{
    (void)os_close(output->file);
    if (output->created && (output->replacing || !keep_live)) {
        os_remove(output->written);
    }
    output->file = OS_NO_FILE;
    output->created = false;
}
