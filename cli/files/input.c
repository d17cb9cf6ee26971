#include "cli/files/input.h"

#include "base/os/file.h"
#include "base/os/program/process.h"
#include "base/os/program/threads.h"

#include <errno.h>
#include <string.h>

typedef struct noted_file {
    os_identity identity;
    const char *name;
} noted_file;

/* Under OS_LOCK_INPUTS. They last as long as the process. */
static noted_file *noted;
static size_t noted_count, noted_capacity;

static void note_identity(os_identity identity, const char *name)
{
    os_lock_take(OS_LOCK_INPUTS);
    noted = grow(noted, &noted_capacity, noted_count, sizeof *noted);
    noted[noted_count++] = (noted_file){identity, string_copy(name)};
    os_lock_release(OS_LOCK_INPUTS);
}

void input_file_note(const char *path)
{
    os_identity identity;
    if (strcmp(path, "-") == 0 && os_file_identity(OS_STDIN, &identity)) {
        note_identity(identity, "stdin");
    }
    if (os_path_kind(path) == OS_FILE && os_path_identity(path, &identity)) {
        note_identity(identity, path);
    }
}

const char *input_file_at(const char *path)
{
    os_identity identity;
    const char *name = NULL;
    if (os_path_kind(path) != OS_FILE || !os_path_identity(path, &identity)) {
        return NULL;
    }
    os_lock_take(OS_LOCK_INPUTS);
    for (size_t i = 0; i < noted_count && !name; i++) {
        name = os_identity_equal(noted[i].identity, identity) ? noted[i].name : NULL;
    }
    os_lock_release(OS_LOCK_INPUTS);
    return name;
}

FILE *input_file_open(const char *path)
{
    input_file_note(path);
    FILE *file = os_open_stream(path);
    if (!file && errno == ENOMEM) {
        out_of_memory();
    }
    return file;
}

/* Returns an errno, or 0. */
static int read_whole(const char *path, size_t most, text_buffer *text)
{
    static const iron_allocator from_malloc = {0};
    int file = path ? os_open(path, OS_OPEN_READ) : OS_STDIN;
    int cause = file != OS_NO_FILE && os_read_all(file, most, text, &from_malloc) ? 0 : errno;
    if (cause == ENOMEM) {
        out_of_memory();
    }
    (void)os_close(path ? file : OS_NO_FILE);
    text_add(text, "");
    return cause;
}

iron_result file_peek(const char *path, size_t most, text_buffer *text, iron_error *error)
{
    int cause = read_whole(strcmp(path, "-") == 0 ? NULL : path, most, text);
    if (cause == EFBIG) {
        return error_set(error, IRON_ERROR_LIMIT, "%s: larger than the limit of %llu MiB", path,
                         (unsigned long long)(most >> 20));
    }
    return cause == 0 ? IRON_OK : error_set(error, IRON_ERROR_IO, "cannot read %s: %s", path, os_reason(cause));
}

iron_result file_read(const char *path, size_t most, text_buffer *text, iron_error *error)
{
    input_file_note(path);
    return file_peek(path, most, text, error);
}

iron_result input_rules_read(void *unused, const char *name, const char **text, size_t *size, iron_error *error)
{
    enum { LARGEST_MIB = 16 }; /* as for iron_rules_load_file */
    static text_buffer latest;
    (void)unused;
    input_file_note(name);
    text_clear(&latest);
    int cause = read_whole(name, (size_t)LARGEST_MIB << 20, &latest);
    *text = latest.bytes;
    *size = latest.size;
    if (cause == EFBIG) {
        return error_set(error, IRON_ERROR_LIMIT, "it is larger than %d MiB, the most that a rules file may be",
                         LARGEST_MIB);
    }
    return cause == 0 ? IRON_OK : error_set(error, IRON_ERROR_IO, "%s", os_reason(cause));
}
