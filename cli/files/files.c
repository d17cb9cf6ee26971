#include "cli/files/files.h"

#include "cli/support/system.h"
#include "cli/text/console.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct output_file {
    FILE *file;
    char *path;    /* as the user gave it */
    char *written; /* the file that was made, to remove on failure; NULL for a device */
    char *target;  /* what it will replace; NULL if it is written in place */
    bool live;
    int failure; /* an errno */
    output_file *next;
};

/* Those that have a file to remove. Nothing may call out_of_memory while it holds LOCK_OUTPUTS. */
static output_file *unfinished;

static iron_result file_error(iron_error *error, const char *verb, const char *path, int cause)
{
    if (cause == ENOMEM) {
        out_of_memory();
    }
    return error_set(error, IRON_ERROR_IO, "cannot %s %s: %s", verb, path, strerror(cause));
}

iron_result file_read(const char *path, size_t most, text_buffer *text, iron_error *error)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : system_open(path, OPEN_READ);
    if (!file) {
        return file_error(error, "read", path, errno);
    }
    iron_result result = IRON_OK;
    char block[16384];
    size_t size = sizeof block;
    while (result == IRON_OK && size == sizeof block) {
        size = fread(block, 1, sizeof block, file);
        if (ferror(file)) {
            result = file_error(error, "read", path, errno);
        } else if (size > most - text->size) {
            result = error_set(error, IRON_ERROR_LIMIT, "%s: larger than the limit of %llu MiB", path,
                               (unsigned long long)(most >> 20));
        } else {
            text_add_bytes(text, block, size);
        }
    }
    if (file != stdin) {
        (void)fclose(file);
    }
    return result;
}

iron_result file_write(const char *path, const void *bytes, size_t size, iron_error *error)
{
    output_file *output = NULL;
    if (output_open(path, &output, error) != IRON_OK) {
        return error->result;
    }
    (void)output_write(output, bytes, size, error);
    return output_commit(output, error);
}

int text_deliver(text_buffer *text, const char *path)
{
    iron_error error;
    int status = STATUS_OK;
    if (!path) {
        print_text(text);
    } else if (file_write(path, text_string(text), text->size, &error) != IRON_OK) {
        status = fail_with(&error);
    }
    text_release(text);
    return status;
}

bool is_same_file(const char *first, const char *second)
{
    char *real_first = system_real_path(first);
    char *real_second = system_real_path(second);
    bool same = system_path_kind(first) == PATH_FILE && strcmp(real_first, real_second) == 0;
    free(real_first);
    free(real_second);
    return same;
}

iron_result folder_create(const char *path, iron_error *error)
{
    char *prefix = string_copy(path);
    for (char *at = prefix; *at; at++) {
        if (at > prefix && *at == '/') {
            *at = '\0';
            (void)system_make_folder(prefix);
            *at = '/';
        }
    }
    free(prefix);
    if (system_make_folder(path)) {
        return IRON_OK;
    }
    int cause = errno;
    return system_path_kind(path) == PATH_FOLDER ? IRON_OK : file_error(error, "make the folder", path, cause);
}

static void create_written(output_file *output)
{
    system_hold(LOCK_OUTPUTS, true);
    output->file = system_open(output->written, OPEN_NEW);
    int cause = errno;
    if (output->file) {
        output->next = unfinished;
        unfinished = output;
    }
    system_hold(LOCK_OUTPUTS, false);
    errno = cause;
}

/* Puts the closed file in its place, or removes it. Its name is then free for another, so it leaves the list at once.
 */
static bool settle_written(output_file *output, bool keep)
{
    system_hold(LOCK_OUTPUTS, true);
    bool kept = keep && (!output->target || system_replace(output->written, output->target));
    int cause = errno;
    for (output_file **link = &unfinished; *link; link = &(*link)->next) {
        if (*link == output) {
            *link = output->next;
            if (!kept) {
                system_remove(output->written);
            }
            break;
        }
    }
    system_hold(LOCK_OUTPUTS, false);
    errno = cause;
    return kept;
}

void outputs_abandon(void)
{
    system_hold(LOCK_OUTPUTS, true);
    for (const output_file *output = unfinished; output; output = output->next) {
        system_remove(output->written);
    }
}

static void output_release(output_file *output)
{
    free(output->path);
    free(output->written);
    free(output->target);
    free(output);
}

/* Beside the file that a link leads to, so that the link stays and the rename crosses no file system. */
static void open_temporary(output_file *output)
{
    output->target = system_real_path(output->path);
    const char *slash = strrchr(output->target, '/');
    int folder_length = slash ? (int)(slash - output->target) + 1 : 0;
    for (unsigned attempt = 0; !output->file && attempt < 10000; attempt++) {
        free(output->written);
        output->written = string_format("%.*sironstep-%u.partial", folder_length, output->target, attempt);
        create_written(output);
        if (!output->file && errno != EEXIST) {
            return;
        }
    }
}

static iron_result open_output(const char *path, bool live, output_file **opened, iron_error *error)
{
    output_file *output = allocate(1, sizeof *output);
    output->path = string_copy(path);
    output->live = live;
    path_kind kind = system_path_kind(path);
    if (kind == PATH_FOLDER) {
        errno = EISDIR;
    } else if (kind == PATH_DEVICE) {
        output->file = system_open(path, OPEN_WRITE);
    } else if (kind == PATH_MISSING && live && !system_is_link(path)) {
        output->written = string_copy(path);
        create_written(output);
    } else {
        open_temporary(output);
    }
    if (!output->file) {
        (void)file_error(error, "write", path, errno);
        output_release(output);
        *opened = NULL;
        return IRON_ERROR_IO;
    }
    *opened = output;
    return IRON_OK;
}

iron_result output_open(const char *path, output_file **output, iron_error *error)
{
    return open_output(path, false, output, error);
}

iron_result output_open_live(const char *path, output_file **output, iron_error *error)
{
    return open_output(path, true, output, error);
}

static void remember(output_file *output, bool succeeded)
{
    if (!succeeded && output->failure == 0) {
        output->failure = errno ? errno : EIO;
    }
}

iron_result output_write(void *output, const void *bytes, size_t size, iron_error *error)
{
    output_file *self = output;
    if (self->failure == 0 && size > 0) {
        remember(self, fwrite(bytes, 1, size, self->file) == size && (!self->live || fflush(self->file) == 0));
    }
    if (self->failure != 0 && error) {
        (void)file_error(error, "write", self->path, self->failure);
    }
    return self->failure == 0 ? IRON_OK : IRON_ERROR_IO;
}

iron_result output_commit(output_file *output, iron_error *error)
{
    remember(output, fflush(output->file) == 0 && (!output->target || system_sync(output->file)));
    remember(output, fclose(output->file) == 0);
    remember(output, settle_written(output, output->failure == 0));
    iron_result result = output->failure == 0 ? IRON_OK : file_error(error, "write", output->path, output->failure);
    output_release(output);
    return result;
}

void output_discard(output_file *output)
{
    if (output) {
        (void)fclose(output->file);
        (void)settle_written(output, false);
        output_release(output);
    }
}
